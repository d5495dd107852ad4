//! What reading a diagram finds: first its signs, and in the end its board and pegs.

use crate::game::{Board, Position};

/// What a diagram shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// The holes.
    pub board: Board,
    /// The pegs.
    pub pegs: Position,
    /// The `--symbols` that would turn its pegs into empty holes and back, if it has such signs.
    pub swapped_symbols: Option<String>,
}

/// A sign, with its place in the text and its cell in the drawing.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    pub sign: &'a str,
    pub line: usize,
    pub column: usize,
    pub cell: (i32, i32),
}
