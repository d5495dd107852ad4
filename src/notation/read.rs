//! Reading a puzzle from a text of any kind.

use super::puzzle::{Puzzle, Reading};
use super::statement::{Statement, read_target};
use super::{boards, json, pddl, puzzle_file};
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
        // What is copied from a forum or a chat may come with its code fence.
        let unfenced = |line| if str::starts_with(line, "```") { "\n" } else { line };
        let text = &text.split_inclusive('\n').map(unfenced).collect::<String>();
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
            let Reading { lattice, symbols, .. } = reading;
            let statement =
                Statement { start: Some(text), lattice, symbols, ..Statement::default() };
            statement.read_with(|_, error| error)?
        };
        puzzle.amended(reading)
    }

    /// This puzzle with the lattice and the target of `reading`, where it has them.
    pub fn amended(mut self, reading: Reading) -> Result<Self> {
        let own = self.problem.board();
        let board = boards::on_lattice(own, reading.lattice.unwrap_or(own.lattice()))?;
        let target = reading.target.map(|text| read_target(text, &board, reading.symbols));
        let target = target.transpose().map_err(|error| error.at("--target"))?;
        self.has_target |= target.is_some();
        self.problem =
            Problem::new(board, self.problem.start(), target.unwrap_or(self.problem.target()))?;
        Ok(self)
    }
}
