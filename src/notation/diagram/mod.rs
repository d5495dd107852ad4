//! Diagrams: a board and its pegs, drawn with characters that are called *signs*. In the *native* form,
//! `o` is a peg, `.` an empty hole and `_` no hole, and `/` ends a row.
//!
//! Reading a diagram has these steps: split the text into [`figures`], find the [`rows`] among titles
//! and rulers, give each sign its cell in a [`grid`], infer a [`legend`] from the table of [`signs`],
//! and choose the [`shape`] of the board. A step that finds several sensible readings fails with a
//! choice for each, and [`read`] tries them all. A step asks only for keys that the [`Context`] lacks, so
//! these trials end.

mod assemble;
mod capitals;
mod contents;
mod figures;
mod grid;
mod legend;
mod lists;
mod marks;
mod rows;
mod rulers;
mod shape;
mod signs;
mod tatham;
mod words;

pub use contents::several;
pub use figures::Figure;
pub use marks::{Context, Diagram, Role};
pub use rulers::Rulers;

use self::assemble::assemble;
use self::contents::read_any;
use self::marks::Mark;
use super::boards;
use super::text::tidy;
use crate::error::{Choice, Result};
use crate::game::{Board, Lattice, Position};

/// Reads a diagram in any of the usual spellings, with its goal if that is drawn beside or below it.
/// Also reads a game of Simon Tatham's Pegs.
///
/// If the text has several readings, each choice of the error gives a diagram with no further question.
/// If only one of them gives a diagram, that is the answer.
pub fn read(text: &str, context: Context) -> Result<Diagram> {
    let question = match read_once(text, context) {
        Err(error) if !error.choices().is_empty() => error,
        settled => return settled,
    };
    let (mut choices, mut last, mut failure) = (Vec::new(), None, None);
    for choice in question.choices() {
        match read_with(text, context, choice) {
            Ok(diagram) if diagram.pegs.is_empty() && context.role == Role::Start => {}
            Ok(diagram) => {
                choices.push(choice.clone());
                last = Some(diagram);
            }
            Err(error) if error.choices().is_empty() => failure = failure.or(Some(error)),
            Err(next) => choices.extend(next.choices().iter().map(|it| choice.clone().and(it))),
        }
    }
    // A question with one choice weighs it against a fault in the text, so it must still be asked.
    match (last, failure) {
        (Some(only), _) if choices.len() == 1 && question.choices().len() > 1 => Ok(only),
        (_, Some(failure)) if choices.is_empty() && question.place().is_none() => Err(failure),
        _ => Err(question.with_choices(choices)),
    }
}

/// Reads `text` as it would be read once the user has given the keys of `choice`.
fn read_with(text: &str, context: Context, choice: &Choice) -> Result<Diagram> {
    let value = |key| choice.keys.get(key).map(String::as_str);
    let lattice = value("lattice").map(str::parse).transpose()?.or(context.lattice);
    let board =
        value("board").map(|it| read_board(it, lattice, None)).transpose()?.map(|it| it.board);
    let (symbols, goal) = (value("symbols").or(context.symbols), value("target").or(context.goal));
    let notation = value("notation").map_or(Ok(context.notation), str::parse)?;
    read(text, Context { lattice, symbols, goal, notation, ..context }.on(board.as_ref()))
}

/// Reads the name of a board, or a diagram for its shape alone: the pegs of the result mean nothing.
pub fn read_board(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Diagram> {
    let context = Context { role: Role::Board, lattice, symbols, ..Context::default() };
    match Board::named(text) {
        Ok(board) => Ok(Diagram::new(boards::on_lattice(&board, lattice)?, board.full())),
        Err(error) if !is_drawing(text) => Err(error),
        Err(_) => read_in_either_signs(text, context),
    }
}

/// Like [`read`], for a board or a target. These may be drawn in the usual signs even if the `symbols`
/// of the start are others.
pub fn read_in_either_signs(text: &str, context: Context) -> Result<Diagram> {
    match read(text, context) {
        Err(error) if context.symbols.is_some() => {
            read(text, Context { symbols: None, ..context }).map_err(|_| error)
        }
        read => read,
    }
}

fn read_once(text: &str, context: Context) -> Result<Diagram> {
    match native(text, context) {
        Some(marks) => assemble((marks, false), Context { is_own: true, symbols: None, ..context }),
        None => read_any(&tidy(text), context),
    }
}

/// The signs of `text`, if it is as pegsolve writes it: in the native form on one line or, in a puzzle
/// file, with a space between signs. This also skips the search for titles, rulers and spacing, which
/// takes longer than solving most problems does.
fn native<'a>(text: &'a str, context: Context) -> Option<Vec<Mark<'a>>> {
    let (text, is_sign) = (text.trim_end(), |byte| matches!(byte, b'o' | b'.' | b'_'));
    let is_spaced = context.is_in_file
        && text.bytes().enumerate().all(|(at, byte)| match at % 2 {
            0 => is_sign(byte),
            _ => matches!(byte, b' ' | b'\n'),
        });
    let is_native = is_spaced || text.bytes().all(|byte| is_sign(byte) || byte == b'/');
    let is_sized = (1..=rows::MAX_CHARACTERS).contains(&text.len());
    (is_native && is_sized && matches!(context.symbols, None | Some("o._"))).then(|| {
        let (mut marks, mut cell) = (Vec::with_capacity(text.len()), (0, 0));
        for at in 0..text.len() {
            cell = match &text[at..=at] {
                "/" | "\n" => (0, cell.1 + 1),
                " " => cell,
                sign => {
                    marks.push(Mark { sign, line: context.lines_before + 1, column: at + 1, cell });
                    (cell.0 + 1, cell.1)
                }
            };
        }
        marks
    })
}

/// Whether `text` was meant as a diagram rather than as a list of holes or a name.
pub fn is_drawing(text: &str) -> bool {
    let is_row = text.chars().all(|c| "o._ ".contains(c)) && text.trim().len() > 1;
    let is_game_id = ["PP", "HH", "PH", "HP"].iter().any(|letters| text.contains(letters))
        && text.contains([':', '%']);
    let is_list = text.contains('{') || text.contains("[[") || text.contains("[\"");
    is_row || text.contains(['\n', '/']) || is_list || is_game_id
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

#[cfg(test)]
mod tests;
