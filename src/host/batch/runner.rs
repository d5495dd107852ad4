//! One problem of a batch, from its text to its result.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_with::skip_serializing_none;

use super::source::Input;
use crate::analyse::pieces::Piece;
use crate::error::{Error, Result, Term, bail, message};
use crate::notation::{Entry, Notation, Puzzle, Statement};
use crate::outcome::{Outcome, ProofKind};
use crate::report::{Conclusion, ProofReport, Report};
use crate::request::{
    CountOptions, HintOptions, HintReport, Objective, PegSurveyAnswer, PegSurveyOptions, Quantity,
    SolveOptions, Solver, SurveyAnswer, SurveyOptions, require_listed_goals,
};
use crate::runtime::{Limit, Limits, Stopwatch};

/// Each problem that runs gets at least this many bytes, even if fewer problems can then run at once. A search
/// with a cramped table loses more time than it gains by running beside another.
const LEAST_SHARE: usize = 16 << 20;
/// Hints keep what they have proved in a sixteenth of the memory limit.
const HINT_SHARE: usize = 16;
/// What hints keep takes at most this many bytes, which is about a million positions.
const MOST_HINT_MEMORY: usize = 64 << 20;

/// What a batch asks about each problem. By default it is solved.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BatchOptions {
    /// The keys that apply to every problem.
    pub statement: Statement,
    /// If it is not empty: what to count.
    pub what: Vec<Quantity>,
    /// Whether to give hints.
    pub hint: bool,
    /// Whether to survey. With `fewest_pegs`, `most_pegs` or both, it gives those numbers in place of the finishes.
    pub survey: bool,
    /// Whether a hint stops at one winning jump.
    pub first: bool,
    /// Whether to add the plain reason for each loss.
    pub why: bool,
    /// Whether to find the fewest moves.
    pub shortest: bool,
    /// Whether to leave the fewest pegs.
    pub fewest_pegs: bool,
    /// Whether to leave the most pegs with no legal jump.
    pub most_pegs: bool,
    /// Whether to make the last move as long as it can be.
    pub longest_sweep: bool,
    /// A folder under which each problem has a work folder until it is decided.
    pub work_dir: Option<PathBuf>,
}

/// The result of one problem.
#[derive(Debug)]
pub enum Answer {
    /// It was solved or counted, or a limit came first.
    Report(Box<Report>),
    /// It got a hint.
    Hint(Box<HintReport>),
    /// It was surveyed.
    Survey(Box<Surveyed>),
    /// The problem of this name could not be read.
    Unread(Option<String>, Error),
}

/// The result of a survey in a batch.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct Surveyed {
    #[serde(flatten)]
    answer: SurveyKind,
    /// A checksum of the problem and the question, by which the batch resumes.
    pub key: Option<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum SurveyKind {
    Finishes(Box<SurveyAnswer>),
    Pegs(PegSurveyAnswer),
}

impl Surveyed {
    /// The keys that it shares with the result of a solve.
    pub fn shared_keys(&self) -> Report {
        let mut report = Report::default();
        (report.name, report.checked, report.reason, report.seconds) = match &self.answer {
            SurveyKind::Finishes(it) => {
                (it.name.clone(), it.checked, it.reason.clone(), Some(it.seconds))
            }
            SurveyKind::Pegs(it) => {
                (it.name.clone(), it.checked, it.reason.clone(), Some(it.seconds))
            }
        };
        report
    }
}

/// Runs jobs, sharing the threads and the memory among those that run at once.
pub struct Runner {
    options: BatchOptions,
    limits: Limits,
    workers: usize,
    threads: usize,
    /// Each running job holds this lock for reading. A job that needs all the memory holds it for writing.
    turn: RwLock<()>,
    solver: Solver,
    /// The bytes for all searches together.
    memory: usize,
}

impl Runner {
    /// How many jobs can run at once within `limits`.
    pub fn most_workers(limits: &Limits) -> usize {
        limits.threads_or_default().min(limits.memory_or_default() / LEAST_SHARE).max(1)
    }

    /// A runner for this many `workers`. The time of the `limits` is for each problem.
    pub fn new(options: BatchOptions, limits: Limits, workers: usize) -> Result<Self> {
        let (threads, memory) = (limits.threads_or_default(), limits.memory_or_default());
        let kept = if options.hint { (memory / HINT_SHARE).min(MOST_HINT_MEMORY) } else { 0 };
        let mut solver = Solver::with_hint_memory(kept);
        solver.notation = options.statement.reading()?.notation;
        // When the table of kept hints doubles, it is briefly held in both sizes.
        let memory = memory - 3 * kept;
        Ok(Self { options, limits, workers, threads, turn: RwLock::new(()), solver, memory })
    }

    /// The same runner, but its sentences write a jump as `46-44` if `ascii` is set.
    pub fn in_ascii(mut self, ascii: bool) -> Self {
        self.solver.ascii = ascii;
        self
    }

    /// The result of `input`, which has this `number` in the whole batch. Bad input is a result too; only a work
    /// folder that cannot be used is an error.
    pub fn run(&self, input: Input, number: usize) -> Result<Answer> {
        let read = input.entry.as_ref().map_err(Error::clone);
        let read = read.and_then(|entry| self.read(entry).map_err(|error| error.at(&input.place)));
        let (puzzle, objective, piece) = match read {
            Ok(read) => read,
            Err(error) => {
                let name = input.entry.ok().and_then(|entry| entry.name());
                return Ok(Answer::Unread(name.or(input.name), error));
            }
        };
        if self.options.hint {
            let mut hint = self.hint(&puzzle, &input)?;
            hint.name = hint.name.or(input.name);
            return Ok(Answer::Hint(hint.into()));
        }
        if self.options.survey {
            let name = puzzle.name.clone().or(input.name);
            let (answer, _) = self.in_turn(
                |limits| self.survey(&puzzle, name.clone(), objective, limits),
                |_, _| true,
            )?;
            return Ok(Answer::Survey(Surveyed { answer, key: None }.into()));
        }
        let folder = |dir: &Path| dir.join(format!("{number}-{}", self.key(&input)));
        let folder = self.options.work_dir.as_deref().map(folder);
        let mut report = match piece.as_ref().filter(|piece| piece.is_case()) {
            Some(case) => {
                self.answer(|limits| Ok(self.attempt_case(&puzzle, case, limits)), None)?
            }
            None => {
                let folder = folder.as_deref();
                self.answer(|limits| self.attempt(&puzzle, objective, limits, folder), folder)?
            }
        };
        piece.inspect(|piece| report.tag(piece));
        report.name = report.name.or(input.name);
        Ok(Answer::Report(report.into()))
    }

    /// The limits for one problem, with a monitor that counts only its nodes.
    fn limits(&self) -> Limits {
        Limits { monitor: self.limits.monitor.afresh(), ..self.limits.clone() }
    }

    /// Gives the hint for the `puzzle` that was read from `input`. Its time limit begins here.
    fn hint(&self, puzzle: &Puzzle, input: &Input) -> Result<HintReport> {
        let (mut options, mut limits) = (HintOptions::default(), self.limits());
        let asks_for_first =
            input.entry.as_ref().is_ok_and(|entry| switches(entry)["first"] == true);
        options.first = self.options.first || asks_for_first;
        options.why = self.options.why;
        limits.memory = Some(self.memory);
        Ok(self.solver.hint(puzzle, options, &limits)?.report)
    }

    /// Surveys `puzzle` under this `name`. It also returns the limit that left something unknown.
    fn survey(
        &self,
        puzzle: &Puzzle,
        name: Option<String>,
        objective: Objective,
        limits: &Limits,
    ) -> Result<(SurveyKind, Option<Limit>)> {
        let BatchOptions { fewest_pegs, most_pegs, .. } = self.options;
        if fewest_pegs || most_pegs {
            let options = PegSurveyOptions { every_vacancy: false, fewest_pegs, most_pegs };
            let answer =
                PegSurveyAnswer { name, ..self.solver.survey_pegs(puzzle, options, limits)? };
            let limit = answer.survey.limit;
            return Ok((SurveyKind::Pegs(answer), limit));
        }
        let shortest = objective == Objective::Shortest;
        let options = SurveyOptions { shortest, ..SurveyOptions::default() };
        let mut answer = self.solver.survey(puzzle, options, limits)?;
        let limit = answer.survey().limit;
        answer.name = name;
        Ok((SurveyKind::Finishes(Box::new(answer)), limit))
    }

    /// Reads the puzzle of `entry` and its objective. If the entry is a piece of a split problem, it returns that
    /// too.
    fn read(&self, entry: &Entry) -> Result<(Puzzle, Objective, Option<Piece>)> {
        let mut reading = self.options.statement.reading()?;
        if self.options.survey {
            (reading.may_be_full, reading.is_full_by_default) = (true, true);
            let puzzle = entry.puzzle(reading)?;
            require_listed_goals(&puzzle.problem, "a survey")?;
            let is_shortest = self.options.shortest || switches(entry)["shortest"] == true;
            return Ok((
                puzzle,
                if is_shortest { Objective::Shortest } else { Objective::Plain },
                None,
            ));
        }
        let mut puzzle = entry.puzzle(reading)?;
        let objective = self.objective(entry)?;
        if self.options.what.is_empty() {
            puzzle.problem = objective.applied_to(&puzzle.problem)?;
        } else {
            require_listed_goals(&puzzle.problem, "a count").map_err(|it| {
                it.reworded(|cause| message![cause, "; solve, hint, play and verify can"])
            })?;
        }
        match entry.json().map_or(Ok(None), Piece::read)? {
            // `merge` takes a tagged result on trust, so it must be the result of that very piece.
            Some(piece) if piece.problem() != puzzle.problem || objective.own_goal().is_some() => {
                bail!(
                    "a piece must keep the start, the target and the lattice that `split` gave it"
                )
            }
            Some(_) if objective == Objective::LongestSweep => {
                bail!("`merge` cannot find the longest sweep from pieces; solve the whole problem")
            }
            Some(piece) if piece.is_case() && objective == Objective::Shortest => {
                bail!("`merge` cannot find the fewest moves from pieces; solve the whole problem")
            }
            piece => Ok((puzzle, objective, piece)),
        }
    }

    /// Combines the objective of the options with the one that the entry's JSON asks for, and refuses two.
    pub fn objective(&self, entry: &Entry) -> Result<Objective> {
        let (line, options) = (switches(entry), &self.options);
        let has = |key: &str| line[key] == true || line[key.replace('_', "-")] == true;
        let asked = [
            (options.shortest || has("shortest"), Objective::Shortest, "the fewest moves"),
            (options.fewest_pegs || has("fewest_pegs"), Objective::FewestPegs, "the fewest pegs"),
            (options.most_pegs || has("most_pegs"), Objective::MostPegs, "the most pegs"),
            (
                options.longest_sweep || has("longest_sweep"),
                Objective::LongestSweep,
                "the longest sweep",
            ),
        ];
        match Vec::from_iter(asked.into_iter().filter(|it| it.0))[..] {
            [(.., one), (.., other), ..] => bail!("ask for {one} or {other}, not both"),
            [(.., one)] if options.hint => {
                Err(message![Term::Key("hint"), " cannot look for ", one].into())
            }
            [(_, objective, _)] => Ok(objective),
            [] => Ok(Objective::Plain),
        }
    }

    /// Solves or counts by `attempt`, and removes its work `folder` once that has settled the problem.
    fn answer(
        &self,
        attempt: impl Fn(&Limits) -> Result<(Report, Option<Limit>)>,
        folder: Option<&Path>,
    ) -> Result<Report> {
        let attempt = |limits: &Limits| {
            let (report, limit) = attempt(limits)?;
            Ok(((report, limit.is_none()), limit))
        };
        // The second result is dropped if it has lost the verdict that the first one had.
        let is_better = |first: &(Report, _), second: &(Report, _)| {
            first.0.checked.is_none() || second.0.checked.is_some()
        };
        let ((mut report, is_settled), seconds) = self.in_turn(attempt, is_better)?;
        (report.nodes, report.seconds) = (None, Some(seconds));
        if let Some(folder) = folder.filter(|_| is_settled) {
            // A failure to remove the folder only wastes disk space, so it is ignored.
            let _ = fs::remove_dir_all(folder);
        }
        Ok(report)
    }

    /// Makes an `attempt` with this worker's share of the memory. If that is too little, it waits until no other
    /// problem runs, and tries again with all the memory. The second result is taken if it `is_better` than the first.
    /// Returns the result and the seconds that it took.
    fn in_turn<T>(
        &self,
        attempt: impl Fn(&Limits) -> Result<(T, Option<Limit>)>,
        is_better: impl Fn(&T, &T) -> bool,
    ) -> Result<(T, f64)> {
        let whole = self.limits();
        let mut share = whole.clone();
        share.threads = Some(self.threads.div_ceil(self.workers));
        share.memory = Some(self.memory / self.workers);
        let turn = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let mut stopwatch = Stopwatch::start();
        let (mut result, limit) = attempt(&share)?;
        drop(turn);
        if self.workers > 1 && limit == Some(Limit::Memory) {
            // The time spent waiting for the other jobs does not count towards this problem's limit.
            let _alone =
                stopwatch.pause_for(|| self.turn.write().unwrap_or_else(PoisonError::into_inner));
            let (again, _) = attempt(&stopwatch.rest_of(&whole))?;
            if is_better(&result, &again) {
                result = again;
            }
        }
        Ok((result, stopwatch.seconds()))
    }

    /// Makes one attempt within `limits`. It also returns the limit that left the result unknown or unchecked.
    fn attempt(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        limits: &Limits,
        folder: Option<&Path>,
    ) -> Result<(Report, Option<Limit>)> {
        if self.options.what.is_empty() {
            let mut options = SolveOptions::default();
            options.objective = objective;
            options.any_finish = true;
            options.why = self.options.why;
            options.work_dir = folder.map(Path::to_owned);
            let answer = self.solver.solve(puzzle, &options, limits)?;
            Ok((answer.report, answer.outcome.limit()))
        } else {
            let mut options = CountOptions::default();
            options.what = self.options.what.clone();
            options.work_dir = folder.map(Path::to_owned);
            let answer = self.solver.count(puzzle, &options, limits)?;
            Ok((answer.report, answer.counts.err()))
        }
    }

    /// Like [`attempt`](Self::attempt), for a piece that is a `case`. It has a count only if that is zero.
    fn attempt_case(
        &self,
        puzzle: &Puzzle,
        case: &Piece,
        limits: &Limits,
    ) -> (Report, Option<Limit>) {
        let outcome = case.solve(limits);
        let mut report = self.solver.report(puzzle, &outcome);
        report.proof = report.proof.map(|_| ProofReport { kind: ProofKind::Case, positions: None });
        match (&outcome, self.options.what.is_empty()) {
            (Outcome::Impossible(_), false) => report.solutions = Some("0".into()),
            (Outcome::Solved(_), false) => {
                report = Report::default();
                report.verdict = Some(Conclusion::Unknown);
                report.reason = Some("a case cannot be counted; split by positions".into());
                report.name = puzzle.name.clone();
            }
            _ => {}
        }
        (report, outcome.limit())
    }

    /// A checksum of the entry and of what is asked about it, by which a batch that resumes knows its result.
    pub fn key(&self, input: &Input) -> String {
        let BatchOptions { statement, what, shortest, fewest_pegs, most_pegs, .. } = &self.options;
        let mut what: Vec<_> = what.iter().map(|&one| Quantity::ALL[one as usize].0).collect();
        what.sort();
        let lattice = statement.lattice.as_deref().map(str::to_lowercase);
        let symbols = &statement.symbols;
        let text = input.entry.as_ref().ok().and_then(|entry| entry.text.as_ref().ok());
        let mut asked =
            json!([shortest, fewest_pegs, what, lattice, symbols, statement.target, text]);
        // Cells and algebraic labels are both always read, so choosing between them does not change the problem.
        let is_usual = matches!(self.solver.notation, Notation::Cells | Notation::Algebraic);
        let labels = (!is_usual).then(|| self.solver.notation.name());
        // The remaining options enter the checksum only when given, so that journals from before they existed still
        // resume.
        let hint =
            self.options.hint.then_some(if self.options.first { "first hint" } else { "hint" });
        let later = [
            labels,
            hint,
            most_pegs.then_some("most pegs"),
            self.options.longest_sweep.then_some("longest sweep"),
            self.options.why.then_some("why"),
            self.options.survey.then_some("survey"),
        ];
        let keys = [
            ("finish-on", &statement.finish_on),
            ("reach", &statement.reach),
            ("clear", &statement.clear),
            ("survivor", &statement.survivor),
            ("board", &statement.board),
        ];
        let keys = keys.into_iter().filter(|key| key.1.is_some()).map(|key| json!(key));
        let later = later.into_iter().flatten().map(Value::from).chain(keys);
        asked.as_array_mut().expect("an array").extend(later);
        format!("{:08x}", crc32fast::hash(asked.to_string().as_bytes()))
    }
}

/// Parses `entry` for switches such as `"shortest": true`. A line without the word `true` is not worth parsing.
fn switches(entry: &Entry) -> Value {
    let line = entry.json().filter(|line| line.contains("true"));
    line.and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default()
}
