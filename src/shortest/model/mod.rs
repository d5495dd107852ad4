//! The cost model: the waste of each jump, and the lower bounds that follow.
//!
//! The *potential* of a position is its number of full [`regions`]. Only the start of a move can lower the
//! potential, and only by one. So the moves of a solution are the fall in potential from the start to the
//! goal, which is fixed, plus the solution's *waste*. A move wastes one if it starts outside the full
//! regions, and one more if it ends by filling a region. A shortest solution wastes least.
//!
//! If the target is holes to reach, any region may stay full. No region is then used, and every move is
//! waste. There is also no end to search back from, so the forward side looks for a position that
//! [wins](Model::wins).

mod jump_generator;
mod peg_types;
mod regions;

pub use jump_generator::State;
pub use regions::{Packing, minimal_regions};

use self::jump_generator::JumpGenerator;
use self::peg_types::TypeBound;
use crate::bitboard::{Layout, Symmetries};
use crate::game::{Direction, Hole, Jump, Marked, Position, Problem};
use crate::prune::PagodaLearner;
use crate::runtime::Budget;
use crate::shortest::tuning::{BATCH, FAN_OUT_SAMPLE};
use crate::word::Word;

/// The most that one jump adds to the waste: 1 for ending a move, and 1 for starting the next.
pub const MAX_STEP: usize = 2;

/// A problem laid out in words, with its regions and symmetries.
pub struct Model<'a, W> {
    pub budget: &'a Budget,
    pub layout: Layout<W>,
    pub start: W,
    goals: Vec<W>,
    /// The *spare* holes, which may be full or empty when the game is won.
    pub spare: Position,
    /// All the other holes.
    judged: W,
    /// The number of jumps in every solution. With spare holes, it is only an upper bound.
    pub jumps: usize,
    pub types: TypeBound<W>,
    /// The regions of one hole.
    corners: W,
    /// The regions of several holes.
    regions: Vec<W>,
    /// The greatest potential of a goal. A goal with less starts with the difference as waste.
    pub goal_potential: usize,
    pub generator: JumpGenerator<W>,
    pub symmetries: Symmetries<W>,
    /// For each symmetry but the identity, the image of each bit.
    bit_images: Vec<Vec<W>>,
}

impl<'a, W: Word> Model<'a, W> {
    /// `goals` holds one or more goals of `problem`: those that may be reachable, with their images.
    pub fn new(problem: &Problem, goals: &[Position], budget: &'a Budget) -> Self {
        let start = problem.start();
        let fullest: Vec<_> = goals.iter().map(|&goal| goal | problem.spare()).collect();
        let Packing { regions, group } = Packing::of(problem, goals);
        let layout = Layout::<W>::following(problem);
        let pack_goal = |&pegs: &Position| {
            layout
                .pack_marked(Marked { pegs, survivor: problem.survivor().and(pegs.iter().next()) })
        };
        let (corners, regions): (Vec<W>, Vec<W>) =
            regions.iter().map(|&r| layout.pack(r)).partition(|region| region.count() == 1);
        let bit_images = group.iter().skip(1).map(|symmetry| {
            let image = |bit| W::bit(layout.bit(symmetry.hole(layout.hole(bit))));
            (0..W::BITS).map(image).collect()
        });
        let mut model = Self {
            budget,
            start: layout.pack_marked(problem.marked_start()),
            goals: goals.iter().map(pack_goal).collect(),
            spare: problem.spare(),
            judged: layout.full() ^ layout.pack(problem.spare()),
            jumps: start.len().saturating_sub(problem.target().pegs()),
            corners: corners.into_iter().fold(W::ZERO, |all, corner| all | corner),
            regions,
            types: TypeBound::new(&layout, start, &fullest),
            goal_potential: 0,
            generator: JumpGenerator::new(&layout),
            symmetries: Symmetries::new(&layout, &group),
            bit_images: bit_images.collect(),
            layout,
        };
        model.goal_potential = model.goals.iter().map(|&g| model.potential(g)).max().unwrap_or(0);
        model
    }

    /// The sides that have roots to grow from.
    pub fn sides(&self) -> &'static [Direction] {
        if self.spare.is_empty() { &Direction::BOTH } else { &[Direction::Forward] }
    }

    /// Whether `pegs` matches the goal on every hole that is not spare. It applies only if there are spare holes.
    pub fn wins(&self, pegs: W) -> bool {
        pegs & self.judged == self.goals[0]
    }

    /// The number of full regions.
    #[inline(always)]
    pub fn potential(&self, pegs: W) -> usize {
        let full = self.regions.iter().filter(|&&region| pegs & region == region).count();
        (pegs & self.corners).count() as usize + full
    }

    /// The moves of a solution that wastes `waste`.
    pub fn moves(&self, waste: usize) -> usize {
        (self.potential(self.start) + waste).saturating_sub(self.goal_potential)
    }

    /// The moves between the root of `side` and a state reached with `waste`, counting an unfinished move.
    #[inline(always)]
    pub fn moves_to(&self, side: Direction, [pegs, heads]: State<W>, waste: usize) -> usize {
        let stopped = waste + usize::from(stopping_wastes(heads, self.free_starts(side, pegs)));
        match side {
            Direction::Forward => stopped + self.potential(self.start) - self.potential(pegs),
            Direction::Backward => stopped + self.potential(pegs) - self.goal_potential,
        }
    }

    /// A lower bound on the moves of any solution.
    pub fn fewest_moves(&self) -> usize {
        self.moves(0).max(self.types.moves_left(Direction::Forward, self.start))
    }

    /// A lower bound, by peg types, on the moves of a solution through a state reached with `waste`.
    #[inline(always)]
    pub fn moves_through(&self, side: Direction, state: State<W>, waste: usize) -> usize {
        // The unfinished move may be the first of those that are left.
        let left = self.types.moves_left(side, state[0]);
        let may_go_on = state[1] & self.generator.mobile(side, state[0]) != W::ZERO;
        self.moves_to(side, state, waste) + left.saturating_sub(may_go_on.into())
    }

    /// The heads still worth keeping when the position of a known state is reached again with `extra` more
    /// waste. Any other head takes one move more than the known state, which can spend that move to take up
    /// any peg.
    #[inline(always)]
    pub fn heads_left(&self, side: Direction, [pegs, heads]: State<W>, extra: usize) -> W {
        if extra > 1 {
            return W::ZERO;
        }
        let free_starts = self.free_starts(side, pegs);
        if stopping_wastes(heads, free_starts) { !free_starts } else { W::ZERO }
    }

    /// The number of jumps between the root of `side` and `pegs`.
    pub fn depth(&self, side: Direction, pegs: W) -> usize {
        let played =
            (self.layout.pegs(self.start).count() - self.layout.pegs(pegs).count()) as usize;
        if side == Direction::Forward { played } else { self.jumps - played }
    }

    /// `pegs` as the pagodas of `side` see it. Backward play is forward play on the complement.
    #[inline(always)]
    pub fn oriented(&self, side: Direction, pegs: W) -> W {
        pegs ^ (self.layout.full() & side.flip())
    }

    /// The positions that `side` begins with: the start, or the goals.
    pub fn ends(&self, side: Direction) -> &[W] {
        if side == Direction::Forward { std::slice::from_ref(&self.start) } else { &self.goals }
    }

    /// A learner of up to `capacity` pagodas for `side`. It judges [oriented](Self::oriented) positions.
    pub fn learner(&self, side: Direction, capacity: usize) -> PagodaLearner<'_, W> {
        let ends = self.ends(side.opposite()).iter();
        let goals: Vec<_> = ends.map(|&end| self.layout.unpack(self.oriented(side, end))).collect();
        PagodaLearner::new(&self.layout, &goals, capacity, self.budget).with_spare(self.spare)
    }

    /// A checksum of the choices that give cells their meaning: bits, hashes, regions, symmetries.
    pub fn fingerprint(&self) -> u32 {
        let bits = self.layout.board().holes().map(|hole| W::bit(self.layout.bit(hole)));
        let words = bits.flat_map(|bit| self.symmetries.images(bit).chain([bit]));
        let words = words.chain([self.corners]).chain(self.regions.iter().copied());
        crc32fast::hash(&words.flat_map(|word| word.spread().to_le_bytes()).collect::<Vec<_>>())
    }

    /// The start, and the position after each of `jumps`, which must be legal.
    pub fn way(&self, jumps: &[Jump]) -> Vec<W> {
        let way = self.layout.unpack_marked(self.start).along(jumps);
        way.into_iter().map(|position| self.layout.pack_marked(position)).collect()
    }

    /// The jumps that lead from each position of `way` to the next, in the fewest moves. The jump before them,
    /// if there is one, landed on `head`.
    pub fn jumps_along(&self, way: &[W], mut head: Option<Hole>) -> Vec<Jump> {
        let jump = |pair: &[W]| {
            // In a triangle of a graph, either of two pegs can jump over the other to the same effect.
            let mut choice = Vec::new();
            self.layout.for_each_successor(pair[0], |step| {
                choice.extend(
                    (step.position == pair[1]).then(|| self.layout.board().jumps()[step.jump]),
                );
            });
            let jump = *choice.iter().find(|jump| Some(jump.from) == head).unwrap_or(&choice[0]);
            head = Some(jump.to);
            jump
        };
        way.windows(2).map(jump).collect()
    }

    /// The states that `side` grows from, each with its waste.
    pub fn roots(&self, side: Direction) -> Vec<(State<W>, usize)> {
        let root = |&goal| ([goal, W::ZERO], self.goal_potential - self.potential(goal));
        let is_least = |&&goal: &&W| self.symmetries.canonical(goal) == goal;
        match side {
            Direction::Forward => vec![([self.start, W::ZERO], 0)],
            Direction::Backward if !self.spare.is_empty() => Vec::new(),
            Direction::Backward => self.goals.iter().filter(is_least).map(root).collect(),
        }
    }

    /// The holes where `side` wastes nothing by starting a move, and wastes one by ending a move. Going
    /// forward they are the holes of the full regions, and going backward all the other holes.
    #[inline(always)]
    fn free_starts(&self, side: Direction, pegs: W) -> W {
        let if_full = |region: W| if pegs & region == region { region } else { W::ZERO };
        self.regions.iter().fold(pegs & self.corners, |all, &r| all | if_full(r)) ^ side.flip()
    }

    /// The pegs whose next jump from `state` would add 0, 1 and 2 to the waste.
    #[inline(always)]
    fn pegs_by_step(&self, side: Direction, [pegs, heads]: State<W>) -> [W; MAX_STEP + 1] {
        let free_starts = self.free_starts(side, pegs);
        let (cheap, dear) = (pegs & free_starts & !heads, pegs & !free_starts & !heads);
        match stopping_wastes(heads, free_starts) {
            true => [heads, cheap, dear],
            false => [heads | cheap, dear, W::ZERO],
        }
    }

    /// The extra waste where the two sides meet at `pegs`, with the heads `ours` on `side` and `theirs` on
    /// the other. If they share a head, their two unfinished moves are one move.
    pub fn joint(&self, side: Direction, pegs: W, ours: W, theirs: W) -> usize {
        let stop = |side, heads| usize::from(stopping_wastes(heads, self.free_starts(side, pegs)));
        match ours & theirs == W::ZERO {
            true => stop(side, ours) + stop(side.opposite(), theirs),
            false => 0,
        }
    }

    /// Estimates how many jumps from `states` add 0, 1 and 2 to the waste. The states must be in hash order,
    /// so that the first are a fair sample. An estimate is zero only if there is no such jump.
    #[inline(always)]
    pub fn fan_out(&self, side: Direction, states: &[State<W>]) -> [usize; MAX_STEP + 1] {
        let sample = &states[..states.len().min(FAN_OUT_SAMPLE)];
        let mut counts = [0; MAX_STEP + 1];
        for &state in sample {
            let by_step = self.pegs_by_step(side, state);
            for movers in self.generator.movers(side, state[0]) {
                for (count, allowed) in counts.iter_mut().zip(by_step) {
                    *count += (movers & allowed).count() as usize;
                }
            }
        }
        let unseen = usize::from(sample.len() < states.len());
        counts.map(|count| count * states.len() / sample.len().max(1) + unseen)
    }

    /// Replaces `children` with the canonical states that `parents`, at most [`BATCH`] of them, reach
    /// by a jump that adds exactly `step` to the waste.
    #[inline(always)]
    pub fn expand(
        &self,
        side: Direction,
        parents: &[State<W>],
        step: usize,
        children: &mut Vec<State<W>>,
    ) {
        let mut allowed = [W::ZERO; BATCH];
        for (allowed, &parent) in allowed.iter_mut().zip(parents) {
            *allowed = self.pegs_by_step(side, parent)[step];
        }
        if self.layout.follows_survivor() {
            return self.expand_with_survivor(side, parents, &allowed, children);
        }
        self.generator.children(side, parents, &allowed, children);
        if !self.bit_images.is_empty() {
            for child in children {
                *child = self.canonical(*child);
            }
        }
    }

    #[inline(never)]
    fn expand_with_survivor(
        &self,
        side: Direction,
        parents: &[State<W>],
        allowed: &[W],
        children: &mut Vec<State<W>>,
    ) {
        children.clear();
        for (&[pegs, _], &allowed) in parents.iter().zip(allowed) {
            let movers = allowed & self.generator.mobile(side, pegs);
            children.extend(movers.ones().flat_map(|bit| self.jumps_of(side, pegs, bit)));
        }
    }

    /// The states after each jump of the peg at `bit` that does not take the survivor.
    pub fn jumps_of(&self, side: Direction, pegs: W, bit: u32) -> impl Iterator<Item = State<W>> {
        self.generator.jumps_of(side, pegs, bit).filter_map(move |[after, head]| {
            match self.layout.survivor(pegs) {
                Some(survivor) if survivor == bit => {
                    Some([self.layout.with_survivor(after, head.lowest()), head])
                }
                survivor => survivor.is_none_or(|bit| after.has(bit)).then_some([after, head]),
            }
        })
    }

    /// The least image of a state with one head. If several symmetries give that image, each adds a head.
    #[inline(always)]
    pub fn canonical(&self, [pegs, head]: State<W>) -> State<W> {
        let (mut least, mut heads) = (pegs, head);
        for (image, bits) in self.symmetries.images(pegs).zip(&self.bit_images) {
            let moved = bits[head.lowest() as usize];
            heads = std::hint::select_unpredictable(image < least, W::ZERO, heads)
                | std::hint::select_unpredictable(image <= least, moved, W::ZERO);
            least = least.min(image);
        }
        [least, heads]
    }
}

/// Whether ending the current move wastes one, on whichever of `heads` it ends.
#[inline(always)]
fn stopping_wastes<W: Word>(heads: W, free_starts: W) -> bool {
    (heads != W::ZERO) & (heads & !free_starts == W::ZERO)
}
