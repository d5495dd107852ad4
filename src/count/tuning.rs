//! The numbers that tune counting. None of them can change a count. Those that tests vary are in `options.rs`.

/// The most work for listing a small game, in the solver's units of about a nanosecond: a few million
/// positions. A game that is going to be larger shows that within a hundredth of this work.
pub const LISTING_WORK: u64 = 1_000_000_000;
/// Positions, or terms of a sum, between two checks of the limits.
pub const CHECK_EVERY: usize = 4096;

// Making a level. A unit of *effort* is the work of playing from one stored word: about 10 ns.

/// The effort of finding the neighbours of one page.
pub const PAGE_EFFORT: usize = 40;
/// The effort of counting one position's distinct solutions, which is a sum of some tens of terms.
pub const DISTINCT_EFFORT: usize = 100;
/// The keys of a new level are collected in one hash set for every 1,024 keys of the old level. No set is
/// then so large that resizing it holds up the other threads or a time limit.
pub const KEYS_PER_SET: usize = 1024;
/// The most keys that are sorted, so that neighbouring pages are read close together. A sort cannot be
/// interrupted, and a longer one would take too long.
pub const MAX_KEYS_SORTED: usize = 1 << 21;

// Asking a solved game.

/// The effort of looking up one position.
pub const LOOK_UP_EFFORT: usize = 20;
/// The most positions that a thread sorts by page at a time. They then take about as much room as its cache has.
pub const MAX_LOOK_UPS_SORTED: usize = 1 << 15;
/// The pages that a thread takes on at once, to count their selected positions.
pub const PAGES_AT_ONCE: usize = 64;

// Learning pagodas for a level.

/// About how many positions are sampled.
pub const SAMPLE_SIZE: u64 = 1024;
/// The most pages that the sample is drawn from.
pub const SAMPLED_PAGES: usize = 128;
/// A level whose effort earns fewer linear programs than this gets none.
pub const MIN_PROGRAMS: usize = 4;
/// The most linear programs for one level.
pub const MAX_PROGRAMS: usize = 1024;
/// A level is filtered if pagodas rule out more than 1 in 16 of its sample. Filtering costs about as much
/// as making the level, but also shrinks every later level.
pub const FILTER_ONE_IN: usize = 16;

// Forecasting that a count will not fit.

/// No forecast is made from a level of fewer bytes. Such levels are quickly made, and grow erratically.
pub const FORECAST_FROM_BYTES: f64 = (8 << 20) as f64;
/// The least that the logarithm of the growth factor is taken to fall per level, as on Wiegleb's board.
pub const MIN_GROWTH_FALL: f64 = 0.06;
/// A count is refused only if one level is forecast to need more than 4 times the free memory.
pub const FORECAST_MARGIN: f64 = 4.0;

// Storage, in words of 8 bytes.

/// The page caches of all threads may take the free memory divided by this.
pub const CACHE_DIVISOR: usize = 2;
/// The largest cache for one thread. Each doubling saves less, and the system caches the file too.
pub const MAX_CACHE_WORDS: usize = 16 << 20;
/// A cache can index one record for every 64 words, which is several for each page of the usual size.
pub const WORDS_PER_TAG: usize = 64;
/// The smallest chunk of memory for records: one 4 KiB page of the system.
pub const MIN_CHUNK: usize = 512;
/// A 2 MiB huge page of the system. A chunk of half this size or more is rounded up to whole huge pages.
pub const HUGE_PAGE: usize = 1 << 18;
/// The largest chunk, unless one record needs more.
pub const MAX_CHUNK: usize = 4 * HUGE_PAGE;
