//! The options of `batch`.

use std::path::PathBuf;

use pegsolve::Lattice;
use pegsolve::notation::Reading;

use super::source::Shard;
use crate::commands::count::What;
use crate::common::{GoalArgs, LimitArgs, Objective, Style, lattices};

#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("spilling").args(["shortest", "what"]))]
pub struct Args {
    /// Puzzle files, JSON Lines, folders, catalogue names, or - [default: the catalogue]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub objective: Objective,
    /// Count rather than solve: solutions, winning, reachable, chance, distinct, games or dead-ends, with commas between
    #[arg(value_name = "LIST", hide_possible_values = true)]
    #[arg(long, value_delimiter = ',', ignore_case = true, conflicts_with_all = ["shortest", "fewest_pegs", "most_pegs"])]
    pub what: Vec<What>,
    /// Give hints rather than solve, and keep what is learnt; standard input is then JSON Lines, each answered at once
    #[arg(long, conflicts_with_all = ["shortest", "fewest_pegs", "most_pegs", "what", "work_dir"])]
    pub hint: bool,
    /// With --hint: stop at one winning jump
    #[arg(long, requires = "hint", conflicts_with_all = ["shortest", "fewest_pegs", "most_pegs", "what"])]
    pub first: bool,
    /// Run only share I of N: problems I, I+N, I+2N, ... with I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,
    /// Also write each result to this file, as a line of JSON, as soon as it is in
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep the decided results that --output holds, and run the rest
    #[arg(long, requires = "output")]
    pub resume: bool,
    /// With --shortest or --what: keep each problem's levels in a folder under this one until it is decided
    #[arg(long, value_name = "DIR", requires = "spilling")]
    pub work_dir: Option<PathBuf>,
    /// The target of every problem [default: each one's own, else any]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// The lattice of every problem: square, triangular or diagonal [default: each one's own]
    #[arg(hide_possible_values = true)]
    #[arg(long, value_name = "L", ignore_case = true, value_parser = lattices())]
    pub lattice: Option<Lattice>,
    /// The signs of the diagrams as one word: peg, empty hole, and optionally no hole
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub symbols: Option<String>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub style: Style,
}

impl Args {
    /// Whether another program may be asking for hints, and waiting for each answer.
    pub fn is_stream(&self) -> bool {
        self.hint && self.files.iter().any(|path| path == "-")
    }

    /// What the options say about every problem.
    pub fn reading(&self) -> Reading<'_> {
        let mut reading = self.goal.reading();
        (reading.lattice, reading.symbols) = (self.lattice, self.symbols.as_deref());
        (reading.target, reading.notation) = (self.target.as_deref(), self.style.notation());
        reading
    }
}
