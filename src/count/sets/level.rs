//! A set of positions with one peg count, and the step from one such set to the next.

use std::sync::Mutex;

use hashbrown::HashSet;

use super::block::{self, for_each_bit};
use super::flips::Transition;
use super::page::{Page, PageBuilder};
use super::page_symmetry::PageSymmetry;
use super::pagoda_filter::PagodaFilter;
use super::space::{Offsets, Space};
use crate::count::storage::{PageCache, PageTable, ReadBuffer, Storage, Totals};
use crate::count::tuning::{KEYS_PER_SET, MAX_KEYS_SORTED, PAGE_EFFORT};
use crate::game::Position;
use crate::runtime::{Budget, Limit, Reservation, RunResult, lock};
use crate::word::Word;

/// A set of positions with one class and one peg count. It includes all the images of each position.
#[derive(Clone, Copy)]
pub struct Level<'a, W> {
    pub pegs: usize,
    /// The pages, by the least image of their keys.
    pub table: &'a PageTable<'a, W>,
}

/// Which of the positions that a step leads to are kept.
#[derive(Clone, Copy)]
pub enum Keep<'a, W> {
    All,
    /// The positions that these pagodas do not rule out, and perhaps some that they do.
    Unless(&'a PagodaFilter<'a, W>),
    /// The positions that are also in this level.
    Within(&'a PageTable<'a, W>),
}

impl<W: Word> Level<'_, W> {
    /// Builds the level `name` from one or more `positions` of one peg count, which include their images.
    pub fn of<'a>(
        space: &Space<'a, W>,
        name: &str,
        positions: &[Position],
    ) -> RunResult<PageTable<'a, W>> {
        let (storage, pegs) = (space.storage, positions[0].len());
        let _memory = storage
            .budget
            .reserve(size_of_val(positions) + 3 * positions.len() * size_of::<W>())?;
        let mut places = Vec::from_iter(positions.iter().map(|&it| space.coordinates(it)));
        places.sort_unstable();
        let mut keys = Vec::from_iter(places.iter().map(|place| place.0));
        keys.dedup();
        keys.retain(|&key| space.least(key).0 == key);
        let work = (&keys[..], keys.len() * PAGE_EFFORT);
        PageTable::build(storage, name, work, PageBuilder::new, |builder, key, record| {
            let from_here = &places[places.partition_point(|place| place.0 < key)..];
            for &(_, slot, index) in from_here.iter().take_while(|place| place.0 == key) {
                block::set(&mut builder.slots, slot);
                block::set(&mut builder.blocks[usize::from(slot)], index);
            }
            Ok(take(space, (key, pegs), builder, record))
        })
    }

    /// Builds the level `name` from the positions that `transition` leads to from this level.
    ///
    /// Each new page gathers from the pages that lead to it, so no two threads write to one place.
    pub fn step<'a>(
        &self,
        space: &Space<'a, W>,
        name: &str,
        (transition, keep): (&Transition<W>, Keep<W>),
    ) -> RunResult<PageTable<'a, W>> {
        let (storage @ Storage { budget, .. }, isa) = (space.storage, space.storage.budget.isa);
        let pegs = (transition.pegs)(space.layout.board().hole_count(), self.pegs);
        storage.announce(name.split('-').next().unwrap_or(name), pegs);
        let (keys, _memory) = match keep {
            Keep::Within(level) if level.keys().len() < 4 * self.table.keys().len() => {
                in_order(level.keys(), budget)?
            }
            _ => self.keys_after(space, transition)?,
        };
        let work = (&keys[..], self.table.totals.effort());
        let scratch =
            || (PageBuilder::new(), PageCache::new(self.table, storage, 1), ReadBuffer::default());
        PageTable::build(storage, name, work, scratch, |(builder, pages, buffer), key, record| {
            for group in transition.groups.iter().filter(|it| it.leaves(key ^ it.change)) {
                let from = key ^ group.change;
                let (least, symmetry) = space.least(from);
                let Some(page) = pages.get(least)? else { continue };
                let offsets = space.offsets(from, self.pegs);
                if symmetry == 0 {
                    builder.add(isa, page, offsets, &group.flips);
                } else {
                    let map = (space.offsets(least, self.pegs), space.undo(symmetry), offsets);
                    builder.add_image(isa, page, map, (&group.slots, &group.flips));
                }
            }
            match keep {
                Keep::All => {}
                Keep::Unless(filter) => filter.apply(builder, key, space.offsets(key, pegs)),
                Keep::Within(level) => {
                    builder.keep_only(isa, level.get(key, buffer)?.unwrap_or(Page::EMPTY));
                }
            }
            Ok(take(space, (key, pegs), builder, record))
        })
    }

    /// Builds the level `name` from the positions of this level in which no jump of `forwards` is legal.
    pub fn dead_ends<'a>(
        &self,
        space: &Space<'a, W>,
        name: &str,
        forwards: &Transition<W>,
    ) -> RunResult<PageTable<'a, W>> {
        let storage @ Storage { budget, .. } = space.storage;
        storage.announce("dead ends", self.pegs);
        let (keys, _memory) = in_order(self.table.keys(), budget)?;
        let work = (&keys[..], self.table.totals.effort());
        let scratch = || (PageBuilder::new(), ReadBuffer::default());
        PageTable::build(storage, name, work, scratch, |(builder, buffer), key, record| {
            let page = self.table.get(key, buffer)?.unwrap_or(Page::EMPTY);
            let groups = forwards.groups.iter().filter(|group| group.leaves(key));
            let flips = groups.flat_map(|group| &group.flips);
            builder.copy_dead_ends(budget.isa, page, space.offsets(key, self.pegs), flips);
            Ok(take(space, (key, self.pegs), builder, record))
        })
    }

    /// The keys of all pages that `transition` may lead to.
    fn keys_after<'b>(
        &self,
        space: &Space<'b, W>,
        transition: &Transition<W>,
    ) -> Result<(Vec<W>, Reservation<'b>), Limit> {
        let (storage, budget) = (space.storage, space.storage.budget);
        let (keys, _memory) = in_order(self.table.keys(), budget)?;
        let set = |_| Mutex::new((HashSet::<W>::new(), budget.reserve_nothing()));
        let sets: Vec<_> = (0..=keys.len() / KEYS_PER_SET).map(set).collect();
        let effort = 8 * keys.len();
        budget.parallel(storage.threads(effort), storage.batches(&keys, effort), |batches| {
            for &key in batches.flatten() {
                for group in transition.groups.iter().filter(|group| group.leaves(key)) {
                    let next = space.least(key ^ group.change).0;
                    let which = ((next.spread() >> 32) * sets.len() as u64) >> 32;
                    let (set, memory) = &mut *lock(&sets[which as usize]);
                    if set.len() == set.capacity() {
                        // The set doubles, and the allocator may be slow to reuse the old memory.
                        memory.resize(3 * set.capacity() * (size_of::<W>() + 2))?;
                    }
                    set.insert(next);
                }
            }
            Ok::<_, Limit>(())
        })?;
        let sets: Vec<_> = sets.iter().map(lock).collect();
        let count = sets.iter().map(|set| set.0.len()).sum();
        let mut all = sets.iter().flat_map(|set| &set.0);
        in_order((0..count).map(|_| all.next().copied().unwrap_or_default()), budget)
    }
}

/// Collects `keys`, and sorts them unless there are too many. Also returns the reservation of their memory.
pub(super) fn in_order<W: Word>(
    keys: impl ExactSizeIterator<Item = W>,
    budget: &Budget,
) -> Result<(Vec<W>, Reservation<'_>), Limit> {
    let memory = budget.reserve(keys.len() * size_of::<W>())?;
    let mut keys: Vec<_> = keys.collect();
    if keys.len() <= MAX_KEYS_SORTED {
        keys.sort_unstable();
    }
    Ok((keys, memory))
}

/// Moves the page `key` from `builder` to `record`, and counts its positions.
fn take<W: Word>(
    space: &Space<W>,
    (key, pegs): (W, usize),
    builder: &mut PageBuilder,
    record: &mut Vec<u64>,
) -> Totals {
    let here = builder.take(space.storage.budget.isa, record) as u64;
    if here == 0 {
        return Totals::default();
    }
    // By Burnside's lemma, the number of orbits is the mean number of positions that a symmetry fixes.
    let (symmetries, fixed) = space.stabiliser(key).fold((1, here), |(count, fixed), map| {
        (count + 1, fixed + fixed_by(map, Page::new(record), space.offsets(key, pegs)))
    });
    let positions = here * (space.maps.len() as u64 / symmetries);
    Totals { positions, unique: fixed.div_ceil(symmetries), fullest: here, ..Totals::default() }
}

/// The number of positions of `page` that are their own image under `map`, which keeps its key.
fn fixed_by(map: &PageSymmetry, page: Page, offsets: Offsets) -> u64 {
    let mut fixed = 0;
    for_each_bit!(slot in page.slots.bits => {
        if map.slots[usize::from(slot)] == slot {
            for_each_bit!(index in *page.block(slot) => {
                fixed += u64::from(map.index(index, offsets.of(slot)) == index);
            });
        }
    });
    fixed
}
