//! Boards, positions, moves and puzzles as people write them. `docs/formats.md` has each format.

mod batch_file;
mod boards;
mod build;
pub mod catalogue;
mod diagram;
mod goal;
pub(crate) mod json;
mod labels;
mod mistaken;
mod move_list;
pub(crate) mod network;
mod other_keys;
mod pddl;
mod position_lines;
mod puzzle;
mod puzzle_file;
mod read;
mod reading;
#[cfg(feature = "python")]
mod saved;
mod scheme;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod text_lines;
mod words;

#[cfg(feature = "cli")]
pub(crate) use batch_file::graphs;
pub use batch_file::{Entry, entries};
pub use json::json_line;
pub use labels::Labels;
pub use move_list::{IllegalJump, MoveList};
pub(crate) use position_lines::PositionLines;
pub use puzzle::Puzzle;
pub use reading::Reading;
pub use scheme::Notation;
pub use statement::Statement;
pub use text::{printable, read_text, tidy_text};
#[doc(hidden)]
pub use {
    boards::BOARDS, json::printable_json, position_lines::is_position_line, text_lines::TextLines,
    words::counted, words::grouped,
};
