//! The fewest and the most pegs that can be left, from one start or from every single vacancy of a board.

use std::time::Duration;

use super::bitmap;
use crate::analyse::rounds::{growing, in_rounds};
use crate::game::{Board, Position, Problem, Target};
use crate::outcome::{Check, Outcome};
use crate::runtime::{Budget, Limit, Limits};
use crate::solve::{fewest_pegs_within, most_pegs_within};

/// Under a time limit, each question first gets this much time, and four times as much in each later round.
const FIRST_SLICE: Duration = Duration::from_millis(50);

/// The pegs that can be left from one start. A number is `None` if it was not asked for, or a limit came first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PegsLeft {
    /// The pegs at the start.
    pub start: Position,
    /// The fewest pegs that any play leaves.
    pub fewest: Option<usize>,
    /// The most pegs that a play can leave with no legal jump.
    pub most: Option<usize>,
}

/// The [`PegsLeft`] from each of some starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PegSurvey {
    /// An entry for each start. In a survey of a board, they are in the reading order of their vacancies.
    pub starts: Vec<PegsLeft>,
    /// Whether the independent checker accepted the proofs of the fewest pegs, if there are such proofs. On a board
    /// of up to 24 holes there are none, since every position is gone through.
    pub check: Option<Check>,
    /// The limit that left a number unknown, if one did.
    pub limit: Option<Limit>,
}

impl PegSurvey {
    /// Surveys `start` or, if that is `None`, each start of one vacancy on `board`. It finds the `fewest` pegs, the
    /// `most`, or both.
    pub fn new(
        board: &Board,
        start: Option<Position>,
        [fewest, most]: [bool; 2],
        limits: &Limits,
    ) -> Self {
        Self::within(board, start, [fewest, most], &Budget::new(limits))
    }

    pub(crate) fn within(
        board: &Board,
        start: Option<Position>,
        wanted: [bool; 2],
        budget: &Budget,
    ) -> Self {
        let full = board.full();
        let vacancies = || board.holes().map(|hole| full ^ hole.into()).collect();
        let starts: Vec<_> = start.map_or_else(vacancies, |start| vec![start]);
        let open = starts.iter().map(|&start| PegsLeft { start, fewest: None, most: None });
        let mut survey = Self { starts: open.collect(), check: None, limit: None };
        if board.hole_count() > budget.options.bitmap_holes.clamp(1, bitmap::MAX_HOLES) {
            survey.search(board, wanted, budget);
            return survey;
        }
        match bitmap::pegs_left(board, &starts, budget) {
            Ok(all) => {
                for (left, pegs) in survey.starts.iter_mut().zip(all) {
                    (left.fewest, left.most) =
                        (wanted[0].then_some(*pegs.start()), wanted[1].then_some(*pegs.end()));
                }
            }
            Err(limit) => survey.limit = Some(limit),
        }
        survey
    }

    /// Puts each question to the solver, for one of each set of starts that are images of each other.
    fn search(&mut self, board: &Board, wanted: [bool; 2], budget: &Budget) {
        let least =
            |start| board.symmetries().iter().map(|symmetry| symmetry.position(start)).min();
        let keys = Vec::from_iter(self.starts.iter().map(|left| least(left.start)));
        let firsts = (0..keys.len()).filter(|&at| !keys[..at].contains(&keys[at]));
        let kinds = [0, 1].into_iter().filter(|&kind| wanted[kind]);
        let questions = kinds.flat_map(|kind| firsts.clone().map(move |at| (kind, at))).collect();
        let first = budget.time_left().map_or(Duration::MAX, |_| FIRST_SLICE);
        let ended = in_rounds(questions, growing(first, 4), budget, |(kind, at), slice| {
            let start = self.starts[at].start;
            let problem =
                Problem::new(board.clone(), start, Target::Any).expect("the start has a peg");
            let search = [fewest_pegs_within, most_pegs_within][kind];
            let play = match search(&problem, &budget.part(1, Some(slice))) {
                Outcome::Solved(play) => play,
                other => return Ok(other.limit() == Some(Limit::Time)),
            };
            self.check = self.check.into_iter().chain(play.check).reduce(Check::and);
            for (left, _) in self.starts.iter_mut().zip(&keys).filter(|(_, key)| **key == keys[at])
            {
                *[&mut left.fewest, &mut left.most][kind] = Some(start.len() - play.jumps.len());
            }
            Ok(false)
        });
        let is_open = self
            .starts
            .iter()
            .any(|left| [left.fewest, left.most].map(|it| it.is_some()) != wanted);
        self.limit = is_open.then(|| ended.err().unwrap_or(Limit::Memory));
    }
}
