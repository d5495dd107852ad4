//! Diagrams: a board and its pegs, drawn with characters that are called *signs*. In the *native* form,
//! `o` is a peg, `.` an empty hole and `_` no hole, and `/` ends a row.
//!
//! Reading a diagram has these steps: split the text into [`figures`], find the [`rows`] among titles
//! and rulers, give each sign its cell in a [`grid`], infer a [`legend`] from the table of [`signs`],
//! and choose the [`shape`] of the board. A step that finds several sensible readings fails with a
//! choice for each, and [`read`] tries them all.

mod assemble;
mod capitals;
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

pub use figures::Figure;
pub use marks::{Context, Diagram, Role};
pub use rulers::Rulers;
pub use shape::mismatch;

use self::assemble::assemble;
use self::marks::Mark;
use super::boards;
use super::labels::Labels;
use super::text::tidy;
use crate::error::Term::{Batch, Key};
use crate::error::{Choice, Error, Result, message};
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
    let (mut choices, mut diagrams, mut failure) = (Vec::new(), Vec::new(), None);
    for choice in question.choices() {
        match read_with(text, context, choice) {
            Ok(diagram) if diagram.pegs.is_empty() && context.role == Role::Start => {}
            Ok(diagram) => {
                choices.push(choice.clone());
                diagrams.push(diagram);
            }
            Err(error) if error.choices().is_empty() => failure = failure.or(Some(error)),
            Err(next) => choices.extend(next.choices().iter().map(|it| choice.clone().and(it))),
        }
    }
    // A question with one choice weighs it against a fault in the text, so it must still be asked.
    match (diagrams.pop(), failure) {
        (Some(only), _) if choices.len() == 1 && question.choices().len() > 1 => Ok(only),
        (_, Some(failure)) if choices.is_empty() && question.place().is_none() => Err(failure),
        _ => Err(question.with_choices(choices)),
    }
}

/// Reads `text` as it would be read once the user has given the keys of `choice`.
fn read_with(text: &str, context: Context, choice: &Choice) -> Result<Diagram> {
    let value = |key| choice.keys.get(key).map(String::as_str);
    let lattice = value("lattice").map(str::parse).transpose()?.or(context.lattice);
    let board = value("board").map(|it| read_board(it, lattice, None)).transpose()?;
    let (symbols, goal) = (value("symbols").or(context.symbols), value("target").or(context.goal));
    read(text, Context { lattice, symbols, goal, ..context }.on(board.as_ref()))
}

/// Reads the name of a board, or a diagram for its shape alone.
pub fn read_board(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Board> {
    let context = Context { role: Role::Board, lattice, symbols, ..Context::default() };
    match Board::named(text) {
        Ok(board) => boards::on_lattice(&board, lattice),
        Err(error) if !is_drawing(text) => Err(error),
        Err(_) => Ok(read_in_either_signs(text, context)?.board),
    }
}

/// Like [`read`], for a board or a target. These may be drawn in the usual signs even if the `symbols`
/// of the start are others.
pub fn read_in_either_signs(text: &str, context: Context) -> Result<Diagram> {
    let in_usual_signs =
        |error| read(text, Context { symbols: None, ..context }).map_err(|_| error);
    read(text, context).or_else(in_usual_signs)
}

fn read_once(text: &str, context: Context) -> Result<Diagram> {
    match native(text, context) {
        Some(marks) => assemble((marks, false), Context { is_own: true, symbols: None, ..context }),
        None => read_any(&tidy(text), context),
    }
}

/// The figures of `text`, if it holds several that are not just a start and its goal. A figure whose
/// title calls it a goal joins the start above it.
pub fn several<'a>(text: &'a str, context: Context) -> Result<Option<Vec<Figure<'a>>>> {
    let Contents::Several(figures) = contents(text, context)? else { return Ok(None) };
    let mut boards = Vec::<Figure>::new();
    for figure in figures {
        match boards.last_mut().filter(|_| figure.title.is_some_and(words::names_a_goal)) {
            Some(start) => start.text += &figure.text,
            None => boards.push(figure),
        }
    }
    Ok(Some(boards))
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
    (is_native
        && matches!(context.symbols, None | Some("o._"))
        && (1..=rows::MAX_CHARACTERS).contains(&text.len()))
    .then(|| {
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

/// What a text holds.
enum Contents<'a> {
    /// One diagram, which has not been read yet.
    Plain,
    /// One diagram, which had to be read to find out that it is only one.
    Read(Result<Diagram>),
    Several(Vec<Figure<'a>>),
}

fn contents<'a>(text: &'a str, context: Context) -> Result<Contents<'a>> {
    let is_native =
        |line: &str| line.contains(['o', '.']) && line.chars().all(|c| "o._ ".contains(c));
    if text.trim().lines().all(is_native) || tatham::is_saved_game(text) {
        return Ok(Contents::Plain);
    }
    let (figures, is_counted) = figures::split(text, context)?;
    // Figures of equal outline are never one diagram. If others together make the stated board or a
    // well-known one, the gap between them is an accident.
    let are_alike = figures.iter().all(|figure| figure.outline == figures[0].outline);
    let is_one = |whole: Board| context.board.is_some() || boards::is_classic(&whole);
    Ok(match &figures[..] {
        [only] if is_counted => Contents::Read(read_figure(only, context)),
        [_] => Contents::Plain,
        _ if is_counted => Contents::Several(figures),
        _ if !are_alike && joined(text, context).is_some_and(is_one) => Contents::Plain,
        [start, goal] => {
            stacked(start, goal, context).map_or(Contents::Several(figures), Contents::Read)
        }
        _ => Contents::Several(figures),
    })
}

/// The board that results if all of `text` is one diagram.
fn joined(text: &str, context: Context) -> Option<Board> {
    match read_one(text, Context { role: Role::Board, ..context }) {
        Ok(whole) => Some(whole.board),
        Err(error) => read_board(error.choices().first()?.keys.get("board")?, None, None).ok(),
    }
}

fn read_any(text: &str, context: Context) -> Result<Diagram> {
    let figures = match contents(text, context)? {
        Contents::Plain => return read_one(text, context),
        Contents::Read(diagram) => return diagram,
        Contents::Several(figures) => figures,
    };
    if let [start, _] = &figures[..]
        && let Some(question) =
            read_figure(start, context).err().filter(|it| !it.choices().is_empty())
    {
        // Once the first figure can be read, the second may turn out to be its goal.
        return Err(question);
    }
    let blank_lines = figures[1].text.lines().take_while(|line| line.trim().is_empty()).count();
    let line = context.lines_before + figures[1].lines_before + blank_lines + 1;
    let several = message!["run a file of several boards with ", Batch];
    let mut cause = message![format!("line {line} seems to begin a second diagram; "), several];
    if figures.len() == 2 {
        cause = message![cause, ", or give a goal with ", Key("target")];
    }
    let whole = joined(text, context).filter(|_| context.board.is_none());
    let whole = whole.filter(|_| figures.len() == 2 && figures[0].outline != figures[1].outline);
    let choice = whole.map(|board| shape::choice(&board, context.notation));
    let cause = message![cause, ", or remove the gap if this is one board"];
    Err(Error::question(cause, choice).with_line(line))
}

fn read_figure(figure: &Figure, context: Context) -> Result<Diagram> {
    let lines_before = context.lines_before + figure.lines_before;
    read_one(&figure.text, Context { lines_before, ..context })
}

/// Reads two figures as a start and its goal. Returns `None` unless the title of `goal` calls it a
/// goal, or it has at least three rows and only one peg.
fn stacked(start: &Figure, goal: &Figure, context: Context) -> Option<Result<Diagram>> {
    let is_named = goal.title.is_some_and(words::names_a_goal);
    if !is_named && goal.outline.len() < 3 {
        return None;
    }
    let read_goal = |role| read_figure(goal, Context { role, ..context });
    match read_figure(start, context) {
        Ok(start) => with_goal(&start, read_goal, is_named),
        Err(error) => is_named.then_some(Err(error)),
    }
}

/// `start` with the goal that `read_goal` reads. Unless the text calls that diagram a goal, it is one
/// only if it shows the same board with a single peg.
fn with_goal(
    start: &Diagram,
    read_goal: impl Fn(Role) -> Result<Diagram>,
    is_named: bool,
) -> Option<Result<Diagram>> {
    let both = read_goal(Role::Target(start.pegs.len())).and_then(|goal| match goal.board {
        board if board != start.board => Err(mismatch(&board, &start.board).at("the goal")),
        _ => Ok(Diagram { goal: Some(goal.pegs), ..start.clone() }),
    });
    let is_finish =
        |both: &Diagram| both.goal.is_some_and(|it| it.len() == 1) && both.pegs.len() > 1;
    (is_named || both.as_ref().is_ok_and(is_finish)).then_some(both)
}

/// Reads a text with one diagram, or with several side by side.
fn read_one(text: &str, context: Context) -> Result<Diagram> {
    if let Some(game) = tatham::read(text, context.lattice.unwrap_or_default()) {
        return match (game?, context.board) {
            (game, Some(board)) if game.board != *board => Err(mismatch(&game.board, board)),
            (game, _) => Ok(game),
        };
    } else if let Some((board, row)) = named_row(text, context) {
        return read_one(row, context.on(Some(&board)));
    }
    let symbols = rows::with_evident_signs(text, &signs::read_symbols(context.symbols)?);
    if let Some(marks) = lists::read(text, &symbols, context.lines_before)? {
        return assemble((marks, false), context);
    }
    let (rows, rulers) = rows::find(text, &symbols, context.lines_before)?;
    let is_own = rulers == Rulers::Cells || rulers != Rulers::None && text.contains('●');
    let context = Context { is_own, ..context };
    let drawings = grid::place(&rows, &symbols, context)?;
    let start = Diagram { rulers, ..assemble(drawings[0].clone(), context)? };
    let Some(second) = drawings.get(1) else { return Ok(start) };
    let read_goal =
        |role| assemble(second.clone(), Context { role, ..context }.on(Some(&start.board)));
    let mut choice = None;
    if drawings.len() == 2 {
        if let Some(both) = with_goal(&start, read_goal, words::announce_a_goal(text)) {
            return both;
        } else if let Ok(goal) = read_goal(Role::Target(start.pegs.len())) {
            let goal = Labels::new(&goal.board, context.notation).holes(goal.pegs).replace(' ', "");
            if context.goal == Some(&goal) {
                return Ok(start);
            }
            choice = context.goal.is_none().then(|| Choice::new("target", &goal, "it is the goal"));
        }
    }
    let Mark { line, column, .. } = second.0[0];
    let cause = format!("line {line}, column {column} seems to begin a second diagram");
    let advice = " one below the other, and write `_` in a gap within one board";
    let cause = message![cause, "; put boards for ", Batch, advice];
    Err(Error::question(cause, choice).with_column(line, column))
}

/// If `text` is the name of a board and one row with a sign for each of its holes: that board and that
/// row.
fn named_row<'a>(text: &'a str, context: Context) -> Option<(Board, &'a str)> {
    let (name, row) = text.trim().split_once(['\n', ':']).or(text.trim().split_once(' '))?;
    let board = boards::on_lattice(&Board::named(name).ok()?, context.lattice).ok()?;
    let signs = row.chars().filter(|c| !" \t,;|[]".contains(*c)).count();
    let is_other = context.board.is_some_and(|stated| *stated != board);
    (signs == board.hole_count() && !row.trim().contains('\n') && !is_other).then_some((board, row))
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
