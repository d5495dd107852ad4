//! The longest *sweep*: the solution whose last move has the most jumps.
//!
//! [`trails`] lists the sweeps that fit on the board, and [`search`] asks the solver which of them a game reaches.

mod search;
#[cfg(test)]
mod tests;
mod trails;

use std::time::Duration;

pub(super) use self::search::SweepSearch;
use super::rounds::growing;
use crate::game::{Problem, tidy};
use crate::outcome::{Outcome, Solution, Undecided};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Limits};
use crate::solve::solve_within;

/// The solver's time for each sweep in the first round. That decides nearly all of them on the English board.
const FIRST_SLICE: Duration = Duration::from_millis(4);

/// The solver's time for each sweep, round by round.
pub(super) fn slices() -> impl Iterator<Item = Duration> {
    growing(FIRST_SLICE, 4)
}

/// Finds a solution whose last move has the most jumps, and proves that none has more.
///
/// At one of the `limits`, the result holds the best solution found and an upper bound on the jumps. A problem
/// with a survivor, or with holes to reach or to clear, gives [`Limit::Goal`].
pub fn longest_sweep(problem: &Problem, limits: &Limits) -> Outcome {
    let (board, budget) = (problem.board(), &Budget::new(limits));
    if !problem.has_listed_goals() {
        return Limit::Goal.into();
    }
    let first = match solve_within(problem, budget) {
        Outcome::Solved(solution) => tidy(board, &solution.jumps),
        other => return other,
    };
    let goals = Classes::new(board).goals(problem);
    let mut search = SweepSearch::new(board, Some(problem.start()), goals, first);
    for slice in slices() {
        if budget.check().is_err() || !search.round(slice, budget) {
            break;
        }
    }
    let (is_proved, upper_bound) = (search.is_proved(), Some(search.bound));
    let best = Solution::replayed(problem, search.best, is_proved);
    if is_proved {
        return Outcome::Solved(Solution { check: search.check, ..best });
    }
    let limit = budget.check().err().unwrap_or(Limit::Memory);
    Outcome::Unknown(Undecided { best: Some(best), upper_bound, ..Undecided::at(limit) })
}
