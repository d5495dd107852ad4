//! The switches and thresholds of the three engines, in one table. No choice may change an answer.
//!
//! Users always get the defaults. Tests turn each rule off, and lower the thresholds so that
//! problems small enough for a naive solver take the paths of large ones.

use crate::game::Direction;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    // `solve`. Work is in units of roughly a nanosecond.
    pub class: bool,
    pub pagodas: bool,
    pub symmetry: bool,
    pub sleep_sets: bool,
    pub beams: bool,
    pub frontiers: bool,
    /// The end that the depth-first search starts from, if it is not to choose.
    pub direction: Option<Direction>,
    /// The most bytes for the table of dead positions.
    pub table: usize,
    /// A table up to this size stays in the processor's cache, and one path for each thread does.
    pub cached: usize,
    /// The work of the first round: about as long as its tables take to set up.
    pub first_round: u64,
    /// The beams from each end before anything else is set up. One more would cost lost positions
    /// more than it saves the others.
    pub head_start: u32,
    /// Rounds with up to this much work, ten times the cost of starting threads, run on one.
    pub alone_until: u64,
    /// A subtree that has cost this many positions, as much as a linear program does, gets one.
    pub patience: u64,

    // `shortest`.
    /// One linear program for so many children takes about a twentieth of the time.
    pub children_per_program: usize,
    /// A thread is woken for every so many states: about half a millisecond of work.
    pub states_per_thread: usize,
    /// Children in a bucket, at most: their table then fits a second-level cache of 512 KiB. A
    /// thread takes half as many parents at a time.
    pub bucket: usize,
    /// No beam runs before the proof has made this many children: it usually ends sooner.
    pub beam_delay: usize,
    /// A cell of fewer children is built again faster than a disk confirms a file.
    pub worth_saving: usize,
    /// A saved cell also stays in memory if it takes under one in this many of the free bytes.
    /// That leaves few files open.
    pub held_share: usize,

    // `count`. A unit of effort is a word of a stored page, and takes about 10 ns.
    /// A linear program is solved for each this much effort of a level.
    pub effort_per_program: usize,
    /// The effort that a thread takes on at once. Under four times this, about a tenth of a
    /// millisecond, waking the threads costs more than it saves.
    pub batch_effort: usize,
}

impl Options {
    pub const DEFAULT: Self = Self {
        class: true,
        pagodas: true,
        symmetry: true,
        sleep_sets: true,
        beams: true,
        frontiers: true,
        direction: None,
        table: usize::MAX,
        cached: 1 << 20,
        first_round: 200_000,
        head_start: 2,
        alone_until: 400_000,
        patience: 24,
        children_per_program: 1000,
        states_per_thread: 16 << 10,
        bucket: 8192,
        beam_delay: 20_000,
        worth_saving: 16 << 10,
        held_share: 256,
        effort_per_program: 4000,
        batch_effort: 4000,
    };
}
