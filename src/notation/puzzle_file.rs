//! Puzzle files: TOML that a person can edit.

use serde::Deserialize;
use toml::Value;

use super::diagram;
use super::labels::{Labels, Notation};
use super::puzzle::{Puzzle, Reading};
use super::statement::Statement;
use super::text::quoted;
use crate::error::{Error, Result, bail};
use crate::game::{Lattice, Position, Target};

/// The version of the layout.
const FORMAT: u32 = 1;

/// A misspelt key is an error: a lost `target` would quietly be another puzzle.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Option<u32>,
    name: Option<String>,
    title: Option<String>,
    #[serde(default, alias = "other-names")]
    other_names: Vec<String>,
    board: Option<String>,
    lattice: Option<String>,
    symbols: Option<String>,
    vacant: Option<Value>,
    pegs: Option<Value>,
    start: Option<String>,
    target: Option<Value>,
    source: Option<String>,
    certainty: Option<String>,
}

/// Whether a line of `text` sets one of the keys that make a puzzle.
pub(super) fn is_puzzle_file(text: &str) -> bool {
    text.lines().filter_map(|line| line.split_once('=')).any(|(key, value)| {
        let key = key.trim().to_ascii_lowercase();
        // `board = [[…` and `board = np.array([[…` are a program's nested lists.
        let rest = value.trim_start_matches(|c: char| c.is_alphabetic() || " \t._".contains(c));
        let is_list = value.trim().is_empty() || rest.starts_with(['[', '(', '{']);
        ["format", "title", "vacant", "pegs", "target"].contains(&&*key)
            || ["board", "start"].contains(&&*key) && !is_list
    })
}

/// Reads a puzzle file.
pub fn read(text: &str, reading: Reading) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<u32>,
    }
    let located = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        let line = before.matches('\n').count() + 1;
        Error::new(format!("line {line}: {}", error.message().trim()))
    };
    let file = toml::from_str::<File>(text).map_err(located);
    // A later version may have other keys, so the version is judged first.
    let format = match &file {
        Ok(file) => file.format,
        Err(_) => toml::from_str::<Version>(text).map_err(located)?.format,
    };
    if let Some(format) = format.filter(|&format| format != FORMAT) {
        bail!("this is a puzzle file of format {format}; this release reads {FORMAT}");
    }
    let file = file?;
    let [vacant, pegs, target] =
        [("vacant", &file.vacant), ("pegs", &file.pegs), ("target", &file.target)].map(
            |(key, value)| {
                value.as_ref().map(|value| cells(value).map_err(|e| e.at(key))).transpose()
            },
        );
    let (vacant, pegs, target) = (vacant?, pegs?, target?);
    if [&vacant, &pegs, &file.start].iter().all(|part| part.is_none()) {
        bail!("the puzzle has no start: give `start`, `vacant` or `pegs`");
    }
    let lattice =
        file.lattice.as_deref().map(str::parse).transpose().map_err(|e: Error| e.at("lattice"))?;
    let statement = Statement {
        board: file.board.as_deref(),
        vacant: vacant.as_deref(),
        pegs: pegs.as_deref(),
        start: file.start.as_deref(),
        target: target.as_deref(),
        lattice: lattice.or(reading.lattice.filter(|_| file.board.is_none())),
        symbols: file.symbols.as_deref().or(reading.symbols),
    };
    let puzzle = statement.read_keys("")?;
    let File { name, title, other_names, source, certainty, .. } = file;
    Ok(Puzzle { name, title, other_names, source, certainty, ..puzzle })
}

impl Puzzle {
    /// The puzzle as a puzzle file.
    pub fn to_toml(&self) -> String {
        let (problem, board) = (&self.problem, self.problem.board());
        // JSON's strings are TOML's too, and never span lines.
        let string = |text: &str| super::printable_json(serde_json::Value::from(text).to_string());
        let drawn = |pegs: Position| {
            let rows = diagram::write(board, pegs);
            let spaced =
                |row: &str| row.split_inclusive(|_| true).collect::<Vec<_>>().join(" ") + "\n";
            format!("\"\"\"\n{}\"\"\"", rows.split('/').map(spaced).collect::<String>())
        };
        let target = match problem.target() {
            Target::Any => string("any"),
            Target::Pattern(pegs) if pegs.len() == 1 => {
                string(&Labels::new(board, Notation::Cells).holes(pegs))
            }
            Target::Pattern(pegs) => drawn(pegs),
        };
        let others: Vec<_> = self.other_names.iter().map(|name| string(name)).collect();
        let name = board.name();
        let needs_lattice = name.is_none() || board.lattice() == Lattice::Diagonal;
        let entries = [
            ("format", Some(FORMAT.to_string())),
            ("name", self.name.as_deref().map(string)),
            ("title", self.title.as_deref().map(string)),
            ("other_names", (!others.is_empty()).then(|| format!("[{}]", others.join(", ")))),
            ("source", self.source.as_deref().map(string)),
            ("certainty", self.certainty.as_deref().map(string)),
            ("board", name.as_deref().map(string)),
            ("lattice", needs_lattice.then(|| string(board.lattice().name()))),
            ("start", Some(drawn(problem.start()))),
            ("target", self.has_target.then_some(target)),
        ];
        entries
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)))
            .collect()
    }
}

/// Cells may be a string, a number, or a list of those.
fn cells(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(label) => Ok(label.to_string()),
        Value::Array(items) => {
            Ok(items.iter().map(cells).collect::<Result<Vec<_>, _>>()?.join("\n"))
        }
        _ => bail!("{} is not a cell", quoted(&value.to_string())),
    }
}
