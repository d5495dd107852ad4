//! Many problems at once, and one problem as many.

use std::iter;
use std::path::PathBuf;
use std::sync::Mutex;

use pegsolve::Shard;
use pegsolve::analyse::pieces::{self, MAX_PIECES, MergeError, Merger, SplitBy};
use pegsolve::host::batch::source::{Input, Inputs, built_in, read_or_error};
use pegsolve::host::batch::{Answer, BatchOptions, Pipeline, Runner};
use pegsolve::host::files;
use pegsolve::notation::{Entry, Statement, TextLines, catalogue, json_line};
use pegsolve::request::require_listed_goals;
use pegsolve::{Error, Limit};
use pyo3::prelude::*;
use serde_json::json;

use crate::failure::{Failure, Result, described, parsed};
use crate::puzzle::{Puzzle, solver};
use crate::run::Run;

/// One item of a list of problems or results.
#[derive(FromPyObject)]
pub enum Item {
    Text(String),
    /// A file or a folder.
    Path(PathBuf),
}

/// The problems of `items`, in order. Files are read only when their turn comes.
pub fn inputs(items: Vec<Item>, statement: &Statement) -> Result<Inputs> {
    let mut found = Vec::new();
    for (item, number) in items.into_iter().zip(1..) {
        match item {
            Item::Text(text) => found.push((Item::Text(text), number)),
            Item::Path(path) => {
                found.extend(files::within(&[path])?.into_iter().map(|it| (Item::Path(it), number)))
            }
        }
    }
    let statement = statement.clone();
    Ok(Box::new(found.into_iter().flat_map(move |(item, number)| match item {
        Item::Path(path) => read_or_error(&path, &statement, false),
        Item::Text(text) => {
            let entry = match text.starts_with('{') {
                true => Entry::of_line((number, Ok(text))),
                false => catalogue::get(&text).map_or(text, |puzzle| puzzle.to_toml()).into(),
            };
            Box::new(iter::once(Input {
                place: format!("problem {number}"),
                name: None,
                entry: Ok(entry),
            }))
        }
    })))
}

#[pyclass(module = "pegsolve._native")]
pub struct Batch {
    answers: Mutex<Pipeline<std::result::Result<Answer, Error>>>,
    run: Run,
}

#[pymethods]
impl Batch {
    /// Begins to answer `items` or, without them, the catalogue.
    #[new]
    fn new(
        py: Python,
        items: Option<Vec<Item>>,
        options: &str,
        shard: &str,
        run: Run,
    ) -> Result<Self> {
        let options: BatchOptions = parsed(options)?;
        let shard = read_shard(shard)?;
        let answers = run.watch(py, |limits| {
            let all =
                items.map_or_else(|| Ok(built_in()), |items| inputs(items, &options.statement))?;
            let mut jobs = shard.share(all).zip(shard.numbers());
            // If there are fewer problems than threads, each problem gets several.
            let most = if options.hint { 1 } else { Runner::most_workers(limits) };
            let ahead = Vec::from_iter(jobs.by_ref().take(most));
            let workers = ahead.len().max(1);
            let runner = Runner::new(options, limits.clone(), workers)?;
            let answer = move |(input, number)| runner.run(input, number);
            Ok(Pipeline::start(ahead.into_iter().chain(jobs), workers, answer)?)
        })?;
        Ok(Self { answers: Mutex::new(answers), run })
    }

    /// The next result, and its error if the problem could not be read. Returns `None` after the last.
    fn next(&mut self, py: Python) -> Result<Option<(String, Option<String>)>> {
        let answers = self.answers.get_mut().expect("it is never locked");
        Ok(self.run.wait(py, |time| answers.next(time))?.transpose()?.map(|answer| match answer {
            Answer::Report(report) => (json_line(&report), None),
            Answer::Hint(hint) => (json_line(&hint), None),
            Answer::Survey(survey) => (json_line(&survey), None),
            Answer::Unread(name, error) => {
                let error = described(&error);
                (
                    json_line(&json!({ "name": name, "error": error["message"] })),
                    Some(error.to_string()),
                )
            }
        }))
    }
}

/// Returns a line of JSON for each piece.
#[pyfunction]
pub fn split(py: Python, puzzle: &Puzzle, pieces: i64, by: &str, run: Run) -> Result<Vec<String>> {
    let problem = &puzzle.puzzle.problem;
    require_listed_goals(problem, "split")?;
    if !(1..=MAX_PIECES as i64).contains(&pieces) {
        return Err(Failure::invalid(format!("`pieces`: give from 1 to {MAX_PIECES}")));
    }
    let Some(&(_, by)) = SplitBy::ALL.iter().find(|(name, _)| *name == by) else {
        return Err(Failure::invalid("`by`: give \"auto\", \"cases\" or \"positions\""));
    };
    run.watch(py, |limits| {
        let line = |piece| match limits.monitor.is_stopped() {
            true => Err(Limit::Interrupted.into()),
            false => Ok(json_line(&piece)),
        };
        pieces::split_by(problem, pieces as usize, by, limits)?.pieces().map(line).collect()
    })
}

/// Returns the result of the whole problem, and that problem.
#[pyfunction]
pub fn merge(py: Python, items: Vec<Item>, notation: &str, run: Run) -> Result<(String, Puzzle)> {
    let notation = notation.parse()?;
    run.watch(py, |limits| {
        let mut merger = Merger::default();
        let mut add = |line: &str, place: String| match merger.add(line, &place) {
            _ if limits.monitor.is_stopped() => Err(Limit::Interrupted.into()),
            // A line with no result leaves its piece missing, which the answer then says.
            Ok(()) | Err(MergeError::Skipped(_)) => Ok(()),
            Err(fault) => Err(Failure::invalid(format!("{place}: {fault}"))),
        };
        for (item, number) in items.into_iter().zip(1..) {
            match item {
                Item::Text(line) => add(&line, format!("result {number}"))?,
                Item::Path(path) => {
                    for file in files::within(&[path])? {
                        for (number, line) in TextLines::new(files::open(&file)?) {
                            add(
                                &line.unwrap_or_default(),
                                format!("{}, line {number}", files::place(&file)),
                            )?;
                        }
                    }
                }
            }
        }
        let merged = merger.finish()?;
        let puzzle = pegsolve::notation::Puzzle::new(merged.problem.clone());
        Ok((json_line(&solver(notation).merge(&merged)), Puzzle { puzzle, notation }))
    })
}

/// Reads the keyword `shard`.
pub fn read_shard(text: &str) -> Result<Shard> {
    text.parse().map_err(|cause| Failure::invalid(format!("`shard`: {cause}")))
}
