//! Measuring a puzzle that was not made here, so that it can stand beside those that were.

use super::grow::thorough_width;
use super::unique::is_unique;
use super::{Chance, Generated};
use crate::bitboard::{Layout, bits_for};
use crate::game::Problem;
use crate::outcome::Solution;
use crate::runtime::{Budget, Limit, Limits};
use crate::word::with_word;

impl Generated {
    /// Measures the difficulty of `problem`, which has this `solution`.
    ///
    /// # Panics
    /// If `solution` does not solve `problem`.
    pub fn graded(problem: &Problem, solution: &Solution, limits: &Limits) -> Result<Self, Limit> {
        problem.assert_solved_by(&solution.jumps);
        let width = thorough_width(problem.board(), problem.start().len());
        let chance = with_word!(bits: bits_for(problem), W => {
            let layout = Layout::<W>::following(problem);
            let start = layout.pack_marked(problem.marked_start());
            Chance::measure(&layout, start, problem.target(), width, &Budget::new(limits))
        })?;
        Ok(Self {
            problem: problem.clone(),
            solution: solution.jumps.clone(),
            chance,
            unique: false,
        })
    }

    /// Sets [`unique`](Self::unique) if that is true and quick to prove: the solutions must be countable, and the
    /// game small enough for an exact chance.
    pub fn test_uniqueness(&mut self, limits: &Limits) -> Result<(), Limit> {
        if !self.unique && self.chance.exact && self.problem.has_listed_goals() {
            let group = self.problem.symmetries(&self.problem.goals());
            self.unique = is_unique(&self.problem, &self.solution, &group, &Budget::new(limits))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Outcome;
    use crate::testing::{self, Random};

    #[test]
    fn the_chance_is_that_of_a_naive_count_for_every_goal() {
        let (mut random, limits, mut graded) = (Random::new(28), testing::threads(1), 0);
        for game in (0..300).map(|_| random.question(14)) {
            let Outcome::Solved(solution) = crate::solve(&game, &limits) else { continue };
            let chance = Generated::graded(&game, &solution, &limits).unwrap().chance;
            assert!(
                chance.exact && (chance.value() - testing::ways(&game).1).abs() < 1e-9,
                "{game:?}"
            );
            graded += 1;
        }
        assert!(graded > 50, "{graded}");
    }
}
