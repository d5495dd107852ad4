//! Where the last peg can stand, and in how few moves.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};
use serde_with::skip_serializing_none;

use super::{Solver, require_listed_goals};
use crate::analyse::{Finish, Survey, SurveyPlan};
use crate::error::Result;
use crate::game::{Hole, Position, Problem};
use crate::notation::{Labels, Puzzle};
use crate::outcome::Check;
use crate::report::{Conclusion, ProofReport};
use crate::runtime::{Limits, Shard, Stopwatch};

/// The options of a survey.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SurveyOptions {
    /// Whether to survey every single vacancy of the board, rather than the puzzle's own start. A start
    /// with no empty hole is always surveyed that way.
    #[serde(skip)]
    pub every_vacancy: bool,
    /// Whether to find the fewest moves to each finish.
    pub shortest: bool,
    /// Whether to find only the fewest moves over all the problems. That is far quicker than finding them for each.
    pub overall: bool,
    /// The share of the problems to work on.
    #[serde(skip)]
    pub shard: Shard,
    /// A folder in which to keep each problem's solution and bound, and from which to resume.
    #[serde(skip)]
    pub work_dir: Option<PathBuf>,
}

impl SurveyOptions {
    /// The plan for a survey of `problem`. It refuses holes to reach and a survivor.
    pub(super) fn plan(self, problem: &Problem) -> Result<SurveyPlan> {
        let Self { every_vacancy, shortest, overall, shard, work_dir } = self;
        let start = surveyed_start(problem, every_vacancy)?;
        Ok(SurveyPlan { start, shortest, overall, shard, work_dir })
    }
}

/// The start to survey, or `None` for every single vacancy. It refuses holes to reach and a survivor.
pub(super) fn surveyed_start(problem: &Problem, every_vacancy: bool) -> Result<Option<Position>> {
    require_listed_goals(problem, "a survey")?;
    Ok(Some(problem.start()).filter(|&start| !every_vacancy && start != problem.board().full()))
}

/// The result of a survey. A problem is a start with one finishing hole, and problems are counted up to symmetry.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SurveyAnswer {
    /// The puzzle's name, if its own start was surveyed.
    pub name: Option<String>,
    /// If only a share of the problems was surveyed: that share, as `I/N`.
    pub shard: Option<String>,
    /// The number of problems that have a solution.
    pub solvable: usize,
    /// The number of problems that are proved to have none.
    pub impossible: usize,
    /// The number of problems that a limit left undecided.
    pub unknown: usize,
    /// It is false if the board has too many symmetries to list, so that every problem is counted. Otherwise it is absent.
    pub up_to_symmetry: Option<bool>,
    /// If any problem is impossible: whether the independent checker has accepted every proof.
    pub checked: Option<bool>,
    /// If the fewest moves were asked for: the number of solvable problems for which they are not proved.
    pub unproved: Option<usize>,
    /// If the fewest moves were asked for: the problem with the shortest solution. Its `verdict`, `optimal` and
    /// `lower_bound` are about all the problems together.
    overall: Option<SurveyProblem>,
    /// The limit that left something open.
    pub reason: Option<String>,
    /// The finishes of each start.
    starts: Vec<SurveyStart>,
    /// The verdict on each problem.
    #[cfg_attr(feature = "typescript", tsify(type = "SurveyProblem[]"))]
    problems: Problems,
    /// The time that the survey took.
    pub seconds: f64,
    /// Whether every vacancy was surveyed.
    #[serde(skip)]
    pub every_vacancy: bool,
}

/// Where the last peg can stand in a game from one start.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct SurveyStart {
    /// The start's empty hole, if it has just one.
    vacant: Option<String>,
    /// The holes where a game can end.
    finishes: Vec<String>,
    /// The holes that a limit left undecided.
    unknown: Vec<String>,
}

/// The verdict on one start and one finishing hole. The keys mean what they do in the result of a solve.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct SurveyProblem {
    vacant: Option<String>,
    target: String,
    verdict: Conclusion,
    jumps: Option<Vec<[String; 2]>>,
    over: Option<Vec<String>>,
    proof: Option<ProofReport>,
    checked: Option<bool>,
    moves: Option<usize>,
    optimal: Option<bool>,
    lower_bound: Option<usize>,
}

/// Serialises the problems one at a time. All at once, they would take many times the memory of the search.
#[derive(Debug)]
struct Problems {
    survey: Survey,
    labels: Labels,
}

impl Serialize for Problems {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let problems = self.survey.unique_problems().into_iter();
        out.collect_seq(
            problems.map(|(start, hole)| {
                self.problem(start, hole, self.survey.fewest_moves(start, hole))
            }),
        )
    }
}

impl Problems {
    /// The verdict on a problem, whose fewest moves lie in the range `moves`.
    fn problem(
        &self,
        start: Position,
        hole: Hole,
        moves: Option<RangeInclusive<usize>>,
    ) -> SurveyProblem {
        let Self { survey, labels } = self;
        let (verdict, jumps, proof) = match survey.finish(start, hole) {
            Finish::Solved(jumps) => (Conclusion::Solved, Some(jumps), None),
            &Finish::Impossible(kind) => {
                (Conclusion::Impossible, None, Some(ProofReport { kind, positions: None }))
            }
            Finish::Unknown => (Conclusion::Unknown, None, None),
        };
        let (bound, moves) = moves.map(RangeInclusive::into_inner).unzip();
        SurveyProblem {
            vacant: survey.vacancy(start).map(|hole| labels.hole(hole)),
            target: labels.hole(hole),
            // A solution that is not proved to be the shortest leaves the question open, as it does in a solve.
            verdict: if bound < moves { Conclusion::Unknown } else { verdict },
            jumps: jumps.map(|jumps| labels.pairs(jumps)),
            over: jumps.and_then(|jumps| labels.middles(jumps)),
            proof,
            checked: survey.check(start, hole).map(Check::has_passed),
            moves,
            optimal: moves.map(|_| bound == moves),
            lower_bound: bound.filter(|_| bound < moves),
        }
    }

    fn start(&self, start: Position) -> SurveyStart {
        let Self { survey, labels } = self;
        let named = |holes: Position| holes.iter().map(|hole| labels.hole(hole)).collect();
        SurveyStart {
            vacant: survey.vacancy(start).map(|hole| labels.hole(hole)),
            finishes: named(survey.finishing_holes(start)),
            unknown: named(survey.undecided_holes(start)),
        }
    }
}

impl SurveyAnswer {
    /// The survey in the library's own values.
    pub fn survey(&self) -> &Survey {
        &self.problems.survey
    }
}

impl Solver {
    /// Finds each hole on which a game can end with one peg. The puzzle's target plays no part, but holes to
    /// reach and a survivor are refused. It also fails if the work folder cannot be used.
    pub fn survey(
        &self,
        puzzle: &Puzzle,
        options: SurveyOptions,
        limits: &Limits,
    ) -> Result<SurveyAnswer> {
        let (board, stopwatch) = (puzzle.problem.board(), Stopwatch::start());
        let plan = options.plan(&puzzle.problem)?;
        let (survey, every_vacancy) =
            (Survey::planned(board, &plan, limits)?, plan.start.is_none());
        let (mut solvable, mut impossible, mut unknown) = (0, 0, 0);
        for (start, hole) in survey.unique_problems() {
            match survey.finish(start, hole) {
                Finish::Solved(_) => solvable += 1,
                Finish::Impossible(_) => impossible += 1,
                Finish::Unknown => unknown += 1,
            }
        }
        let problems = Problems { survey, labels: self.labels(board) };
        let survey = &problems.survey;
        Ok(SurveyAnswer {
            name: puzzle.name.clone().filter(|_| !every_vacancy),
            shard: (!plan.shard.is_whole()).then(|| plan.shard.to_string()),
            solvable,
            impossible,
            unknown,
            up_to_symmetry: (!survey.is_up_to_symmetry()).then_some(false),
            checked: survey.check_of_all().map(Check::has_passed),
            unproved: survey.is_shortest().then(|| survey.unproved().len()),
            overall: survey
                .fewest_moves_overall()
                .map(|(start, hole, moves)| problems.problem(start, hole, Some(moves))),
            reason: survey.limit.map(|limit| limit.to_string()),
            starts: survey.starts().iter().map(|&start| problems.start(start)).collect(),
            problems,
            seconds: stopwatch.seconds(),
            every_vacancy,
        })
    }
}
