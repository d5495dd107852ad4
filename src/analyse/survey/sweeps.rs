//! The longest sweep that ends on each hole, from one start or from any single vacancy of a board.

use std::time::Duration;

use super::folder::{Folder, Known};
use super::{Finish, MOST_SYMMETRIES, SurveyPlan};
use crate::analyse::rounds::in_rounds;
use crate::analyse::sweep::{SweepSearch, slices};
use crate::error::Result;
use crate::game::{Board, Hole, Jump, Position, Problem, Symmetry, Target, sweep, tidy};
use crate::outcome::{Check, Outcome, ProofKind};
use crate::runtime::{Budget, Limit, Limits, RunError};

/// What is known of the longest sweep that leaves the last peg on one hole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongestSweep {
    /// The hole.
    pub hole: Hole,
    /// The solution with the longest sweep found, or the proof that no game ends there.
    pub finish: Finish,
    /// If there is a solution: it is proved that no sweep has more jumps than this.
    pub bound: usize,
}

impl LongestSweep {
    /// The number of jumps in the last move of the solution.
    pub fn sweep(&self) -> Option<usize> {
        self.finish.solution().map(sweep)
    }

    /// The position from which the solution is played.
    pub fn start(&self) -> Option<Position> {
        self.finish.solution().map(|jumps| start_of(jumps, self.hole))
    }

    /// Whether the sweep is proved to be the longest, or the finish to be impossible.
    pub fn is_settled(&self) -> bool {
        matches!(self.finish, Finish::Impossible(_)) || self.sweep() == Some(self.bound)
    }

    fn image(&self, symmetry: &Symmetry) -> Self {
        let jumps = self
            .finish
            .solution()
            .map(|jumps| jumps.iter().map(|&jump| symmetry.jump(jump)).collect());
        let finish = jumps.map_or_else(|| self.finish.clone(), Finish::Solved);
        Self { hole: symmetry.hole(self.hole), finish, bound: self.bound }
    }
}

/// The [`LongestSweep`] for each finishing hole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepSurvey {
    /// The board.
    pub board: Board,
    /// An entry for each hole, in reading order. A shard has only its own holes and their images.
    pub finishes: Vec<LongestSweep>,
    /// Whether the independent checker accepted the proofs that this run used, if it used any.
    pub check: Option<Check>,
    /// The limit that left a hole unsettled, if one did.
    pub limit: Option<Limit>,
}

/// The work on one hole.
struct Question {
    known: LongestSweep,
    /// It is set up once there is a solution.
    search: Option<SweepSearch>,
    check: Option<Check>,
}

impl SweepSurvey {
    /// Surveys `start` or, if that is `None`, the games from all single vacancies of `board` together.
    pub fn new(board: &Board, start: Option<Position>, limits: &Limits) -> Self {
        let plan = SurveyPlan { start, ..SurveyPlan::default() };
        Self::planned(board, &plan, limits).expect("only a work folder can fail")
    }

    /// Runs the survey that `plan` describes. It fails only if the work folder cannot be used.
    pub(crate) fn planned(board: &Board, plan: &SurveyPlan, limits: &Limits) -> Result<Self> {
        let (start, budget) = (plan.start, &Budget::new(limits));
        let mut folder = Folder::open(plan.work_dir.as_deref(), "survey of sweeps", board, start)?;
        let group = board.group_fixing(start.unwrap_or_default(), MOST_SYMMETRIES).members;
        let is_first = |&hole: &Hole| group.iter().all(|symmetry| symmetry.hole(hole) >= hole);
        let holes = plan.shard.share(board.holes().filter(is_first));
        let questions = holes.map(|hole| Question::resume(board, start, hole, &mut folder));
        let mut questions = questions.collect::<Result<Vec<_>>>()?;
        let open = (0..questions.len()).filter(|&at| !questions[at].known.is_settled()).collect();
        let ended = in_rounds(open, slices(), budget, |at, slice| {
            let needs_time = questions[at].round(board, start, slice, budget);
            questions[at].save(&mut folder)?;
            Ok(needs_time)
        });
        if let Err(RunError::Folder(error)) = ended {
            return Err(error);
        }
        let image = |hole| {
            let mut images = questions
                .iter()
                .flat_map(|it| group.iter().map(move |symmetry| (&it.known, symmetry)));
            images
                .find(|(known, symmetry)| symmetry.hole(known.hole) == hole)
                .map(|(known, it)| known.image(it))
        };
        let finishes = Vec::from_iter(board.holes().filter_map(image));
        let is_open = !finishes.iter().all(LongestSweep::is_settled);
        Ok(Self {
            board: board.clone(),
            finishes,
            check: questions.iter().filter_map(|question| question.check).reduce(Check::and),
            limit: is_open.then(|| budget.check().err().unwrap_or(Limit::Memory)),
        })
    }
}

impl Question {
    /// The question for `hole`, with what an earlier run left in `folder`.
    fn resume(
        board: &Board,
        start: Option<Position>,
        hole: Hole,
        folder: &mut Folder,
    ) -> Result<Self> {
        let saved = folder.load(file_name(hole), |jumps| is_solution(board, start, jumps, hole))?;
        let (mut finish, bound) = saved.map_or((Finish::Unknown, 0), |it| (it.finish, it.bound));
        if start.is_none() && board.hole_count() == 1 {
            // The only start has no peg.
            finish = Finish::Impossible(ProofKind::Class);
        }
        Ok(Self { known: LongestSweep { hole, finish, bound }, search: None, check: None })
    }

    /// Works on the hole for one round, and returns whether a round with more time could prove more.
    fn round(
        &mut self,
        board: &Board,
        start: Option<Position>,
        slice: Duration,
        budget: &Budget,
    ) -> bool {
        let LongestSweep { hole, finish, bound } = &mut self.known;
        let goal = Position::from(*hole);
        if *finish == Finish::Unknown {
            let outcome = SweepSearch::play_to(board, start, goal, slice, budget);
            self.check = outcome.check();
            match outcome {
                Outcome::Solved(play) => {
                    (*bound, *finish) = (play.jumps.len(), Finish::Solved(tidy(board, &play.jumps)))
                }
                Outcome::Impossible(refutation) => {
                    *finish = Finish::Impossible(refutation.reason().kind())
                }
                Outcome::Unknown(undecided) => return undecided.limit == Limit::Time,
            }
        }
        let Finish::Solved(best) = finish else { return false };
        let search = self
            .search
            .get_or_insert_with(|| SweepSearch::new(board, start, vec![goal], best.clone()));
        search.bound = search.bound.min(*bound);
        let needs_time = search.round(slice, budget);
        assert!(is_solution(board, start, &search.best, *hole), "a sweep's solution is illegal");
        (*best, *bound, self.check) = (search.best.clone(), search.bound, search.check);
        self.search.take_if(|_| !needs_time);
        needs_time
    }

    /// Saves what is known, unless it rests on a proof that was not checked.
    fn save(&self, folder: &mut Folder) -> Result<()> {
        let LongestSweep { hole, finish, bound } = self.known.clone();
        match self.check {
            Some(Check::CutShort(_)) => Ok(()),
            _ => folder.save(file_name(hole), Known { finish, bound, tried: Duration::ZERO }),
        }
    }
}

fn file_name(hole: Hole) -> String {
    format!("finish-{}", hole.index())
}

/// The position that `jumps` turn into one peg on `hole`, if they are legal.
fn start_of(jumps: &[Jump], hole: Hole) -> Position {
    Position::from(hole).flipped_by(jumps)
}

/// Whether `jumps` lead from `start`, or else from one vacancy, to one peg on `hole`.
fn is_solution(board: &Board, start: Option<Position>, jumps: &[Jump], hole: Hole) -> bool {
    let from = start_of(jumps, hole);
    start.map_or(board.vacancy(from).is_some(), |start| start == from)
        && Problem::new(board.clone(), from, Target::Any)
            .is_ok_and(|game| game.replay(jumps).is_ok())
}
