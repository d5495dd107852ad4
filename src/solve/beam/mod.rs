//! Beam search: a breadth-first search that keeps only the most promising positions of each level. One
//! such pass is a *beam*, and its *width* is the number of positions kept. A beam that misses its goal
//! is [repaired](repair), and then the next is twice as wide. Beams find most solutions at once, but
//! they drop positions and so prove nothing.

mod evaluation;
mod isolation;
mod levels;
mod repair;
mod soft_pagoda;

pub use self::evaluation::Evaluation;
use self::levels::{Beam, Packing, Play};
use self::repair::NearMiss;
use super::task::Task;
use super::technique::{Credit, Finding, GoOn, Technique, Work};
use super::tuning::*;
use crate::game::{Jump, Position};
use crate::runtime::{Limit, Reservation, random_below, with_isa};
use crate::word::Word;

/// A series of ever wider beams for one task. It can pause after any level.
pub struct BeamSearch<'a, W> {
    pub task: &'a Task<'a, W>,
    /// Made when the first beam starts, since the search from the other end often wins before that.
    beam: Option<Box<Beam<'a, W>>>,
    /// How often the width has doubled. `width` is the width of the latest beam.
    pub beams: u32,
    width: usize,
    /// The jumps that the running beam keeps from the play that it repairs. `None` between beams.
    prefix: Option<Vec<Jump>>,
    near_miss: Option<NearMiss<W>>,
    /// The narrow beams from the roots that are still to run before the width doubles.
    redraws: usize,
    random: fastrand::Rng,
    credit: Credit,
    memory: Reservation<'a>,
}

impl<W: Word> Technique for BeamSearch<'_, W> {
    fn run(&mut self, work: Work, go_on: GoOn) -> Result<Option<Finding>, Limit> {
        self.credit.renew(work);
        while self.credit.left() > 0 && go_on() {
            if let Some(Play { jumps, wins: true, .. }) = self.step()? {
                return Ok(Some(Finding::Solution(self.task.in_playing_order(jumps))));
            }
        }
        Ok(None)
    }
}

impl<'a, W: Word> BeamSearch<'a, W> {
    /// A beam search whose first width is doubled `beams` times. Each `seed` gives different beams.
    pub fn new(task: &'a Task<'a, W>, beams: u32, seed: u64) -> Self {
        let (random, memory) = (fastrand::Rng::with_seed(seed), task.budget.reserve_nothing());
        let (beam, width, prefix, near_miss, redraws, credit) = Default::default();
        Self { task, beam, beams, width, prefix, near_miss, redraws, random, credit, memory }
    }

    /// A beam search for each of `tasks` that has roots, the more promising first.
    pub fn for_each_end(tasks: &'a [Task<'a, W>], beams: u32, seed: u64) -> Vec<Self> {
        let is_open = |task: &&Task<W>| task.budget.options.beams && !task.roots.is_empty();
        let mut open: Vec<_> = tasks.iter().filter(is_open).collect();
        // A beam does best towards the end that has the fewer pegs.
        open.sort_by_cached_key(|task| task.end as u64);
        open.into_iter().map(|task| Self::new(task, beams, seed)).collect()
    }

    /// The same search, but its beams try above all to empty `holes`.
    pub fn avoiding(mut self, holes: Position) -> Self {
        self.beam.get_or_insert_with(|| Box::new(Beam::new(self.task))).evaluation.avoided = holes;
        self
    }

    /// Runs one beam to its end, and returns its play and the work that it took. Call it only before
    /// the first [turn](Technique::run).
    pub fn run_one_beam(&mut self) -> Result<(Play<W>, Work), Limit> {
        loop {
            if let Some(play) = self.step()? {
                return Ok((play, std::mem::take(&mut self.credit).spent));
            }
        }
    }

    /// Makes one level. If that ends a beam, returns the beam's play.
    fn step(&mut self) -> Result<Option<Play<W>>, Limit> {
        let (task, budget) = (self.task, self.task.budget);
        if self.prefix.is_none() && self.start().is_err() {
            // There is no memory for a beam, so the rest of this turn is given up.
            self.credit = Credit::default();
            return budget.check().map(|()| Some(Play::default()));
        }
        let beam = self.beam.as_mut().expect("a beam has started");
        let ((positions, work), go_on) = (beam.edge(), || budget.check().is_ok());
        let has_advanced = with_isa!(budget.isa, || beam.advance(&go_on));
        self.credit.spent += work;
        budget.spend(positions)?;
        let Some(prefix) = self.prefix.take_if(|_| !has_advanced) else { return Ok(None) };
        let goal = beam.evaluation.goal(self.beams);
        let mut play = beam.best_play(task.layout.pack(goal.unwrap_or_default()));
        play.jumps.splice(..0, prefix);
        if let Some(goal) = goal.filter(|_| !task.is_open_ended()) {
            self.near_miss = Some(NearMiss::new(task, play.clone(), goal, self.near_miss.take()));
        }
        Ok(Some(play))
    }

    /// Starts a repair, a narrow beam with new random weights, or else a wider beam.
    fn start(&mut self) -> Result<(), Limit> {
        let task = self.task;
        // A narrow repair costs little, so the wider the beam was, the more repairs its play gets.
        let repair_width = self.width.clamp(1, REPAIR_WIDTH);
        let patience = task.length() / JUMPS_PER_FAILED_REPAIR * (self.width / repair_width);
        let miss = self.near_miss.as_ref().filter(|miss| miss.failures < patience);
        let repair = miss.and_then(|miss| miss.take_back(task, &mut self.random));
        let redraws = |width: usize| REDRAWS.0.min(width / REDRAWS.1);
        let width = if repair.is_some() {
            repair_width
        } else if self.redraws > 0 {
            self.redraws -= 1;
            self.width / redraws(self.width)
        } else {
            self.near_miss = None;
            // If no level has overflowed at this width, a wider beam would find nothing new.
            let beam = self.beam.as_mut().filter(|_| self.width > 0);
            if beam.is_none_or(|beam| std::mem::take(&mut beam.has_overflowed)) {
                self.widen()?;
            }
            self.redraws = if task.is_open_ended() { redraws(self.width) } else { 0 };
            self.width
        };
        let beam = self.beam.get_or_insert_with(|| Box::new(Beam::new(task)));
        let goal = beam.evaluation.goal(self.beams);
        let (prefix, roots, focus) = match repair {
            Some((Play { jumps, position, .. }, hole)) => (jumps, vec![position], hole.into()),
            None => {
                // The focus is the part of the board to clear last. The goal's centre is best on most
                // boards and one of its pegs on a long board, so the beams alternate.
                let pegs = goal.filter(|goal| !goal.is_empty()).unwrap_or(task.roots[0]);
                let one = pegs.iter().nth(random_below(&mut self.random, pegs.len()));
                let focus =
                    one.filter(|_| self.beams.is_multiple_of(2)).map_or(pegs, Position::from);
                (Vec::new(), task.roots.iter().map(|&root| task.pack_root(root)).collect(), focus)
            }
        };
        beam.evaluation.aim(goal, focus, &mut self.random);
        beam.start(roots, prefix.len(), width);
        self.prefix = Some(prefix);
        self.credit.spent += BEAM_WORK_PER_START;
        Ok(())
    }

    /// Doubles the width, as far as this search's share of the memory allows.
    fn widen(&mut self) -> Result<(), Limit> {
        let wanted = FIRST_BEAM_WIDTH.saturating_mul(2usize.saturating_pow(self.beams));
        let (fixed, each) = Beam::bytes(self.task);
        // The width needs this many free bytes per position, so that the beam takes only its share.
        let room = BEAM_MEMORY_DIVISOR * each;
        self.memory.resize(0)?;
        let most = Packing::of(self.task.board()).max_width();
        let free = self.task.budget.affordable(wanted.min(most).saturating_mul(room));
        self.width = (free / room).max(1);
        self.memory.resize(fixed + self.width * each).inspect_err(|_| self.beam = None)?;
        self.beams += 1;
        Ok(())
    }
}
