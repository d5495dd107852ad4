//! The limits of one run as it spends them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use super::cpu::Isa;
use super::limits::{Limit, Limits};
use super::memory::ceiling;
use super::monitor::Monitor;
use super::parallel::lock;
use crate::options::Options;

/// With no limit stated, this many bytes are granted without asking the system how much it has.
const SMALL_MEMORY: usize = 8 << 20;

/// A run's clock, memory account, threads and options. Most runs end within a millisecond, so
/// nothing here calls the system until it is needed.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    reserved: AtomicUsize,
    threads: OnceLock<usize>,
    /// Empty until threads are needed. It then holds `None` if the system refused them.
    pool: Mutex<Option<Option<Arc<ThreadPool>>>>,
    pub isa: Isa,
    pub options: Options,
    #[cfg(test)]
    pub audit: Option<super::Audit>,
}

/// Memory set aside from a [`Budget`], and given back on drop.
#[derive(Debug)]
#[must_use]
pub struct Reservation<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self::with(limits, Isa::chosen(), Options::DEFAULT)
    }

    /// Starts the clock for a run on a given instruction set and with given options.
    pub fn with(limits: &Limits, isa: Isa, options: Options) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let (reserved, threads, pool) = Default::default();
        Self {
            limits: limits.clone(),
            deadline,
            reserved,
            threads,
            pool,
            isa,
            options,
            #[cfg(test)]
            audit: None,
        }
    }

    /// A budget for one of `ways` parts of this run that go on side by side. It has its share of the
    /// threads and of the free memory, and ends after `time` at the latest.
    pub fn part(&self, ways: usize, time: Option<Duration>) -> Self {
        let mut part = Self::with(&Limits { time, ..self.limits.clone() }, self.isa, self.options);
        part.deadline = part.deadline.into_iter().chain(self.deadline).min();
        if ways > 1 {
            part.limits.threads = Some(self.threads() / ways);
        }
        if ways > 1 || self.reserved() > 0 {
            part.limits.memory = Some(self.free_memory() / ways);
        }
        part
    }

    /// A [`part`](Self::part) that has all that is left of this run, but only one thread.
    pub fn on_one_thread(&self) -> Self {
        let mut part = self.part(1, None);
        part.limits.threads = Some(1);
        part
    }

    /// Fails once the run must end. It reads the clock: call it every millisecond or so of work.
    pub fn check(&self) -> Result<(), Limit> {
        if self.limits.monitor.is_stopped() {
            Err(Limit::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Records that `nodes` more positions were expanded, then [checks](Self::check).
    pub fn spend(&self, nodes: u64) -> Result<(), Limit> {
        self.limits.monitor.add_nodes(nodes);
        self.check()
    }

    pub fn monitor(&self) -> &Monitor {
        &self.limits.monitor
    }

    /// The bytes that are set aside now.
    pub fn reserved(&self) -> usize {
        self.reserved.load(Relaxed)
    }

    pub fn free_memory(&self) -> usize {
        self.limits.memory_or_default().saturating_sub(self.reserved())
    }

    /// As much of `bytes` as can still be reserved.
    pub fn affordable(&self, bytes: usize) -> usize {
        self.reserve(bytes).map_or_else(|_| self.free_memory().min(bytes), |_| bytes)
    }

    /// Sets `bytes` aside. Call it before allocating anything that grows with the search.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Limit> {
        let mut reservation = self.reserve_nothing();
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// An empty reservation, to be [resized](Reservation::resize).
    pub fn reserve_nothing(&self) -> Reservation<'_> {
        Reservation { budget: self, bytes: 0 }
    }

    pub fn threads(&self) -> usize {
        *self.threads.get_or_init(|| self.limits.threads_or_default())
    }

    /// Runs `work` in this run's thread pool, which keeps the threads awake between its parallel loops.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let build = |threads| ThreadPoolBuilder::new().num_threads(threads).build().ok();
        let start = || build(self.threads()).or_else(|| build(1)).map(Arc::new);
        let pool = lock(&self.pool).get_or_insert_with(start).clone();
        match pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Ends the threads of a budget that is kept only for the memory that it has reserved.
    pub fn end_threads(&self) {
        lock(&self.pool).take();
    }
}

impl Reservation<'_> {
    /// Takes over the bytes of `other`, which must come from the same budget.
    pub fn absorb(&mut self, mut other: Self) {
        self.bytes += std::mem::take(&mut other.bytes);
    }

    /// Changes the reservation to `bytes`, or fails and leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        let limits = &self.budget.limits;
        let resized = |all: usize| {
            let all = (all - self.bytes).checked_add(bytes)?;
            let is_small = limits.memory.is_none() && all <= SMALL_MEMORY.min(ceiling());
            let fits = is_small || all <= limits.memory_or_default();
            (fits || bytes <= self.bytes).then_some(all)
        };
        self.budget.reserved.fetch_update(Relaxed, Relaxed, resized).map_err(|_| Limit::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_stop_at_the_limit_and_come_back() {
        let budget = Budget::new(&Limits { memory: Some(100), ..Limits::default() });
        let mut first = budget.reserve(60).unwrap();
        assert_eq!(budget.reserve(41).unwrap_err(), Limit::Memory);
        assert_eq!(first.resize(usize::MAX), Err(Limit::Memory));
        assert_eq!(budget.free_memory(), 40);
        drop(first);
        assert_eq!(budget.free_memory(), 100);
    }
}
