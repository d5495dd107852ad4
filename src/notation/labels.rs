//! The names of holes: `46`, `10:4`, `d2`, or a number on the triangular lattice.

use super::text::{quoted, tidy};
use crate::error::{Error, Result, bail};
use crate::game::{Board, Hole, Jump, Lattice, Position, Target, moves};

/// Which labels to write. Both kinds are always read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The column from the left, then the row from the bottom; on the triangular lattice, a number.
    #[default]
    Cells,
    /// A letter for the column, then the row from the top.
    Algebraic,
}

/// Writes and reads the labels of one board.
#[derive(Clone, Debug)]
pub struct Labels {
    board: Board,
    notation: Notation,
    arrow: &'static str,
}

impl Board {
    /// The holes of a list of labels in either notation: `13, 15` or `a5 a3`.
    pub fn read_cells(&self, list: &str) -> Result<Position> {
        Labels::new(self, Notation::Cells).read_list(list)
    }

    /// The label of one of its holes: `46`.
    pub fn label(&self, hole: Hole) -> String {
        Labels::new(self, Notation::Cells).hole(hole)
    }

    /// A line of play on this board, move by move: `46→44, 75→73→53`.
    pub fn write_moves(&self, jumps: &[Jump]) -> String {
        Labels::new(self, Notation::Cells).line(jumps)
    }
}

impl Labels {
    /// Labels that join the holes of a move with `→`.
    pub fn new(board: &Board, notation: Notation) -> Self {
        Self { board: board.clone(), notation, arrow: "→" }
    }

    /// The same labels, joined with `-`.
    pub fn ascii(self) -> Self {
        Self { arrow: "-", ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// `46`.
    pub fn hole(&self, hole: Hole) -> String {
        if self.is_numbered() {
            return (hole.index() + 1).to_string();
        }
        let (x, y) = self.board.cell(hole);
        let colon = self.notation == Notation::Cells && self.needs_colon();
        [self.column(x).as_str(), if colon { ":" } else { "" }, &self.row(y)].concat()
    }

    /// `13, 15`.
    pub fn holes(&self, holes: Position) -> String {
        holes.iter().map(|hole| self.hole(hole)).collect::<Vec<_>>().join(", ")
    }

    /// `46→44`.
    pub fn jump(&self, jump: Jump) -> String {
        [self.hole(jump.from), self.hole(jump.to)].join(self.arrow)
    }

    /// Each move of a line: `75→73→53`.
    pub fn moves(&self, jumps: &[Jump]) -> Vec<String> {
        let written = |jumps: &[Jump]| {
            let holes = [jumps[0].from].into_iter().chain(jumps.iter().map(|jump| jump.to));
            holes.map(|hole| self.hole(hole)).collect::<Vec<_>>().join(self.arrow)
        };
        moves(jumps).map(written).collect()
    }

    /// A line in the form that [`MoveList`](super::MoveList) reads: `46→44, 75→73→53`.
    pub fn line(&self, jumps: &[Jump]) -> String {
        self.moves(jumps).join(", ")
    }

    /// The two ends of each jump, as JSON results have them.
    pub fn pairs(&self, jumps: &[Jump]) -> Vec<[String; 2]> {
        jumps.iter().map(|jump| [self.hole(jump.from), self.hole(jump.to)]).collect()
    }

    /// `one peg on 44`.
    pub fn target(&self, target: Target) -> String {
        match target {
            Target::Pattern(pegs) if pegs.len() == 1 => format!("one peg on {}", self.holes(pegs)),
            Target::Pattern(pegs) => format!("a pattern of {} pegs", pegs.len()),
            Target::Any => "one peg anywhere".into(),
        }
    }

    /// The hole that `label` names, in either notation.
    pub(super) fn read(&self, label: &str) -> Result<Hole> {
        self.find(label).ok_or_else(|| {
            let last = self.board.holes().last().into_iter();
            let range = [Notation::Cells, Notation::Algebraic].map(|notation| {
                let labels = Self::new(&self.board, notation);
                let ends = self.board.holes().take(1).chain(last.clone());
                ends.map(|hole| labels.hole(hole)).collect::<Vec<_>>().join(" to ")
            });
            let (label, [cells, algebraic]) = (quoted(label), range);
            Error::new(format!(
                "{label} is not a hole of this board, whose labels run from {cells}, or {algebraic}"
            ))
        })
    }

    /// The holes of a list with any usual separator.
    pub(super) fn read_list(&self, list: &str) -> Result<Position> {
        let list = tidy(list);
        let separates = |c: char| c.is_whitespace() || ",;+&|.()[]{}\"'".contains(c);
        let is_label = |word: &&str| !word.is_empty() && !word.eq_ignore_ascii_case("and");
        let mut holes = Position::default();
        for label in list.split(separates).filter(is_label) {
            let hole = self.read(label)?;
            if holes.contains(hole) {
                bail!("{} is listed twice", quoted(label));
            }
            holes = holes | hole.into();
        }
        if holes.is_empty() { bail!("no hole is listed") } else { Ok(holes) }
    }

    /// Whether holes go by one number, so that there are no columns and rows to show.
    fn is_numbered(&self) -> bool {
        self.notation == Notation::Cells && self.board.lattice() == Lattice::Triangular
    }

    pub(crate) fn column(&self, x: i32) -> String {
        let letter = |index: i32| char::from(b'a' + index as u8);
        match self.notation {
            Notation::Cells => (x + 1).to_string(),
            Notation::Algebraic if x < 26 => letter(x).into(),
            Notation::Algebraic => [letter(x / 26 - 1), letter(x % 26)].iter().collect(),
        }
    }

    pub(crate) fn row(&self, y: i32) -> String {
        match self.notation {
            Notation::Cells => self.board.size().1 - y,
            Notation::Algebraic => y + 1,
        }
        .to_string()
    }

    fn needs_colon(&self) -> bool {
        self.board.size().0.max(self.board.size().1) > 9
    }

    fn find(&self, label: &str) -> Option<Hole> {
        let number = |digits: &str| {
            let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<u16>().ok().filter(|_| plain).map(i32::from)
        };
        let (letters, digits) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
        if !letters.is_empty() {
            let value = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
            let column = letters.bytes().take(3).fold(0, |sum, letter| sum * 26 + value(letter));
            return self.board.hole_at(column - 1, number(digits)? - 1);
        }
        if self.board.lattice() == Lattice::Triangular {
            return self.board.holes().nth(usize::try_from(number(digits)? - 1).ok()?);
        }
        let (column, row) = match digits.split_once(':') {
            Some(parts) => parts,
            None if digits.len() == 2 && !self.needs_colon() => digits.split_at_checked(1)?,
            None => return None,
        };
        self.board.hole_at(number(column)? - 1, self.board.size().1 - number(row)?)
    }
}
