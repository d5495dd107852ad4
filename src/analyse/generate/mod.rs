//! New puzzles: grown backwards from their target, then measured and filtered.
//!
//! Attempts are numbered, and the result of each depends only on the recipe, the seed and its number. An
//! attempt ranks positions by integers and never by the clock. Attempts run in parallel, but their results
//! are taken in order, so the puzzles are the same on any machine and with any number of threads.

mod difficulty;
mod grade;
mod grow;
mod listing;
mod random;
mod recipe;
mod start_symmetry;
mod supply;
#[cfg(test)]
mod tests;
mod unique;

use std::collections::VecDeque;

use hashbrown::HashSet;

pub use difficulty::{Chance, Difficulty};
pub use recipe::{Generated, Recipe};
pub use start_symmetry::StartSymmetry;

use self::recipe::Plan;
use self::supply::Supply;
use self::unique::{UniquenessTest, is_unique};
use crate::error::{Result, bail};
use crate::game::{Board, Position, Problem, Symmetry, Target, tidy};
use crate::runtime::{Budget, Limit, Limits};

/// A seeded stream of puzzles, no two of them images of each other. It ends when the recipe's count is
/// reached, after a limit, or when no new puzzle of the last difficulty can be found.
pub struct Generator {
    budget: Budget,
    /// A recipe for each *grade*, which is a difficulty that was asked for, and the grades not yet done.
    recipes: Vec<Recipe>,
    grades: VecDeque<Grade>,
    board: Board,
    target: Target,
    /// The symmetries that keep the target, and so turn a puzzle into the same puzzle.
    alike: Vec<Symmetry>,
    /// The starts found so far, and the starts to leave out, each as its least image.
    seen: HashSet<Position>,
    avoided: HashSet<Position>,
    /// Whether a difficulty that runs dry is proved to have no other puzzle.
    pub(crate) is_exhaustive: bool,
}

/// The search for the puzzles of one recipe.
struct Grade {
    /// The number of puzzles still to make.
    wanted: usize,
    supply: Supply,
}

impl Generator {
    /// Fails if it is plain that no puzzle fits `recipe`, or if its target is [`Target::Reach`] or [`Target::Clear`]. The
    /// `limits` hold for all puzzles together.
    pub fn new(recipe: &Recipe, seed: u64, limits: &Limits) -> Result<Self> {
        Self::graded(recipe, &[], seed, limits)
    }

    /// Like [`new`](Self::new), but shares out the recipe's count among the difficulties in `grades`, if it
    /// has any. The easier puzzles come first, and get any remainder of the count.
    pub fn graded(
        recipe: &Recipe,
        grades: &[Difficulty],
        seed: u64,
        limits: &Limits,
    ) -> Result<Self> {
        Self::start(recipe, grades, recipe.unique.then_some(is_unique), seed, limits)
    }

    /// Like [`new`](Self::new), but it ignores `recipe.unique`, so the caller does not link the counting engine.
    #[doc(hidden)]
    pub fn without_counting(recipe: &Recipe, seed: u64, limits: &Limits) -> Result<Self> {
        Self::start(recipe, &[], None, seed, limits)
    }

    fn start(
        recipe: &Recipe,
        grades: &[Difficulty],
        is_unique: Option<UniquenessTest>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Self> {
        let (board, target) = (recipe.board.clone(), recipe.target);
        let problem = Problem::new(board.clone(), board.full(), target)?;
        if !problem.has_listed_goals() {
            bail!(
                "puzzles are grown from their last position, which the goal `{}` leaves open",
                problem.target().key()
            );
        }
        let (goals, recipes) = (problem.goals(), recipe.by_grade(grades));
        let grade = |recipe: &Recipe| {
            let supply = Supply::new(Plan::new(recipe, goals.clone(), seed, is_unique)?);
            Ok(Grade { wanted: recipe.count, supply })
        };
        let grades: VecDeque<_> = recipes.iter().map(grade).collect::<Result<_>>()?;
        let is_exhaustive = grades.iter().all(|grade| grade.supply.is_exhaustive);
        let alike = board.symmetries_keeping(&goals);
        let (budget, seen, avoided) = (Budget::new(limits), HashSet::new(), HashSet::new());
        Ok(Self { budget, recipes, grades, board, target, alike, seen, avoided, is_exhaustive })
    }

    /// A recipe for each difficulty that was asked for, with its share of the count.
    pub(crate) fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// Leaves out every puzzle that has the start of `problem` or of an image of it, and can end in the same
    /// way. A problem on another board has no effect.
    pub fn avoid(&mut self, problem: &Problem) {
        if *problem.board() != self.board {
            return;
        }
        let goals = problem.goals();
        for symmetry in self.board.symmetries() {
            if goals.iter().any(|&goal| self.target.is_met_by(symmetry.position(goal))) {
                self.avoided.insert(self.least_image(symmetry.position(problem.start())));
            }
        }
    }

    fn least_image(&self, start: Position) -> Position {
        self.alike.iter().map(|symmetry| symmetry.position(start)).fold(start, Position::min)
    }

    /// The next new puzzle of `grade`, unless it has no more.
    fn next_of(&mut self, grade: &mut Grade) -> Result<Option<Generated>, Limit> {
        while grade.wanted > 0
            && let Some(puzzle) = grade.supply.next(grade.wanted, &self.alike, &self.budget)?
        {
            let least = self.least_image(puzzle.problem.start());
            match (self.seen.insert(least), self.avoided.contains(&least)) {
                (false, _) => {}
                // Finding a puzzle that is to be left out shows that the supply is not yet used up.
                (true, true) => grade.supply.failures = 0,
                (true, false) => {
                    let solution = tidy(&self.board, &puzzle.solution);
                    puzzle.problem.assert_solved_by(&solution);
                    (grade.wanted, grade.supply.failures) = (grade.wanted - 1, 0);
                    return Ok(Some(Generated { solution, ..puzzle }));
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Generator {
    type Item = Result<Generated, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(mut grade) = self.grades.pop_front() {
            let Some(made) = self.next_of(&mut grade).transpose() else { continue };
            match made {
                Ok(_) => self.grades.push_front(grade),
                Err(_) => self.grades.clear(),
            }
            return Some(made);
        }
        None
    }
}
