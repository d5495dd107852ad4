//! The keys that state a problem. Options, puzzle files and JSON objects all fill in this one struct.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::labels::Labels;
use super::puzzle::Puzzle;
use super::reading::Reading;
use super::scheme::Notation;
use super::text::quoted;
use super::{diagram, network};
use crate::error::{Error, Result, Term, bail, message};
use crate::game::{Board, Position, Target};

/// Declares [`Statement`] with a field for each key that a file may have, and [`KEYS`] with their names.
macro_rules! statement {
    ($($(#[$attribute:meta])* $key:ident by $deserialize:literal,)*) => {
        /// A problem as the user wrote it. [`read`](Self::read) turns it into a [`Puzzle`].
        ///
        /// It serialises without the keys that are absent. When it is deserialised, a number or a list
        /// may stand for text, and an unknown key is an error.
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub struct Statement {
            /// What results call the problem.
            #[serde(deserialize_with = "deserialize_text")]
            pub name: Option<String>,
            /// The name of a puzzle or a board, or any text that [`Puzzle::read`] takes. The other
            /// keys amend it. It is never the name of a file.
            pub puzzle: Option<String>,
            $(
                $(#[$attribute])*
                #[serde(deserialize_with = $deserialize)]
                pub $key: Option<String>,
            )*
            /// Whether a diagram with no empty hole is accepted as a board.
            #[serde(skip)]
            pub may_be_full: bool,
        }

        /// The keys that state a problem in a puzzle file or a JSON object.
        pub(super) const KEYS: &[&str] = &[$(stringify!($key),)* FINISH_ON];

        impl Statement {
            /// The statement of a file, where `text` returns the value of a key.
            pub(super) fn from_keys(text: impl Fn(&str) -> Result<Option<String>>) -> Result<Self> {
                Ok(Self { $($key: value_of(stringify!($key), &text)?,)* ..Self::default() })
            }
        }
    };
}

statement! {
    /// The name of a board, or a diagram of its shape. The default is the English board.
    board by "deserialize_text",
    /// In place of a board: a graph, as graph6 or as a list of edges. A peg jumps along any two edges.
    graph by "deserialize_list",
    /// In place of a board: a graph in graph6 or sparse6. Its vertices are named from 0.
    graph6 by "deserialize_text",
    /// In place of a board: the edges of a graph, as in `0-1 1-2`.
    edges by "deserialize_list",
    /// In place of a board: its lines of three holes, the middle one second, as in `a-b-c b-c-d`.
    lines by "deserialize_list",
    /// Where to draw each hole of a board with no lattice, as in `a 0 0, b 1 0`. `y` points up.
    points by "deserialize_list",
    /// The holes that are empty at the start; all others hold a peg.
    vacant by "deserialize_text",
    /// The holes that hold a peg at the start; all others are empty.
    pegs by "deserialize_text",
    /// A diagram of the board and the pegs at the start.
    start by "deserialize_text",
    /// The pegs that must remain: a list of holes, a diagram, `centre`, or `any` for one peg anywhere.
    target by "deserialize_text",
    /// In place of a target: the holes where the last peg may stand.
    #[serde(alias = "finish-on")]
    finish_on by "deserialize_text",
    /// In place of a target: the holes that must hold a peg, whatever else is left.
    reach by "deserialize_text",
    /// In place of a target: the holes that must be empty, whatever else is left.
    clear by "deserialize_text",
    /// The hole, before any moves, of the peg that must be the last.
    survivor by "deserialize_text",
    /// `square`, `triangular` or `diagonal`, if the lattice is not the board's own.
    lattice by "deserialize_text",
    /// The signs of the diagrams, as one word: peg, empty hole, and optionally no hole.
    symbols by "deserialize_text",
    /// The name of the [`Notation`] in which holes and moves are written.
    notation by "deserialize_text",
    /// The moves to play first.
    after by "deserialize_text",
}

/// The other spelling of `finish_on` that files may use.
const FINISH_ON: &str = "finish-on";

fn value_of(
    key: &'static str,
    text: impl Fn(&str) -> Result<Option<String>>,
) -> Result<Option<String>> {
    let text = |spelling| text(spelling).map_err(|error| error.with_field(key));
    let value = text(key)?;
    let other = if key == "finish_on" { text(FINISH_ON)? } else { None };
    if value.is_some() && other.is_some() {
        return Err(Error::new("give only one of `finish_on` and `finish-on`").with_field(key));
    }
    Ok(value.or(other))
}

/// The value of a key in JSON, as text. A number or a list is taken as it is written.
pub(super) fn json_text(value: &Value) -> Result<Option<String>> {
    match value {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        Value::Number(_) | Value::Array(_) => Ok(Some(value.to_string())),
        _ => bail!("{} is not text", quoted(&value.to_string())),
    }
}

fn deserialize_text<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    json_text(&Value::deserialize(source)?).map_err(D::Error::custom)
}

/// The keys whose value may be a list or a table of any shape. They have their own readers.
pub(super) const LISTS: [&str; 4] = ["graph", "edges", "lines", "points"];

/// Like [`json_text`], for the value of `key`. One of the [`LISTS`] may be an object too.
pub(super) fn json_text_of(key: &str, value: &Value) -> Result<Option<String>> {
    if value.is_object() && LISTS.contains(&key) {
        Ok(Some(value.to_string()))
    } else {
        json_text(value)
    }
}

fn deserialize_list<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    json_text_of(LISTS[0], &Value::deserialize(source)?).map_err(D::Error::custom)
}

impl Statement {
    /// The keys of `puzzle`, in a form that is short enough for a link.
    pub fn of(puzzle: &Puzzle) -> Self {
        let game = puzzle.whole_game();
        let (board, start) = (game.board(), game.start());
        let labels = Labels::new(board, Notation::Cells).ascii();
        let list = |holes: Position| Some(labels.list(holes));
        let mut keys = Self { board: board.name(), ..Self::default() };
        let named = keys.board.as_deref().and_then(|name| Board::named(name).ok());
        if let Some([holes, points]) = network::write(board) {
            keys.edges = holes.clone().filter(|it| it.0 == "edges").map(|it| it.1);
            keys.lines = holes.filter(|it| it.0 == "lines").map(|it| it.1);
            keys.points = points.map(|it| it.1);
        } else if named.as_ref() != Some(board) {
            keys.lattice = Some(board.lattice().name().into());
        }
        match board.full() ^ start {
            _ if named.is_none() && board.network().is_none() => {
                keys.start = Some(diagram::write(board, start));
            }
            empty if (1..start.len()).contains(&empty.len()) => keys.vacant = list(empty),
            _ => keys.pegs = list(start),
        }
        match game.target() {
            Target::Any => {}
            Target::Pattern(holes) => keys.target = list(holes),
            Target::FinishOn(holes) => keys.finish_on = list(holes),
            Target::Reach(holes) => keys.reach = list(holes),
            Target::Clear(holes) => keys.clear = list(holes),
        }
        keys.survivor = game.survivor().map(|hole| labels.hole(hole));
        keys.after = (!puzzle.played.is_empty()).then(|| labels.moves(&puzzle.played).join(","));
        keys.name = puzzle.title.clone().or_else(|| puzzle.name.clone());
        keys
    }

    /// The keys that amend a puzzle from another source, for [`Puzzle::read`] and its relatives.
    /// Fails if the lattice or the notation is unknown.
    pub fn reading(&self) -> Result<Reading<'_>> {
        self.reading_with(Reading::default())
    }

    /// Like [`reading`](Self::reading), but `defaults` supplies the board, the signs, the notation and
    /// the lattice where the statement has none. A `board` keeps its own lattice.
    pub(super) fn reading_with<'a>(&'a self, defaults: Reading<'a>) -> Result<Reading<'a>> {
        let lattice = self.lattice.as_deref().map(str::parse).transpose();
        let lattice = lattice.map_err(defaults.blame("lattice"))?;
        let notation = self.notation.as_deref().map_or(Ok(defaults.notation), str::parse);
        Ok(Reading {
            board: self.board.as_deref().or(defaults.board),
            lattice: lattice.or(defaults.lattice.filter(|_| self.board.is_none())),
            symbols: self.symbols.as_deref().or(defaults.symbols),
            target: self.target.as_deref(),
            finish_on: self.finish_on.as_deref(),
            reach: self.reach.as_deref(),
            clear: self.clear.as_deref(),
            survivor: self.survivor.as_deref(),
            after: self.after.as_deref(),
            points: self.points.as_deref(),
            notation: notation.map_err(defaults.blame("notation"))?,
            may_be_full: self.may_be_full || defaults.may_be_full,
            is_full_by_default: defaults.is_full_by_default,
            origin: defaults.origin,
        })
    }

    /// Each key that states a board by its edges or lines and has a value, with that value.
    pub(crate) fn networks(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let values = [&self.graph, &self.graph6, &self.edges, &self.lines];
        network::KEYS
            .into_iter()
            .zip(values)
            .filter_map(|(key, text)| Some((key, text.as_deref()?)))
    }

    /// Fails if it states a graph or lines, since it is to amend a puzzle that has a board.
    #[doc(hidden)]
    pub fn check_no_network(&self) -> Result<()> {
        self.networks().next().map_or(Ok(()), |(key, _)| {
            let cause = message!["the puzzle has its own board; give it without ", Term::Key(key)];
            Err(Error::from(cause).with_field(key))
        })
    }

    /// How many of `vacant`, `pegs` and `start` it has. Each of them states a whole start.
    pub(super) fn start_count(&self) -> usize {
        [&self.vacant, &self.pegs, &self.start].into_iter().flatten().count()
    }
}
