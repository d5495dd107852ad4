//! A problem that is being drawn, hole by hole.

use pegsolve::notation::{Puzzle, Statement};
use pegsolve::{Error, Position, Target};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Result;
use crate::game::{Board, Goal, labels};

#[derive(Deserialize, Tsify)]
pub struct Draft {
    lattice: String,
    /// In place of a lattice: a problem on the board, whose holes are the cells.
    #[serde(default)]
    #[tsify(optional, type = "Problem")]
    network: Option<Statement>,
    goal: Goal,
    cells: Vec<Cell>,
}

/// A hole of a draft. Columns and rows may begin anywhere.
#[derive(Deserialize, Tsify)]
pub struct Cell {
    column: i32,
    row: i32,
    peg: bool,
    target: bool,
    survivor: bool,
}

#[derive(Serialize, Tsify)]
pub struct Composed {
    board: Board,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "Problem")]
    problem: Option<Statement>,
    /// Why it is no problem yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

impl Draft {
    /// Fails only if the cells are no board.
    pub fn compose(&self) -> Result<Composed> {
        let cells = self.cells.iter().map(|cell| (cell.column, cell.row));
        let board = match &self.network {
            Some(keys) => {
                Statement { may_be_full: true, ..keys.clone() }.read()?.problem.board().clone()
            }
            None => pegsolve::Board::new(cells, self.lattice.parse()?)?,
        };
        let problem = self.problem(&board);
        Ok(Composed {
            board: Board::of(&labels(&board)),
            fault: problem.as_ref().err().map(Error::to_string),
            problem: problem.ok().map(|problem| Statement::of(&Puzzle::new(problem))),
        })
    }

    fn problem(&self, board: &pegsolve::Board) -> std::result::Result<pegsolve::Problem, Error> {
        let least = |axis: fn(&Cell) -> i32| self.cells.iter().map(axis).min().unwrap_or(0);
        let (left, top) = (least(|cell| cell.column), least(|cell| cell.row));
        let holes = |has: fn(&Cell) -> bool| -> Position {
            let cells = self.cells.iter().filter(|cell| has(cell));
            cells.filter_map(|cell| board.hole_at(cell.column - left, cell.row - top)).collect()
        };
        let marked = holes(|cell| cell.target);
        let target = match self.goal {
            Goal::Any => Target::Any,
            Goal::Pattern => Target::Pattern(marked),
            Goal::FinishOn => Target::FinishOn(marked),
            Goal::Reach => Target::Reach(marked),
            Goal::Clear => Target::Clear(marked),
        };
        let problem = pegsolve::Problem::new(board.clone(), holes(|cell| cell.peg), target)?;
        holes(|cell| cell.survivor).iter().try_fold(problem, pegsolve::Problem::with_survivor)
    }
}
