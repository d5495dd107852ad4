//! Pagodas for whole pages: dropping the positions that cannot reach the other end of the game.

use super::block::{self, Block, for_each_bit};
use super::level::Level;
use super::page::{Page, PageBuilder};
use super::space::{Offsets, Space};
use crate::count::storage::ReadBuffer;
use crate::count::tuning::{FILTER_ONE_IN, MAX_PROGRAMS, MIN_PROGRAMS, SAMPLE_SIZE, SAMPLED_PAGES};
use crate::game::Direction;
use crate::prune::{CutPool, LANES, Lanes, PagodaLearner};
use crate::runtime::{RunResult, with_isa};
use crate::word::Word;

/// Pagodas as look-up tables. A position's *slack* is its weight less the least weight of a goal, and it is
/// lost if any slack is negative. The slack is a sum of entries for the page, the slot, the index and the
/// bound holes.
pub struct PagodaFilter<'a, W> {
    space: &'a Space<'a, W>,
    mirror: W,
    pool: CutPool,
    slots: Vec<Lanes>,
    indices: Vec<Lanes>,
    bounds: Vec<Lanes>,
}

impl<'a, W: Word> PagodaFilter<'a, W> {
    /// A filter with the pagodas in `pool`. Positions are XORed with `mirror` first, which complements them
    /// for backward play.
    fn new(space: &'a Space<'a, W>, pool: CutPool, mirror: W) -> Self {
        let empty = pool.slack(&space.layout, mirror);
        let entry = |&pegs: &W| {
            let slack = pool.slack(&space.layout, mirror ^ pegs);
            Lanes(std::array::from_fn(|lane| slack.0[lane] - empty.0[lane]))
        };
        let table = |pegs: &[W]| pegs.iter().map(entry).collect();
        let (slots, indices) = (table(&space.slot_pegs), table(&space.index_pegs));
        let bounds = table(&space.bound_pegs);
        Self { space, mirror, slots, indices, bounds, pool }
    }

    /// Empties the blocks of `builder` in which every position is ruled out. `builder` holds the page `key`.
    ///
    /// A lost position in a block that stays takes no extra room, and leads only to lost positions. So a
    /// block is kept whole as soon as one of its positions passes.
    pub(super) fn apply(&self, builder: &mut PageBuilder, key: W, offsets: Offsets) {
        with_isa!(self.space.storage.budget.isa, || {
            let page = self.pool.slack(&self.space.layout, key ^ self.mirror);
            for_each_bit!(slot in builder.slots => {
                let block = &mut builder.blocks[usize::from(slot)];
                if !self.passes_any(block, [&page, &self.slots[usize::from(slot)]], offsets.of(slot)) {
                    *block = [0; 4];
                }
            });
        });
    }

    #[inline(always)]
    fn passes_any(&self, block: &Block, [page, slot]: [&Lanes; 2], offset: u8) -> bool {
        for_each_bit!(index in *block => {
            let bound = offset ^ self.space.index_offsets[usize::from(index)];
            let (free, bound) = (&self.indices[usize::from(index)], &self.bounds[usize::from(bound)]);
            let mut signs = 0;
            for lane in 0..LANES {
                signs |= page.0[lane] + slot.0[lane] + free.0[lane] + bound.0[lane];
            }
            if signs >= 0 {
                return true;
            }
        });
        false
    }
}

/// Learns pagodas for the level after `level`, and returns a filter if they rule out enough to pay for it.
/// All the pagodas of `learner` must fit in one pool.
pub fn learn_filter<'a, W: Word>(
    learner: &mut PagodaLearner<W>,
    space: &'a Space<W>,
    level: Level<W>,
    direction: Direction,
) -> RunResult<Option<PagodaFilter<'a, W>>> {
    let budget = space.storage.budget;
    let programs = level.table.totals.effort() / budget.options.effort_per_program;
    if programs < MIN_PROGRAMS {
        return Ok(None);
    }
    let mirror = space.layout.full() & direction.flip();
    let sample = sample(space, level, mirror)?;
    learner.learn(&sample, programs.min(MAX_PROGRAMS))?;
    let lost = sample.iter().filter(|&&pegs| learner.is_lost(pegs)).count();
    let pool = learner.pools.first().filter(|_| lost * FILTER_ONE_IN > sample.len());
    Ok(pool.map(|pool| PagodaFilter::new(space, pool.clone(), mirror)))
}

/// A sample of the positions one step on from `level`. They are XORed with `mirror`, which turns backward
/// play into forward play.
fn sample<W: Word>(space: &Space<W>, level: Level<W>, mirror: W) -> RunResult<Vec<W>> {
    let (table, totals) = (level.table, level.table.totals);
    let pages = (SAMPLED_PAGES as u64).min(totals.pages);
    let gap = (totals.unique * pages / totals.pages / SAMPLE_SIZE).max(1) as usize;
    let (mut sample, mut buffer, mut skip) = (Vec::new(), ReadBuffer::default(), 0);
    for key in table.keys().take(SAMPLED_PAGES) {
        let Some(record) = table.get(key, &mut buffer)? else { continue };
        let (page, offsets) = (Page::new(record), space.offsets(key, level.pegs));
        for_each_bit!(slot in page.slots.bits => {
            let block = page.block(slot);
            if skip >= block::count(block) {
                skip -= block::count(block);
                continue;
            }
            for_each_bit!(index in *block => {
                if skip == 0 {
                    let pegs = space.position(key, offsets, slot, index) ^ mirror;
                    let mut next = None;
                    space.layout.for_each_successor(pegs, |step| {
                        next = next.max(Some((step.position.spread(), step.position)));
                    });
                    sample.extend(next.map(|(_, position)| position));
                    skip = gap;
                }
                skip -= 1;
            });
        });
    }
    sample.sort_by_cached_key(|pegs| pegs.spread().spread());
    sample.truncate(2 * SAMPLE_SIZE as usize);
    Ok(sample)
}
