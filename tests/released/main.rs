//! The two promises: programs written against a release keep working, and what it stored opens.
//!
//! Everything in `files/` is as commit e52df25 wrote it. Never write one of them again: a new
//! version of a format gets a new file.

mod api;
#[cfg(feature = "cli")]
mod formats;
