//! Runs turns of techniques on one or more threads. The opening and the rounds both use it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::runtime::{Budget, Limit, OnDrop, into_inner, lock};
use crate::solve::technique::{Finding, Technique, Work};

/// A technique, and the work that it is to do.
pub struct Turn<'t> {
    pub technique: &'t mut dyn Technique,
    pub work: Work,
    pub overtime: Overtime,
}

/// Whether a technique may run on after its turn. [`Work`] is only an estimate of time, so one thread always runs out
/// of turns before the others. Overtime keeps that thread busy until they catch up.
#[derive(Clone, Copy, PartialEq)]
pub enum Overtime {
    Never,
    /// A thread that finds no turn left may resume this technique.
    WhenIdle,
}

/// Starts the `turns` in order, each on the next free one of `threads` threads. The first finding or
/// limit stops all the techniques.
pub fn take_turns(
    turns: Vec<Turn>,
    threads: usize,
    budget: &Budget,
) -> Result<Option<Finding>, Limit> {
    let (finding, is_over) = (Mutex::new(None), AtomicBool::new(false));
    // The threads that are still taking turns, and the finished turns that allow overtime.
    let (busy, resumable) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let run = |technique: &mut dyn Technique, work, go_on: &dyn Fn() -> bool| {
        let result = technique.run(work, &|| go_on() && !is_over.load(Relaxed));
        is_over.fetch_or(!matches!(result, Ok(None)), Relaxed);
        if let Some(found) = result? {
            lock(&finding).get_or_insert(found);
        }
        Ok(())
    };
    let ended = budget.parallel(threads, turns.into_iter(), |turns| {
        busy.fetch_add(1, Relaxed);
        let taking_turns = OnDrop(|| _ = busy.fetch_sub(1, Relaxed));
        for turn in turns.take_while(|_| !is_over.load(Relaxed)) {
            run(turn.technique, turn.work, &|| true)?;
            if turn.overtime != Overtime::Never {
                lock(&resumable).push(turn);
            }
        }
        drop(taking_turns);
        // The technique that had the most work is the most promising, so it gets the overtime.
        let overtime = {
            let mut turns = lock(&resumable);
            let longest = (0..turns.len()).rev().max_by_key(|&index| turns[index].work);
            longest.map(|index| turns.remove(index))
        };
        let others_are_busy = || busy.load(Relaxed) > 0;
        match overtime {
            Some(turn) if others_are_busy() => run(turn.technique, Work::MAX, &others_are_busy),
            _ => Ok(()),
        }
    });
    // A finding counts even if another thread has reached a limit meanwhile.
    into_inner(finding).map_or(ended.map(|()| None), |found| Ok(Some(found)))
}
