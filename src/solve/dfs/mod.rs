//! The complete search: workers on all threads, over one table of dead positions.
//!
//! A position is *dead* once it is proved to have no solution. Each worker walks the whole tree, so the
//! first to finish has the answer. Workers share the effort by skipping what the table holds, and by
//! leaving for last a position that another is searching. A worker keeps its place between rounds.

mod busy_table;
mod path;
mod transposition_table;
mod worker;

use std::sync::atomic::AtomicU64;

use bytemuck::Zeroable;

use self::busy_table::BusyTable;
use self::transposition_table::TranspositionTable;
use self::worker::Worker;
use super::bfs::Frontier;
use super::task::Task;
use super::technique::{GoOn, Technique, Work};
use super::tuning::*;
use crate::bitboard::{LineSet, Symmetries};
use crate::game::Direction;
use crate::prune::lp_cost;
use crate::runtime::{Limit, Reservation};
use crate::word::Word;

pub struct DepthFirst<'a, W> {
    shared: Shared<'a, W>,
    workers: Vec<Worker<'a, W>>,
    /// The depth of the perimeter that the workers aim at.
    perimeter: usize,
    /// The depth of the far frontier in the last round.
    far_depth: usize,
}

/// What all the workers read.
struct Shared<'a, W> {
    task: &'a Task<'a, W>,
    /// [`Options::patience`](crate::options::Options::patience), for the size of this board.
    patience: u64,
    /// The symmetries that keep the goals, and so map dead positions to dead ones.
    symmetries: Symmetries<W>,
    table: TranspositionTable<'a, W>,
    /// For each jump: its line of three holes, and the lines that share no hole with it.
    lines: Vec<(LineSet<W>, LineSet<W>)>,
    /// One for each worker.
    busy: Vec<BusyTable>,
    /// The number of positions that the workers have set out to expand in this round.
    claimed: AtomicU64,
    _memory: Reservation<'a>,
}

impl<'a, W: Word> DepthFirst<'a, W> {
    pub fn new(task: &'a Task<'a, W>) -> Result<Self, Limit> {
        let (layout, options) = (task.layout, &task.budget.options);
        let lines = |jump| {
            let (own, apart) = layout.line_and_those_apart(jump);
            (own, if options.sleep_sets { apart } else { [W::ZERO; 4] })
        };
        let group = task.symmetries();
        let shared = Shared {
            _memory: task.budget.reserve(Symmetries::bytes(layout, &group))?,
            task,
            patience: options.patience * lp_cost(task.board()),
            symmetries: Symmetries::new(layout, &group),
            table: TranspositionTable::new(0, task.budget)?,
            lines: (0..task.board().jumps().len()).map(lines).collect(),
            busy: vec![BusyTable::zeroed()],
            claimed: AtomicU64::new(0),
        };
        let workers = vec![Worker::new(0, &shared)?];
        Ok(Self { shared, workers, perimeter: 0, far_depth: 0 })
    }

    pub fn direction(&self) -> Direction {
        self.shared.task.direction
    }

    pub fn expanded(&self) -> u64 {
        self.workers.iter().map(Worker::expanded).sum()
    }

    /// Prepares a round in which the workers do `work` between them, and returns the workers: one for
    /// each of `threads`, or fewer if memory is short. `far_end` is the frontier of the other end.
    pub fn start_round<'r>(
        &'r mut self,
        work: Work,
        threads: usize,
        far_end: Option<&'r Frontier<'a, W>>,
    ) -> Result<Vec<impl Technique + use<'r, 'a, W>>, Limit> {
        let positions = work.div_ceil(DFS_WORK_PER_POSITION);
        *self.shared.claimed.get_mut() = 0;
        while self.workers.len() < threads {
            let Ok(worker) = Worker::new(self.workers.len(), &self.shared) else { break };
            self.shared.busy.push(BusyTable::zeroed());
            self.workers.push(worker);
            self.perimeter = 0;
        }
        if let Some(perimeter) = far_end.map(|end| &end.perimeter)
            && perimeter.depth > self.perimeter
            && self.shared.task.budget.options.pagodas
        {
            let (goals, shared) = (&perimeter.positions, &self.shared);
            self.workers.iter_mut().for_each(|worker| worker.retarget(goals, shared));
            self.perimeter = perimeter.depth;
        }
        if let Some(depth) = far_end.map(Frontier::depth).filter(|&depth| depth > self.far_depth) {
            let (meeting, shared) = (self.shared.task.length() - depth, &self.shared);
            self.workers.iter_mut().for_each(|worker| worker.stay_short_of(meeting, shared));
            self.far_depth = depth;
        }
        let stored: u64 = self.workers.iter().map(Worker::stored).sum();
        self.make_room((stored + positions / 2) as usize, threads)?;
        let shared = &self.shared;
        let technique = |worker: &'r mut Worker<'a, W>| {
            move |work: Work, go_on: GoOn| worker.run(shared, far_end, work, go_on)
        };
        Ok(self.workers.iter_mut().map(technique).collect())
    }

    /// Grows the table, as far as memory allows, so that `positions` leave a third of it empty.
    fn make_room(&mut self, positions: usize, threads: usize) -> Result<(), Limit> {
        let (table, budget) = (&mut self.shared.table, self.shared.task.budget);
        let wanted = positions.saturating_mul(3 * size_of::<W>() / 2).min(budget.options.table);
        if wanted <= table.bytes() {
            return Ok(());
        }
        let bytes =
            budget.affordable(wanted.max(TABLE_GROWTH * table.bytes()).min(budget.options.table));
        if bytes > table.bytes() + table.bytes() / 4
            && let Ok(larger) = TranspositionTable::new(bytes, budget)
        {
            larger.insert_all(table, budget, threads)?;
            *table = larger;
        }
        Ok(())
    }
}
