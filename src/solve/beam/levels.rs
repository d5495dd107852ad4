//! One beam search: level by level, keeping only the positions that an [`Evaluation`] likes best.

use super::evaluation::Evaluation;
use crate::game::Jump;
use crate::solve::task::Task;
use crate::word::Word;

/// A candidate packs its score, its parent and its jump into a `u64`, in that order.
const JUMP_BITS: u32 = 11;
const PARENT_BITS: u32 = 22;
const SCORE_SHIFT: u32 = JUMP_BITS + PARENT_BITS;
/// Added to a score, so that it is positive.
const BIAS: i32 = 1 << 29;
pub const MAX_WIDTH: usize = 1 << PARENT_BITS;
/// The children of this many positions are scored together, in vectors of as many lanes.
const GROUP: usize = 8;
/// Of a position with half as many children again, only this many are scored in full. On a large
/// board the rest cost most of the time, and hardly ever get in.
const SCORED: usize = 12;

#[derive(Clone, Copy)]
struct Node<W> {
    pegs: W,
    candidate: u64,
}

/// The levels of a beam so far, and room to make the next.
pub struct Beam<'a, W> {
    task: &'a Task<'a, W>,
    width: usize,
    /// All levels, and where each starts.
    nodes: Vec<Node<W>>,
    starts: Vec<usize>,
    /// By jump: the holes that it flips, and what it adds to the weight.
    flips: Vec<W>,
    gains: Vec<i32>,
    candidates: Vec<u64>,
    /// The positions of one group's candidates.
    children: Vec<W>,
    /// Tags of recent children, to drop repeats. A clash only loses a position.
    seen: Vec<u32>,
}

impl<'a, W: Word> Beam<'a, W> {
    /// The memory that each unit of width takes, at most.
    pub fn bytes_per_width(task: &Task<W>) -> usize {
        (task.length() + 2) * size_of::<Node<W>>() + 2 * size_of::<u64>() + 32 * size_of::<u32>()
    }

    /// A beam at the roots of `task`.
    pub fn new(task: &'a Task<'a, W>, width: usize) -> Self {
        let (layout, jumps) = (task.layout, task.board().jumps());
        assert!(jumps.len() <= 1 << JUMP_BITS && width.max(task.roots.len()) <= MAX_WIDTH);
        let mut nodes = Vec::with_capacity(width * (task.length() + 2) + task.roots.len());
        nodes.extend(
            task.roots.iter().map(|&root| Node { pegs: task.pack_root(root), candidate: 0 }),
        );
        Self {
            task,
            width,
            nodes,
            starts: vec![0],
            flips: jumps.iter().map(|jump| layout.pack(jump.holes())).collect(),
            gains: vec![0; jumps.len()],
            candidates: vec![0; 2 * width + 2 * GROUP * SCORED + jumps.len()],
            children: vec![W::ZERO; 2 * GROUP * SCORED],
            seen: vec![0; (16 * width).next_power_of_two()],
        }
    }

    /// The positions on all levels.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The positions on the newest level.
    #[inline(always)]
    pub fn edge(&self) -> impl ExactSizeIterator<Item = W> {
        self.nodes[self.starts[self.depth()]..].iter().map(|node| node.pegs)
    }

    /// Adds a level, unless the last is reached, one wins, no jump is left, or `go_on` says no.
    #[inline(always)]
    pub fn advance(&mut self, evaluation: &mut Evaluation<W>, go_on: &dyn Fn() -> bool) -> bool {
        /// Groups expanded between two calls of `go_on`: some microseconds' worth.
        const BATCH: usize = 16;
        if self.depth() == self.task.length() || self.winner().is_some() {
            return false;
        }
        evaluation.follow(self.edge());
        for (gain, &jump) in self.gains.iter_mut().zip(self.task.board().jumps()) {
            *gain = evaluation.gain(jump);
        }
        let (start, end, width) = (self.starts[self.depth()], self.nodes.len(), self.next_width());
        let (mut count, mut cutoff) = (0, u64::MAX);
        for (group, first) in (start..end).step_by(GROUP).enumerate() {
            if count > 2 * width {
                cutoff = *self.candidates[..count].select_nth_unstable(width).1;
                count = width;
            }
            if group % BATCH == BATCH - 1 && !go_on() {
                return false;
            }
            let mut children = 0;
            for at in first..end.min(first + GROUP) {
                children =
                    self.expand(self.nodes[at].pegs, at - start, evaluation, count, children);
            }
            count = self.score(children, evaluation, count, cutoff);
        }
        if count > width {
            self.candidates[..count].select_nth_unstable(width);
        }
        for &candidate in &self.candidates[..count.min(width)] {
            let (parent, jump) = unpack(candidate);
            let pegs = self.nodes[start + parent].pegs ^ self.flips[jump];
            let pegs = self.task.layout.carried(pegs, jump);
            self.nodes.push(Node { pegs, candidate });
        }
        self.starts.extend((count > 0).then_some(end));
        count > 0
    }

    /// A line to the newest level, and whether it wins.
    pub fn line(&self) -> (Vec<Jump>, bool) {
        let (task, winner) = (self.task, self.winner());
        let end = winner.unwrap_or(&self.nodes[self.starts[self.depth()]]);
        let (mut candidate, mut line) = (end.candidate, Vec::new());
        for &start in self.starts[..self.depth()].iter().rev() {
            let (parent, jump) = unpack(candidate);
            line.push(task.board().jumps()[jump]);
            candidate = self.nodes[start + parent].candidate;
        }
        line.reverse();
        (line, winner.is_some())
    }

    fn winner(&self) -> Option<&Node<W>> {
        let mut edge = self.nodes[self.starts[self.depth()]..].iter();
        let can_end = self.task.can_end_after(self.depth());
        can_end.then(|| edge.find(|node| self.task.is_won_at(node.pegs)))?
    }

    fn depth(&self) -> usize {
        self.starts.len() - 1
    }

    /// Few early jumps lose a game, so the beam starts at a quarter of its width and has all of it
    /// after three fifths of the task. That finds as much for a sixth less.
    fn next_width(&self) -> usize {
        let length = self.task.length();
        (self.width * (length + 5 * self.depth())).div_ceil(4 * length).min(self.width)
    }

    /// Appends the new children of `pegs` to the `children` so far, whose candidates start at `base`.
    /// Those have only the weight as their score. Returns how many there are now.
    #[inline(always)]
    fn expand(
        &mut self,
        pegs: W,
        parent: usize,
        evaluation: &Evaluation<W>,
        base: usize,
        mut children: usize,
    ) -> usize {
        let (weight, candidates) = (BIAS + evaluation.weight(pegs), &mut self.candidates[base..]);
        let (first, mut end) = (children, children);
        self.task.layout.for_each_successor(
            pegs,
            #[inline(always)]
            |step| {
                let score = (weight + self.gains[step.jump]) as u64;
                debug_assert!(score < 2 * BIAS as u64, "the score outgrows its bits");
                candidates[end] = score << SCORE_SHIFT | (parent << JUMP_BITS | step.jump) as u64;
                end += 1;
            },
        );
        if end > first + SCORED + SCORED / 2 {
            candidates[first..end].select_nth_unstable(SCORED);
            end = first + SCORED;
        }
        for index in first..end {
            // A survivor is carried only once a child is kept. Until then it hardly matters.
            let child = pegs ^ self.flips[unpack(candidates[index]).1];
            (self.children[children], candidates[children]) = (child, candidates[index]);
            let hash = child.spread();
            let slot = (hash >> 32) as usize & (self.seen.len() - 1);
            children +=
                usize::from(std::mem::replace(&mut self.seen[slot], hash as u32) != hash as u32);
        }
        children
    }

    /// Completes the scores of the `children` whose candidates start at `base`, and keeps those under
    /// `cutoff`. Returns where the candidates end now.
    #[inline(always)]
    fn score(
        &mut self,
        children: usize,
        evaluation: &Evaluation<W>,
        base: usize,
        cutoff: u64,
    ) -> usize {
        let (mut count, vectors) = (base, self.children.as_chunks::<GROUP>().0);
        for (first, vector) in (0..children).step_by(GROUP).zip(vectors) {
            for (index, shape) in (first..children).zip(evaluation.shapes(vector)) {
                let shape = (shape as u64) << SCORE_SHIFT;
                self.candidates[count] = self.candidates[base + index].wrapping_add(shape);
                count += usize::from(self.candidates[count] < cutoff);
            }
        }
        count
    }
}

/// The parent and the jump of a candidate.
#[inline(always)]
fn unpack(candidate: u64) -> (usize, usize) {
    let field = |shift: u32, bits: u32| (candidate >> shift) as usize & ((1 << bits) - 1);
    (field(JUMP_BITS, PARENT_BITS), field(0, JUMP_BITS))
}
