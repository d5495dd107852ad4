//! Checks the part of a certificate that describes a search.
//!
//! It keeps two *edges*: sets of positions, at first the start and the goals. The invariant is that
//! every solution passes through both, up to symmetry. A level replaces one edge by the next. That
//! keeps the invariant if each jump from the old edge leads into the new one, or to a position that a
//! pagoda cuts off from an edge of the other side. In the end no solution can pass through both.
//!
//! The goals' side is kept as complements, on which undoing a jump is making it. So both sides are
//! checked by the same code.
//!
//! With spare holes the goals cannot be listed, so only the start's side moves, and none of its edges
//! may win. A survivor is part of each position; a pagoda weighs the pegs alone.

use std::collections::BTreeSet;
use std::mem;

use super::error::CheckError;
use super::format::Item;
use super::weights::Weights;
use crate::game::{Board, Direction, Hole, Jump, Marked, Position};
use crate::runtime::{Budget, Reservation};

/// What a position takes in a `BTreeSet`, whose nodes are at least half full.
const BYTES_PER_POSITION: usize = 2 * size_of::<Marked>() + 8;
/// No lattice has more symmetries, and each one slows every look-up.
const MAX_SYMMETRIES: usize = 12;

/// One end of the search.
struct End {
    /// A position stands for its images under the symmetries too.
    edge: BTreeSet<Marked>,
    /// The number of pegs on the edge.
    pegs: usize,
    /// Each with the least sum that it gave an edge of the other side.
    pagodas: Vec<(Weights, i64)>,
}

/// A search, as far as it has been read.
pub struct Closure<'a> {
    board: &'a Board,
    full: Position,
    spare: Position,
    follows_survivor: bool,
    budget: &'a Budget,
    symmetries: Vec<Vec<Hole>>,
    sides: [End; 2],
    /// The side of the level that is being read, if one has begun, and its positions so far.
    side: Option<usize>,
    level: BTreeSet<Marked>,
    memory: Reservation<'a>,
}

impl<'a> Closure<'a> {
    /// `goals` must all have the same number of pegs: with a survivor, one.
    pub fn new(
        board: &'a Board,
        start: Marked,
        goals: &[Position],
        spare: Position,
        budget: &'a Budget,
    ) -> Self {
        let (full, follows_survivor) = (board.full(), start.survivor.is_some());
        let side = |edge: BTreeSet<Marked>| End {
            pegs: edge.first().map_or(0, |first| first.pegs.len()),
            edge,
            pagodas: Vec::new(),
        };
        let end = |&goal: &Position| Marked {
            pegs: full ^ goal,
            survivor: goal.iter().next().filter(|_| follows_survivor),
        };
        let sides = [side([start].into()), side(goals.iter().map(end).collect())];
        let ((symmetries, side, level), memory) = (Default::default(), budget.reserve_nothing());
        Self {
            board,
            full,
            spare,
            follows_survivor,
            budget,
            symmetries,
            sides,
            side,
            level,
            memory,
        }
    }

    /// Takes the next item. Once [`Item::End`] has passed, the start reaches no goal.
    pub fn take(&mut self, item: Item) -> Result<(), CheckError> {
        match (item, self.side) {
            (Item::Symmetry(holes), None) if !self.follows_survivor => self.add_symmetry(&holes)?,
            (Item::Level(direction), _)
                if direction == Direction::Forward || self.spare.is_empty() =>
            {
                self.close_level()?;
                if self.have_met() {
                    return Err(CheckError::because(
                        "the two ends have met, so no level can follow",
                    ));
                }
                self.side = Some(usize::from(direction == Direction::Backward));
            }
            (Item::Pagoda(weights), Some(side)) => {
                let weights = Weights::new(weights, self.board, self.spare)?;
                let mut floor = i64::MAX;
                for &far in &self.sides[1 - side].edge {
                    self.budget.check()?;
                    let sums = self.images(self.complement(far)).map(|far| weights.sum(far.pegs));
                    floor = sums.fold(floor, i64::min);
                }
                self.sides[side].pagodas.push((weights, floor));
            }
            (Item::Position(position), Some(side)) => {
                let position = if side == 0 { position } else { self.complement(position) };
                if position.survivor.is_some() != self.follows_survivor {
                    return Err(CheckError::because(
                        "a position has a survivor if, and only if, its search follows one",
                    ));
                } else if position.pegs.len() + 1 != self.sides[side].pegs {
                    return Err(CheckError::because("this position has the wrong number of pegs"));
                }
                self.level.insert(position);
            }
            (Item::End, _) => {
                self.close_level()?;
                self.check_that_nothing_passes()?;
            }
            _ => return Err(CheckError::because("this line is out of place")),
        }
        let bytes = |side: &End| {
            side.edge.len() * BYTES_PER_POSITION
                + side.pagodas.len() * 8 * (self.board.hole_count() + 8)
        };
        let edges: usize = self.sides.iter().map(bytes).sum();
        Ok(self.memory.resize(edges + self.level.len() * BYTES_PER_POSITION)?)
    }

    /// Ends the search early. Some solution, if there is any, then leads from one of the first of these
    /// positions to one of the second: a symmetry can turn it to cross one edge as that is listed.
    pub fn into_edges(mut self) -> Result<[BTreeSet<Position>; 2], CheckError> {
        if !self.spare.is_empty() {
            return Err(CheckError::because("jumps cannot be counted where pegs may be left over"));
        }
        self.close_level()?;
        let mut ends = BTreeSet::new();
        for &far in &self.sides[1].edge {
            ends.extend(self.images(self.complement(far)).map(|end| end.pegs));
            self.memory.resize((self.sides[0].edge.len() + 2 * ends.len()) * BYTES_PER_POSITION)?;
            self.budget.check()?;
        }
        Ok([self.sides[0].edge.iter().map(|start| start.pegs).collect(), ends])
    }

    /// Such a symmetry maps every solution to a solution.
    fn add_symmetry(&mut self, numbers: &[i32]) -> Result<(), CheckError> {
        let hole = |&number: &i32| self.board.holes().nth(usize::try_from(number).ok()?);
        let map: Vec<Hole> = numbers.iter().filter_map(hole).collect();
        let turned = |jump: &Jump| {
            let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| map[hole.index()]);
            Jump { from, over, to }
        };
        let keeps =
            |side: &End| side.edge.iter().all(|&pegs| side.edge.contains(&image(pegs, &map)));
        let jumps = self.board.jumps();
        let reason = if Position::from_iter(map.iter().copied()) != self.board.full() {
            "this does not list each hole once"
        } else if !jumps.iter().all(|jump| jumps.contains(&turned(jump))) {
            "this is no symmetry of the board"
        } else if !self.sides.iter().all(keeps) {
            "this symmetry does not keep the start and the goals"
        } else if self.symmetries.len() == MAX_SYMMETRIES {
            "no board has so many symmetries"
        } else {
            self.symmetries.push(map);
            return Ok(());
        };
        Err(CheckError::because(reason))
    }

    /// "Up to symmetry" means something only if any two symmetries make a third.
    fn check_group(&self) -> Result<(), CheckError> {
        let identity: Vec<_> = self.board.holes().collect();
        for first in &self.symmetries {
            for second in &self.symmetries {
                let both: Vec<_> = first.iter().map(|hole| second[hole.index()]).collect();
                if both != identity && !self.symmetries.contains(&both) {
                    return Err(CheckError::because("the symmetries above are not a group"));
                }
            }
        }
        Ok(())
    }

    /// Makes the level that has just been read the edge of its side, if the old edge leads into it.
    fn close_level(&mut self) -> Result<(), CheckError> {
        self.check_that_none_has_won()?;
        let Some(side) = self.side else { return self.check_group() };
        let mut open = Vec::new();
        while let Some(position) = self.sides[side].edge.pop_first() {
            self.budget.spend(1)?;
            let legal = position.legal_jumps(self.board);
            open.extend(
                legal.filter(|&(_, next)| !self.images(next).any(|p| self.level.contains(&p))),
            );
            let mut pagodas = self.sides[side].pagodas.iter();
            while let Some(&(_, next)) = open.first() {
                let Some((weights, floor)) = pagodas.next() else {
                    let missing =
                        Item::Position(if side == 0 { next } else { self.complement(next) });
                    return Err(CheckError::because(format!("the level above lacks {missing}")));
                };
                let sum = weights.sum(position.pegs);
                open.retain(|&(jump, _)| sum - weights.loss(jump) >= *floor);
            }
        }
        self.sides[side].edge = mem::take(&mut self.level);
        self.sides[side].pegs -= 1;
        Ok(())
    }

    /// With spare holes, a position wins as soon as it has a peg on each of the others.
    fn check_that_none_has_won(&self) -> Result<(), CheckError> {
        let mut near = self.sides[0].edge.iter().chain(&self.level);
        let has_won = |position: &&Marked| position.pegs | self.spare == self.full;
        match (!self.spare.is_empty()).then(|| near.find(has_won)).flatten() {
            Some(&won) => Err(CheckError::because(format!("{} wins", Item::Position(won)))),
            None => Ok(()),
        }
    }

    /// Whether no jump fits between the two edges.
    fn have_met(&self) -> bool {
        self.sides[0].pegs + self.sides[1].pegs <= self.board.hole_count()
    }

    fn check_that_nothing_passes(&self) -> Result<(), CheckError> {
        let [near, far] = self.sides.each_ref().map(|side| &side.edge);
        if !self.have_met() && !near.is_empty() && !far.is_empty() {
            return Err(CheckError::because("the search stops while both ends are open"));
        }
        for &pegs in near {
            self.budget.check()?;
            if self.images(self.complement(pegs)).any(|image| far.contains(&image)) {
                return Err(CheckError::because(format!(
                    "the two ends meet at {}",
                    Item::Position(pegs)
                )));
            }
        }
        Ok(())
    }

    /// `position` as the other side keeps it.
    fn complement(&self, position: Marked) -> Marked {
        Marked { pegs: self.full ^ position.pegs, ..position }
    }

    fn images(&self, position: Marked) -> impl Iterator<Item = Marked> {
        [position].into_iter().chain(self.symmetries.iter().map(move |map| image(position, map)))
    }
}

fn image(Marked { pegs, survivor }: Marked, map: &[Hole]) -> Marked {
    let image = |hole: Hole| map[hole.index()];
    Marked { pegs: pegs.iter().map(image).collect(), survivor: survivor.map(image) }
}
