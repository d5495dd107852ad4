//! Reads the keys that say how the game must end.

use super::diagram::{self, Context, Role, is_drawing};
use super::labels::Labels;
use super::network;
use super::reading::Reading;
use super::text::name_key;
use crate::error::{Error, Result, bail};
use crate::game::{Hole, Position, Target};

/// The target that `target`, `finish_on`, `reach` or `clear` states, if one of them is given.
pub fn read_goal(reading: Reading, labels: &Labels, start: Position) -> Result<Option<Target>> {
    let mut given = reading.goals();
    let Some((key, text)) = given.next() else { return Ok(None) };
    if let Some((second, _)) = given.next() {
        let first = key.replace('_', "-");
        let cause = format!("this stands in place of `{first}`; give only one of them");
        return Err(reading.blame(second)(Error::new(cause)));
    }
    // Only the pegs of a target must be fewer than those of the start.
    let most = if key == "target" { start.len() } else { usize::MAX };
    let target =
        read_target((key, text), labels, reading, most).and_then(|read| match (key, read) {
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
pub fn read_survivor(text: &str, labels: &Labels, reading: Reading) -> Result<Hole> {
    let holes = read_target(("survivor", text), labels, reading, 1)?
        .holes()
        .filter(|holes| holes.len() == 1);
    let hole = holes.and_then(|holes| holes.iter().next());
    hole.ok_or_else(|| Error::new("only one peg can be the last; give the hole where it starts"))
}

/// Reads the value of `key`: `any`, `centre`, a list of holes, or a diagram that should show at most
/// `most` pegs.
fn read_target(
    (key, text): (&'static str, &str),
    labels: &Labels,
    reading: Reading,
    most: usize,
) -> Result<Target> {
    let board = labels.board();
    let drawn = || {
        let context = Context { role: Role::Target(most), lines_before: 0, ..reading.context() };
        match diagram::read_in_either_signs(text, context.on(Some(board)))? {
            drawn if drawn.goal.is_some() => {
                bail!("this holds a start and a goal; give it as the puzzle")
            }
            drawn => Ok(drawn.pegs),
        }
    };
    if board.network().is_some() {
        // A hole's own name comes before any other meaning of the word.
        return match (labels.read_list(text, key), name_key(text).as_str()) {
            (Err(_), "any" | "anywhere") => Ok(Target::Any),
            (listed, _) => listed
                .or_else(|error| network::read_signs(text, board).or(Err(error)))
                .map(Target::Pattern),
        };
    }
    let pegs = match name_key(text).as_str() {
        "any" | "anywhere" => return Ok(Target::Any),
        "centre" | "center" => {
            board.centre().ok_or_else(|| Error::new("this board has no centre hole"))?.into()
        }
        _ if is_drawing(text) => match drawn() {
            // On a board of two columns, pairs of 0 and 1 look like the rows of a diagram.
            Ok(drawn) if labels.has_pairs() => {
                let listed = labels.read_list(text, key).unwrap_or(drawn);
                let readings = [(listed, "it lists pairs"), (drawn, "it is a diagram")];
                labels.only_reading(&readings, key, "this may be pairs or a diagram".into())?
            }
            Ok(drawn) => drawn,
            Err(error) => labels
                .read_list(text, key)
                .map_err(|as_list| if as_list.choices().is_empty() { error } else { as_list })?,
        },
        _ => labels.read_list(text, key).or_else(|error| drawn().or(Err(error)))?,
    };
    Ok(Target::Pattern(pegs))
}
