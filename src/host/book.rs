//! A booklet of puzzles that the user has.

use super::batch::source::Input;
use crate::analyse::generate::Generated;
use crate::draw::Booklet;
use crate::error::{Error, Result};
use crate::notation::{Puzzle, Reading, grouped};
use crate::outcome::Outcome;
use crate::runtime::{Limit, Limits, Stopwatch};
use crate::solve::solve;

/// Reads the puzzles for a booklet, each with its place for messages. A puzzle's `title` is its heading there.
pub fn read(
    inputs: impl Iterator<Item = Input>,
    reading: Reading,
) -> Result<Vec<(String, Puzzle)>> {
    let mut puzzles = Vec::new();
    for Input { place, name, entry } in inputs {
        let mut puzzle = entry?.puzzle(reading).map_err(|error| error.at(&place))?;
        puzzle.problem.board().require_lattice("a booklet").map_err(|error| error.at(&place))?;
        if puzzles.len() == Booklet::MAX_PUZZLES {
            let most = grouped(Booklet::MAX_PUZZLES);
            return Err(Error::new(format!("a booklet holds at most {most} puzzles")).at(place));
        } else if puzzle.problem.target().is_met_by(puzzle.problem.start()) {
            return Err(Error::new("this puzzle is solved already").at(place));
        }
        puzzle.title = puzzle.title.or(puzzle.name.clone()).or(name);
        puzzles.push((place, puzzle));
    }
    Ok(puzzles)
}

/// Solves `puzzle` and measures its difficulty. Returns `None` if it is impossible.
pub fn grade(puzzle: &Puzzle, limits: &Limits) -> Result<Option<Generated>, Limit> {
    // One thread always finds the same solution, so the same puzzles make the same booklet.
    let limits = Limits { threads: limits.threads.or(Some(1)), ..limits.clone() };
    let stopwatch = Stopwatch::start();
    let solution = match solve(&puzzle.problem, &limits) {
        Outcome::Solved(solution) => solution,
        Outcome::Impossible(_) => return Ok(None),
        Outcome::Unknown(undecided) => return Err(undecided.limit),
    };
    let mut graded = Generated::graded(&puzzle.problem, &solution, &stopwatch.rest_of(&limits))?;
    graded.test_uniqueness(&stopwatch.rest_of(&limits))?;
    Ok(Some(graded))
}
