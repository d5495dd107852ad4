//! Large neighbourhood search: mends a play that has missed its goal.
//!
//! On a large board a beam mostly ends with just a few *faults*: pegs left behind, or holes of the goal
//! left empty. The jumps near one fault are taken back, with all the jumps that depend on them. A new
//! beam plays on from there, towards another fault. What went well elsewhere on the board is kept.
//!
//! A fault weighs more the longer it lasts, so a repair may trade it for new ones that are easier to mend.
//! That gets the search out of the dead-end corridors of a board with many gaps.

use super::levels::Play;
use crate::game::{Hole, Position};
use crate::runtime::random_below;
use crate::solve::task::Task;
use crate::solve::tuning::*;
use crate::word::Word;

/// The play that is being repaired, since the last beam from the roots.
pub struct NearMiss<W> {
    play: Play<W>,
    faults: Vec<Hole>,
    /// The fewest faults so far, and the repairs since that number last fell.
    fewest: usize,
    pub failures: usize,
    /// For each hole, the weight of a fault there.
    weights: Vec<u32>,
}

impl<W: Word> NearMiss<W> {
    /// Keeps `play`, unless it is the repair of an `old` play whose faults weigh less.
    pub fn new(task: &Task<W>, play: Play<W>, goal: Position, old: Option<Self>) -> Self {
        let faults: Vec<_> = (task.layout.unpack(play.position) ^ goal).iter().collect();
        let Some(mut old) = old else {
            let (weights, fewest) = (vec![FAULT_WEIGHT; task.board().hole_count()], faults.len());
            return Self { play, faults, fewest, failures: 0, weights };
        };
        let weight =
            |faults: &[Hole]| faults.iter().map(|hole| old.weights[hole.index()]).sum::<u32>();
        let is_kept = weight(&faults) <= weight(&old.faults);
        old.failures = if faults.len() < old.fewest { 0 } else { old.failures + 1 };
        old.fewest = old.fewest.min(faults.len());
        if is_kept {
            (old.play, old.faults) = (play, faults);
        }
        old.faults.iter().for_each(|hole| old.weights[hole.index()] += 1);
        old
    }

    /// Takes back the jumps near a random fault. Returns the rest of the play, and the hole that the
    /// repair should focus on. `None` means that the play has no fault.
    pub fn take_back(&self, task: &Task<W>, random: &mut fastrand::Rng) -> Option<(Play<W>, Hole)> {
        if self.faults.is_empty() {
            return None;
        }
        let (board, layout) = (task.board(), task.layout);
        let fault = self.faults[random_below(random, self.faults.len())];
        let distances = board.squared_distances(Position::from(fault).iter());
        let radius = REPAIR_RADIUS.0 + (REPAIR_RADIUS.1 - REPAIR_RADIUS.0) * random.f32();
        let is_near = |hole: &Hole| distances[hole.index()] <= radius * radius;
        let mut touched: Position = board.holes().filter(is_near).collect();
        let (mut jumps, mut undone) = (Vec::with_capacity(task.length()), Vec::new());
        for &jump in &self.play.jumps {
            if !jump.holes().intersects(touched) {
                jumps.push(jump);
            } else {
                touched = touched | jump.holes();
                undone.push(jump);
            }
        }
        // No kept jump depends on the undone ones, so they can be treated as the last to be played.
        let end = layout.unpack_marked(self.play.position);
        let position = layout.pack_marked(undone.iter().rfold(end, |end, &jump| end.flipped(jump)));
        let others = self.faults.iter().copied().filter(|&other| other != fault);
        let near = |other: &Hole| (distances[other.index()] * (1.0 + 3.0 * random.f32())) as u32;
        Some((Play { jumps, position, wins: false }, others.min_by_key(near).unwrap_or(fault)))
    }
}
