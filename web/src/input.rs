//! Problems and moves as JavaScript gives them.

use pegsolve::notation::{Puzzle, Statement};
use pegsolve::{Jump, Problem};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::game::labels;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** The keys of a problem in JSON. Each has the meaning of the command line's option of that name. */
export type Problem = Omit<Statement, "puzzle">;
/** The keys whose value may be a list or an object, as well as text. */
export type ListKey = "graph" | "edges" | "lines" | "points";
"#;

/// The name of a puzzle or a board, any text that the command line reads, or a problem's keys.
#[derive(Deserialize, Tsify)]
#[serde(untagged, expecting = "a problem must be a string or an object")]
#[tsify(
    type = "string | (Omit<Problem, \"after\" | \"pegs\" | ListKey> & { after?: Moves; pegs?: string | number } & { [key in ListKey]?: string | object })"
)]
pub enum Input {
    Text(String),
    Keys(Map<String, Value>),
}

/// Moves as text, as jumps that any result of this module has, or as the result itself.
#[derive(Deserialize, Tsify)]
#[serde(untagged, expecting = "moves must be a string or a list of jumps")]
#[tsify(
    type = "string | readonly ([string, string] | Jump)[] | { jumps?: [string, string][]; over?: string[] }"
)]
pub enum Moves {
    Text(String),
    Jumps(Vec<GivenJump>),
    /// A result, whose `over` has the middles of its jumps if the board has no lattice.
    Result {
        jumps: Vec<[String; 2]>,
        over: Option<Vec<String>>,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum GivenJump {
    Ends([String; 2]),
    Holes { from: String, to: String, written: Option<String> },
}

/// How to read a problem, and how to amend it. Each key has the meaning of the command line's option of that name.
#[derive(Default, Deserialize, Tsify)]
#[tsify(type = "Omit<Problem, \"after\"> & { after?: Moves }")]
pub struct Reading(Map<String, Value>);

impl Input {
    pub fn puzzle(self) -> Result<Puzzle> {
        self.puzzle_with(Statement::default())
    }

    /// Reads the problem, as amended by the keys of `statement`.
    pub fn puzzle_with(self, mut statement: Statement) -> Result<Puzzle> {
        statement.puzzle = Some(match self {
            Self::Text(text) => text,
            // An object is read as a line of a batch is, so that it may have other keys, such as those of a result.
            Self::Keys(keys) => {
                // A board that is being set up may be full.
                statement.may_be_full = true;
                with_written_moves(keys).to_string()
            }
        });
        Ok(statement.read()?)
    }
}

impl Moves {
    /// Returns the jumps of these moves from the start of `problem`. Fails if one is illegal.
    pub fn played_in(self, problem: &Problem) -> Result<Vec<Jump>> {
        let played = labels(problem.board()).read_line(&self.written(), problem.start())?;
        let (jumps, _) = played.map_err(Failure::invalid)?;
        // Only the problem knows of a survivor.
        problem.replay(&jumps).map_err(Failure::invalid)?;
        Ok(jumps)
    }

    pub fn written(self) -> String {
        let written = |jump| match jump {
            GivenJump::Holes { written: Some(written), .. } => written,
            GivenJump::Ends([from, to]) | GivenJump::Holes { from, to, .. } => {
                format!("{from}-{to}")
            }
        };
        match self {
            Self::Text(text) => text,
            Self::Jumps(jumps) => Vec::from_iter(jumps.into_iter().map(written)).join(", "),
            Self::Result { jumps, over } => {
                let mut middles = over.into_iter().flatten().map(|over| format!("-({over})-"));
                let written =
                    |ends: [String; 2]| ends.join(middles.next().as_deref().unwrap_or("-"));
                Vec::from_iter(jumps.into_iter().map(written)).join(", ")
            }
        }
    }
}

impl Reading {
    pub fn statement(self) -> Result<Statement> {
        serde_json::from_value(with_written_moves(self.0)).map_err(Failure::invalid)
    }
}

/// Returns `keys` with any list of jumps under `after` turned into text.
fn with_written_moves(mut keys: Map<String, Value>) -> Value {
    if let Some(after) = keys.get_mut("after")
        && let Ok(moves) = Moves::deserialize(&*after)
    {
        *after = moves.written().into();
    }
    Value::Object(keys)
}

pub fn puzzle(problem: Ts<Input>) -> Result<Puzzle> {
    given(problem)?.puzzle()
}

/// Returns an argument as a Rust value.
pub fn given<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> Result<T> {
    Ok(value.to_rust()?)
}

/// Returns an optional argument as a Rust value, or the default if it was left out.
pub fn or_default<T>(options: Option<Ts<T>>) -> Result<T>
where
    T: Tsify<JsType: Clone> + DeserializeOwned + Default,
{
    Ok(options.map(given).transpose()?.unwrap_or_default())
}
