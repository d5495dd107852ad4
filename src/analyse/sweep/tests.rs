use std::collections::BTreeSet;

use super::trails::Trails;
use super::*;
use crate::game::{Board, Hole, Position, Target, sweep};
use crate::testing::{self, Random};

/// The longest sweep of any solution, by playing every game.
fn naive(problem: &Problem) -> Option<usize> {
    let all = testing::longest_sweeps(problem).into_iter();
    all.filter(|&(end, _)| testing::is_won(problem, end)).map(|(_, sweep)| sweep).max()
}

/// Seeded problems on every lattice and on networks, with patterns and with holes to finish on.
fn problems(seed: u64, count: usize) -> impl Iterator<Item = Problem> {
    let mut random = Random::new(seed);
    let draw = move |round| {
        random.has_networks = round % 3 == 2;
        if round % 4 == 0 { random.question(16) } else { random.problem(17) }
    };
    (0..count).map(draw).filter(Problem::has_listed_goals)
}

#[test]
fn the_longest_sweep_is_that_of_playing_every_game() {
    let mut long = 0;
    for problem in problems(31, 900) {
        let found = match longest_sweep(&problem, &testing::threads(1)) {
            Outcome::Solved(solution) => {
                assert!(solution.optimal && testing::wins(&problem, &solution.jumps));
                Some(solution.sweep())
            }
            Outcome::Impossible(_) => None,
            Outcome::Unknown(undecided) => panic!("{undecided:?}"),
        };
        assert_eq!(found, naive(&problem), "{problem:?}");
        long += usize::from(found > Some(2));
    }
    assert!(long > 80, "{long}");
}

#[test]
fn each_pass_alone_finds_the_longest_sweep_and_leaves_true_bounds_when_it_is_cut_short() {
    let (budget, mut descents) = (&Budget::new(&testing::threads(1)), 0);
    for problem in problems(32, 600) {
        let Outcome::Solved(first) = solve_within(&problem, budget) else { continue };
        let (board, truth) = (problem.board(), naive(&problem).unwrap());
        let begin =
            || SweepSearch::new(board, Some(problem.start()), problem.goals(), first.jumps.clone());
        let [mut climbed, mut descended, mut hurried] = [(); 3].map(|()| begin());
        climbed.climb(&mut search::Pass::new(budget, Duration::MAX, Duration::MAX)).unwrap();
        assert_eq!((sweep(&climbed.best), climbed.bound), (truth, truth), "{problem:?}");
        descended.descend(&mut search::Pass::new(budget, Duration::MAX, Duration::MAX)).unwrap();
        assert!(descended.is_proved() || board.network().is_some(), "{problem:?}");
        descents += usize::from(descended.is_proved() && begin().bound > truth);
        let _ = hurried.descend(&mut search::Pass::new(budget, Duration::ZERO, Duration::MAX));
        let _ = hurried.climb(&mut search::Pass::new(budget, Duration::ZERO, Duration::MAX));
        for search in [descended, hurried] {
            assert!((sweep(&search.best)..=search.bound).contains(&truth), "{problem:?}");
        }
    }
    assert!(descents > 60, "{descents}");
}

/// Each position from which one move leads to `goal` and ends on `end`, by taking back one jump at a time.
fn naive_positions(board: &Board, goal: Position, end: Hole) -> BTreeSet<Position> {
    let (mut open, mut seen) = (vec![(goal, end)], BTreeSet::new());
    while let Some((pegs, head)) = open.pop() {
        for jump in board.jumps().iter().filter(|jump| jump.to == head) {
            let before = pegs ^ jump.holes();
            if before.play(*jump) == Some(pegs) && seen.insert((before, jump.from)) {
                open.push((before, jump.from));
            }
        }
    }
    seen.into_iter().map(|(pegs, _)| pegs).collect()
}

#[test]
fn the_trails_are_all_the_sweeps_that_fit() {
    let (mut random, budget, mut total) = (Random::new(33), Budget::new(&testing::threads(1)), 0);
    for round in 0..300 {
        random.has_networks = round % 5 == 4;
        let board = random.board(7, 42);
        let end = board.holes().nth(random.below(board.hole_count())).unwrap();
        let goal: Position =
            board.holes().filter(|&hole| hole == end || random.below(25) == 0).collect();
        let (trails, mut listed) = (Trails::new(&board, goal, end), BTreeSet::new());
        if !trails.can_be_listed() || trails.most_jumps() > 16 {
            continue;
        }
        for length in 1..=trails.most_jumps() {
            let mut note = |jumps: &[_]| {
                let before = goal.flipped_by(jumps);
                let game = Problem::new(board.clone(), before, Target::Pattern(goal)).unwrap();
                assert!(testing::wins(&game, jumps) && sweep(jumps) == length);
                listed.insert(before);
                Ok(true)
            };
            trails.each(length, &budget, &mut note).unwrap();
        }
        assert_eq!(listed, naive_positions(&board, goal, end), "{board:?} {goal:?} {end:?}");
        total += listed.len();
    }
    assert!(total > 5000, "{total}");
}

#[test]
fn a_goal_with_no_list_of_final_positions_is_refused() {
    let central = Problem::named("normal").unwrap();
    let reach =
        testing::with_target(&central, Target::Reach(central.board().centre().unwrap().into()));
    assert_eq!(longest_sweep(&reach, &testing::threads(1)).limit(), Some(Limit::Goal));
}
