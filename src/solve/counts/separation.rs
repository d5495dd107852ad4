//! Looks for regions that have too few exits under some fractional counts.
//!
//! A region is grown from each hole that must lose a peg, always by the hole that adds the fewest
//! exits. This only proposes: the row of any region is sound.

use super::model::{LARGE, Model, Row};
use super::simplex::EPSILON;
use crate::game::{Hole, Position};
use crate::word::Word;

/// The two ways to grow a region: up to so many holes, and whether it must start full.
const GROWTHS: [(usize, bool); 2] = [(24, false), (6, true)];
/// A hole is a seed if it must lose this much of a peg.
const SEED: f32 = 0.3;
/// A hole that spoils a region, by a peg at the end or a gap at the start, counts as so many exits.
const PENALTY: f32 = 4.0;
/// A region that is spoilt this much is grown no further.
const SPOILT: f32 = 0.9;
/// A region must lack this much of an exit to be worth a row.
const LACK: f32 = 0.05;
/// Of two regions that have this share of their holes in common, only the better is taken.
const OVERLAP: f32 = 0.6;
/// Added to a hole's exits, so that they are positive and their bits compare as the numbers do.
const BIAS: f32 = 64.0;

/// The regions of a board, weighed under one set of counts.
pub struct Separator {
    /// By hole: the jumps made that take its peg, each with its other peg and where it lands.
    leaving: Vec<Vec<(u8, u8, f32)>>,
    /// By hole: the jumps made that land in it, each with its two pegs.
    arriving: Vec<Vec<(u8, u8, f32)>>,
    starts: Mixture,
    ends: Mixture,
}

/// The starts or the ends that have a share in the counts. Past 64 of them, the rest are left out.
struct Mixture {
    shares: Vec<f32>,
    /// By hole: which of them have a peg there, and their share in all.
    holders: Vec<u64>,
    pegs: Vec<f32>,
}

impl Mixture {
    fn new<'a>(holes: usize, all: impl Iterator<Item = (Position, &'a f64)>) -> Self {
        let (mut shares, mut holders, mut pegs) = (Vec::new(), vec![0; holes], vec![0.0; holes]);
        for (position, &share) in all.filter(|(_, share)| **share > EPSILON).take(64) {
            for hole in position.iter() {
                holders[hole.index()] |= 1 << shares.len();
                pegs[hole.index()] += share as f32;
            }
            shares.push(share as f32);
        }
        Self { shares, holders, pegs }
    }

    #[inline(always)]
    fn share(&self, which: u64) -> f32 {
        which.ones().map(|index| self.shares[index as usize]).sum()
    }
}

/// Which positions of a mixture have a peg in a region, and which fill it, with their shares.
#[derive(Clone, Copy)]
struct Occupancy {
    some: (u64, f32),
    all: (u64, f32),
}

impl Occupancy {
    #[inline(always)]
    fn of(mixture: &Mixture, hole: usize) -> Self {
        let holders = (mixture.holders[hole], mixture.pegs[hole]);
        Self { some: holders, all: holders }
    }

    #[inline(always)]
    fn extend(&mut self, mixture: &Mixture, hole: usize) {
        let holders = mixture.holders[hole];
        self.some = (self.some.0 | holders, self.some.1 + mixture.share(holders & !self.some.0));
        self.all = (self.all.0 & holders, self.all.1 - mixture.share(self.all.0 & !holders));
    }

    #[inline(always)]
    fn potential(self, size: usize) -> f32 {
        self.some.1 + if size >= LARGE { self.all.1 } else { 0.0 }
    }
}

impl Separator {
    pub fn new(model: &Model) -> Self {
        let (holes, none) = (model.board.hole_count(), || Mixture::new(0, [].into_iter()));
        let lists = vec![Vec::new(); holes];
        Self { leaving: lists.clone(), arriving: lists, starts: none(), ends: none() }
    }

    /// Up to `most` rows that `values` fall short of, the best first, and the holes tried.
    #[inline(always)]
    pub fn violated(&mut self, model: &Model, values: &[f64], most: usize) -> (Vec<Row>, usize) {
        self.weigh(model, values);
        let (holes, mut found, mut tried) = (model.board.hole_count(), Vec::new(), 0);
        let alone = |hole: usize| self.leaving[hole].iter().map(|jump| jump.2).sum::<f32>();
        let exits: Vec<f32> = (0..holes).map(alone).collect();
        for (size, full) in GROWTHS {
            let fullness = f32::from(full);
            let spoils = |hole| self.ends.pegs[hole] + fullness * (1.0 - self.starts.pegs[hole]);
            let penalties: Vec<f32> =
                (0..holes).map(|hole| BIAS + PENALTY * spoils(hole)).collect();
            for seed in 0..holes {
                if self.starts.pegs[seed] - self.ends.pegs[seed] >= SEED {
                    let (best, grown) = self.grow(seed, size, fullness, &exits, &penalties);
                    found.extend(best);
                    tried += grown;
                }
            }
        }
        found.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut regions: Vec<Position> = Vec::new();
        for (_, region) in found {
            let differs =
                |&r: &Position| ((r & region).len() as f32) < OVERLAP * (r | region).len() as f32;
            if regions.len() < most && regions.iter().all(differs) {
                regions.push(region);
            }
        }
        let rows = regions.into_iter().map(|region| model.exits(region));
        (rows.filter(|row| row.surplus(values) < f64::from(-LACK / 2.0)).collect(), tried)
    }

    fn weigh(&mut self, model: &Model, values: &[f64]) {
        self.leaving.iter_mut().chain(&mut self.arriving).for_each(Vec::clear);
        for (jump, &count) in model.board.jumps().iter().zip(values) {
            if count > EPSILON {
                let [from, over, to] = [jump.from, jump.over, jump.to].map(Hole::index);
                self.leaving[from].push((over as u8, to as u8, count as f32));
                self.leaving[over].push((from as u8, to as u8, count as f32));
                self.arriving[to].push((from as u8, over as u8, count as f32));
            }
        }
        let holes = model.board.hole_count();
        let starts = model.edges.starts.iter().map(|start| start.0);
        self.starts = Mixture::new(holes, starts.zip(&values[model.starts()]));
        let ends = model.edges.ends.iter().map(|end| end.0);
        self.ends = Mixture::new(holes, ends.zip(&values[model.ends()]));
    }

    /// The best region on the way from `seed` to `most` holes, with its score, and the holes tried.
    #[inline(always)]
    fn grow(
        &self,
        seed: usize,
        most: usize,
        fullness: f32,
        exits: &[f32],
        penalties: &[f32],
    ) -> (Option<(f32, Position)>, usize) {
        // By hole: the exits that it would add; and 1 until it is in the region.
        let (mut added, mut outside) = ([0.0f32; 256], [1.0f32; 256]);
        added[..exits.len()].copy_from_slice(exits);
        // By hole, if it borders on the region: what it would cost, with its index in the low bits.
        let mut keys = [u32::MAX; 256];
        let (mut region, mut total, mut best, mut hole) = (Position::default(), 0.0, None, seed);
        let [mut start, mut end] = [&self.starts, &self.ends].map(|m| Occupancy::of(m, seed));
        for size in 1..=most {
            (region, total) = (region | Hole::new(hole).into(), total + added[hole]);
            (outside[hole], keys[hole]) = (0.0, u32::MAX);
            start.extend(&self.starts, hole);
            end.extend(&self.ends, hole);
            let lack = start.potential(size) - end.potential(size) - total;
            let score = lack * lack / size as f32;
            if lack > LACK && best.is_none_or(|(record, _)| score > record) {
                best = Some((score, region));
            }
            if size == most || end.some.1 + fullness * (1.0 - start.all.1) > SPOILT {
                return (best, size);
            }
            let mut spare = |other: u8, count: f32| {
                let other = usize::from(other);
                added[other] -= count;
                let key = (added[other] + penalties[other]).to_bits() & !0xff | other as u32;
                keys[other] = if outside[other] > 0.0 { key } else { u32::MAX };
            };
            for &(other, to, count) in &self.leaving[hole] {
                spare(to, count * outside[usize::from(other)]);
                spare(other, count * outside[usize::from(to)] * outside[usize::from(other)]);
            }
            for &(from, over, count) in &self.arriving[hole] {
                let count = count * outside[usize::from(from)] * outside[usize::from(over)];
                spare(from, count);
                spare(over, count);
            }
            match keys[..exits.len().next_multiple_of(32)].iter().fold(u32::MAX, |a, &b| a.min(b)) {
                u32::MAX => return (best, size),
                key => hole = key as usize & 0xff,
            }
        }
        (best, most)
    }
}
