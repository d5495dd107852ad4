//! Closes in on the longest sweep from above and from below.
//!
//! A sweep and the position that it ends in determine the position before it, so the solver can say whether a game
//! reaches that sweep. If it does, it also reaches the last part of that sweep. So if no sweep of some length is
//! reached, no longer one is. Each round makes two passes, and either can finish the proof:
//!
//! - The *descent* lists all the sweeps of each length, from the longest down. It suits a full board, where the
//!   answer is close to the longest sweep that fits.
//! - The *climb* takes the last move back one jump at a time, for as long as a game reaches the position. It
//!   suits a start with few pegs, and a board whose sweeps cannot be listed.
//!
//! Each round begins both passes afresh, with more time. The solver's verdicts are kept.

use std::time::Duration;

use hashbrown::{HashMap, HashSet};

use super::trails::Trails;
use crate::game::{
    Board, Hole, Jump, MAX_SYMMETRIES, Position, Problem, Symmetry, Target, sweep, tidy,
};
use crate::outcome::{Check, Outcome};
use crate::runtime::{Budget, Limit, Reservation, Stopwatch};
use crate::solve::solve_in_slice;

/// A descent may take as long as this many slices of the solver, so that a few hard sweeps cannot use it up.
const SLICES_PER_DESCENT: u32 = 16;
/// The climb gets the time of the descent divided by this. Where the climb is the better pass, it needs little.
const CLIMB_DIVISOR: u32 = 4;
/// A sweep that would not beat the best gets a slice divided by this. Its verdict only shortens the climb.
const PRUNING_DIVISOR: u32 = 16;
/// The memory that a position takes in a hash table, with room for the table to double.
const BYTES_PER_POSITION: usize = 120;

/// The search for the solution whose last move is longest.
pub struct SweepSearch {
    board: Board,
    /// The start, or `None` if the game may begin with any one vacancy.
    start: Option<Position>,
    /// The positions that meet the target. They all have the same number of pegs.
    goals: Vec<Position>,
    /// The symmetries that keep the start.
    group: Vec<Symmetry>,
    /// Whether a game reaches each position that has been decided, up to those symmetries.
    verdicts: HashMap<Position, bool>,
    /// The solution with the longest sweep so far.
    pub best: Vec<Jump>,
    /// It is proved that no sweep has more jumps than this.
    pub bound: usize,
    /// What the independent checker made of the proofs that a sweep is not reached.
    pub check: Option<Check>,
}

/// What one pass may spend.
pub(super) struct Pass<'a> {
    budget: &'a Budget,
    /// It runs out when the pass must end. The solver's current slice is not cut short for that.
    clock: Budget,
    slice: Duration,
    memory: Reservation<'a>,
    /// The limit that left a sweep undecided which would beat the best. Time takes precedence over memory.
    open: Option<Limit>,
}

impl<'a> Pass<'a> {
    /// A pass of the given `time`, in which the solver has a `slice` for each sweep.
    pub(super) fn new(budget: &'a Budget, slice: Duration, time: Duration) -> Self {
        Self {
            budget,
            clock: budget.part(1, Some(time)),
            slice,
            memory: budget.reserve_nothing(),
            open: None,
        }
    }
}

impl SweepSearch {
    /// Begins with `best`, which must lead from `start` to one of the `goals`.
    pub fn new(
        board: &Board,
        start: Option<Position>,
        goals: Vec<Position>,
        best: Vec<Jump>,
    ) -> Self {
        let group = board.group_fixing(start.unwrap_or_default(), MAX_SYMMETRIES).members;
        let (verdicts, bound) = (HashMap::new(), best.len());
        let mut search =
            Self { board: board.clone(), start, goals, group, verdicts, best, bound, check: None };
        let fitting = search.trails().iter().map(|(_, trails)| trails.most_jumps()).max();
        search.bound = bound.min(fitting.unwrap_or(0));
        search
    }

    /// Asks the solver for a play from `start`, or else from any one vacancy, to the position `pegs`.
    pub fn play_to(
        board: &Board,
        start: Option<Position>,
        pegs: Position,
        slice: Duration,
        budget: &Budget,
    ) -> Outcome {
        // Some vacancy leads to a position exactly if its complement can be played down to one peg. The same
        // jumps do both, in opposite orders.
        let (from, target) =
            start.map_or((board.full() ^ pegs, Target::Any), |it| (it, Target::Pattern(pegs)));
        let problem = Problem::new(board.clone(), from, target)
            .expect("a sweep needs a peg and an empty hole");
        let mut outcome = solve_in_slice(&problem, budget, Some(slice));
        if let (Outcome::Solved(solution), None) = (&mut outcome, start) {
            solution.jumps.reverse();
        }
        outcome
    }

    pub fn is_proved(&self) -> bool {
        sweep(&self.best) == self.bound
    }

    /// Runs one round, in which the solver has a `slice` of time for each sweep. Returns whether a round with more
    /// time could prove more.
    pub fn round(&mut self, slice: Duration, budget: &Budget) -> bool {
        let pass = |time| Pass::new(budget, slice, time);
        let stopwatch = Stopwatch::start();
        let descent = self.descend(&mut pass(slice.saturating_mul(SLICES_PER_DESCENT)));
        let climb = self.climb(&mut pass(slice.max(stopwatch.elapsed() / CLIMB_DIVISOR)));
        !self.is_proved() && [descent, climb].contains(&Err(Limit::Time))
    }

    /// Each goal, with the sweeps of each of its pegs.
    fn trails(&self) -> Vec<(Position, Trails)> {
        let of = |&goal: &Position| {
            goal.iter().map(move |end| (goal, Trails::new(&self.board, goal, end)))
        };
        self.goals.iter().flat_map(of).collect()
    }

    /// Lowers the bound past each length at which no sweep is reached. It ends at the first sweep that is.
    pub(super) fn descend(&mut self, pass: &mut Pass) -> Result<(), Limit> {
        let (all, mut ended) = (self.trails(), Ok(()));
        if !all.iter().all(|(_, trails)| trails.can_be_listed()) {
            return Ok(());
        }
        let clock = pass.clock.part(1, None);
        for length in (1..=self.bound).rev() {
            for (goal, trails) in &all {
                if length <= sweep(&self.best) {
                    return ended;
                }
                trails.each(length, &clock, &mut |jumps| {
                    Ok(self.is_reached(*goal, jumps, pass)? != Some(true))
                })?;
            }
            if let Some(limit) = pass.open.take() {
                ended = if ended == Err(Limit::Time) { ended } else { Err(limit) };
            } else if length > sweep(&self.best) {
                self.bound = length - 1;
            }
        }
        ended
    }

    /// Goes through every sweep that a game reaches and that could grow to beat the best. If it gets through them
    /// all, the best is the longest.
    pub(super) fn climb(&mut self, pass: &mut Pass) -> Result<(), Limit> {
        let mut seen = HashSet::new();
        for goal in self.goals.clone() {
            for end in goal.iter() {
                self.extend(goal, (goal, end), &[], &mut seen, pass)?;
            }
        }
        pass.open.map_or(Ok(()), Err)?;
        self.bound = sweep(&self.best);
        Ok(())
    }

    /// Tries each jump that could come before `jumps`, which begin on `head` in the position `pegs` and end in `goal`.
    fn extend(
        &mut self,
        goal: Position,
        (pegs, head): (Position, Hole),
        jumps: &[Jump],
        seen: &mut HashSet<(Position, Hole)>,
        pass: &mut Pass,
    ) -> Result<(), Limit> {
        let board = self.board.clone();
        for &jump in board
            .jumps()
            .iter()
            .filter(|jump| jump.holes() & pegs == head.into() && jump.to == head)
        {
            let (before, longer) = (pegs ^ jump.holes(), [&[jump], jumps].concat());
            if self.is_proved() || longer.len() > self.bound {
                break;
            }
            pass.clock.check()?;
            let held = pass.budget.reserve(seen.len() * BYTES_PER_POSITION)?;
            let most = || longer.len() + Trails::new(&board, before, jump.from).most_jumps();
            if !seen.insert((before, jump.from)) || most() <= sweep(&self.best) {
                continue;
            }
            // An undecided sweep that would beat the best leaves the pass open, whatever its extensions show.
            let is_reached = self.is_reached(goal, &longer, pass)?;
            drop(held);
            if is_reached.unwrap_or(longer.len() <= sweep(&self.best)) {
                self.extend(goal, (before, jump.from), &longer, seen, pass)?;
            }
        }
        Ok(())
    }

    /// Whether a game can end in `goal` by the sweep `jumps`, or `None` if the solver cannot tell in its slice.
    /// The solution is kept if it beats the best.
    fn is_reached(
        &mut self,
        goal: Position,
        jumps: &[Jump],
        pass: &mut Pass,
    ) -> Result<Option<bool>, Limit> {
        let before = goal.flipped_by(jumps);
        let least =
            self.group.iter().map(|symmetry| symmetry.position(before)).fold(before, Position::min);
        let would_beat = jumps.len() > sweep(&self.best);
        if let Some(&verdict) = self.verdicts.get(&least) {
            assert!(
                !(verdict && would_beat),
                "when the position was reached, a sweep of this length was kept"
            );
            return Ok(Some(verdict));
        }
        pass.clock.check()?;
        let slice = if would_beat { pass.slice } else { pass.slice / PRUNING_DIVISOR };
        let verdict = match Self::play_to(&self.board, self.start, before, slice, pass.budget) {
            Outcome::Solved(play) => {
                self.offer([&tidy(&self.board, &play.jumps)[..], jumps].concat(), pass.budget);
                true
            }
            Outcome::Impossible(refutation) => {
                self.check = Some(refutation.check().and(self.check.unwrap_or(Check::Passed)));
                false
            }
            Outcome::Unknown(undecided) => {
                if would_beat && pass.open != Some(Limit::Time) {
                    pass.open = Some(undecided.limit);
                }
                return Ok(None);
            }
        };
        self.verdicts.insert(least, verdict);
        // The verdicts may take up to half of the memory, so that the solver has room.
        let bytes = self.verdicts.len() * BYTES_PER_POSITION;
        if pass.memory.resize(bytes).and_then(|()| pass.budget.reserve(bytes)).is_err() {
            self.verdicts = HashMap::new();
            pass.memory.resize(0)?;
        }
        Ok(Some(verdict))
    }

    /// Keeps `solution` if its sweep is the longest so far.
    fn offer(&mut self, solution: Vec<Jump>, budget: &Budget) {
        assert!(sweep(&solution) <= self.bound, "a sweep beats a proved bound");
        if sweep(&solution) > sweep(&self.best) {
            budget.monitor().status(|status| status.best = self.start.map(|_| solution.clone()));
            self.best = solution;
        }
    }
}
