//! The options that state a problem.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pegsolve::notation::{Labels, MoveList, Notation, Puzzle, Reading, Statement, catalogue};
use pegsolve::{Jump, Lattice, Problem};

use super::{Failure, Result, files, output};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A puzzle of the catalogue, a file, or - for standard input [default: the central game]
    #[arg(conflicts_with_all = ["board", "vacant", "pegs", "start"])]
    pub puzzle: Option<PathBuf>,
    /// english, french, wiegleb, diamond41, 6x6, triangle5, hexagon3, ... [default: english]
    #[arg(long, value_name = "NAME")]
    pub board: Option<String>,
    /// Start with the board full but for these holes: 44, or 13,15
    #[arg(long, value_name = "CELLS")]
    pub vacant: Option<String>,
    /// Start with the board empty but for these holes
    #[arg(long, value_name = "CELLS")]
    pub pegs: Option<String>,
    /// Board and pegs in one: a diagram (o peg, . empty, _ no hole, / ends a row) or a Pegs game ID
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// Cells, a diagram, or `any` for one peg anywhere [default: the puzzle's own, else any]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<String>,
    /// square, triangular, or diagonal (square with diagonal jumps) [default: the board's own]
    #[arg(long, value_name = "L", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = lattices())]
    pub lattice: Option<Lattice>,
    /// The signs of a diagram as one word: peg, empty hole, and optionally no hole
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub symbols: Option<String>,
    /// Play these moves first: "46-44, 65-45"
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
}

/// The parser of `--lattice`.
pub fn lattices() -> impl TypedValueParser<Value = Lattice> {
    PossibleValuesParser::new(["square", "triangular", "diagonal"])
        .try_map(|name| name.parse::<Lattice>())
}

/// A problem as the options state it.
#[derive(Clone, Debug)]
pub struct Stated {
    /// The problem that remains after `--after`.
    pub problem: Problem,
    /// The puzzle before `--after`, with its names.
    pub puzzle: Puzzle,
    /// The jumps of `--after`.
    pub played: Vec<Jump>,
}

impl Stated {
    /// The puzzle with the problem that remains.
    pub fn remaining(&self) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.problem = self.problem.clone();
        puzzle
    }
}

impl ProblemArgs {
    /// Whether the options give a start, rather than at most a board.
    pub fn has_start(&self) -> bool {
        self.puzzle.is_some() || [&self.vacant, &self.pegs, &self.start].iter().any(|o| o.is_some())
    }

    /// Reads the problem. A board alone starts from its usual vacancy; nothing at all is the central
    /// game.
    pub fn read(&self) -> Result<Stated> {
        let puzzle = self.read_puzzle()?;
        if let Some(doubt) = &puzzle.doubt {
            output::note(&format!("warning: {doubt}"));
        }
        let (mut problem, mut played) = (puzzle.problem.clone(), Vec::new());
        if let Some(text) = &self.after {
            let labels = Labels::new(problem.board(), Notation::Cells);
            let moves = MoveList::read(text).map_err(|error| error.at("--after"))?;
            let line = moves.play(&labels, problem.start());
            let (jumps, end) = line.map_err(|illegal| Failure::at("--after", illegal))?;
            (problem, played) =
                (Problem::new(problem.board().clone(), end, problem.target())?, jumps);
        }
        Ok(Stated { problem, puzzle, played })
    }

    fn read_puzzle(&self) -> Result<Puzzle> {
        let (lattice, symbols, target) =
            (self.lattice, self.symbols.as_deref(), self.target.as_deref());
        let mut reading = Reading::default();
        (reading.lattice, reading.symbols, reading.target) = (lattice, symbols, target);
        if let Some(path) = &self.puzzle {
            if let Some(puzzle) = from_catalogue(path) {
                return Ok(puzzle?.amended(reading)?);
            }
            let puzzle = Puzzle::read(&files::read_text(path)?, reading);
            let mut puzzle = puzzle.map_err(|error| error.at(files::place(path)))?;
            puzzle.name = puzzle.name.or_else(|| files::stem(path));
            return Ok(puzzle);
        }
        let is_central = !self.has_start() && self.board.is_none();
        let mut statement = Statement::default();
        (statement.board, statement.start) = (self.board.as_deref(), self.start.as_deref());
        (statement.vacant, statement.pegs) = (self.vacant.as_deref(), self.pegs.as_deref());
        (statement.lattice, statement.symbols) = (lattice, symbols);
        statement.target = target.or(is_central.then_some("centre"));
        Ok(statement.read()?)
    }
}

/// The catalogue's puzzle of that name, unless `path` is standard input, a file, or plainly a path.
pub fn from_catalogue(path: &Path) -> Option<Result<Puzzle>> {
    let name = path.to_str().filter(|&name| name != "-")?;
    let is_drawn = name.chars().all(|c| "o._/ ".contains(c));
    let is_path =
        !is_drawn && (path.extension().is_some() || name.contains(std::path::is_separator));
    let exists = path.symlink_metadata().is_ok();
    if is_path || exists && !path.is_dir() {
        return None;
    }
    match catalogue::find(name) {
        Err(_) if exists => None,
        found => Some(found.map_err(Failure::from)),
    }
}
