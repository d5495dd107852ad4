//! Checks answers: replays a solution, or verifies a proof that there is none, or that none is better.
//!
//! The checker knows the rules of the game and nothing else. It imports no bitboard, pruning or
//! search code, so that one mistake cannot fool both. `docs/proofs.md` describes the format.

mod case;
mod claim;
mod closure;
mod counts;
mod cover;
mod ends;
mod error;
mod format;
mod moves;
mod pagodas;
mod proof;
mod replay;
mod rules;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use case::{Bound, CountsCase};
pub use claim::Claim;
pub(crate) use cover::uncovered;
pub(crate) use ends::{MAX_SETS, sets_of};
pub use error::CheckError;
pub(crate) use format::{Constraint, Item, MAGIC, VERSION};
pub(crate) use proof::Proof;
pub use verify::{Certificate, Summary, verify};
