//! How promising a position looks to a beam search. Nothing here bears on what is proved.

use super::isolation::Isolation;
use super::soft_pagoda::SoftPagoda;
use crate::game::{Board, Hole, Position};
use crate::solve::task::Task;
use crate::solve::tuning::*;
use crate::word::Word;

/// The cap on a hole's squared distance from the focus, so that scores fit their bits.
const FAR: f32 = 1e6;

/// Scores the positions of a task. Lower is better, and only scores of one level can be compared.
///
/// A score has three parts: a weight for each peg, the [`Isolation`], and the lines with two pegs. A
/// weight grows with the hole's distance from the *focus*, the part of the board to clear last, and
/// falls with the hole's value in the [`SoftPagoda`].
pub struct Evaluation<'a, W> {
    task: &'a Task<'a, W>,
    /// The task's goals, those nearest to the pegs of the first root first.
    goals: Vec<Position>,
    values: SoftPagoda,
    /// The passes that the soft pagoda gets at the next level.
    passes: usize,
    isolation: Isolation<W>,
    scale: f32,
    /// Points for every 1024 units of isolation. It is zero if pegs may be left over.
    factor: i32,
    /// For each hole, the part of its weight that stays the same throughout a beam.
    fixed: Vec<f32>,
    /// The holes on which a peg is especially unwelcome.
    pub avoided: Position,
    /// The weight of a peg on each bit of the word.
    weights: [i32; 256],
    /// The sum of the weights under the current position's pegs, plus a constant for the level.
    weight: i32,
}

impl<'a, W: Word> Evaluation<'a, W> {
    pub fn new(task: &'a Task<'a, W>) -> Self {
        let (board, mut goals) = (task.board(), task.goals.clone());
        if goals.len() > 1 {
            let distances = board.squared_distances(task.roots[0].iter());
            let distance = |hole: Hole| (64.0 * distances[hole.index()]) as u32;
            goals.sort_by_cached_key(|goal| goal.iter().map(distance).map(u64::from).sum::<u64>());
        }
        let scale = (board.hole_count() as f32 / SMALL_BOARD).max(1.0).sqrt().sqrt();
        let isolation_points = if task.is_open_ended() { 0.0 } else { ISOLATION_POINTS };
        Self {
            task,
            goals,
            values: SoftPagoda::new(board),
            passes: 0,
            isolation: Isolation::new(task.layout),
            scale,
            factor: (isolation_points * scale * scale) as i32,
            fixed: Vec::new(),
            avoided: Position::default(),
            weights: [0; 256],
            weight: 0,
        }
    }

    /// The goal for beam `number`, counted from 1, if the goals are listed. Every second beam gets the
    /// nearest goal, every fourth beam the next nearest, and so on.
    pub fn goal(&self, number: u32) -> Option<Position> {
        self.goals.get(number.trailing_zeros() as usize % self.goals.len().max(1)).copied()
    }

    /// Prepares for a beam towards `goal` that clears the holes around `focus` last.
    pub fn aim(&mut self, goal: Option<Position>, focus: Position, random: &mut fastrand::Rng) {
        let (task, board) = (self.task, self.task.board());
        if task.is_open_ended() {
            let judged = board.full() ^ task.spare;
            for (hole, weight) in board.holes().zip(reach_weights(board, judged, random)) {
                // Pegs near the holes to clear are of use, but a peg on one of them is in the way.
                let is_in_the_way = judged.contains(hole) && !self.goals[0].contains(hole);
                self.weights[task.layout.bit(hole) as usize] =
                    if is_in_the_way { -weight } else { weight };
            }
            return;
        }
        self.fixed = board.squared_distances(focus.iter());
        for weight in &mut self.fixed {
            let distance = weight.min(FAR).sqrt();
            *weight = DISTANCE_POINTS * self.scale * distance * distance.sqrt()
                + NOISE_POINTS * (2.0 * random.f32() - 1.0);
        }
        self.avoided.iter().for_each(|hole| self.fixed[hole.index()] += AVOIDED_POINTS);
        let anywhere = task.end as f32 / board.hole_count() as f32;
        self.values.aim(|hole| goal.map_or(anywhere, |goal| goal.contains(hole).into()));
        self.passes = FIRST_PASSES;
        self.isolation.aim(task.layout.pack(goal.unwrap_or_default()));
    }

    /// Fits the weights to the `positions` of a beam's newest level.
    #[inline(always)]
    pub fn follow(&mut self, positions: impl ExactSizeIterator<Item = W>) {
        self.weight = 0;
        if self.task.is_open_ended() {
            return;
        }
        let (layout, stride) = (self.task.layout, positions.len().div_ceil(LEVEL_SAMPLE));
        let (share, mut pegs) = (1.0 / positions.len().div_ceil(stride) as f32, [0.0; 256]);
        let mut first = None;
        for position in positions.step_by(stride).map(|position| layout.pegs(position)) {
            // The positions differ in few holes, so each is read as its changes from the first.
            let (changed, share) = first.map_or((position, 1.0), |first| (position ^ first, share));
            for bit in changed.ones() {
                pegs[layout.hole(bit).index() % 256] +=
                    [-share, share][usize::from(position.has(bit))];
            }
            first.get_or_insert(position);
        }
        self.values.settle(&pegs, std::mem::replace(&mut self.passes, 1));
        for (hole, fixed) in layout.board().holes().zip(&self.fixed) {
            let weight = fixed + VALUE_POINTS / self.scale * self.values.logarithm(hole);
            self.weights[layout.bit(hole) as usize % 256] = weight as i32;
        }
    }

    /// Makes `position` the current position. This is quick if it is much like the previous one.
    #[inline(always)]
    pub fn turn_to(&mut self, position: W) {
        let mut weight = self.weight;
        self.isolation.turn_to(self.task.layout.pegs(position), |bit, pegs| {
            weight += self.weights[bit as usize % 256] * i32::from(pegs);
        });
        self.weight = weight;
    }

    /// Makes `position` the current position, and returns its score.
    #[inline(always)]
    pub fn score(&mut self, position: W) -> i32 {
        self.turn_to(position);
        self.weight + self.shape(self.isolation.total(), position)
    }

    /// The score of `child`, which the jump with these `bits` and this [`gain`](Self::gain) makes from
    /// the current position.
    #[inline(always)]
    pub fn score_after(&self, bits: [u8; 3], gain: i32, child: W) -> i32 {
        self.weight + gain + self.shape(self.isolation.after(bits, 1), child)
    }

    /// The points for isolation and pairs. In a word of over 64 bits, pairs take too long to count.
    #[inline(always)]
    fn shape(&self, isolation: i32, position: W) -> i32 {
        let pairs = if W::LIMBS == 1 { self.task.layout.pairs(position) as i32 } else { 0 };
        ((self.factor * isolation) >> 10) + PAIR_POINTS * pairs
    }

    /// The change that the jump with these bits makes to the sum of the weights.
    #[inline(always)]
    pub fn gain(&self, [from, over, to]: [u8; 3]) -> i32 {
        let weight = |bit: u8| self.weights[usize::from(bit)];
        weight(to) - weight(from) - weight(over)
    }
}

/// The weight of each hole, for a beam that must only bring pegs to the `wanted` holes.
///
/// A peg's worth falls by a factor with each step from a wanted hole. If the factor were the golden
/// ratio, 0.618, a jump towards the hole would leave the total unchanged. It is a little smaller, so
/// such a jump gains and any other loses.
fn reach_weights(board: &Board, wanted: Position, random: &mut fastrand::Rng) -> Vec<i32> {
    let fall = REACH_FALL.0 + (REACH_FALL.1 - REACH_FALL.0) * random.f32();
    let mut worth = vec![0.0; board.hole_count()];
    for hole in wanted.iter() {
        for (worth, steps) in worth.iter_mut().zip(board.steps_from(hole.into())) {
            *worth += REACH_POINTS * fall.powi(steps.into()) / wanted.len() as f32;
        }
    }
    worth.into_iter().map(|worth| (-worth * (1.0 + REACH_NOISE * random.f32())) as i32).collect()
}
