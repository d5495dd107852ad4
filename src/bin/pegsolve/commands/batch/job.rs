//! One problem of a batch, from its text to its result.

use std::fs;
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::Instant;

use pegsolve::analyse::pieces::Piece;
use pegsolve::notation::{Entry, Notation, Puzzle};
use pegsolve::report::Report;
use pegsolve::request::{
    CountOptions, HintOptions, HintReport, Objective, Quantity, SolveOptions, Solver,
};
use pegsolve::{Limit, Limits};
use serde_json::{Value, json};

use super::args::Args;
use super::result::Done;
use super::source::Input;
use crate::common::{Failure, ObjectiveArgs, Result, output, refuse_unlisted_goals};

/// Each problem that runs gets at least this many bytes, even if fewer problems can then run at once. A search
/// with a cramped table loses more time than it gains by running beside another.
const LEAST_SHARE: usize = 16 << 20;
/// Hints keep what they have proved in a sixteenth of the memory limit.
const HINT_SHARE: usize = 16;
/// What hints keep takes at most this many bytes, which is about a million positions.
const MOST_HINT_MEMORY: usize = 64 << 20;

pub struct Job {
    pub input: Input,
    /// The problem's place in the whole input, from 1.
    pub number: usize,
    /// Under `--resume`, the line that an earlier run wrote at this place.
    pub earlier: Option<String>,
}

/// Runs jobs, sharing the threads and the memory among those that run at once.
pub struct Runner {
    args: Args,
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

    pub fn new(args: Args, workers: usize) -> Self {
        let limits = args.limits.limits();
        let (threads, memory) = (limits.threads_or_default(), limits.memory_or_default());
        let kept = if args.hint { (memory / HINT_SHARE).min(MOST_HINT_MEMORY) } else { 0 };
        let solver = args.style.applied_to(Solver::with_hint_memory(kept));
        // When the table of kept hints doubles, it is briefly held in both sizes.
        let memory = memory - 3 * kept;
        Self { args, workers, threads, turn: RwLock::new(()), solver, memory }
    }

    /// The result of `job`. Bad input is a result too; only a journal of other problems and a work
    /// folder that cannot be used are failures.
    pub fn run(&self, Job { input, number, earlier }: Job) -> Result<Done> {
        let key = self.args.output.as_ref().map(|_| self.key(&input));
        if let (Some(line), Some(key)) = (&earlier, &key)
            && let Some(done) = self.decided(line, key, &input.place)?
            && !done.needs_check(input.entry.as_ref().ok().and_then(|it| self.objective(it).ok()))
        {
            return Ok(done);
        }
        let read = input.entry.as_ref().map_err(Failure::new).and_then(|entry| {
            self.read(entry).map_err(|failure| Failure::at(&input.place, failure))
        });
        let mut report = Report::default();
        match read {
            Ok((puzzle, objective, piece)) => {
                if self.args.hint {
                    let mut hint = self.hint(&puzzle, &input)?;
                    (hint.name, hint.key) = (hint.name.or(input.name), key);
                    return Ok(Done::of_hint(hint));
                }
                let folder = |dir: &Path| dir.join(format!("{number}-{}", self.key(&input)));
                let folder = self.args.work_dir.as_deref().map(folder);
                report = self.answer(&puzzle, objective, folder.as_deref())?;
                piece.inspect(|piece| report.tag(piece));
            }
            Err(failure) => {
                report.name = input.entry.ok().and_then(|entry| entry.name());
                report.error = Some(failure.to_string());
            }
        }
        (report.name, report.key) = (report.name.or(input.name), key);
        Ok(Done::of_report(report))
    }

    /// Gives the hint for the `puzzle` that was read from `input`. Its time limit begins here.
    fn hint(&self, puzzle: &Puzzle, input: &Input) -> Result<HintReport> {
        let (mut options, mut limits) = (HintOptions::default(), self.args.limits.limits());
        let asks_for_first =
            input.entry.as_ref().is_ok_and(|entry| switches(entry)["first"] == true);
        options.first = self.args.first || asks_for_first;
        options.why = self.args.why;
        limits.memory = Some(self.memory);
        Ok(self.solver.hint(puzzle, options, &limits)?.report)
    }

    /// Returns the result on an earlier run's `line`, if it settles the entry with this `key`.
    fn decided(&self, line: &str, key: &str, place: &str) -> Result<Option<Done>> {
        let done = Done::of_earlier_run(line);
        // A bad line may have been mended since, so an error is neither compared nor kept.
        if done.report.error.is_some() && done.report.key.is_some() {
            return Ok(None);
        } else if done.report.key.as_deref() != Some(key) {
            let cause = "its result in the --output file is from other input or other options";
            return Err(Failure::at(format!("cannot resume at {place}"), cause));
        }
        Ok((!done.is_open()).then_some(done))
    }

    /// Reads the puzzle of `entry` and its objective. If the entry is a piece of a split problem, it returns that
    /// too.
    fn read(&self, entry: &Entry) -> Result<(Puzzle, Objective, Option<Piece>)> {
        let mut puzzle = entry.puzzle(self.args.statement().reading()?)?;
        let objective = self.objective(entry)?;
        if self.args.what.is_empty() {
            puzzle.problem = objective.applied_to(&puzzle.problem)?;
        } else {
            refuse_unlisted_goals(&puzzle.problem, "a count")?;
        }
        match entry.line.and(entry.text.as_deref().ok()).map_or(Ok(None), Piece::read)? {
            // `merge` takes a tagged result on trust, so it must be the result of that very piece.
            Some(piece) if piece.problem() != puzzle.problem || objective.own_goal().is_some() => {
                Err(Failure::new(
                    "a piece must keep the start, the target and the lattice that `split` gave it",
                ))
            }
            piece => Ok((puzzle, objective, piece)),
        }
    }

    /// Combines the objective of the options with the one that the entry's JSON asks for, and refuses two.
    fn objective(&self, entry: &Entry) -> Result<Objective> {
        let (line, mut objective) = (switches(entry), self.args.objective);
        objective.shortest |= line["shortest"] == true;
        objective.fewest_pegs |= line["fewest_pegs"] == true || line["fewest-pegs"] == true;
        objective.most_pegs |= line["most_pegs"] == true || line["most-pegs"] == true;
        let asked = [
            (objective.shortest, "the fewest moves"),
            (objective.fewest_pegs, "the fewest pegs"),
            (objective.most_pegs, "the most pegs"),
        ];
        match Vec::from_iter(asked.iter().filter(|it| it.0).map(|it| it.1))[..] {
            [one, other, ..] => Err(Failure::new(format!("ask for {one} or {other}, not both"))),
            [one] if self.args.hint => Err(Failure::new(format!("--hint cannot look for {one}"))),
            _ => Ok(objective.chosen()),
        }
    }

    /// Solves or counts with this worker's share of the memory. If that is too little, it waits until no
    /// other problem runs, and tries again with all the memory.
    fn answer(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        folder: Option<&Path>,
    ) -> Result<Report> {
        let whole = self.args.limits.limits();
        let mut share = whole.clone();
        share.threads = Some(self.threads.div_ceil(self.workers));
        share.memory = Some(self.memory / self.workers);
        let turn = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let mut began = Instant::now();
        let (mut report, mut limit) = self.attempt(puzzle, objective, &share, folder)?;
        drop(turn);
        if self.workers > 1 && limit == Some(Limit::Memory) {
            // The time spent waiting for the other jobs does not count towards this problem's limit.
            let (spent, rest) = (began.elapsed(), whole.left_after(began.elapsed()));
            let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
            began = Instant::now() - spent;
            let again = self.attempt(puzzle, objective, &rest, folder)?;
            // The second result is dropped if it has lost the verdict that the first one had.
            if report.checked.is_none() || again.0.checked.is_some() {
                (report, limit) = again;
            }
        }
        (report.nodes, report.seconds) = (None, Some(output::seconds(began)));
        if let Some(folder) = folder.filter(|_| limit.is_none()) {
            // A failure to remove the folder only wastes disk space, so it is ignored.
            let _ = fs::remove_dir_all(folder);
        }
        Ok(report)
    }

    /// Makes one attempt within `limits`. It also returns the limit that left the result unknown or unchecked.
    fn attempt(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        limits: &Limits,
        folder: Option<&Path>,
    ) -> Result<(Report, Option<Limit>)> {
        if self.args.what.is_empty() {
            let mut options = SolveOptions::default();
            options.objective = objective;
            options.any_finish = true;
            options.why = self.args.why;
            options.work_dir = folder.map(Path::to_owned);
            let answer = self.solver.solve(puzzle, &options, limits)?;
            Ok((answer.report, answer.outcome.limit()))
        } else {
            let mut options = CountOptions::default();
            options.what = self.args.what.clone();
            options.work_dir = folder.map(Path::to_owned);
            let answer = self.solver.count(puzzle, &options, limits)?;
            Ok((answer.report, answer.counts.err()))
        }
    }

    /// A checksum of the entry and of what is asked about it, by which `--resume` knows its result.
    fn key(&self, input: &Input) -> String {
        let Args { objective, what, diagram, goal, style, .. } = &self.args;
        let ObjectiveArgs { shortest, fewest_pegs, most_pegs } = objective;
        let mut what: Vec<_> = what.iter().map(|&one| Quantity::ALL[one as usize].0).collect();
        what.sort();
        let lattice = diagram.lattice.as_deref().map(str::to_lowercase);
        let symbols = &diagram.symbols;
        let text = input.entry.as_ref().ok().and_then(|entry| entry.text.as_ref().ok());
        let mut asked = json!([shortest, fewest_pegs, what, lattice, symbols, goal.target, text]);
        // Cells and algebraic labels are both always read, so choosing between them does not change the problem.
        let is_usual = matches!(style.notation(), Notation::Cells | Notation::Algebraic);
        let labels = (!is_usual).then(|| style.notation().name());
        // The remaining options enter the checksum only when given, so that journals from before they existed still
        // resume.
        let hint = self.args.hint.then_some(if self.args.first { "first hint" } else { "hint" });
        let later =
            [labels, hint, most_pegs.then_some("most pegs"), self.args.why.then_some("why")];
        let keys = [
            ("finish-on", &goal.finish_on),
            ("reach", &goal.reach),
            ("clear", &goal.clear),
            ("survivor", &goal.survivor),
            ("board", &self.args.board),
        ];
        let keys = keys.into_iter().filter(|key| key.1.is_some()).map(|key| json!(key));
        let later = later.into_iter().flatten().map(Value::from).chain(keys);
        asked.as_array_mut().expect("an array").extend(later);
        format!("{:08x}", crc32fast::hash(asked.to_string().as_bytes()))
    }
}

/// Parses `entry` for switches such as `"shortest": true`. A line without the word `true` is not worth parsing.
fn switches(entry: &Entry) -> Value {
    let line = entry.line.and(entry.text.as_deref().ok()).filter(|line| line.contains("true"));
    line.and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default()
}
