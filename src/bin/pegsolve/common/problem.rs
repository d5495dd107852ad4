//! The options that state a problem.

use std::path::{Path, PathBuf};

use pegsolve::Problem;
use pegsolve::host::puzzles::{self, from_catalogue, named_file};
use pegsolve::notation::{Puzzle, Statement};
use pegsolve::request::require_listed_goals;

use super::{Failure, Result, Style};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Board and start")]
pub struct ProblemArgs {
    /// A catalogue name, a file, or - for standard input [default: the central game]
    #[arg(help_heading = None::<&str>, conflicts_with_all = ["vacant", "pegs", "start", "graph", "lines"])]
    pub puzzle: Option<PathBuf>,
    /// english (the default), french, 6x6, triangle5, ..., a diagram or a file
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub board: Option<String>,
    #[command(flatten)]
    pub network: NetworkArgs,
    /// Start full but for these holes: 44, or 13,15
    #[arg(long, value_name = "CELLS")]
    pub vacant: Option<String>,
    /// Start empty but for these holes
    #[arg(long, value_name = "CELLS")]
    pub pegs: Option<String>,
    /// A diagram (o peg, . empty, _ no hole, / ends a row) or a Pegs game ID
    #[arg(long, value_name = "DIAGRAM", allow_hyphen_values = true)]
    pub start: Option<String>,
    #[command(flatten)]
    pub diagram: DiagramArgs,
    /// Play these moves first: "46-44, 65-45"
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
}

// A board with no lattice.
#[derive(Clone, Debug, clap::Args)]
pub struct NetworkArgs {
    /// Or a graph: graph6, edges as "0-1 1-2", or a file with either
    #[arg(long, aliases = ["edges", "graph6"], value_name = "G", conflicts_with = "board")]
    pub graph: Option<String>,
    /// Or lines of three holes, the middle one second: "a-b-c b-c-d", or a file
    #[arg(long, value_name = "L", conflicts_with_all = ["board", "graph"])]
    pub lines: Option<String>,
    /// Where to draw the holes of either: "a 0 0, b 1 0", or a file
    #[arg(long, value_name = "P")]
    pub points: Option<String>,
}

// How boards and diagrams are read.
#[derive(Clone, Debug, clap::Args)]
pub struct DiagramArgs {
    /// square, triangular or diagonal [default: the board's own]
    #[arg(long, value_name = "L", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = ["square", "triangular", "diagonal"])]
    pub lattice: Option<String>,
    /// A diagram's signs as one word: peg, empty hole, and optionally no hole
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub symbols: Option<String>,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Goal")]
pub struct GoalArgs {
    /// Cells, a diagram, `centre` or `any` [default: the puzzle's, else any]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<String>,
    /// Or leave one peg, on any of these holes
    #[arg(long, value_name = "CELLS", conflicts_with = "target")]
    pub finish_on: Option<String>,
    /// Or bring a peg to each of these holes, whatever else is left
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["target", "finish_on"])]
    pub reach: Option<String>,
    /// Or empty these holes, whatever else is left
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["target", "finish_on", "reach"])]
    pub clear: Option<String>,
    /// The peg that starts on this hole must be the last
    #[arg(long, value_name = "CELL", conflicts_with_all = ["reach", "clear"])]
    pub survivor: Option<String>,
}

impl DiagramArgs {
    /// A statement with only the lattice, the signs and the notation.
    pub fn statement(&self, style: &Style) -> Statement {
        Statement {
            lattice: self.lattice.clone(),
            symbols: self.symbols.clone(),
            notation: Some(style.notation().name().into()),
            ..Statement::default()
        }
    }
}

impl NetworkArgs {
    pub fn is_stated(&self) -> bool {
        self.graph.is_some() || self.lines.is_some()
    }

    /// The statement `others`, with this board.
    pub fn added_to(&self, others: Statement) -> Statement {
        let Self { graph, lines, points } = self.clone();
        Statement { graph, lines, points, ..others }
    }
}

impl GoalArgs {
    /// The statement `others`, with this goal.
    pub fn added_to(&self, others: Statement) -> Statement {
        let Self { target, finish_on, reach, clear, survivor } = self.clone();
        Statement { target, finish_on, reach, clear, survivor, ..others }
    }
}

impl ProblemArgs {
    /// Whether the options give a start, rather than at most a board.
    pub fn has_start(&self) -> bool {
        self.puzzle.is_some() || [&self.vacant, &self.pegs, &self.start].iter().any(|o| o.is_some())
    }

    /// The files that the problem may be read from.
    pub fn inputs(&self) -> Vec<&Path> {
        let puzzle = self.puzzle.as_deref().filter(|path| from_catalogue(path).is_none());
        let Self { board, network: NetworkArgs { graph, lines, points }, .. } = self;
        let keys = [("board", board), ("graph", graph), ("lines", lines), ("points", points)];
        let named = keys.into_iter().filter_map(|(key, value)| named_file(key, value.as_deref()?));
        puzzle.into_iter().chain(named).collect()
    }

    /// Whether any option says something about the problem.
    pub fn is_stated(&self) -> bool {
        let others = [&self.board, &self.diagram.lattice, &self.goal.survivor, &self.after];
        self.has_start()
            || self.network.is_stated()
            || self.target_option().is_some()
            || others.iter().any(|o| o.is_some())
    }

    /// The option that states the target, if one does.
    pub fn target_option(&self) -> Option<&'static str> {
        let GoalArgs { target, finish_on, reach, clear, .. } = &self.goal;
        let all = [
            ("--target", target),
            ("--finish-on", finish_on),
            ("--reach", reach),
            ("--clear", clear),
        ];
        all.into_iter().find_map(|(option, text)| text.as_ref().and(Some(option)))
    }

    /// Reads the problem, by default the central game. A board alone starts from its usual vacancy.
    pub fn read(&self, style: &Style) -> Result<Puzzle> {
        self.read_allowing(false, style)
    }

    /// Like [`read`](Self::read). If `may_be_full` is set, a start with no empty hole is just a board.
    pub fn read_allowing(&self, may_be_full: bool, style: &Style) -> Result<Puzzle> {
        let statement = Statement {
            board: self.board.clone(),
            vacant: self.vacant.clone(),
            pegs: self.pegs.clone(),
            start: self.start.clone(),
            after: self.after.clone(),
            may_be_full,
            ..self.network.added_to(self.goal.added_to(self.diagram.statement(style)))
        };
        Ok(puzzles::read(self.puzzle.as_deref(), statement)?)
    }
}

/// Refuses holes to reach and a survivor, which `command` cannot take.
pub fn refuse_unlisted_goals(problem: &Problem, command: &str) -> Result<()> {
    require_listed_goals(problem, command)
        .map_err(|error| Failure::new(format!("{error}; solve, hint, play and verify can")))
}
