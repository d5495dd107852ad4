//! Problems as JSON objects: the lines of a batch file.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::puzzle::Puzzle;
use super::statement::{Statement, json_text_of};
use super::text::{printable, quoted};
use super::{Labels, Notation, catalogue, diagram, network, other_keys};
use crate::error::{Error, Result, bail};
use crate::game::{Board, Problem};

/// The version of the layout of JSON results.
pub const FORMAT: u64 = 1;

/// A result, a puzzle or a piece as a line of JSON that is safe for a terminal, with the layout's
/// version added.
///
/// # Panics
/// If `object` does not serialise as a JSON object.
pub fn json_line(object: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        #[serde(flatten)]
        object: T,
        format: u64,
    }
    let line = serde_json::to_string(&Versioned { object, format: FORMAT });
    printable_json(line.expect("a JSON object")) + "\n"
}

/// Puts `json` on one line, and escapes characters that JSON allows but that would control a terminal.
pub fn printable_json(json: String) -> String {
    if json.bytes().all(|byte| (b' '..0x7f).contains(&byte)) {
        return json;
    }
    let escaped = |c: char| match c.to_string() {
        // In valid JSON, a raw line break or tab can only be white space between values.
        _ if c < ' ' => " ".into(),
        plain if printable(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    json.chars().map(escaped).collect()
}

/// The keys that state the problem in a batch file, with the puzzle's names and source.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { problem, name, title, source, certainty, other_names, .. } = self;
        let known = json!({
            "holes": problem.board().hole_count(), "pegs": problem.start().len(),
            "title": title, "source": source, "certainty": certainty,
            "other_names": (!other_names.is_empty()).then_some(other_names),
        });
        let parts = [json!({ "name": name }), write(problem), known];
        let all = parts.iter().flat_map(Value::as_object).flatten();
        serializer.collect_map(all.filter(|(_, value)| !value.is_null()))
    }
}

/// Whether `text` begins as a JSON object does.
pub fn is_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Refuses `text` if it begins as an array of JSON objects does.
pub fn check_not_array(text: &str) -> Result<()> {
    if text.trim_start().strip_prefix('[').is_some_and(is_object) {
        bail!("this is a JSON array; write one object a line, as `jq -c .[]` does");
    }
    Ok(())
}

/// Parses `text`, which must be one JSON object.
pub fn parse(text: &str) -> Result<Value> {
    match serde_json::from_str::<Value>(text) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => bail!("{} is not a JSON object", quoted(text.trim())),
        Err(error) => {
            let mut cause = format!("bad JSON: {error}");
            if !text.trim().contains('\n') {
                // The text may be one line of a long file, whose number only the caller knows.
                cause = cause.replace("line 1 ", "");
            }
            Err(Error::new(cause).with_column(error.line(), error.column().max(1)))
        }
    }
}

/// The name in `object`, if it has one.
pub fn name(object: &Value) -> Option<String> {
    match &object["name"] {
        Value::Null => None,
        name => Some(name.as_str().map_or_else(|| name.to_string(), str::to_owned)),
    }
}

/// The puzzle that `object` states, where `read_keys` turns its keys into a puzzle. Keys that state
/// nothing are ignored, so that a result can be read as a problem.
pub fn read(object: &Value, read_keys: impl Fn(&Statement) -> Result<Puzzle>) -> Result<Puzzle> {
    other_keys::check_names(object)?;
    let puzzle = read_known(object, &read_keys);
    other_keys::check_values(object, puzzle.as_ref().ok(), |other| read_known(other, &read_keys))?;
    puzzle
}

fn read_known(object: &Value, read_keys: impl Fn(&Statement) -> Result<Puzzle>) -> Result<Puzzle> {
    let mut keys = Statement::from_keys(|key| match other_keys::is_own_note(object, key) {
        true => Ok(None),
        false => json_text_of(key, &object[key]).map_err(|error| error.at(key)),
    })?;
    // When another key gives the start, these keys only describe it. For instance, a serialised puzzle
    // has its number of pegs under `pegs`.
    let has_start = keys.start.is_some();
    keys.pegs.take_if(|_| object["pegs"].is_number() && (has_start || keys.vacant.is_some()));
    keys.board.take_if(|name| has_start && Board::named(name).is_err());
    let [pegs, vacant] =
        [&mut keys.pegs, &mut keys.vacant].map(|cells| cells.take_if(|_| has_start));
    if keys.start_count() == 0 && keys.networks().next().is_none() {
        // With no start, a named board begins from its usual vacancy, and moves alone are played in the
        // central game. Anything else suggests that the writer meant to give a start.
        let is_listed = |key| object[key].as_str().and_then(catalogue::get).is_some();
        let is_plain = match &keys.board {
            // A misspelt name of a board is refused later, with a better message.
            Some(board) => !diagram::is_drawing(board),
            None => keys.after.is_some() && !is_listed("name"),
        };
        if !is_plain || is_listed("puzzle") {
            bail!("there is no `start`, `vacant` or `pegs`; a `board` is only a shape");
        } else if [&keys.board, &keys.finish_on, &keys.reach, &keys.clear]
            .iter()
            .all(|key| key.is_none())
        {
            keys.target.get_or_insert("centre".into());
        }
    }
    let puzzle = read_keys(&keys)?;
    other_keys::check_vertices(object, puzzle.problem.board())?;
    for (key, text) in [("pegs", pegs), ("vacant", vacant)] {
        let Some(text) = text else { continue };
        let (board, start) = (puzzle.problem.board(), puzzle.whole_game().start());
        let holes = if key == "pegs" { start } else { board.full() ^ start };
        if text.parse() != Ok(holes.len()) && board.read_cells(&text) != Ok(holes) {
            let cause = format!("`{key}` says something else than `start`; give only one of them");
            return Err(Error::new(cause).with_field(key));
        }
    }
    Ok(Puzzle { name: name(object), ..puzzle })
}

/// `problem` with the keys that [`read`] takes.
pub fn write(problem: &Problem) -> Value {
    let board = problem.board();
    let (start, target) = (diagram::write(board, problem.start()), problem.target());
    let set = |holes| match board.network() {
        Some(_) => Labels::new(board, Notation::Cells).list(holes),
        None => diagram::write(board, holes),
    };
    let mut object =
        json!({ "start": start, target.key(): target.holes().map_or("any".into(), set) });
    let lattice = || [Some(("lattice", board.lattice().name().into())), None];
    for (key, value) in network::write(board).unwrap_or_else(lattice).into_iter().flatten() {
        object[key] = value.into();
    }
    if let Some(hole) = problem.survivor() {
        object["survivor"] = set(hole.into()).into();
    }
    object
}
