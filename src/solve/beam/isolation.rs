//! How near a position is to leaving a peg behind, which is how most beams on large boards fail.
//!
//! A peg outside the goal must go, and an empty hole of the goal must be filled. Either hole has a
//! *need* for pegs nearby. Each peg gives a hole *support* for every walk of up to three steps between
//! them. A hole's *shortfall* is its need less its support. Shortfalls are linear in the position, so a
//! jump updates them all in a few vector operations, on a board of any shape.

use crate::bitboard::Layout;
use crate::game::Lattice;
use crate::solve::tuning::*;
use crate::word::Word;

/// A number for each bit of one limb of a word.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; 64]);

/// The shortfalls of one position.
pub struct Isolation<W> {
    /// For each bit, `W::LIMBS` entries: what a peg on that bit adds to the shortfall of every hole.
    rows: Vec<Lanes>,
    shortfalls: [Lanes; 4],
    pegs: W,
}

impl<W: Word> Isolation<W> {
    pub const BYTES: usize = (W::BITS * W::BITS) as usize * size_of::<i16>();

    pub fn new(layout: &Layout<W>) -> Self {
        let mut neighbours = vec![W::ZERO; W::BITS as usize];
        for jump in layout.board().jumps() {
            let (from, over) = (layout.bit(jump.from), layout.bit(jump.over));
            neighbours[from as usize] |= W::bit(over);
            neighbours[over as usize] |= W::bit(from);
        }
        let support = match layout.board().lattice() {
            Lattice::Square => SQUARE_SUPPORT,
            Lattice::Triangular => TRIANGULAR_SUPPORT,
            Lattice::Diagonal => DIAGONAL_SUPPORT,
            Lattice::None => match neighbours.iter().map(|near| near.count()).max() {
                Some(..=4) | None => SQUARE_SUPPORT,
                Some(5..=6) => TRIANGULAR_SUPPORT,
                Some(7..=8) => DIAGONAL_SUPPORT,
                Some(_) => DENSE_SUPPORT,
            },
        };
        let mut rows = vec![Lanes([0; 64]); W::BITS as usize * W::LIMBS];
        for (row, first) in rows.chunks_exact_mut(W::LIMBS).zip(&neighbours) {
            let mut step = |bit: u32, steps: usize| {
                row[bit as usize / 64].0[bit as usize % 64] -= support[steps];
                neighbours[bit as usize].ones()
            };
            for one in first.ones() {
                let near = step(one, 0);
                if support != DENSE_SUPPORT {
                    near.for_each(|two| step(two, 1).for_each(|three| _ = step(three, 2)));
                }
            }
        }
        Self { rows, shortfalls: [Lanes([0; 64]); 4], pegs: W::ZERO }
    }

    /// Starts afresh, from the empty board, for a game that is to end in `goal`.
    pub fn aim(&mut self, goal: W) {
        for bit in 0..W::BITS as usize {
            let (empty, peg) =
                if goal.has(bit as u32) { (GAP_NEED, -GAP_NEED) } else { (0, PEG_NEED) };
            self.shortfalls[bit / 64].0[bit % 64] = empty;
            self.rows[bit * W::LIMBS + bit / 64].0[bit % 64] = peg;
        }
        self.pegs = W::ZERO;
    }

    /// Makes `pegs` the current position, which is quick if it is much like the previous one. Calls
    /// `changed` with each bit that differs, and 1 if the bit gains a peg or -1 if it loses one.
    #[inline(always)]
    pub fn turn_to(&mut self, pegs: W, mut changed: impl FnMut(u32, i16)) {
        let mut shortfalls = [Lanes([0; 64]); 4];
        shortfalls[..W::LIMBS].copy_from_slice(&self.shortfalls[..W::LIMBS]);
        for bit in (self.pegs ^ pegs).ones() {
            let row = &self.rows[bit as usize * W::LIMBS..][..W::LIMBS];
            let sign = 2 * i16::from(pegs.has(bit)) - 1;
            for limb in 0..W::LIMBS {
                for i in 0..64 {
                    shortfalls[limb].0[i] += sign * row[limb].0[i];
                }
            }
            changed(bit, sign);
        }
        self.shortfalls[..W::LIMBS].copy_from_slice(&shortfalls[..W::LIMBS]);
        self.pegs = pegs;
    }

    /// The sum of the squares of the shortfalls that are positive.
    #[inline(always)]
    pub fn total(&self) -> i32 {
        self.after([0; 3], 0)
    }

    /// The [total](Self::total) after the jump with these bits if `times` is 1, or as it is now if 0.
    #[inline(always)]
    pub fn after(&self, [from, over, to]: [u8; 3], times: i16) -> i32 {
        let row = |bit: u8| &self.rows[usize::from(bit) * W::LIMBS..][..W::LIMBS];
        let (from, over, to, mut sum) = (row(from), row(over), row(to), 0);
        for limb in 0..W::LIMBS {
            for i in 0..64 {
                let change = to[limb].0[i] - from[limb].0[i] - over[limb].0[i];
                let shortfall = i32::from((self.shortfalls[limb].0[i] + times * change).max(0));
                sum += shortfall * shortfall;
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::problem;

    #[test]
    fn a_peg_is_the_more_isolated_the_further_the_others_are_unless_the_goal_wants_it() {
        let total = |start, goal| {
            let game = problem(start, goal, Lattice::Square);
            let layout = Layout::<u64>::new(game.board());
            let mut isolation = Isolation::new(&layout);
            isolation.aim(layout.pack(game.goals()[0]));
            isolation.turn_to(layout.full(), |_, _| {});
            isolation.turn_to(layout.pack(game.start()), |_, _| {});
            isolation.total()
        };
        let totals = ["oo....", "o.o...", "o..o..", "o...o."].map(|start| total(start, "o....."));
        assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
        assert_eq!(totals[3], i32::from(PEG_NEED * PEG_NEED));
        assert_eq!(total("o...o.", "o...o."), 0);
    }
}
