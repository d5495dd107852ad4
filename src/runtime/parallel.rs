//! The parallel loop that all engines use, and helpers for the state that its threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::budget::Budget;
use super::limits::Limit;

impl Budget {
    /// Calls `work` once on each of up to `threads` threads. Each call gets an iterator that claims
    /// jobs from the shared queue `jobs`, in order, so a thread can reuse its buffers across jobs.
    ///
    /// The limits are checked at each claim. After a limit or an error no more jobs are handed out,
    /// and the first limit or error is returned.
    pub fn parallel<T, E: From<Limit> + Send>(
        &self,
        threads: usize,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut dyn Iterator<Item = T>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let threads = jobs.size_hint().1.map_or(threads, |jobs| jobs.min(threads));
        let queue = Mutex::new(Ok(jobs));
        let fail = |error| {
            if let open @ Ok(_) = &mut *lock(&queue) {
                *open = Err(error);
            }
        };
        let claim = || {
            let job = lock(&queue).as_mut().ok()?.next()?;
            self.check().map_err(|limit| fail(limit.into())).ok().map(|()| job)
        };
        let run = |_| work(&mut std::iter::from_fn(&claim)).unwrap_or_else(&fail);
        if threads > 1 {
            self.on_threads(threads, &run);
        } else {
            run(0);
        }
        into_inner(queue).map(drop)
    }

    /// This is not generic, so that rayon's machinery is compiled once and not for each loop.
    fn on_threads(&self, threads: usize, run: &(dyn Fn(usize) + Sync)) {
        self.install(|| (0..threads).into_par_iter().with_max_len(1).for_each(run));
    }
}

/// Locks `mutex`, even if a thread panicked with the lock: that panic reaches the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the value out of `mutex`, even if a thread panicked with the lock.
pub fn into_inner<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Lets other threads run, while this one waits for them.
pub fn give_way() {
    std::thread::yield_now();
}

/// Calls a closure when dropped, even in a panic, so that no other thread waits for ever.
pub struct OnDrop<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_on_a_thread_of_the_pool_reaches_the_caller() {
        let _ = Budget::new(&crate::testing::threads(4)).parallel(4, 0..100, |jobs| {
            jobs.for_each(|job| {
                assert!(job != 50 || rayon::current_thread_index().is_none(), "a bug")
            });
            Ok::<_, Limit>(())
        });
    }
}
