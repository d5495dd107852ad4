#![doc = include_str!("../docs/library.md")]

// Data flows down this list: no module imports from one below it.
mod error;

mod word;

mod game;

mod options;

mod runtime;

pub mod notation;

pub mod check;

mod outcome;

mod bitboard;

mod prune;

mod solve;

mod shortest;

pub mod count;

pub mod analyse;

pub mod report;

pub mod draw;

#[cfg(test)]
mod testing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use error::Error;
pub use game::{Board, Direction, Hole, Jump, Lattice, Position, Problem, Target, moves};
pub use outcome::{Outcome, PagodaProof, ProofKind, Reason, Refutation, Solution, Undecided};
pub use runtime::{Limit, Limits, Monitor, RunError, Status, instruction_set};
pub use shortest::{shortest, shortest_in};
pub use solve::{CertifyError, certify, fewest_pegs, solve, solve_preferring_centre};
