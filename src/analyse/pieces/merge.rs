//! Puts the results of pieces together.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde_json::Value;

use super::piece::{Piece, checksum};
use crate::count::Natural;
use crate::error::{Error, Result, bail};
use crate::game::Problem;
use crate::notation::{Labels, MoveList, Notation, json};
use crate::outcome::Solution;

/// Collects results in any order. A piece that ran twice counts once.
#[derive(Debug, Default)]
pub struct Merger {
    /// The first piece met, which says which split this is, and where it was met.
    first: Option<(Piece, String)>,
    entries: BTreeMap<usize, Entry>,
    line: Option<Solution>,
    counting: bool,
}

/// What is known of one piece.
#[derive(Debug, Default)]
struct Entry {
    fingerprint: u32,
    solvable: Option<bool>,
    /// How many solutions of the whole pass through it.
    solutions: Option<BigUint>,
}

/// What the results add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The problem that was split.
    pub problem: Problem,
    /// The number of its pieces.
    pub pieces: usize,
    /// A solution of it, replayed from its start.
    pub line: Option<Solution>,
    /// Whether the results are counts rather than verdicts.
    pub counting: bool,
    /// Its number of solutions, if every piece was counted or proved impossible.
    pub solutions: Option<Natural>,
    /// The pieces with no result.
    pub missing: Vec<usize>,
    /// The pieces whose results give no count or, unless `counting`, no solution.
    pub undecided: Vec<usize>,
}

/// Why a line was not merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// It holds no result, as when a killed run leaves half a line. Its piece is then missing,
    /// unless it ran again, and the merging can go on.
    #[error(transparent)]
    Skipped(Error),
    /// It belongs to another split, is altered, or contradicts an earlier one.
    #[error(transparent)]
    Faulty(Error),
}

impl Merger {
    /// Takes in a `line` of results, or of the file of pieces. Messages call it `place`.
    pub fn add(&mut self, line: &str, place: &str) -> Result<(), MergeError> {
        match json::parse(line).map_err(MergeError::Skipped)? {
            result if result.get("error").is_none() => {
                self.take(&result, place).map_err(MergeError::Faulty)
            }
            _ => Err(MergeError::Skipped(Error::new("its piece could not be read"))),
        }
    }

    fn take(&mut self, result: &Value, place: &str) -> Result<()> {
        let piece =
            Piece::of(result)?.ok_or_else(|| Error::new("this is not the result of a piece"))?;
        let fault = |cause: &str| Error::new(format!("piece {} {cause}", piece.number));
        let (first, origin) = self.first.get_or_insert_with(|| (piece.clone(), place.into()));
        if piece.whole != first.whole {
            return Err(fault(&format!("is from another problem than {origin}")));
        } else if (piece.split, piece.of) != (first.split, first.of) {
            return Err(fault(&format!("is from another split of the problem than {origin}")));
        } else if result.get("start").is_some() {
            return Ok(());
        }
        let counted = result.get("solutions").map(|count| count.as_str()?.parse::<BigUint>().ok());
        let counted =
            counted.map(|count| count.ok_or_else(|| fault("has a damaged count"))).transpose()?;
        self.counting |= counted.is_some();
        let (solvable, solutions) = match (result["verdict"].as_str(), counted) {
            (_, Some(count)) => (Some(count != BigUint::ZERO), Some(count * &piece.lines.0)),
            (Some("impossible"), _) => (Some(false), Some(BigUint::ZERO)),
            (Some("solved"), _) => {
                let line = whole_line(&piece, result)
                    .ok_or_else(|| fault("has jumps that do not solve it"))?;
                self.line.get_or_insert(line);
                (Some(true), None)
            }
            (Some("unknown"), _) => (None, None),
            _ => return Err(fault("has no verdict that is known")),
        };
        let fingerprint = piece.fingerprint();
        let entry =
            self.entries.entry(piece.number).or_insert(Entry { fingerprint, ..Entry::default() });
        let agrees = entry.fingerprint == fingerprint
            && update(&mut entry.solvable, solvable)
            && update(&mut entry.solutions, solutions);
        if agrees { Ok(()) } else { Err(fault("has two results that contradict each other")) }
    }

    /// Fails if there was no piece, or if all are present but one was altered.
    pub fn finish(self) -> Result<Merged> {
        let Self { first, entries, line, counting } = self;
        let (first, _) = first.ok_or_else(|| Error::new("there are no results of pieces"))?;
        let missing: Vec<_> =
            (1..=first.of).filter(|number| !entries.contains_key(number)).collect();
        if missing.is_empty()
            && checksum(&first.whole, entries.values().map(|e| e.fingerprint)) != first.split
        {
            bail!("the pieces do not add up to their split: one was altered");
        }
        let is_open =
            |entry: &Entry| entry.solutions.is_none() && (counting || entry.solvable.is_none());
        let undecided =
            entries.iter().filter(|(_, entry)| is_open(entry)).map(|(&number, _)| number).collect();
        let sum: Option<BigUint> = entries.into_values().map(|entry| entry.solutions).sum();
        let solutions = sum.filter(|_| missing.is_empty()).map(Natural);
        let Piece { whole: problem, of: pieces, .. } = first;
        Ok(Merged { problem, pieces, line, counting, solutions, missing, undecided })
    }
}

/// Fills in what was not `known`; false if the two differ.
fn update<T: PartialEq>(known: &mut Option<T>, new: Option<T>) -> bool {
    match (&known, new) {
        (Some(old), Some(new)) => *old == new,
        (_, new) => {
            *known = known.take().or(new);
            true
        }
    }
}

/// The jumps to `piece` and then those of its `result`, if in some notation they reach the target.
fn whole_line(piece: &Piece, result: &Value) -> Option<Solution> {
    let (problem, moves) = (piece.problem(), MoveList::read(&result["jumps"].to_string()).ok()?);
    Notation::ALL.iter().find_map(|&(_, notation)| {
        let labels = Labels::new(problem.board(), notation);
        let (jumps, end) = moves.play(&labels, problem.start()).ok()?;
        let whole = [&piece.jumps[..], &jumps].concat();
        problem.target().is_met_by(end).then(|| Solution::checked(&piece.whole, whole, false))
    })
}
