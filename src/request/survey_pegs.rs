//! The fewest and the most pegs that can be left from each start.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::Solver;
use super::survey::surveyed_start;
use crate::analyse::{PegSurvey, PegsLeft};
use crate::error::Result;
use crate::notation::Puzzle;
use crate::outcome::Check;
use crate::runtime::{Limits, Stopwatch};

/// The options of a survey of the pegs that can be left. If neither number is asked for, it gives both.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PegSurveyOptions {
    /// Whether to survey every single vacancy of the board, rather than the puzzle's own start. A start
    /// with no empty hole is always surveyed that way.
    #[serde(skip)]
    pub every_vacancy: bool,
    /// Whether to find the fewest pegs that can be left.
    pub fewest_pegs: bool,
    /// Whether to find the most pegs that can be left with no legal jump.
    pub most_pegs: bool,
}

/// The result of a survey of the pegs that can be left.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PegSurveyAnswer {
    /// The puzzle's name, if its own start was surveyed.
    pub name: Option<String>,
    /// The numbers for each start.
    pub starts: Vec<PegSurveyStart>,
    /// If the fewest pegs were found by search: whether the independent checker has accepted every proof.
    pub checked: Option<bool>,
    /// The limit that left a number out.
    pub reason: Option<String>,
    /// The time that the survey took.
    pub seconds: f64,
    /// The survey in the library's own values.
    #[serde(skip)]
    pub survey: PegSurvey,
    /// Whether every vacancy was surveyed.
    #[serde(skip)]
    pub every_vacancy: bool,
}

/// The pegs that can be left from one start. A number is left out if it was not asked for, or is not known.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PegSurveyStart {
    /// The start's empty hole, if it has just one.
    pub vacant: Option<String>,
    /// The fewest pegs that any play leaves.
    pub fewest_pegs: Option<usize>,
    /// The most pegs that a play can leave with no legal jump.
    pub most_pegs: Option<usize>,
}

impl Solver {
    /// Finds the fewest and the most pegs that can be left. The puzzle's target plays no part, but holes to reach
    /// and a survivor are refused.
    pub fn survey_pegs(
        &self,
        puzzle: &Puzzle,
        options: PegSurveyOptions,
        limits: &Limits,
    ) -> Result<PegSurveyAnswer> {
        let (problem, board, stopwatch) =
            (&puzzle.problem, puzzle.problem.board(), Stopwatch::start());
        let labels = self.labels(board);
        let start = surveyed_start(problem, options.every_vacancy)?;
        let every_vacancy = start.is_none();
        let wanted =
            [options.fewest_pegs || !options.most_pegs, options.most_pegs || !options.fewest_pegs];
        let survey = PegSurvey::new(board, start, wanted, limits);
        let start = |&PegsLeft { start, fewest, most }: &PegsLeft| PegSurveyStart {
            vacant: board.vacancy(start).map(|hole| labels.hole(hole)),
            fewest_pegs: fewest,
            most_pegs: most,
        };
        Ok(PegSurveyAnswer {
            name: puzzle.name.clone().filter(|_| !every_vacancy),
            starts: survey.starts.iter().map(start).collect(),
            checked: survey.check.map(Check::has_passed),
            reason: survey.limit.map(|limit| limit.to_string()),
            seconds: stopwatch.seconds(),
            survey,
            every_vacancy,
        })
    }
}
