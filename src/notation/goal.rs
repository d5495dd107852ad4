//! Reads the keys that say how the game must end.

use super::diagram::{self, Context, Diagram, Role, is_drawing};
use super::labels::Labels;
use super::reading::Reading;
use super::text::name_key;
use crate::error::{Error, Result, Term, bail, message};
use crate::game::{Hole, Position, Target};

/// The target that `target`, `finish_on`, `reach` or `clear` states, if one of them is given.
pub fn read_goal(reading: Reading, labels: &Labels) -> Result<Option<Target>> {
    let keys = [
        ("target", reading.target),
        ("finish_on", reading.finish_on),
        ("reach", reading.reach),
        ("clear", reading.clear),
    ];
    let mut given = keys.into_iter().filter_map(|(key, text)| Some((key, text?)));
    let Some((key, text)) = given.next() else { return Ok(None) };
    if let Some((second, _)) = given.next() {
        let first = key.replace('_', "-");
        let cause = format!("this stands in place of `{first}`; give only one of them");
        return Err(reading.blame(second)(Error::new(cause)));
    }
    let target = read_target(text, labels, reading.symbols).and_then(|read| match (key, read) {
        ("finish_on", Target::Pattern(holes)) => Ok(Target::FinishOn(holes)),
        ("reach", Target::Pattern(holes)) => Ok(Target::Reach(holes)),
        ("reach", _) => bail!("list the holes that must hold a peg"),
        ("clear", Target::Pattern(holes)) => Ok(Target::Clear(holes)),
        ("clear", _) => bail!("list the holes that must be empty"),
        _ => Ok(read),
    });
    target.map(Some).map_err(reading.blame(key))
}

/// Reads the survivor's hole, which may be written in any of the ways that a target may.
pub fn read_survivor(text: &str, labels: &Labels, symbols: Option<&str>) -> Result<Hole> {
    let holes = read_target(text, labels, symbols)?.holes().filter(|holes| holes.len() == 1);
    let hole = holes.and_then(|holes| holes.iter().next());
    hole.ok_or_else(|| Error::new("only one peg can be the last; give the hole where it starts"))
}

/// The target that the diagram `start` shows: a second diagram, or a hole with a capital letter.
pub fn drawn_target(start: &Diagram, labels: &Labels) -> Result<Option<Target>> {
    if start.marked.len() > 1 {
        let holes = labels.holes(start.marked).replace(' ', "");
        return Err(Error::ambiguous(message![
            "several holes have a capital among small letters; give ",
            Term::choice("target", &holes, "pegs must end on the holes with a capital"),
            " if pegs must end there, or else ",
            Term::choice("target", "any", "the last peg may end anywhere"),
        ]));
    }
    Ok(start.goal.or(Some(start.marked).filter(|holes| !holes.is_empty())).map(Target::Pattern))
}

/// Reads a target: `any`, `centre`, a list of holes or a diagram.
fn read_target(text: &str, labels: &Labels, symbols: Option<&str>) -> Result<Target> {
    let board = labels.board();
    let drawn = |symbols| -> Result<Position> {
        let lattice = Some(board.lattice());
        let drawn =
            diagram::read(text, Context { role: Role::Target, lattice, symbols, lines_before: 0 })?;
        if drawn.goal.is_some() {
            bail!("this holds a start and a goal; give it as the puzzle");
        }
        diagram::check_board(&drawn.board, board).map(|()| drawn.pegs)
    };
    // The target may be drawn with `o` and `.` even if the start uses other signs.
    let drawn = || drawn(symbols).or_else(|error| drawn(None).map_err(|_| error));
    let pegs = match name_key(text).as_str() {
        "any" | "anywhere" => return Ok(Target::Any),
        "centre" | "center" => {
            board.centre().ok_or_else(|| Error::new("this board has no centre hole"))?.into()
        }
        _ if is_drawing(text) => drawn().or_else(|error| labels.read_list(text).or(Err(error)))?,
        _ => labels.read_list(text).or_else(|error| drawn().or(Err(error)))?,
    };
    Ok(Target::Pattern(pegs))
}
