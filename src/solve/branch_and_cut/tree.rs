//! The tree of cases, which all threads share.
//!
//! A branch splits a case in two. The thread that made the branch goes on with the first case, and the
//! second waits for whichever thread is free. The proof of a case moves up the tree as far as it can. It
//! passes a branch whose bound it does not rely on, which makes the other case of that branch needless
//! (backjumping). At any other branch it waits for the proof of the other case.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::contradiction::Contradiction;
use super::model::Model;
use super::simplex::Program;
use crate::check::Item;
use crate::runtime::{Budget, Limit, Reservation, lock};

/// In the first case of a branch `variable` is at least `count`, and in the second it is less.
struct Branch<'a> {
    variable: usize,
    count: u8,
    /// The bounds of `variable` before the branch.
    bounds: [u8; 2],
    /// The proof of the case that was closed first, while the other is open.
    half: Mutex<Option<Closed<'a>>>,
    /// Whether a proof has passed this branch, so that no case below it matters any more.
    is_passed: AtomicBool,
}

/// An open case.
pub struct Case<'a> {
    /// The branches from the root down, each with the bound that it sets here: 0 for the least count,
    /// which is its first case, and 1 for the greatest.
    path: Vec<(Arc<Branch<'a>>, usize)>,
    /// The least and the greatest value of each variable.
    pub bounds: Vec<[u8; 2]>,
    pub program: Program,
    /// Whether the program began with no inequalities, so that many are still to be found.
    pub is_fresh: bool,
    memory: Reservation<'a>,
}

/// The proof of a case.
pub struct Closed<'a> {
    /// Each branch is followed by its two cases. `None` means that some case was given up.
    pub items: Option<Vec<Item>>,
    /// For each branch above the case, from the root down, whether the proof relies on its bound.
    pub needed: Vec<bool>,
    memory: Reservation<'a>,
}

/// The open cases that no thread is working on.
#[derive(Default)]
pub struct Tree<'a> {
    waiting: Mutex<Vec<Case<'a>>>,
}

impl<'a> Case<'a> {
    /// The case at the root of a tree.
    pub fn new(bounds: Vec<[u8; 2]>, program: Program, budget: &'a Budget) -> Self {
        let is_fresh = program.rows.iter().all(|row| row.constraint.is_none());
        Self { path: Vec::new(), bounds, program, is_fresh, memory: budget.reserve_nothing() }
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// Whether a proof has made this case needless.
    pub fn is_passed(&self) -> bool {
        self.path.iter().any(|(branch, _)| branch.is_passed.load(Relaxed))
    }

    /// Whether each case of a branch on `variable` at `count` would be narrower than this one.
    pub fn splits(&self, variable: usize, count: u8) -> bool {
        self.bounds[variable][0] < count && count <= self.bounds[variable][1]
    }

    /// Charges the budget for the program and for one trial copy of it.
    pub fn charge(&mut self) -> Result<(), Limit> {
        self.memory.resize(2 * self.program.bytes())
    }

    /// Becomes the case that `variable` is at least `count`, and returns the case that it is less.
    pub fn branch(
        &mut self,
        variable: usize,
        count: u8,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        assert!(self.splits(variable, count));
        let (memory, bounds) = (budget.reserve(self.program.bytes())?, self.bounds[variable]);
        let (half, is_passed) = Default::default();
        let branch = Arc::new(Branch { variable, count, bounds, half, is_passed });
        let (path, program) = (self.path.clone(), self.program.clone());
        let mut second =
            Self { path, bounds: self.bounds.clone(), program, is_fresh: false, memory };
        second.enter(branch.clone(), 1);
        self.enter(branch, 0);
        Ok(second)
    }

    fn enter(&mut self, branch: Arc<Branch<'a>>, side: usize) {
        let bounds = &mut self.bounds[branch.variable];
        bounds[side] = branch.count - side as u8;
        self.program.bound(branch.variable, bounds.map(f64::from));
        self.path.push((branch, side));
        self.is_fresh = false;
    }

    /// For each branch from the root down: its variable, its count, and whether this is its first case.
    pub fn branches(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, u8, bool)> + ExactSizeIterator {
        self.path.iter().map(|(branch, side)| (branch.variable, branch.count, *side == 0))
    }

    /// For each branch from the root down, whether `contradiction` relies on its bound. Bounds are
    /// relaxed from the deepest up, for as long as the contradiction's margin lasts.
    pub fn needed_by(&self, contradiction: &Contradiction) -> Vec<bool> {
        let (mut margin, mut bounds) = (contradiction.margin, self.bounds.clone());
        let mut needed = vec![false; self.depth()];
        for (needed, &(ref branch, side)) in needed.iter_mut().zip(&self.path).rev() {
            let entry = contradiction.entries[branch.variable];
            let (bound, wider) = (&mut bounds[branch.variable][side], branch.bounds[side]);
            // If a deeper branch has set a tighter bound and is needed, this branch adds nothing.
            if *bound == branch.count - side as u8 {
                let cost = (entry * (i64::from(wider) - i64::from(*bound))).max(0);
                *needed = cost >= margin;
                if !*needed {
                    (margin, *bound) = (margin - cost, wider);
                }
            }
        }
        needed
    }

    /// Takes the `proof` of this case up the tree. Returns the proof of the root, if that is complete.
    /// The case is left with the path and the bounds of the place where the proof has stopped.
    pub fn close(&mut self, mut proof: Closed<'a>, model: &Model) -> Option<Closed<'a>> {
        while let Some((branch, side)) = self.path.last() {
            let mut half = lock(&branch.half);
            if branch.is_passed.load(Relaxed) {
                return None;
            } else if proof.needed.pop() == Some(true) {
                let Some(other) = half.take() else {
                    *half = Some(proof);
                    return None;
                };
                let [first, second] = if *side == 0 { [proof, other] } else { [other, proof] };
                let item = Item::Branch(model.board.jumps()[branch.variable], branch.count);
                proof = first.joined(second, item);
            }
            branch.is_passed.store(true, Relaxed);
            self.bounds[branch.variable] = branch.bounds;
            drop(half);
            self.path.pop();
        }
        Some(proof)
    }
}

impl<'a> Closed<'a> {
    /// A proof of one `item`, or of none if the case is given up.
    pub fn new(item: Option<Item>, needed: Vec<bool>, budget: &'a Budget) -> Result<Self, Limit> {
        let lists = match &item {
            Some(Item::Sum { weights, constraints }) => {
                size_of_val(&weights[..]) + size_of_val(&constraints[..])
            }
            Some(Item::Unordered(sets)) => size_of_val(&sets[..]),
            _ => 0,
        };
        // There is one branch for each such item, and a vector may be half empty.
        let memory = budget.reserve(2 * (2 * size_of::<Item>() + lists))?;
        Ok(Self { items: item.map(|item| vec![item]), needed, memory })
    }

    /// The proof of a `branch`, whose first case has this proof.
    fn joined(mut self, second: Self, branch: Item) -> Self {
        self.needed.iter_mut().zip(second.needed).for_each(|(one, other)| *one |= other);
        self.memory.absorb(second.memory);
        let both = self.items.zip(second.items);
        let items = both.map(|(one, other)| [branch].into_iter().chain(one).chain(other).collect());
        Self { items, ..self }
    }
}

impl<'a> Tree<'a> {
    pub fn push(&self, case: Case<'a>) {
        lock(&self.waiting).push(case);
    }

    pub fn clear(&self) {
        lock(&self.waiting).clear();
    }

    pub fn len(&self) -> usize {
        lock(&self.waiting).len()
    }

    /// A case for a thread that has finished with `last`. That is the other case of the branch at which its
    /// proof has stopped, so that one thread alone walks the tree depth first. If another thread has taken
    /// that, it is the case nearest to the root, which is likely to be the most work.
    pub fn take(&self, last: Option<&Case<'a>>) -> Option<Case<'a>> {
        let mut waiting = lock(&self.waiting);
        waiting.retain(|case| !case.is_passed());
        let parent = |case: &Case<'a>| case.path.last().map(|(branch, _)| Arc::as_ptr(branch));
        let other = last.and_then(|last| waiting.iter().position(|it| parent(it) == parent(last)));
        let at = other.or_else(|| (0..waiting.len()).min_by_key(|&at| waiting[at].depth()))?;
        Some(waiting.swap_remove(at))
    }
}
