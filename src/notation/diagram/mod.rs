//! Diagrams: a board and its pegs, drawn with signs.
//!
//! Reading one has three steps: find the [`rows`] among titles and rulers, give each sign its cell
//! in a [`grid`], and decide what the [`signs`] mean. Where two readings are sensible, it refuses.

mod grid;
mod lists;
mod marks;
mod rows;
mod rulers;
mod signs;
mod tatham;
mod words;

pub use marks::Diagram;

use self::marks::Mark;
use self::signs::{Legend, Meaning};
use super::boards;
use super::text::tidy;
use crate::error::{Result, bail};
use crate::game::{Board, Lattice, Position};

/// Reads a diagram in any of the usual spellings, or a game ID of Simon Tatham's Pegs. `symbols`
/// are its signs for a peg, an empty hole and optionally no hole.
pub fn read(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Diagram> {
    match native(text).filter(|_| symbols.is_none()) {
        Some(marks) => assemble(&marks, &[], lattice, false),
        None => read_any(&tidy(text), lattice, symbols),
    }
}

/// The signs of a diagram in the native form. It needs none of the search for titles, rulers and
/// spacing, which would take longer than solving most problems does.
fn native(text: &str) -> Option<Vec<Mark<'_>>> {
    let is_native = text.len() <= rows::MAX_CHARACTERS
        && text.bytes().all(|byte| matches!(byte, b'o' | b'.' | b'_' | b'/'))
        && text.split('/').any(|row| row.len() > 1);
    is_native.then(|| {
        let (mut marks, mut cell) = (Vec::with_capacity(text.len()), (0, 0));
        for at in 0..text.len() {
            cell = match &text[at..=at] {
                "/" => (0, cell.1 + 1),
                sign => {
                    marks.push(Mark { sign, line: 1, column: at + 1, cell });
                    (cell.0 + 1, cell.1)
                }
            };
        }
        marks
    })
}

fn read_any(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Diagram> {
    if let Some(game) = tatham::read(text, lattice.unwrap_or_default()) {
        return game;
    }
    let symbols = symbols.map(signs::read_symbols).transpose()?.unwrap_or_default();
    let rows;
    let (marks, staggered) = match lists::read(text, &symbols)? {
        Some(marks) => (marks, false),
        None => {
            rows = rows::find(text, &symbols)?;
            grid::place(&rows, &symbols, lattice)?
        }
    };
    assemble(&marks, &symbols, lattice, staggered)
}

/// The board and the pegs that `marks` show.
fn assemble(
    marks: &[Mark],
    symbols: &[char],
    lattice: Option<Lattice>,
    staggered: bool,
) -> Result<Diagram> {
    let legend = Legend::infer(marks, symbols)?;
    let holes: Vec<_> =
        marks.iter().filter(|mark| legend.of(mark.sign) != Meaning::NoHole).collect();
    let own = if staggered { Lattice::Triangular } else { Lattice::Square };
    let board = Board::new(holes.iter().map(|mark| mark.cell), lattice.unwrap_or(own))?;
    if lattice.is_none() && !staggered && board.hole_count() > 1 && boards::is_triangle(&board) {
        bail!(
            "rows of 1, 2, 3, ... holes, flush left, may be a triangle or a staircase; \
             say which with --lattice triangular or --lattice square"
        );
    }
    if holes.len() == marks.len() {
        check_indentation(&board, &holes)?;
    }
    // The marks are in reading order, as the holes are.
    let pegs = board.holes().zip(holes).filter(|(_, mark)| legend.of(mark.sign) == Meaning::Peg);
    let pegs = pegs.map(|(hole, _)| hole).collect();
    Ok(Diagram { board, pegs, swapped_symbols: legend.swapped() })
}

/// `pegs` in the native form: `o`, `.` and `_`, flush left, with `/` between rows.
pub fn write(board: &Board, pegs: Position) -> String {
    let rows = board.rows(pegs);
    let rows = rows.split('/').map(|row| match row.trim_end_matches('_') {
        short if board.lattice() == Lattice::Triangular && !short.is_empty() => short,
        _ => row,
    });
    rows.collect::<Vec<_>>().join("/")
}

/// Forums and mail drop leading spaces. Refuses a shape that only blanks outline, if centring its
/// rows would turn it into a cross or a diamond that has a name.
fn check_indentation(board: &Board, holes: &[&Mark]) -> Result<()> {
    let (width, height) = board.size();
    if board.lattice() == Lattice::Triangular || holes.len() as i32 == width * height {
        return Ok(());
    }
    let rows: Vec<_> = holes.chunk_by(|a, b| a.cell.1 == b.cell.1).collect();
    let middle = |row: &[&Mark]| (row[0].cell.0 + row[row.len() - 1].cell.0) / 2;
    let widest = rows.iter().max_by_key(|row| row.len()).unwrap_or(&rows[0]);
    let Some(stray) = rows.iter().find(|row| middle(row) != middle(widest)) else { return Ok(()) };
    let centred =
        rows.iter().flat_map(|row| row.iter().map(|m| (m.cell.0 - middle(row), m.cell.1)));
    let centred =
        Board::new(centred, Lattice::Square).ok().filter(|board| board.hole_count() >= 25);
    match centred.as_ref().and_then(Board::name).filter(|name| !name.contains('x')) {
        Some(name) => bail!(
            "line {} is off centre; with each row centred this is the {name} board. Restore the \
             indentation, or write `_` for each missing hole",
            stray[0].line
        ),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests;
