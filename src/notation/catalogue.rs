//! The named puzzles, built in from the files in `puzzles/`.

use super::build::build;
use super::diagram;
use super::puzzle::Puzzle;
use super::puzzle_file;
use super::statement::Statement;
use super::text::{name_key, quoted, suggestion};
use crate::error::{Error, ErrorKind, Result, Term, message};
use crate::game::{Board, Problem};

macro_rules! files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../puzzles/", $name, ".toml")))),*]
    };
}

/// Each puzzle's name and the text of its file, in the traditional order.
#[doc(hidden)]
pub const FILES: &[(&str, &str)] = &files! {
    "latin-cross" "small-pyramid" "greek-cross" "fireplace" "big-pyramid" "shrine" "lamp" "normal"
    "david-jump" "tilted-square" "corner-to-corner" "octagram" "pentagram" "five-crosses"
    "double-cross" "lonely-cross" "final-score" "twelve-guards"
};

impl Problem {
    /// A puzzle of the catalogue, by any of its names.
    pub fn named(name: &str) -> Result<Self> {
        Ok(find(name)?.problem)
    }
}

/// Every puzzle.
pub fn all() -> Vec<Puzzle> {
    FILES.iter().map(read).collect()
}

/// The puzzle with this name, title or other name, in any case and spacing, if there is one.
pub fn get(name: &str) -> Option<Puzzle> {
    let key = name_key(name);
    if let Some(file) = FILES.iter().find(|(name, _)| name_key(name) == key) {
        return Some(read(file));
    }
    // Parsing every file takes longer than solving a puzzle, so only files with the name are parsed.
    let holds_name = |text: &str| text.split('"').skip(1).step_by(2).any(|s| name_key(s) == key);
    let mut candidates = FILES.iter().filter(|(_, text)| holds_name(text)).map(read);
    candidates.find(|puzzle| names(puzzle).any(|name| name_key(name) == key))
}

/// Like [`get`], but an unknown name is an error that suggests another. That takes a reading of every file.
pub fn find(name: &str) -> Result<Puzzle> {
    if let Some(puzzle) = get(name) {
        return Ok(puzzle);
    }
    let all = all();
    let hint = match suggestion(name, all.iter().flat_map(names)) {
        _ if Board::named(name).is_ok() => {
            message!["; for the board of that name, use ", Term::Key("board")]
        }
        _ if name.chars().all(|c| "o._/ ".contains(c)) => {
            message!["; for a diagram, use ", Term::Key("start")]
        }
        none if none.is_empty() => message!["; ", Term::List, " names the puzzles"],
        hint => hint.into(),
    };
    let error = Error::from(message!["there is no file or puzzle called ", quoted(name), hint]);
    Err(error.with_kind(ErrorKind::UnknownName))
}

fn read(&(name, text): &(&str, &str)) -> Puzzle {
    let read_keys = |keys: &Statement| {
        let board =
            keys.board.as_deref().map(|name| diagram::read_board(name, None, None)).transpose()?;
        build(keys, board, keys.reading()?)
    };
    let puzzle = puzzle_file::read(text, read_keys).expect("the catalogue is tested");
    Puzzle { name: Some(name.into()), ..puzzle }
}

fn names(puzzle: &Puzzle) -> impl Iterator<Item = &str> {
    puzzle.title.iter().chain(&puzzle.name).chain(&puzzle.other_names).map(String::as_str)
}
