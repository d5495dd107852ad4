//! Hands out the techniques that only one thread at a time can work on.

use std::iter::from_fn;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::shares::Shares;
use crate::runtime::{Limit, lock};
use crate::solve::beam::BeamSearch;
use crate::solve::counts::JumpCounts;
use crate::solve::task::Finding;
use crate::word::Word;

/// Those techniques that have not had their turn in one round.
pub struct Turns<'r, 'a, W> {
    shares: Shares,
    beams: Mutex<std::slice::IterMut<'r, BeamSearch<'a, W>>>,
    counts: Mutex<Option<&'r mut JumpCounts<'a>>>,
    stopped: AtomicBool,
}

impl<'r, 'a, W: Word> Turns<'r, 'a, W> {
    pub fn new(
        beams: &'r mut [BeamSearch<'a, W>],
        counts: Option<&'r mut JumpCounts<'a>>,
        mut shares: Shares,
    ) -> Self {
        shares.beam /= beams.len().div_ceil(2).max(1) as u64;
        let (beams, counts) = (Mutex::new(beams.iter_mut()), Mutex::new(counts));
        Self { shares, beams, counts, stopped: AtomicBool::new(false) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn run_beams(&self) -> Option<Result<Finding, Limit>> {
        let mut waiting = from_fn(|| lock(&self.beams).next());
        let line =
            waiting.find_map(|beam| beam.search(self.shares.beam, &self.stopped).transpose());
        line.map(|line| line.map(Finding::Line))
    }

    /// Runs them all, the longer turn first, so that the threads end the round together.
    pub fn run(&self) -> Option<Result<Finding, Limit>> {
        match self.shares.counts > self.shares.beam {
            true => self.run_counts().or_else(|| self.run_beams()),
            false => self.run_beams().or_else(|| self.run_counts()),
        }
    }

    fn run_counts(&self) -> Option<Result<Finding, Limit>> {
        let counts = lock(&self.counts).take()?;
        match counts.search(self.shares.counts, &|| !self.stopped.load(Relaxed)) {
            // The other techniques may do with less.
            Err(Limit::Memory) => None,
            other => other.transpose(),
        }
    }
}
