//! Plays written jumps on a board, and says why one is illegal.

use super::named;
use super::parse::Written;
use super::tokens::{direction, step};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::game::{Board, Hole, Jump, Lattice, Marked, Position};
use crate::notation::boards;
use crate::notation::labels::Labels;
use crate::notation::scheme::{Form, Notation};
use crate::notation::text::printable;

/// The jumps of a play and the position in which they end, or else the first illegal jump.
pub type Played = Result<(Vec<Jump>, Position), IllegalJump>;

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
        let (labels, over) = (Labels::new(board, Notation::Cells), label(jump.over));
        let (why, written) = match labels.form {
            Form::Name => {
                let named = [&ends[0], &over, &ends[1]].map(Some);
                (
                    named::legal_jumps(&labels, named, position).err(),
                    ends.join(&format!("-({over})-")),
                )
            }
            _ => (legal_jump(&labels, &ends.clone().into(), position).err(), ends.join("-")),
        };
        let why = why.unwrap_or_else(|| match survivor == Some(jump.over) {
            true => "it takes the survivor".into(),
            false => "it takes a peg that is not between the two".into(),
        });
        Self { number, written, why, position }
    }

    /// The same fault as an error of the kind `IllegalJump`.
    pub fn into_error(self) -> Error {
        Error::new(self).with_kind(ErrorKind::IllegalJump)
    }
}

/// `46-44-65-45` is one chain, but may be two jumps with the same arrow between them. Returns every
/// other one of `jumps`, if they are such a chain and one that is left out is no jump of the board.
pub fn unfused(labels: &Labels, jumps: &[Written]) -> Option<Vec<Written>> {
    let is_chain = jumps.len() % 2 == 1 && jumps[1..].iter().all(|jump| jump.continues);
    let is_fused =
        is_chain && jumps[1..].iter().step_by(2).any(|it| named_jump(labels, it).is_err());
    is_fused.then(|| {
        jumps.iter().step_by(2).map(|it| Written { continues: false, ..it.clone() }).collect()
    })
}

/// Refuses directions that cannot mean a jump on `lattice`, and so are no reason to reject a play.
pub fn check_directions(jumps: &[Written], lattice: Lattice) -> Result<()> {
    for (at, jump) in jumps.iter().enumerate() {
        let next = jumps.get(at + 1).filter(|it| it.continues).and_then(|it| step(&it.ends[1]));
        match (step(&jump.ends[1]), lattice) {
            (Some((x, y)), Lattice::Square) if x * y != 0 => {
                bail!(
                    "this board has no diagonal jumps; write two jumps apart, as in `46 down right`"
                )
            }
            (Some((0, _)), Lattice::Triangular) if next.is_none_or(|(_, y)| y != 0) => {
                bail!("no jump on this board goes straight up or down; add `left` or `right`")
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn play(labels: &Labels, mut rest: &[Written], start: Position) -> Played {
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
        // Directions follow the board as it is drawn. For Hoppers, the labels tell which drawing that is.
        let is_staggered = board.lattice() == Lattice::Triangular || labels.form == Form::Card;
        let mut layouts = boards::layouts(board);
        let layout = layouts.remove(if is_staggered { 0 } else { layouts.len() - 1 });
        let goes = |jump: &Jump| {
            let [(x, y), (to_x, to_y)] = [from, jump.to].map(|hole| layout[hole.index()]);
            ((to_x - x).signum(), (to_y - y).signum()) == step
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
    let label =
        |hole| if hole == jump.from { origin.clone() } else { labels.like(origin).hole(hole) };
    position.play(jump).map(|_| jump).ok_or_else(|| obstacles(jump, position, label))
}

/// Says what makes `jump` illegal in `position`.
pub fn obstacles(jump: Jump, position: Position, label: impl Fn(Hole) -> String) -> String {
    let [from, over, to] = [jump.from, jump.over, jump.to].map(label);
    let faults = [
        (!position.contains(jump.from)).then(|| format!("there is no peg on {from}")),
        (!position.contains(jump.over)).then(|| format!("there is no peg on {over} to jump over")),
        position.contains(jump.to).then(|| format!("{to} is not empty")),
    ];
    Vec::from_iter(faults.into_iter().flatten()).join(", and ")
}
