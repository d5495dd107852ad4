//! A proof by jump counts in parts: the problem is cut into cases, and each is decided by branch and cut alone.

use super::branch_and_cut::{BranchAndCut, Cube, Cubes};
use super::certify::confirm_case;
use super::portfolio::{Decision, Overtime, Turn, take_turns};
use super::task::Task;
use super::technique::Finding;
use super::tuning::*;
use super::{conclude, decide_problem, tidied};
use crate::bitboard::Layout;
use crate::game::Problem;
use crate::outcome::{CountsProof, Outcome, Reason, Refutation};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit};
use crate::word::U256;

/// Whether a short search decides `problem`. It counts its work on one thread, so the answer is repeatable.
pub fn is_soon_decided(problem: &Problem, budget: &Budget) -> Result<bool, Limit> {
    let mut budget = budget.on_one_thread();
    budget.options.rounds_until = SHORT_SEARCH_WORK;
    let is_decided = decide_problem(problem, &budget).is_ok();
    budget.check().map(|()| is_decided)
}

/// Cuts `problem` into about `wanted` cases. `None` means that jump counts do not apply to it.
pub fn split_into_cases(
    problem: &Problem,
    wanted: usize,
    budget: &Budget,
) -> Result<Option<Cubes>, Limit> {
    let layout = Layout::new(problem.board());
    let search = task(&layout, problem, budget).and_then(|task| BranchAndCut::new(&task));
    search.map(|search| search.split(wanted)).transpose()
}

/// Finds a solution of `problem`, or proves that none belongs to the case of `cube`. If that is not a case of
/// `problem`, this decides the whole problem, which answers for any part of it too.
pub fn solve_case(problem: &Problem, cube: &Cube, budget: &Budget) -> Outcome {
    let layout = Layout::new(problem.board());
    let search = task(&layout, problem, budget).and_then(|it| BranchAndCut::of_cube(&it, cube));
    let decision = match search.map(|search| run_alone(search, budget)) {
        Some(Ok(Finding::Counted(items))) => {
            let reason = Reason::Counts(CountsProof(items.into()));
            let check = confirm_case(problem, &cube.case, &reason, budget);
            return Outcome::Impossible(Refutation { reason, check });
        }
        Some(Ok(Finding::Solution(jumps))) => Ok(Decision::Solved(jumps)),
        Some(Ok(finding)) => unreachable!("branch and cut has found {finding:?}"),
        Some(Err(limit)) => Err(limit),
        None => decide_problem(problem, budget),
    };
    tidied(problem, conclude(problem, decision, budget))
}

/// The task of `problem`, if it has a jump to make. Branch and cut packs no positions, so any word will do.
fn task<'a>(
    layout: &'a Layout<U256>,
    problem: &Problem,
    budget: &'a Budget,
) -> Option<Task<'a, U256>> {
    let goals = Classes::new(problem.board()).goals(problem);
    let is_long = problem.start().len() > problem.target().pegs();
    is_long.then(|| Task::forward(layout, problem, goals, budget))
}

/// Runs `search` to its end, on all threads.
fn run_alone(search: BranchAndCut, budget: &Budget) -> Result<Finding, Limit> {
    let mut workers = vec![search];
    loop {
        let turn =
            |technique| Turn { technique, work: LONE_TURN_WORK, overtime: Overtime::WhenIdle };
        let threads = workers.len();
        let turns = workers.iter_mut().map(|worker| turn(worker as _)).collect();
        if let Some(finding) = take_turns(turns, threads, budget)? {
            return Ok(finding);
        } else if workers.iter().any(|worker| worker.lacks_memory) {
            return Err(Limit::Memory);
        }
        while workers.len() < budget.threads() {
            workers.push(workers[0].helper());
        }
    }
}
