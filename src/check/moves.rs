//! Checks a lower bound on the moves, by listing from each end all the plays that waste few moves.
//!
//! A solution is a path of *nodes*, one jump apart. A node is a position and, in the middle of a move, the
//! hole of the peg that is moving. A *region* is a set of holes that, once full, stays full until a move
//! starts in it. Count the regions that a node fills without its moving peg. The regions are disjoint, so
//! that count falls only where a move starts, and then by at most 1. The *waste* of a jump is the rise in
//! the count, plus 1 if it starts a move, and is never negative. The moves of a solution are then the fall
//! in the count from the start to the goal, plus the waste of its jumps.
//!
//! A *layer* holds the nodes that one side reaches with a given waste and no less. Let a solution waste at
//! most `w`, and let the sides have `f` and `b` layers, with `f + b > w`. Follow it from the start for as
//! long as it has wasted less than `f`. One jump on, what is left wastes less than `b`. So a solution either
//! lies in the layers of one side, or crosses to those of the other in one jump.

use hashbrown::HashMap;

use super::ends::Ends;
use super::error::{CheckError, Result, reject_if};
use super::format::Item;
use super::pagodas::{Pagodas, Scales};
use super::proof::Section;
use super::rules::{Rules, State, Step, word};
use crate::game::{Direction, Jump, Position};
use crate::runtime::{Reservation, with_isa};
use crate::word::Word;

/// Nodes between two checks of the limits: about a millisecond's work.
const CHUNK: usize = 1024;
/// A jump can start a move and fill a region, and so wastes at most this much.
const MAX_WASTE: usize = 2;
/// A side that grows 16-fold within one layer lets the other side try its next layer.
const PATIENCE: usize = 16;

/// A bound on the moves, with the regions, symmetries and pagodas that have been read for it.
pub struct MoveBound<'a, W> {
    ends: Ends<'a>,
    /// The claim: every solution has at least this many moves.
    bound: usize,
    rules: Rules<W>,
    regions: Vec<W>,
    pagodas: [Pagodas<'a>; 2],
    /// The side whose pagodas are being read.
    side: Option<Direction>,
}

/// Lists the jumps of one side, from one node after another.
struct Walker<'g, 'a, W> {
    game: &'g MoveBound<'a, W>,
    side: Direction,
    scales: Scales<'g, W>,
    room: Vec<&'g Step<W>>,
    jumps: Vec<(State<W>, usize)>,
}

/// What one side has reached, up to symmetry.
struct Reached<'a, W> {
    side: Direction,
    /// The least waste of each node.
    wastes: HashMap<State<W>, u16>,
    /// The nodes by their waste. The first `complete` layers are finished.
    layers: Vec<Vec<State<W>>>,
    complete: usize,
    /// The number of nodes when the last layer was completed.
    size: usize,
    /// The layer and the index of the next node whose jumps may lead into the first unfinished layer.
    next: (usize, usize),
    memory: Reservation<'a>,
}

impl<W: Word> Section for MoveBound<'_, W> {
    fn take(&mut self, item: Item) -> Result {
        match (item, self.side) {
            (Item::Symmetry(holes), _) => self.rules.add_symmetry_of_game(&holes, &self.ends),
            (Item::Region(holes), _) => self.add_region(holes),
            (Item::Prune(side), _) => {
                self.side = Some(side);
                Ok(())
            }
            (Item::Pagoda(weights), Some(side)) => {
                self.pagodas[side as usize].add(weights, &self.ends)
            }
            (Item::End, _) => self.check(),
            _ => Err(CheckError::out_of_place()),
        }
    }
}

impl<'a, W: Word> MoveBound<'a, W> {
    pub fn new(ends: Ends<'a>, bound: usize) -> Self {
        let pagodas = Direction::BOTH.map(|side| Pagodas::new(side, &ends));
        Self { rules: Rules::new(&ends), ends, bound, regions: Vec::new(), pagodas, side: None }
    }

    fn add_region(&mut self, holes: Position) -> Result {
        let crosses =
            |j: &Jump| holes.contains(j.over) && !holes.contains(j.from) && !holes.contains(j.to);
        let fault =
            "this is no region: it is empty, or a jump from outside can take one of its pegs";
        reject_if(holes.is_empty() || self.ends.board.jumps().iter().any(crosses), fault)?;
        // The regions that are full at the end are counted on the goals, which leave the spare holes empty.
        let spare = self.ends.spare;
        let may_stay_full = |&goal: &Position| holes.without(goal | spare).is_empty();
        let is_unsure = !spare.is_empty() && self.ends.goals.iter().flatten().any(may_stay_full);
        reject_if(is_unsure, "where pegs may be left over, a region needs a hole to clear")?;
        let overlaps = self.regions.iter().any(|&other| !(other & word(holes)).is_zero());
        reject_if(overlaps, "this region overlaps another")?;
        self.regions.push(word(holes));
        Ok(())
    }

    fn check(&mut self) -> Result {
        self.rules.check_group()?;
        // Images of a position must have as many full regions, or they would differ in their waste.
        let images = self.rules.images(self.regions.iter().copied());
        let are_kept = images.iter().all(|image| self.regions.contains(image));
        reject_if(!are_kept, "a symmetry does not keep the regions")?;
        let roots = Direction::BOTH.map(|side| Rules::<W>::roots(side, &self.ends));
        for side in Direction::BOTH {
            let targets = Vec::from_iter(roots[side.opposite() as usize].iter().map(|it| it.pegs));
            self.pagodas[side as usize].aim_at(&targets, &self.ends)?;
        }
        // Measure waste against the goal with the most full regions. Any other starts with the difference.
        let Some(most) = roots[1].iter().map(|goal| self.full(goal.pegs)).max() else {
            return Ok(());
        };
        // A solution of fewer moves than the bound wastes less than this.
        let too_much = (self.bound + most).saturating_sub(self.full(roots[0][0].pegs));
        let mut sides = Direction::BOTH.map(|side| Reached::new(side, &self.ends));
        sides[0].insert(roots[0][0], 0)?;
        for &goal in &roots[1] {
            sides[1].insert(self.rules.least(goal), most - self.full(goal.pegs))?;
        }
        let is_two_ended = self.ends.are_all_listed();
        let cheaper = |[forward, backward]: &[Reached<W>; 2]| {
            usize::from(is_two_ended && backward.cost() < forward.cost())
        };
        while sides[0].complete + sides[1].complete < too_much {
            self.grow(&mut sides[cheaper(&sides)])?;
        }
        let near = usize::from(is_two_ended && sides[1].wastes.len() < sides[0].wastes.len());
        self.check_that_none_join(&sides[near], &sides[1 - near], too_much)
    }

    /// Expands up to [`CHUNK`] nodes towards the first unfinished layer of `reached`.
    fn grow(&self, reached: &mut Reached<W>) -> Result {
        let (side, new) = (reached.side, reached.complete);
        let mut walker = self.walker(side);
        self.ends.budget.spend(CHUNK as u64)?;
        with_isa!(self.ends.budget.isa, || {
            for _ in 0..CHUNK {
                let Some((node, waste)) = reached.next_source() else { break };
                for &(after, step) in walker.jumps(node) {
                    if waste + step == new {
                        reached.insert(self.rules.least(after), new)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Fails if a node of `near`, or a node one jump further, is also in `far` with a total waste below
    /// `too_much`. If the target has spare holes, the nodes that win take the place of `far`.
    fn check_that_none_join(&self, near: &Reached<W>, far: &Reached<W>, too_much: usize) -> Result {
        let (budget, spare) = (self.ends.budget, word::<W>(self.ends.spare));
        let judged = word::<W>(self.ends.board.full()) ^ spare;
        let wanted = self.ends.goals.iter().flatten().next().map(|&goal| word::<W>(goal));
        let joins = |node: State<W>, waste: usize| {
            let rest = match spare.is_zero() {
                true => far.wastes.get(&self.rules.least(node)).copied(),
                false => (Some(node.pegs & judged) == wanted).then_some(0),
            };
            rest.is_some_and(|rest| waste + usize::from(rest) < too_much)
        };
        let layers = near.layers.iter().enumerate();
        let chunks =
            layers.flat_map(|(waste, layer)| layer.chunks(CHUNK).map(move |it| (waste, it)));
        let threads = if near.wastes.len() > CHUNK { budget.threads() } else { 1 };
        budget.parallel(threads, chunks, |chunks| {
            let mut walker = self.walker(near.side);
            with_isa!(budget.isa, || {
                for (waste, chunk) in chunks {
                    // Skip a jump into a complete layer: the node that it leads to is checked itself.
                    let crosses = |&(after, step): &(State<W>, usize)| {
                        (near.complete..too_much).contains(&(waste + step))
                            && joins(after, waste + step)
                    };
                    for &node in chunk {
                        let is_short = joins(node, waste) || walker.jumps(node).iter().any(crosses);
                        reject_if(is_short, "a solution has fewer moves than the bound")?;
                    }
                }
                Ok(())
            })
        })
    }

    fn walker(&self, side: Direction) -> Walker<'_, 'a, W> {
        let (scales, room) = (self.pagodas[side as usize].scales(), self.rules.room());
        Walker { game: self, side, scales, room, jumps: Vec::new() }
    }

    /// The number of regions that `pegs` fill.
    #[inline(always)]
    fn full(&self, pegs: W) -> usize {
        self.regions.iter().filter(|&&region| (region & !pegs).is_zero()).count()
    }
}

impl<W: Word> Walker<'_, '_, W> {
    /// The nodes that are one jump from `node` and that no pagoda cuts, each with the waste of that jump.
    #[inline(always)]
    fn jumps(&mut self, node: State<W>) -> &[(State<W>, usize)] {
        let (MoveBound { ends, rules, .. }, side) = (self.game, self.side);
        self.jumps.clear();
        if node.pegs.count() as usize == [ends.pegs, ends.start.pegs.len()][side as usize] {
            return &self.jumps;
        }
        let count = |node: State<W>| self.game.full(node.pegs ^ node.moving_peg());
        let here = (node, count(node));
        let mut add = |next: State<W>| {
            let there = (next, count(next));
            let [earlier, later] =
                if side == Direction::Forward { [here, there] } else { [there, here] };
            self.jumps.push((next, usize::from(earlier.0.moving.is_none()) + later.1 - earlier.1));
        };
        self.scales.weigh(node.pegs);
        let movers = if node.moving.is_some() { node.moving_peg() } else { node.pegs };
        for step in rules.legal_steps(side, node, movers, &mut self.room) {
            if !self.scales.cut(step) {
                let next = step.play(node);
                add(next);
                if rules.can_move(side, next, step.end) {
                    add(State { moving: Some(step.end), ..next });
                }
            }
        }
        &self.jumps
    }
}

impl<'a, W: Word> Reached<'a, W> {
    fn new(side: Direction, ends: &Ends<'a>) -> Self {
        let memory = ends.budget.reserve_nothing();
        let (wastes, layers, complete, size, next) = Default::default();
        Self { side, wastes, layers, complete, size, next, memory }
    }

    /// An estimate of the work of completing this side's next layer, to compare with the other side's.
    fn cost(&self) -> usize {
        self.size.max(self.wastes.len() / PATIENCE)
    }

    /// The next node from which a jump may lead into the unfinished layer, with its waste. That layer's own
    /// nodes come last. `None` means that the layer is now complete.
    #[inline(always)]
    fn next_source(&mut self) -> Option<(State<W>, usize)> {
        while self.next.0 <= self.complete {
            let (waste, place) = self.next;
            if let Some(&node) = self.layers.get(waste).and_then(|layer| layer.get(place)) {
                self.next.1 += 1;
                return Some((node, waste));
            }
            self.next = (waste + 1, 0);
        }
        (self.complete, self.size) = (self.complete + 1, self.wastes.len());
        self.next = (self.complete.saturating_sub(MAX_WASTE), 0);
        None
    }

    fn insert(&mut self, state: State<W>, waste: usize) -> Result {
        if self.wastes.len() == self.wastes.capacity() {
            // Room for the old table, for a new one of twice its size, and for the layers.
            self.memory.resize(4 * self.wastes.allocation_size())?;
        }
        if self.wastes.try_insert(state, waste as u16).is_ok() {
            self.layers.resize_with(self.layers.len().max(waste + 1), Vec::new);
            self.layers[waste].push(state);
        }
        Ok(())
    }
}
