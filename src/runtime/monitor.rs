//! The window through which another thread watches a run.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::parallel::lock;
use crate::game::Jump;

/// Watches and stops the runs whose [`Limits`](crate::Limits) hold a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    stopped: Arc<AtomicBool>,
    progress: Arc<Progress>,
}

#[derive(Debug, Default)]
struct Progress {
    nodes: AtomicU64,
    status: Mutex<Status>,
}

/// What a run is doing, for a progress display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// A few words on the current stage.
    pub stage: String,
    /// In a search for the best line: the best so far.
    pub best: Option<Vec<Jump>>,
    /// In a search for the best line: no line scores below this.
    pub lower_bound: Option<usize>,
}

impl Monitor {
    /// Makes the runs end soon with [`Limit::Interrupted`](crate::Limit::Interrupted).
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// How many positions the runs have expanded so far.
    pub fn nodes(&self) -> u64 {
        self.progress.nodes.load(Relaxed)
    }

    /// A monitor that is stopped by `flag`, which a signal handler may set, and counts from zero.
    pub fn stopped_by(flag: Arc<AtomicBool>) -> Self {
        Self { stopped: flag, progress: Arc::default() }
    }

    /// Reads or changes what the run says it is doing.
    pub fn status<R>(&self, access: impl FnOnce(&mut Status) -> R) -> R {
        access(&mut lock(&self.progress.status))
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.progress.nodes.fetch_add(nodes, Relaxed);
    }
}
