//! A game whose levels are kept once they are counted, so that it can be asked about single positions.

mod look_up;
mod selection;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use self::selection::PageEnd;
pub use self::selection::{Selected, Selection};
use self::tables::Tables;
use super::storage::Storage;
use super::{Natural, open_folder};
use crate::bitboard::Layout;
use crate::game::{Jump, Position, Problem};
use crate::runtime::{Budget, Limits, RunError, RunResult, WorkDir};
use crate::word::{Word, with_word};

/// A kind of position. Legal jumps lead to each of them from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PositionKind {
    /// Any position that play reaches, the start included.
    #[default]
    Reachable,
    /// One from which the target can be reached, the target included.
    Winning,
    /// One from which the target cannot be reached.
    Lost,
    /// One in which no jump is legal, whatever the target.
    #[serde(alias = "dead_ends")]
    DeadEnds,
}

impl PositionKind {
    /// Each kind with its name, in the order of their declaration.
    pub const ALL: &[(&str, Self)] = &[
        ("reachable", Self::Reachable),
        ("winning", Self::Winning),
        ("lost", Self::Lost),
        ("dead-ends", Self::DeadEnds),
    ];
}

/// What a solved game knows of one position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prospects {
    /// Whether the target can be reached from it.
    pub winning: bool,
    /// The legal jumps after which the target can still be reached, in reading order.
    pub winning_jumps: Vec<Jump>,
    /// The chance of reaching the target by picking each jump at random among the legal ones.
    pub chance: f64,
    /// The number of solutions from it. Labels that are made for a list of positions may leave this out.
    pub solutions: Option<Natural>,
}

/// What a solved game keeps. The less it keeps, the larger the game can be.
#[derive(Clone, Debug)]
pub struct Contents {
    /// The kinds of position that can be selected.
    pub kinds: Vec<PositionKind>,
    /// The one peg count that will be asked about, if there is only one.
    pub pegs: Option<usize>,
    /// Whether to keep the chance of each winning position, and its number of solutions.
    pub chance: bool,
    pub solutions: bool,
}

impl Contents {
    fn has(&self, kind: PositionKind) -> bool {
        self.kinds.contains(&kind)
    }
}

/// The positions of a game, with the verdict, the chance and the number of solutions of each. Make one with
/// [`Solver::solved_game`](crate::request::Solver::solved_game).
///
/// A clone shares the levels. They count towards the memory limit of every question that the game is asked, and
/// a work folder stays in use until the last clone is dropped.
#[derive(Clone)]
pub struct SolvedGame(Arc<Kept>);

/// What the tables of a game borrow.
struct Owner {
    problem: Problem,
    contents: Contents,
    /// The budget in which the tables' memory is reserved.
    budget: Budget,
    work: Option<WorkDir>,
}

type AnyTables<'a> = Box<dyn Questions + 'a>;

self_cell::self_cell!(
    struct Kept {
        owner: Owner,
        #[covariant]
        dependent: AnyTables,
    }
);

/// The questions that [`Tables`] answer, whatever the width of their words.
trait Questions: Send + Sync {
    /// See [`SolvedGame::wins`].
    fn wins(&self, positions: &[Position], budget: &Budget) -> RunResult<Vec<Option<bool>>>;
    /// See [`SolvedGame::look_up`]. If the positions are known to be `reachable`, that is not tested again.
    fn look_up(
        &self,
        positions: &[Position],
        reachable: bool,
        budget: &Budget,
    ) -> RunResult<Vec<Option<Prospects>>>;
    /// Numbers the positions of `selection`, page by page.
    fn number(&self, selection: Selection, budget: &Budget) -> RunResult<Vec<PageEnd>>;
    /// The positions that have these `numbers` on the `pages` of `selection`.
    fn pick(
        &self,
        selection: Selection,
        pages: &[PageEnd],
        numbers: &[u64],
        budget: &Budget,
    ) -> RunResult<Vec<Position>>;
}

impl SolvedGame {
    /// Works out the `contents` for `problem`, whose goals must be listed, in memory or in the folder `work`.
    pub(crate) fn new(
        problem: &Problem,
        contents: Contents,
        work: Option<&Path>,
        budget: Budget,
    ) -> RunResult<Self> {
        assert!(problem.has_listed_goals());
        with_word!(problem.board(), W => Self::with::<W>(problem, contents, work, budget))
    }

    fn with<W: Word>(
        problem: &Problem,
        contents: Contents,
        work: Option<&Path>,
        budget: Budget,
    ) -> RunResult<Self> {
        let layout = Layout::<W>::new(problem.board());
        let work = work.map(|path| open_folder(path, problem, &layout)).transpose()?;
        let owner = Owner { problem: problem.clone(), contents, budget, work };
        let kept = Kept::try_new(owner, |Owner { problem, contents, budget, work }| {
            let storage = Storage { budget, work: work.as_ref() };
            Ok::<AnyTables, RunError>(Box::new(Tables::new(problem, &layout, contents, storage)?))
        })?;
        kept.borrow_owner().budget.end_threads();
        Ok(Self(Arc::new(kept)))
    }

    /// The problem that was solved.
    pub fn problem(&self) -> &Problem {
        &self.0.borrow_owner().problem
    }

    /// Whether the target can be reached from each of `positions`.
    ///
    /// The answer is `None` for a position that play cannot reach from the start. The game has no verdict on
    /// such a position, which may well be solvable. A game that keeps neither the reachable nor the lost
    /// positions answers `None` for all that do not win.
    pub fn wins(
        &self,
        positions: &[Position],
        limits: &Limits,
    ) -> Result<Vec<Option<bool>>, RunError> {
        let budget = self.budget(limits);
        let _held = budget.reserve(self.bytes())?;
        self.tables().wins(positions, &budget)
    }

    /// Like [`wins`](Self::wins), but also gives the winning jumps, the chance and the number of solutions.
    pub fn look_up(
        &self,
        positions: &[Position],
        limits: &Limits,
    ) -> Result<Vec<Option<Prospects>>, RunError> {
        let budget = self.budget(limits);
        let _held = budget.reserve(self.bytes())?;
        self.tables().look_up(positions, false, &budget)
    }

    /// Whether the game keeps the positions of this `kind`, so that they can be listed and drawn.
    pub fn keeps(&self, kind: PositionKind) -> bool {
        self.0.borrow_owner().contents.has(kind)
    }

    /// Starts the clock for a question.
    pub(crate) fn budget(&self, limits: &Limits) -> Budget {
        let own = &self.0.borrow_owner().budget;
        Budget::with(limits, own.isa, own.options)
    }

    /// The memory that the levels take.
    fn bytes(&self) -> usize {
        self.0.borrow_owner().budget.reserved()
    }

    fn tables(&self) -> &dyn Questions {
        &**self.0.borrow_dependent()
    }
}

impl fmt::Debug for SolvedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SolvedGame").field("problem", self.problem()).finish_non_exhaustive()
    }
}

impl<W: Word> Questions for Tables<'_, W> {
    fn wins(&self, positions: &[Position], budget: &Budget) -> RunResult<Vec<Option<bool>>> {
        look_up::each(self, positions, budget, |readers, position| readers.wins(position, false))
    }

    fn look_up(
        &self,
        positions: &[Position],
        reachable: bool,
        budget: &Budget,
    ) -> RunResult<Vec<Option<Prospects>>> {
        look_up::each(self, positions, budget, |readers, it| readers.prospects(it, reachable))
    }

    fn number(&self, selection: Selection, budget: &Budget) -> RunResult<Vec<PageEnd>> {
        selection::number(self, selection, budget)
    }

    fn pick(
        &self,
        selection: Selection,
        pages: &[PageEnd],
        numbers: &[u64],
        budget: &Budget,
    ) -> RunResult<Vec<Position>> {
        selection::pick(self, selection, pages, numbers, budget)
    }
}
