//! A search task: a problem seen from one of its two ends.
//!
//! Undoing a jump of pegs is making the same jump with the empty holes, so play backwards from the
//! target is play forwards on complements. Every search is written once, for a [`Task`].

use crate::bitboard::Layout;
use crate::game::{Board, Direction, Jump, Position, Problem, Symmetry, Target};
use crate::options::Options;
use crate::outcome::PagodaProof;
use crate::prune::DualSimplex;
use crate::runtime::{Budget, Limit};
use crate::word::Word;

/// How a technique settles a task.
#[derive(Debug)]
pub enum Finding {
    /// A solution, in playing order.
    Line(Vec<Jump>),
    /// A complete search from this end found none.
    Exhausted(Direction),
}

/// Play from any of some roots down to a number of pegs.
#[derive(Clone, Debug)]
pub struct Task<'a, W> {
    pub layout: &'a Layout<W>,
    pub direction: Direction,
    /// They all have the same number of pegs, which is more than `end`.
    pub roots: Vec<Position>,
    /// Every winning end that the roots might reach; or none, if there are too many to list.
    pub goals: Vec<Position>,
    /// The number of pegs at the end.
    pub end: u32,
    /// The one winning end, unless every position with `end` pegs wins.
    pattern: Option<W>,
}

impl<'a, W: Word> Task<'a, W> {
    /// Play from the start of `problem`, given those of its `goals` that are not ruled out.
    pub fn forward(layout: &'a Layout<W>, problem: &Problem, goals: Vec<Position>) -> Self {
        match problem.target() {
            Target::Any => Self::to_count(layout, problem.start(), 1, goals),
            Target::Pattern(pattern) => Self::to_pattern(layout, problem.start(), pattern),
        }
    }

    /// Play from `start` to exactly `pattern`.
    fn to_pattern(layout: &'a Layout<W>, start: Position, pattern: Position) -> Self {
        let task = Self::to_count(layout, start, pattern.len(), vec![pattern]);
        Self { pattern: Some(layout.pack(pattern)), ..task }
    }

    /// Play from `start` to any position with `pegs` pegs; see [`goals`](Self::goals).
    pub fn to_count(
        layout: &'a Layout<W>,
        start: Position,
        pegs: usize,
        goals: Vec<Position>,
    ) -> Self {
        debug_assert!(goals.iter().all(|goal| goal.len() == pegs));
        let (direction, roots) = (Direction::Forward, vec![start]);
        Self { layout, direction, roots, goals, end: pegs as u32, pattern: None }
    }

    /// A forward task from its other end. It has no roots if the goals are not listed.
    pub fn reversed(&self) -> Self {
        debug_assert_eq!(self.direction, Direction::Forward);
        let full = self.board().full();
        let goal = full ^ self.roots[0];
        Self {
            direction: Direction::Backward,
            roots: self.goals.iter().map(|&goal| full ^ goal).collect(),
            ..Self::to_pattern(self.layout, goal, goal)
        }
    }

    pub fn board(&self) -> &'a Board {
        self.layout.board()
    }

    /// The number of jumps in a solution.
    pub fn length(&self) -> usize {
        self.roots[0].len() - self.end as usize
    }

    /// The symmetries that map the goals onto themselves, the identity first.
    pub fn symmetries(&self, options: &Options) -> Vec<Symmetry> {
        let mut group = self.board().symmetries_keeping(&self.goals);
        group.truncate(if options.symmetry { usize::MAX } else { 1 });
        group
    }

    /// Strikes the goals that outweigh the start under some pagoda, and returns those pagodas.
    pub fn strike_goals(&mut self, budget: &Budget) -> Result<Vec<PagodaProof>, Limit> {
        let (mut simplex, start) = (DualSimplex::new(self.board(), budget.isa()), self.roots[0]);
        let (mut pagodas, mut open) = (Vec::new(), 0);
        while let Some(&goal) = self.goals.get(open) {
            budget.check()?;
            let Some(pagoda) = simplex.refute(start, goal) else {
                open += 1;
                continue;
            };
            let sum = pagoda.sum(start);
            let goals = self.goals.extract_if(open.., |goal| pagoda.sum(*goal) > sum).collect();
            pagodas.push(PagodaProof { weights: pagoda.weights().to_vec(), goals });
        }
        Ok(pagodas)
    }

    /// Whether `pegs`, which has [`end`](Self::end) pegs, wins.
    #[inline(always)]
    pub fn is_won_at(&self, pegs: W) -> bool {
        debug_assert_eq!(pegs.count(), self.end);
        self.pattern.is_none_or(|pattern| pattern == pegs)
    }

    /// The jumps of a line along this task, in the order of the real game.
    pub fn in_playing_order(&self, mut line: Vec<Jump>) -> Vec<Jump> {
        if self.direction == Direction::Backward {
            line.reverse();
        }
        line
    }
}
