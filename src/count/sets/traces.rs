//! Counts each winning position's *traces*: its solutions up to the order of jumps that share no hole.
//!
//! A position's count is a sum over positions in several levels below, which are looked up one at a time. So
//! a record has all that a look-up needs: the page, the rank of the first position in each of its blocks, and
//! then each position's count as a *row* of words, low word first.

use num_bigint::BigUint;

use super::block::{self, Ranked, for_each_bit};
use super::level::{Level, in_order};
use super::page::Page;
use super::space::Space;
use super::ways::{bits_of, limbs_after, number};
use crate::count::independent::IndependentSets;
use crate::count::storage::{PageCache, PageTable, ReadBuffer, Totals};
use crate::count::tuning::DISTINCT_EFFORT;
use crate::runtime::{RunError, RunResult};
use crate::word::Word;

/// The counts of one winning level.
pub struct Traces<'a, W> {
    table: PageTable<'a, W>,
    /// The number of words in a row.
    limbs: usize,
}

impl<'a, W: Word> Traces<'a, W> {
    /// Works out the counts of `level` from those of the winning levels `below` it, nearest first. If `below`
    /// is empty, `level` is the target.
    pub fn of(space: &Space<'a, W>, level: Level<W>, below: &[Self]) -> RunResult<Self> {
        let bits = below.first().map_or(0, |below| below.table.totals.bits);
        let limbs = limbs_after(bits, space.layout.board());
        let name = format!("distinct-{}", level.pegs);
        let make = || Self::build(space, &name, (level, limbs), below);
        Ok(Self { table: PageTable::load_or(space.storage, &name, make)?, limbs })
    }

    /// The count of `position`, which must have the peg count of this level.
    pub fn number(&self, space: &Space<W>, position: W) -> RunResult<BigUint> {
        let mut pages = PageCache::new(&self.table, space.storage, 1);
        Ok(self.row(space, &mut pages, position)?.map(number).unwrap_or_default())
    }

    fn build(
        space: &Space<'a, W>,
        name: &str,
        (level, limbs): (Level<W>, usize),
        below: &[Self],
    ) -> RunResult<PageTable<'a, W>> {
        let (storage, budget, totals) = (space.storage, space.storage.budget, level.table.totals);
        storage.announce("distinct solutions", level.pegs);
        let (keys, _keys) = in_order(level.table.keys(), budget)?;
        let effort = totals.effort() + totals.unique as usize * DISTINCT_EFFORT;
        // Each thread holds two copies of a record, one being summed and one being written. With a work
        // folder it also holds a record of each level below, both as bytes and as words.
        let read = below.iter().filter(|_| storage.work.is_some());
        let rows = read.fold(totals.fullest, |rows, below| rows + below.table.totals.fullest);
        let scratch = 2 * (limbs + 5) * rows as usize * size_of::<u64>();
        let _scratch = budget.reserve(storage.threads(effort) * scratch)?;
        let scratch = || {
            let caches = below.iter().map(|it| PageCache::new(&it.table, storage, below.len()));
            let caches: Vec<_> = caches.collect();
            (IndependentSets::new(&space.layout, budget), caches, ReadBuffer::default())
        };
        let work = (&keys[..], effort);
        PageTable::build(storage, name, work, scratch, |(sets, caches, buffer), key, record| {
            record.clear();
            let blocks = level.table.get(key, buffer)?.unwrap_or(Page::EMPTY);
            let (page, offsets) = (Page::new(blocks), space.offsets(key, level.pegs));
            let (mut positions, mut bits) = (0, 0);
            record.extend(blocks);
            for block in page.blocks {
                record.push(positions);
                positions += block::count(block) as u64;
            }
            for_each_bit!(slot in page.slots.bits => {
                for_each_bit!(index in *page.block(slot) => {
                    let start = record.len();
                    record.resize(start + limbs, 0);
                    let row = &mut record[start..];
                    row[0] = below.is_empty().into();
                    sets.for_each(space.position(key, offsets, slot, index), |after, jumps| {
                        let Some(below) = below.get(jumps - 1) else { return Ok(false) };
                        let term = below.row(space, &mut caches[jumps - 1], after)?;
                        term.inspect(|term| add(row, term, jumps % 2 == 0));
                        Ok::<_, RunError>(term.is_some())
                    })?;
                    bits = bits.max(bits_of(row));
                });
            });
            Ok(Totals { bits, unique: positions, fullest: positions, ..Totals::default() })
        })
    }

    /// The row of `position`, or `None` if it does not win. `pages` must be a cache of this table.
    #[inline]
    fn row<'p>(
        &self,
        space: &Space<W>,
        pages: &'p mut PageCache<W>,
        position: W,
    ) -> RunResult<Option<&'p [u64]>> {
        let (key, slot, index) = space.stored_at(position);
        let Some(record) = pages.get(key)? else { return Ok(None) };
        let page = Page::new(record);
        if !page.has(slot, index) {
            return Ok(None);
        }
        let blocks = block::count(&page.slots.bits);
        let (firsts, rows) = record[4 * (1 + blocks)..].split_at(blocks);
        let block = Ranked::new(*page.block(slot), firsts[page.slots.rank(slot)] as usize);
        Ok(Some(&rows[block.rank(index) * self.limbs..][..self.limbs]))
    }
}

/// Adds `term` to `row`, or subtracts it if `negated`. A partial sum may wrap around. The final sum is still
/// right, since it is at most the sum of the terms for single jumps, and a row has room for that.
#[inline]
fn add(row: &mut [u64], term: &[u64], negated: bool) {
    let (flip, mut carry) = if negated { (!0, 1) } else { (0, 0) };
    for (i, limb) in row.iter_mut().enumerate() {
        let sum = u128::from(*limb) + u128::from(term.get(i).unwrap_or(&0) ^ flip) + carry;
        (*limb, carry) = (sum as u64, sum >> 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_carries_between_words_and_may_go_below_zero_on_the_way() {
        let mut row = [0; 3];
        add(&mut row, &[5], true);
        add(&mut row, &[!0, !0], false);
        add(&mut row, &[0], true);
        assert_eq!(row, [!0 - 5, !0, 0]);
        add(&mut row, &[7], false);
        assert_eq!(row, [1, 0, 1]);
    }
}
