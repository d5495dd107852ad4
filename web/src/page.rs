//! The functions that only the page needs. `module/pegsolve.js` does not offer them.

use pegsolve::analyse::generate::{Difficulty, Generator, Recipe};
use pegsolve::analyse::other_vacancies;
use pegsolve::analyse::teach::Lesson;
use pegsolve::notation::{BOARDS, Labels, Notation, Puzzle, Statement};
use pegsolve::{Limit, Position, Solution};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::answer::to_js;
use crate::draft::{Composed, Draft};
use crate::failure::{Failure, Result};
use crate::game::{labels, named};
use crate::input::{Input, Moves, given, puzzle};
use crate::line::Line;
use crate::options::Limits;

/// The other vacancies of a start that is lost. Those in neither list are lost too.
#[derive(Serialize, Tsify)]
pub struct Vacancies {
    winning: Vec<String>,
    undecided: Vec<String>,
}

/// Returns the boards that have names of their own.
#[wasm_bindgen]
pub fn boards() -> Vec<String> {
    BOARDS.iter().map(|&(name, ..)| name.into()).collect()
}

/// Returns the names that the key `notation` takes.
#[wasm_bindgen]
pub fn notations() -> Vec<String> {
    Notation::ALL.iter().map(|&(name, _)| name.into()).collect()
}

/// Returns the board of a drawing, and its problem if it is one yet.
#[wasm_bindgen]
pub fn compose(draft: Ts<Draft>) -> Result<Ts<Composed>> {
    Ok(given(draft)?.compose()?.into_ts()?)
}

/// Plays `moves` from where `problem` stands, and cuts them into stages if asked. Throws if one is illegal.
#[wasm_bindgen]
pub fn replay(problem: Ts<Input>, moves: Ts<Moves>, in_stages: Option<bool>) -> Result<Ts<Line>> {
    let problem = &puzzle(problem)?.problem;
    let play = &Solution::from(given(moves)?.played_in(problem)?);
    let line = match in_stages {
        Some(true) => Line::of_lesson(problem, &Lesson::of_line(problem, play)),
        _ => Line::of(problem, play),
    };
    Ok(line.into_ts()?)
}

/// Returns how many of the last jumps of `problem` the written `moves` begin by repeating.
///
/// If no such reading is legal, it takes the one that gets furthest, so that an error names the right jump.
#[wasm_bindgen]
pub fn repeated(problem: Ts<Input>, moves: &str, notation: Option<String>) -> Result<usize> {
    let puzzle = puzzle(problem)?;
    let notation = notation.map_or(Ok(Notation::Cells), |name| name.parse())?;
    let labels = Labels::new(puzzle.problem.board(), notation);
    let (mut position, mut furthest) = (puzzle.problem.start(), (0, 0));
    for count in 0..=puzzle.played.len() {
        let last = &puzzle.played[puzzle.played.len() - count..];
        if let Some(jump) = last.first() {
            position = position ^ Position::from_iter([jump.from, jump.over, jump.to]);
        }
        match labels.read_line(moves, position) {
            Ok(Ok((jumps, _))) if jumps.starts_with(last) => return Ok(count),
            Ok(Err(illegal)) if illegal.number > count.max(furthest.0) => {
                furthest = (illegal.number, count);
            }
            _ => {}
        }
    }
    Ok(furthest.1)
}

/// Takes a quick look at the other vacancies of `problem`, which has one vacancy and is impossible.
#[wasm_bindgen]
pub fn vacancies(problem: Ts<Input>) -> Result<Ts<Vacancies>> {
    let problem = &puzzle(problem)?.problem;
    let way = other_vacancies(problem, &Limits::default().of_library()?);
    let [winning, undecided] =
        [way.vacancies, way.undecided].map(|holes| named(holes, &labels(problem.board())));
    Ok(Vacancies { winning, undecided }.into_ts()?)
}

/// Makes a new start for the board and the target of `like`.
#[wasm_bindgen(js_name = newPuzzle, unchecked_return_type = "Problem")]
pub fn new_puzzle(
    like: Ts<Input>,
    difficulty: Ts<Difficulty>,
    seed: u32,
    limits: Ts<Limits>,
) -> Result<JsValue> {
    let like = puzzle(like)?.problem;
    let mut recipe = Recipe::new(like.board().clone(), like.target());
    recipe.difficulty = Some(given(difficulty)?);
    let puzzles = Generator::without_counting(&recipe, seed.into(), &given(limits)?.of_library()?)?;
    to_js(&Statement::of(&Puzzle::new(first_made(puzzles, recipe.difficulty)?.problem)))
}

/// Returns the first of the new `puzzles`, or says why there is none.
pub fn first_made<T>(
    mut puzzles: impl Iterator<Item = std::result::Result<T, Limit>>,
    difficulty: Option<Difficulty>,
) -> Result<T> {
    let none = format!("no {} puzzle was found", difficulty.map_or("such", Difficulty::name));
    let made = puzzles.next().ok_or_else(|| Failure::invalid(format!("{none} on this board")))?;
    made.map_err(|limit| Failure::limit(format!("{none} within the {limit}")))
}

/// Returns the CRC-32 of `text`.
#[wasm_bindgen]
pub fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
