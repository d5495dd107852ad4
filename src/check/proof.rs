//! Follows the items of a proof: first those that strike goals, then a search, then counts.

use super::closure::Closure;
use super::counts::Cases;
use super::error::CheckError;
use super::format::Item;
use super::weights::Weights;
use crate::game::{Board, Hole, Marked, Position, Problem};
use crate::runtime::Budget;

/// A proof that a start reaches none of some goals, as far as it has been read.
pub struct Proof<'a> {
    board: &'a Board,
    start: Position,
    survivor: Option<Hole>,
    /// The holes where any pegs may be left over beside a goal.
    spare: Position,
    budget: &'a Budget,
    /// Those that are not struck.
    goals: Vec<Position>,
    search: Option<Closure<'a>>,
    counts: Option<Cases<'a>>,
}

impl<'a> Proof<'a> {
    /// `goals` must all have the same number of pegs.
    pub fn new(
        board: &'a Board,
        start: Position,
        goals: Vec<Position>,
        budget: &'a Budget,
    ) -> Self {
        let (survivor, spare, search, counts) = Default::default();
        Self { board, start, survivor, spare, budget, goals, search, counts }
    }

    /// A proof that `problem` is impossible.
    pub fn of(problem: &'a Problem, budget: &'a Budget) -> Self {
        let plain = Self::new(problem.board(), problem.start(), problem.goals(), budget);
        Self { survivor: problem.survivor(), spare: problem.spare(), ..plain }
    }

    /// The rest of it, once only these `goals` are left.
    pub fn with_goals(self, goals: Vec<Position>) -> Self {
        Self { goals, ..self }
    }

    /// Checks that `items` are all the rest of it, but for its end.
    pub fn finish(mut self, items: &[Item]) -> Result<(), CheckError> {
        items.iter().chain([&Item::End]).try_for_each(|item| self.take(item.clone()))
    }

    /// Takes the next item. Once [`Item::End`] has passed, the proof holds.
    pub fn take(&mut self, item: Item) -> Result<(), CheckError> {
        let Self { board, start, spare, budget, .. } = *self;
        budget.check()?;
        if let Some(cases) = &mut self.counts {
            return cases.take(item);
        } else if let Some(search) = self.search.take_if(|_| item == Item::Counts) {
            self.counts = Some(Cases::new(board, search.into_edges()?, budget)?);
            return Ok(());
        } else if let Some(search) = &mut self.search {
            return search.take(item);
        }
        match item {
            Item::Colouring(shades) if spare.is_empty() => {
                let shaded = colouring(&shades, board)?;
                self.goals.retain(|&goal| ((goal ^ start) & shaded).len() % 2 == 0);
            }
            Item::Pagoda(weights) => {
                let weights = Weights::new(weights, board, spare)?;
                self.goals.retain(|&goal| weights.sum(goal) <= weights.sum(start));
            }
            Item::Search { follows_survivor } => {
                let survivor = self.survivor.filter(|_| follows_survivor);
                let start = Marked { pegs: start, survivor };
                self.search = Some(Closure::new(board, start, &self.goals, spare, budget));
            }
            Item::End if self.goals.is_empty() => {}
            Item::End => return Err(CheckError::because("the target is not ruled out")),
            _ => return Err(CheckError::because("this line is out of place")),
        }
        Ok(())
    }
}

/// The holes marked 1, if no jump changes whether they hold an odd number of pegs.
fn colouring(shades: &[i32], board: &Board) -> Result<Position, CheckError> {
    let shaded: Position = board.holes().filter(|hole| shades[hole.index()] == 1).collect();
    if shades.iter().any(|shade| !(0..=1).contains(shade)) {
        Err(CheckError::because("a colouring has only 0 and 1"))
    } else if board.jumps().iter().any(|jump| (jump.holes() & shaded).len() % 2 == 1) {
        Err(CheckError::because(
            "this is no colouring: a line of three has an odd number of its holes",
        ))
    } else {
        Ok(shaded)
    }
}
