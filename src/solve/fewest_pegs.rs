//! The fewest pegs that can be left.

use super::beam::BeamSearch;
use super::bfs::WholeGame;
use super::portfolio::decide;
use super::task::Task;
use crate::bitboard::Layout;
use crate::game::{Board, Jump, Position, Problem, tidy};
use crate::outcome::{Outcome, Solution, Undecided};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Limits};
use crate::word::{Word, with_word};

/// Ends are listed, so that they can be searched from, if it takes trying no more sets than this.
const MAX_SETS: f64 = 300_000.0;

/// Finds a line that leaves the fewest pegs, anywhere on the board. The target plays no part.
///
/// The outcome is never impossible. At a limit it has the best line so far.
pub fn fewest_pegs(problem: &Problem, limits: &Limits) -> Outcome {
    fewest_pegs_within(problem, &Budget::new(limits))
}

pub fn fewest_pegs_within(problem: &Problem, budget: &Budget) -> Outcome {
    let (board, start, problem) = (problem.board(), problem.start(), &problem.with_any_finish());
    let classes = Classes::new(board);
    let lower_bound = if classes.finishing_holes(start).is_empty() { 2 } else { 1 };
    budget.monitor().status(|status| status.lower_bound = Some(lower_bound));
    let mut jumps = Vec::new();
    let ended = with_word!(board, W => {
        improve(&Task::forward(&Layout::<W>::new(board), problem, Vec::new(), budget), &classes, &mut jumps)
    });
    let jumps = tidy(board, &jumps);
    if problem.assert_legal(&jumps).len() < lower_bound {
        problem.internal_error("a line leaves fewer pegs than the class allows");
    }
    let best = Solution { jumps, optimal: ended.is_ok() };
    match ended {
        Ok(()) => Outcome::Solved(best),
        Err(limit) => {
            Outcome::Unknown(Undecided { limit, best: Some(best), lower_bound: Some(lower_bound) })
        }
    }
}

/// Lengthens `best` until one peg fewer is impossible. That rules out all smaller numbers too, as a
/// line to any of them would pass through it.
fn improve<W: Word>(task: &Task<W>, classes: &Classes, best: &mut Vec<Jump>) -> Result<(), Limit> {
    let (start, budget) = (task.roots[0], task.budget);
    let to_one = &task.ending_with(1, Vec::new());
    if budget.options.beams && start.len() > 1 {
        *best = BeamSearch::new(to_one, 2, 0).beam()?.0;
    }
    if best.len() + 1 < start.len()
        && let Some(game) = WholeGame::instead_of(to_one, 1)?
    {
        *best = game.longest_line();
        return Ok(());
    }
    loop {
        budget.monitor().status(|status| status.best = Some(best.clone()));
        let pegs = start.len() - best.len() - 1;
        let goals = ends(task.board(), classes, start, pegs);
        if pegs == 0 || goals.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        match decide(task.ending_with(pegs, goals.unwrap_or_default()))? {
            Ok(line) => *best = line,
            Err(_) => return Ok(()),
        }
    }
}

/// Every position with `pegs` pegs in the class of `start`, unless there are too many to try.
fn ends(board: &Board, classes: &Classes, start: Position, pegs: usize) -> Option<Vec<Position>> {
    /// Adds to `chosen` every choice of `pegs` of `holes` whose classes sum to `class`.
    fn choose(
        holes: &[(Position, Position)],
        pegs: usize,
        (chosen, class): (Position, Position),
        found: &mut Vec<Position>,
    ) {
        if pegs == 0 {
            return found.extend(class.is_empty().then_some(chosen));
        }
        for (index, &(hole, its_class)) in holes[..=holes.len() - pegs].iter().enumerate() {
            choose(&holes[index + 1..], pegs - 1, (chosen | hole, class ^ its_class), found);
        }
    }
    let sets: f64 = (0..pegs).map(|i| (board.hole_count() - i) as f64 / (i + 1) as f64).product();
    (sets <= MAX_SETS).then(|| {
        let holes = board.holes().map(|hole| (hole.into(), classes.class_of(hole.into())));
        let (holes, mut found) = (holes.collect::<Vec<_>>(), Vec::new());
        choose(&holes, pegs, (Position::default(), classes.class_of(start)), &mut found);
        found
    })
}
