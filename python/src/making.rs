//! New puzzles, and booklets.

use pegsolve::analyse::generate::{Difficulty, Recipe, StartSymmetry};
use pegsolve::draw::Booklet;
use pegsolve::host;
use pegsolve::notation::{Labels, Statement, json_line};
use pegsolve::request::require_listed_goals;
use pyo3::prelude::*;
use serde::Deserialize;

use crate::batch::{Item, inputs};
use crate::failure::{Failure, Result, parsed};
use crate::puzzle::Puzzle;
use crate::run::Run;

/// The keywords of `generate`.
#[derive(Deserialize)]
struct Generate {
    count: usize,
    pegs: Option<[usize; 2]>,
    difficulty: Vec<Difficulty>,
    symmetry: Option<StartSymmetry>,
    unique: bool,
    seed: u64,
}

type Made = Vec<(String, Puzzle)>;

/// Makes puzzles with the board and the target of `like`. If they are too few, it also returns the reason.
#[pyfunction]
pub fn generate(
    py: Python,
    like: &Puzzle,
    options: &str,
    avoid: Vec<Py<Puzzle>>,
    run: Run,
) -> Result<(Made, Option<String>)> {
    let Generate { count, pegs, difficulty, symmetry, unique, seed } = parsed(options)?;
    require_listed_goals(&like.puzzle.problem, "generate")?;
    let mut recipe = Recipe::new(like.board().clone(), like.puzzle.problem.target());
    (recipe.count, recipe.symmetry, recipe.unique) = (count, symmetry, unique);
    recipe.pegs = pegs.map(|[fewest, most]| fewest..=most);
    run.watch(py, |limits| {
        let (mut puzzles, mut made) =
            (like.solver().generate(&recipe, &difficulty, seed, limits)?, Made::new());
        avoid.iter().for_each(|known| puzzles.avoid(&known.get().puzzle.problem));
        while made.len() < count {
            limits.monitor.status(|it| it.stage = format!("puzzle {} of {count}", made.len() + 1));
            match puzzles.next() {
                Some(Ok(new)) => {
                    made.push((json_line(&new), Puzzle { puzzle: new.puzzle, ..*like }))
                }
                Some(Err(limit)) => return Ok((made, Some(limit.to_string()))),
                None => return Ok((made, Some(puzzles.shortfall().to_string()))),
            }
        }
        Ok((made, None))
    })
}

/// Returns the booklet of `items` as HTML.
#[pyfunction]
pub fn book(
    py: Python,
    items: Vec<Item>,
    keys: &str,
    title: Option<String>,
    run: Run,
) -> Result<String> {
    let statement: Statement = parsed(keys)?;
    run.watch(py, |limits| {
        let (reading, mut booklet) = (statement.reading()?, Booklet::default());
        booklet.title = title;
        let puzzles = host::book::read(inputs(items, &statement)?, reading)?;
        if puzzles.is_empty() {
            return Err(Failure::invalid("there are no puzzles for the booklet"));
        }
        for (place, puzzle) in puzzles {
            match host::book::grade(&puzzle, limits) {
                Ok(Some(graded)) => booklet.add(puzzle.title.unwrap_or_default(), graded)?,
                Ok(None) => {
                    return Err(Failure::invalid(format!("{place}: this puzzle is impossible")));
                }
                Err(limit) => return Err(Failure::limit(format!("{place}: {limit}"))),
            }
        }
        Ok(booklet.to_html_with(&|board| Labels::new(board, reading.notation)))
    })
}
