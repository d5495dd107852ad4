//! What the command line and the Python package share, and the page has no use for: users' files, batches,
//! booklets, the benchmark, and limits as people write them.

pub mod arrays;
pub mod batch;
pub mod bench;
pub mod book;
pub mod files;
pub mod puzzles;
pub mod units;
