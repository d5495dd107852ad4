//! What can still be done when a problem is impossible: winning from another vacancy, or leaving few pegs.
//! Each search is brief, and reports only solutions that it found and proofs that were checked.

use std::time::Duration;

use super::rounds::in_rounds;
use crate::game::{Hole, Marked, Position, Problem, Target, tidy};
use crate::outcome::{Check, Outcome, Solution};
use crate::runtime::{Budget, Limit, Limits};
use crate::solve::{fewest_pegs_within, solve_in_slice, thinning_play};

/// The time for the vacancies, and again for the fewest pegs. It is short, since the user did not ask.
const QUESTION_TIME: Duration = Duration::from_millis(250);
/// The time for each vacancy, round by round.
const SLICES: [Duration; 2] = [Duration::from_millis(20), QUESTION_TIME];

/// The beam that spares the survivor is 2 to this power times as wide as the narrowest. It takes milliseconds.
const SPARING_DOUBLINGS: u32 = 6;

/// What can be done instead of an impossible problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WayOn {
    /// If the start has one vacancy, the other vacancies from which the same goal can be reached.
    pub vacancies: Position,
    /// The vacancies that were not decided in time. A vacancy in neither set is lost, provided that the
    /// problem itself is.
    pub undecided: Position,
    /// If the goal is one peg, the [best try](best_try). It is empty if no jump is legal.
    pub fewest_pegs: Option<Solution>,
}

/// Looks for a way on from `problem`, which is known to be impossible. It takes at most half a
/// second, and keeps within the `limits`.
pub fn way_on(problem: &Problem, limits: &Limits) -> WayOn {
    way_on_within(problem, &Budget::new(limits), Some(QUESTION_TIME))
}

fn way_on_within(problem: &Problem, budget: &Budget, time: Option<Duration>) -> WayOn {
    let (vacancies, undecided) = vacancies(problem, &budget.part(1, time));
    let fewest_pegs = best_try_within(problem, &budget.part(1, time));
    WayOn { vacancies, undecided, fewest_pegs }
}

/// The *best try* in a lost game whose goal is one peg: the play found within a quarter of a second that leaves
/// the fewest pegs, on any holes, and never takes the survivor. It is [`optimal`](Solution::optimal) if it is
/// proved that no play leaves fewer. There is none if no jump is legal.
pub fn best_try(problem: &Problem, limits: &Limits) -> Option<Solution> {
    let budget = Budget::new(limits).part(1, Some(QUESTION_TIME));
    best_try_within(problem, &budget).filter(|best| !best.jumps.is_empty())
}

fn best_try_within(problem: &Problem, budget: &Budget) -> Option<Solution> {
    if !problem.target().is_one_peg() {
        return None;
    }
    // The search for the fewest pegs may take the survivor, so a play that spares it is found first.
    let sparing = problem
        .survivor()
        .map(|_| thinning_play(problem, Position::default(), SPARING_DOUBLINGS, budget));
    let (mut best, fewest) = match fewest_pegs_within(problem, budget) {
        Outcome::Solved(best) => {
            let is_proved = best.check == Some(Check::Passed);
            let fewest = is_proved.then_some(problem.start().len() - best.jumps.len());
            (best, fewest)
        }
        Outcome::Unknown(undecided) => {
            (undecided.best.filter(|best| !best.jumps.is_empty())?, None)
        }
        Outcome::Impossible(_) => return None,
    };
    if problem.replay(&best.jumps).is_err() {
        best.jumps = tidy(problem.board(), &sparing?.ok()?);
    }
    let pegs = problem.assert_legal(&best.jumps).len();
    // If one peg anywhere would have won, the loss itself proves that two are the fewest.
    let least = if problem.target() == Target::Any { 2 } else { 1 };
    Some(Solution { optimal: fewest == Some(pegs) || pegs == least, ..best })
}

/// Only the `vacancies` and the `undecided` of [`way_on`], in half the time.
pub fn other_vacancies(problem: &Problem, limits: &Limits) -> WayOn {
    let (vacancies, undecided) =
        vacancies(problem, &Budget::new(limits).part(1, Some(QUESTION_TIME)));
    WayOn { vacancies, undecided, fewest_pegs: None }
}

/// Returns the other vacancies that win, and the vacancies that are left undecided.
fn vacancies(problem: &Problem, budget: &Budget) -> (Position, Position) {
    let (board, mut won) = (problem.board(), Position::default());
    if problem.start().len() + 1 != board.hole_count() {
        return (won, won);
    }
    let mut group = board.symmetries_keeping(problem.target().holes().as_slice());
    group.retain(|symmetry| problem.survivor().is_none_or(|hole| symmetry.hole(hole) == hole));
    let images = |hole: Hole| group.iter().map(|symmetry| symmetry.hole(hole)).collect();
    let lost = (board.full() ^ problem.start()).iter().chain(problem.survivor());
    let mut open = lost.map(images).fold(board.full(), Position::without);
    // A limit only leaves more vacancies open.
    let _: Result<_, Limit> = in_rounds(open.iter().collect(), SLICES, budget, |hole, slice| {
        if !open.contains(hole) {
            return Ok(false);
        }
        let pegs = board.full() ^ hole.into();
        let other = problem.continued_from(Marked { pegs, survivor: problem.survivor() });
        match solve_in_slice(&other, budget, Some(slice)) {
            Outcome::Solved(_) => won = won | images(hole),
            Outcome::Impossible(why) if why.check().has_passed() => {}
            _ => return Ok(true),
        }
        open = open.without(images(hole));
        Ok(false)
    });
    (won, open)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{self, Random};

    #[test]
    fn the_vacancies_and_the_fewest_pegs_agree_with_the_naive_solver() {
        let (mut random, mut helped) = (Random::new(15), 0);
        for _ in 0..150 {
            let board = random.board(5, 13);
            let [vacancy, end] = [(); 2].map(|()| Hole::new(random.below(board.hole_count())));
            let target = [Target::Any, Target::Pattern(end.into())][random.below(2)];
            let from = |hole: Hole| {
                Problem::new(board.clone(), board.full() ^ hole.into(), target).unwrap()
            };
            if testing::solvable(&from(vacancy)) {
                continue;
            }
            let way = way_on_within(&from(vacancy), &Budget::new(&testing::threads(1)), None);
            let winning: Position =
                board.holes().filter(|&h| testing::solvable(&from(h))).collect();
            assert_eq!(way.vacancies | (way.undecided & winning), winning);
            let least = testing::reachable(&from(vacancy)).into_iter().map(Position::len).min();
            let line = way.fewest_pegs.unwrap();
            assert!(line.optimal);
            assert_eq!(Some(from(vacancy).replay(&line.jumps).unwrap().len()), least);
            helped += usize::from(!way.vacancies.is_empty());
        }
        assert!(helped > 10, "{helped}");
    }

    #[test]
    fn the_vacancies_for_the_other_goals_agree_with_the_naive_solver() {
        let (mut random, mut helped) = (Random::new(16), 0);
        for goal in (0..200).map(|_| random.question(13)) {
            let (board, survivor) = (goal.board(), goal.survivor());
            let holes = || board.holes().filter(|&hole| Some(hole) != survivor);
            let from = |hole: Hole| {
                goal.continued_from(Marked { pegs: board.full() ^ hole.into(), survivor })
            };
            let winning: Position =
                holes().filter(|&hole| testing::solvable(&from(hole))).collect();
            let Some(lost) = holes().find(|&hole| !winning.contains(hole)) else { continue };
            let (won, open) = vacancies(&from(lost), &Budget::new(&testing::threads(1)));
            assert_eq!(won | (open & winning), winning, "{goal:?}");
            helped += usize::from(!won.is_empty());
        }
        assert!(helped > 20, "{helped}");
    }

    #[test]
    fn the_best_try_spares_the_survivor_and_is_called_optimal_only_if_it_is() {
        let (mut random, mut tried) = (Random::new(17), 0);
        for game in (0..400).map(|_| random.question(14)).filter(|game| !testing::solvable(game)) {
            let best = best_try_within(&game, &Budget::new(&testing::threads(1)));
            assert_eq!(best.is_some(), game.target().is_one_peg());
            let Some(best) = best else { continue };
            let least = testing::reachable(&game).into_iter().map(Position::len).min().unwrap();
            let pegs = game.replay(&best.jumps).unwrap().len();
            assert!(pegs == least || !best.optimal && game.survivor().is_some(), "{game:?}");
            assert_eq!(best.jumps.is_empty(), game.legal_jumps().is_empty());
            tried += usize::from(game.survivor().is_some() && pegs == least);
        }
        assert!(tried > 30, "{tried}");
    }

    #[test]
    fn with_no_time_nothing_is_claimed() {
        let central = testing::problem(testing::CENTRAL, "any", crate::Lattice::Square);
        let lost = testing::with_target(&central, Target::Pattern(Hole::new(0).into()));
        let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
        let way = way_on(&lost, &limits);
        assert_eq!((way.vacancies.len(), way.undecided.len(), way.fewest_pegs), (0, 32, None));
    }
}
