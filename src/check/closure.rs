//! Checks the part of a certificate that describes a search.
//!
//! The checker keeps two sets of positions, called *edges*. At first they are the start and the goals. The
//! invariant is that every solution passes through both edges, up to symmetry. Each level in the certificate
//! replaces one edge. That keeps the invariant if every jump from the old edge leads into the new one, or to
//! a position that a pagoda cuts off from an edge of the other side. The proof ends when no solution can pass
//! through both edges.
//!
//! If the goals cannot all be listed, only the start's edge advances, and it must never hold a position that
//! wins. A survivor is part of each position, but a pagoda weighs only the pegs.

use std::mem;

use hashbrown::HashSet;

use super::counts::Cases;
use super::ends::Ends;
use super::error::{CheckError, Result, reject_if};
use super::format::Item;
use super::pagodas::Pagodas;
use super::proof::Section;
use super::rules::{Rules, State, holes, word};
use crate::game::{Direction, Marked, Position};
use crate::runtime::{Reservation, with_isa};
use crate::word::Word;

/// A thread takes this many positions of an edge at a time: about a millisecond's work.
const CHUNK: usize = 2048;

/// One side of the search.
struct Side<'a, W> {
    /// A position stands for its images under the symmetries too.
    edge: Vec<State<W>>,
    /// The number of pegs in each position of the edge.
    pegs: usize,
    pagodas: Pagodas<'a>,
}

/// A search, as far as it has been read.
pub struct Closure<'a, W> {
    ends: Ends<'a>,
    rules: Rules<W>,
    sides: [Side<'a, W>; 2],
    /// The side of the level that is being read, if one has begun, and its positions so far.
    side: Option<Direction>,
    level: Vec<State<W>>,
    /// The cases of jump counts that take over where the search stops.
    cases: Option<Cases<'a>>,
    memory: Reservation<'a>,
}

impl<W: Word> Section for Closure<'_, W> {
    fn take(&mut self, item: Item) -> Result {
        if let Some(cases) = &mut self.cases {
            return cases.take(item);
        }
        match (item, self.side) {
            (Item::Position(position), Some(side)) => self.add_position(position, side),
            (Item::Pagoda(weights), Some(side)) => {
                self.sides[side as usize].pagodas.add(weights, &self.ends)
            }
            (Item::Symmetry(holes), None) => self.rules.add_symmetry_of_game(&holes, &self.ends),
            (Item::Level(side), _) if side == Direction::Forward || self.ends.are_all_listed() => {
                self.close_level()?;
                self.side = Some(side);
                reject_if(self.have_met(), "the two ends have met, so no level can follow")
            }
            (Item::Counts, _) if self.ends.are_all_listed() => self.begin_counts(),
            (Item::End, _) => self.close_level().and_then(|()| self.check_that_nothing_passes()),
            _ => Err(CheckError::out_of_place()),
        }
    }
}

impl<'a, W: Word> Closure<'a, W> {
    pub fn new(ends: Ends<'a>) -> Self {
        let side = |side, pegs| Side {
            edge: Rules::roots(side, &ends),
            pegs,
            pagodas: Pagodas::new(side, &ends),
        };
        let sides =
            [side(Direction::Forward, ends.start.pegs.len()), side(Direction::Backward, ends.pegs)];
        let (rules, memory) = (Rules::new(&ends), ends.budget.reserve_nothing());
        Self { ends, rules, sides, side: None, level: Vec::new(), cases: None, memory }
    }

    fn add_position(&mut self, position: Marked, side: Direction) -> Result {
        let state = State::<W>::of(position);
        let fault = "a position has a survivor if, and only if, its search follows one";
        reject_if(position.survivor.is_some() != self.ends.start.survivor.is_some(), fault)?;
        let pegs = state.pegs.count() as usize;
        reject_if(pegs != self.next_pegs(side), "this position has the wrong number of pegs")?;
        if self.level.len() == self.level.capacity() {
            let room = (2 * self.level.len()).max(16);
            let edges: usize = self.sides.iter().map(|side| side.edge.capacity()).sum();
            self.memory.resize((edges + room) * size_of::<State<W>>())?;
            self.level.reserve_exact(room - self.level.len());
        }
        if self.level.len() % CHUNK == CHUNK - 1 {
            self.ends.budget.check()?;
        }
        self.level.push(state);
        Ok(())
    }

    /// The number of pegs on the next level of `side`.
    fn next_pegs(&self, side: Direction) -> usize {
        let pegs = self.sides[side as usize].pegs;
        if side == Direction::Forward { pegs - 1 } else { pegs + 1 }
    }

    /// Checks that the old edge leads into the level that has just been read, and makes that level the edge.
    fn close_level(&mut self) -> Result {
        self.check_that_none_has_won()?;
        let Some(side) = self.side else { return self.rules.check_group() };
        let (budget, pegs) = (self.ends.budget, self.next_pegs(side));
        if self.sides[side as usize].pagodas.has_new() {
            let (images, _memory) = self.images_of_edge(side.opposite())?;
            self.sides[side as usize].pagodas.aim_at(&images, &self.ends)?;
        }
        let (level, _memory) = self.least_images(&self.level)?;
        let edge = &self.sides[side as usize].edge;
        // Asking for the number of cores takes system calls, which a small proof should not pay for.
        let threads = if edge.len() > CHUNK { budget.threads() } else { 1 };
        budget.parallel(threads, edge.chunks(CHUNK), |chunks| -> Result {
            for chunk in chunks {
                self.check_steps(chunk, side, &level)?;
            }
            Ok(())
        })?;
        let ours = &mut self.sides[side as usize];
        (ours.edge, ours.pegs) = (mem::take(&mut self.level), pegs);
        Ok(())
    }

    /// Each step from `edge` must lead into `level`, or to a position that a pagoda cuts.
    fn check_steps(&self, edge: &[State<W>], side: Direction, level: &HashSet<State<W>>) -> Result {
        let mut scales = self.sides[side as usize].pagodas.scales();
        let mut room = self.rules.room();
        self.ends.budget.monitor().add_nodes(edge.len() as u64);
        with_isa!(self.ends.budget.isa, || {
            for &state in edge {
                scales.weigh(state.pegs);
                for step in self.rules.legal_steps(side, state, state.pegs, &mut room) {
                    if !scales.cut(step) && !level.contains(&self.rules.least(step.play(state))) {
                        return Err(fault_at("the level above lacks", step.play(state)));
                    }
                }
            }
            Ok(())
        })
    }

    /// If the target has spare holes, a position wins as soon as it matches the goal on all the others.
    fn check_that_none_has_won(&self) -> Result {
        let wanted = self.sides[1].edge.first().filter(|_| !self.ends.spare.is_empty());
        let Some(&State { pegs: wanted, .. }) = wanted else { return Ok(()) };
        let judged = word::<W>(self.ends.board.full() ^ self.ends.spare);
        match self.sides[0].edge.iter().chain(&self.level).find(|it| it.pegs & judged == wanted) {
            Some(&won) => Err(fault_at("the game is won at", won)),
            None => Ok(()),
        }
    }

    /// Whether the start's edge is down to the peg count of the other edge, or below it.
    fn have_met(&self) -> bool {
        self.sides[0].pegs <= self.sides[1].pegs
    }

    fn check_that_nothing_passes(&self) -> Result {
        let [near, far] = self.sides.each_ref().map(|side| &side.edge);
        let is_listed = self.ends.goals.is_some();
        if near.is_empty() || is_listed && far.is_empty() {
            return Ok(());
        }
        reject_if(!self.have_met() || !is_listed, "the search stops while both ends are open")?;
        let (far, _memory) = self.least_images(far)?;
        match near.iter().find(|&&state| far.contains(&self.rules.least(state))) {
            Some(&state) => Err(fault_at("the two ends meet at", state)),
            None => Ok(()),
        }
    }

    /// Hands over from levels to jump counts. If there is a solution, a symmetry maps it to one that passes
    /// through the start's edge exactly as listed. So only the other edge needs its images.
    fn begin_counts(&mut self) -> Result {
        self.close_level()?;
        let (images, _memory) = self.images_of_edge(Direction::Backward)?;
        let _positions = self.ends.budget.reserve(images.len() * size_of::<Position>())?;
        let starts = Vec::from_iter(self.sides[0].edge.iter().take(2).map(|it| it.marked().pegs));
        let ends = images.into_iter().map(holes).collect();
        let mut cases = Cases::new(self.ends.board, &starts, ends, self.ends.budget)?;
        if let Some(case) = self.ends.case {
            // Every symmetry fixes the start, so a solution itself, not just an image, passes through the edges.
            reject_if(starts != [self.ends.start.pegs], "a case counts the jumps from the start")?;
            cases.narrow_to(case)?;
        }
        self.cases = Some(cases);
        Ok(())
    }

    fn images_of_edge(&self, side: Direction) -> Result<(Vec<W>, Reservation<'a>)> {
        let edge = &self.sides[side as usize].edge;
        let memory = self.ends.budget.reserve(edge.len() * self.rules.order() * size_of::<W>())?;
        Ok((self.rules.images(edge.iter().map(|state| state.pegs)), memory))
    }

    fn least_images(&self, states: &[State<W>]) -> Result<(HashSet<State<W>>, Reservation<'a>)> {
        let slots = (states.len() * 8 / 7 + 1).next_power_of_two();
        let memory = self.ends.budget.reserve(slots * (size_of::<State<W>>() + 1))?;
        let mut set = HashSet::with_capacity(states.len());
        for chunk in states.chunks(16 * CHUNK) {
            self.ends.budget.check()?;
            chunk.iter().for_each(|&state| _ = set.insert(self.rules.least(state)));
        }
        Ok((set, memory))
    }
}

#[cold]
fn fault_at<W: Word>(fault: &str, state: State<W>) -> CheckError {
    CheckError::because(format!("{fault} {}", Item::Position(state.marked())))
}
