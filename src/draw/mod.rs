//! Drawing boards as text, and answers as pictures.

pub mod svg;
mod text;

pub use text::{board, side_by_side, with_rulers};
