//! A solved game, and lists and samples of its positions.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Deserialize;

use super::{Solver, require_listed_goals};
use crate::count::{Contents, PositionKind, Prospects, Selected, Selection, SolvedGame};
use crate::error::Error;
use crate::game::{MAX_SYMMETRIES, Position, Problem};
use crate::notation::{Labels, PositionLines, Puzzle, counted, grouped};
use crate::runtime::{Budget, Limits, RunError, RunResult, Stopwatch};

/// The fewest and the most positions in a batch. Each batch of a sample reads most of the game, so batches are
/// as large as the memory limit allows.
const BATCH: (usize, usize) = (256, 1 << 18);
/// The memory for one position of a batch, with its label and the work of finding both.
const BYTES_PER_POSITION: usize = 256;

/// The options of a solved game.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GameOptions {
    /// The kinds of position to keep besides the winning ones, which are always kept. An empty list means all.
    pub what: Vec<PositionKind>,
    /// A folder in which to keep the levels, and from which to resume. A count of the problem can use it too.
    #[serde(skip)]
    pub work_dir: Option<PathBuf>,
}

/// Which positions to list or to draw.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PositionsOptions {
    /// Their kind.
    pub what: PositionKind,
    /// Their number of pegs, if it matters.
    pub with_pegs: Option<usize>,
    /// Whether to take one position from each set of images. The symmetries are those that fix the start and,
    /// for winning and lost positions, keep the target.
    pub unique: bool,
    /// Whether to take only positions that some turn or reflection of the board leaves unchanged.
    pub symmetric: bool,
    /// How many to draw, each uniformly and independently of the others. Without it, all are listed.
    pub sample: Option<u64>,
    /// The seed of the sample. Without it, one is picked at random.
    pub seed: Option<u64>,
    /// Whether to give the verdict, the winning jumps and the chance of each.
    pub labels: bool,
    /// As in [`GameOptions`]. It has no effect on a game that is solved already.
    #[serde(skip)]
    pub work_dir: Option<PathBuf>,
}

/// A list or a sample of positions, which are worked out as its [`batches`](Self::batches) are read.
#[derive(Clone, Debug)]
pub struct PositionsAnswer {
    selected: Selected,
    /// The size and the seed of the sample, if it is one.
    sample: Option<(u64, u64)>,
    has_labels: bool,
    names: Labels,
}

/// Some of the positions of a [`PositionsAnswer`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PositionBatch {
    /// The positions.
    pub positions: Vec<Position>,
    /// The label of each position, or none if labels were not asked for.
    pub labels: Vec<Prospects>,
}

/// The batches of a [`PositionsAnswer`], in order. They end after an error.
#[derive(Debug)]
pub struct Batches {
    answer: PositionsAnswer,
    budget: Budget,
    random: Option<fastrand::Rng>,
    done: u64,
}

impl Solver {
    /// Works out every position of `puzzle`, and keeps them to be asked about. It refuses holes to reach or to
    /// clear and a survivor.
    pub fn solved_game(
        &self,
        puzzle: &Puzzle,
        options: &GameOptions,
        limits: &Limits,
    ) -> Result<SolvedGame, RunError> {
        require_listed_goals(&puzzle.problem, "a solved game").map_err(RunError::Refused)?;
        let is_kept = |kind: &_| {
            options.what.is_empty() || options.what.contains(kind) || *kind == PositionKind::Winning
        };
        let kinds = PositionKind::ALL.iter().map(|&(_, kind)| kind).filter(is_kept).collect();
        let contents = Contents { kinds, pegs: None, chance: true, solutions: true };
        SolvedGame::new(&puzzle.problem, contents, options.work_dir.as_deref(), Budget::new(limits))
    }

    /// Lists or draws positions of `puzzle`. It works out only as much of the game as `options` need.
    pub fn positions(
        &self,
        puzzle: &Puzzle,
        options: &PositionsOptions,
        limits: &Limits,
    ) -> Result<PositionsAnswer, RunError> {
        require_listed_goals(&puzzle.problem, "a list of positions").map_err(RunError::Refused)?;
        options.check()?;
        options.check_symmetries(&puzzle.problem)?;
        let (stopwatch, work) = (Stopwatch::start(), options.work_dir.as_deref());
        let (kinds, pegs) = (vec![options.what], options.with_pegs);
        let contents = Contents { kinds, pegs, chance: options.labels, solutions: false };
        let game = SolvedGame::new(&puzzle.problem, contents, work, Budget::new(limits))?;
        self.positions_of(&game, options, &stopwatch.rest_of(limits))
    }

    /// Lists or draws positions of a `game` that is solved already. They are the same as those of
    /// [`positions`](Self::positions).
    pub fn positions_of(
        &self,
        game: &SolvedGame,
        options: &PositionsOptions,
        limits: &Limits,
    ) -> Result<PositionsAnswer, RunError> {
        options.check()?;
        let &PositionsOptions { what: kind, with_pegs: pegs, unique, symmetric, .. } = options;
        let noun = ["reachable position", "winning position", "lost position", "dead end"];
        let noun = noun[kind as usize];
        if !game.keeps(kind) {
            return Err(refusal(
                "what",
                format!("the game was solved without keeping its {noun}s"),
            ));
        }
        options.check_symmetries(game.problem())?;
        let selection = Selection { kind, pegs, unique, symmetric };
        let selected = Selected::new(game, selection, &game.budget(limits))?;
        if selected.len() == 0 && options.sample.is_some_and(|size| size > 0) {
            let with =
                pegs.map(|pegs| format!(" with {}", counted(pegs, "peg"))).unwrap_or_default();
            let symmetric = if symmetric { "symmetric " } else { "" };
            return Err(refusal("sample", format!("there is no {symmetric}{noun}{with} to draw")));
        }
        // A seed that was picked for the user is short, so that it is easy to type again.
        let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        let (sample, has_labels) = (options.sample.map(|size| (size, seed)), options.labels);
        Ok(PositionsAnswer {
            selected,
            sample,
            has_labels,
            names: self.labels(game.problem().board()),
        })
    }
}

fn refusal(field: &'static str, cause: String) -> RunError {
    RunError::Refused(Error::new(cause).with_field(field))
}

impl PositionsOptions {
    /// Refuses what needs all the symmetries of a board that has too many.
    fn check_symmetries(&self, problem: &Problem) -> Result<(), RunError> {
        let key = match self {
            Self { unique: true, .. } if !problem.has_few_symmetries() => "unique",
            Self { symmetric: true, .. } if !problem.board().has_few_symmetries() => "symmetric",
            _ => return Ok(()),
        };
        Err(refusal(
            key,
            format!(
                "this works only with up to {MAX_SYMMETRIES} symmetries, and the board has more"
            ),
        ))
    }

    fn check(&self) -> RunResult {
        match (self.seed, self.sample) {
            (Some(_), None) => Err(refusal("seed", "a seed needs the size of a sample".into())),
            _ => Ok(()),
        }
    }
}

impl PositionsAnswer {
    /// The number of positions in all the batches.
    pub fn len(&self) -> u64 {
        self.sample.map_or(self.selected.len(), |(size, _)| size)
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The seed that gives this sample again, if it is a sample.
    pub fn seed(&self) -> Option<u64> {
        self.sample.map(|(_, seed)| seed)
    }

    /// The problem whose positions they are.
    pub fn problem(&self) -> &Problem {
        self.selected.game.problem()
    }

    /// The names by which it writes holes.
    pub fn names(&self) -> &Labels {
        &self.names
    }

    /// Whether each position comes with its verdict, its winning jumps and its chance.
    pub fn has_labels(&self) -> bool {
        self.has_labels
    }

    /// The positions, up to 262,144 at a time. A list has those with the most pegs first. Each call gives the
    /// same positions in the same order, whatever the `limits`, whose time counts from this call.
    pub fn batches(&self, limits: &Limits) -> Batches {
        let budget = self.selected.game.budget(limits);
        let random = self.seed().map(fastrand::Rng::with_seed);
        Batches { answer: self.clone(), budget, random, done: 0 }
    }

    /// Writes each position of `batch` as a line of JSON that states it as a problem, with its label.
    pub fn write_lines(&self, batch: &PositionBatch, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = PositionLines::new(self.problem(), &self.names);
        for (at, &position) in batch.positions.iter().enumerate() {
            let label = batch.labels.get(at);
            let label = label.map(|it| (it.winning, &it.winning_jumps[..], it.chance));
            out.write_all(lines.line(position, label))?;
        }
        Ok(())
    }
}

impl Batches {
    fn batch(&mut self) -> RunResult<PositionBatch> {
        let (PositionsAnswer { selected, has_labels, .. }, budget) = (&self.answer, &self.budget);
        let stage = format!("{} of {} done", grouped(self.done), grouped(self.answer.len()));
        budget.monitor().status(|status| status.stage = stage);
        let _held = budget.reserve(selected.bytes())?;
        // Half of the free memory is left for the caches of a work folder.
        let room = (budget.free_memory() / 2 / BYTES_PER_POSITION).clamp(BATCH.0, BATCH.1);
        let size = (self.answer.len() - self.done).min(room as u64);
        let _memory = budget.reserve(size as usize * BYTES_PER_POSITION)?;
        let number = |next| self.random.as_mut().map_or(next, |it| it.u64(..selected.len()));
        let numbers = Vec::from_iter((self.done..self.done + size).map(number));
        self.done += size;
        let positions = selected.pick(&numbers, budget)?;
        let labels = if *has_labels { selected.label(&positions, budget)? } else { Vec::new() };
        Ok(PositionBatch { positions, labels })
    }
}

impl Iterator for Batches {
    type Item = Result<PositionBatch, RunError>;

    fn next(&mut self) -> Option<Self::Item> {
        let len = self.answer.len();
        (self.done < len).then(|| self.batch().inspect_err(|_| self.done = len))
    }
}
