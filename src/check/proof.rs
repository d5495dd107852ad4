//! Checks the items of a proof in order: first those that *strike* (rule out) goals, and then a search.

use super::case::CountsCase;
use super::closure::Closure;
use super::ends::Ends;
use super::error::{CheckError, Result, reject_if};
use super::format::Item;
use super::moves::MoveBound;
use crate::game::Problem;
use crate::runtime::Budget;
use crate::word::with_word;

/// The part of a proof that follows [`Item::Search`].
pub trait Section {
    /// Takes the next item. Once [`Item::End`] has passed, the proof holds.
    fn take(&mut self, item: Item) -> Result;
}

/// A proof, as far as it has been read.
pub struct Proof<'a> {
    /// The start and the goals, until the search takes them over.
    ends: Option<Ends<'a>>,
    /// The bound, if this is a proof about moves. Any other proof shows that no play joins the two ends.
    moves: Option<usize>,
    search: Option<Box<dyn Section + 'a>>,
}

impl<'a> Proof<'a> {
    /// A proof that `problem` is impossible.
    pub fn of(problem: &'a Problem, budget: &'a Budget) -> Self {
        Self { ends: Some(Ends::of(problem, budget)), moves: None, search: None }
    }

    /// A proof that no solution of `problem` belongs to `case`.
    pub fn of_case(problem: &'a Problem, case: &'a CountsCase, budget: &'a Budget) -> Self {
        let mut ends = Ends::of(problem, budget);
        ends.case = Some(case);
        Self { ends: Some(ends), moves: None, search: None }
    }

    /// A proof that no play from the start of `problem` leaves fewer than `bound` pegs. It is enough to rule
    /// out `bound - 1` pegs, since a play that leaves even fewer passes through such a position.
    pub fn of_pegs(problem: &'a Problem, bound: usize, budget: &'a Budget) -> Result<Self> {
        reject_if(bound > problem.start().len(), "the start has fewer pegs than the bound")?;
        let ends = Ends::with_any(bound.saturating_sub(1), problem, budget);
        Ok(Self { ends: Some(ends), moves: None, search: None })
    }

    /// A proof that no solution of `problem` has fewer than `bound` moves.
    pub fn of_moves(problem: &'a Problem, bound: usize, budget: &'a Budget) -> Self {
        Self { moves: Some(bound), ..Self::of(problem, budget) }
    }

    /// Takes the next item. Once [`Item::End`] has passed, the proof holds.
    pub fn take(&mut self, item: Item) -> Result {
        let Some(ends) = &mut self.ends else {
            return self.search.as_mut().expect("the search has the ends").take(item);
        };
        match item {
            Item::Colouring(shades) => ends.strike_by_colouring(&shades),
            Item::Pagoda(weights) => ends.strike_by_pagoda(weights),
            Item::Goals => ends.list_goals(),
            Item::Search { follows_survivor } => {
                ends.start.survivor = ends.start.survivor.filter(|_| follows_survivor);
                let ends = self.ends.take().expect("the search has not begun");
                self.search = Some(with_word!(ends.board, W => match self.moves {
                    Some(bound) => Box::new(MoveBound::<W>::new(ends, bound)),
                    None => Box::new(Closure::<W>::new(ends)),
                }));
                Ok(())
            }
            Item::End if ends.goals.as_ref().is_some_and(Vec::is_empty) => Ok(()),
            Item::End => Err(CheckError::because("the target is not ruled out")),
            _ => Err(CheckError::out_of_place()),
        }
    }
}
