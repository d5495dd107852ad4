//! A puzzle: a problem together with its names, its source and the moves played so far.

use super::diagram::Rulers;
use super::labels::Labels;
use super::scheme::Notation;
use super::text::printable;
use crate::error::Result;
use crate::game::{Jump, Marked, Problem};

/// A problem with what is known about it. Its texts come from the user, so pass them through
/// [`printable`] before showing them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The problem; its target is `any` where none was stated.
    pub problem: Problem,
    /// The jumps that lead from the start of [`whole_game`](Self::whole_game) to `problem`'s start.
    pub played: Vec<Jump>,
    /// Whether a target was stated.
    pub has_target: bool,
    /// The name that results use.
    pub name: Option<String>,
    /// The title that people know it by.
    pub title: Option<String>,
    /// Other titles of the same puzzle.
    pub other_names: Vec<String>,
    /// The book or site that it comes from.
    pub source: Option<String>,
    /// How certain it is that this position is the one that the title refers to.
    pub certainty: Option<String>,
    /// For a puzzle read from PDDL, what is needed to write a plan for it.
    pub(super) planning: Planning,
    /// For a puzzle read from a diagram, how the rulers of that diagram name its holes.
    pub(super) rulers: Rulers,
}

/// The names and the domain that a plan must use to fit its PDDL problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub struct Planning {
    /// For each hole, the name of the PDDL object that stands for it.
    pub locations: Vec<String>,
    pub domain: Domain,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub enum Domain {
    /// Jumps make up moves, and a plan costs its number of moves.
    #[default]
    Sequential,
    /// Each jump takes one unit of time, and jumps that share no hole may overlap.
    Temporal,
    /// A domain with this name, which describes positions as the others do but has unknown actions.
    Other(String),
}

impl Puzzle {
    /// A puzzle with no name or history.
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            played: Vec::new(),
            has_target: true,
            name: None,
            title: None,
            other_names: Vec::new(),
            source: None,
            certainty: None,
            planning: Planning::default(),
            rulers: Rulers::None,
        }
    }

    /// The problem as it was before the jumps that were [`played`](Self::played).
    pub fn whole_game(&self) -> Problem {
        let undo = |position: Marked, &jump| position.flipped(jump);
        self.problem.continued_from(self.played.iter().rfold(self.problem.marked_start(), undo))
    }

    /// The labels with which to read `text`, by the rulers of the puzzle's diagram.
    pub(crate) fn labels_for(&self, text: &str, notation: Notation) -> Result<Labels> {
        Ok(Labels::new(self.problem.board(), self.rulers.notation_for(text, notation)?))
    }

    /// A heading for a picture, safe to print: the puzzle's title, its name, or else its board.
    pub fn heading(&self) -> String {
        let title = self.title.as_deref().or(self.name.as_deref());
        title.map_or_else(|| self.problem.board().heading(), printable)
    }
}
