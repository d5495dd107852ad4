//! New puzzles: grown backwards from their target, then measured and filtered.
//!
//! Attempts are numbered, and what one yields depends only on the recipe, the seed and its number:
//! it uses integers, no clock, and nothing from the search but verdicts. They run side by side and
//! are taken in order, so the puzzles are the same on any machine and any number of threads.

mod difficulty;
mod grow;
mod random;
mod recipe;
mod start_symmetry;
#[cfg(test)]
mod tests;
mod unique;

use std::collections::VecDeque;

use hashbrown::HashSet;

pub use difficulty::{Chance, Difficulty};
pub use recipe::{Generated, Recipe};
pub use start_symmetry::StartSymmetry;

use self::grow::{Attempts, ReverseSearch};
use self::recipe::Plan;
use crate::error::Result;
use crate::game::{Position, Problem, Symmetry};
use crate::runtime::{Budget, Limit, Limits};
use crate::word::with_word;

/// After this many attempts in a row with no new puzzle, there are taken to be no more. Requests
/// that can be met at all seldom go a tenth as long without one.
pub const PATIENCE: usize = 4096;

/// A seeded stream of puzzles, no two of them images of each other. It ends at the count of its
/// recipe, after a limit, or when [`PATIENCE`] runs out.
pub struct Generator {
    budget: Budget,
    /// How many are still to come.
    wanted: usize,
    search: Box<dyn Attempts>,
    seed: u64,
    /// The symmetries that keep the target, and so turn a puzzle into the same puzzle.
    alike: Vec<Symmetry>,
    seen: HashSet<Position>,
    /// How many attempts have been begun, and the results of those not yet taken.
    begun: u64,
    results: VecDeque<Result<Option<Generated>, Limit>>,
}

impl Generator {
    /// Fails if it is plain that no puzzle fits `recipe`. The `limits` hold for all puzzles together.
    pub fn new(recipe: &Recipe, seed: u64, limits: &Limits) -> Result<Self> {
        let (board, full) = (&recipe.board, recipe.board.full());
        let goals = Problem::new(board.clone(), full, recipe.target)?.goals();
        let alike = board.symmetries_keeping(&goals);
        let plan = Plan::new(recipe, goals)?;
        let search =
            with_word!(board, W => Box::new(ReverseSearch::<W>::new(plan)) as Box<dyn Attempts>);
        let (budget, wanted, seen, results) =
            (Budget::new(limits), recipe.count, HashSet::new(), VecDeque::new());
        Ok(Self { budget, wanted, search, seed, alike, seen, begun: 0, results })
    }

    /// Makes the next `batch` attempts, side by side.
    fn attempt(&mut self, batch: usize) {
        let (Self { budget, search, seed, .. }, ways) = (&*self, self.budget.threads());
        let mut results = vec![None; batch];
        let ended = budget.parallel(ways, results.iter_mut().zip(self.begun..), |attempts| {
            for (result, number) in attempts {
                *result = Some(search.attempt(*seed, number, &budget.part(ways, None))?);
            }
            Ok(())
        });
        // Only a limit leaves a gap, and no puzzle after one is taken.
        self.results =
            results.into_iter().map(|result| result.map_or(ended.map(|()| None), Ok)).collect();
        self.begun += batch as u64;
    }
}

impl Iterator for Generator {
    type Item = Result<Generated, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        /// Attempts begun at once for each thread, at most: enough to even out their lengths.
        const AHEAD: usize = 32;
        let wanted = Some(std::mem::take(&mut self.wanted)).filter(|&wanted| wanted > 0)?;
        for failures in 0..PATIENCE {
            if self.results.is_empty() {
                self.attempt(wanted.max(failures / 2).min(AHEAD * self.budget.threads()));
            }
            let puzzle = match self.results.pop_front()? {
                Ok(Some(puzzle)) => puzzle,
                Ok(None) => continue,
                Err(limit) => return Some(Err(limit)),
            };
            let least = self.alike.iter().map(|s| s.position(puzzle.problem.start())).min()?;
            if self.seen.insert(least) {
                puzzle.problem.assert_solved_by(&puzzle.solution);
                self.wanted = wanted - 1;
                return Some(Ok(puzzle));
            }
        }
        None
    }
}
