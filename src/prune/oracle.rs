//! The separation oracle: asks the linear program whether a position can still reach any of several goals.

use super::pagoda::Pagoda;
use super::simplex::DualSimplex;
use crate::game::{Board, Position};
use crate::runtime::Isa;

/// Each goal makes every linear program slower. With more goals than this, none is solved.
const MAX_GOALS: usize = 2048;

/// How many times longer a linear program takes on `board` than on a lattice of up to 40 holes.
pub fn lp_cost(board: &Board) -> u64 {
    // No lattice has more than eight jumps for each hole, but a graph may have hundreds.
    let (holes, jumps) = (board.hole_count() as u64, board.jumps().len() as u64);
    holes.pow(3).div_ceil(40u64.pow(3)).max(holes * holes * jumps / (8 * 40u64.pow(3)))
}

/// A pagoda, and the least that a goal weighs under it. A position that weighs less is lost.
#[derive(Clone)]
pub struct Cut {
    pub pagoda: Pagoda,
    pub floor: i32,
}

/// Finds the pagodas that rule out a fixed set of goals.
#[derive(Clone)]
pub struct Oracle {
    simplex: DualSimplex,
    goals: Vec<Position>,
}

impl Oracle {
    /// An oracle for `goals`, with any pegs left over on the `spare` holes. With no goals, or very
    /// many, it never refutes anything.
    pub fn new(board: &Board, goals: &[Position], spare: Position, isa: Isa) -> Self {
        let goals = if goals.len() <= MAX_GOALS { goals } else { &[] };
        let simplex = DualSimplex::new(board, goals, isa).with_spare(spare);
        Self { simplex, goals: goals.to_vec() }
    }

    /// A cut that shows `position` to be lost, if it finds one.
    pub fn refute(&mut self, position: Position) -> Option<Cut> {
        let pagoda = self.simplex.refute(position, *self.goals.first()?)?;
        self.floored(pagoda).filter(|cut| cut.pagoda.sum(position) < cut.floor)
    }

    /// `pagoda` with its floor for these goals.
    pub fn floored(&self, pagoda: Pagoda) -> Option<Cut> {
        let first = *self.goals.first()?;
        let gain =
            |goal: Position| pagoda.sum(goal.without(first)) - pagoda.sum(first.without(goal));
        let floor = pagoda.sum(first) + self.goals.iter().map(|&goal| gain(goal)).min()?;
        debug_assert!(self.goals.iter().all(|&goal| pagoda.sum(goal) >= floor));
        Some(Cut { pagoda, floor })
    }
}
