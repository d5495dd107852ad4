//! How the work is divided between the proof and the beams.

use serde::{Deserialize, Serialize};

use crate::game::Direction;
use crate::options::Options;

/// The proof does this many times the work of the beams while it is within reach, and the beams
/// this many times that of the proof while it is not. A round costs five or more times the last.
const WORK_RATIO: usize = 6;
/// The gap between the bounds, in moves, up to which a proof is within reach. On the published
/// problems the rounds further from the end than this take under 1% of the time.
const REACH: usize = 6;

/// The cost of setting up a cell, in children.
const CELL_WORK: usize = 20;
/// The width of the first beam, and the growth from each to the next.
const FIRST_WIDTH: f64 = 4.0;
const WIDENING: f64 = 1.4;

/// The work done so far, in children. It only grows, so the greater of two is the later.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Schedule {
    beams: u16,
    proof_work: usize,
    beam_work: usize,
}

/// One run of a beam.
#[derive(Clone, Copy)]
pub struct BeamPlan {
    pub side: Direction,
    /// The states that a cell may keep.
    pub width: usize,
    /// Whether it stays near the best line, or else prefers compact positions.
    pub guided: bool,
}

impl Schedule {
    /// Counts a cell of so many `children`.
    pub fn count(&mut self, children: usize, in_beam: bool) {
        *(if in_beam { &mut self.beam_work } else { &mut self.proof_work }) += children + CELL_WORK;
    }

    /// Whether a beam should run before the proof makes so many more `children`, with the bounds `gap`
    /// moves apart.
    pub fn beam_is_due(&self, children: usize, gap: usize, options: &Options) -> bool {
        let proof = (self.proof_work + children).saturating_sub(options.beam_delay);
        self.beam_work < if gap <= REACH { proof / WORK_RATIO } else { proof * WORK_RATIO }
    }

    /// The next beam: wider than the last, and each kind in turn.
    pub fn next_beam(&mut self) -> BeamPlan {
        let number = self.beams;
        self.beams += 1;
        BeamPlan {
            side: Direction::BOTH[usize::from(number % 2)],
            width: (FIRST_WIDTH * WIDENING.powi(number.into())) as usize,
            guided: number / 2 % 2 == 1,
        }
    }
}
