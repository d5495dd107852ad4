//! A bound from corners and peg types.
//!
//! A peg only ever visits the holes that jumps connect to its own hole, and that set of holes is its *type*.
//! Only pegs of certain types can remove it, and there is a limit to how many of a type one move
//! removes.

use crate::bitboard::Layout;
use crate::game::{Direction, Position};
use crate::word::Word;

struct Type<W> {
    holes: W,
    /// The holes of the types that can jump over this one.
    capturers: W,
    /// `moves[n]` is the fewest moves that can remove `n` pegs of this type.
    moves: Vec<u8>,
    /// The most pegs of this type in any goal.
    kept: u32,
}

/// Bounds the moves that are still to come.
pub struct TypeBound<W> {
    types: Vec<Type<W>>,
    start: W,
    corners: W,
    /// The holes that hold a peg in any goal.
    goal_holes: W,
}

impl<W: Word> TypeBound<W> {
    pub fn new(layout: &Layout<W>, start: Position, goals: &[Position]) -> Self {
        let goals: Vec<W> = goals.iter().map(|&goal| layout.pack(goal)).collect();
        let bit = |hole| W::bit(layout.bit(hole));
        let jumps = layout.board().jumps().iter();
        let jumps: Vec<_> =
            jumps.map(|jump| (bit(jump.from) | bit(jump.to), bit(jump.over))).collect();
        let mut types: Vec<W> = Vec::new();
        for &(ends, _) in &jumps {
            let joined = types.extract_if(.., |holes| *holes & ends != W::ZERO);
            let joined = joined.fold(ends, |all, holes| all | holes);
            types.push(joined);
        }
        let captured_by = |holes: W| {
            let own = jumps.iter().filter(|(ends, _)| *ends & holes != W::ZERO);
            own.fold(W::ZERO, |captured, &(_, over)| captured | over)
        };
        let captured: Vec<W> = types.iter().map(|&holes| captured_by(holes)).collect();
        let describe = |&holes: &W| {
            let (mut capturers, mut most) = (W::ZERO, 1);
            for (&capturer, &captured) in
                types.iter().zip(&captured).filter(|(_, p)| **p & holes != W::ZERO)
            {
                capturers |= capturer;
                // A move takes only pegs that stood still since it began, and so at most one from each hole.
                most = most.max((captured & holes).count());
            }
            let moves =
                (0..=holes.count()).map(|pegs| pegs.div_ceil(most).min(255) as u8).collect();
            let kept = goals.iter().map(|&goal| (goal & holes).count()).max().unwrap_or(0);
            Type { holes, capturers, moves, kept }
        };
        Self {
            types: types.iter().map(describe).collect(),
            start: layout.pack(start),
            corners: jumps.iter().fold(layout.full(), |rest, &(_, over)| rest & !over),
            goal_holes: goals.iter().fold(W::ZERO, |all, &goal| all | goal),
        }
    }

    /// A lower bound on the moves from `pegs` to a goal or, for the backward side, from the start to `pegs`.
    #[inline(always)]
    pub fn moves_left(&self, side: Direction, pegs: W) -> usize {
        let (from, to) = match side {
            Direction::Forward => (pegs, self.goal_holes),
            Direction::Backward => (self.start, pegs),
        };
        // Each corner that has to be emptied needs a move that starts there. Such a move removes no peg of a
        // type unless the corner is among that type's capturers.
        let corners = from & !to & self.corners;
        let mut bound = corners.count();
        for kind in &self.types {
            let kept =
                if side == Direction::Forward { kind.kept } else { (to & kind.holes).count() };
            let removed = (from & kind.holes).count().saturating_sub(kept);
            let captures = u32::from(kind.moves[removed as usize]);
            bound = bound.max(captures + (corners & !kind.capturers).count());
        }
        bound as usize
    }
}
