//! A search task: a problem seen from one of its two ends.
//!
//! Undoing a jump is the same as making that jump with the empty holes as pegs. So playing backwards
//! from the target is playing forwards on complements, and every search is written once, for a
//! [`Task`].

use super::technique::GoOn;
use crate::bitboard::Layout;
use crate::game::{
    Board, Direction, Hole, Jump, MAX_SYMMETRIES, Marked, Position, Problem, Symmetry, Target,
};
use crate::outcome::PagodaProof;
use crate::prune::DualSimplex;
use crate::runtime::{Budget, Limit};
use crate::word::Word;

/// The task of playing from one of the `roots` to one of the `goals`.
#[derive(Clone)]
pub struct Task<'a, W> {
    pub layout: &'a Layout<W>,
    pub budget: &'a Budget,
    pub direction: Direction,
    /// The starting positions. All have the same number of pegs, which must exceed `end` in a search.
    pub roots: Vec<Position>,
    /// Every winning position that the roots might reach. Empty if there are too many to list.
    pub goals: Vec<Position>,
    /// The number of pegs in a winning position. With `spare` holes it is only the least number.
    pub end: u32,
    /// The holes where extra pegs may be left. If there are any, a play of any length can win.
    pub spare: Position,
    /// Where the survivor stands at the start of the real game, if it has one.
    survivor: Option<Hole>,
    /// A final position wins if its bits under the mask `judged` equal `wanted`.
    judged: W,
    wanted: W,
}

impl<'a, W: Word> Task<'a, W> {
    /// The task of playing from the start of `problem`. `goals` are those not yet ruled out.
    pub fn forward(
        layout: &'a Layout<W>,
        problem: &Problem,
        goals: Vec<Position>,
        budget: &'a Budget,
    ) -> Self {
        let target = problem.target();
        debug_assert!(goals.iter().all(|&goal| target.is_met_by(goal)));
        let (judged, wanted) = match target {
            Target::Any => Default::default(),
            Target::Pattern(pegs) => (layout.full(), layout.pack(pegs)),
            Target::FinishOn(holes) => (layout.full() ^ layout.pack(holes), W::ZERO),
            Target::Reach(pegs) => (layout.pack(pegs), layout.pack(pegs)),
            Target::Clear(holes) => (layout.pack(holes), W::ZERO),
        };
        let (direction, roots, end) =
            (Direction::Forward, vec![problem.start()], target.pegs() as u32);
        let (spare, survivor) = (problem.spare(), problem.survivor());
        assert_eq!(survivor.is_some(), layout.follows_survivor());
        Self { layout, budget, direction, roots, goals, end, spare, survivor, judged, wanted }
    }

    /// The task of playing from the same roots to any position with `pegs` pegs. `goals` lists those
    /// positions, or is empty if there are too many.
    pub fn ending_with(&self, pegs: usize, goals: Vec<Position>) -> Self {
        debug_assert!(goals.iter().all(|goal| goal.len() == pegs));
        debug_assert!(!self.is_open_ended());
        Self { goals, end: pegs as u32, judged: W::ZERO, wanted: W::ZERO, ..self.clone() }
    }

    /// The backward task for this forward one. It has no roots unless all winning positions are listed.
    pub fn reversed(&self) -> Self {
        debug_assert_eq!(self.direction, Direction::Forward);
        let full = self.board().full();
        let goal = full ^ self.roots[0];
        let listed = if self.is_open_ended() { &[] } else { &self.goals[..] };
        Self {
            direction: Direction::Backward,
            roots: listed.iter().map(|&goal| full ^ goal).collect(),
            goals: vec![goal],
            end: goal.len() as u32,
            judged: self.layout.used(),
            wanted: self.layout.pack_marked(Marked { pegs: goal, survivor: self.survivor }),
            ..*self
        }
    }

    /// Packs a root into a word. In a backward task the survivor is the single peg of the real goal.
    pub fn pack_root(&self, pegs: Position) -> W {
        let survivor = match self.direction {
            Direction::Forward => self.survivor,
            Direction::Backward => {
                self.survivor.and_then(|_| (self.board().full() ^ pegs).iter().next())
            }
        };
        self.layout.pack_marked(Marked { pegs, survivor })
    }

    /// Whether a play can win before it is down to [`end`](Self::end) pegs.
    pub fn is_open_ended(&self) -> bool {
        !self.spare.is_empty()
    }

    pub fn board(&self) -> &'a Board {
        self.layout.board()
    }

    /// The number of jumps in a solution, or the largest possible number in an open-ended task.
    pub fn length(&self) -> usize {
        self.roots[0].len() - self.end as usize
    }

    /// The symmetries that map the goals and the spare holes onto themselves, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.keeping_goals(self.board().symmetries().to_vec())
    }

    fn keeping_goals(&self, group: Vec<Symmetry>) -> Vec<Symmetry> {
        let mut group = Symmetry::keeping(group, &self.goals);
        group.retain(|symmetry| symmetry.fixes(self.spare));
        let is_used = self.budget.options.symmetry && self.survivor.is_none();
        group.truncate(if is_used { usize::MAX } else { 1 });
        group
    }

    /// The symmetries of a forward task that fix its start too.
    pub fn symmetries_of_both_ends(&self) -> Vec<Symmetry> {
        self.keeping_goals(self.board().group_fixing(self.roots[0], MAX_SYMMETRIES).members)
    }

    /// Removes each goal that outweighs the start under some pagoda, and returns those pagodas. It
    /// stops early if `go_on` returns false.
    pub fn strike_goals(&mut self, go_on: GoOn) -> Result<Vec<PagodaProof>, Limit> {
        let mut simplex =
            DualSimplex::new(self.board(), &[], self.budget.isa).with_spare(self.spare);
        let (start, mut pagodas, mut open) = (self.roots[0], Vec::new(), 0);
        while let Some(&goal) = self.goals.get(open).filter(|_| go_on()) {
            self.budget.check()?;
            let Some(pagoda) = simplex.refute(start, goal) else {
                open += 1;
                continue;
            };
            let sum = pagoda.sum(start);
            // `self.goals[..open]` have been tried without success. This pagoda may still rule out some
            // of them, and they must go too, because the checker will remove them.
            open -= self.goals[..open].iter().filter(|&&goal| pagoda.sum(goal) > sum).count();
            let goals: Vec<_> = self.goals.extract_if(.., |goal| pagoda.sum(*goal) > sum).collect();
            goals.iter().for_each(|&goal| self.budget.assert_lost(|| goal.into()));
            pagodas.push(PagodaProof { weights: pagoda.weights().to_vec(), goals });
        }
        Ok(pagodas)
    }

    /// Whether `pegs` wins. It must have [`end`](Self::end) pegs, unless the task is open-ended.
    #[inline(always)]
    pub fn is_won_at(&self, pegs: W) -> bool {
        debug_assert!(self.is_open_ended() || self.layout.pegs(pegs).count() == self.end);
        pegs & self.judged == self.wanted
    }

    /// Whether a play with this number of `jumps` is long enough to win.
    pub fn can_end_after(&self, jumps: usize) -> bool {
        self.is_open_ended() || jumps == self.length()
    }

    /// Tells an [audit](Budget::assert_lost) that the search gives up `pegs` as lost.
    #[inline(always)]
    pub fn assert_lost(&self, pegs: W) {
        self.budget.assert_lost(|| self.real_position(pegs));
    }

    /// Tells an audit that the search gives up each child of `pegs` that is not `kept`.
    #[inline(always)]
    pub fn assert_other_children_lost(&self, pegs: W, kept: impl Fn(W) -> bool) {
        if cfg!(test) {
            self.layout.for_each_successor(pegs, |step| {
                if !kept(step.position) {
                    self.assert_lost(step.position);
                }
            });
        }
    }

    /// The position of the real game that a word of this task stands for.
    pub fn real_position(&self, pegs: W) -> Marked {
        self.layout.unpack_marked(pegs ^ (self.layout.full() & self.direction.flip()))
    }

    /// Puts the jumps of a play of this task in the order of the real game.
    pub fn in_playing_order(&self, mut play: Vec<Jump>) -> Vec<Jump> {
        if self.direction == Direction::Backward {
            play.reverse();
        }
        play
    }
}
