//! Reading a puzzle whose statement may name files.

use std::path::Path;

use super::files;
use crate::error::Result;
use crate::game::Board;
use crate::notation::{Puzzle, Reading, Statement, catalogue};

/// Reads `statement`, whose board, graph, lines and points may name files. If there is a `path`, the statement
/// amends the puzzle of that file or name. With no start, no board and no goal, the problem is the central game.
pub fn read(path: Option<&Path>, mut statement: Statement) -> Result<Puzzle> {
    let Statement { board, graph, lines, points, .. } = &mut statement;
    for (key, value) in [("board", board), ("graph", graph), ("lines", lines), ("points", points)] {
        if let Some(path) = value.as_deref().and_then(|value| named_file(key, value)) {
            // The line break marks even a single row as a diagram.
            *value = Some(files::read_text(path).map_err(Reading::default().blame(key))? + "\n");
        }
    }
    let Statement { puzzle, board, vacant, pegs, start, .. } = &statement;
    let Statement { target, finish_on, reach, clear, .. } = &statement;
    let keys = [puzzle, board, vacant, pegs, start, target, finish_on, reach, clear];
    if path.is_none()
        && statement.networks().next().is_none()
        && keys.iter().all(|key| key.is_none())
    {
        statement.target = Some("centre".into());
    }
    match path {
        Some(path) => {
            statement.check_no_network().and_then(|()| read_named(path, statement.reading()?))
        }
        None => statement.read(),
    }
}

/// The puzzle of the catalogue, or of the file, that `path` names.
fn read_named(path: &Path, reading: Reading) -> Result<Puzzle> {
    if let Some(puzzle) = from_catalogue(path) {
        return puzzle?.amended(reading);
    }
    let is_graph = files::holds_graphs(path) || files::holds_edges(path);
    let puzzle =
        if is_graph { Puzzle::of_graph } else { Puzzle::read }(&files::read_text(path)?, reading);
    let mut puzzle = puzzle.map_err(|error| error.at(files::place(path)))?;
    puzzle.name = puzzle.name.or_else(|| files::stem(path));
    Ok(puzzle)
}

/// The file that the `value` of `key` names, unless the value is itself a graph or a board on a lattice.
pub fn named_file<'a>(key: &str, value: &'a str) -> Option<&'a Path> {
    let path = Path::new(value);
    let is_file =
        path == "-" || files::has_known_extension(path) || path.exists() && !path.is_dir();
    let is_own = || match key {
        // People give their own drawings such names as `star` and `cube`.
        "board" => Board::named(value).is_ok_and(|board| board.network().is_none()),
        _ => Board::of_graph6(value).is_ok(),
    };
    (is_file && !is_own()).then_some(path)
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
