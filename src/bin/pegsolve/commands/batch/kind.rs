//! The kinds of result that the table of a batch tells apart.

use pegsolve::report::Conclusion;

use super::args::Args;
use super::result::Done;
use super::surveyed::Starts;
use crate::common::Tone;

/// They are in the order of the summary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Solved,
    Winning,
    Counted,
    /// Only the most pegs were surveyed, and those do not tell whether a board is solvable.
    Surveyed,
    /// Every vacancy of a board can be played down to one peg.
    FreelySolvable,
    /// Some vacancies can be played down to one peg, and others cannot.
    PartlySolvable,
    /// The one start that was surveyed can be played down to one peg.
    Solvable,
    NotSolvable,
    Impossible,
    Losing,
    Unknown,
    Error,
}

impl Kind {
    /// The kind of the result `done`. If that is a survey, it has these `starts`.
    pub fn of(done: &Done, starts: &Starts, args: &Args) -> Self {
        match done.report.verdict {
            _ if done.report.error.is_some() => Self::Error,
            _ if args.survey => match (starts.solvable(), starts.len()) {
                _ if done.is_open() => Self::Unknown,
                _ if args.objective.most_pegs && !args.objective.fewest_pegs => Self::Surveyed,
                (0, _) => Self::NotSolvable,
                (_, 1) => Self::Solvable,
                (solvable, all) if solvable == all => Self::FreelySolvable,
                _ => Self::PartlySolvable,
            },
            None => Self::Counted,
            Some(Conclusion::Solved) if args.hint => Self::Winning,
            Some(Conclusion::Solved) => Self::Solved,
            Some(Conclusion::Impossible) if args.hint => Self::Losing,
            Some(Conclusion::Impossible) => Self::Impossible,
            Some(Conclusion::Unknown) => Self::Unknown,
        }
    }

    /// What the table and the summary call it, and its colour.
    pub fn shown(self) -> (&'static str, Tone) {
        match self {
            Self::Solved => ("solved", Tone::Good),
            Self::Winning => ("winning", Tone::Good),
            Self::Counted => ("counted", Tone::Good),
            Self::Surveyed => ("surveyed", Tone::Good),
            Self::FreelySolvable => ("freely solvable", Tone::Good),
            Self::PartlySolvable => ("partly solvable", Tone::Good),
            Self::Solvable => ("solvable", Tone::Good),
            Self::NotSolvable => ("not solvable", Tone::Strong),
            Self::Impossible => ("impossible", Tone::Strong),
            Self::Losing => ("losing", Tone::Strong),
            Self::Unknown => ("unknown", Tone::Notice),
            Self::Error => ("error", Tone::Bad),
        }
    }
}
