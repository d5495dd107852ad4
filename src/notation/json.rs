//! Problems as JSON objects: the lines of a batch file.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::diagram;
use super::puzzle::{Puzzle, Reading};
use super::statement::Statement;
use super::text::{printable, quoted};
use crate::error::{Error, Result, bail};
use crate::game::{Lattice, Problem, Target};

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

/// One line of `json`, with an escape for each character that JSON lets through but a terminal obeys.
pub fn printable_json(json: String) -> String {
    if json.bytes().all(|byte| (b' '..0x7f).contains(&byte)) {
        return json;
    }
    let escaped = |c: char| match c.to_string() {
        // These can stand only between values.
        _ if c < ' ' => " ".into(),
        plain if printable(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    json.chars().map(escaped).collect()
}

/// A line for a batch file, with what else is known of the puzzle.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { problem, name, title, source, certainty, other_names, .. } = self;
        let stated = write(problem);
        let mut all = json!({
            "name": name, "start": stated["start"], "target": stated["target"], "lattice": stated["lattice"],
            "holes": problem.board().hole_count(), "pegs": problem.start().len(),
            "title": title, "source": source, "certainty": certainty,
            "other_names": (!other_names.is_empty()).then_some(other_names),
        });
        all.as_object_mut().into_iter().for_each(|all| all.retain(|_, value| !value.is_null()));
        all.serialize(serializer)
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

/// One JSON object.
pub fn parse(text: &str) -> Result<Value> {
    match serde_json::from_str::<Value>(text) {
        Ok(object) if object.is_object() => Ok(object),
        Ok(_) => bail!("{} is not a JSON object", quoted(text.trim())),
        Err(error) if text.trim().contains('\n') => bail!("bad JSON: {error}"),
        // The caller knows the line better.
        Err(error) => Err(Error::new(format!("bad JSON: {error}").replace("line 1 ", ""))),
    }
}

/// The name in `object`, if it has one.
pub fn name(object: &Value) -> Option<String> {
    match &object["name"] {
        Value::Null => None,
        name => Some(name.as_str().map_or_else(|| name.to_string(), str::to_owned)),
    }
}

/// The puzzle that the keys `name`, `start`, `target` and `lattice` state. Others are ignored.
pub fn read(object: &Value, reading: Reading) -> Result<Puzzle> {
    let keys = || object.as_object().into_iter().flat_map(|object| object.keys());
    let text = |key: &str| match &object[key] {
        // Ignoring such a key would quietly state another problem.
        Value::Null => match keys().find(|k| *k != key && k.trim().eq_ignore_ascii_case(key)) {
            Some(other) => bail!("the key {} must be written `{key}`", quoted(other)),
            None => Ok(None),
        },
        Value::String(text) => Ok(Some(text.clone())),
        other @ (Value::Number(_) | Value::Array(_)) => Ok(Some(other.to_string())),
        other => bail!("{key}: {} is not text", quoted(&other.to_string())),
    };
    let start = text("start")?.ok_or_else(|| Error::new("there is no `start`"))?;
    let target = text("target")?;
    let lattice = text("lattice")?.map(|name| name.parse::<Lattice>().map_err(|e| e.at("lattice")));
    let statement = Statement {
        start: Some(&start),
        target: target.as_deref(),
        lattice: lattice.transpose()?.or(reading.lattice).or(Some(Lattice::Square)),
        symbols: reading.symbols,
        ..Statement::default()
    };
    Ok(Puzzle { name: name(object), ..statement.read_keys("")? })
}

/// `problem` with the keys that [`read`] takes.
pub fn write(problem: &Problem) -> Value {
    let board = problem.board();
    let target = match problem.target() {
        Target::Any => "any".into(),
        Target::Pattern(pegs) => diagram::write(board, pegs),
    };
    json!({ "start": diagram::write(board, problem.start()), "target": target, "lattice": board.lattice().name() })
}
