//! The switches and thresholds that tests vary, for all three engines. None may change an answer.
//!
//! Users always get the defaults. Tests turn each rule off, and lower the thresholds so that
//! problems small enough for a naive solver take the paths of large ones.

use crate::game::Direction;

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident: $kind:ty = $default:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Options { $($(#[$doc])* pub $name: $kind,)* }

        impl Options {
            pub const DEFAULT: Self = Self { $($name: $default,)* };
        }
    };
}

options! {
    // `solve`. Work is in units of roughly a nanosecond. The other constants are in `solve/tuning.rs`.
    /// The pruning rules, which `docs/proofs.md` explains.
    class: bool = true,
    pagodas: bool = true,
    symmetry: bool = true,
    sleep_sets: bool = true,
    /// The techniques besides the depth-first search: beams, breadth-first search, and branch and cut.
    beams: bool = true,
    frontiers: bool = true,
    counts: bool = true,
    /// From this many holes on, linear programs are so slow that small games are listed whole.
    listed_from: usize = 51,
    /// Forces the direction of the depth-first search.
    direction: Option<Direction> = None,
    /// The most positions in a perimeter. Larger ones slow the linear programs and prune hardly more.
    perimeter: usize = 8,
    /// The positions of a level that a thread expands at a time, so that their children fit its cache.
    /// A wider word divides this number, since its positions are larger and have more children.
    level_part: usize = 4096,
    /// The most bytes for the table of dead positions.
    table: usize = usize::MAX,
    /// A table of up to this many bytes fits the processor's cache, so a worker needs only one path.
    cached: usize = 1 << 20,
    /// The work of the first round: about as long as its tables take to set up.
    first_round: u64 = 100_000,
    /// The search gives up, as at a time limit, once its rounds add up to this much work.
    rounds_until: u64 = u64::MAX,
    /// The work that the beams get before anything else is set up, times the board's `lp_cost`. More
    /// would slow lost positions by more than it speeds up solvable ones.
    head_start: u64 = 70_000,
    /// Rounds of up to this much work run on one thread, since a run that ends so soon gains nothing from more.
    alone_until: u64 = 600_000,
    /// The depth-first search asks for a cut once a subtree has this many positions, times the board's
    /// `lp_cost`. The subtree has then cost about as much as a linear program.
    patience: u64 = 20,
    /// Branch and cut starts after this much work, times the board's `lp_cost`.
    counts_delay: u64 = 60_000,
    /// Branch and cut gets one thread for each such amount of work in its turn.
    helper_work: u64 = 500_000,
    /// Branch and cut first plays backwards from the goals while the levels are small. The limit is the
    /// first number of positions, plus the second number for each goal.
    counted_ends: [usize; 2] = [16, 4],
    /// The most steps in a search for an order of jumps. Their sets must fit on one line of a certificate.
    order_steps: usize = 16_000,

    /// Fool's solitaire makes a diagram of the dead ends if it has at most this many nodes for each position on the
    /// level that the search from the start has reached.
    diagram_nodes: usize = 8,

    /// A survey of the pegs that can be left goes through all positions of a board with up to this many holes.
    bitmap_holes: usize = 24,

    // `shortest`.
    /// One linear program is solved for every this many children, which takes about 5% of the time.
    children_per_program: usize = 1000,
    /// One thread is woken for every this many states, which are about half a millisecond of work.
    states_per_thread: usize = 16 << 10,
    /// The most children in a bucket, so that their table fits a second-level cache of 512 KiB. A
    /// thread takes half as many parents at a time.
    bucket: usize = 8192,
    /// No beam runs until the proof has made this many children, since most proofs end sooner.
    beam_delay: usize = 20_000,
    /// A cell with fewer children than this is not saved: rebuilding it is faster than syncing a file.
    worth_saving: usize = 16 << 10,
    /// A saved cell also stays in memory if it takes less than the free bytes over this divisor. That
    /// leaves few files open.
    held_share: usize = 256,

    // `count`. A unit of effort is a word of a stored page, and takes about 10 ns.
    /// One linear program is solved for every this many units of effort in a level.
    effort_per_program: usize = 4000,
    /// The effort that a thread takes on at once. Under four times this, about a tenth of a
    /// millisecond, waking the threads costs more than it saves.
    batch_effort: usize = 4000,
    /// Whether the monitor is told of each level. A run that makes many counts has stages of its own.
    level_stages: bool = true,
}
