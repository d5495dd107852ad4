//! Reads a play, which is a sequence of jumps, as people write it, in whichever reading and notation
//! it can be played.

mod named;
mod parse;
mod replay;
mod tokens;

use std::cmp::Reverse;

use self::parse::{Parsed, Written, readings};
pub use self::replay::IllegalJump;
use self::replay::{Played, check_directions, play, unfused};
use self::tokens::step;
use super::labels::{Labels, has_algebraic};
use super::scheme::{Form, Notation};
use super::words::counted;
use crate::error::{Choice, Error, Result, bail, message};
use crate::game::Position;

/// A play is taken to be in another notation if at least 3 more of its jumps are legal in that
/// notation. With a smaller lead, a typing error could be legal there by chance.
const CLEAR_LEAD: usize = 3;

/// The longest game, of 255 jumps, takes fewer bytes than this. A longer text is not tried in other
/// notations.
const LONGEST_GAME: usize = 1 << 17;

/// A written play, in each of the ways that its text can be read. Only [`play`](Self::play) checks
/// that the labels name holes and that the jumps are legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(Vec<Parsed>);

impl From<Vec<[String; 2]>> for MoveList {
    fn from(jumps: Vec<[String; 2]>) -> Self {
        Self(vec![(jumps.into_iter().map(Written::from).collect(), None)])
    }
}

impl MoveList {
    /// Reads moves with any usual arrow, separator, numbering or words, or the `jumps` of a JSON
    /// result. `#` starts a comment, and lines of words before the first move are a title.
    /// [`Labels::read_line`] reads pairs and letters too.
    pub fn read(text: &str) -> Result<Self> {
        readings(text, Form::Cells).map(Self)
    }

    /// The same jumps, each with its entry of `middles` as the hole that it passes over.
    pub(crate) fn over(mut self, middles: Option<Vec<String>>) -> Self {
        let jumps = self.0.iter_mut().flat_map(|reading| &mut reading.0);
        jumps.zip(middles.into_iter().flatten()).for_each(|(jump, over)| jump.taken = Some(over));
        self
    }

    /// The jumps of its likeliest reading, before any is played.
    pub(super) fn written(&self) -> &[Written] {
        self.0.first().map_or(&[], |reading| &reading.0)
    }

    /// Plays the jumps from `start`.
    pub fn play(&self, labels: &Labels, start: Position) -> Played {
        if labels.form == Form::Name {
            return named::play(labels, self.written(), start).unwrap_or_else(Err);
        }
        self.best(labels, start).map_or(Ok((Vec::new(), start)), |(played, _)| played)
    }

    /// The first of the readings in which the most jumps are legal, and how it plays.
    fn best(&self, labels: &Labels, start: Position) -> Option<(Played, &Parsed)> {
        let plays = self.0.iter().flat_map(|reading| {
            let all = [Some(reading.0.clone()), unfused(labels, &reading.0)].into_iter().flatten();
            all.map(move |jumps| (play(labels, &jumps, start), reading))
        });
        plays.min_by_key(|(played, _)| Reverse(legal_count(played)))
    }
}

fn legal_count(played: &Played) -> usize {
    played.as_ref().map_or_else(|illegal| illegal.number - 1, |(jumps, _)| jumps.len())
}

impl Labels {
    /// Reads moves in these labels, and plays them from `start`. The inner `Err` is an illegal jump.
    /// The outer one is for text that cannot be read, or that is plainly in another notation.
    pub fn read_line(&self, text: &str, start: Position) -> Result<Played> {
        self.read_solution(text, start, |_| true)
    }

    /// Like [`read_line`](Self::read_line), for a play that is meant to end where `is_goal` holds.
    pub(crate) fn read_solution(
        &self,
        text: &str,
        start: Position,
        is_goal: impl Fn(Position) -> bool,
    ) -> Result<Played> {
        if self.form == Form::Name {
            return named::read_and_play(self, text, start);
        }
        let attempt = |labels: &Labels| {
            let moves = MoveList(readings(text, labels.form)?);
            let (played, (jumps, suspect)) = moves.best(labels, start).expect("there is a reading");
            check_directions(jumps, labels.board().lattice())?;
            let is_hole =
                |it: &String| it.is_empty() || step(it).is_some() || labels.read(it).is_ok();
            let names_only_holes = jumps.iter().flat_map(|jump| &jump.ends).all(is_hole);
            match (played, suspect.clone()) {
                (Err(illegal), Some(doubt)) => Err(doubt
                    .reworded(|cause| message![cause, format!(" (as it was read, {illegal})")])),
                (played, _) => Ok((played, names_only_holes)),
            }
        };
        let attempt_in = |notation| attempt(&Labels::new(self.board(), notation)).map(|it| it.0);
        let succeeds = |played: &Played| played.as_ref().is_ok_and(|(_, end)| is_goal(*end));
        let own = attempt(self);
        let (to_beat, is_foreign) = match &own {
            Ok((played, _)) if succeeds(played) || text.len() > LONGEST_GAME => {
                return Ok(played.clone());
            }
            Ok((played, true)) => (legal_count(played) + CLEAR_LEAD, false),
            Ok((played, false)) => (legal_count(played) + 1, true),
            Err(error) if text.len() > LONGEST_GAME => return Err(error.clone()),
            Err(_) => (1, true),
        };
        // A label such as `d2` counts its row from the top, unless that fails and the bottom does not.
        if has_algebraic(text)
            && !matches!(self.form, Form::Algebraic { .. })
            && attempt_in(Notation::Chess)
                .is_ok_and(|it| succeeds(&it) || legal_count(&it) >= to_beat)
        {
            let readings = [("chess", "row 1 is at the bottom"), ("algebraic", "it is at the top")];
            let choices = readings.map(|(name, meaning)| Choice::new("notation", name, meaning));
            return Err(Error::question("this line seems to count rows from the bottom", choices));
        }
        let mut others = Vec::new();
        for &(name, notation) in Notation::ALL {
            let is_other = notation.check(self.board()).is_ok()
                && !matches!(notation.form(), Form::Algebraic { .. });
            match is_other.then(|| attempt_in(notation)) {
                // As in a list, cells are accepted if the labels mean nothing in this notation.
                Some(Ok(Ok(line))) if notation == Notation::Cells && is_foreign => {
                    return Ok(Ok(line));
                }
                Some(Ok(played)) => others.push((legal_count(&played), name)),
                _ => {}
            }
        }
        let most = others.iter().map(|other| other.0).max().unwrap_or(0).max(to_beat);
        let best = others.iter().filter(|other| other.0 == most).map(|(legal, name)| {
            let meaning =
                format!("it is in that notation, where {} can be played", counted(*legal, "jump"));
            Choice::new("notation", name, &meaning)
        });
        let has_pairs = || readings(text, Notation::ColumnRow.form()).is_ok();
        match Vec::from_iter(best) {
            none if none.is_empty()
                && is_foreign
                && own.is_ok()
                && text.matches('(').count() > 1
                && has_pairs() =>
            {
                bail!("these pairs fit no notation; a cell is written without brackets, as `45`")
            }
            none if none.is_empty() => own.map(|(played, _)| played),
            choices => Err(Error::question("this line seems to have other labels", choices)),
        }
    }
}
