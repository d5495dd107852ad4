//! New puzzles, each with a name that follows from the seed.

use serde::Serialize;

use super::{Solver, StatedProblem};
use crate::analyse::generate::{Difficulty, Generated, Generator, Recipe};
use crate::error::{Message, Result, Term, message};
use crate::game::Problem;
use crate::notation::{Labels, Puzzle};
use crate::runtime::{Limit, Limits};

/// The puzzles of [`Solver::generate`], each made when it is asked for. They end early after a limit, or when
/// no more can be found.
pub struct NewPuzzles {
    generator: Generator,
    seed: u64,
    labels: Labels,
    /// How many puzzles have been made from each of the generator's recipes.
    made: Vec<usize>,
}

/// A puzzle that was made. It serialises as its `report`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct NewPuzzle {
    /// The puzzle as JSON has it.
    pub report: NewPuzzleReport,
    /// The puzzle with its name, its title and a note on its source, ready to be saved.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Its problem, a solution and the chance that random play wins.
    #[serde(skip)]
    pub generated: Generated,
}

/// A new puzzle and one of its solutions. It can be read as a problem.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct NewPuzzleReport {
    /// A name such as `seed1-0007`, or `seed1-hard-0007` if a difficulty was asked for.
    pub name: String,
    /// The problem.
    #[serde(flatten)]
    pub problem: StatedProblem,
    /// The number of pegs at the start.
    pub pegs: usize,
    /// `easy`, `medium`, `hard` or `expert`.
    pub difficulty: &'static str,
    /// The chance that random play wins.
    pub chance: f64,
    /// Whether that chance was counted exactly, rather than estimated.
    pub chance_exact: bool,
    /// A solution. Each jump is the labels of its first and its last hole.
    pub jumps: Vec<[String; 2]>,
    /// On a board with no lattice: the hole that each of those jumps passes over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<Vec<String>>,
}

impl Solver {
    /// Begins to make the puzzles of `recipe`. If there are `grades`, they share its count in place of its own
    /// difficulty. The same arguments give the same puzzles on any machine, and the `limits` hold for all together.
    pub fn generate(
        &self,
        recipe: &Recipe,
        grades: &[Difficulty],
        seed: u64,
        limits: &Limits,
    ) -> Result<NewPuzzles> {
        let generator = Generator::graded(recipe, grades, seed, limits)?;
        let made = vec![0; generator.recipes().len()];
        Ok(NewPuzzles { generator, seed, labels: self.labels(&recipe.board), made })
    }
}

impl NewPuzzles {
    /// Leaves out `problem` and its images under the board's symmetries.
    pub fn avoid(&mut self, problem: &Problem) {
        self.generator.avoid(problem);
    }

    /// Whether one of the puzzles that were asked for is to have this `name`.
    pub fn will_name(&self, name: &str) -> bool {
        let number = name.rsplit('-').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
        let mut recipes = self.generator.recipes().iter();
        recipes
            .any(|recipe| (1..=recipe.count).contains(&number) && self.name(recipe, number) == name)
    }

    /// Says why the puzzles ended early, when no limit was the cause, and what to change.
    pub fn shortfall(&self) -> Message {
        let recipes = self.generator.recipes().iter().zip(&self.made);
        let short = recipes.filter(|&(recipe, &made)| made < recipe.count);
        let grades: Vec<_> =
            short.filter_map(|(recipe, _)| Some(recipe.difficulty?.name())).collect();
        let kind = if grades.is_empty() {
            " puzzle".into()
        } else {
            format!(" {} puzzle", grades.join(" or "))
        };
        let mut text: Message = match self.generator.is_exhaustive {
            true => format!("there is no other{kind}; for more, ").into(),
            false => format!("no other{kind} was found; for more, ").into(),
        };
        let recipe = &self.generator.recipes()[0];
        let narrowing = [
            ("unique", recipe.unique),
            ("symmetry", recipe.symmetry.is_some()),
            ("pegs", recipe.pegs.is_some()),
            ("difficulty", recipe.difficulty.is_some()),
        ];
        for (key, _) in narrowing.into_iter().filter(|(_, is_given)| *is_given) {
            text = message![text, "leave out ", Term::Key(key), ", or "];
        }
        match recipe.pegs.is_none() && !self.generator.is_exhaustive {
            true => message![text, "ask for more ", Term::Key("pegs"), " or a larger board"],
            false => message![text, "take a larger board"],
        }
    }

    fn name(&self, recipe: &Recipe, number: usize) -> String {
        let grade = recipe.difficulty.map(|grade| format!("-{}", grade.name())).unwrap_or_default();
        format!("seed{}{grade}-{number:04}", self.seed)
    }

    /// Counts a puzzle under the recipe of its difficulty, and names it by its number there.
    fn add(&mut self, generated: Generated) -> NewPuzzle {
        let (Generated { problem, solution, chance, .. }, recipes) =
            (&generated, self.generator.recipes());
        let is_own = |recipe: &Recipe| recipe.difficulty == Some(chance.difficulty());
        let index = recipes.iter().position(is_own).unwrap_or(0);
        self.made[index] += 1;
        let (recipe, number) = (&recipes[index], self.made[index]);
        let report = NewPuzzleReport {
            name: self.name(recipe, number),
            problem: StatedProblem::of(problem),
            pegs: problem.start().len(),
            difficulty: chance.difficulty().name(),
            chance: chance.value(),
            chance_exact: chance.exact,
            jumps: self.labels.pairs(solution),
            over: self.labels.middles(solution),
        };
        let solutions = match (recipe.unique, recipe.symmetry) {
            (false, _) => "",
            (true, None) => " It has one solution.",
            (true, Some(_)) => " It has one solution, and its images.",
        };
        let mut puzzle = Puzzle::new(problem.clone());
        puzzle.name = Some(report.name.clone());
        puzzle.title = Some(format!("No. {number} ({})", report.difficulty));
        puzzle.source =
            Some(format!("Generated from seed {}. {}{solutions}", self.seed, chance.in_words()));
        NewPuzzle { report, puzzle, generated }
    }
}

impl Iterator for NewPuzzles {
    type Item = Result<NewPuzzle, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.generator.next()?.map(|generated| self.add(generated)))
    }
}
