//! Sets of states, kept in the order of their positions' hashes so that they split evenly.

use std::ops::{Deref, DerefMut};

use super::file::CellFile;
use super::shard::Shard;
use crate::runtime::{Budget, Limit, Pages, Reservation, RunResult};
use crate::shortest::model::{MAX_STEP, State};
use crate::word::Word;

/// From this size on, a mapping of its own costs less than the allocator's memory.
const MAPPED_BYTES: usize = 1 << 20;

/// States, charged to a budget.
pub enum StateBuffer<'a, W> {
    Small(Vec<State<W>>, #[expect(dead_code, reason = "held until the drop")] Reservation<'a>),
    Large(Pages<'a, State<W>>),
}

impl<'a, W: Word> StateBuffer<'a, W> {
    pub fn zeroed(len: usize, budget: &'a Budget) -> Result<Self, Limit> {
        match len.saturating_mul(size_of::<State<W>>()) {
            bytes @ ..MAPPED_BYTES => {
                budget.reserve(bytes).map(|charge| Self::Small(vec![[W::ZERO; 2]; len], charge))
            }
            _ => Pages::zeroed(len, budget).map(Self::Large),
        }
    }
}

impl<W: Word> Deref for StateBuffer<'_, W> {
    type Target = [State<W>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Small(states, _) => states,
            Self::Large(states) => states,
        }
    }
}

impl<W: Word> DerefMut for StateBuffer<'_, W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Small(states, _) => states,
            Self::Large(states) => states,
        }
    }
}

/// The states that one side first reaches at one depth with one amount of waste.
#[derive(Default)]
pub struct Cell<'a, W> {
    pub len: usize,
    /// About how many of the jumps from it add 0, 1 and 2 to the waste.
    pub fan_out: [usize; MAX_STEP + 1],
    /// Its states, in order from one buffer to the next.
    pub held: Vec<StateBuffer<'a, W>>,
    /// Or their file.
    pub spilled: Option<CellFile<'a, W>>,
}

impl<W: Word> Cell<'_, W> {
    /// Calls `visit` with the states of `shard`, a run at a time.
    pub fn read(&self, shard: Shard, visit: &mut dyn FnMut(&[State<W>])) -> RunResult {
        self.held.iter().for_each(|states| visit(shard.of(states)));
        Ok(self.spilled.as_ref().map_or(Ok(()), |file| file.read(shard, visit))?)
    }
}

/// Moves the `wanted` states to the front, without a branch, and returns their number.
#[inline(always)]
pub fn keep<W: Word>(states: &mut [State<W>], mut wanted: impl FnMut(State<W>) -> bool) -> usize {
    let mut len = 0;
    for at in 0..states.len() {
        states[len] = states[at];
        len += usize::from(wanted(states[at]));
    }
    len
}
