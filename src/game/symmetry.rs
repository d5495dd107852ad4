//! The maps of a board onto itself.

use super::position::{Hole, Jump, Position};

/// The most symmetries that a search uses, since each one slows every look-up. A cube has this many.
pub const MAX_SYMMETRIES: usize = 48;

/// A group of symmetries.
#[derive(Clone, Debug)]
pub struct Group {
    /// The identity comes first.
    pub members: Vec<Symmetry>,
    /// Whether it has all the symmetries that were asked for. Only then can things be counted up to symmetry.
    pub is_whole: bool,
}

/// A permutation of a board's holes that maps jumps to jumps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry(pub(super) Vec<Hole>);

impl Symmetry {
    /// The symmetry that moves nothing, on a board with `holes` holes.
    pub fn identity(holes: usize) -> Self {
        Self((0..holes).map(Hole::new).collect())
    }

    /// Those of `group` that map the set `positions` onto itself.
    pub fn keeping(mut group: Vec<Self>, positions: &[Position]) -> Vec<Self> {
        let mut sorted = positions.to_vec();
        sorted.sort_unstable();
        group.retain(|it| sorted.iter().all(|&p| sorted.binary_search(&it.position(p)).is_ok()));
        group
    }

    /// This symmetry, followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&hole| next.hole(hole)).collect())
    }

    pub fn hole(&self, hole: Hole) -> Hole {
        self.0[hole.index()]
    }

    pub fn position(&self, position: Position) -> Position {
        position.iter().map(|hole| self.hole(hole)).collect()
    }

    pub fn jump(&self, jump: Jump) -> Jump {
        Jump { from: self.hole(jump.from), over: self.hole(jump.over), to: self.hole(jump.to) }
    }

    /// Whether `position` is its own image.
    pub fn fixes(&self, position: Position) -> bool {
        position.iter().all(|hole| position.contains(self.hole(hole)))
    }
}
