//! The ways in which holes are named.

use std::str::FromStr;

use super::boards;
use super::text::quoted;
use crate::error::{Error, Result, Term, message};
use crate::game::Board;

/// A way to label holes. Algebraic labels are accepted as input in every notation but `Chess`. The holes of a board
/// with no lattice always go by their own names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The column from the left, then the row from the bottom; on the triangular lattice, a number.
    #[default]
    Cells,
    /// A letter for the column, then the row from the top. Cells are read too.
    Algebraic,
    /// A number, from 1, row by row from the top.
    Numbers,
    /// A number, from 0, row by row from the top.
    Numbers0,
    /// The pair `(row,column)`, from `(1,1)` at the top left.
    RowColumn,
    /// The pair `(row,column)`, from `(0,0)` at the top left.
    RowColumn0,
    /// The pair `(column,row)`, from `(1,1)` at the top left.
    ColumnRow,
    /// The pair `(column,row)`, from `(0,0)` at the top left.
    ColumnRow0,
    /// One letter, on the English and the French board. Other boards keep their cells.
    Letters,
    /// A letter for the column, then the row from the bottom. Cells are read too.
    Chess,
    /// A number, from 1, row by row on a card of Hoppers. Other boards keep their cells.
    Card,
}

/// The shape of a notation's labels. `first` is the number at which counting starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Cells,
    Algebraic {
        upwards: bool,
    },
    Number {
        first: i32,
    },
    Pair {
        first: i32,
        row_first: bool,
    },
    Letter,
    Card,
    /// The holes' own names, on a board with no lattice.
    Name,
}

impl Notation {
    /// Each notation with its name, in the order of the variants.
    pub const ALL: &[(&str, Self)] = &[
        ("cells", Self::Cells),
        ("algebraic", Self::Algebraic),
        ("numbers", Self::Numbers),
        ("numbers0", Self::Numbers0),
        ("row-column", Self::RowColumn),
        ("row-column0", Self::RowColumn0),
        ("column-row", Self::ColumnRow),
        ("column-row0", Self::ColumnRow0),
        ("letters", Self::Letters),
        ("chess", Self::Chess),
        ("card", Self::Card),
    ];

    /// The name that [`ALL`](Self::ALL) gives it.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(super) fn form(self) -> Form {
        match self {
            Self::Cells => Form::Cells,
            Self::Algebraic => Form::Algebraic { upwards: false },
            Self::Chess => Form::Algebraic { upwards: true },
            Self::Numbers => Form::Number { first: 1 },
            Self::Numbers0 => Form::Number { first: 0 },
            Self::RowColumn => Form::Pair { first: 1, row_first: true },
            Self::RowColumn0 => Form::Pair { first: 0, row_first: true },
            Self::ColumnRow => Form::Pair { first: 1, row_first: false },
            Self::ColumnRow0 => Form::Pair { first: 0, row_first: false },
            Self::Letters => Form::Letter,
            Self::Card => Form::Card,
        }
    }

    /// Fails if this notation has no labels for `board`.
    pub(super) fn check(self, board: &Board) -> Result<()> {
        let cause = match self {
            _ if board.network().is_some() && self != Self::Cells => {
                " is only for boards on a lattice; the holes of this one have their own names"
            }
            _ if self.names(board).is_some() => return Ok(()),
            Self::Letters => " letters is only for the english and the french board",
            _ => " card is only for the hoppers board",
        };
        Err(Error::from(message![Term::Key("notation"), cause]).with_field("notation"))
    }

    /// The label of each hole, if labels follow no rule and so must be listed. `None` if this notation
    /// has no labels for `board`.
    pub(super) fn names(self, board: &Board) -> Option<Vec<String>> {
        match self {
            Self::Letters => {
                let name = board.name().filter(|name| name == "english" || name == "french")?;
                let is_hole = |letter: &char| name == "french" || !"yzYZ".contains(*letter);
                Some(LETTERS.chars().filter(is_hole).map(String::from).collect())
            }
            Self::Card => {
                let card = boards::is_hoppers(board).then(|| boards::layouts(board).remove(0))?;
                Some(boards::ranks(&card).map(|rank| (rank + 1).to_string()).collect())
            }
            _ => Some(Vec::new()),
        }
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()));
        found.map(|found| found.1).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|(name, _)| *name).collect();
            Error::new(format!("{} is not one of {}", quoted(name), names.join(", ")))
        })
    }
}

/// The letters of the French board in reading order. The English one lacks `y` and `z`.
pub(super) const LETTERS: &str = "abcydefzghijklmnopxPONMLKJIHGZFEDYCBA";
