//! Looks for regions (sets of holes) that have too few exits under some fractional counts. An *exit* is
//! a jump that takes a peg from the region and lands outside it. A region cannot be emptied without
//! one.
//!
//! A region is grown from each hole that must lose a peg, always by the hole that adds the fewest
//! exits. This only proposes: the row of any region is sound.

use smallvec::SmallVec;

use super::model::{LARGE, Model};
use super::simplex::EPSILON;
use crate::check::Constraint;
use crate::game::{Hole, Position};
use crate::solve::tuning::*;
use crate::word::Word;

/// Added to a hole's cost to make it positive, so that the bits of costs compare as the costs do.
const BIAS: f32 = 64.0;

/// The regions of a board, weighed under one set of counts.
struct Regions {
    /// For each hole, the jumps that take its peg: the jump's other peg, where it lands, and its count.
    /// On each of the four axes of a lattice, two jumps start from a hole and two pass over it.
    leaving: Vec<SmallVec<[(u8, u8, f32); 16]>>,
    /// For each hole, the jumps that land in it: the jump's two pegs, and its count.
    arriving: Vec<SmallVec<[(u8, u8, f32); 8]>>,
    /// The values of the first 64 ends whose variables are above zero.
    shares: Vec<f32>,
    /// For each hole, a bit for each entry of `shares` whose end has a peg there.
    holders: Vec<u64>,
}

/// Up to `most` constraints that `values` violate, the best first, and the number of holes tried.
#[inline(always)]
pub fn violated(model: &Model, values: &[f64], most: usize) -> (Vec<Constraint>, usize) {
    let weighed = Regions::new(model, values);
    let (start, mut found, mut tried) = (model.edges.start.0, Vec::new(), 0);
    let alone = |jumps: &SmallVec<[(u8, u8, f32); 16]>| jumps.iter().map(|jump| jump.2).sum();
    let exits: Vec<f32> = weighed.leaving.iter().map(alone).collect();
    let kept = |hole: Hole| weighed.share(weighed.holders[hole.index()]);
    for growth @ (_, full) in REGION_GROWTHS {
        let spoils = |hole| kept(hole) + f32::from(full && !start.contains(hole));
        let penalties: Vec<_> =
            model.board.holes().map(|h| BIAS + SPOILER_PENALTY * spoils(h)).collect();
        for seed in start.iter().filter(|&hole| 1.0 - kept(hole) >= SEED_LOSS) {
            let (best, grown) = weighed.grow(seed, start, growth, &exits, &penalties);
            found.extend(best);
            tried += grown;
        }
    }
    found.sort_by_cached_key(|(score, _)| !u64::from(score.to_bits()));
    let mut regions: Vec<Position> = Vec::new();
    for (_, region) in found {
        let differs = |&r: &Position| {
            ((r & region).len() as f32) < REGION_OVERLAP * (r | region).len() as f32
        };
        if regions.len() < most && regions.iter().all(differs) {
            regions.push(region);
        }
    }
    (regions.into_iter().map(Constraint::Exits).collect(), tried)
}

impl Regions {
    fn new(model: &Model, values: &[f64]) -> Self {
        let mut leaving = vec![SmallVec::new(); model.board.hole_count()];
        let mut arriving = vec![SmallVec::new(); model.board.hole_count()];
        for (jump, &count) in model.board.jumps().iter().zip(values) {
            if count > EPSILON {
                let [from, over, to] = [jump.from, jump.over, jump.to].map(Hole::index);
                leaving[from].push((over as u8, to as u8, count as f32));
                leaving[over].push((from as u8, to as u8, count as f32));
                arriving[to].push((from as u8, over as u8, count as f32));
            }
        }
        let (mut shares, mut holders) = (Vec::new(), vec![0; model.board.hole_count()]);
        let ends = model.edges.ends.iter().zip(&values[model.ends()]);
        for (end, &share) in ends.filter(|(_, share)| **share > EPSILON).take(64) {
            end.0.iter().for_each(|hole| holders[hole.index()] |= 1 << shares.len());
            shares.push(share as f32);
        }
        Self { leaving, arriving, shares, holders }
    }

    /// The sum of the `shares` whose bits are set in `ends`.
    #[inline(always)]
    fn share(&self, ends: u64) -> f32 {
        ends.ones().map(|index| self.shares[index as usize]).sum()
    }

    /// Grows a region from `seed`, a peg of `start`. Returns the best region on the way with its score,
    /// and the number of holes tried.
    #[inline(always)]
    fn grow(
        &self,
        seed: Hole,
        start: Position,
        (most, full): (usize, bool),
        exits: &[f32],
        penalties: &[f32],
    ) -> (Option<(f32, Position)>, usize) {
        // For each hole: the exits that it would add, and 1 while it is outside the region.
        let (mut added, mut outside) = ([0.0f32; 256], [1.0f32; 256]);
        added[..exits.len()].copy_from_slice(exits);
        // For each hole next to the region, its cost with its index in the low byte. That makes the
        // search for the cheapest hole an integer minimum, which vectorises.
        let mut keys = [u32::MAX; 256];
        let (mut region, mut total, mut best) = (Position::default(), 0.0, None);
        // The ends that have a peg in the region, the sum of their shares, and the ends that fill it.
        let (mut holding, mut held, mut filling) = (0, 0.0, u64::MAX);
        let (mut hole, mut starts_full) = (seed.index(), true);
        for size in 1..=most {
            (region, total) = (region | Hole::new(hole).into(), total + added[hole]);
            (outside[hole], keys[hole]) = (0.0, u32::MAX);
            held += self.share(self.holders[hole].without(holding));
            (holding, filling) = (holding | self.holders[hole], filling & self.holders[hole]);
            starts_full &= start.contains(Hole::new(hole));
            let opened =
                if size < LARGE { 0.0 } else { f32::from(starts_full) - self.share(filling) };
            let lack = 1.0 - held + opened - total;
            let score = lack * lack / size as f32;
            if lack > EXIT_SHORTFALL && best.is_none_or(|(record, _)| score > record) {
                best = Some((score, region));
            }
            if size == most || held > SPOILT_REGION || full && !starts_full {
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
