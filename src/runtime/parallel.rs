//! The one parallel loop.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::budget::Budget;
use super::limits::{HAS_THREADS, Limit};

impl Budget {
    /// Runs `work` once on each of up to `threads` threads, with an iterator that claims the next of
    /// `jobs`. The limits are checked at each claim. After a limit or a failure no thread gets
    /// another job, and the first of them is returned.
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
        self.on_threads(threads, &|| work(&mut std::iter::from_fn(claim)).unwrap_or_else(fail));
        unlock(queue).map(drop)
    }

    fn on_threads(&self, threads: usize, run: &(dyn Fn() + Sync)) {
        if threads <= 1 || !HAS_THREADS {
            return run();
        }
        self.install(|| {
            rayon_core::scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| run()));
                run();
            })
        });
    }
}

/// Locks `mutex`. If a thread panicked with it, the panic is on its way to the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What `mutex` holds, likewise.
pub fn unlock<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Calls a closure at the end of its scope, even in a panic, so that no thread is left waiting for it.
pub struct OnDrop<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
