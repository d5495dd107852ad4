//! Splits a problem into independent *pieces*, and merges their results.
//!
//! A piece is a position, or a case of the jump counts. Every solution, or an image of it, belongs to one piece.
//! So the problem is solvable if and only if some piece is. Only positions can be counted: multiply each one's
//! solutions by the number of plays that lead to it or to its images, and add up the products.

mod cover;
mod merge;
mod piece;
mod split;

pub use merge::{MergeError, Merged, Merger};
pub use piece::{MAX_PIECES, Piece};
pub use split::{Split, SplitBy, split, split_by};

#[cfg(test)]
mod tests;
