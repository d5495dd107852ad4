//! Puzzle files: TOML that a person can edit.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::diagram;
use super::labels::Labels;
use super::puzzle::Puzzle;
use super::scheme::Notation;
use super::statement::{KEYS, LISTS, Statement};
use super::text::{quoted, suggestion};
use crate::error::{Error, Result, bail};
use crate::game::{Lattice, Position, Target};

/// The newest version of the file format, which adds boards with no lattice. Version 2 added `finish_on`, `reach`,
/// `clear` and `survivor`. A puzzle is written in the first version that can hold it, which older releases can read.
const FORMAT: i64 = 3;
/// The keys that say nothing about the problem.
const OTHER_KEYS: [&str; 7] =
    ["format", "name", "title", "other_names", "other-names", "source", "certainty"];

/// Whether a line of `text` sets one of the keys that make a puzzle.
pub(super) fn is_puzzle_file(text: &str) -> bool {
    text.lines().filter_map(|line| line.split_once('=')).any(|(key, value)| {
        let key = key.trim().to_ascii_lowercase();
        // `board = [[…` and `board = np.array([[…` are a program's nested lists.
        let rest = value.trim_start_matches(|c: char| c.is_alphabetic() || " \t._".contains(c));
        let is_list = value.trim().is_empty() || rest.starts_with(['[', '(', '{']);
        ["format", "title", "vacant", "pegs", "target", "graph", "graph6", "edges"].contains(&&*key)
            // `lines = ["oo.", …` is a program's rows of signs.
            || key == "lines" && !text.contains('.')
            || ["finish_on", "finish-on", "reach", "clear", "survivor"].contains(&&*key) && !is_list
            || ["board", "start"].contains(&&*key) && !is_list
    })
}

/// Reads a puzzle file, where `read_keys` turns the keys of its problem into a puzzle.
pub fn read(text: &str, read_keys: impl Fn(&Statement) -> Result<Puzzle>) -> Result<Puzzle> {
    let line_at = |at: usize| text.get(..at).unwrap_or("").matches('\n').count() + 1;
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let key = text.lines().nth(line - 1).and_then(|line| line.split_once('='));
        let key = key.map_or(String::new(), |(key, _)| format!("{}: ", quoted(key.trim())));
        Error::new(key + error.message().trim()).at_line(line)
    })?;
    let fault = |key: &str, expected: &str| {
        let (key, value) = table.get_key_value(key).expect("only a key that is there is at fault");
        let (line, found) = (line_at(key.span().start), quoted(&value.to_string()));
        Error::new(format!("`{key}` must be {expected}, not {found}")).at_line(line)
    };
    // A later version may have other keys, so the version is judged first.
    match table.get("format") {
        None | Some(Value::Integer(1..=FORMAT)) => {}
        Some(Value::String(format)) if matches!(format.parse(), Ok(1..=FORMAT)) => {}
        Some(Value::Integer(format)) => {
            bail!("this is a puzzle file of format {format}; this release reads 1 to {FORMAT}")
        }
        Some(_) => return Err(fault("format", "the number 1, 2 or 3")),
    }
    // A misspelt key is an error: a lost `target` would quietly be another puzzle.
    let known = || KEYS.iter().copied().chain(OTHER_KEYS);
    if let Some(key) = table.keys().find(|key| known().all(|known| known != key.get_ref())) {
        let (name, hint) = (quoted(key.get_ref()), suggestion(key.get_ref(), known()));
        let line = line_at(key.span().start);
        bail!(line = line, "line {line}: unknown field {name}{hint}");
    }
    let texts = |key: &str, expected| {
        table.get(key).map(|value| items(value).ok_or_else(|| fault(key, expected))).transpose()
    };
    let text = |key: &str| match (key, table.get(key)) {
        (
            "vacant" | "pegs" | "target" | "finish_on" | "finish-on" | "reach" | "clear" | "after",
            _,
        ) => Ok(texts(key, "text, a number or a list of those")?.map(|items| items.join("\n"))),
        (_, Some(list @ (Value::Array(_) | Value::Table(_)))) if LISTS.contains(&key) => {
            serde_json::to_string(list).map(Some).map_err(Error::new)
        }
        ("start", Some(rows @ Value::Array(_))) => Ok(Some(rows.to_string())),
        (_, Some(Value::Array(_))) => Err(fault(key, "text in quotes")),
        _ => Ok(texts(key, "text in quotes")?.map(|items| items.concat())),
    };
    let keys = Statement::from_keys(text)?;
    if keys.start_count() == 0 && keys.networks().next().is_none() {
        bail!("the puzzle has no start: give `start`, `vacant` or `pegs`");
    }
    let others = if table.contains_key("other-names") { "other-names" } else { "other_names" };
    Ok(Puzzle {
        name: text("name")?,
        title: text("title")?,
        other_names: texts(others, "a list of texts")?.unwrap_or_default(),
        source: text("source")?,
        certainty: text("certainty")?,
        ..read_keys(&keys)?
    })
}

impl Puzzle {
    /// The puzzle as a puzzle file.
    pub fn to_toml(&self) -> String {
        let (problem, board) = (&self.problem, self.problem.board());
        // A JSON string is a valid TOML string. Unlike the `toml` crate's strings, it is always on one
        // line in double quotes, where `read_text` keeps special spaces, and it is safe for a terminal.
        let string = |text: &str| super::printable_json(serde_json::Value::from(text).to_string());
        let drawn = |pegs: Position| {
            let rows = diagram::write(board, pegs);
            let spaced =
                |row: &str| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
            format!("\"\"\"\n{}\"\"\"", rows.split('/').map(spaced).collect::<String>())
        };
        let listed = |holes| string(&Labels::new(board, Notation::Cells).holes(holes));
        let has_lattice = board.network().is_none();
        let target = match problem.target() {
            Target::Pattern(pegs) if pegs.len() > 1 && has_lattice => drawn(pegs),
            other => other.holes().map_or(string("any"), listed),
        };
        let others: Vec<_> = self.other_names.iter().map(|name| string(name)).collect();
        let name = board.name();
        let needs_lattice = has_lattice && (name.is_none() || board.lattice() == Lattice::Diagonal);
        let format = if !has_lattice { FORMAT } else { 2 - i64::from(problem.is_classic()) };
        let keys = if has_lattice {
            Statement::default()
        } else {
            Statement::of(&Puzzle::new(problem.clone()))
        };
        let entries = [
            ("format", Some(format.to_string())),
            ("name", self.name.as_deref().map(string)),
            ("title", self.title.as_deref().map(string)),
            ("other_names", (!others.is_empty()).then(|| format!("[{}]", others.join(", ")))),
            ("source", self.source.as_deref().map(string)),
            ("certainty", self.certainty.as_deref().map(string)),
            ("board", name.as_deref().map(string)),
            ("lattice", needs_lattice.then(|| string(board.lattice().name()))),
            ("edges", keys.edges.as_deref().map(string)),
            ("lines", keys.lines.as_deref().map(string)),
            ("points", keys.points.as_deref().map(string)),
            ("vacant", keys.vacant.as_deref().map(string)),
            ("pegs", keys.pegs.as_deref().map(string)),
            ("start", has_lattice.then(|| drawn(problem.start()))),
            (problem.target().key(), self.has_target.then_some(target)),
            ("survivor", problem.survivor().map(|hole| listed(hole.into()))),
        ];
        let line = |(key, value): (_, Option<_>)| Some(format!("{key} = {}\n", value?));
        entries.into_iter().filter_map(line).collect()
    }
}

/// The strings and whole numbers in `value`, with nested lists flattened. `None` if it holds anything
/// else.
fn items(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::String(text) => Some(vec![text.clone()]),
        Value::Integer(number) => Some(vec![number.to_string()]),
        Value::Array(list) => Some(list.iter().map(items).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}
