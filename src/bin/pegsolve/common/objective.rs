//! What `solve` and `batch` look for: any solution, the shortest, or the best finish.

use std::path::Path;

use pegsolve::{Error, Limits, Outcome, Problem, shortest_in};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Objective {
    /// Find the fewest moves and prove it; consecutive jumps by one peg are one move
    #[arg(long)]
    pub shortest: bool,
    /// Leave the fewest pegs, anywhere, and prove it
    #[arg(long, conflicts_with_all = ["shortest", "target"])]
    pub fewest_pegs: bool,
}

impl Objective {
    /// Runs the search that was asked for. Only the one for the fewest moves uses a work folder.
    pub fn run(
        self,
        problem: &Problem,
        limits: &Limits,
        work_dir: Option<&Path>,
    ) -> Result<Outcome, Error> {
        match work_dir {
            Some(dir) if self.shortest => shortest_in(problem, limits, dir),
            None if self.shortest => Ok(pegsolve::shortest(problem, limits)),
            _ if self.fewest_pegs => Ok(pegsolve::fewest_pegs(problem, limits)),
            _ => Ok(pegsolve::solve(problem, limits)),
        }
    }
}
