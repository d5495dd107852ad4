//! Applies a function to a stream of items in parallel, and delivers the results in the order of the items.
//!
//! The workers are plain threads, not those of the library's pool, because they block on the input. They are never
//! joined, so a worker that waits on a pipe cannot hold up the end of a run.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result};

/// The workers may run this many items ahead of a slow one. This bounds the memory for waiting results.
const WINDOW: usize = 512;
/// Each worker gets 8 MB of stack, as much as the main thread has when it runs `solve`.
pub const STACK: usize = 8 << 20;

/// The results of a run, in the order of its items.
pub struct Pipeline<R> {
    /// For each item in order, the channel on which its result will come.
    order: Receiver<Receiver<thread::Result<R>>>,
    awaited: Option<Receiver<thread::Result<R>>>,
}

impl<R: Send + 'static> Pipeline<R> {
    /// Starts `workers` threads that apply `work` to `items`.
    pub fn start<T>(
        items: impl Iterator<Item = T> + Send + 'static,
        workers: usize,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Self> {
        let (announce, order) = sync_channel(WINDOW.max(4 * workers));
        let shared = Arc::new((Mutex::new((items.fuse(), announce)), work));
        for started in 0..workers {
            let shared = Arc::clone(&shared);
            let worker = move || -> Option<()> {
                loop {
                    let (deliver, delivery) = sync_channel(1);
                    let mut queue = shared.0.lock().ok()?;
                    let item = catch_unwind(AssertUnwindSafe(|| queue.0.next())).transpose()?;
                    queue.1.send(delivery).ok()?;
                    drop(queue);
                    let work = |item| catch_unwind(AssertUnwindSafe(|| shared.1(item)));
                    deliver.send(item.and_then(work)).ok()?;
                }
            };
            match thread::Builder::new().stack_size(STACK).spawn(worker) {
                Err(error) if started == 0 => {
                    return Err(Error::new(error).at("cannot start a thread"));
                }
                Err(_) => break,
                Ok(_) => {}
            }
        }
        Ok(Self { order, awaited: None })
    }

    /// The next result, or `None` after the last, if that is known within about `timeout`. If a worker has
    /// panicked, the panic goes on in the caller.
    pub fn next(&mut self, timeout: Duration) -> Poll<Option<R>> {
        let awaited = self.awaited.take().map_or_else(|| self.order.recv_timeout(timeout), Ok);
        let awaited = match awaited {
            Ok(awaited) => awaited,
            Err(RecvTimeoutError::Timeout) => return Poll::Pending,
            Err(RecvTimeoutError::Disconnected) => return Poll::Ready(None),
        };
        let result = awaited.recv_timeout(timeout);
        if let Err(RecvTimeoutError::Timeout) = result {
            self.awaited = Some(awaited);
            return Poll::Pending;
        }
        Poll::Ready(Some(
            result
                .expect("a worker delivers each item that it takes")
                .unwrap_or_else(|it| resume_unwind(it)),
        ))
    }
}
