//! What is to be solved: a board, a start and a target.

use super::board::Board;
use super::network::Network;
use super::position::{Hole, Jump, Position};
use super::survivor::{MAX_MARKED_HOLES, Marked, peg_type};
use super::symmetry::{MAX_SYMMETRIES, Symmetry};
use super::target::Target;
use crate::error::{Result, bail};

/// A start and a target on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    start: Position,
    target: Target,
    survivor: Option<Hole>,
}

impl Problem {
    /// Fails if the start or the target has no peg, or one off the board.
    pub fn new(board: Board, start: Position, target: Target) -> Result<Self> {
        let check = |name: &str, pegs: Position| {
            if pegs.is_empty() {
                bail!("the {name} has no pegs");
            } else if pegs & board.full() != pegs {
                bail!("the {name} has a peg where the board has no hole");
            }
            Ok(())
        };
        check("start", start)?;
        target.holes().map_or(Ok(()), |holes| check("target", holes))?;
        Ok(Self { board, start, target, survivor: None })
    }

    /// The same problem, but the peg that starts on `hole` may not be taken, and so is the last.
    /// Fails unless there is such a peg, the target is one peg, and the board has at most 248 holes.
    pub fn with_survivor(self, hole: Hole) -> Result<Self> {
        let holes = self.board.hole_count();
        if !self.start.contains(hole) {
            bail!("no peg starts on this hole");
        } else if !self.target.is_one_peg() {
            bail!("the survivor is the last peg, so the target must leave exactly one");
        } else if holes > MAX_MARKED_HOLES {
            bail!(
                kind = TooLarge,
                "the board has {holes} holes; with a survivor the limit is {MAX_MARKED_HOLES}"
            );
        }
        Ok(Self { survivor: Some(hole), ..self })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pegs at the start.
    pub fn start(&self) -> Position {
        self.start
    }

    /// How the game must end.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The starting hole of the *survivor*, a peg that must be the last one left, if there is one.
    pub fn survivor(&self) -> Option<Hole> {
        self.survivor
    }

    /// The jumps that can be made first, in reading order. None takes the survivor.
    pub fn legal_jumps(&self) -> Vec<Jump> {
        let mut jumps = Vec::from_iter(self.marked_start().legal_jumps(&self.board).map(|to| to.0));
        jumps.sort_unstable();
        jumps
    }

    /// Whether the problem has no survivor, and its target is one peg anywhere or a pattern. Version 1
    /// of each file format can hold only such problems.
    pub(crate) fn is_classic(&self) -> bool {
        self.survivor.is_none() && matches!(self.target, Target::Any | Target::Pattern(_))
    }

    /// Whether the winning positions can be listed, as counting and splitting require. They cannot if
    /// the problem has a survivor or holes to reach or to clear.
    pub fn has_listed_goals(&self) -> bool {
        self.survivor.is_none() && !matches!(self.target, Target::Reach(_) | Target::Clear(_))
    }

    /// The holes that the survivor could ever stand on, or all holes if there is no survivor.
    pub fn survivor_holes(&self) -> Position {
        self.survivor.map_or_else(|| self.board.full(), |hole| peg_type(&self.board, hole))
    }

    /// Every position that meets the target, with the [`spare`](Self::spare) holes left empty.
    /// Positions whose peg the survivor could never be are left out.
    pub(crate) fn goals(&self) -> Vec<Position> {
        let mut goals = match self.target {
            Target::Any => self.board.holes().map(Position::from).collect(),
            Target::FinishOn(holes) => holes.iter().map(Position::from).collect(),
            Target::Pattern(pegs) | Target::Reach(pegs) => vec![pegs],
            Target::Clear(_) => vec![Position::default()],
        };
        if self.survivor.is_some() {
            let holes = self.survivor_holes();
            goals.retain(|&goal| goal & holes == goal);
        }
        goals
    }

    /// The holes whose contents do not matter at the end. Only `Reach` and `Clear` targets have any.
    pub(crate) fn spare(&self) -> Position {
        match self.target {
            Target::Reach(holes) | Target::Clear(holes) => self.board.full() ^ holes,
            _ => Position::default(),
        }
    }

    /// The start, with the survivor.
    pub(crate) fn marked_start(&self) -> Marked {
        Marked { pegs: self.start, survivor: self.survivor }
    }

    /// The same problem, but starting from `position`, which must have been reached by play.
    pub(crate) fn continued_from(&self, position: impl Into<Marked>) -> Self {
        let Marked { pegs: start, survivor } = position.into();
        assert_eq!(survivor.is_some(), self.survivor.is_some(), "the survivor must be followed");
        debug_assert!(!start.is_empty() && start & self.board.full() == start);
        Self { start, survivor, ..self.clone() }
    }

    /// The easier problem in which any peg may be the last, on a hole where the survivor could be.
    pub(crate) fn without_survivor(&self) -> Self {
        let holes = self.target.holes().unwrap_or(self.board.full()) & self.survivor_holes();
        let target = self.survivor.map_or(self.target, |_| Target::FinishOn(holes));
        Self { target, survivor: None, ..self.clone() }
    }

    /// The same start, to be played down to one peg anywhere.
    pub(crate) fn with_any_finish(&self) -> Self {
        Self { target: Target::Any, survivor: None, ..self.clone() }
    }

    /// The symmetries that fix the start and the spare holes, and map the set `goals` onto itself, the identity first.
    /// No symmetry is used with a survivor.
    pub(crate) fn symmetries(&self, goals: &[Position]) -> Vec<Symmetry> {
        let fixing = self.board.group_fixing(self.start, MAX_SYMMETRIES).members;
        let mut group = Symmetry::keeping(fixing, goals);
        group.retain(|symmetry| symmetry.fixes(self.spare()));
        group.truncate(if self.survivor.is_some() { 1 } else { usize::MAX });
        group
    }

    /// Whether positions can be counted up to symmetry. They cannot if more than 48 symmetries fix the start, as
    /// on a complete graph, since searches then use only some of them.
    pub fn has_few_symmetries(&self) -> bool {
        self.board.group_fixing(self.start, MAX_SYMMETRIES).is_whole
    }

    /// The three lines of text by which a certificate or a work folder identifies its problem.
    pub(crate) fn header(&self) -> String {
        let (board, key) = (&self.board, self.target.key().replace('_', "-"));
        let lattice = || ("lattice", board.lattice().name().into());
        let (kind, lines) = board.network().map_or_else(lattice, Network::written);
        let set = |holes: Position| match board.network() {
            Some(Network { names, .. }) => {
                Vec::from_iter(holes.iter().map(|hole| names[hole.index()].as_str())).join(",")
            }
            None => board.rows(holes),
        };
        let (start, target) =
            (board.rows(self.start), self.target.holes().map_or("any".into(), set));
        let survivor = self.survivor.map(|hole| format!(" survivor {}", set(hole.into())));
        format!("{kind} {lines}\nstart {start}\n{key} {target}{}", survivor.unwrap_or_default())
    }
}
