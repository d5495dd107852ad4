//! How hard a puzzle is: the chance that a player who picks each jump at random wins it.

use std::ops::Range;

use hashbrown::HashMap;

use super::random::mix_word;
use crate::bitboard::Layout;
use crate::game::Target;
use crate::notation::grouped;
use crate::runtime::{Budget, Limit};
use crate::word::Word;

/// Certainty. Chances are integers, so that their sums do not depend on the order of adding.
const ONE: u64 = 1 << 62;

/// A band of chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// Random play wins at least 1 game in 10.
    Easy,
    /// At least 1 in 100.
    Medium,
    /// At least 1 in 1,000.
    Hard,
    /// Fewer.
    Expert,
}

impl Difficulty {
    /// Each one, with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("expert", Self::Expert),
    ];

    /// `easy`, `medium`, `hard` or `expert`.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(super) fn band(self) -> Range<u64> {
        // Shares are rounded down, which must not take 1 in 10 exactly out of its band.
        let edges = [u64::MAX, ONE / 10, ONE / 100, ONE / 1000, 0].map(|edge| edge - (edge >> 30));
        edges[self as usize + 1]..edges[self as usize]
    }
}

/// The chance that random play wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub(super) share: u64,
    /// Whether every game was followed, rather than a sample of them.
    pub exact: bool,
}

impl Chance {
    /// From 0 to 1. An estimate is 0 if no game of its sample won.
    pub fn value(self) -> f64 {
        self.share as f64 / ONE as f64
    }

    /// The band that it lies in.
    pub fn difficulty(self) -> Difficulty {
        let mut all = Difficulty::ALL.iter().map(|&(_, difficulty)| difficulty);
        all.find(|difficulty| difficulty.band().contains(&self.share)).unwrap_or(Difficulty::Expert)
    }

    /// `Random play wins 1 game in 240.`
    pub fn in_words(self) -> String {
        let about = if self.exact { "" } else { "about " };
        let games = match 1.0 / self.value() {
            games @ ..9.95 => format!("{games:.1}"),
            games @ ..1e12 => grouped(games.round()),
            _ => return "Random play wins too seldom to measure.".into(),
        };
        format!("Random play wins {about}1 game in {games}.")
    }

    /// Follows all games from `start` at once, a jump at a time, keeping each position's chance.
    /// Where more than `width` positions remain, a fair sample stands in for them.
    pub(super) fn measure<W: Word>(
        layout: &Layout<W>,
        start: W,
        target: Target,
        width: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        /// Positions expanded between two looks at the clock and at the memory.
        const BATCH: usize = 256;
        let (mut level, mut exact) = (vec![(start, ONE)], true);
        let (mut next, mut steps) = (HashMap::<W, u64>::new(), Vec::new());
        let mut memory = budget.reserve_nothing();
        for _ in target.pegs()..start.count() as usize {
            for batch in level.chunks(BATCH) {
                for &(pegs, share) in batch {
                    layout.for_each_successor(pegs, |step| steps.push(step.position));
                    let share = share.checked_div(steps.len() as u64).unwrap_or(0);
                    steps.drain(..).for_each(|after| *next.entry(after).or_default() += share);
                }
                // The table, its successor while it grows, and the level.
                memory.resize(4 * next.capacity() * size_of::<(W, u64)>())?;
                budget.spend(batch.len() as u64)?;
            }
            level.clear();
            level.extend(next.drain());
            if level.len() > width {
                thin(&mut level, width);
                exact = false;
            }
        }
        let won = level.iter().filter(|(pegs, _)| target.is_met_by(layout.unpack(*pegs)));
        Ok(Self { share: won.map(|(_, share)| share).sum(), exact })
    }
}

/// Leaves about `width` positions at most. One with less than an even share survives in proportion
/// to what it has, and is then given a whole share: on average no chance changes.
fn thin<W: Word>(level: &mut Vec<(W, u64)>, width: usize) {
    let even = level.iter().map(|(_, share)| share).sum::<u64>() / width as u64 + 1;
    level.retain(|&(pegs, share)| share > mix_word(even, pegs) % even);
    level.iter_mut().for_each(|(_, share)| *share = even.max(*share));
}
