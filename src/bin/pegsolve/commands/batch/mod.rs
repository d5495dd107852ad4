//! `batch`: many problems at once, in parallel, with results in input order.
//!
//! Inputs flow from the [`source`] through the library's [`Pipeline`], where each is a [`job`]. Each [`result`]
//! then goes to the [`table`] and the [`journal`]. Only a window of them is in memory at a time.

mod args;
mod job;
mod journal;
mod kind;
mod result;
mod source;
mod surveyed;
mod table;

use std::task::Poll;
use std::thread;
use std::time::Duration;

pub use args::Args;
use pegsolve::Limit;
use pegsolve::host::batch::{Pipeline, Runner};

use self::job::Job;
use self::journal::Journal;
use self::source::Source;
use self::table::Table;
use crate::common::{Failure, Result, progress};

/// To wake this thread costs more than to survey a small graph. So once a batch has had this many results, the thread
/// takes a nap whenever none is ready, and then finds several.
const MANY: usize = 500;
const NAP: Duration = Duration::from_micros(250);

pub fn run(args: &Args) -> Result {
    if !args.survey {
        args.objective.check_single()?;
    }
    let source = Source::new(args)?;
    let mut journal =
        args.output.as_deref().map(|path| Journal::open(path, args.resume)).transpose()?;
    let earlier = journal.as_ref().map(Journal::earlier).transpose()?.into_iter().flatten();
    let earlier = earlier.map(Some).chain(std::iter::repeat(None));
    let jobs = source.inputs().zip(args.shard.numbers()).zip(earlier);
    let mut jobs = jobs.map(|((input, number), earlier)| Job { input, number, earlier });
    let limits = args.limits.limits();
    // If there are fewer problems than threads, each problem gets several threads. That needs a look ahead, which a
    // pipe does not allow. Hints run one at a time, so that each can use what the earlier ones proved.
    let mut workers = if args.hint { 1 } else { Runner::most_workers(&limits) };
    let ahead: Vec<_> = jobs.by_ref().take(if source.is_stored() { workers } else { 0 }).collect();
    if source.is_stored() {
        workers = ahead.len().max(1);
    }
    let runner = Runner::new(args.options(), limits.clone(), workers)?.in_ascii(args.style.ascii);
    let is_journalled = journal.is_some();
    let run = move |job: Job| job.run(&runner, is_journalled);
    let mut results = Pipeline::start(ahead.into_iter().chain(jobs), workers, run)?;
    let mut table = Table::new(args, source);
    let mut timeout = Duration::ZERO;
    let ended = loop {
        match results.next(timeout) {
            _ if limits.monitor.is_stopped() => break Err(Limit::Interrupted.into()),
            Poll::Ready(Some(result)) => {
                let result = result?;
                journal.as_mut().map_or(Ok(()), |journal| journal.record(&result.line))?;
                match table.add(&result) {
                    Ok(()) => timeout = Duration::ZERO,
                    failed => break failed,
                }
            }
            // Output is buffered while results keep coming, and is written as soon as none is ready.
            Poll::Pending => match table.flush() {
                Ok(()) => {
                    if table.total() > MANY && !args.is_stream() {
                        thread::sleep(NAP);
                    }
                    timeout = progress::TICK;
                }
                failed => break failed,
            },
            Poll::Ready(None) => break Ok(()),
        }
    };
    journal.map_or(Ok(()), |journal| journal.close(ended.is_ok()))?;
    if table.is_empty() && ended.is_ok() && args.shard.is_whole() && !args.is_stream() {
        return Err(Failure::new("the input holds no problem"));
    }
    let exit = table.finish()?;
    ended.map(|()| exit)
}
