//! Finds a pagoda under which one position weighs less than each of some goals, if there is any.
//!
//! By Farkas' lemma such a pagoda exists exactly when no non-negative amounts of the jumps lead from
//! the position to a mixture of the goals. From one position to the next only the right-hand side
//! changes, so a dual simplex carries on from its last basis and answers in a few pivots. A general LP
//! library would build and factor the problem anew each time.
//!
//! Floating point only proposes. What comes out has passed the exact check of [`Pagoda::new`].

use super::block::{Flat, Singles as Block};
use super::pagoda::Pagoda;
use crate::game::{Board, Hole, Jump, Position};
use crate::runtime::{Isa, with_isa};

/// Columns are padded to whole blocks.
const BLOCK: usize = Block::LEN;
/// Entries are ratios of small integers, so anything smaller than this is rounding error.
const EPSILON: f32 = 2e-3;
/// An entry that is smaller than this fraction of its row's length is rounding error too.
const RELATIVE_EPSILON: f32 = 4e-4;
/// Rounding errors stay well under [`EPSILON`] for this many pivots for each hole.
const PIVOTS_BEFORE_RESET: usize = 24;
/// A program that takes this many pivots for each hole is going round in circles.
const PIVOTS_BEFORE_GIVING_UP: usize = 8;
/// The largest denominator tried when a proposal is turned into integers.
const MAX_DENOMINATOR: u8 = 96;

/// A dual simplex over the jumps of one board.
#[derive(Clone)]
pub struct DualSimplex {
    board: Board,
    isa: Isa,
    /// The goals, if there are several. Each has a column after those of the jumps. The column holds
    /// the goal's difference from the first goal, and 1 in an extra row that makes the goals' shares
    /// sum to 1.
    goals: Vec<Position>,
    /// The holes on which the goals differ. `differences` has the goals' entries for those holes: for
    /// each block of goals, one block per hole.
    differing: Vec<Hole>,
    differences: Vec<Block>,
    /// The holes where pegs may be left over. Each has one of the last columns, with 1 in its own row.
    spare: Vec<Hole>,
    rows: usize,
    /// The number of blocks in a column.
    height: usize,
    /// The inverse of the basis: a column for each row.
    inverse: Vec<Block>,
    /// 1 for a row that no jump has entered yet, whose amount must therefore be zero.
    unfilled: Vec<f32>,
    /// The squared length of each row of the inverse, for steepest-edge pricing.
    lengths: Vec<Block>,
    /// The reduced cost of each jump. The costs are arbitrary; they only break ties.
    prices: Vec<f32>,
    /// The amount of each row's jump.
    amounts: Vec<Block>,
    entering: Vec<Block>,
    /// The row that is leaving the basis, read as weights, and each jump's cost under them.
    weights: [f32; 257],
    costs: Vec<f32>,
    pivots: usize,
    random: fastrand::Rng,
}

impl DualSimplex {
    /// A simplex that is asked about all of `goals` at once. Pass the first of them to `refute`. If
    /// `goals` is empty, each call of `refute` may name another goal.
    pub fn new(board: &Board, goals: &[Position], isa: Isa) -> Self {
        let goals = if goals.len() > 1 { goals } else { &[] };
        let differing =
            goals.iter().fold(Position::default(), |all, &goal| all | (goal ^ goals[0]));
        let (differing, mut differences): (Vec<_>, _) = (differing.iter().collect(), Vec::new());
        for some in goals.chunks(BLOCK) {
            for &hole in &differing {
                let mut block = Block::ZERO;
                for (entry, goal) in block.0.iter_mut().zip(some) {
                    *entry = f32::from(goal.contains(hole)) - f32::from(goals[0].contains(hole));
                }
                differences.push(block);
            }
        }
        let rows = board.hole_count() + usize::from(!goals.is_empty());
        let (height, columns) = (rows.div_ceil(BLOCK), board.jumps().len() + goals.len());
        let column = vec![Block::ZERO; height];
        let mut simplex = Self {
            board: board.clone(),
            isa,
            goals: goals.to_vec(),
            differing,
            differences,
            spare: Vec::new(),
            rows,
            height,
            inverse: vec![Block::ZERO; height * rows],
            unfilled: vec![0.0; height * BLOCK],
            lengths: column.clone(),
            prices: vec![0.0; columns],
            amounts: column.clone(),
            entering: column,
            weights: [0.0; 257],
            costs: vec![0.0; columns],
            pivots: 0,
            random: fastrand::Rng::with_seed(0),
        };
        simplex.reset();
        simplex
    }

    /// Lets any pegs be left over on the `spare` holes. No pagoda then has a negative weight there.
    pub fn with_spare(mut self, spare: Position) -> Self {
        if !spare.is_empty() {
            self.spare = spare.iter().collect();
            let columns = vec![0.0; self.costs.len() + spare.len()];
            (self.prices, self.costs) = (columns.clone(), columns);
            self.reset();
        }
        self
    }

    /// A pagoda under which `from` weighs less than `to`, which proves that play cannot lead from
    /// the one to the other. `None` proves nothing.
    pub fn refute(&mut self, from: Position, to: Position) -> Option<Pagoda> {
        if self.pivots > PIVOTS_BEFORE_RESET * self.board.hole_count() {
            self.reset();
        }
        // Each program counts as a pivot, so that a basis spoilt by overflow is reset in the end.
        self.pivots += 1;
        let stuck = with_isa!(widest: self.isa, || self.run(from, to));
        let pagoda = stuck.then(|| self.to_integers())?;
        let pagoda = pagoda.filter(|pagoda| {
            pagoda.sum(from) < pagoda.sum(to) && self.spare.iter().all(|&h| pagoda.weight(h) >= 0)
        });
        if pagoda.is_none() {
            self.reset();
        }
        pagoda
    }

    fn reset(&mut self) {
        self.inverse.fill(Block::ZERO);
        for row in 0..self.rows {
            self.inverse[row * self.height + row / BLOCK].0[row % BLOCK] = 1.0;
            self.unfilled[row] = 1.0;
        }
        self.lengths.fill(Block([1.0; BLOCK]));
        self.prices.fill_with(|| 1.0 + self.random.f32());
        self.pivots = 0;
    }

    /// Pivots until the amounts are feasible. Returns true if a row cannot be made feasible; that row,
    /// which is the proposed pagoda, is then in `weights`.
    #[inline(always)]
    fn run(&mut self, from: Position, to: Position) -> bool {
        self.amounts.fill(Block::ZERO);
        let shares_column = &self.inverse[self.board.hole_count() * self.height..];
        Block::add_scaled(&mut self.amounts, shares_column, 1.0);
        for hole in (from ^ to).iter() {
            let column = &self.inverse[hole.index() * self.height..][..self.height];
            let sign = if from.contains(hole) { 1.0 } else { -1.0 };
            Block::add_scaled(&mut self.amounts, column, sign);
        }
        for _ in 0..PIVOTS_BEFORE_GIVING_UP * self.board.hole_count() {
            let Some(row) = self.leaving_row() else { return false };
            let Some(jump) = self.entering_jump(row) else { return true };
            self.pivot(row, jump);
        }
        self.reset();
        false
    }

    /// The row that is most infeasible for its length.
    #[inline(always)]
    fn leaving_row(&self) -> Option<usize> {
        let rows = self.amounts.flat().iter().zip(self.lengths.flat());
        Block::greatest(rows.zip(&self.unfilled).map(|((&amount, length), unfilled)| {
            let excess = larger(-amount, amount * unfilled);
            if excess > EPSILON { excess * excess / length } else { 0.0 }
        }))
    }

    /// The ratio test: of the jumps that can mend `row`, the one whose price falls to zero first.
    #[inline(always)]
    fn entering_jump(&mut self, row: usize) -> Option<usize> {
        let sign = -self.amounts.flat()[row].signum();
        for (weight, column) in self.weights.iter_mut().zip(self.inverse.chunks_exact(self.height))
        {
            *weight = sign * column[row / BLOCK].0[row % BLOCK];
        }
        let lines = self.board.jumps().chunks_exact(2);
        for (costs, line) in self.costs.chunks_exact_mut(2).zip(lines) {
            let Jump { from, over, to } = line[0];
            let (middle, ends) =
                (self.weights[over.index()], self.weights[from.index()] - self.weights[to.index()]);
            (costs[0], costs[1]) = (middle + ends, middle - ends);
        }
        let (goals, spare) = self.costs[self.board.jumps().len()..].split_at_mut(self.goals.len());
        for (cost, hole) in spare.iter_mut().zip(&self.spare) {
            *cost = self.weights[hole.index()];
        }
        let differences = self.differences.chunks_exact(self.differing.len().max(1));
        for (costs, differences) in goals.chunks_mut(BLOCK).zip(differences) {
            let mut sums = [self.weights[self.rows - 1]; BLOCK];
            for (hole, difference) in self.differing.iter().zip(differences) {
                for (sum, entry) in sums.iter_mut().zip(&difference.0) {
                    *sum += self.weights[hole.index()] * entry;
                }
            }
            costs.copy_from_slice(&sums[..costs.len()]);
        }
        // Errors grow with the row, and a pivot on one would spoil the basis.
        let noise = RELATIVE_EPSILON * self.lengths.flat()[row].sqrt();
        Block::greatest(self.costs.iter().zip(&self.prices).map(|(&cost, &price)| {
            if cost < -noise { -cost / (larger(price, 0.0) + EPSILON) } else { 0.0 }
        }))
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, jump: usize) {
        let rise = self.prices[jump].max(0.0) / -self.costs[jump];
        self.prices.iter_mut().zip(&self.costs).for_each(|(price, cost)| *price += rise * cost);

        self.entering.fill(Block::ZERO);
        let (gained, lost) = match jump.checked_sub(self.board.jumps().len()) {
            None => {
                let Jump { from, over, to } = self.board.jumps()[jump];
                (Position::from(from) | over.into(), to.into())
            }
            Some(goal) if goal < self.goals.len() => {
                let shares_column = &self.inverse[(self.rows - 1) * self.height..];
                Block::add_scaled(&mut self.entering, shares_column, 1.0);
                (self.goals[goal], self.goals[0])
            }
            Some(later) => (self.spare[later - self.goals.len()].into(), Position::default()),
        };
        for hole in (gained ^ lost).iter() {
            let sign = if gained.contains(hole) { 1.0 } else { -1.0 };
            let column = &self.inverse[hole.index() * self.height..];
            Block::add_scaled(&mut self.entering, column, sign);
        }
        let scale = -1.0 / self.entering.flat()[row];
        // With 1 subtracted here, the update that clears the other rows also divides this row.
        self.entering.flat_mut()[row] -= 1.0;

        let amount = self.amounts.flat()[row];
        Block::add_scaled(&mut self.amounts, &self.entering, amount * scale);
        let scale = scale * -amount.signum();
        for (at, (entering, length)) in self.entering.iter().zip(&mut self.lengths).enumerate() {
            // Two sums take turns, so that neither waits for its last addition.
            let (entering, mut squares, mut others) = (*entering, Block::ZERO, Block::ZERO);
            for (column, weight) in self.inverse.chunks_exact_mut(self.height).zip(&self.weights) {
                let (mut new, factor) = (column[at], weight * scale);
                for i in 0..BLOCK {
                    new.0[i] += factor * entering.0[i];
                    squares.0[i] += new.0[i] * new.0[i];
                }
                (column[at], squares, others) = (new, others, squares);
            }
            for i in 0..BLOCK {
                length.0[i] = squares.0[i] + others.0[i];
            }
        }
        self.unfilled[row] = 0.0;
        self.pivots += 1;
    }

    /// The smallest whole multiple of `weights`, if it is a pagoda.
    fn to_integers(&self) -> Option<Pagoda> {
        let weights = &self.weights[..self.board.hole_count()];
        let unit = weights.iter().map(|w| w.abs()).filter(|&w| w > EPSILON).reduce(f32::min)?;
        let nearest = |x: f32| (x + 0.5f32.copysign(x)) as i32;
        (1..=MAX_DENOMINATOR).find_map(|denominator| {
            let scale = f32::from(denominator) / unit;
            let scaled = weights.iter().map(|weight| weight * scale);
            let whole = scaled.clone().all(|x| (x - nearest(x) as f32).abs() < 0.1);
            whole.then(|| Pagoda::new(&self.board, scaled.map(nearest).collect()))?
        })
    }
}

/// This is faster than `f32::max`, whose handling of NaN has no vector instruction in WebAssembly.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection};
    use proptest::proptest;

    use super::*;
    use crate::testing;

    /// Whether non-negative amounts of the jumps lead from `from` to a mixture of `goals`, with
    /// anything left over on the `spare` holes.
    fn is_feasible(board: &Board, from: Position, goals: &[Position], spare: Position) -> bool {
        let mut lp = microlp::Problem::new(OptimizationDirection::Minimize);
        let mut amount = || lp.add_var(0.0, (0.0, f64::INFINITY));
        let jumps: Vec<_> = board.jumps().iter().map(|jump| (amount(), jump)).collect();
        let goals: Vec<_> = goals.iter().map(|goal| (amount(), goal)).collect();
        lp.add_constraint(goals.iter().map(|&(share, _)| (share, 1.0)), ComparisonOp::Eq, 1.0);
        for hole in board.holes() {
            let jumps = jumps.iter().filter(|(_, jump)| jump.holes().contains(hole));
            let taken =
                jumps.map(|&(amount, jump)| (amount, if jump.to == hole { -1.0 } else { 1.0 }));
            let left = goals.iter().map(|&(share, goal)| (share, goal.contains(hole).into()));
            let balance = if spare.contains(hole) { ComparisonOp::Le } else { ComparisonOp::Eq };
            lp.add_constraint(taken.chain(left), balance, from.contains(hole).into());
        }
        lp.solve().inspect_err(|error| assert_eq!(*error, microlp::Error::Infeasible)).is_ok()
    }

    proptest! {
        #![proptest_config(testing::seeded(150))]

        /// The positions are those of one game, so each program starts from the last one's basis.
        #[test]
        fn a_pagoda_is_found_exactly_where_an_lp_library_finds_no_amounts(game in testing::problems(36), reach: bool) {
            let (board, goals) = (game.board(), game.goals());
            let spare = if reach && goals.len() == 1 { board.full() ^ goals[0] } else { Position::default() };
            let next = |&pegs: &Position| Some(board.legal_jumps(pegs).last()?.1);
            for isa in Isa::available() {
                let mut simplex = DualSimplex::new(board, &goals, isa).with_spare(spare);
                for from in std::iter::successors(Some(game.start()), next) {
                    let pagoda = simplex.refute(from, goals[0]);
                    let cuts = |p: Pagoda| goals.iter().all(|&goal| p.sum(from) < p.sum(goal));
                    assert_eq!(pagoda.is_some_and(cuts), !is_feasible(board, from, &goals, spare), "{from:?}");
                }
            }
        }
    }
}
