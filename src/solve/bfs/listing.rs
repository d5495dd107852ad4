//! Listing a whole game, with no pruning.
//!
//! On a large board one linear program or one wide beam costs more than a game of a few pegs does.

use super::frontier::Frontier;
use crate::runtime::Limit;
use crate::solve::task::{Finding, Task};
use crate::word::Word;

/// Roughly the nanoseconds that expanding a position takes.
const WORK_PER_POSITION: f64 = 300.0;
/// A level is made only if the work would last for this many more that grow as fast. So a game that
/// is far from small gets next to none.
const FORESIGHT: i32 = 3;
/// Past an edge of this many positions, pruning pays on any board.
const MAX_EDGE: usize = 1 << 17;

/// Every position that a forward task reaches, as far as they have been listed.
pub struct Listing<'a, W> {
    task: &'a Task<'a, W>,
    /// None once the game has proved too large.
    frontier: Option<Frontier<'a, W>>,
    /// The size of the level before the edge.
    last: usize,
    /// Work granted and not yet spent.
    credit: f64,
}

impl<'a, W: Word> Listing<'a, W> {
    pub fn new(task: &'a Task<'a, W>) -> Self {
        let is_large = task.board().hole_count() >= task.budget.options.listed_from;
        let frontier = is_large.then(|| Frontier::unpruned(task).ok()).flatten();
        Self { task, frontier, last: 1, credit: 0.0 }
    }

    /// Adds levels for as long as `work` lasts. Returns them once the game is listed to its end.
    pub fn list(&mut self, work: u64) -> Result<Option<&Frontier<'a, W>>, Limit> {
        self.credit += work as f64;
        self.advance(FORESIGHT)
    }

    /// The levels of the game, if that takes expanding no more than so many `positions`.
    pub fn within(&mut self, positions: u64) -> Result<Option<&Frontier<'a, W>>, Limit> {
        self.credit += positions as f64 * WORK_PER_POSITION;
        self.advance(0)
    }

    /// [`list`](Self::list), for a verdict.
    pub fn search(&mut self, work: u64) -> Result<Option<Finding>, Limit> {
        let task = self.task;
        Ok(self.list(work)?.map(|game| {
            let won = game.edge().iter().find(|&pegs| task.is_won_at(pegs));
            won.map_or(Finding::Listed(game.expanded()), |pegs| Finding::Line(game.line_to(pegs)))
        }))
    }

    fn advance(&mut self, foresight: i32) -> Result<Option<&Frontier<'a, W>>, Limit> {
        while let Some(frontier) = &mut self.frontier {
            let size = frontier.edge().len();
            let growth = (size as f64 / self.last as f64).max(1.0);
            if size == 0 || frontier.depth() == self.task.length() {
                break;
            } else if size as f64 * WORK_PER_POSITION * growth.powi(foresight) > self.credit {
                return Ok(None);
            }
            (self.last, self.credit) = (size, self.credit - size as f64 * WORK_PER_POSITION);
            match if size > MAX_EDGE { Err(Limit::Memory) } else { frontier.advance() } {
                Err(Limit::Memory) => self.frontier = None,
                other => other?,
            }
        }
        Ok(self.frontier.as_ref())
    }
}
