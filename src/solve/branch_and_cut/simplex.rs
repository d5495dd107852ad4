//! A dual simplex for branch and cut: rows come and go, bounds tighten, and a copy resumes from the
//! same basis. Any feasible point will do; the *prices* (the objective) only steer the search for one.
//!
//! The pagodas' simplex has a fixed matrix and single precision, which is too coarse for these
//! rows. General LP crates do not give the multipliers that show a program to be infeasible.

use std::sync::Arc;

use super::model::Row;
use crate::prune::{Doubles as Block, Flat};
use crate::runtime::{Isa, with_isa};
use crate::solve::technique::Work;

/// Rows of the inverse are padded to whole blocks.
const BLOCK: usize = Block::LEN;
/// A value within this distance of its bound meets the bound. A smaller entry is rounding error.
pub const EPSILON: f64 = 1e-6;
/// An entry under this is left out of a sum.
const ZERO: f64 = 1e-11;

/// The result of one step of the simplex.
pub enum Step {
    Pivoted,
    Feasible,
    /// No values within the bounds meet the sum of the rows under [`Program::multipliers`].
    Infeasible,
}

/// A linear program with a basis. Its *columns* are the variables, then a surplus for each row.
#[derive(Clone, Default)]
pub struct Program {
    pub rows: Vec<Arc<Row>>,
    /// The number of equations. They are the first rows.
    equations: usize,
    variables: usize,
    /// The inverse of the basis, row by row, in `stride` blocks each.
    inverse: Vec<Block>,
    stride: usize,
    /// For each row of the inverse: its basic column, and its squared length for steepest-edge pricing.
    basic: Vec<usize>,
    lengths: Vec<f64>,
    values: Vec<f64>,
    bounds: Vec<[f64; 2]>,
    prices: Vec<f64>,
    /// The direction in which each column may enter the basis: 1, -1, or 0 if it is basic or fixed.
    ways: Vec<f64>,
    /// The row of the inverse that leaves the basis. `sums` is the sum of the rows under these
    /// multipliers.
    multipliers: Vec<Block>,
    sums: Vec<f64>,
    /// For each row of the inverse that a pivot has changed, the sums of its squares in each lane. Adding up
    /// the lanes in the same loop would lead the compiler to use narrow vectors there.
    squares: Vec<Block>,
    /// The entering column, in terms of the basis.
    entering: Vec<f64>,
    /// By how much the pivots have raised the price of the present point.
    pub price: f64,
    isa: Isa,
}

impl Program {
    /// A program of non-negative variables with positive `prices`. It has room for slightly more
    /// inequalities than it has `equations`.
    pub fn new(prices: Vec<f64>, equations: &[Arc<Row>], isa: Isa) -> Self {
        let (variables, stride) = (prices.len(), 2 * equations.len().div_ceil(BLOCK) + 1);
        let mut program = Self {
            equations: equations.len(),
            variables,
            stride,
            values: vec![0.0; variables],
            bounds: vec![[0.0, f64::INFINITY]; variables],
            prices,
            ways: vec![1.0; variables],
            isa,
            ..Self::default()
        };
        equations.iter().for_each(|row| program.add_row(row.clone()));
        program
    }

    /// The bytes of one copy, counting the inequalities that it may share with other copies.
    pub fn bytes(&self) -> usize {
        let (rows, inequalities) = (BLOCK * self.stride, self.rows.len() - self.equations);
        rows * rows * size_of::<f64>() + (64 + 4 * inequalities) * (self.variables + rows)
    }

    /// How many more rows fit.
    pub fn room(&self) -> usize {
        BLOCK * self.stride - self.rows.len()
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.variables]
    }

    /// The multiplier of each row, after [`Step::Infeasible`].
    pub fn multipliers(&self) -> &[f64] {
        &self.multipliers.flat()[..self.rows.len()]
    }

    pub fn work_per_pivot(&self) -> Work {
        (self.rows.len().pow(2) / 4 + 8 * self.variables) as Work
    }

    /// Adds inequalities, for which there must be [`room`](Self::room).
    pub fn add(&mut self, rows: Vec<Row>) {
        with_isa!(self.isa, || for row in rows {
            self.add_row(Arc::new(row));
        });
    }

    /// Adds a row, with its surplus in the basis.
    #[inline(always)]
    fn add_row(&mut self, row: Arc<Row>) {
        let (index, mut new) = (self.rows.len(), vec![Block::ZERO; self.stride]);
        let width = index.div_ceil(BLOCK);
        for (old, &column) in self.inverse.chunks_exact(self.stride).zip(&self.basic) {
            if let Some(&entry) = row.entries.get(column).filter(|&&entry| entry != 0) {
                Block::add_scaled(&mut new[..width], old, entry.into());
            }
        }
        new.flat_mut()[index] = -1.0;
        self.lengths.push(new.flat().iter().map(|entry| entry * entry).sum());
        self.inverse.extend(new);
        self.basic.push(self.variables + index);
        self.values.push(row.surplus(&self.values));
        self.bounds.push([0.0, if index < self.equations { 0.0 } else { f64::INFINITY }]);
        self.prices.push(0.0);
        self.ways.push(0.0);
        self.rows.push(row);
    }

    /// Drops the inequalities whose surplus is basic, since they do not constrain the present point.
    pub fn drop_loose_rows(&mut self) {
        for at in (0..self.basic.len()).rev() {
            let (column, last) = (self.basic[at], self.rows.len() - 1);
            if column < self.variables + self.equations {
                continue;
            }
            let row = column - self.variables;
            self.inverse.copy_within(last * self.stride.., at * self.stride);
            self.inverse.truncate(last * self.stride);
            self.basic.swap_remove(at);
            self.lengths.swap_remove(at);
            for (part, basic) in self.inverse.chunks_exact_mut(self.stride).zip(&mut self.basic) {
                let part = part.flat_mut();
                (part[row], part[last]) = (part[last], 0.0);
                if *basic == self.variables + last {
                    *basic = column;
                }
            }
            self.rows.swap_remove(row);
            self.bounds.swap_remove(column);
            for by_column in [&mut self.values, &mut self.prices, &mut self.ways] {
                by_column.swap_remove(column);
            }
        }
    }

    /// Narrows the bounds of `variable`.
    pub fn bound(&mut self, variable: usize, [least, most]: [f64; 2]) {
        self.bounds[variable] = [least, most];
        if !self.basic.contains(&variable) {
            let value = self.values[variable];
            self.express(variable);
            self.shift(variable, value.clamp(least, most) - value);
            self.ways[variable] *= f64::from(least < most);
        }
    }

    /// Takes up to `most` steps. Returns the result of the last step, and the number of pivots made.
    pub fn run(&mut self, most: usize) -> (Step, usize) {
        with_isa!(widest: self.isa, || {
            for pivots in 0..most {
                if let end @ (Step::Feasible | Step::Infeasible) = self.step() {
                    return (end, pivots);
                }
            }
            (Step::Pivoted, most)
        })
    }

    /// Pivots on the basic value that is furthest out of its bounds, if a column can correct it.
    #[inline(always)]
    fn step(&mut self) -> Step {
        let excess = |column: usize| {
            let (value, [least, most]) = (self.values[column], self.bounds[column]);
            value - value.max(least).min(most)
        };
        let scores = self.basic.iter().zip(&self.lengths).map(|(&column, length)| {
            let excess = excess(column);
            if excess.abs() > EPSILON { excess * excess / length } else { 0.0 }
        });
        let Some(at) = Block::greatest(scores) else { return Step::Feasible };
        let excess = excess(self.basic[at]);
        let Some(column) = self.entering_column(at, excess.signum()) else {
            return Step::Infeasible;
        };
        self.pivot(at, column, excess);
        Step::Pivoted
    }

    /// The ratio test: of the columns that can mend row `at`, the one whose price falls to zero first.
    #[inline(always)]
    fn entering_column(&mut self, at: usize, sign: f64) -> Option<usize> {
        let part = &self.inverse[at * self.stride..][..self.rows.len().div_ceil(BLOCK)];
        self.multipliers.clear();
        self.multipliers.resize(part.len(), Block::ZERO);
        Block::add_scaled(&mut self.multipliers, part, sign);
        self.sums.clear();
        self.sums.resize(self.values.len(), 0.0);
        let (sums, surpluses) = self.sums.split_at_mut(self.variables);
        let rows = self.rows.iter().zip(self.multipliers.flat());
        for ((row, &multiplier), surplus) in rows.zip(surpluses) {
            if multiplier.abs() > ZERO {
                *surplus = -multiplier;
                for &(variable, entry) in &row.terms {
                    sums[variable as usize] += multiplier * f64::from(entry);
                }
            }
        }
        let columns = self.sums.iter().zip(&self.ways).zip(&self.prices);
        Block::greatest(columns.map(|((sum, way), price)| {
            let gain = sum * way;
            if gain > EPSILON { gain / ((price * way).max(0.0) + EPSILON) } else { 0.0 }
        }))
    }

    #[inline(always)]
    fn pivot(&mut self, at: usize, column: usize, excess: f64) {
        let fall = self.prices[column] / self.sums[column];
        self.prices.iter_mut().zip(&self.sums).for_each(|(price, sum)| *price -= fall * sum);
        self.price += (fall * excess).abs();
        self.express(column);
        let (pivot, leaving) = (self.entering[at], self.basic[at]);
        self.shift(column, excess / pivot);
        let ([least, most], sign) = (self.bounds[leaving], excess.signum());
        self.values[leaving] = if sign > 0.0 { most } else { least };
        self.ways[leaving] = -sign * f64::from(least < most);
        (self.ways[column], self.basic[at]) = (0.0, column);

        // With 1 subtracted here, the update that clears the other rows also divides this row.
        self.entering[at] -= 1.0;
        self.squares.resize(self.entering.len(), Block::ZERO);
        let (parts, factor) = (self.inverse.chunks_exact_mut(self.stride), -sign / pivot);
        for ((part, squares), entry) in parts.zip(&mut self.squares).zip(&self.entering) {
            if entry.abs() > ZERO {
                *squares = Block::add_scaled(part, &self.multipliers, factor * entry);
            }
        }
        for ((length, &squares), entry) in
            self.lengths.iter_mut().zip(&self.squares).zip(&self.entering)
        {
            *length = if entry.abs() > ZERO { total(squares) } else { *length };
        }
    }

    /// Writes `column` in terms of the basis, into `entering`.
    #[inline(always)]
    fn express(&mut self, column: usize) {
        self.entering.clear();
        self.entering.resize(self.rows.len(), 0.0);
        for (index, row) in self.rows.iter().enumerate() {
            let surplus = -i8::from(column == self.variables + index);
            let entry = row.entries.get(column).copied().unwrap_or(surplus);
            if entry != 0 {
                let parts = self.inverse.chunks_exact(self.stride);
                for (sum, part) in self.entering.iter_mut().zip(parts) {
                    *sum += f64::from(entry) * part.flat()[index];
                }
            }
        }
    }

    /// Adds `by` to `column`, the last one [expressed](Self::express), and adjusts the basic values.
    #[inline(always)]
    fn shift(&mut self, column: usize, by: f64) {
        self.values[column] += by;
        for (&basic, entry) in self.basic.iter().zip(&self.entering) {
            self.values[basic] -= by * entry;
        }
    }
}

/// The sum of the lanes of a block, added in the order that vector instructions do it fastest.
#[inline(always)]
fn total(Block([a, b, c, d, e, f, g, h]): Block) -> f64 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
