//! What a peg is worth in each hole. Unlike a true pagoda, these values only guide a search.
//!
//! Give each hole a value `v`, and suppose that each jump is made `v(to) / (v(from)·v(over))` times,
//! which may be a fraction. The values are fitted so that these amounts turn the pegs into the goal.
//! They come out large where pegs are scarce, and small where pegs are hard to get rid of. (Of all
//! amounts that reach the goal, these have the most entropy.) With them a beam needs an eighth of the
//! positions.

use crate::game::{Board, Hole};
use crate::solve::tuning::*;

const MAX_VALUE: f32 = 1e6;

/// One hole, and the lines through it.
struct HoleLines {
    hole: u8,
    /// The pegs that the goal has here.
    goal: f32,
    /// The middle and the far end of each line that ends here.
    ends: Vec<[u8; 2]>,
    /// The two ends of each line whose middle is here.
    middles: Vec<[u8; 2]>,
}

/// A value for each hole of a board.
pub struct SoftPagoda {
    holes: Vec<HoleLines>,
    /// For each hole, its value and the reciprocal of its value.
    values: [[f32; 2]; 256],
}

impl SoftPagoda {
    pub fn new(board: &Board) -> Self {
        let lines = |hole: Hole| {
            let (ends, middles) = (Vec::with_capacity(8), Vec::with_capacity(4));
            HoleLines { hole: hole.index() as u8, goal: 0.0, ends, middles }
        };
        let mut holes: Vec<_> = board.holes().map(lines).collect();
        for line in board.lines() {
            let [first, middle, last] = [line.from, line.over, line.to].map(|h| h.index() as u8);
            holes[usize::from(first)].ends.push([middle, last]);
            holes[usize::from(last)].ends.push([middle, first]);
            holes[usize::from(middle)].middles.push([first, last]);
        }
        // In this order consecutive holes seldom share a line, so the processor can overlap their sums.
        holes.sort_by_cached_key(|lines| {
            let (x, y) = board.cell(Hole::new(lines.hole.into()));
            (x + y) as u64 % 3
        });
        Self { holes, values: [[0.0; 2]; 256] }
    }

    /// Starts afresh, for a goal with `pegs(hole)` pegs in each hole.
    pub fn aim(&mut self, pegs: impl Fn(Hole) -> f32) {
        for lines in &mut self.holes {
            lines.goal = pegs(Hole::new(lines.hole.into()));
        }
        self.values.fill([2.0, 0.5]);
    }

    /// Makes `passes` over the holes. Each hole's value is set so that the jumps remove exactly its
    /// excess: its entry in `pegs`, less the pegs that the goal has there.
    pub fn settle(&mut self, pegs: &[f32; 256], passes: usize) {
        for lines in (0..passes).flat_map(|_| &self.holes) {
            let (hole, HoleLines { ends, middles, .. }) = (usize::from(lines.hole), lines);
            let values = |pair: &[u8; 2]| pair.map(|hole| self.values[usize::from(hole)]);
            let (mut arriving, mut leaving) = (0.0, 0.0);
            for [middle, far] in ends.iter().map(values) {
                arriving += middle[1] * far[1];
                leaving += middle[1] * far[0];
            }
            for [first, last] in middles.iter().map(values) {
                leaving += first[0] * last[1] + first[1] * last[0];
            }
            let [value, reciprocal] = self.values[hole];
            let (arriving, leaving) = (arriving * value + LEAK, leaving * reciprocal + LEAK);
            // The value is multiplied by the positive root f of leaving / f - arriving * f = excess.
            let excess = pegs[hole] - lines.goal;
            let root = (excess * excess + 4.0 * arriving * leaving).sqrt();
            let value = value * (root - excess) / (2.0 * arriving);
            let value = value.clamp(1.0 / MAX_VALUE, MAX_VALUE);
            self.values[hole] = [value, 1.0 / value];
        }
    }

    /// The binary logarithm of the value of `hole`, to within a tenth, read off the bits of the float.
    #[inline(always)]
    pub fn logarithm(&self, hole: Hole) -> f32 {
        self.values[hole.index() % 256][0].to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
    }
}
