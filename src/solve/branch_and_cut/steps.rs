//! The work on one case, a step at a time: pivot, and then add rows, branch, or close the case.

use std::iter::repeat_n;

use super::branching::{choose, fractional};
use super::contradiction::Contradiction;
use super::model::Model;
use super::order::{Order, order};
use super::simplex::Step;
use super::tree::{Case, Closed};
use super::{BranchAndCut, Shared, exits, landmarks};
use crate::check::Item;
use crate::game::Jump;
use crate::runtime::{Limit, lock, with_isa};
use crate::solve::technique::Work;
use crate::solve::tuning::*;

/// Pivots between two looks at the clock.
const BATCH: usize = 16;
/// A program that takes this many pivots for each row is going round in circles.
const PIVOTS_PER_ROW: usize = 50;
/// The bytes that one step of a search for an order takes, with room for its tables to grow.
const BYTES_PER_STEP: usize = 160;

/// What has been tried in the present case.
#[derive(Default)]
pub struct Effort {
    /// The number of times that rows were added, and the number of pivots since the last time.
    rounds: usize,
    pivots: usize,
    is_retry: bool,
}

/// How the work on a case has ended.
pub enum End<'a> {
    Solved(Vec<Jump>),
    Closed(Closed<'a>),
}

impl<'a> BranchAndCut<'a> {
    /// Makes a batch of pivots, and acts on the result.
    pub(super) fn step(&mut self, case: &mut Case<'a>) -> Result<Option<End<'a>>, Limit> {
        case.charge()?;
        let (step, pivots) = case.program.run(BATCH);
        self.effort.pivots += pivots;
        self.credit.spent += (pivots as Work + 1) * case.program.work_per_pivot();
        let is_cycling = self.effort.pivots > PIVOTS_PER_ROW * case.program.rows.len();
        match step {
            Step::Pivoted if is_cycling => self.retry(case),
            Step::Pivoted => Ok(None),
            Step::Feasible if self.cut(case) => Ok(None),
            Step::Feasible => self.branch(case),
            Step::Infeasible => self.refute(case),
        }
    }

    /// Looks for rows that the present counts violate, and adds them. Returns whether it added any.
    fn cut(&mut self, case: &mut Case) -> bool {
        let (Shared { budget, model, .. }, program) = (&*self.shared, &mut case.program);
        program.drop_loose_rows();
        // Whole counts with no order would cost many branches, so they get as many tries as the root.
        let is_whole = fractional(model, program).next().is_none();
        let rounds = if is_whole || case.is_fresh { FIRST_CUT_ROUNDS } else { CUT_ROUNDS };
        if self.effort.rounds >= rounds {
            return false;
        }
        let (values, most) = (program.values(), program.room().min(ROWS_PER_ROUND));
        let (mut found, holes) = with_isa!(budget.isa, || exits::violated(model, values, most));
        if found.is_empty() {
            found.extend(landmarks::violated(model, values));
        }
        let rows = found.into_iter().map(|constraint| model.inequality(constraint));
        let rows: Vec<_> =
            rows.filter(|row| row.surplus(values) < -ROW_SHORTFALL).take(program.room()).collect();
        self.credit.spent += holes as Work * WORK_PER_HOLE;
        (self.effort.rounds, self.effort.pivots) = (self.effort.rounds + 1, 0);
        let found = !rows.is_empty();
        program.add(rows);
        found
    }

    fn branch(&mut self, case: &mut Case<'a>) -> Result<Option<End<'a>>, Limit> {
        let Shared { budget, model, tree, .. } = &*self.shared;
        let candidates = lock(&self.shared.branching).candidates(model, &case.program);
        let (choice, pivots) = choose(candidates, &case.program, &case.bounds);
        self.credit.spent += pivots as Work * case.program.work_per_pivot();
        let Some(variable) = choice else { return self.play(case) };
        let count = case.program.values()[variable].ceil() as u8;
        if !case.splits(variable, count) {
            return self.retry(case);
        }
        tree.push(case.branch(variable, count, budget)?);
        self.effort = Effort::default();
        Ok(None)
    }

    /// Looks for an order in which to play the present counts, which are whole. If there is none, this
    /// branches until the case allows only these counts, and closes that case.
    fn play(&mut self, case: &mut Case<'a>) -> Result<Option<End<'a>>, Limit> {
        let Shared { budget, model, tree, .. } = &*self.shared;
        let counts: Vec<_> = case.program.values().iter().map(|v| v.round() as u8).collect();
        if !model.is_met_by(&counts, &case.bounds) {
            return self.retry(case);
        }
        let Model { board, edges, .. } = model;
        let end = counts[model.ends()].iter().position(|&count| count > 0).expect("one end");
        let made = board.jumps().iter().zip(&counts);
        let jumps: Vec<_> = made.flat_map(|(&jump, &count)| repeat_n(jump, count.into())).collect();
        let limit = budget.options.order_steps;
        let _memory = budget.reserve(limit * BYTES_PER_STEP)?;
        let (order, steps) = order(board, edges.start.0, &jumps, limit, budget)?;
        let item = match order {
            Order::Found(middle) => return Ok(Some(End::Solved(edges.solution(&middle, end)))),
            Order::None(sets) => Some(Item::Unordered(sets)),
            Order::Open => None,
        };
        self.credit.spent += steps as Work * WORK_PER_ORDER_STEP;
        let is_loose = |&variable: &usize| counts[variable] > case.bounds[variable][0];
        let mut loose: Vec<_> = (0..model.ends().start).filter(is_loose).collect();
        lock(&self.shared.branching).sort_by_urgency(&mut loose);
        for variable in loose {
            tree.push(case.branch(variable, counts[variable], budget)?);
        }
        let needed = case.branches().map(|(.., is_first)| is_first).collect();
        Ok(Some(End::Closed(Closed::new(item, needed, budget)?)))
    }

    fn refute(&mut self, case: &mut Case<'a>) -> Result<Option<End<'a>>, Limit> {
        let (model, program) = (&self.shared.model, &case.program);
        let Some(sum) =
            Contradiction::new(model, &program.rows, program.multipliers(), &case.bounds)
        else {
            return self.retry(case);
        };
        lock(&self.shared.branching).learn(model, &sum.weights);
        let needed = case.needed_by(&sum);
        let item = Item::Sum { weights: sum.weights, constraints: sum.constraints };
        Ok(Some(End::Closed(Closed::new(Some(item), needed, self.shared.budget)?)))
    }

    /// Restarts a simplex that rounding errors have spoilt. The second time, it gives the case up.
    fn retry(&mut self, case: &mut Case<'a>) -> Result<Option<End<'a>>, Limit> {
        if self.effort.is_retry {
            let gap = Closed::new(None, vec![true; case.depth()], self.shared.budget)?;
            return Ok(Some(End::Closed(gap)));
        }
        case.program = self.new_program(&case.bounds);
        self.effort = Effort { is_retry: true, ..Effort::default() };
        Ok(None)
    }
}
