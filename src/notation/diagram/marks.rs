//! The types that the steps of reading a diagram share, and tests on the layout of its signs.

use super::rulers::Rulers;
use crate::game::{Board, Jump, Lattice, Position};
use crate::notation::scheme::Notation;

/// What a diagram is drawn for, which decides what is a sensible reading of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A position to play from.
    #[default]
    Start,
    /// A position to play from or, if it has no empty hole, just a board.
    StartOrBoard,
    /// The pegs that remain of a start that has this many.
    Target(usize),
    /// A board, whose pegs do not matter.
    Board,
}

/// What is known of a diagram before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub role: Role,
    /// The board that it must show. `lattice` is then that board's.
    pub board: Option<&'a Board>,
    pub lattice: Option<Lattice>,
    /// The user's signs, as one word: peg, empty hole, and optionally no hole.
    pub symbols: Option<&'a str>,
    /// The text of the goal, if one is stated apart from the diagram.
    pub goal: Option<&'a str>,
    pub notation: Notation,
    /// How many lines of its file come before the diagram.
    pub lines_before: usize,
    /// Whether it is the value of a key in a puzzle file or a JSON object.
    pub is_in_file: bool,
    /// Whether it is in a form that pegsolve writes, and so means exactly what it shows.
    pub is_own: bool,
}

impl<'a> Context<'a> {
    /// This context, with `board` as its board if there is one.
    pub fn on(self, board: Option<&'a Board>) -> Self {
        let board = board.or(self.board);
        Self { board, lattice: board.map(Board::lattice).or(self.lattice), ..self }
    }
}

/// What a diagram shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub board: Board,
    pub pegs: Position,
    /// The pegs of a goal that is drawn with it.
    pub goal: Option<Position>,
    /// In a saved game, the jumps that led to this position.
    pub played: Vec<Jump>,
    pub rulers: Rulers,
}

impl Diagram {
    pub fn new(board: Board, pegs: Position) -> Self {
        Self { board, pegs, goal: None, played: Vec::new(), rulers: Rulers::None }
    }
}

/// A sign, with its place in the text and its cell in the drawing.
#[derive(Clone, Copy, Debug)]
pub struct Mark<'a> {
    pub sign: &'a str,
    pub line: usize,
    pub column: usize,
    pub cell: (i32, i32),
}

pub fn by_row<'a, 'b>(marks: &'a [Mark<'b>]) -> impl Iterator<Item = &'a [Mark<'b>]> {
    marks.chunk_by(|a, b| a.cell.1 == b.cell.1)
}

/// The first mark of each different sign. It stops at 8, which is already more than a diagram may have.
pub fn distinct<'a>(marks: &[Mark<'a>]) -> Vec<Mark<'a>> {
    const ENOUGH: usize = 8;
    let mut firsts = Vec::<Mark>::new();
    for mark in marks {
        if firsts.len() < ENOUGH && firsts.iter().all(|first| first.sign != mark.sign) {
            firsts.push(*mark);
        }
    }
    firsts
}

/// Whether `marks` make a rectangle with `sign` in all four corners.
pub fn fills_corners(marks: &[Mark], sign: &str) -> bool {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return false };
    let (left, right) = (first.cell.0, last.cell.0);
    let corners = [first.cell, (right, first.cell.1), (left, last.cell.1), last.cell];
    let has_sign = |cell| marks.iter().any(|mark| (mark.cell, mark.sign) == (cell, sign));
    marks.iter().all(|mark| (left..=right).contains(&mark.cell.0))
        && corners.into_iter().all(has_sign)
}

/// Whether `sign` never stands between others in a row.
pub fn is_outside(marks: &[Mark], sign: &str) -> bool {
    by_row(marks).all(|row| {
        let runs = row.chunk_by(|a, b| (a.sign == sign) == (b.sign == sign));
        runs.filter(|run| run[0].sign != sign).count() < 2
    })
}

/// The first mark that has a blank cell between itself and the next of its row.
pub fn before_blank<'a>(marks: &[Mark<'a>]) -> Option<Mark<'a>> {
    let mut pairs = marks.windows(2).map(|pair| (pair[0], pair[1].cell));
    pairs.find(|(a, b)| a.cell.1 == b.1 && a.cell.0 + 1 < b.0).map(|pair| pair.0)
}
