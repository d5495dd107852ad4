//! Reads a play, which is a sequence of jumps, as people write it, and replays it.

mod parse;
mod tokens;

use std::cmp::Reverse;

use self::parse::{Parsed, Written, readings};
use self::tokens::{direction, step};
use super::labels::{Labels, has_algebraic};
use super::scheme::{Form, Notation};
use super::text::printable;
use super::words::counted;
use crate::error::{Choice, Error, ErrorKind, Result, message};
use crate::game::{Board, Jump, Lattice, Marked, Position};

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

/// The jumps of a play and the position in which they end, or else the first illegal jump.
type Played = Result<(Vec<Jump>, Position), IllegalJump>;

/// The first jump of a play that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("jump {number}, {written}, is illegal: {why}")]
#[non_exhaustive]
pub struct IllegalJump {
    /// Its number in the play, from 1.
    pub number: usize,
    /// Its labels as they were written, joined with `-`.
    pub written: String,
    /// The rule that it breaks.
    pub why: String,
    /// The position before it.
    pub position: Position,
}

impl IllegalJump {
    /// Explains why `jump`, which a program gave as holes and not as text, is illegal in the position
    /// `before`. The jump may even belong to another board.
    pub(crate) fn new(board: &Board, number: usize, jump: Jump, before: Marked) -> Self {
        let Marked { pegs: position, survivor } = before;
        let label = |hole| if board.full().contains(hole) { board.label(hole) } else { "?".into() };
        let ends = [jump.from, jump.to].map(label);
        let why =
            legal_jump(&Labels::new(board, Notation::Cells), &ends.clone().into(), position).err();
        let why = why.unwrap_or_else(|| match survivor == Some(jump.over) {
            true => "it takes the survivor".into(),
            false => "it takes a peg that is not between the two".into(),
        });
        Self { number, written: ends.join("-"), why, position }
    }

    pub(crate) fn into_error(self) -> Error {
        Error::new(self).with_kind(ErrorKind::IllegalJump)
    }
}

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

    /// The jumps of its likeliest reading, before any is played.
    pub(super) fn written(&self) -> &[Written] {
        self.0.first().map_or(&[], |reading| &reading.0)
    }

    /// Plays the jumps from `start`.
    pub fn play(&self, labels: &Labels, start: Position) -> Played {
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

/// `46-44-65-45` is one chain, but may be two jumps with the same arrow between them. Returns every
/// other one of `jumps`, if they are such a chain and one that is left out is no jump of the board.
fn unfused(labels: &Labels, jumps: &[Written]) -> Option<Vec<Written>> {
    let is_chain = jumps.len() % 2 == 1 && jumps[1..].iter().all(|jump| jump.continues);
    let is_fused =
        is_chain && jumps[1..].iter().step_by(2).any(|it| named_jump(labels, it).is_err());
    is_fused.then(|| {
        jumps.iter().step_by(2).map(|it| Written { continues: false, ..it.clone() }).collect()
    })
}

fn play(labels: &Labels, mut rest: &[Written], start: Position) -> Played {
    let (mut jumps, mut position) = (Vec::<Jump>::new(), start);
    while let Some(first) = rest.first() {
        let second = rest.get(1).filter(|second| second.continues);
        let merged = second.and_then(|second| merged(labels, first, second));
        rest = &rest[1 + usize::from(merged.is_some())..];
        let mut written = merged.unwrap_or_else(|| first.clone());
        // After a direction, the peg goes on from where it landed. `46 down to 44` is one jump.
        if let Some(last) = jumps.last().filter(|_| step(&written.ends[0]).is_some()) {
            written.ends[0] = labels.hole(last.to);
            if labels.read(&written.ends[1]) == Ok(last.to) {
                continue;
            }
        }
        let jump = legal_jump(labels, &written, position).map_err(|why| {
            let written = printable(&match (&written.ends, &written.taken) {
                ([from, to], Some(taken)) if to.is_empty() => format!("{from} over {taken}"),
                (ends, _) => ends.join("-"),
            });
            IllegalJump { number: jumps.len() + 1, written, why, position }
        })?;
        position = position ^ jump.holes();
        jumps.push(jump);
    }
    Ok((jumps, position))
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
        let attempt = |labels: &Labels| {
            let moves = MoveList(readings(text, labels.form)?);
            let (played, (jumps, suspect)) = moves.best(labels, start).expect("there is a reading");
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
        match Vec::from_iter(best) {
            none if none.is_empty() => own.map(|(played, _)| played),
            choices => Err(Error::question("this line seems to have other labels", choices)),
        }
    }
}

/// The one jump that is meant, if `first` and `second` are its two halves. People write a jump with all
/// three holes, as `46-45-44` or `46-44-45`, and a direction on a triangle as `down left`.
fn merged(labels: &Labels, first: &Written, second: &Written) -> Option<Written> {
    let ([from, middle], [_, last]) = (&first.ends, &second.ends);
    if let Some((_, slant)) = direction(&format!("{middle}-{last}")) {
        let is_triangular = labels.board().lattice() == Lattice::Triangular;
        return is_triangular.then(|| [from.clone(), slant.into()].into());
    }
    let hole = |label| labels.read(label).ok();
    [(middle, last), (last, middle)].into_iter().find_map(|(over, to)| {
        let jump = Jump { from: hole(from)?, over: hole(over)?, to: hole(to)? };
        labels.board().has_jump(jump).then(|| [from.clone(), to.clone()].into())
    })
}

/// The jump of the board that was `written`, or why the board has no such jump.
fn named_jump(labels: &Labels, written: &Written) -> Result<Jump, String> {
    let hole = |label| labels.read(label).map_err(|error| error.to_string());
    let (board, [origin, landing]) = (labels.board(), &written.ends);
    let (from, taken) = (hole(origin)?, written.taken.as_deref().map(hole).transpose()?);
    let find =
        |is: &dyn Fn(&Jump) -> bool| board.jumps().iter().find(|it| it.from == from && is(it));
    let jump = if let Some(step) = step(landing) {
        let goes = |jump: &Jump| {
            let [(x, y), (to_x, to_y)] = [from, jump.to].map(|hole| board.point(hole));
            (to_x.total_cmp(&x) as i32, to_y.total_cmp(&y) as i32) == step
        };
        find(&goes).ok_or_else(|| format!("no jump goes {landing} from {origin}"))?
    } else if landing.is_empty() {
        let cause = "the two holes are not neighbours with a third in line behind them";
        find(&|jump| Some(jump.over) == taken).ok_or(cause)?
    } else {
        let (to, cause) = (hole(landing)?, "are not in line with one hole between them");
        find(&|jump| jump.to == to).ok_or_else(|| format!("{origin} and {landing} {cause}"))?
    };
    match written.taken.as_ref().filter(|_| taken != Some(jump.over)) {
        Some(taken) => {
            Err(format!("it goes over {}, not {taken}", labels.like(origin).hole(jump.over)))
        }
        None => Ok(*jump),
    }
}

/// The jump that was `written` if it can be played in `position`, or why it cannot.
fn legal_jump(labels: &Labels, written: &Written, position: Position) -> Result<Jump, String> {
    let (jump, origin) = (named_jump(labels, written)?, &written.ends[0]);
    let label = |hole| labels.like(origin).hole(hole);
    let faults = [
        (!position.contains(jump.from)).then(|| format!("there is no peg on {origin}")),
        (!position.contains(jump.over))
            .then(|| format!("there is no peg on {} to jump over", label(jump.over))),
        position.contains(jump.to).then(|| format!("{} is not empty", label(jump.to))),
    ];
    let faults: Vec<_> = faults.into_iter().flatten().collect();
    if faults.is_empty() { Ok(jump) } else { Err(faults.join(", and ")) }
}
