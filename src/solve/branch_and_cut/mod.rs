//! Branch and cut on the *counts*: the number of times that each jump is made, in whatever order.
//!
//! The [`model`] is an integer program, whose constraints are called *rows*. A [`tree`] splits it into
//! *cases*. In each case the [`simplex`] looks for fractional counts that meet the rows. If there are
//! none, a [`contradiction`] closes the case. Otherwise [`exits`] and [`landmarks`] look for new rows
//! that those counts violate, and failing that, [`branching`] picks a fractional count to split the
//! case on. Whole counts are put in [`order`](mod@order), which solves the problem or rules out those
//! counts.
//!
//! [`steps`] does that for one case. Threads work on different cases of one tree. For a cluster, [`cubes`] cuts the tree into parts.

mod branching;
mod contradiction;
mod cubes;
mod edges;
mod exits;
mod landmarks;
mod model;
mod order;
mod simplex;
mod steps;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use self::branching::Branching;
pub use self::cubes::{Cube, Cubes};
use self::edges::Edges;
use self::model::Model;
use self::simplex::Program;
use self::steps::{Effort, End};
use self::tree::{Case, Closed, Tree};
use super::task::Task;
use super::technique::{Credit, Finding, GoOn, Technique, Work};
use super::tuning::WORK_PER_WAIT;
use crate::check::Item;
use crate::game::Symmetry;
use crate::runtime::{Budget, Limit, OnDrop, Reservation, give_way, lock};
use crate::word::Word;

/// Each goal is a variable, so a task with more goals than this is left to the other techniques.
const MAX_GOALS: usize = 2048;

/// What the threads of one search share.
struct Shared<'a> {
    budget: &'a Budget,
    model: Model,
    tree: Tree<'a>,
    /// What the closed cases have taught. The tree comes out smaller if all threads learn together.
    branching: Mutex<Branching>,
    /// The number of threads that are in a turn and have a case.
    at_work: AtomicUsize,
    _memory: Reservation<'a>,
}

/// One thread's part in the search. It can pause between batches of pivots.
pub struct BranchAndCut<'a> {
    shared: Arc<Shared<'a>>,
    /// The case that it works on, if it has one.
    case: Option<Case<'a>>,
    effort: Effort,
    random: fastrand::Rng,
    credit: Credit,
    /// Whether its last turn ended for lack of memory.
    pub lacks_memory: bool,
}

impl Technique for BranchAndCut<'_> {
    fn run(&mut self, work: Work, go_on: GoOn) -> Result<Option<Finding>, Limit> {
        self.credit.renew(work);
        self.lacks_memory = false;
        let (shared, mut at_work) = (self.shared.clone(), None);
        while self.credit.left() > 0 && go_on() {
            self.shared.budget.check()?;
            let own = self.case.take().filter(|case| !case.is_passed());
            let Some(mut case) = own.or_else(|| self.next_case(None)) else {
                // No case waits, but a thread that is at work may soon branch.
                at_work = None;
                if shared.at_work.load(Relaxed) == 0 {
                    break;
                }
                give_way();
                self.credit.spent += WORK_PER_WAIT;
                continue;
            };
            at_work.get_or_insert_with(|| {
                shared.at_work.fetch_add(1, Relaxed);
                OnDrop(|| _ = shared.at_work.fetch_sub(1, Relaxed))
            });
            match self.step(&mut case) {
                Ok(Some(End::Solved(jumps))) => return Ok(Some(Finding::Solution(jumps))),
                Ok(Some(End::Closed(proof))) => {
                    if let Some(items) = self.close(case, proof) {
                        return Ok(Some(Finding::Counted(items)));
                    }
                }
                Ok(None) => self.case = Some(case),
                Err(limit) => {
                    (self.case, self.lacks_memory) = (Some(case), limit == Limit::Memory);
                    // The other techniques may manage with less memory, so that limit only ends the turn.
                    return if self.lacks_memory { Ok(None) } else { Err(limit) };
                }
            }
        }
        Ok(None)
    }
}

impl<'a> BranchAndCut<'a> {
    /// Whether it applies to `task`, which must not be open-ended, nor have a survivor or too many goals.
    pub fn takes<W: Word>(task: &Task<W>) -> bool {
        let is_plain = !task.is_open_ended() && !task.layout.follows_survivor();
        is_plain && (1..=MAX_GOALS).contains(&task.goals.len())
    }

    /// `None` unless it [takes](Self::takes) `task` and there is memory for it.
    pub fn new<W: Word>(task: &Task<'a, W>) -> Option<Self> {
        let [base, each] = task.budget.options.counted_ends;
        let widths = [1, MAX_GOALS.min(base + each * task.goals.len())];
        let edges =
            |group: &_| Edges::new(task.board(), task.roots[0], &task.goals, group, widths, 1);
        let mut search = Self::unplanted(task, edges)?;
        search.plant(search.shared.model.bounds());
        Some(search)
    }

    /// A search that has no case yet. `edges` gets the symmetries of the task.
    fn unplanted<W: Word>(
        task: &Task<'a, W>,
        edges: impl Fn(&[Symmetry]) -> Edges,
    ) -> Option<Self> {
        let Task { budget, ref goals, .. } = *task;
        Self::takes(task).then_some(())?;
        let (board, edges) = (task.board(), edges(&task.symmetries_of_both_ends()));
        let _memory = budget.reserve(Model::bytes(board, &edges)).ok()?;
        let model = Model::new(board, edges);
        let (branching, tree) = (Branching::new(&model, goals).into(), Tree::default());
        Some(Self::joining(
            Shared { budget, model, tree, branching, at_work: 0.into(), _memory }.into(),
        ))
    }

    /// One more worker on the same tree, for another thread.
    pub fn helper(&self) -> Self {
        Self::joining(self.shared.clone())
    }

    fn joining(shared: Arc<Shared<'a>>) -> Self {
        let (case, effort, credit, lacks_memory) = Default::default();
        Self { shared, case, effort, random: fastrand::Rng::with_seed(0), credit, lacks_memory }
    }

    /// Begins a new tree, whose root has these `bounds`.
    fn plant(&mut self, bounds: Vec<[u8; 2]>) {
        let program = self.new_program(&bounds);
        self.shared.tree.push(Case::new(bounds, program, self.shared.budget));
    }

    fn next_case(&mut self, last: Option<&Case<'a>>) -> Option<Case<'a>> {
        self.effort = Effort::default();
        self.shared.tree.take(last)
    }

    /// Closes `case` and goes on to the next. Returns the items of the whole proof, once it is complete.
    fn close(&mut self, mut case: Case<'a>, proof: Closed<'a>) -> Option<Vec<Item>> {
        self.blame(&case, &proof);
        let model = &self.shared.model;
        match case.close(proof, model).map(|root| root.items) {
            Some(Some(tree)) => {
                let opening = model.edges.items.iter().cloned();
                return Some(opening.chain([Item::Counts]).chain(tree).collect());
            }
            // A case was given up. A tree that grows under other prices may not meet it.
            Some(None) => self.plant(case.bounds),
            None => self.case = self.next_case(Some(&case)),
        }
        None
    }

    /// Takes note of the branches that the `proof` of `case` relies on.
    fn blame(&self, case: &Case, proof: &Closed) {
        let branches = case.branches().zip(&proof.needed).rev();
        lock(&self.shared.branching)
            .blame(branches.filter_map(|(branch, needed)| needed.then_some(branch.0)));
    }

    /// A program with these `bounds`, new random prices, and no rows but the equations.
    fn new_program(&mut self, bounds: &[[u8; 2]]) -> Program {
        let Shared { budget, model, .. } = &*self.shared;
        let prices = lock(&self.shared.branching).prices(&mut self.random);
        let mut program = Program::new(prices, &model.equations, budget.isa);
        for (variable, (own, widest)) in bounds.iter().zip(model.bounds()).enumerate() {
            if *own != widest {
                program.bound(variable, own.map(f64::from));
            }
        }
        program
    }
}
