//! Boards with no lattice, as people and programs write them: [`graph6`], lists of edges or of lines ([`links`]), the
//! [`points`] to draw them at, and the [`families`] that have names. The lists share one [`syntax`].

pub mod families;
pub mod graph6;
mod links;
mod points;
mod syntax;
#[cfg(test)]
mod tests;

pub use self::points::{read as with_points, write as write_points};
use super::text::{quoted, tidy_text};
use super::words::counted;
use crate::error::{Result, bail};
use crate::game::{Board, Links, Network, Position};

/// The keys that state a board by its edges or its lines.
pub const KEYS: [&str; 4] = ["graph", "graph6", "edges", "lines"];

/// Reads `text`, the value of one of the [`KEYS`].
pub fn read(key: &str, text: &str) -> Result<Board> {
    let text = &tidy_text(text)?;
    match key {
        "lines" => links::read(text, Links::Lines),
        "graph6" => graph6::read_one(text),
        "graph" if graph6::is_meant(text) => graph6::read_one(text),
        _ => links::read(text, Links::Edges),
    }
}

impl Board {
    /// For a board with no lattice, the key that states it, `edges` or `lines`, and the value of that key.
    #[doc(hidden)]
    pub fn written_links(&self) -> Option<(&'static str, String)> {
        self.network().map(Network::written)
    }
}

/// The keys that state `board`, with their values, if it has no lattice.
pub fn write(board: &Board) -> Option<[Option<(&'static str, String)>; 2]> {
    let network = board.network()?;
    let holes = network.family.clone().map_or_else(|| network.written(), |name| ("board", name));
    let family = network.family.as_deref().and_then(|name| Board::named(name).ok());
    // The name of a family already gives its usual points.
    let usual = family.as_ref().and_then(write_points);
    let points = write_points(board).filter(|points| usual.as_ref() != Some(points));
    Some([Some(holes), points.map(|points| ("points", points))])
}

/// Reads a position of a `board` with no lattice that is written as a sign for each hole, in their order.
pub fn read_signs(text: &str, board: &Board) -> Result<Position> {
    let signs = Vec::from_iter(text.chars().filter(|&sign| !sign.is_whitespace() && sign != '/'));
    if signs.len() != board.hole_count() || signs.iter().any(|sign| !"o.".contains(*sign)) {
        let (text, holes) = (quoted(text.trim()), counted(board.hole_count(), "hole"));
        bail!("{text} is not an `o` or a `.` for each of the {holes}, in the order of their names");
    }
    Ok(board.holes().zip(signs).filter(|(_, sign)| *sign == 'o').map(|(hole, _)| hole).collect())
}
