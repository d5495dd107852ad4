//! Checking answers: replaying a line, and verifying a certificate that there is none.
//!
//! The checker knows the rules of the game and nothing else. It imports no bitboard, pruning or
//! search code, so that one mistake cannot fool both. `docs/proofs.md` describes the format.

mod closure;
mod counts;
mod error;
mod format;
mod proof;
mod replay;
mod verify;
mod weights;

pub use error::CheckError;
pub(crate) use format::{Constraint, Item, MAGIC, first_version};
pub(crate) use proof::Proof;
pub use verify::{Certificate, Summary, verify};
