//! Runs a search on a thread of its own, while the calling thread waits without the interpreter's lock.
//!
//! The calling thread wakes now and then to run Python's signal handlers and to report progress. There is no
//! global pool of threads, so a process that forks between searches can search in the child.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use pegsolve::Limits;
use pegsolve::host::batch::STACK;
use pegsolve::host::units;
use pyo3::prelude::*;
use serde_json::json;

use crate::failure::{Failure, Result, guarded};
use crate::puzzle::Puzzle;

/// The time between two looks at the signals, and between two reports of progress.
const TICK: Duration = Duration::from_millis(100);

/// The limits of one call, and who watches it.
pub struct Run {
    pub limits: Limits,
    /// Takes each report of progress, as JSON.
    progress: Option<Py<PyAny>>,
    /// The puzzle in whose labels the best play so far is reported.
    puzzle: Option<Puzzle>,
    began: Instant,
}

impl FromPyObject<'_, '_> for Run {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        let (threads, time, memory, progress): (Option<i64>, Option<String>, Option<String>, _) =
            given.extract()?;
        let refused = |keyword| move |cause| Failure::invalid(format!("`{keyword}`: {cause}"));
        if threads.is_some_and(|threads| !(1..=units::MAX_THREADS).contains(&threads)) {
            return Err(Failure::invalid(format!(
                "`threads`: give from 1 to {}",
                units::MAX_THREADS
            ))
            .into());
        }
        let mut limits = Limits::default();
        limits.threads = threads.map(|threads| threads as usize);
        limits.time =
            time.as_deref().map(units::seconds).transpose().map_err(refused("time_limit"))?;
        limits.memory =
            memory.as_deref().map(units::bytes).transpose().map_err(refused("memory_limit"))?;
        Ok(Self { limits, progress, puzzle: None, began: Instant::now() })
    }
}

impl Run {
    /// The same run, whose reports also give the best play of `puzzle` so far.
    pub fn solving(mut self, puzzle: &Puzzle) -> Self {
        self.puzzle = Some(puzzle.clone());
        self
    }

    /// The limits, less the time that the call has taken so far.
    pub fn rest(&self) -> Limits {
        self.limits.left_after(self.began.elapsed())
    }

    /// Runs `work` to its end. If a signal handler or the callback raises an exception, the work is stopped first.
    pub fn watch<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T> + Send,
    ) -> Result<T> {
        let (send, mut result) = channel();
        thread::scope(|scope| {
            let worker = worker()
                .spawn_scoped(scope, move || drop(send.send(guarded(|| work(&self.limits)))));
            let worker = worker.map_err(PyErr::from)?;
            let result = self.receive(py, &mut result);
            py.detach(|| worker.join()).map_err(Failure::of_panic)?;
            result?.expect("the worker sends its result")
        })
    }

    /// Waits for the next of the `values`. Returns `None` if there are no more.
    pub fn receive<T: Send>(&self, py: Python, values: &mut Receiver<T>) -> Result<Option<T>> {
        self.wait(py, move |time| match values.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            received => Poll::Ready(received.ok()),
        })
    }

    /// Calls `poll`, which may block for the time that it is given, until it has a value.
    pub fn wait<T: Send>(
        &self,
        py: Python,
        mut poll: impl FnMut(Duration) -> Poll<T> + Send,
    ) -> Result<T> {
        let waited = guarded(|| {
            loop {
                if let Poll::Ready(value) = py.detach(|| poll(TICK)) {
                    return Ok(value);
                }
                py.check_signals()?;
                if let Some(progress) = &self.progress {
                    progress.call1(py, (self.report(),))?;
                }
            }
        });
        waited.inspect_err(|_| self.limits.monitor.stop())
    }

    fn report(&self) -> String {
        let status = self.limits.monitor.status(|status| status.clone());
        let best = self.puzzle.as_ref().map(|it| it.solver().progress(&it.puzzle, &status));
        let mut report = json!(best.unwrap_or_default());
        report["stage"] = status.stage.into();
        report["nodes"] = self.limits.monitor.nodes().into();
        report["seconds"] = self.began.elapsed().as_secs_f64().into();
        report.to_string()
    }
}

/// Work that runs ahead of an iterator ends when the iterator is dropped.
impl Drop for Run {
    fn drop(&mut self) {
        self.limits.monitor.stop();
    }
}

/// A thread for a search.
pub fn worker() -> thread::Builder {
    thread::Builder::new().name("pegsolve".into()).stack_size(STACK)
}
