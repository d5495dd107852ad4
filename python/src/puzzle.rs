//! A puzzle with its notation, which is what Python's `Position` and `Board` hold.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use pegsolve::draw::{self, svg};
use pegsolve::host::arrays::position_of_row;
use pegsolve::host::{files, puzzles};
use pegsolve::notation::{self, BOARDS, IllegalJump, Labels, Notation, Statement, json_line};
use pegsolve::request::{Objective, Solver};
use pegsolve::{Board, Jump, Outcome, Problem, Solution};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;

use crate::failure::{Failure, Result, guarded, parsed};

#[pyclass(frozen, module = "pegsolve._native")]
#[derive(Clone)]
pub struct Puzzle {
    pub puzzle: notation::Puzzle,
    pub notation: Notation,
}

impl Puzzle {
    pub fn board(&self) -> &Board {
        self.puzzle.problem.board()
    }

    pub fn solver(&self) -> Solver {
        solver(self.notation)
    }

    pub fn labels(&self) -> Labels {
        Labels::new(self.board(), self.notation)
    }

    /// The two ends of each of `jumps` and then, on a board with no lattice, its middle.
    pub fn named(&self, jumps: &[Jump]) -> Vec<Vec<String>> {
        let labels = self.labels();
        let mut middles = labels.middles(jumps).into_iter().flatten();
        labels
            .pairs(jumps)
            .into_iter()
            .map(|ends| ends.into_iter().chain(middles.next()).collect())
            .collect()
    }

    /// Plays the `written` moves, and returns their jumps and the problem that they leave.
    fn played(&self, written: &str) -> Result<(Vec<Jump>, Problem)> {
        let problem = &self.puzzle.problem;
        let play = self.labels().read_line(written, problem.start())?;
        let played = play.and_then(|(jumps, _)| problem.after(&jumps).map(|rest| (jumps, rest)));
        Ok(played.map_err(IllegalJump::into_error)?)
    }
}

#[pymethods]
impl Puzzle {
    /// Reads the `keys` of a statement, which amend the file at `path` if there is one.
    #[staticmethod]
    fn read(keys: &str, path: Option<PathBuf>, may_be_full: bool) -> Result<Self> {
        let statement = Statement { may_be_full, ..parsed(keys)? };
        let notation = statement.reading()?.notation;
        let name = statement.name.clone();
        let mut puzzle = guarded(|| Ok(puzzles::read(path.as_deref(), statement)?))?;
        puzzle.name = name.or(puzzle.name);
        Ok(Self { puzzle, notation })
    }

    /// This puzzle with the goal, the moves and the notation of these `keys`.
    fn amended(&self, keys: &str) -> Result<Self> {
        let mut statement: Statement = parsed(keys)?;
        statement.notation.get_or_insert(self.notation.name().into());
        statement.check_no_network()?;
        let reading = statement.reading()?;
        let mut puzzle = guarded(|| Ok(self.puzzle.clone().amended(reading)?))?;
        puzzle.name = statement.name.clone().or(puzzle.name);
        Ok(Self { puzzle, notation: reading.notation })
    }

    #[staticmethod]
    fn restored(saved: &str, notation: &str) -> Result<Self> {
        Ok(Self { puzzle: notation::Puzzle::restored(saved)?, notation: notation.parse()? })
    }

    fn saved(&self) -> String {
        self.puzzle.saved()
    }

    fn notation(&self) -> &'static str {
        self.notation.name()
    }

    fn play(&self, written: &str) -> Result<Self> {
        let ((jumps, problem), mut next) = (guarded(|| self.played(written))?, self.clone());
        next.puzzle.problem = problem;
        next.puzzle.played.extend(jumps);
        Ok(next)
    }

    /// The puzzle as it was this many `jumps` ago.
    fn undo(&self, jumps: i64) -> Result<Self> {
        let (played, mut earlier) = (self.puzzle.played.len(), self.clone());
        let kept = usize::try_from(jumps).ok().and_then(|jumps| played.checked_sub(jumps));
        let refused = || {
            Failure::invalid(format!(
                "cannot undo {jumps} of {}",
                notation::counted(played, "jump")
            ))
        };
        earlier.puzzle.played.truncate(kept.ok_or_else(refused)?);
        let problem = self.puzzle.whole_game().after(&earlier.puzzle.played);
        earlier.puzzle.problem = problem.map_err(IllegalJump::into_error)?;
        Ok(earlier)
    }

    /// A new game on the same board and with the same goal, from the pegs of one `row` of an array.
    fn with_pegs(&self, row: &[u8]) -> Result<Self> {
        let own = &self.puzzle.problem;
        let mut problem = Problem::new(self.board().clone(), position_of_row(row), own.target())?;
        if let Some(hole) = own.survivor() {
            problem = problem.with_survivor(hole)?;
        }
        let mut puzzle = notation::Puzzle::new(problem);
        puzzle.has_target = self.puzzle.has_target;
        Ok(Self { puzzle, ..*self })
    }

    /// The pegs as one row of an array.
    fn row<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        let has_peg = |hole| u8::from(self.puzzle.problem.start().contains(hole));
        PyByteArray::new(py, &Vec::from_iter(self.board().holes().map(has_peg)))
    }

    fn pegs(&self) -> Vec<String> {
        let labels = self.labels();
        self.puzzle.problem.start().iter().map(|hole| labels.hole(hole)).collect()
    }

    fn survivor(&self) -> Option<String> {
        self.puzzle.problem.survivor().map(|hole| self.labels().hole(hole))
    }

    fn legal_jumps(&self) -> Vec<Vec<String>> {
        self.named(&self.puzzle.problem.legal_jumps())
    }

    fn history(&self) -> Vec<Vec<String>> {
        self.named(&self.puzzle.played)
    }

    fn is_won(&self) -> bool {
        self.puzzle.problem.target().is_met_by(self.puzzle.problem.start())
    }

    /// Whether `other` has the same board and target, and a survivor only if this has one.
    fn has_goal_of(&self, other: &Self) -> bool {
        let goal = |it: &Problem| (it.board().clone(), it.target(), it.survivor().is_some());
        goal(&self.puzzle.problem) == goal(&other.puzzle.problem)
    }

    fn has_board_of(&self, other: &Self) -> bool {
        self.board() == other.board()
    }

    fn points(&self) -> Vec<(f64, f64)> {
        self.board().holes().map(|hole| self.board().point(hole)).collect()
    }

    fn without_history(&self) -> Self {
        let mut rest = self.clone();
        rest.puzzle.played.clear();
        rest
    }

    fn has_listed_goals(&self) -> bool {
        self.puzzle.problem.has_listed_goals()
    }

    fn goal(&self) -> String {
        self.labels().goal(&self.puzzle.problem)
    }

    /// The keys that state the whole game with the jumps played, as JSON. They name their own notation and signs,
    /// so that those of a batch do not change their meaning.
    fn statement(&self) -> String {
        let mut keys = Statement { name: self.puzzle.name.clone(), ..Statement::of(&self.puzzle) };
        keys.notation = Some(Notation::Cells.name().into());
        keys.symbols = keys.start.as_ref().map(|_| "o._".into());
        json!(keys).to_string()
    }

    /// What there is to know about the board, as JSON.
    fn board_facts(&self) -> String {
        let (board, labels) = (self.board(), self.labels());
        let indices = |jump: &Jump| [jump.from, jump.over, jump.to].map(|hole| hole.index());
        json!({
            "name": board.name(), "lattice": board.lattice().name(), "description": board.to_string(),
            "holes": Vec::from_iter(board.holes().map(|hole| labels.hole(hole))),
            "cells": Vec::from_iter(board.holes().map(|hole| board.cell(hole))),
            "jumps": Vec::from_iter(board.jumps().iter().map(indices)),
        })
        .to_string()
    }

    fn board_text(&self) -> String {
        let labels = self.labels();
        draw::board(self.board(), |hole| labels.hole(hole))
    }

    fn board_svg(&self) -> Result<String> {
        guarded(|| Ok(svg::board(&self.labels())))
    }

    fn text(&self) -> String {
        let sign = |hole| if self.puzzle.problem.start().contains(hole) { "●" } else { "·" }.into();
        draw::with_rulers(&self.labels(), sign, str::to_owned)
    }

    fn svg(&self) -> Result<String> {
        guarded(|| Ok(svg::puzzle(&self.puzzle, &self.labels())))
    }

    /// Draws the `written` play, which a search has found.
    fn play_svg(&self, written: &str, optimal: bool, animate: bool) -> Result<Option<String>> {
        let mut play = Solution::from(self.played(written)?.0);
        play.optimal = optimal;
        guarded(|| Ok(svg::outcome(&self.puzzle, &Outcome::Solved(play), &self.labels(), animate)))
    }

    /// The puzzle as a search for the fewest or the most pegs takes it.
    fn without_target(&self) -> Result<Self> {
        let mut open = self.clone();
        open.puzzle.problem = Objective::FewestPegs.applied_to(&self.puzzle.problem)?;
        Ok(open)
    }

    fn to_json(&self) -> String {
        json_line(&self.puzzle)
    }

    fn to_toml(&self) -> String {
        self.puzzle.to_toml()
    }

    fn to_pddl(&self) -> Result<String> {
        guarded(|| Ok(self.puzzle.to_pddl()?))
    }

    fn to_pddl_plan(&self, written: &str) -> Result<String> {
        guarded(|| Ok(self.puzzle.to_pddl_plan(&self.played(written)?.0)?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.puzzle.problem == other.puzzle.problem
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.puzzle.problem.start().hash(&mut hasher);
        hasher.finish()
    }
}

/// A solver that answers in this `notation`.
pub fn solver(notation: Notation) -> Solver {
    let mut solver = Solver::default();
    solver.notation = notation;
    solver
}

#[pyfunction]
pub fn catalogue() -> Vec<Puzzle> {
    let puzzles = notation::catalogue::all().into_iter();
    puzzles.map(|puzzle| Puzzle { puzzle, notation: Notation::Cells }).collect()
}

#[pyfunction]
pub fn boards() -> Vec<&'static str> {
    BOARDS.iter().map(|&(name, ..)| name).collect()
}

/// Whether `text` is the name of a board, and not of a puzzle.
#[pyfunction]
pub fn is_board(text: &str) -> bool {
    Board::named(text.trim()).is_ok() && notation::catalogue::get(text.trim()).is_none()
}

/// Whether `text` is read as graph6, and not as a name or a diagram.
#[pyfunction]
pub fn is_graph6(text: &str) -> bool {
    let keys = Statement { puzzle: Some(text.into()), may_be_full: true, ..Statement::default() };
    Board::of_graph6(text)
        .is_ok_and(|graph| keys.read().is_ok_and(|it| *it.problem.board() == graph))
}

/// Whether `text` is to be taken for the name of a file, rather than for a problem.
#[pyfunction]
pub fn is_file(text: &str) -> bool {
    !text.contains('\n') && files::has_known_extension(Path::new(text))
}
