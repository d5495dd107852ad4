//! The settings with which a puzzle is read.

use super::diagram::{Context, Role};
use super::scheme::Notation;
use crate::error::{Error, Message, Term, message};
use crate::game::Lattice;

/// Settings that amend a puzzle as it is read: the caller's options, as opposed to a file's own keys.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// The board that a diagram shows: its name, or its shape.
    pub board: Option<&'a str>,
    /// The lattice to play on.
    pub lattice: Option<Lattice>,
    /// The signs of the diagrams, as one word: peg, empty hole, and optionally no hole.
    pub symbols: Option<&'a str>,
    /// A target that replaces the puzzle's own.
    pub target: Option<&'a str>,
    /// In place of a target: the holes where the last peg may stand.
    pub finish_on: Option<&'a str>,
    /// In place of a target: the holes that must hold a peg.
    pub reach: Option<&'a str>,
    /// In place of a target: the holes that must be empty.
    pub clear: Option<&'a str>,
    /// Where the peg that must be the last stands, before any moves.
    pub survivor: Option<&'a str>,
    /// The moves to play first.
    pub after: Option<&'a str>,
    /// Where to draw the holes of a board with no lattice.
    pub points: Option<&'a str>,
    /// The notation of the holes in these fields and in JSON. A puzzle file names its own.
    pub notation: Notation,
    /// Whether a diagram with no empty hole is accepted as a board.
    pub may_be_full: bool,
    /// Whether a board that is stated with no start is full, and does not have its usual vacancy. A survey of a
    /// full board tries every vacancy.
    pub is_full_by_default: bool,
    pub(super) origin: Origin,
}

/// Where the keys of a statement came from, which decides how an error names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// The caller set them, so a front end may have its own names for them.
    #[default]
    Caller,
    /// A file holds them, so an error names them as plain text.
    File,
    /// The start is a bare diagram, which has no key, and the caller set the other keys.
    Diagram { lines_before: usize },
}

impl<'a> Reading<'a> {
    /// Each key that states a goal and has a value, with that value.
    pub(super) fn goals(self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let Self { target, finish_on, reach, clear, .. } = self;
        let keys =
            [("target", target), ("finish_on", finish_on), ("reach", reach), ("clear", clear)];
        keys.into_iter().filter_map(|(key, text)| Some((key, text?)))
    }

    /// What these settings say about the diagram of a start.
    pub(super) fn context(self) -> Context<'a> {
        let Self { lattice, symbols, notation, origin, .. } = self;
        Context {
            role: if self.may_be_full { Role::StartOrBoard } else { Role::Start },
            goal: self.goals().next().map(|(_, text)| text),
            lines_before: if let Origin::Diagram { lines_before } = origin {
                lines_before
            } else {
                0
            },
            is_in_file: origin == Origin::File,
            lattice,
            symbols,
            notation,
            ..Context::default()
        }
    }

    /// How an error names `key`.
    pub(super) fn name(self, key: &'static str) -> Message {
        if self.origin == Origin::File {
            key.replace('_', "-").into()
        } else {
            Term::Key(key).into()
        }
    }

    /// A function that marks an error as a fault in the value of `key`.
    pub(crate) fn blame(self, key: &'static str) -> impl Fn(Error) -> Error + Copy {
        move |error| match self.origin {
            Origin::Diagram { .. } if key == "start" => error,
            _ => error.or_field(key).reworded(|cause| message![self.name(key), ": ", cause]),
        }
    }
}
