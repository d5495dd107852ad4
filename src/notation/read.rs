//! Reading a puzzle from a text of any kind.

use super::puzzle::{Puzzle, Reading};
use super::statement::Statement;
use super::{json, pddl, puzzle_file};
use crate::error::{Result, bail};
use crate::game::{Lattice, Problem};

impl Problem {
    /// Reads a diagram, a puzzle file, a JSON object, a game ID of Simon Tatham's Pegs or a PDDL
    /// problem. A `lattice` replaces the one that the text implies. The default target is any hole.
    pub fn read(text: &str, lattice: Option<Lattice>) -> Result<Self> {
        Ok(Puzzle::read(text, Reading { lattice, ..Reading::default() })?.problem)
    }
}

impl Puzzle {
    /// Reads a puzzle file, a PDDL problem, a JSON object, a game ID or a diagram. The text tells
    /// which it is.
    pub fn read(text: &str, reading: Reading) -> Result<Self> {
        let text = &unfenced(text);
        json::check_not_array(text)?;
        let puzzle = if pddl::is_pddl(text) {
            pddl::read(text)?
        } else if json::is_object(text) {
            if text.lines().filter(|line| line.starts_with('{')).count() > 1 {
                bail!("this holds several problems; run it with `pegsolve batch`");
            }
            json::read(&json::parse(text)?, reading)?
        } else if puzzle_file::is_puzzle_file(text) {
            puzzle_file::read(text, reading)?
        } else {
            return Self::read_diagram(text, 0, reading);
        };
        puzzle.amended(reading)
    }

    /// Reads a diagram that follows `lines_before` lines of its file.
    pub(super) fn read_diagram(text: &str, lines_before: usize, reading: Reading) -> Result<Self> {
        let statement = Statement { start: Some(text), lines_before, ..reading.into() };
        statement.read_with(|part, error| match part {
            "start" => error,
            option => error.at(format_args!("--{option}")),
        })
    }
}

/// Whether `text` is of none of the kinds that have keys.
pub(super) fn is_diagram(text: &str) -> bool {
    !(pddl::is_pddl(text) || json::is_object(text) || puzzle_file::is_puzzle_file(text))
}

/// What is copied from a forum or a chat may come with its code fence.
pub(super) fn unfenced(text: &str) -> String {
    text.split_inclusive('\n')
        .map(|line| if line.starts_with("```") { "\n" } else { line })
        .collect()
}
