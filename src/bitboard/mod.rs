//! Positions as machine words: where each hole's bit lies, the legal jumps, and canonical forms.

mod canonical;
mod layout;
mod line_table;

pub use canonical::Symmetries;
pub use layout::{Layout, LineSet, Successor, bits_for};
