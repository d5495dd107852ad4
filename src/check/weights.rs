//! The checker's own pagodas, in integers too wide to overflow.

use super::error::CheckError;
use crate::game::{Board, Hole, Jump, Position};

/// Weights that no jump of the board raises the sum of.
pub struct Weights(Vec<i32>);

impl Weights {
    /// Pegs that are left over on the `spare` holes must not make a goal lighter.
    pub fn new(weights: Vec<i32>, board: &Board, spare: Position) -> Result<Self, CheckError> {
        let weights = Self(weights);
        if spare.iter().any(|hole| weights.of(hole) < 0) {
            return Err(CheckError::because(
                "a hole where a peg may be left has a negative weight",
            ));
        }
        match board.jumps().iter().all(|&jump| weights.loss(jump) >= 0) {
            true => Ok(weights),
            false => {
                Err(CheckError::because("these weights are no pagoda: a jump raises their sum"))
            }
        }
    }

    pub fn sum(&self, pegs: Position) -> i64 {
        pegs.iter().map(|hole| self.of(hole)).sum()
    }

    pub fn loss(&self, jump: Jump) -> i64 {
        self.of(jump.from) + self.of(jump.over) - self.of(jump.to)
    }

    fn of(&self, hole: Hole) -> i64 {
        self.0[hole.index()].into()
    }
}
