//! How hard a puzzle is: the chance that a player who picks each jump at random wins it.

use std::ops::Range;

use hashbrown::HashMap;

use super::random::mix_word;
use crate::bitboard::Layout;
use crate::game::Target;
use crate::notation::grouped;
use crate::runtime::{Budget, Limit};
use crate::word::Word;

/// A chance of 1. Chances are integers, so that their sums do not depend on the order of adding.
const ONE: u64 = 1 << 62;

/// How hard a puzzle is, by the chance that random play wins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Difficulty {
    /// Random play wins at least 1 game in 10.
    Easy,
    /// Random play wins at least 1 game in 100.
    Medium,
    /// Random play wins at least 1 game in 1,000.
    Hard,
    /// Random play wins fewer than 1 game in 1,000.
    Expert,
}

impl Difficulty {
    /// Every difficulty with its name, the easiest first.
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

    /// Whether `chance` is in this difficulty's band, or so near that rounding might put it there.
    pub(super) fn may_have(self, chance: f64) -> bool {
        let (band, share) = (self.band(), chance * ONE as f64);
        band.start as f64 <= 1.000_001 * share && 0.999_999 * share <= band.end as f64
    }

    pub(super) fn band(self) -> Range<u64> {
        // Chances are rounded down, so each edge is lowered a little: exactly 1 in 10 must still be easy.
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
    /// The chance, from 0 to 1. An estimate is 0 if no game of its sample was won.
    pub fn value(self) -> f64 {
        self.share as f64 / ONE as f64
    }

    /// The difficulty of a puzzle with this chance.
    pub fn difficulty(self) -> Difficulty {
        let mut all = Difficulty::ALL.iter().map(|&(_, difficulty)| difficulty);
        all.find(|difficulty| difficulty.band().contains(&self.share)).unwrap_or(Difficulty::Expert)
    }

    /// The chance as a sentence, such as `Random play wins 1 game in 240.`
    pub fn in_words(self) -> String {
        let about = if self.exact { "" } else { "about " };
        let games = match 1.0 / self.value() {
            games @ ..9.95 => format!("{games:.1}"),
            games @ ..1e12 => grouped(games.round()),
            _ => return "Random play wins too seldom to measure.".into(),
        };
        format!("Random play wins {about}1 game in {games}.")
    }

    /// Follows all games from `start` together, a jump at a time, with the chance of reaching each position.
    /// Whenever a level has more than `width` positions, it goes on with an unbiased sample of them.
    pub(super) fn measure<W: Word>(
        layout: &Layout<W>,
        start: W,
        target: Target,
        width: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        /// Positions expanded between two checks of the time and the memory.
        const BATCH: usize = 256;
        let (mut level, mut exact) = (vec![(start, ONE)], true);
        let (mut next, mut steps) = (HashMap::<W, u64>::new(), Vec::new());
        let mut memory = budget.reserve_nothing();
        let (is_won, mut won) = (|pegs: W| target.is_met_by(layout.unpack(pegs)), 0);
        for _ in target.pegs()..layout.pegs(start).count() as usize {
            if matches!(target, Target::Reach(_) | Target::Clear(_)) {
                won += level.extract_if(.., |it| is_won(it.0)).map(|it| it.1).sum::<u64>();
            }
            for batch in level.chunks(BATCH) {
                for &(pegs, share) in batch {
                    layout.for_each_successor(pegs, |step| steps.push(step.position));
                    let share = share.checked_div(steps.len() as u64).unwrap_or(0);
                    steps.drain(..).for_each(|after| *next.entry(after).or_default() += share);
                }
                // Room for the table, for one of twice its size while it grows, and for the level.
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
        won += level.iter().filter(|it| is_won(it.0)).map(|it| it.1).sum::<u64>();
        Ok(Self { share: won, exact })
    }
}

/// Samples `level` down to about `width` positions. A position with less than an even share of the chance is
/// kept with a probability in proportion to its share, and then gets an even share. So on average no
/// position's chance changes.
fn thin<W: Word>(level: &mut Vec<(W, u64)>, width: usize) {
    let even = level.iter().map(|(_, share)| share).sum::<u64>() / width as u64 + 1;
    level.retain(|&(pegs, share)| share > mix_word(even, pegs) % even);
    level.iter_mut().for_each(|(_, share)| *share = even.max(*share));
}
