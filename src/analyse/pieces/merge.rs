//! Puts the results of pieces together.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::Value;

use super::cover::check_cover;
use super::piece::{Piece, checksum};
use crate::check::CountsCase;
use crate::count::Natural;
use crate::error::{Error, Result, bail};
use crate::game::{Position, Problem};
use crate::notation::{Labels, MoveList, Notation, json};
use crate::outcome::Solution;

/// Collects results in any order. A piece that ran twice counts once.
#[derive(Debug, Default)]
pub struct Merger {
    /// The first piece that was read, which identifies the split, and where it was read.
    first: Option<(Piece, String)>,
    entries: BTreeMap<usize, Entry>,
    line: Option<Solution>,
    counting: bool,
}

/// What is known of one piece.
#[derive(Debug, Default)]
struct Entry {
    fingerprint: u32,
    position: Position,
    case: Option<CountsCase>,
    /// Whether a result has been read for it, as opposed to only its line in the file of pieces.
    has_result: bool,
    /// Whether a result calls the piece impossible, and says that this was checked.
    is_checked: bool,
    solvable: Option<bool>,
    /// How many solutions of the whole problem pass through this piece or its images.
    solutions: Option<BigUint>,
}

/// What the results add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The problem that was split.
    pub problem: Problem,
    /// The number of pieces that it was split into.
    pub pieces: usize,
    /// A solution of the whole problem, replayed from its start.
    pub line: Option<Solution>,
    /// Whether the results are counts rather than verdicts.
    pub counting: bool,
    /// The number of solutions of the whole problem, if every piece was counted or proved impossible.
    pub solutions: Option<Natural>,
    /// Whether the independent checker has accepted that each piece is impossible, and that the pieces
    /// cover the game.
    pub checked: bool,
    /// The pieces whose result is "impossible", but was not checked.
    pub unchecked: Vec<usize>,
    /// The pieces with no result.
    pub missing: Vec<usize>,
    /// The pieces whose results have no count or, if not `counting`, no verdict.
    pub undecided: Vec<usize>,
}

/// Why a line of text was not merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The line holds no result, as when a killed run leaves half a line. Merging can go on, and the piece
    /// counts as missing unless another line has its result.
    #[error(transparent)]
    Skipped(Error),
    /// The line belongs to another split, was altered, or contradicts an earlier line.
    #[error(transparent)]
    Faulty(Error),
}

impl Merger {
    /// Takes in one `line` of a file of results or of pieces. Error messages refer to it as `place`.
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
        }
        let (fingerprint, position) = (piece.fingerprint(), piece.position());
        let entry = self.entries.entry(piece.number);
        let case = piece.cube.as_ref().map(|cube| cube.case.clone());
        let entry = entry.or_insert(Entry {
            fingerprint,
            position,
            case: case.clone(),
            ..Entry::default()
        });
        if (entry.fingerprint, entry.position, &entry.case) != (fingerprint, position, &case) {
            return Err(fault("is not the same piece as on an earlier line"));
        } else if result.get("start").is_some() {
            return Ok(());
        }
        let counted = result.get("solutions").map(|count| count.as_str()?.parse::<BigUint>().ok());
        let counted =
            counted.map(|count| count.ok_or_else(|| fault("has a damaged count"))).transpose()?;
        if piece.is_case() && counted.as_ref().is_some_and(|count| *count != BigUint::ZERO) {
            return Err(fault("is a case of the jump counts, and so has no count of its own"));
        }
        self.counting |= counted.is_some();
        let (solvable, solutions) = match (result["verdict"].as_str(), counted) {
            (_, Some(count)) => (Some(count != BigUint::ZERO), Some(count * &piece.plays.0)),
            (Some("impossible"), _) => (Some(false), Some(BigUint::ZERO)),
            (Some("solved"), _) => {
                let line = whole_solution(&piece, result)
                    .ok_or_else(|| fault("has jumps that do not solve it"))?;
                self.line.get_or_insert(line);
                (Some(true), None)
            }
            (Some("unknown"), _) => (None, None),
            _ => return Err(fault("has no verdict that is known")),
        };
        entry.has_result = true;
        entry.is_checked |= result["verdict"] == "impossible" && result["checked"] == true;
        let agrees =
            update(&mut entry.solvable, solvable) && update(&mut entry.solutions, solutions);
        if agrees { Ok(()) } else { Err(fault("has two results that contradict each other")) }
    }

    /// Adds up the results. Fails if no piece was read, or if all are present but one was altered. If every
    /// piece is impossible or counted, it also fails unless the pieces cover the game. That check takes about
    /// as long as the split did.
    pub fn finish(self) -> Result<Merged> {
        let Self { first, entries, line, counting } = self;
        let (first, _) = first.ok_or_else(|| Error::new("there are no results of pieces"))?;
        if entries.len() == first.of
            && checksum(&first.whole, entries.values().map(|e| e.fingerprint)) != first.split
        {
            bail!("the pieces do not add up to their split: one was altered");
        }
        let those = |is: &dyn Fn(Option<&Entry>) -> bool| -> Vec<usize> {
            (1..=first.of)
                .filter(|number| is(entries.get(number).filter(|it| it.has_result)))
                .collect()
        };
        let missing = those(&|entry| entry.is_none());
        let is_open = |it: &Entry| it.solutions.is_none() && (counting || it.solvable.is_none());
        let undecided = those(&|entry| entry.is_some_and(is_open));
        let is_unchecked = |it: &Entry| !counting && it.solvable == Some(false) && !it.is_checked;
        let unchecked = those(&|entry| entry.is_some_and(is_unchecked));
        let places = Vec::from_iter(entries.values().map(|it| (it.position, it.case.as_ref())));
        let sum: Option<BigUint> = entries.values().map(|entry| entry.solutions.as_ref()).sum();
        let solutions = sum.filter(|_| missing.is_empty()).map(Natural);
        let Piece { whole: problem, of: pieces, .. } = first;
        let is_covered = solutions.is_some() && check_cover(&problem, &places)?.has_passed();
        let checked = is_covered && !counting && unchecked.is_empty();
        Ok(Merged {
            problem,
            pieces,
            line,
            counting,
            solutions,
            checked,
            unchecked,
            missing,
            undecided,
        })
    }
}

/// Stores `new` if `known` is empty. Returns false if both have a value and the values differ.
fn update<T: Clone + PartialEq>(known: &mut Option<T>, new: Option<T>) -> bool {
    new.is_none_or(|new| *known.get_or_insert_with(|| new.clone()) == new)
}

/// Joins the jumps that lead to `piece` and those in its `result`, which may be in any notation. Gives `None`
/// unless they reach the target.
fn whole_solution(piece: &Piece, result: &Value) -> Option<Solution> {
    let jumps: Vec<[String; 2]> = Deserialize::deserialize(&result["jumps"]).ok()?;
    let middles = Deserialize::deserialize(&result["over"]).ok()?;
    let (problem, moves) = (piece.problem(), MoveList::from(jumps).over(middles));
    Notation::ALL.iter().find_map(|&(_, notation)| {
        let labels = Labels::new(problem.board(), notation);
        let (jumps, end) = moves.play(&labels, problem.start()).ok()?;
        let whole = [&piece.jumps[..], &jumps].concat();
        problem.target().is_met_by(end).then(|| Solution::replayed(&piece.whole, whole, false))
    })
}
