//! How a front end watches a run, and stops it.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::parallel::lock;
use crate::game::Jump;

/// Watches and stops the runs whose [`Limits`](crate::Limits) hold a clone of it.
#[derive(Clone, Default)]
pub struct Monitor {
    stopped: Arc<AtomicBool>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    nodes: AtomicU64,
    /// The status and its listener share a lock, so that the listener hears changes in their order.
    status: Mutex<(Status, Option<Listener>)>,
}

type Listener = Box<dyn FnMut(&Status) + Send>;

/// What a run is doing, for a progress display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// A few words on the current stage.
    pub stage: String,
    /// In a search for the fewest moves, or the fewest or most pegs: the best play found so far.
    pub best: Option<Vec<Jump>>,
    /// In a search for the fewest moves or pegs: it is proved that no play has fewer than this.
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

    /// Has `listener` called each time that a run finds a better play or a higher lower bound.
    ///
    /// The call comes from the searching thread, so it needs no second thread, and the search waits for it.
    /// The listener may [`stop`](Self::stop) the run, but must not call [`status`](Self::status).
    pub fn listen(&self, listener: impl FnMut(&Status) + Send + 'static) {
        lock(&self.progress.status).1 = Some(Box::new(listener));
    }

    /// Reads or changes what the run says it is doing.
    pub fn status<R>(&self, access: impl FnOnce(&mut Status) -> R) -> R {
        let (status, listener) = &mut *lock(&self.progress.status);
        let Some(listener) = listener else { return access(status) };
        let before = status.clone();
        let result = access(status);
        if status.best != before.best || status.lower_bound != before.lower_bound {
            listener(status);
        }
        result
    }

    /// A monitor that stops together with this one, and counts from zero.
    #[cfg(feature = "cli")]
    pub(crate) fn afresh(&self) -> Self {
        Self::stopped_by(self.stopped.clone())
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.progress.nodes.fetch_add(nodes, Relaxed);
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Monitor").field("stopped", &self.stopped).finish_non_exhaustive()
    }
}
