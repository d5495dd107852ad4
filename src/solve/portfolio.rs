//! Which technique runs next.
//!
//! No technique is best for every problem, so they take turns, in rounds that each have a quarter
//! more work than the last. Work is counted, not timed: on one thread a run always takes the same steps.

use std::iter::{from_fn, successors};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::beam::BeamSearch;
use super::bfs::Bidirectional;
use super::dfs::DepthFirst;
use super::task::{Finding, Task};
use crate::game::{Direction, Jump};
use crate::outcome::Reason;
use crate::prune::lp_cost;
use crate::runtime::{Limit, lock, unlock};
use crate::word::Word;

/// The beam searches keep pace with the complete search for this much work, in a game of up to so many
/// jumps. With each two jumps more a proof is further off, and they do so for twice as long.
const EVEN_WORK: u64 = 6_000_000;
const EVEN_LENGTH: usize = 28;
/// After that each beam search has one part in this many, which hardly slows a proof.
const BEAM_SHARE: u64 = 32;
/// The frontiers have one part in this many: enough to choose an end and to find a perimeter.
const FRONTIER_SHARE: u64 = 8;

/// Decides a forward task: a solution, or the reason that there is none.
pub fn decide<W: Word>(mut forward: Task<W>) -> Result<Result<Vec<Jump>, Reason>, Limit> {
    let (budget, options) = (forward.budget, &forward.budget.options);
    // Most problems that have a solution end here, before any table or linear program is set up.
    let head_start = options.head_start + lp_cost(forward.board()).ilog(3);
    if let Some(line) = first_beams(&[forward.clone(), forward.reversed()], head_start)? {
        return Ok(Ok(line));
    }
    if options.pagodas && !forward.goals.is_empty() {
        let pagodas = forward.strike_goals()?;
        if forward.goals.is_empty() {
            return Ok(Err(Reason::Pagoda(pagodas)));
        }
    }
    let tasks = &[forward.clone(), forward.reversed()];
    let beams = BeamSearch::for_each_end(tasks, head_start);
    let mut portfolio = Portfolio { tasks, beams, bfs: None, dfs: None, abandoned: 0, spent: 0 };
    let mut rounds =
        successors(Some(options.first_round), |work| Some(work.saturating_add(work / 4)));
    let mut run = |threads, until| {
        let mut rounds = rounds.by_ref().take_while(|&work| work <= until);
        rounds.find_map(|work| portfolio.round(work, threads).transpose())
    };
    let finding = run(1, options.alone_until).or_else(|| match budget.threads() {
        1 => run(1, u64::MAX),
        threads => budget.install(|| run(threads, u64::MAX)),
    });
    Ok(match finding.expect("the rounds never end")? {
        Finding::Line(jumps) => Ok(jumps),
        Finding::Exhausted(direction) => {
            Err(Reason::Search { positions: portfolio.expanded(), direction })
        }
    })
}

/// A solution from the first so many `beams` of each end, which take turns.
fn first_beams<W: Word>(tasks: &[Task<W>], beams: u32) -> Result<Option<Vec<Jump>>, Limit> {
    let mut searches = BeamSearch::for_each_end(tasks, 0);
    for turn in (0..searches.len()).cycle().take(searches.len() * beams as usize) {
        if let (line, true) = searches[turn].beam(&AtomicBool::new(false))? {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// The techniques, each set up only when its first turn comes.
struct Portfolio<'a, W> {
    /// Forward, then backward.
    tasks: &'a [Task<'a, W>; 2],
    beams: Vec<BeamSearch<'a, W>>,
    bfs: Option<Bidirectional<'a, W>>,
    dfs: Option<DepthFirst<'a, W>>,
    /// Positions expanded by depth-first searches that were given up for the other end.
    abandoned: u64,
    /// The work of the rounds so far.
    spent: u64,
}

impl<W: Word> Portfolio<'_, W> {
    /// Goes on for about `work`.
    fn round(&mut self, work: u64, threads: usize) -> Result<Option<Finding>, Limit> {
        let (tasks, budget) = (self.tasks, self.tasks[0].budget);
        let (beam_work, proof_work) = shares(&tasks[0], self.spent, work);
        self.spent = self.spent.saturating_add(work);
        let (beams, stop) = (Mutex::new(self.beams.iter_mut()), AtomicBool::new(false));
        let run_beams = || {
            let mut waiting = from_fn(|| lock(&beams).next());
            let line = waiting.find_map(|beam| beam.search(beam_work, &stop).transpose());
            line.map(|line| line.map(Finding::Line))
        };
        if threads == 1
            && let Some(finding) = run_beams()
        {
            return finding.map(Some);
        }

        let two_ended = !tasks[1].roots.is_empty();
        if self.bfs.is_none() && budget.options.frontiers && two_ended {
            self.bfs = Bidirectional::new(tasks).ok();
        }
        if let Some(bfs) = &mut self.bfs
            && let Some(finding) = bfs.search(proof_work / FRONTIER_SHARE)?
        {
            return Ok(Some(finding));
        }

        let wanted = budget.options.direction.or(self.bfs.as_ref().map(Bidirectional::cheaper));
        let direction = wanted.filter(|_| two_ended).unwrap_or(Direction::Forward);
        let given_up = self.dfs.take_if(|dfs| dfs.task().direction != direction);
        self.abandoned += given_up.map_or(0, |dfs| dfs.expanded());
        let dfs = match &mut self.dfs {
            Some(dfs) => dfs,
            none => none.insert(DepthFirst::new(&tasks[direction as usize])?),
        };
        let far_end = self.bfs.as_ref().map(|bfs| bfs.frontier(direction.opposite()));
        let (shared, workers) = dfs.start_round(proof_work, threads, far_end)?;
        let first = Mutex::new(None);
        // A thread first takes any beam search that has not had its turn, and then goes depth first.
        let ended = budget.parallel(threads, workers.iter_mut(), |workers| {
            for worker in workers {
                if let Some(finding) =
                    run_beams().or_else(|| worker.search(shared, far_end).transpose())
                {
                    stop.store(true, Relaxed);
                    shared.quota.store(0, Relaxed);
                    let finding = finding?;
                    lock(&first).get_or_insert(finding);
                }
            }
            Ok(())
        });
        unlock(first).map_or(ended.map(|()| None), |finding| Ok(Some(finding)))
    }

    /// The positions that the complete searches have expanded.
    fn expanded(&self) -> u64 {
        self.abandoned
            + self.bfs.as_ref().map_or(0, Bidirectional::expanded)
            + self.dfs.as_ref().map_or(0, DepthFirst::expanded)
    }
}

/// A round's work for each beam search, and for the complete search.
fn shares<W: Word>(task: &Task<W>, spent: u64, work: u64) -> (u64, u64) {
    let doublings = task.length().saturating_sub(EVEN_LENGTH) as u32 / 2;
    let even = EVEN_WORK.saturating_mul(2u64.saturating_pow(doublings));
    match spent < even {
        true => (work / 2, work.div_ceil(lp_cost(task.board()))),
        false => (work / BEAM_SHARE, work),
    }
}
