//! Many problems at once. Inputs flow from the [`source`] through the [`Pipeline`], in which a [`Runner`]
//! answers each.

mod pipeline;
mod runner;
pub mod source;

pub use pipeline::{Pipeline, STACK};
pub use runner::{Answer, BatchOptions, Runner, Surveyed};
