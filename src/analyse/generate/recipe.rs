//! What the puzzles are to be like, and what follows from that before any is made.

use std::ops::RangeInclusive;

use super::difficulty::{Chance, Difficulty};
use super::random::mix;
use super::start_symmetry::{StartSymmetry, pattern_counts};
use super::unique::UniquenessTest;
use crate::error::{Result, bail};
use crate::game::{Board, Jump, Position, Problem, Symmetry, Target};
use crate::prune::Classes;

/// The jumps in a solution for each difficulty, if the recipe gives no number of pegs. These are the sizes at
/// which each difficulty is common on the English board. The default is the size for hard.
const USUAL_JUMPS: [usize; 4] = [7, 9, 11, 13];

/// Where the usual sizes run dry, others are tried. A solution then has at least this many jumps, so that there is
/// something to solve.
const FEWEST_JUMPS: usize = 3;

/// What the puzzles are to be like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The board.
    pub board: Board,
    /// How the puzzles end: any target but [`Target::Reach`].
    pub target: Target,
    /// The number of puzzles to make.
    pub count: usize,
    /// How many pegs a puzzle may start with. The default begins with sizes that suit the difficulty, and tries
    /// others if the board has too few of those.
    pub pegs: Option<RangeInclusive<usize>>,
    /// How hard the puzzles are, or `None` for any difficulty.
    pub difficulty: Option<Difficulty>,
    /// The symmetry of the start, if it must have one.
    pub symmetry: Option<StartSymmetry>,
    /// Whether a puzzle must have only one solution, apart from the order of jumps that share no hole. If
    /// `symmetry` is set, a solution and its images under the puzzle's symmetries count as one.
    pub unique: bool,
}

impl Recipe {
    /// A recipe for one puzzle of any difficulty.
    pub fn new(board: Board, target: Target) -> Self {
        let (pegs, difficulty, symmetry, unique) = Default::default();
        Self { board, target, count: 1, pegs, difficulty, symmetry, unique }
    }

    /// A recipe for each of `grades`, the easiest first, with its share of the count. If `grades` is empty,
    /// the result is this recipe alone.
    pub(super) fn by_grade(&self, grades: &[Difficulty]) -> Vec<Self> {
        let all = Difficulty::ALL.iter().map(|&(_, grade)| grade);
        let grades: Vec<_> = all.filter(|grade| grades.contains(grade)).collect();
        let share = |(index, &grade)| {
            let count = self.count / grades.len() + usize::from(index < self.count % grades.len());
            Self { count, difficulty: Some(grade), ..self.clone() }
        };
        if grades.is_empty() {
            vec![self.clone()]
        } else {
            grades.iter().enumerate().map(share).collect()
        }
    }

    fn pegs(&self) -> RangeInclusive<usize> {
        let (jumps, end) =
            (USUAL_JUMPS[self.difficulty.unwrap_or(Difficulty::Hard) as usize], self.target.pegs());
        let usual = end + jumps.min(self.board.hole_count().saturating_sub(end) * 2 / 3);
        self.pegs.clone().unwrap_or(usual.saturating_sub(2)..=usual + 2)
    }
}

/// A puzzle that was made or [graded](Self::graded), with a solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The problem.
    pub problem: Problem,
    /// A solution.
    pub solution: Vec<Jump>,
    /// The chance that random play wins.
    pub chance: Chance,
    /// Whether it is proved that any other solution only reorders jumps that share no hole, or is an image of
    /// such a solution. Only a recipe that asks for it, or [`test_uniqueness`](Self::test_uniqueness), sets it.
    pub unique: bool,
}

/// A recipe that has been checked, with what the attempts need to know about it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub recipe: Recipe,
    /// The symmetries that must fix the start, the identity first.
    pub group: Vec<Symmetry>,
    /// The last positions that an attempt may choose from, and the numbers of pegs for its start.
    pub goals: Vec<Position>,
    pub counts: Vec<usize>,
    /// For each number of pegs, about how many positions have the symmetry.
    pub patterns: Vec<f64>,
    /// The test that a puzzle must pass, if the recipe asks for one solution.
    pub is_unique: Option<UniquenessTest>,
    pub seed: u64,
}

impl Plan {
    pub fn new(
        recipe: &Recipe,
        mut goals: Vec<Position>,
        seed: u64,
        is_unique: Option<UniquenessTest>,
    ) -> Result<Self> {
        let board = &recipe.board;
        let group = match recipe.symmetry {
            Some(kind) => kind.group(board)?,
            None => board.symmetries()[..1].to_vec(),
        };
        goals.retain(|&goal| board.legal_jumps(board.full() ^ goal).next().is_some());
        if goals.is_empty() {
            bail!("no jump on this board can end in the target");
        }
        // A start is in the class of its goal, so a symmetry that fixes the start must keep that class.
        let classes = Classes::new(board);
        let class = |position| classes.class_of(position);
        goals.retain(|&goal| group.iter().all(|s| class(s.position(goal)) == class(goal)));
        if goals.is_empty() {
            bail!("no start with that symmetry is in the class of the target");
        }
        let (least, most) = (recipe.target.pegs() + 1, board.hole_count() - 1);
        let mut counts: Vec<_> =
            (least..=most).filter(|pegs| recipe.pegs().contains(pegs)).collect();
        if counts.is_empty() {
            bail!("a puzzle with this board and target has {least} to {most} pegs");
        }
        let patterns = pattern_counts(board, &group);
        counts.retain(|&pegs| patterns[pegs] > 0.0);
        if counts.is_empty() {
            let near = (least..=most).filter(|&pegs| patterns[pegs] > 0.0);
            let near = near.min_by_key(|pegs| pegs.abs_diff(*recipe.pegs().start()));
            let advice = near.map_or(String::new(), |pegs| format!("; try {pegs}"));
            bail!("no start with that symmetry has that number of pegs{advice}");
        }
        // Each grade gets its own seed, or a hard puzzle would grow from an easy one and end like it.
        let seed = recipe.difficulty.map_or(seed, |grade| mix(seed, grade as u64));
        Ok(Self { recipe: recipe.clone(), group, goals, counts, patterns, seed, is_unique })
    }

    /// The problem that begins at `start`.
    pub fn problem(&self, start: Position) -> Problem {
        let problem = Problem::new(self.recipe.board.clone(), start, self.recipe.target);
        problem.expect("the target was checked, and has fewer pegs")
    }

    /// The numbers of pegs to try once the usual ones have run dry, for solutions of up to this many `jumps`. If the
    /// recipe states the pegs, these are only its own.
    pub fn other_counts(&self, jumps: usize) -> Vec<usize> {
        if self.recipe.pegs.is_some() {
            return self.counts.clone();
        }
        let end = self.recipe.target.pegs();
        let all = end + FEWEST_JUMPS..self.recipe.board.hole_count().min(end + jumps + 1);
        let mut counts = Vec::from_iter(all.filter(|&pegs| self.patterns[pegs] > 0.0));
        counts.extend(self.counts.iter().filter(|&&pegs| pegs < end + FEWEST_JUMPS));
        counts
    }
}
