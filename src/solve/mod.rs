//! Deciding a problem. The [`portfolio`] says which technique runs when, and [`mod@certify`] puts each
//! proof before the independent checker.

#[cfg(test)]
mod audit_tests;
mod beam;
mod bfs;
mod branch_and_cut;
mod cases;
mod certify;
mod dfs;
mod fewest_pegs;
mod most_pegs;
mod portfolio;
mod task;
mod technique;
#[cfg(test)]
mod tests;
mod tuning;

use std::time::Duration;

pub use beam::Evaluation;
pub use bfs::WholeGame;
pub use branch_and_cut::{Cube, Cubes};
pub use cases::{is_soon_decided, solve_case, split_into_cases};
pub use certify::{CertifyError, certify, confirm, write_certificate};
pub use fewest_pegs::{certify_fewest_pegs, fewest_pegs, fewest_pegs_within, thinning_play};
pub use most_pegs::{most_pegs, most_pegs_within};
pub use task::Task;

use self::portfolio::{Decision, decide};
use crate::bitboard::{Layout, bits_for};
use crate::game::{Direction, Position, Problem, Target, needed_for, tidy};
use crate::outcome::{Outcome, PagodaProof, Reason, Refutation, Solution};
use crate::prune::{Classes, fibonacci_pagoda};
use crate::runtime::{Budget, Limit, Limits};
use crate::word::with_word;

/// How long to look for a finish in the centre once another is in hand: about as long as a person
/// waits without minding.
const TIME_FOR_CENTRE: Duration = Duration::from_millis(500);

/// Finds a solution, or proves that there is none, or reaches one of the `limits`.
///
/// # Panics
///
/// Every solution is replayed before it is returned, and every proof goes through the independent
/// checker. If either fails, or a search contradicts a bound that it has proved, this panics with an
/// internal error.
pub fn solve(problem: &Problem, limits: &Limits) -> Outcome {
    tidied(problem, solve_within(problem, &Budget::new(limits)))
}

/// Reorders the jumps of a solution so that a person can follow them.
fn tidied(problem: &Problem, outcome: Outcome) -> Outcome {
    let Outcome::Solved(found) = outcome else { return outcome };
    Outcome::Solved(Solution::replayed(problem, tidy(problem.board(), &found.jumps), false))
}

/// Like [`solve`]. If the last peg may stand anywhere and the first solution leaves it off the centre,
/// this spends up to half a second more looking for a solution that ends in the centre.
pub fn solve_preferring_centre(problem: &Problem, limits: &Limits) -> Outcome {
    let (budget, board) = (Budget::new(limits), problem.board());
    // Any finish is sought first, so that a lost position is not searched twice.
    let outcome = solve_within(problem, &budget);
    if let (Outcome::Solved(found), Target::Any) = (&outcome, problem.target())
        && problem.survivor().is_none()
        && let Some(centre) = board.centre()
        && found.jumps.last().is_some_and(|last| last.to != centre)
        && let Ok(centred) =
            Problem::new(board.clone(), problem.start(), Target::Pattern(centre.into()))
        && let Some(better) = find_solution(&centred, &budget.part(1, Some(TIME_FOR_CENTRE)))
    {
        return tidied(problem, Outcome::Solved(better));
    }
    tidied(problem, outcome)
}

/// [`solve`], as one part of a larger run.
pub fn solve_within(problem: &Problem, budget: &Budget) -> Outcome {
    conclude(problem, decide_problem(problem, budget), budget)
}

/// Like [`solve_within`], but the search gives up after a `slice` of time. The check of a proof is not
/// held to that slice, only to the limits of `budget`.
pub fn solve_in_slice(problem: &Problem, budget: &Budget, slice: Option<Duration>) -> Outcome {
    conclude(problem, decide_problem(problem, &budget.part(1, slice)), budget)
}

/// A solution, for a caller that draws no conclusion if there is none.
pub fn find_solution(problem: &Problem, budget: &Budget) -> Option<Solution> {
    let Ok(Decision::Solved(jumps)) = decide_problem(problem, budget) else { return None };
    Some(Solution::replayed(problem, jumps, false))
}

/// Replays the solution or checks the proof. Every verdict passes through here.
fn conclude(problem: &Problem, decision: Result<Decision, Limit>, budget: &Budget) -> Outcome {
    match decision {
        Ok(Decision::Solved(jumps)) => Outcome::Solved(Solution::replayed(problem, jumps, false)),
        Ok(Decision::Impossible(reason)) => {
            Outcome::Impossible(Refutation { check: confirm(problem, &reason, budget), reason })
        }
        Err(limit) => limit.into(),
    }
}

fn decide_problem(problem: &Problem, budget: &Budget) -> Result<Decision, Limit> {
    let (start, classes) = (problem.start(), Classes::new(problem.board()));
    let goals = if budget.options.class { classes.goals(problem) } else { problem.goals() };
    if problem.target().is_met_by(start) {
        Ok(Decision::Solved(Vec::new()))
    } else if problem.target() == Target::Clear(problem.board().full()) {
        // No jump leads to the empty board, so a search from there ends at once.
        let direction = Direction::Backward;
        Ok(Decision::Impossible(Reason::Search { positions: 1, direction, takes_survivor: false }))
    } else if goals.is_empty() {
        Ok(Decision::Impossible(Reason::Class { colourings: classes.separating(problem) }))
    } else if start.len() <= problem.target().pegs() {
        Ok(Decision::Impossible(outnumbered(problem, goals)))
    } else if let Target::Reach(holes) | Target::Clear(holes) = problem.target() {
        decide_open_ended(problem, holes, budget)
    } else {
        decide_finish(problem, goals, budget)
    }
}

/// Decides a problem whose last pegs are given. The survivor (the peg that must be the last) is ignored
/// at first, because not every technique can follow it. If that easier problem is impossible, so is
/// this one.
fn decide_finish(
    problem: &Problem,
    goals: Vec<Position>,
    budget: &Budget,
) -> Result<Decision, Limit> {
    if problem.survivor().is_none() {
        return search(problem, goals, budget);
    }
    match search(&problem.without_survivor(), goals.clone(), budget)? {
        Decision::Solved(jumps) if problem.replay(&jumps).is_err() => {
            search(problem, goals, budget)
        }
        decision => Ok(decision),
    }
}

/// Decides whether the `holes` to reach or to clear can be filled or emptied. A solution has no needless jumps.
fn decide_open_ended(
    problem: &Problem,
    holes: Position,
    budget: &Budget,
) -> Result<Decision, Limit> {
    let goals = problem.goals();
    if budget.options.pagodas
        && let Target::Reach(wanted) = problem.target()
        && let Some(weights) = fibonacci_pagoda(problem.board(), problem.start(), wanted)
    {
        return Ok(Decision::Impossible(Reason::Pagoda(vec![PagodaProof { weights, goals }])));
    }
    Ok(match search(problem, goals, budget)? {
        Decision::Solved(jumps) => Decision::Solved(needed_for(holes, jumps)),
        impossible => impossible,
    })
}

fn search(problem: &Problem, goals: Vec<Position>, budget: &Budget) -> Result<Decision, Limit> {
    with_word!(bits: bits_for(problem), W => {
        decide(Task::forward(&Layout::<W>::following(problem), problem, goals, budget))
    })
}

/// A pagoda against goals that differ from the start and have at least as many pegs. It weighs the
/// start's holes 2 and the others 3, so every jump lowers the sum and each goal outweighs the start.
fn outnumbered(problem: &Problem, goals: Vec<Position>) -> Reason {
    let weight = |hole| if problem.start().contains(hole) { 2 } else { 3 };
    let weights = problem.board().holes().map(weight).collect();
    Reason::Pagoda(vec![PagodaProof { weights, goals }])
}
