//! The levels that a solved game keeps. They are the levels of a count, and share its work folder.

use super::{Contents, PositionKind};
use crate::bitboard::Layout;
use crate::count::forecast::forecast;
use crate::count::sets::{Keep, Level, LevelReader, RowTable, Space, Transition};
use crate::count::storage::{PageTable, Storage};
use crate::count::tuning::LISTING_WORK;
use crate::count::winning::Winning;
use crate::game::Problem;
use crate::prune::Classes;
use crate::runtime::{Budget, RunResult};
use crate::solve::{Task, WholeGame};
use crate::word::Word;

/// Tables by peg count. One is `None` or missing if its level is empty or is not kept.
type Levels<'a, W> = Vec<Option<PageTable<'a, W>>>;

pub struct Tables<'a, W> {
    /// The coordinates under the symmetries that fix the start.
    wide: Space<'a, W>,
    reachable: Levels<'a, W>,
    dead_ends: Levels<'a, W>,
    /// The coordinates under the symmetries that also keep the target.
    pub narrow: Space<'a, W>,
    winning: Levels<'a, W>,
    /// The reachable positions in the narrow coordinates, where the winning ones can be taken from them page
    /// by page. Where the two coordinates are the same, `reachable` serves.
    narrow_reachable: Option<Levels<'a, W>>,
    /// The numbers for each winning position, by peg count.
    pub rows: Vec<Option<RowTable<'a, W>>>,
    pub has_solutions: bool,
}

/// The levels of one kind of position, with their coordinates.
#[derive(Clone, Copy)]
pub struct Set<'t, W> {
    pub space: &'t Space<'t, W>,
    tables: &'t [Option<PageTable<'t, W>>],
}

impl<'t, W: Word> Set<'t, W> {
    pub fn level(self, pegs: usize) -> Option<Level<'t, W>> {
        Some(Level { pegs, table: self.tables.get(pegs)?.as_ref()? })
    }

    /// The levels, from the most pegs down.
    pub fn levels(self) -> impl Iterator<Item = Level<'t, W>> + Clone {
        (0..self.tables.len()).rev().filter_map(move |pegs| self.level(pegs))
    }

    /// A reader of the level of `pegs` pegs, for a question that has this `budget`.
    pub fn reader(self, pegs: usize, budget: &'t Budget) -> Option<LevelReader<'t, W>> {
        let storage = Storage { budget, ..self.space.storage };
        Some(LevelReader::new(self.space, self.level(pegs)?, storage))
    }
}

impl<'a, W: Word> Tables<'a, W> {
    pub fn new(
        problem: &Problem,
        layout: &Layout<W>,
        contents: &Contents,
        storage: Storage<'a>,
    ) -> RunResult<Self> {
        use PositionKind::*;
        let (start, only) = (problem.start(), contents.pegs);
        let groups = [problem.symmetries(&[]), problem.symmetries(&problem.goals())];
        let [wide, narrow] = groups.each_ref().map(|it| Space::new(problem, layout, it, storage));
        let is_regrouped = contents.has(Lost) && groups[0] != groups[1];
        let keep = [
            contents.has(Reachable) || contents.has(Lost) && !is_regrouped,
            contents.has(DeadEnds),
        ];
        let [reachable, dead_ends] = all_play(&wide, "reachable", problem, only, keep)?;
        let regroup = || all_play(&narrow, "narrow-reachable", problem, only, [true, false]);
        let narrow_reachable = is_regrouped.then(regroup).transpose()?.map(|[levels, _]| levels);

        let has_rows = contents.chance || contents.solutions;
        let (mut winning, mut rows) = Default::default();
        let goals = Classes::new(problem.board()).goals(problem);
        if (has_rows || contents.has(Winning) || contents.has(Lost))
            && goals.first().is_some_and(|goal| goal.len() <= start.len())
        {
            let found = self::Winning::find(&narrow, start, &goals, true)?;
            if has_rows {
                let most = only.map_or(start.len(), |pegs| pegs.min(start.len()));
                rows = found.rows(contents.solutions, contents.chance, most)?;
            }
            winning = found.tables;
        }
        let has_solutions = contents.solutions;
        Ok(Self {
            wide,
            reachable,
            dead_ends,
            narrow,
            winning,
            narrow_reachable,
            rows,
            has_solutions,
        })
    }

    /// The levels that hold the positions of this `kind`. Those for the lost ones hold the winning ones too.
    pub fn set(&self, kind: PositionKind) -> Set<'_, W> {
        let (space, tables) = match (kind, &self.narrow_reachable) {
            (PositionKind::Lost, Some(levels)) => (&self.narrow, levels),
            (PositionKind::Lost | PositionKind::Reachable, _) => (&self.wide, &self.reachable),
            (PositionKind::Winning, _) => (&self.narrow, &self.winning),
            (PositionKind::DeadEnds, _) => (&self.wide, &self.dead_ends),
        };
        Set { space, tables }
    }
}

/// Follows all play of `problem`, in levels whose names begin with `kind`. Returns the levels and their dead
/// ends, each if `keep` says so. If `only` gives a peg count, play stops at that level, and no other is kept.
fn all_play<'a, W: Word>(
    space: &Space<'a, W>,
    kind: &str,
    problem: &Problem,
    only: Option<usize>,
    keep: [bool; 2],
) -> RunResult<[Levels<'a, W>; 2]> {
    let start = problem.start();
    let none = || Vec::from_iter((0..=start.len()).map(|_| None));
    let (mut levels, mut dead_ends, mut totals): (Levels<W>, _, _) = (none(), none(), Vec::new());
    let [keeps_levels, keeps_dead_ends] = keep;
    if !keeps_levels && !keeps_dead_ends {
        return Ok([levels, dead_ends]);
    }
    let (storage, forwards) = (space.storage, Transition::forwards(space));
    let fewest = only.unwrap_or(1).max(1);
    let is_asked = |pegs| only.is_none_or(|only| only == pegs);
    // With a few pegs on a large board, it is far quicker to fill the pages from a list than from each other.
    let task = Task::forward(&space.layout, problem, Vec::new(), storage.budget);
    let task = task.ending_with(fewest, Vec::new());
    let listed = if storage.work.is_none() { WholeGame::list(&task, LISTING_WORK)? } else { None };
    let mut lists = listed.iter().flat_map(WholeGame::levels);
    for pegs in (fewest..=start.len()).rev() {
        let name = format!("{kind}-{pegs}");
        let list =
            Vec::from_iter(lists.next().into_iter().flatten().map(|it| space.layout.unpack(it)));
        let table = PageTable::load_or(storage, &name, || match levels.get(pegs + 1) {
            _ if !list.is_empty() => Level::of(space, &name, &list),
            Some(Some(table)) => {
                forecast(space, &totals, pegs + 1 - fewest)?;
                Level { pegs: pegs + 1, table }.step(space, &name, (&forwards, Keep::All))
            }
            _ => Level::of(space, &name, &[start]),
        })?;
        if let Some(above) = levels.get_mut(pegs + 1) {
            above.take_if(|_| !(keeps_levels && is_asked(pegs + 1)));
        }
        if table.totals.pages == 0 {
            break;
        }
        if keeps_dead_ends && is_asked(pegs) {
            let name = format!("dead-ends-{pegs}");
            let make = || Level { pegs, table: &table }.dead_ends(space, &name, &forwards);
            dead_ends[pegs] = Some(PageTable::load_or(storage, &name, make)?);
        }
        totals.push(table.totals);
        levels[pegs] = Some(table);
    }
    levels.retain(|_| keeps_levels);
    Ok([levels, dead_ends])
}
