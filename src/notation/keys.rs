//! The keys that state a problem, as puzzle files and JSON objects both have them.

use super::puzzle::{Puzzle, Reading};
use super::statement::Statement;
use crate::error::{Error, Result};
use crate::game::Lattice;

/// The keys, named as the options are.
pub const KEYS: [&str; 9] =
    ["board", "vacant", "pegs", "start", "target", "lattice", "symbols", "notation", "after"];

/// The text of each of the [`KEYS`] that a file gives.
#[derive(Debug)]
pub struct Keys {
    pub board: Option<String>,
    pub vacant: Option<String>,
    pub pegs: Option<String>,
    pub start: Option<String>,
    pub target: Option<String>,
    lattice: Option<String>,
    symbols: Option<String>,
    notation: Option<String>,
    pub after: Option<String>,
}

impl Keys {
    pub fn new(text: impl Fn(&str) -> Result<Option<String>>) -> Result<Self> {
        let [board, vacant, pegs, start, target, lattice, symbols, notation, after] =
            KEYS.map(text);
        Ok(Self {
            board: board?,
            vacant: vacant?,
            pegs: pegs?,
            start: start?,
            target: target?,
            lattice: lattice?,
            symbols: symbols?,
            notation: notation?,
            after: after?,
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
