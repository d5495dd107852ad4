//! Game IDs of Simon Tatham's Pegs: `7x7:OOPPP…`.

use super::marks::Diagram;
use crate::error::{Error, Result, bail};
use crate::game::{Board, Lattice};
use crate::notation::text::quoted;

/// `None` unless a line of `text` is a game ID, alone, after a few words, or at the end of a link.
pub fn read(text: &str, lattice: Lattice) -> Option<Result<Diagram>> {
    if !text.contains([':', '#', '%']) {
        return None;
    }
    let text = text.replace("%3A", ":").replace("%23", "#");
    text.match_indices([':', '#']).find_map(|(at, mark)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let size = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
        let (width, rest) = size.split_once(['x', 'X'])?;
        let height = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let size = (width.parse::<u32>().ok()?, height.parse::<u32>().ok()?);
        let first = after.trim_start_matches(' ').chars().take(3);
        let first: String = first.take_while(|c| !c.is_whitespace()).collect();
        match mark {
            "#" if first.starts_with(|c: char| c.is_ascii_digit()) => Some(Err(Error::new(
                "this is a random seed of Pegs; copy the game ID, which has a colon, instead",
            ))),
            // A title may hold a size and a colon too.
            ":" if !first.is_empty() && first.chars().all(|c| "PHOpho".contains(c)) => {
                Some(decode(size, after, lattice))
            }
            _ => None,
        }
    })
}

fn decode((width, height): (u32, u32), letters: &str, lattice: Lattice) -> Result<Diagram> {
    let letters = letters.trim_end_matches(['\n', ' ', '"', '\'', '`']);
    let letters: Vec<_> = letters.chars().filter(|c| !c.is_whitespace()).collect();
    if let Some(at) = letters.iter().position(|&c| !"PHOpho".contains(c)) {
        let (letter, at) = (quoted(&letters[at].to_string()), at + 1);
        bail!("letter {at} of the game ID is {letter}, not P, H or O");
    }
    let (cells, found) = (u64::from(width) * u64::from(height), letters.len());
    if cells != found as u64 {
        bail!("a game ID of {width}x{height} needs {cells} letters, but has {found}");
    }
    let holes = letters.iter().zip(0..).filter(|(letter, _)| !letter.eq_ignore_ascii_case(&'O'));
    let cell = |(_, index): (_, u32)| ((index % width) as i32, (index / width) as i32);
    let board = Board::new(holes.clone().map(cell), lattice)?;
    let pegs =
        board.holes().zip(holes).filter(|(_, (letter, _))| letter.eq_ignore_ascii_case(&'P'));
    let pegs = pegs.map(|(hole, _)| hole).collect();
    Ok(Diagram { board, pegs, swapped_symbols: None })
}
