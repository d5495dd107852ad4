//! Ever wider beams, which find most solutions at once. They drop positions, so they prove nothing.

mod evaluation;
mod levels;
mod march;
mod soft_pagoda;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use self::evaluation::Evaluation;
use self::levels::{Beam, MAX_WIDTH};
use super::task::Task;
use crate::game::Jump;
use crate::runtime::{Limit, with_isa};
use crate::word::Word;

/// The first width, and the factor from one to the next: the least work in all on random problems.
const FIRST_WIDTH: usize = 12;
const GROWTH: usize = 3;
/// Roughly the nanoseconds that a position in the beam takes, for each hole of the board.
const WORK_PER_HOLE: u64 = 3;

/// Beams along one task.
pub struct BeamSearch<'a, W> {
    task: &'a Task<'a, W>,
    /// Made for the first beam, as the beam search of the other end often wins before that.
    evaluation: Option<Evaluation<'a, W>>,
    beams: u32,
    /// Work granted and not yet spent.
    credit: u64,
}

impl<'a, W: Word> BeamSearch<'a, W> {
    /// A beam search that leaves out the first so many `beams`.
    pub fn new(task: &'a Task<'a, W>, beams: u32) -> Self {
        Self { task, evaluation: None, beams, credit: 0 }
    }

    /// A beam search for each of `tasks` that has roots, the more promising first.
    pub fn for_each_end(tasks: &'a [Task<'a, W>], beams: u32) -> Vec<Self> {
        let is_open = |task: &&Task<W>| task.budget.options.beams && !task.roots.is_empty();
        let mut open: Vec<_> = tasks.iter().filter(is_open).collect();
        // A beam does best towards the end that has the fewer pegs.
        open.sort_by_cached_key(|task| task.end as usize);
        open.into_iter().map(|task| Self::new(task, beams)).collect()
    }

    /// Runs beams for as long as `work` lasts, or until it is told to `stop`. Returns a solution.
    pub fn search(&mut self, work: u64, stop: &AtomicBool) -> Result<Option<Vec<Jump>>, Limit> {
        self.credit = self.credit.saturating_add(work);
        while let Some(left) = self.credit.checked_sub(self.next_work()) {
            self.credit = left;
            match self.beam(stop)? {
                (line, true) => return Ok(Some(line)),
                _ if stop.load(Relaxed) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Runs the next beam. Returns its longest line, in playing order, and whether that wins.
    pub fn beam(&mut self, stop: &AtomicBool) -> Result<(Vec<Jump>, bool), Limit> {
        let (task, budget, width) = (self.task, self.task.budget, self.width());
        self.beams += 1;
        let Ok(_memory) = budget.reserve(width * Beam::bytes_per_width(task)) else {
            return budget.check().map(|()| (Vec::new(), false));
        };
        let evaluation = self.evaluation.get_or_insert_with(|| Evaluation::new(task));
        let mut beam = Beam::new(task, width);
        let go_on = || !stop.load(Relaxed) && budget.check().is_ok();
        with_isa!(budget.isa, || {
            evaluation.begin(self.beams);
            while beam.advance(evaluation, &go_on) {}
        });
        budget.spend(beam.size() as u64)?;
        let (line, won) = beam.line();
        Ok((task.in_playing_order(line), won))
    }

    /// The work that the next beam will take.
    pub fn next_work(&self) -> u64 {
        let positions = self.width() * self.task.length() + self.task.roots.len();
        (positions * self.task.board().hole_count()) as u64 * WORK_PER_HOLE
    }

    /// The width of the next beam. It takes no more than half of the free memory.
    fn width(&self) -> usize {
        let wanted = GROWTH.saturating_pow(self.beams).saturating_mul(FIRST_WIDTH).min(MAX_WIDTH);
        let bytes = 2 * Beam::bytes_per_width(self.task);
        (self.task.budget.affordable(wanted.saturating_mul(bytes)) / bytes).max(1)
    }
}
