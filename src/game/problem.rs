//! What is to be solved: a board, a start and a target.

use super::board::Board;
use super::position::Position;
use super::symmetry::Symmetry;
use crate::error::{Result, bail};

/// How a game must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// One peg, in any hole.
    Any,
    /// Exactly these pegs.
    Pattern(Position),
}

impl Target {
    /// Whether a game that stands at `position` is won.
    pub fn is_met_by(self, position: Position) -> bool {
        match self {
            Self::Any => position.len() == 1,
            Self::Pattern(pegs) => position == pegs,
        }
    }

    /// The number of pegs that are left at the end.
    pub fn pegs(self) -> usize {
        match self {
            Self::Any => 1,
            Self::Pattern(pegs) => pegs.len(),
        }
    }
}

/// A start and a target on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    start: Position,
    target: Target,
}

impl Problem {
    /// Fails if the start or the target has no peg, or one off the board.
    pub fn new(board: Board, start: Position, target: Target) -> Result<Self> {
        let check = |name: &str, pegs: Position| {
            if pegs.is_empty() {
                bail!("the {name} has no pegs");
            } else if pegs & board.full() != pegs {
                bail!("the {name} has a peg where the board has no hole");
            }
            Ok(())
        };
        check("start", start)?;
        if let Target::Pattern(pegs) = target {
            check("target", pegs)?;
        }
        Ok(Self { board, start, target })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pegs at the start.
    pub fn start(&self) -> Position {
        self.start
    }

    /// How the game must end.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Every position that meets the target.
    pub(crate) fn goals(&self) -> Vec<Position> {
        match self.target {
            Target::Any => self.board.holes().map(Position::from).collect(),
            Target::Pattern(pegs) => vec![pegs],
        }
    }

    /// The same game, gone on to `position`, which play has reached.
    pub(crate) fn continued_from(&self, position: Position) -> Self {
        debug_assert!(!position.is_empty() && position & self.board.full() == position);
        Self { start: position, ..self.clone() }
    }

    /// The symmetries that fix the start and map the set `goals` onto itself, the identity first.
    pub(crate) fn symmetries(&self, goals: &[Position]) -> Vec<Symmetry> {
        let mut group = self.board.symmetries_keeping(goals);
        group.retain(|symmetry| symmetry.fixes(self.start));
        group
    }

    /// The three lines with which certificates and work folders say what they are for.
    pub(crate) fn header(&self) -> String {
        let target = match self.target {
            Target::Any => "any".into(),
            Target::Pattern(pegs) => self.board.rows(pegs),
        };
        let (lattice, start) = (self.board.lattice().name(), self.board.rows(self.start));
        format!("lattice {lattice}\nstart {start}\ntarget {target}")
    }
}
