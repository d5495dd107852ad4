//! The fewest moves for each finish of a survey, or over all of them.
//!
//! An answer holds only for the images of its problem. The same jumps in reverse order solve the problem with
//! vacancy and finish exchanged, but they then group into a different number of moves.
//!
//! For the fewest moves *overall*, a problem is dropped once its lower bound reaches the best solution of any
//! problem. The finishes that a start has left are searched together, since they share the first part of the game.
//! If they do not fit in memory together, they are searched one at a time.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::folder::Folder;
use super::{Finish, Survey};
use crate::game::{Hole, Jump, Position, Problem, Target, moves};
use crate::runtime::{Budget, Limit, RunResult};
use crate::shortest::Bounds;

/// The time for each problem in the first round. It settles the problems of a small board, and gives the
/// others bounds to show if the run ends early.
const FIRST_SLICE: Duration = Duration::from_millis(30);
/// For the fewest moves overall, each slice is this many times the one before. A short solution from any start
/// saves work on all the others, so every start gets a short slice before any gets a long one.
const SLICE_GROWTH: u32 = 8;
/// Slices stop growing here, and the next one has all the time that there is. By then a search has nearly always
/// found its best solution.
const LONGEST_SHORT_SLICE: Duration = Duration::from_secs(20);

impl Survey {
    /// Whether the survey looked for the fewest moves.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// Whether it looked only for the fewest moves over all its problems.
    pub fn is_overall(&self) -> bool {
        self.is_overall
    }

    /// The fewest moves from `start` to `hole`, if the survey looked for them and has a solution. The range
    /// runs from a proved lower bound to the moves of that solution, which is optimal if the two are equal.
    pub fn fewest_moves(&self, start: Position, hole: Hole) -> Option<RangeInclusive<usize>> {
        let Finish::Solved(jumps) = self.finish(start, hole) else { return None };
        let best = moves(jumps).count();
        self.is_shortest.then(|| self.effort(start, hole).0.max(best.min(1))..=best)
    }

    /// The problem that has the shortest solution found. Its range runs from a lower bound that is proved for every
    /// problem, also those of other shards, to the moves of that solution.
    pub fn fewest_moves_overall(&self) -> Option<(Position, Hole, RangeInclusive<usize>)> {
        self.is_shortest.then_some(())?;
        let (mut best, mut bound) = (None::<(Position, Hole, usize)>, usize::MAX);
        for (start, hole) in self.all_problems() {
            if let Some(moves) = self.fewest_moves(start, hole) {
                bound = bound.min(*moves.start());
                best = best.filter(|&(.., fewest)| fewest <= *moves.end()).or(Some((
                    start,
                    hole,
                    *moves.end(),
                )));
            } else if self.is_open(start, hole) {
                bound = bound.min(1);
            }
        }
        best.map(|(start, hole, moves)| (start, hole, bound..=moves))
    }

    /// The solvable problems, up to symmetry, whose fewest moves were sought and are not proved. For the fewest
    /// moves overall, they are only those that might still beat the best solution.
    pub fn unproved(&self) -> Vec<(Position, Hole)> {
        self.problems
            .iter()
            .copied()
            .filter(|&(start, hole)| self.is_unproved(start, hole))
            .collect()
    }

    fn is_unproved(&self, start: Position, hole: Hole) -> bool {
        self.fewest_moves(start, hole)
            .is_some_and(|moves| *moves.start() < self.ceiling().min(*moves.end()))
    }

    /// Only a solution with fewer moves than this is sought.
    fn ceiling(&self) -> usize {
        if self.is_overall { self.fewest_found } else { usize::MAX }
    }

    /// The lower bound that searches have proved on the moves of a problem, and the longest of those searches.
    pub(super) fn effort(&self, start: Position, hole: Hole) -> (usize, Duration) {
        self.efforts.get(&(start, hole)).copied().unwrap_or_default()
    }

    /// Gives a first short search to each problem that has had none.
    pub(super) fn shorten_briefly(&mut self, folder: &mut Folder, budget: &Budget) -> RunResult {
        for (start, hole) in self.unproved() {
            if self.effort(start, hole).1.is_zero() {
                self.shorten(&[(start, hole)], FIRST_SLICE, folder, budget)?;
            }
        }
        Ok(())
    }

    /// Proves all that it can. The problems that have had the least time go first, and share the time that is
    /// left. Each gets at least twice what it had before, so that a survey which is resumed gets further.
    pub(super) fn shorten_all(&mut self, folder: &mut Folder, budget: &Budget) -> RunResult {
        let (mut too_large, mut apart) = (Vec::new(), Vec::new());
        loop {
            let mut problems = self.unproved();
            problems.retain(|problem| !too_large.contains(problem));
            let tried = |together: &[(Position, Hole)]| {
                let each = together.iter().map(|&(start, hole)| self.effort(start, hole).1);
                each.min().unwrap_or_default().max(FIRST_SLICE)
            };
            let searches =
                problems.chunk_by(|a, b| self.is_overall && a.0 == b.0 && !apart.contains(&a.0));
            let mut round = Vec::from_iter(searches.map(|together| (together, tried(together))));
            let Some(least) = round.iter().map(|search| search.1).min() else { return Ok(()) };
            round.retain(|search| search.1 < least.saturating_mul(2));
            for (done, &(together, tried)) in round.iter().enumerate() {
                let share = budget
                    .time_left()
                    .map_or(Duration::MAX, |left| left / (round.len() - done) as u32);
                let short = tried.saturating_mul(SLICE_GROWTH);
                let is_short = self.is_overall && short <= LONGEST_SHORT_SLICE.min(share / 2);
                let slice = if is_short { short } else { share.max(tried.saturating_mul(2)) };
                match (self.shorten(together, slice, folder, budget)?, together) {
                    (true, _) => {}
                    (false, &[problem]) => too_large.push(problem),
                    (false, _) => apart.push(together[0].0),
                }
            }
        }
    }

    /// Searches for a `slice` of time for the fewest moves of some `problems`, which have the same start. Returns
    /// false if it ran out of memory.
    pub(super) fn shorten(
        &mut self,
        problems: &[(Position, Hole)],
        slice: Duration,
        folder: &mut Folder,
        budget: &Budget,
    ) -> RunResult<bool> {
        budget.check()?;
        let (start, _held) = (problems[0].0, budget.reserve(self.bytes)?);
        let mut holes = Position::from_iter(problems.iter().map(|problem| problem.1));
        if self.is_overall {
            // With their images, the finishes keep the symmetries of the start.
            let fixing = self.group.iter().filter(|symmetry| symmetry.fixes(start));
            holes = fixing.fold(holes, |all, symmetry| all | symmetry.position(holes));
        }
        let holes = Position::from_iter(holes.iter().filter(|&hole| self.is_unproved(start, hole)));
        let solutions = holes.iter().filter_map(|hole| self.finish(start, hole).solution());
        let Some(best) = solutions.min_by_key(|jumps| moves(jumps).count()) else {
            return Ok(true);
        };
        let lower = holes.iter().map(|hole| self.effort(start, hole).0).min().unwrap_or(0);
        let mut bounds = Bounds { best: best.to_vec(), lower };
        let target =
            if holes.len() == 1 { Target::Pattern(holes) } else { Target::FinishOn(holes) };
        let problem = Problem::new(self.board.clone(), start, target).expect("it has a solution");
        budget.monitor().status(|status| (status.best, status.lower_bound) = (None, None));
        let ended = bounds.narrow(&problem, self.ceiling(), &budget.part(1, Some(slice)));
        let has_had_slice = ended == Err(Limit::Time) && budget.check().is_ok();
        let tried = if has_had_slice { slice } else { Duration::ZERO };
        for hole in holes.iter() {
            let is_reached = bounds.best.last().is_some_and(|last| last.to == hole);
            self.improve(start, hole, is_reached.then_some(&bounds.best), bounds.lower, tried);
        }
        self.save(problems, folder)?;
        budget.check()?;
        Ok(ended != Err(Limit::Memory))
    }

    /// Records a `solution`, a lower `bound` and the time that a search was `tried` for, with their images, where
    /// they beat what is known.
    pub(super) fn improve(
        &mut self,
        start: Position,
        hole: Hole,
        solution: Option<&[Jump]>,
        bound: usize,
        tried: Duration,
    ) {
        let Some(known) = self.finish(start, hole).solution().map(|jumps| moves(jumps).count())
        else {
            return;
        };
        let solution = solution.filter(|solution| moves(solution).count() < known);
        let best = solution.map_or(known, |solution| moves(solution).count());
        let effort = self.effort(start, hole);
        let effort = (bound.max(effort.0), tried.max(effort.1));
        assert!(effort.0 <= best, "a solution beats a proved bound");
        self.fewest_found = self.fewest_found.min(best);
        for symmetry in &self.group {
            let (start, hole) = (symmetry.position(start), symmetry.hole(hole));
            self.efforts.insert((start, hole), effort);
            if let Some((solution, finishes)) = solution.zip(self.finishes.get_mut(&start)) {
                let image = solution.iter().map(|&jump| symmetry.jump(jump)).collect();
                finishes[hole.index()] = Finish::Solved(image);
            }
        }
    }
}
