//! Reading a puzzle whose statement may name files.

use std::path::Path;

use super::files;
use crate::error::Result;
use crate::game::Board;
use crate::notation::{Puzzle, Reading, Statement, catalogue};

/// Reads `statement`, whose `board` may name a file. If there is a `path`, the statement amends the puzzle of
/// that file or name. With no start, no board and no goal, the problem is the central game.
pub fn read(path: Option<&Path>, mut statement: Statement) -> Result<Puzzle> {
    statement.board = board_text(statement.board.as_deref())?;
    let Statement { puzzle, board, vacant, pegs, start, .. } = &statement;
    let Statement { target, finish_on, reach, clear, .. } = &statement;
    let keys = [puzzle, board, vacant, pegs, start, target, finish_on, reach, clear];
    if path.is_none() && keys.iter().all(|key| key.is_none()) {
        statement.target = Some("centre".into());
    }
    match path {
        Some(path) => read_named(path, statement.reading()?),
        None => statement.read(),
    }
}

/// The puzzle of the catalogue, or of the file, that `path` names.
fn read_named(path: &Path, reading: Reading) -> Result<Puzzle> {
    if let Some(puzzle) = from_catalogue(path) {
        return puzzle?.amended(reading);
    }
    let puzzle = Puzzle::read(&files::read_text(path)?, reading);
    let mut puzzle = puzzle.map_err(|error| error.at(files::place(path)))?;
    puzzle.name = puzzle.name.or_else(|| files::stem(path));
    Ok(puzzle)
}

/// The value of the key `board` or, if that names a file and not a board, the text of the file.
fn board_text(board: Option<&str>) -> Result<Option<String>> {
    let Some(board) = board else { return Ok(None) };
    let path = Path::new(board);
    let is_file =
        path == "-" || files::has_known_extension(path) || path.exists() && !path.is_dir();
    if !is_file || Board::named(board).is_ok() {
        return Ok(Some(board.into()));
    }
    // The line break marks even a single row as a diagram.
    Ok(Some(files::read_text(path).map_err(Reading::default().blame("board"))? + "\n"))
}

/// The catalogue's puzzle of that name, unless `path` is standard input, a file, or plainly a path.
pub fn from_catalogue(path: &Path) -> Option<Result<Puzzle>> {
    let name = path.to_str().filter(|&name| name != "-")?;
    let is_drawn = name.chars().all(|c| "o._/ ".contains(c));
    let is_path =
        !is_drawn && (path.extension().is_some() || name.contains(std::path::is_separator));
    let exists = path.symlink_metadata().is_ok();
    if is_path || exists && !path.is_dir() {
        return None;
    }
    match catalogue::find(name) {
        Err(_) if exists => None,
        found => Some(found),
    }
}
