//! Simon Tatham's Pegs: game IDs such as `7x7:OOPPP…`, and saved games.

use super::marks::Diagram;
use crate::error::{Error, Result, bail};
use crate::game::{Board, Hole, Lattice};
use crate::notation::text::quoted;

/// Reads a saved game or a game ID, or returns `None` if `text` has neither. The ID may stand alone,
/// after a few words, or at the end of a link.
pub fn read(text: &str, lattice: Lattice) -> Option<Result<Diagram>> {
    if is_saved_game(text) {
        return Some(saved_game(text, lattice));
    } else if !text.contains([':', '#', '%']) {
        return None;
    }
    let text = text.replace("%3A", ":").replace("%3a", ":").replace("%23", "#");
    text.match_indices([':', '#']).find_map(|(at, mark)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let parameters = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
        let size = size(parameters)?;
        let is_letter = |c: char| "PHOpho".contains(c);
        let first = after.trim_start_matches(' ').chars().take_while(|c| !c.is_whitespace());
        let first: String = first.take(256).collect();
        // A title or a numbered row may also have a number before a colon, so more evidence is needed.
        let is_sure = (parameters.contains(['x', 'X']) || !after.starts_with(' '))
            && first.contains(['P', 'H', 'p', 'h']);
        match mark {
            "#" if first.starts_with(|c: char| c.is_ascii_digit())
                && parameters.parse::<u32>().is_err() =>
            {
                Some(Err(Error::new(
                    "this is a random seed of Pegs; copy the game ID, which has a colon, instead",
                )))
            }
            ":" if is_sure && first.chars().take(3).all(is_letter) => {
                Some(decode(size, after, lattice).map(|(diagram, _)| diagram))
            }
            _ => None,
        }
    })
}

pub fn is_id(line: &str) -> bool {
    read(line, Lattice::Square).is_some()
}

pub fn is_saved_game(text: &str) -> bool {
    text.trim_start().starts_with("SAVEFILE:")
}

/// The width and the height in parameters such as `7x7cross`. A single number gives both.
fn size(parameters: &str) -> Option<(u32, u32)> {
    let numbers = parameters.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let (width, height) = numbers.split_once(['x', 'X']).unwrap_or((numbers, numbers));
    width.parse().ok().zip(height.parse().ok())
}

/// Reads the `letters` of a game ID. Also returns each hole's cell in the game's whole rectangle, which
/// is how saved moves name holes.
fn decode(
    (width, height): (u32, u32),
    letters: &str,
    lattice: Lattice,
) -> Result<(Diagram, Vec<(i32, i32)>)> {
    let letters = letters.trim_end_matches(['\n', ' ', '"', '\'', '`', ')', '>', '.']);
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
    let cells: Vec<_> = holes.clone().map(cell).collect();
    let board = Board::new(cells.iter().copied(), lattice)?;
    let pegs =
        board.holes().zip(holes).filter(|(_, (letter, _))| letter.eq_ignore_ascii_case(&'P'));
    let pegs = pegs.map(|(hole, _)| hole).collect();
    Ok((Diagram::new(board, pegs), cells))
}

/// Each line is `KEY:LENGTH:VALUE`. `STATEPOS` says how many of the moves have not been undone.
fn saved_game(text: &str, lattice: Lattice) -> Result<Diagram> {
    let records = text.lines().zip(1..).filter_map(|(line, number)| {
        let (key, rest) = line.split_once(':')?;
        Some((key.trim(), rest.split_once(':')?.1.trim(), number))
    });
    let damaged = |key: &str| Error::new(format!("this saved game of Pegs lacks a sound {key}"));
    let value = |key| records.clone().find(|r| r.0 == key).map(|r| r.1).ok_or_else(|| damaged(key));
    if value("GAME")? != "Pegs" {
        bail!("this is a saved game of {}, not of Pegs", quoted(value("GAME")?));
    }
    let size = size(value("CPARAMS")?).ok_or_else(|| damaged("CPARAMS"))?;
    let (start, cells) = decode(size, value("DESC")?, lattice)?;
    let steps: Vec<_> = records.clone().filter(|r| matches!(r.0, "MOVE" | "RESTART")).collect();
    let state = value("STATEPOS")?.parse::<usize>().ok();
    let made = state.and_then(|state| steps.get(..state.checked_sub(1)?));
    let mut game = start.clone();
    for &(key, step, line) in made.ok_or_else(|| damaged("STATEPOS"))? {
        if key == "RESTART" {
            game = start.clone();
            continue;
        }
        let written = |hole: Hole| format!("{},{}", cells[hole.index()].0, cells[hole.index()].1);
        let found = start.board.legal_jumps(game.pegs).find(|(jump, _)| {
            step.split_once('-') == Some((&written(jump.from), &written(jump.to)))
        });
        let Some((jump, next)) = found else {
            bail!(kind = IllegalJump, line = line, "line {line}: {} is no legal jump", quoted(step))
        };
        game.played.push(jump);
        game.pegs = next;
    }
    Ok(game)
}
