//! Hands out the techniques that only one thread at a time can work on.

use std::iter::from_fn;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};

use super::shares::Shares;
use crate::runtime::{Limit, lock};
use crate::solve::beam::BeamSearch;
use crate::solve::counts::JumpCounts;
use crate::solve::task::Finding;
use crate::word::Word;

/// Once the jump counts have this much work in a round, and as much as the beams, they keep a thread
/// to themselves. Until then the beams are the likelier to end the run.
const OWN_THREAD: u64 = 20_000_000;

/// Those techniques, for one round.
pub struct Turns<'r, 'a, W> {
    shares: Shares,
    beams: Mutex<std::slice::IterMut<'r, BeamSearch<'a, W>>>,
    /// Read by each thread that is in a beam search, even if that ends in a panic.
    in_beams: RwLock<()>,
    counts: Option<Mutex<&'r mut JumpCounts<'a>>>,
    counted: AtomicBool,
    stopped: AtomicBool,
}

impl<'r, 'a, W: Word> Turns<'r, 'a, W> {
    pub fn new(
        beams: &'r mut [BeamSearch<'a, W>],
        counts: Option<&'r mut JumpCounts<'a>>,
        shares: Shares,
    ) -> Self {
        let (beams, counts) = (Mutex::new(beams.iter_mut()), counts.map(Mutex::new));
        let (in_beams, counted, stopped) = Default::default();
        Self { shares, beams, in_beams, counts, counted, stopped }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Runs the beam searches that have not had their turn.
    pub fn run_beams(&self) -> Option<Result<Finding, Limit>> {
        let _busy = self.in_beams.read();
        let mut waiting = from_fn(|| lock(&self.beams).next());
        let line =
            waiting.find_map(|beam| beam.search(self.shares.beam, &self.stopped).transpose());
        line.map(|line| line.map(Finding::Line))
    }

    /// Runs what has not had its turn, but for what it had better leave to any other thread.
    pub fn run(&self, has_company: bool) -> Option<Result<Finding, Limit>> {
        let Shares { beam, counts, .. } = self.shares;
        if self.counted.swap(true, Relaxed) {
            return self.run_beams();
        }
        let keeps_counting =
            has_company && counts >= OWN_THREAD.max(2 * beam) && self.counts.is_some();
        self.count(counts, &|| true).or_else(|| (!keeps_counting).then(|| self.run_beams())?)
    }

    /// A wide beam outlasts its round many times over. The jump counts get the time until it ends.
    pub fn count_while_waiting(&self) -> Option<Result<Finding, Limit>> {
        self.count(u64::MAX, &|| self.in_beams.try_write().is_err())
    }

    fn count(&self, work: u64, go_on: &dyn Fn() -> bool) -> Option<Result<Finding, Limit>> {
        let mut counts = self.counts.as_ref()?.try_lock().ok()?;
        match counts.search(work, &|| go_on() && !self.stopped.load(Relaxed)) {
            // A beam may give some back by the next round.
            Err(Limit::Memory) => None,
            other => other.transpose(),
        }
    }
}
