//! The lines of a certificate, written and read.

use std::fmt::{self, Display};

use crate::game::{Board, Direction, Position};

/// The first line, up to its version.
pub const MAGIC: &str = "pegsolve proof ";
pub const VERSION: u64 = 1;

/// One line of a certificate, after its header.
#[derive(Clone, PartialEq, Eq)]
pub enum Item {
    /// Holes that every line of three meets in none or two.
    Colouring(Vec<i32>),
    /// A weight for each hole.
    Pagoda(Vec<i32>),
    /// From here on, the items describe a search.
    Search,
    /// Where each hole goes.
    Symmetry(Vec<i32>),
    /// The positions that follow are the next level from this end.
    Level(Direction),
    /// A position of a level, as a hexadecimal number whose bit `i` is hole `i`.
    Position(Position),
    /// Nothing is missing.
    End,
}

impl Item {
    /// Reads a line that has no space at either end.
    pub fn parse(line: &str, board: &Board) -> Result<Self, String> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let numbers = || {
            let numbers: Result<Vec<_>, _> = rest.split_whitespace().map(str::parse).collect();
            let count = board.hole_count();
            let numbers = numbers.ok().filter(|numbers| numbers.len() == count);
            numbers.ok_or(format!("a {word} needs a whole number for each of the {count} holes"))
        };
        match (word, rest.trim_start()) {
            ("colouring", _) => numbers().map(Self::Colouring),
            ("pagoda", _) => numbers().map(Self::Pagoda),
            ("symmetry", _) => numbers().map(Self::Symmetry),
            ("search", "") => Ok(Self::Search),
            ("level", "forward") => Ok(Self::Level(Direction::Forward)),
            ("level", "backward") => Ok(Self::Level(Direction::Backward)),
            ("end", "") => Ok(Self::End),
            _ => from_hex(line, board).map(Self::Position).ok_or_else(|| {
                "this is neither a keyword of the format nor a position of this board".into()
            }),
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut numbers = |word: &str, numbers: &[i32]| {
            f.write_str(word)?;
            numbers.iter().try_for_each(|number| write!(f, " {number}"))
        };
        match self {
            Self::Colouring(shades) => numbers("colouring", shades),
            Self::Pagoda(weights) => numbers("pagoda", weights),
            Self::Symmetry(holes) => numbers("symmetry", holes),
            Self::Search => f.write_str("search"),
            Self::Level(Direction::Forward) => f.write_str("level forward"),
            Self::Level(Direction::Backward) => f.write_str("level backward"),
            Self::End => f.write_str("end"),
            Self::Position(pegs) => {
                let (mut digits, mut top) = ([0u8; 64], 0);
                for hole in pegs.iter() {
                    top = hole.index() / 4;
                    digits[top] |= 1 << (hole.index() % 4);
                }
                digits[..=top].iter().rev().try_for_each(|digit| write!(f, "{digit:x}"))
            }
        }
    }
}

fn from_hex(text: &str, board: &Board) -> Option<Position> {
    let (mut holes, mut pegs) = (board.holes(), Position::default());
    for digit in text.chars().rev() {
        let digit = digit.to_digit(16)?;
        for bit in 0..4 {
            let hole = holes.next();
            if digit >> bit & 1 == 1 {
                pegs = pegs | hole?.into();
            }
        }
    }
    Some(pegs)
}
