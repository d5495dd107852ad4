//! Decides a task by letting several techniques take turns, since none is best for every problem.
//!
//! A short [`opening`] tries the cheap ways first. Then come *rounds*, each a quarter larger than the
//! last. A round runs its four *stages* in order, and a stage that is not due returns at once. [`round`]
//! says how much work each technique gets, and [`scheduler`] shares the techniques among the threads.
//!
//! A game has two *ends*: its start, and its *goals*, the positions that win. A search can run from
//! either. A *beam* keeps only the most promising positions after each jump, so it can find a solution
//! but prove nothing. The other techniques can do both.
//!
//! To add a technique, implement [`Technique`], give it work in [`Round`], and add a stage in
//! [`Portfolio::run_rounds`].

mod opening;
mod round;
mod scheduler;

use std::iter::successors;

use self::round::Round;
pub use self::scheduler::{Overtime, Turn, take_turns};
use super::beam::BeamSearch;
use super::bfs::{Bidirectional, Listing};
use super::branch_and_cut::BranchAndCut;
use super::dfs::DepthFirst;
use super::task::Task;
use super::technique::{Finding, Technique, Work};
use super::tuning::*;
use crate::check::Item;
use crate::game::{Direction, Jump};
use crate::outcome::{CountsProof, PagodaProof, Reason};
use crate::runtime::Limit;
use crate::word::Word;

/// The answer of a search, before the solution is replayed or the reason is checked.
pub enum Decision {
    Solved(Vec<Jump>),
    Impossible(Reason),
}

/// Decides a task that runs forwards, from the start of a game to its goals.
pub fn decide<W: Word>(mut forward: Task<W>) -> Result<Decision, Limit> {
    if forward.roots[0] == forward.board().full() {
        // A full board has no legal jump, and must not be searched. The backward task swaps pegs and empty holes, so
        // its goal would be the empty board, which the tables cannot store.
        return Ok(decision(&forward, Finding::Listed(1), Vec::new(), 0));
    }
    // The opening removes goals from `forward`, so the beams and the listing work on copies of it.
    let original = &[forward.clone(), forward.reversed()];
    let (mut listing, mut pagodas) = (Listing::new(&original[0]), Vec::new());
    let mut beams = BeamSearch::for_each_end(original, 0, 0);
    if let Some(finding) = opening::open(&mut forward, &mut beams, &mut listing, &mut pagodas)? {
        return Ok(decision(&forward, finding, Vec::new(), 0));
    } else if forward.goals.is_empty() && !pagodas.is_empty() {
        return Ok(Decision::Impossible(Reason::Pagoda(pagodas)));
    }
    let tasks = &[forward.clone(), forward.reversed()];
    // If goals were removed, new beam searches aim at the rest, from the width that the old ones reached.
    let beams = match beams.first() {
        Some(first) if !pagodas.is_empty() => BeamSearch::for_each_end(tasks, first.beams, 1),
        _ => beams,
    };
    let independent = Independent { beams, branch_and_cut: Vec::new() };
    let mut portfolio =
        Portfolio { tasks, listing, independent, bfs: None, dfs: None, abandoned: 0, spent: 0 };
    let finding = portfolio.run()?;
    Ok(decision(&forward, finding, pagodas, portfolio.expanded()))
}

/// Turns a `finding` into a decision. `pagodas` ruled out the goals that the opening removed, and
/// `positions` is the number that the breadth-first and depth-first searches expanded.
fn decision<W: Word>(
    task: &Task<W>,
    finding: Finding,
    pagodas: Vec<PagodaProof>,
    positions: u64,
) -> Decision {
    let takes_survivor = task.layout.follows_survivor();
    let searched = |positions, direction| Reason::Search { positions, direction, takes_survivor };
    Decision::Impossible(match finding {
        Finding::Solution(jumps) => return Decision::Solved(jumps),
        Finding::Exhausted(direction) => searched(positions, direction),
        Finding::Listed(positions) => searched(positions, Direction::Forward),
        Finding::Counted(mut items) => {
            items.splice(..0, pagodas.into_iter().map(|pagoda| Item::Pagoda(pagoda.weights)));
            Reason::Counts(CountsProof(items.into()))
        }
    })
}

/// The techniques. Each one in an `Option` is set up when its first turn comes.
struct Portfolio<'a, W> {
    /// The forward task, then the backward one.
    tasks: &'a [Task<'a, W>; 2],
    listing: Listing<'a, W>,
    independent: Independent<'a, W>,
    bfs: Option<Bidirectional<'a, W>>,
    dfs: Option<DepthFirst<'a, W>>,
    /// The positions expanded by depth-first searches that were dropped in favour of the other end.
    abandoned: u64,
    /// The sum of the sizes of the rounds so far.
    spent: Work,
}

impl<W: Word> Portfolio<'_, W> {
    /// Runs ever larger rounds until a technique decides the task.
    fn run(&mut self) -> Result<Finding, Limit> {
        let (budget, options) = (self.tasks[0].budget, &self.tasks[0].budget.options);
        let grow = |size: &Work| Some(size.saturating_add(size / ROUND_GROWTH_DIVISOR));
        let mut sizes = successors(Some(options.first_round), grow);
        // Small rounds are not worth starting threads for. `take_while` consumes the first size that is too large,
        // and losing that one round is harmless.
        let small = sizes.by_ref().take_while(|&size| size <= options.alone_until);
        let finding = match self.run_rounds(small, 1)? {
            None if budget.threads() == 1 => self.run_rounds(sizes, 1)?,
            None => budget.install(|| self.run_rounds(sizes, budget.threads()))?,
            found => found,
        };
        Ok(finding.expect("the rounds never end"))
    }

    fn run_rounds(
        &mut self,
        sizes: impl Iterator<Item = Work>,
        threads: usize,
    ) -> Result<Option<Finding>, Limit> {
        let stages = [
            Self::run_listing,
            Self::run_independent,
            Self::run_breadth_first,
            Self::run_depth_first,
        ];
        for size in sizes {
            if self.spent > self.tasks[0].budget.options.rounds_until {
                return Err(Limit::Time);
            }
            let round = &Round::new(&self.tasks[0], size, self.spent, threads);
            self.spent = self.spent.saturating_add(size);
            for stage in stages {
                if let Some(finding) = stage(self, round)? {
                    return Ok(Some(finding));
                }
            }
        }
        Ok(None)
    }

    /// Lists every position of the game, for as long as the game looks small.
    fn run_listing(&mut self, round: &Round) -> Result<Option<Finding>, Limit> {
        self.listing.run(round.beams, &|| true)
    }

    /// On one thread, gives the [`Independent`] techniques their turns. With more, `run_depth_first` does that.
    fn run_independent(&mut self, round: &Round) -> Result<Option<Finding>, Limit> {
        if round.threads > 1 {
            return Ok(None);
        }
        take_turns(self.independent.turns(self.tasks, round), 1, self.tasks[0].budget)
    }

    /// Searches from both ends, which shows the better end for the depth-first search.
    fn run_breadth_first(&mut self, round: &Round) -> Result<Option<Finding>, Limit> {
        if self.bfs.is_none() && self.tasks[0].budget.options.frontiers && self.has_two_ends() {
            // If there is no memory for this search, the depth-first search does without it.
            self.bfs = Bidirectional::new(self.tasks).ok();
        }
        self.bfs.as_mut().map_or(Ok(None), |bfs| bfs.run(round.breadth_first, &|| true))
    }

    /// Gives a turn to each depth-first worker. With several threads the independent techniques have
    /// their turns first, and each thread joins the depth-first search when none of those is left.
    fn run_depth_first(&mut self, round: &Round) -> Result<Option<Finding>, Limit> {
        let (tasks, direction) = (self.tasks, self.depth_first_direction());
        let mut turns =
            if round.threads > 1 { self.independent.turns(tasks, round) } else { vec![] };
        let dropped = self.dfs.take_if(|dfs| dfs.direction() != direction);
        self.abandoned += dropped.map_or(0, |dfs| dfs.expanded());
        let dfs = match &mut self.dfs {
            Some(dfs) => dfs,
            none => none.insert(DepthFirst::new(&tasks[direction as usize])?),
        };
        let far_end = self.bfs.as_ref().map(|bfs| &bfs.frontiers[direction.opposite() as usize]);
        let mut workers = dfs.start_round(round.depth_first, round.threads, far_end)?;
        let threads = workers.len();
        // The workers draw on one shared allowance, so each is offered all of it.
        for technique in &mut workers {
            turns.push(Turn { technique, work: round.depth_first, overtime: Overtime::Never });
        }
        take_turns(turns, threads, tasks[0].budget)
    }

    fn depth_first_direction(&self) -> Direction {
        let cheaper = self.bfs.as_ref().map(Bidirectional::cheaper);
        let wanted = self.tasks[0].budget.options.direction.or(cheaper);
        wanted.filter(|_| self.has_two_ends()).unwrap_or(Direction::Forward)
    }

    /// Whether the goal positions are known one by one, so that a search can also run backwards from them.
    fn has_two_ends(&self) -> bool {
        !self.tasks[1].roots.is_empty()
    }

    /// The positions that the breadth-first and depth-first searches have expanded.
    fn expanded(&self) -> u64 {
        self.abandoned
            + self.bfs.as_ref().map_or(0, Bidirectional::expanded)
            + self.dfs.as_ref().map_or(0, DepthFirst::expanded)
    }
}

/// The techniques that need nothing from the others: the beam searches, and the workers of branch and cut.
struct Independent<'a, W> {
    beams: Vec<BeamSearch<'a, W>>,
    branch_and_cut: Vec<BranchAndCut<'a>>,
}

impl<'a, W: Word> Independent<'a, W> {
    /// Their turns in `round`. The longest comes first, so that the threads end at about the same time.
    fn turns(&mut self, tasks: &'a [Task<'a, W>; 2], round: &Round) -> Vec<Turn<'_>> {
        let cutters = &mut self.branch_and_cut;
        if round.branch_and_cut > 0 && cutters.is_empty() {
            cutters.extend(BranchAndCut::new(&tasks[0]));
        }
        // A helper needs a turn that is long enough to close some cases.
        let helpers = round.branch_and_cut / tasks[0].budget.options.helper_work;
        let wanted = helpers.min(round.threads as Work) as usize;
        while (1..wanted).contains(&cutters.len()) {
            cutters.push(cutters[0].helper());
        }
        // Each round adds beam searches with a new random seed, until every thread has one.
        if (1..round.threads).contains(&self.beams.len()) {
            let seed = 1 + self.beams.len() as u64;
            self.beams.extend(BeamSearch::for_each_end(tasks, self.beams[0].beams, seed));
        }
        let searches_per_end = self.beams.len().div_ceil(2).max(1);
        let beam_work = round.beams / searches_per_end as Work;
        let mut turns = Vec::new();
        for technique in &mut self.beams {
            turns.push(Turn { technique, work: beam_work, overtime: Overtime::WhenIdle });
        }
        let work = round.branch_and_cut.div_ceil(cutters.len().max(1) as Work);
        for technique in cutters {
            turns.push(Turn { technique, work, overtime: Overtime::WhenIdle });
        }
        turns.sort_by_cached_key(|turn| u64::MAX - turn.work);
        turns
    }
}
