//! What a text holds: one diagram, a start with its goal, or several boards.

use super::assemble::assemble;
use super::figures::{self, Figure};
use super::marks::{Context, Diagram, Mark, Role};
use super::rulers::Rulers;
use super::shape::{self, mismatch};
use super::{grid, lists, rows, signs, tatham, words};
use crate::error::Term::{Batch, Key};
use crate::error::{Choice, Error, Result, message};
use crate::game::Board;
use crate::notation::boards;
use crate::notation::labels::Labels;

/// The figures of `text`, if it holds several that are not just a start and its goal. A figure whose
/// title calls it a goal joins the start above it.
pub fn several<'a>(text: &'a str, context: Context) -> Result<Option<Vec<Figure<'a>>>> {
    let Contents::Several(figures) = contents(text, true, context)? else { return Ok(None) };
    let mut boards = Vec::<Figure>::new();
    for figure in figures {
        match boards.last_mut().filter(|_| figure.title.is_some_and(words::names_a_goal)) {
            Some(start) => start.text += &figure.text,
            None => boards.push(figure),
        }
    }
    Ok(Some(boards))
}

/// What a text holds.
enum Contents<'a> {
    /// One diagram, which has not been read yet.
    Plain,
    /// One diagram, which had to be read to find out that it is only one.
    Read(Result<Diagram>),
    Several(Vec<Figure<'a>>),
}

fn contents<'a>(text: &'a str, is_batch: bool, context: Context) -> Result<Contents<'a>> {
    let is_native =
        |line: &str| line.contains(['o', '.']) && line.chars().all(|c| "o._ ".contains(c));
    if text.trim().lines().all(is_native) || tatham::is_saved_game(text) {
        return Ok(Contents::Plain);
    }
    let (figures, is_counted) = figures::split(text, is_batch, context)?;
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
        Err(error) => Board::named(error.choices().first()?.keys.get("board")?).ok(),
    }
}

/// Reads a text that should hold one diagram, or a start and its goal.
pub fn read_any(text: &str, context: Context) -> Result<Diagram> {
    let figures = match contents(text, false, context)? {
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
    let may_be_one =
        context.board.is_none() && figures.len() == 2 && figures[0].outline != figures[1].outline;
    let whole = may_be_one.then(|| joined(text, context)).flatten();
    let choice = whole.map(|board| shape::choice(&board, context));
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
            let goal = Labels::new(&goal.board, context.notation).list(goal.pegs);
            if context.goal == Some(&goal) {
                return Ok(start);
            }
            choice = (context.goal.is_none() && !goal.is_empty())
                .then(|| Choice::new("target", &goal, "it is the goal"));
        }
    }
    let Mark { line, column, .. } = second.0[0];
    let cause = format!("line {line}, column {column} seems to begin a second diagram");
    let advice = " one below the other, and write `_` in a gap within one board";
    let cause = message![cause, "; put boards for ", Batch, advice];
    Err(Error::question(cause, choice).with_column(line, column))
}

/// If `text` is the name of a board, and then a row with about as many signs as that board has holes or
/// cells: that board, and the text after its name. Before any other drawing, a name is only a title.
fn named_row<'a>(text: &'a str, context: Context) -> Option<(Board, &'a str)> {
    let text = text.trim();
    let (name, rest) = text.split_once(['\n', ':']).or(text.split_once([' ', '\t', ',', ';']))?;
    let board = boards::on_lattice(&Board::named(name).ok()?, context.lattice).ok()?;
    let signs = rest.trim().lines().next()?.chars().filter(|c| !" \t,;|[]".contains(*c)).count();
    let counts = [board.hole_count(), (board.size().0 * board.size().1) as usize];
    let is_flat = counts.iter().any(|count| count.abs_diff(signs) < 2 && *count > 5);
    (is_flat && context.board.is_none_or(|stated| *stated == board)).then_some((board, rest))
}
