//! A file or a folder for each command. Each parses its arguments, calls the library and prints.

pub mod batch;
pub mod bench;
pub mod book;
pub mod count;
pub mod generate;
pub mod hint;
pub mod list;
pub mod manual;
pub mod merge;
pub mod play;
pub mod positions;
pub mod show;
pub mod solve;
pub mod split;
pub mod survey;
pub mod verify;
