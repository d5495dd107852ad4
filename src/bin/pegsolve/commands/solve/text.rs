//! The result of `solve`, for people.

use pegsolve::notation::Puzzle;
use pegsolve::{Jump, Limit, Outcome, Position, Solution, Undecided};

use super::{Args, explain};
use crate::common::{Tone, counted, describe, output, paint};

pub struct Text<'a> {
    pub puzzle: &'a Puzzle,
    pub args: &'a Args,
    pub seconds: f64,
}

impl Text<'_> {
    /// The problem as it was read, and its outcome.
    pub fn of(&self, outcome: &Outcome) -> String {
        let (Self { puzzle, args, .. }, time) = (self, output::duration(self.seconds));
        let problem = match args.objective.own_goal() {
            Some(goal) => describe::problem_with_goal(puzzle, goal, &args.common.style),
            None => describe::problem(puzzle, &args.common.style),
        };
        problem
            + &match outcome {
                Outcome::Solved(solution) => self.solved(solution, &time),
                Outcome::Impossible(refutation) => {
                    let reason =
                        explain::refutation(&puzzle.problem, refutation, &args.common.style);
                    format!("{} (proved in {time}).\n{reason}", paint(Tone::Bad, "Impossible"))
                }
                Outcome::Unknown(undecided) => self.undecided(undecided, &time),
            }
    }

    fn solved(&self, solution: &Solution, time: &str) -> String {
        let (board, objective) = (self.puzzle.problem.board(), self.args.objective);
        let end = self.after(&solution.jumps);
        let holes = self.args.common.style.labels(board).holes(end);
        let proved = match (solution.optimal, objective.fewest_pegs) {
            (true, true) => "No line leaves fewer pegs.\n",
            (true, _) if objective.most_pegs => "No game ends with more pegs.\n",
            (true, false) => "No solution has fewer moves.\n",
            (false, _) => "",
        };
        let finish = match end.len() {
            1 if !objective.most_pegs && board.centre() == end.iter().next() => {
                format!("A perfect game: the last peg stands in the centre, on {holes}.")
            }
            1 => format!("The last peg stands on {holes}."),
            pegs => format!("{pegs} pegs are left, on {holes}."),
        };
        let (verdict, length) = (paint(Tone::Good, "Solved"), describe::length(&solution.jumps));
        format!(
            "{}{verdict} in {length}; found in {time}.\n{proved}{finish}\n",
            self.line(&solution.jumps)
        )
    }

    fn undecided(&self, undecided: &Undecided, time: &str) -> String {
        let (cause, advice) = match undecided.limit {
            Limit::Time if self.args.work_dir.is_some() => {
                ("stopped by the time limit", " The same command goes on from the work folder.")
            }
            Limit::Time => ("stopped by the time limit", " A higher --time-limit may settle it."),
            Limit::Memory => {
                ("stopped by the memory limit", " A higher --memory-limit may settle it.")
            }
            _ => ("interrupted", ""),
        };
        let mut text = undecided.best.as_ref().map_or(String::new(), |best| self.line(&best.jumps));
        text += &format!("{}: {cause} after {time}.{advice}\n", paint(Tone::Notice, "Not decided"));
        if let Some(best) = &undecided.best {
            let pegs = counted(self.after(&best.jumps).len(), "peg");
            text += &format!(
                "The best line so far has {} and leaves {pegs}.\n",
                describe::length(&best.jumps)
            );
        }
        if let Some(bound) = undecided.lower_bound {
            text += &match self.args.objective.fewest_pegs {
                true => {
                    format!("Lower bound: every line leaves at least {}.\n", counted(bound, "peg"))
                }
                false => format!(
                    "Lower bound: every solution has at least {}.\n",
                    counted(bound, "move")
                ),
            };
        }
        text
    }

    /// The moves, with the board after each under `--steps`, and an empty line.
    fn line(&self, jumps: &[Jump]) -> String {
        let (board, style) = (self.puzzle.problem.board(), &self.args.common.style);
        let list = describe::moves(jumps, &style.labels(board));
        if !self.args.steps {
            return if list.is_empty() { list } else { list + "\n" };
        }
        let moves = pegsolve::moves(jumps);
        let mut played = 0;
        let step = |(heading, jumps_of_move): (&str, &[Jump])| {
            played += jumps_of_move.len();
            let (pegs, landing) = (self.after(&jumps[..played]), jumps[played - 1].to);
            let drawing = style.map(board, |hole| match style.sign(pegs.contains(hole)) {
                sign if hole == landing => paint(Tone::Good, sign),
                sign => sign.into(),
            });
            format!("{}\n{drawing}\n", paint(Tone::Strong, heading.trim_start()))
        };
        list.lines().zip(moves).map(step).collect()
    }

    fn after(&self, jumps: &[Jump]) -> Position {
        self.puzzle.problem.replay(jumps).expect("the library returns only legal lines")
    }
}
