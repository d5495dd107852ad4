//! The keys that state a problem, as puzzle files and JSON objects both have them.

use super::puzzle::{Puzzle, Reading};
use super::statement::Statement;
use crate::error::{Error, Result, bail};
use crate::game::Lattice;

/// The keys, named as the options are.
pub const KEYS: [&str; 13] = [
    "board",
    "vacant",
    "pegs",
    "start",
    "target",
    "finish_on",
    "finish-on",
    "reach",
    "survivor",
    "lattice",
    "symbols",
    "notation",
    "after",
];

/// The text of each of the [`KEYS`] that a file gives.
#[derive(Debug)]
pub struct Keys {
    pub board: Option<String>,
    pub vacant: Option<String>,
    pub pegs: Option<String>,
    pub start: Option<String>,
    pub target: Option<String>,
    pub finish_on: Option<String>,
    pub reach: Option<String>,
    survivor: Option<String>,
    lattice: Option<String>,
    symbols: Option<String>,
    notation: Option<String>,
    pub after: Option<String>,
}

impl Keys {
    pub fn new(text: impl Fn(&str) -> Result<Option<String>>) -> Result<Self> {
        Ok(Self {
            board: text("board")?,
            vacant: text("vacant")?,
            pegs: text("pegs")?,
            start: text("start")?,
            target: text("target")?,
            finish_on: match (text("finish_on")?, text("finish-on")?) {
                (Some(_), Some(_)) => bail!("give only one of `finish_on` and `finish-on`"),
                (one, other) => one.or(other),
            },
            reach: text("reach")?,
            survivor: text("survivor")?,
            lattice: text("lattice")?,
            symbols: text("symbols")?,
            notation: text("notation")?,
            after: text("after")?,
        })
    }

    /// The puzzle that they state. `reading` fills in the signs, the notation and a diagram's lattice.
    pub fn read(&self, reading: Reading) -> Result<Puzzle> {
        let lattice = self.lattice.as_deref().map(str::parse::<Lattice>).transpose();
        let lattice = lattice.map_err(|error| error.at("lattice"))?;
        let notation = self.notation.as_deref().map_or(Ok(reading.notation), str::parse);
        let statement = Statement {
            board: self.board.as_deref(),
            vacant: self.vacant.as_deref(),
            pegs: self.pegs.as_deref(),
            start: self.start.as_deref(),
            target: self.target.as_deref(),
            finish_on: self.finish_on.as_deref(),
            reach: self.reach.as_deref(),
            survivor: self.survivor.as_deref(),
            lattice: lattice.or(reading.lattice.filter(|_| self.board.is_none())),
            symbols: self.symbols.as_deref().or(reading.symbols),
            notation: notation.map_err(|error: Error| error.at("notation"))?,
            after: self.after.as_deref(),
            may_be_full: reading.may_be_full,
            lines_before: 0,
        };
        statement.read_keys("")
    }
}
