//! Drawing boards as text, answers as pictures, and puzzles as a booklet.

mod booklet;
#[doc(hidden)]
pub mod lesson;
pub mod proof;
pub mod svg;
mod text;
pub mod why;

pub use booklet::Booklet;
pub use text::board;
#[doc(hidden)]
pub use text::{length, side_by_side, with_rulers};
