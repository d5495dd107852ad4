//! One beam: level by level, keeping only the positions that an [`Evaluation`] likes best.
//!
//! The positions of a level are much alike. So the jumps that any of them could make are listed once,
//! the most promising first, and each position tries the first few of those that are legal for it.

use std::mem::{replace, swap};

use super::evaluation::Evaluation;
use super::isolation::Isolation;
use crate::game::{Board, Jump};
use crate::solve::task::Task;
use crate::solve::technique::{GoOn, Work};
use crate::solve::tuning::*;
use crate::word::Word;

/// Added to a score, so that it is positive.
const BIAS: i32 = 1 << 30;
/// The number of jumps that are tested for legality at once, with vector instructions.
const GROUP: usize = 32;
/// The most slots in `Beam::seen` for each unit of width.
const TAGS: usize = 32;

/// How steps and candidates are packed. A *step* is a `u32` with a parent's index in its level above a jump's
/// index. A *candidate* is a `u64` with a score above a step, so that candidates sort by score.
#[derive(Clone, Copy)]
pub struct Packing {
    jump_bits: u32,
}

impl Packing {
    pub fn of(board: &Board) -> Self {
        /// These are enough for every lattice.
        const LEAST_JUMP_BITS: u32 = 11;
        Self { jump_bits: board.jumps().len().next_power_of_two().ilog2().max(LEAST_JUMP_BITS) }
    }

    /// The most positions that a level can have.
    pub fn max_width(self) -> usize {
        1 << (u32::BITS - self.jump_bits)
    }

    #[inline(always)]
    fn candidate(self, score: i32, parent: usize, jump: usize) -> u64 {
        debug_assert!(score.abs() < BIAS, "the score outgrows its bits");
        ((score + BIAS) as u64) << u32::BITS | (parent << self.jump_bits | jump) as u64
    }

    /// The parent and the jump of a step.
    #[inline(always)]
    fn unpack(self, step: u32) -> (usize, usize) {
        ((step >> self.jump_bits) as usize, step as usize & ((1 << self.jump_bits) - 1))
    }
}

/// A jump, in terms of the bits of a layout.
#[derive(Clone, Copy, Default)]
struct Choice<W> {
    /// Its three holes, and the two that it empties.
    holes: W,
    taken: W,
    bits: [u8; 3],
    /// Its index in the board's list of jumps.
    jump: u16,
    gain: i32,
}

/// Some jumps from a root of the task, and the position that they lead to.
#[derive(Clone, Default)]
pub struct Play<W> {
    pub jumps: Vec<Jump>,
    pub position: W,
    pub wins: bool,
}

/// The levels of a beam so far, and room to make the next.
pub struct Beam<'a, W> {
    task: &'a Task<'a, W>,
    pub evaluation: Evaluation<'a, W>,
    packing: Packing,
    width: usize,
    /// The number of jumps that were made before the roots.
    played: usize,
    /// Whether a level has had more positions than the width let it keep.
    pub has_overflowed: bool,
    /// The positions of the newest level.
    edge: Vec<W>,
    spare_edge: Vec<W>,
    /// The step that led to each position, level after level, and the index where each level starts.
    steps: Vec<u32>,
    starts: Vec<usize>,
    /// Every jump, and those that some position of the edge might make.
    jumps: Vec<Choice<W>>,
    choices: Vec<Choice<W>>,
    /// The `holes` and `taken` masks of `choices`, in groups for vector instructions.
    tests: Vec<[[W; GROUP]; 2]>,
    candidates: Vec<u64>,
    /// Hashes of recent children, for dropping repeats. A collision only loses a position.
    seen: Vec<u32>,
}

impl<'a, W: Word> Beam<'a, W> {
    /// The most bytes that a beam and its evaluation take: a fixed part, and a part per unit of width.
    pub fn bytes(task: &Task<W>) -> (usize, usize) {
        let lists = 4 * task.board().jumps().len() * size_of::<Choice<W>>();
        let each = (task.length() + TAGS) * size_of::<u32>() + 2 * size_of::<(W, u64)>();
        (Isolation::<W>::BYTES + lists + task.roots.len() * size_of::<W>(), each)
    }

    /// A beam that has yet to [start](Self::start).
    pub fn new(task: &'a Task<'a, W>) -> Self {
        let (layout, jumps) = (task.layout, task.board().jumps());
        let packing = Packing::of(task.board());
        assert!(task.roots.len() <= packing.max_width());
        let choice = |(&Jump { from, over, to }, jump)| {
            let bits = [from, over, to].map(|hole| layout.bit(hole));
            let taken = W::bit(bits[0]) | W::bit(bits[1]);
            let (holes, bits) = (taken | W::bit(bits[2]), bits.map(|bit| bit as u8));
            Choice { holes, taken, bits, jump, gain: 0 }
        };
        Self {
            task,
            evaluation: Evaluation::new(task),
            packing,
            width: 0,
            played: 0,
            has_overflowed: false,
            edge: Vec::new(),
            spare_edge: Vec::new(),
            steps: Vec::new(),
            starts: Vec::new(),
            jumps: jumps.iter().zip(0..).map(choice).collect(),
            choices: Vec::new(),
            tests: Vec::new(),
            candidates: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// Starts a new beam from `roots`, which come after `played` jumps.
    pub fn start(&mut self, roots: Vec<W>, played: usize, width: usize) {
        debug_assert!(width <= self.packing.max_width());
        (self.width, self.played, self.edge) = (width, played, roots);
        (self.steps, self.starts) = (Vec::with_capacity(width * self.task.length()), Vec::new());
        self.candidates = vec![0; (2 * width + SCORED_CHILDREN + 1).max(self.jumps.len() + 1)];
        self.seen = vec![0; (TAGS / 2 * width).next_power_of_two()];
    }

    /// The number of positions on the newest level, and the work of expanding them.
    pub fn edge(&self) -> (u64, Work) {
        let positions = self.edge.len() as u64;
        let each_hole = BEAM_WORK_PER_LEVEL + positions * BEAM_WORK_PER_POSITION;
        (positions, each_hole * self.task.board().hole_count() as u64)
    }

    /// Adds a level. Returns false instead if the beam has its full length, a position wins, no jump is
    /// legal, or `go_on` returns false.
    #[inline(always)]
    pub fn advance(&mut self, go_on: GoOn) -> bool {
        /// Positions expanded between two calls of `go_on`: some tens of microseconds' worth.
        const BATCH: usize = 256;
        if self.depth() == self.task.length() || self.winner().is_some() {
            return false;
        }
        self.evaluation.follow(self.edge.iter().copied());
        self.list_choices();
        let (width, mut count, mut cutoff) = (self.next_width(), 0, u64::MAX);
        for parent in 0..self.edge.len() {
            if count > 2 * width {
                cutoff = *self.candidates[..count].select_nth_unstable(width).1;
                count = width;
            }
            if parent % BATCH == BATCH - 1 && !go_on() {
                return false;
            }
            count = self.expand(parent, count, cutoff);
        }
        self.has_overflowed |= count > width || cutoff != u64::MAX;
        if count == 0 {
            return false;
        } else if count > width {
            self.candidates[..count].select_nth_unstable(width);
        }
        self.starts.push(self.steps.len());
        self.spare_edge.clear();
        for &candidate in &self.candidates[..count.min(width)] {
            let (parent, jump) = self.packing.unpack(candidate as u32);
            let pegs = self.edge[parent] ^ self.jumps[jump].holes;
            self.spare_edge.push(self.task.layout.carried(pegs, jump));
            self.steps.push(candidate as u32);
        }
        swap(&mut self.edge, &mut self.spare_edge);
        true
    }

    /// The play to a winning position of the newest level, or else to the position most like `goal`.
    pub fn best_play(&self, goal: W) -> Play<W> {
        let faults = |&at: &usize| self.task.layout.pegs(self.edge[at] ^ goal).count();
        let winner = self.winner();
        let last = winner.or((0..self.edge.len()).min_by_key(faults)).expect("a beam has roots");
        let (mut at, mut play) = (last, Vec::with_capacity(self.task.length()));
        for &start in self.starts.iter().rev() {
            let (parent, jump) = self.packing.unpack(self.steps[start + at]);
            play.push(self.task.board().jumps()[jump]);
            at = parent;
        }
        play.reverse();
        Play { jumps: play, position: self.edge[last], wins: winner.is_some() }
    }

    fn winner(&self) -> Option<usize> {
        let can_end = self.task.can_end_after(self.depth());
        can_end.then(|| self.edge.iter().position(|&pegs| self.task.is_won_at(pegs)))?
    }

    fn depth(&self) -> usize {
        self.played + self.starts.len()
    }

    /// Few early jumps lose a game, so the beam starts at a quarter of its width and grows to all of it
    /// after three fifths of the jumps. That finds as many solutions with a sixth less work.
    fn next_width(&self) -> usize {
        let length = self.task.length();
        (self.width * (length + 5 * self.depth())).div_ceil(4 * length).min(self.width)
    }

    /// Lists the jumps that some position of the newest level might make, the best (lowest) gain first.
    #[inline(always)]
    fn list_choices(&mut self) {
        let (mut any, mut all, mut count) = (W::ZERO, !W::ZERO, 0);
        for &pegs in &self.edge {
            (any, all) = (any | pegs, all & pegs);
        }
        let (packing, candidates) = (self.packing, &mut self.candidates[..]);
        for &Choice { holes, taken, jump, .. } in &self.jumps {
            candidates[count] = jump.into();
            count += usize::from((taken.without(any) | (holes ^ taken) & all).is_zero());
        }
        for candidate in &mut candidates[..count] {
            let jump = *candidate as usize;
            *candidate = packing.candidate(self.evaluation.gain(self.jumps[jump].bits), 0, jump);
        }
        sort(&mut candidates[..count]);
        self.choices.clear();
        self.tests.clear();
        self.tests.resize(count.div_ceil(GROUP), [[W::ZERO; GROUP], [!W::ZERO; GROUP]]);
        for (index, &key) in candidates[..count].iter().enumerate() {
            let (gain, jump) =
                ((key >> u32::BITS) as i32 - BIAS, self.jumps[packing.unpack(key as u32).1]);
            let [holes, taken] = &mut self.tests[index / GROUP];
            (holes[index % GROUP], taken[index % GROUP]) = (jump.holes, jump.taken);
            self.choices.push(Choice { gain, ..jump });
        }
    }

    /// Appends to `candidates[..count]` the new children of `parent` that score better than `cutoff`,
    /// and returns the new count.
    #[inline(always)]
    fn expand(&mut self, parent: usize, mut count: usize, cutoff: u64) -> usize {
        let (pegs, mut children, mut found, mut new) =
            (self.edge[parent], [0; SCORED_CHILDREN], 0, 0);
        let survivor = self.task.layout.survivor(pegs);
        'scan: for (group, [holes, taken]) in self.tests.iter().enumerate() {
            let mut legal = 0;
            for lane in 0..GROUP {
                legal |= u64::from((pegs & holes[lane] ^ taken[lane]).is_zero()) << lane;
            }
            for lane in legal.ones() {
                let index = GROUP * group + lane as usize;
                if survivor.is_some_and(|bit| bit == u32::from(self.choices[index].bits[1])) {
                    continue;
                }
                // The hash ignores any move of the survivor, which is made only if the child is kept.
                let hash = (pegs ^ holes[lane as usize % GROUP]).spread();
                let slot = (hash >> 32) as usize & (self.seen.len() - 1);
                children[new] = index;
                new += usize::from(replace(&mut self.seen[slot], hash as u32) != hash as u32);
                found += 1;
                if found == SCORED_CHILDREN {
                    break 'scan;
                }
            }
        }
        self.evaluation.turn_to(pegs);
        let (packing, choices, candidates) =
            (self.packing, &self.choices[..], &mut self.candidates[..]);
        for &index in &children[..new] {
            let Choice { holes, bits, jump, gain, .. } = choices[index];
            let score = self.evaluation.score_after(bits, gain, pegs ^ holes);
            let candidate = packing.candidate(score, parent, jump.into());
            candidates[count] = candidate;
            count += usize::from(candidate < cutoff);
        }
        count
    }
}

/// Sorts `candidates`, which all differ. If they are few, vector instructions quickly count those below each.
#[inline(always)]
fn sort(candidates: &mut [u64]) {
    const FEW: usize = 64;
    if candidates.len() > FEW {
        return candidates.sort_unstable();
    }
    // No candidate has the top bit, and signed numbers are quicker to compare.
    let mut all = [i64::MAX; FEW];
    for (copy, &candidate) in all.iter_mut().zip(&*candidates) {
        *copy = candidate as i64;
    }
    for &candidate in &all[..candidates.len()] {
        let mut below = 0;
        for &other in &all {
            below += usize::from(other < candidate);
        }
        candidates[below] = candidate as u64;
    }
}
