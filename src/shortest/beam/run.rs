//! One beam. It advances from one end a jump at a time, and finds a solution where it meets the other side's
//! cells or the other side's last beam.

use std::cmp::Reverse;

use hashbrown::HashTable;

use super::Tables;
use super::level::{Level, Node};
use super::prices::{Histogram, Prices};
use super::scorer::{MOVE, Scorer};
use crate::bitboard::Successor;
use crate::game::{Direction, Jump};
use crate::runtime::{Reservation, RunResult, with_isa};
use crate::shortest::cells::Front;
use crate::shortest::model::Model;
use crate::shortest::tuning::{BEAM_BATCH, HOMING_JUMPS, HOMING_PULL, MEETING_STRIDE};
use crate::word::Word;

/// The parent and the jump of a [`Node`], which are kept for every level.
type Link = (u32, u16);

/// The memory that a beam takes for each state of its width, allowing for hash tables that are half empty.
pub fn bytes_per_state<W: Word>(model: &Model<W>) -> usize {
    Level::<W>::BYTES
        + model.jumps * (size_of::<Link>() + 2 * size_of::<Node<W>>() / MEETING_STRIDE)
}

/// What a beam from one side reads, and the choices that were made for it.
pub struct Beam<'s, 'a, W> {
    pub tables: &'s Tables<'a, W>,
    pub prices: &'s Prices<'a>,
    pub ours: &'s Front<'a, W>,
    pub theirs: &'s Front<'a, W>,
    /// The other side's last beam.
    pub last: Option<&'s Trace<'a, W>>,
    pub width: usize,
    /// The bonus, in moves, for a state whose last peg can jump again.
    pub going_on: f32,
    /// The positions that the beam is drawn to, one for each depth from its root on.
    pub guide: Vec<W>,
    /// The penalty, in moves, for each hole that differs from the guide. If there is a pull, the guide's own
    /// positions stay in the beam whatever they score.
    pub pull: Option<f32>,
    /// Up to this depth, a beam with a pull keeps only the guide's positions.
    pub fixed: usize,
    /// The seed of the noise that breaks ties.
    pub salt: u64,
}

/// Where a beam went, depth by depth from 1.
pub struct Trace<'a, W> {
    pub side: Direction,
    links: Vec<Vec<Link>>,
    /// The levels at which the other side looks for meetings. The rest are empty.
    levels: Vec<HashTable<Node<W>>>,
    _memory: Reservation<'a>,
}

impl<W: Word> Trace<'_, W> {
    /// The jumps from `node`, at `depth`, back to a root.
    fn way_back(&self, model: &Model<W>, node: &Node<W>, depth: usize) -> Vec<Jump> {
        let (jumps, mut link) = (model.layout.board().jumps(), (node.parent, node.jump));
        let mut way = vec![jumps[usize::from(link.1)]];
        for links in self.links[..depth - 1].iter().rev() {
            link = links[link.0 as usize];
            way.push(jumps[usize::from(link.1)]);
        }
        way
    }
}

/// What a beam gives.
pub struct Found<'a, W> {
    pub solution: Option<Vec<Jump>>,
    pub trace: Trace<'a, W>,
    pub histogram: Histogram,
    /// The number of children that the beam scored.
    pub children: usize,
}

/// A solution of `moves` moves that passes through `node` at `depth`.
struct Meeting<W> {
    moves: usize,
    depth: usize,
    node: Node<W>,
    /// The other side's node for the same position, or `None` if the rest lies in that side's cells.
    other: Option<Node<W>>,
}

impl<'a, W: Word> Beam<'_, 'a, W> {
    pub fn run(&self) -> RunResult<Found<'a, W>> {
        let (Tables { model, windows, .. }, side) = (self.tables, self.ours.side);
        let memory = model.budget.reserve(self.width * bytes_per_state(model))?;
        let mut trace = Trace { side, links: Vec::new(), levels: Vec::new(), _memory: memory };
        let roots = model.ends(side).iter().map(|&pegs| Node { pegs, ..Node::default() });
        let mut nodes: Vec<_> = roots.collect();
        let (mut level, mut histogram, mut best) =
            (Level::new(self.width), Histogram::default(), None);
        for depth in 1..=model.jumps {
            let played = if side == Direction::Forward { depth } else { model.jumps - depth };
            let mut scorer = Scorer::new(windows, self.prices.at(side, played));
            for batch in nodes.chunks(BEAM_BATCH).zip((0..).step_by(BEAM_BATCH)) {
                let isa = model.budget.isa;
                with_isa!(isa, || self.expand(depth, batch, &mut scorer, &mut level));
                model.budget.spend(batch.0.len() as u64)?;
            }
            level.finish(&mut nodes);
            self.prices.count(windows, played, &nodes, model.layout.full(), &mut histogram);
            let is_for_meeting = played.is_multiple_of(MEETING_STRIDE);
            if is_for_meeting || depth == model.jumps || !model.spare.is_empty() {
                self.meet(&nodes, depth, &mut best);
            }
            let kept = if is_for_meeting { &nodes[..] } else { &[] };
            let mut table = HashTable::with_capacity(kept.len());
            for node in kept {
                table.insert_unique(node.hash(), *node, Node::hash);
            }
            trace.levels.push(table);
            trace.links.push(nodes.iter().map(|node| (node.parent, node.jump)).collect());
        }
        let solution = best.map(|meeting| self.solution(&meeting, &trace)).transpose()?;
        Ok(Found { solution, trace, histogram, children: level.offered })
    }

    /// Offers `level` the children of `parents`, which are numbered from `first`.
    #[inline(always)]
    fn expand(
        &self,
        depth: usize,
        (parents, first): (&[Node<W>], u32),
        scorer: &mut Scorer<W>,
        level: &mut Level<W>,
    ) {
        let (model, side) = (self.tables.model, self.ours.side);
        let (steps, guide) = (&self.tables.steps[side as usize], self.guide.get(depth).copied());
        let homing = HOMING_PULL * (1.0 - (model.jumps - depth) as f32 / HOMING_JUMPS).max(0.0);
        let pull = (MOVE * (self.pull.unwrap_or(0.0) + homing)) as i32;
        let (going_on, kept) = ((MOVE * self.going_on) as i32, self.pull.and(guide));
        if depth <= self.fixed {
            level.cutoff = i32::MIN + 1;
        }
        for (node, parent) in parents.iter().zip(first..) {
            scorer.move_to(model.layout.pegs(node.pegs));
            model.layout.for_each_successor(
                model.oriented(side, node.pegs),
                #[inline(always)]
                |Successor { position: left, jump }| {
                    level.offered += 1;
                    let (pegs, [origin, landing]) = (model.oriented(side, left), steps.ends[jump]);
                    let distance = guide.map_or(0, |guide| model.layout.pegs(guide ^ pegs).count());
                    let moves = node.moves + u8::from(node.head != Some(origin));
                    let mut score = MOVE as i32 * i32::from(moves)
                        + scorer.after(jump)
                        + pull * distance as i32;
                    if score - going_on >= level.cutoff && kept != Some(pegs) {
                        return;
                    }
                    let head = steps.can_jump(landing, left).then_some(landing);
                    let noise = ((pegs.spread() ^ self.salt).spread() >> 57) as i32;
                    score += noise - head.map_or(0, |_| going_on);
                    let score = if kept == Some(pegs) { i32::MIN } else { score };
                    let (jump, drift) = (jump as u16, node.drift.saturating_add(distance as u16));
                    if score < level.cutoff && !self.ours.learner.is_lost(left) {
                        level.push(Node { pegs, score, parent, jump, head, moves, drift });
                    }
                },
            );
        }
    }

    /// Looks for `nodes` from which the rest of a solution is known, and keeps the best one in `best`.
    fn meet(&self, nodes: &[Node<W>], depth: usize, best: &mut Option<Meeting<W>>) {
        let model = self.tables.model;
        let others = self.last.and_then(|last| last.levels[..model.jumps - depth].last());
        for &node in nodes {
            let mut offer = |rest: usize, other| {
                let moves = usize::from(node.moves) + rest;
                let rank = (moves, Reverse(node.drift));
                if best.as_ref().is_none_or(|best| rank < (best.moves, Reverse(best.node.drift))) {
                    *best = Some(Meeting { moves, depth, node, other });
                }
            };
            let rest = match model.spare.is_empty() {
                true => self.theirs.moves_after([node.pegs, self.landing(&node)]),
                false => model.wins(node.pegs).then_some(0),
            };
            rest.into_iter().for_each(|rest| offer(rest, None));
            let alike = others.into_iter().flat_map(|others| others.iter_hash(node.hash()));
            for &other in alike.filter(|other| other.pegs == node.pegs) {
                let is_one_move = node.head.is_some() && node.head == other.head;
                offer(usize::from(other.moves) - usize::from(is_one_move), Some(other));
            }
        }
    }

    fn landing(&self, node: &Node<W>) -> W {
        let [_, landing] = self.tables.steps[self.ours.side as usize].ends[usize::from(node.jump)];
        W::bit(self.tables.model.layout.bit(landing))
    }

    /// The whole solution through `meeting`, which the beam that left `trace` found.
    fn solution(&self, meeting: &Meeting<W>, trace: &Trace<W>) -> RunResult<Vec<Jump>> {
        let (model, Meeting { depth, node, other, .. }) = (self.tables.model, meeting);
        let ours = trace.way_back(model, node, *depth);
        let theirs = match other.zip(self.last) {
            Some((other, last)) => last.way_back(model, &other, model.jumps - depth),
            None if !model.spare.is_empty() => Vec::new(),
            None => {
                let mut way = self.theirs.retrace(node.pegs, self.landing(node))?;
                if self.ours.side == Direction::Backward {
                    way.reverse();
                    return Ok([model.jumps_along(&way, None), ours].concat());
                }
                model.jumps_along(&way, Some(ours[0].to))
            }
        };
        let [mut first, rest] =
            if self.ours.side == Direction::Forward { [ours, theirs] } else { [theirs, ours] };
        first.reverse();
        Ok([first, rest].concat())
    }
}
