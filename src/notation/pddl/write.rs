//! Writes puzzles as PDDL problems, and solutions as plans.

use crate::error::{Error, Result, Term, bail, message};
use crate::game::{Hole, Jump, Position, Target, moves};
use crate::notation::puzzle::{Domain, Puzzle};
use crate::notation::text::quoted;

impl Puzzle {
    /// Writes the jumps already played, and then `jumps`, as a plan. The plan is for the PDDL domain
    /// that the puzzle came from, or else for the sequential one. Fails if the domain's actions are not
    /// known.
    pub fn to_pddl_plan(&self, jumps: &[Jump]) -> Result<String> {
        self.problem.board().require_lattice("PDDL")?;
        let jumps = [&self.played, jumps].concat();
        match &self.planning.domain {
            Domain::Sequential => Ok(sequential_plan(self, &jumps)),
            Domain::Temporal => Ok(temporal_plan(self, &jumps)),
            Domain::Other(name) => bail!(
                "no plan can be written for the domain {}: it is neither the temporal one nor the \
                 sequential one, whose problems have (move-ended)",
                quoted(name)
            ),
        }
    }

    /// The puzzle as a problem of the sequential PDDL domain. Fails if it has a survivor, or if its goal
    /// leaves a choice of where the last peg ends.
    pub fn to_pddl(&self) -> Result<String> {
        let (problem, board) = (&self.problem, self.problem.board());
        board.require_lattice("PDDL")?;
        // The holes that the goal speaks of, and those of them that must hold a peg.
        let (stated, goal) = match problem.target() {
            Target::Pattern(pegs) => (board.full(), pegs),
            Target::Reach(holes) => (holes, holes),
            Target::Clear(holes) => (holes, Position::default()),
            Target::Any | Target::FinishOn(_) => {
                let cause =
                    message!["a PDDL goal says where the pegs end; give ", Term::Key("target")];
                return Err(Error::from(cause).with_field("target"));
            }
        };
        if problem.survivor().is_some() {
            bail!("the PDDL domain cannot tell one peg from another, so it has no survivor");
        }
        let each = |holes: Position, fact: &dyn Fn(Hole) -> String| -> String {
            holes.iter().map(|hole| format!("    {}\n", fact(hole))).collect()
        };
        let state = |holes, pegs: Position| {
            let word = |hole| if pegs.contains(hole) { "occupied" } else { "free" };
            each(holes, &|hole| format!("({} {})", word(hole), location(self, hole)))
        };
        let objects = each(board.full(), &|hole| location(self, hole) + " - location");
        let line = |&jump: &Jump| format!("    (in-line {})\n", line_of(self, jump));
        let lines: String = board.jumps().iter().map(line).collect();
        let (start, goal) = (state(board.full(), problem.start()), state(stated, goal));
        Ok(format!(
            "(define (problem pegsolve)\n  (:domain pegsolitaire-sequential)\n  (:objects\n{objects}  )\n  \
         (:init\n    (= (total-cost) 0)\n    (move-ended)\n{lines}{start}  )\n  \
         (:goal (and\n{goal}  ))\n  (:metric minimize (total-cost))\n)\n"
        ))
    }
}

fn sequential_plan(puzzle: &Puzzle, jumps: &[Jump]) -> String {
    let (mut plan, mut cost) = (String::new(), 0);
    for jumps in moves(jumps) {
        for (index, jump) in jumps.iter().enumerate() {
            let action = if index == 0 { "jump-new-move" } else { "jump-continue-move" };
            plan += &format!("({action} {})\n", line_of(puzzle, *jump));
        }
        plan += &format!("(end-move {})\n", location(puzzle, jumps[jumps.len() - 1].to));
        cost += 1;
    }
    plan + &format!("; cost = {cost} (general cost)\n")
}

/// Each jump begins as soon as the earlier ones have left its three holes.
fn temporal_plan(puzzle: &Puzzle, jumps: &[Jump]) -> String {
    /// The time from one jump to the next: 1 for the jump, and a pause that validators require.
    const STEP: f64 = 1.01;
    let mut free_from = vec![0u32; puzzle.problem.board().hole_count()];
    let schedule = |&jump: &Jump| {
        let step = jump.holes().iter().map(|hole| free_from[hole.index()]).max().unwrap_or(0);
        jump.holes().iter().for_each(|hole| free_from[hole.index()] = step + 1);
        (step, jump)
    };
    let mut steps: Vec<_> = jumps.iter().map(schedule).collect();
    steps.sort_by_cached_key(|&(step, _)| u64::from(step));
    let action = |(step, jump)| {
        format!("{:.3}: (jump {}) [1.000]\n", f64::from(step) * STEP, line_of(puzzle, jump))
    };
    steps.into_iter().map(action).collect::<String>() + "; the makespan is not minimised\n"
}

fn location(puzzle: &Puzzle, hole: Hole) -> String {
    let (column, row) = puzzle.problem.board().cell(hole);
    let named = puzzle.planning.locations.get(hole.index());
    named.cloned().unwrap_or_else(|| format!("pos-{row}-{column}"))
}

fn line_of(puzzle: &Puzzle, jump: Jump) -> String {
    [jump.from, jump.over, jump.to].map(|hole| location(puzzle, hole)).join(" ")
}
