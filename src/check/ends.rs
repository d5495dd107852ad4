//! The start and the goals of a proof. Colourings and pagodas *strike* goals, which means rule them out.

use super::case::CountsCase;
use super::error::{Result, reject_if};
use super::pagodas::Weights;
use crate::game::{Board, Marked, Position, Problem};
use crate::runtime::{Budget, Reservation};
use crate::word::{U256, Word};

/// The goals of a bound on the pegs can be listed only if there are at most this many ways to place the pegs.
pub const MAX_SETS: f64 = 300_000.0;

/// The number of ways to place `pegs` pegs on `board`.
pub fn sets_of(board: &Board, pegs: usize) -> f64 {
    (0..pegs).map(|i| (board.hole_count() - i) as f64 / (i + 1) as f64).product()
}

/// The two ends of a game, between which a proof rules out some or all plays.
pub struct Ends<'a> {
    pub board: &'a Board,
    pub budget: &'a Budget,
    pub start: Marked,
    /// The goals that are not yet struck. `None` means that every position with `pegs` pegs is a goal.
    pub goals: Option<Vec<Position>>,
    /// The number of pegs of each goal.
    pub pegs: usize,
    /// The *spare* holes, which may be full or empty when the game is won.
    pub spare: Position,
    /// If this is set, the proof need rule out only the solutions of this case.
    pub case: Option<&'a CountsCase>,
    /// The colourings that came before the goals were listed.
    colourings: Vec<Position>,
    memory: Reservation<'a>,
}

impl<'a> Ends<'a> {
    pub fn of(problem: &'a Problem, budget: &'a Budget) -> Self {
        Self {
            board: problem.board(),
            budget,
            start: problem.marked_start(),
            goals: Some(problem.goals()),
            pegs: problem.target().pegs(),
            spare: problem.spare(),
            case: None,
            colourings: Vec::new(),
            memory: budget.reserve_nothing(),
        }
    }

    /// The start of `problem`, with every position of `pegs` pegs as a goal.
    pub fn with_any(pegs: usize, problem: &'a Problem, budget: &'a Budget) -> Self {
        let (start, spare) = (problem.start().into(), Position::default());
        Self { start, goals: (pegs == 0).then(Vec::new), pegs, spare, ..Self::of(problem, budget) }
    }

    /// Whether every position that wins is in the list of goals, so that play can go backwards from them.
    pub fn are_all_listed(&self) -> bool {
        self.goals.is_some() && self.spare.is_empty()
    }

    /// Strikes the goals that differ from the start in the parity of their pegs on the holes marked 1.
    pub fn strike_by_colouring(&mut self, shades: &[i32]) -> Result {
        let has_spare = !self.spare.is_empty();
        reject_if(has_spare, "a colouring strikes nothing where pegs may be left over")?;
        reject_if(shades.iter().any(|it| !(0..=1).contains(it)), "a colouring has only 0 and 1")?;
        let shaded = Position::from_iter(self.board.holes().filter(|h| shades[h.index()] == 1));
        let is_odd = |holes: [_; 3]| holes.iter().fold(false, |odd, &h| odd ^ shaded.contains(h));
        let has_odd_line = self.board.jumps().iter().any(|j| is_odd([j.from, j.over, j.to]));
        let fault = "this is no colouring: a line of three has an odd number of its holes";
        reject_if(has_odd_line, fault)?;
        if let Some(goals) = &mut self.goals {
            goals.retain(|&goal| ((goal ^ self.start.pegs) & shaded).len().is_multiple_of(2));
        } else {
            let has_enough = self.colourings.len() == self.board.hole_count();
            reject_if(has_enough, "no board needs more colourings than it has holes")?;
            self.colourings.push(shaded);
        }
        Ok(())
    }

    /// Strikes the goals that outweigh the start.
    pub fn strike_by_pagoda(&mut self, weights: Vec<i32>) -> Result {
        let weights = Weights::new(weights, self)?;
        let most = weights.sum(self.start.pegs);
        self.goals.iter_mut().for_each(|goals| goals.retain(|&goal| weights.sum(goal) <= most));
        Ok(())
    }

    /// Lists the positions of `pegs` pegs that the colourings so far do not strike.
    pub fn list_goals(&mut self) -> Result {
        reject_if(self.goals.is_some(), "the goals are listed already")?;
        reject_if(sets_of(self.board, self.pegs) > MAX_SETS, "there are too many goals to list")?;
        // Bit `i` says whether colouring `i` has an odd number of the pegs.
        let parities = |pegs: Position| {
            let odd = (0..).zip(&self.colourings).filter(|&(_, &c)| (c & pegs).len() % 2 == 1);
            odd.fold(U256::ZERO, |bits, (index, _)| bits | U256::bit(index))
        };
        let holes = Vec::from_iter(self.board.holes().map(|h| (h.into(), parities(h.into()))));
        let mut goals = Vec::new();
        choose(&holes, self.pegs, (Position::default(), parities(self.start.pegs)), &mut goals);
        self.memory.resize(size_of_val(&goals[..]))?;
        self.goals = Some(goals);
        Ok(())
    }
}

/// Adds to `goals` each way to extend `chosen` by `more` of `holes` so that no colouring strikes the result.
/// Bit `i` of `odd` says that `chosen` and the start differ in parity under colouring `i`.
fn choose(
    holes: &[(Position, U256)],
    more: usize,
    (chosen, odd): (Position, U256),
    goals: &mut Vec<Position>,
) {
    if more == 0 {
        return goals.extend(odd.is_zero().then_some(chosen));
    }
    for first in 0..=holes.len() - more {
        let (hole, parities) = holes[first];
        choose(&holes[first + 1..], more - 1, (chosen | hole, odd ^ parities), goals);
    }
}
