//! How a game must end.

use super::position::Position;

/// How a game must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// One peg, in any hole.
    Any,
    /// Exactly these pegs.
    Pattern(Position),
    /// One peg, in any of these holes.
    FinishOn(Position),
    /// A peg in each of these holes, whatever else is left.
    Reach(Position),
    /// No peg in any of these holes, whatever else is left.
    Clear(Position),
}

impl Target {
    /// Whether a game that stands at `position` is won.
    pub fn is_met_by(self, position: Position) -> bool {
        match self {
            Self::Any => position.len() == 1,
            Self::Pattern(pegs) => position == pegs,
            Self::FinishOn(holes) => position.len() == 1 && position & holes == position,
            Self::Reach(pegs) => position & pegs == pegs,
            Self::Clear(holes) => !position.intersects(holes),
        }
    }

    /// The number of pegs that are left at the end. For [`Reach`](Self::Reach) and
    /// [`Clear`](Self::Clear), it is the number that the target itself asks for, and more may be left.
    pub fn pegs(self) -> usize {
        match self {
            Self::Any | Self::FinishOn(_) => 1,
            Self::Pattern(pegs) | Self::Reach(pegs) => pegs.len(),
            Self::Clear(_) => 0,
        }
    }

    /// Whether a game that is won has exactly one peg left.
    pub(crate) fn is_one_peg(self) -> bool {
        self.pegs() == 1 && !matches!(self, Self::Reach(_))
    }

    /// The holes that the target names, or `None` for [`Any`](Self::Any).
    pub fn holes(self) -> Option<Position> {
        match self {
            Self::Any => None,
            Self::Pattern(holes)
            | Self::FinishOn(holes)
            | Self::Reach(holes)
            | Self::Clear(holes) => Some(holes),
        }
    }

    /// The key of a statement that gives a target of this kind.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Any | Self::Pattern(_) => "target",
            Self::FinishOn(_) => "finish_on",
            Self::Reach(_) => "reach",
            Self::Clear(_) => "clear",
        }
    }
}
