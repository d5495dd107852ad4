//! What `solve` and `batch` look for: any solution, the shortest, or the best or worst finish.

use std::path::Path;

use pegsolve::{Error, Limits, Outcome, Problem, Target, shortest_in};

use super::Failure;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Best line, proved")]
pub struct Objective {
    /// Find the fewest moves; a move is a run of jumps by one peg
    #[arg(long)]
    pub shortest: bool,
    /// Leave the fewest pegs, anywhere
    #[arg(long, conflicts_with_all = ["shortest", "target", "finish_on", "reach", "survivor"])]
    pub fewest_pegs: bool,
    /// Leave the most pegs with no legal jump (fool's solitaire)
    #[arg(long, conflicts_with_all = ["shortest", "fewest_pegs", "target", "finish_on", "reach", "survivor"])]
    pub most_pegs: bool,
}

impl Objective {
    /// What is sought in place of the target, if that plays no part.
    pub fn own_goal(self) -> Option<&'static str> {
        let most = self.most_pegs.then_some("the most pegs with no legal jump");
        self.fewest_pegs.then_some("the fewest pegs").or(most)
    }

    /// `problem` as the search takes it.
    pub fn applied_to(self, problem: &Problem) -> Result<Problem, Failure> {
        match (self.own_goal(), problem.survivor()) {
            (None, _) => Ok(problem.clone()),
            (Some(goal), Some(_)) => {
                Err(Failure::new(format!("a search for {goal} cannot take the goal `survivor`")))
            }
            _ => Ok(Problem::new(problem.board().clone(), problem.start(), Target::Any)?),
        }
    }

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
            _ if self.most_pegs => Ok(pegsolve::most_pegs(problem, limits)),
            _ => Ok(pegsolve::solve(problem, limits)),
        }
    }
}
