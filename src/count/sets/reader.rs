//! Reading single positions from a finished level, and the numbers that are stored for them.

use num_bigint::BigUint;

use super::block::for_each_bit;
use super::level::Level;
use super::page::Page;
use super::position_list::Ranks;
use super::space::Space;
use super::ways::{RowShape, RowTable};
use crate::count::storage::{PageCache, Storage};
use crate::error::Result;
use crate::runtime::with_isa;
use crate::word::Word;

/// The most tables that one thread reads at a time. Their caches share its memory.
const CACHES: usize = 5;

/// One thread's reader of a level.
pub struct LevelReader<'a, W> {
    space: &'a Space<'a, W>,
    pegs: usize,
    pages: PageCache<'a, W>,
}

impl<'a, W: Word> LevelReader<'a, W> {
    /// `storage` pays for a cache if the level is in a file.
    pub fn new(space: &'a Space<'a, W>, level: Level<'a, W>, storage: Storage<'a>) -> Self {
        Self { space, pegs: level.pegs, pages: PageCache::new(level.table, storage, CACHES) }
    }

    /// Whether the level has `position`, which may be any position of the board with the level's peg count.
    pub fn contains(&mut self, position: W) -> Result<bool> {
        debug_assert_eq!(position.count() as usize, self.pegs);
        let Self { space, pages, .. } = self;
        // This stays out of the vector code, where the compiler would read the symmetries' tables by slow gathers.
        let (key, slot, index) = space.stored_at(position);
        let Some(page) = pages.get(key)? else { return Ok(false) };
        Ok(with_isa!(space.storage.budget.isa, || {
            Page::new(page).has(slot, index) & space.has_coordinates(position)
        }))
    }

    /// Replaces `positions` with those of the page `key`, less those that are also in the level `except`.
    pub fn list(
        &mut self,
        key: W,
        except: Option<&mut Self>,
        positions: &mut Vec<W>,
    ) -> Result<()> {
        let (space, offsets) = (self.space, self.space.offsets(key, self.pegs));
        let page = Page::new(self.pages.get(key)?.unwrap_or(Page::EMPTY));
        let except = except.map(|level| level.pages.get(key)).transpose()?.flatten().map(Page::new);
        positions.clear();
        for_each_bit!(slot in page.slots.bits => {
            let mut block = *page.block(slot);
            if let Some(page) = except.filter(|page| super::block::has(&page.slots.bits, slot)) {
                block.iter_mut().zip(page.block(slot)).for_each(|(bits, other)| *bits &= !other);
            }
            for_each_bit!(index in block => positions.push(space.position(key, offsets, slot, index)));
        });
        Ok(())
    }
}

/// One thread's reader of a level's rows. It is quickest if it is asked for one page's positions after another's.
pub struct RowReader<'a, W> {
    level: LevelReader<'a, W>,
    rows: PageCache<'a, W>,
    shape: RowShape,
    /// The key of the page whose positions `ranks` numbers.
    key: Option<W>,
    ranks: Box<Ranks>,
}

impl<'a, W: Word> RowReader<'a, W> {
    pub fn new(
        level: LevelReader<'a, W>,
        (table, shape): &'a RowTable<'a, W>,
        storage: Storage<'a>,
    ) -> Self {
        let rows = PageCache::new(table, storage, CACHES);
        Self { level, rows, shape: *shape, key: None, ranks: Ranks::new() }
    }

    /// The number of ways and the chance from `position`, which must be in the level.
    pub fn row(&mut self, position: W) -> Result<(BigUint, f64)> {
        let LevelReader { space, pages, .. } = &mut self.level;
        let (key, slot, index) = space.stored_at(position);
        if self.key != Some(key) {
            let page = Page::new(pages.get(key)?.unwrap_or(Page::EMPTY));
            self.ranks.number(space.storage.budget.isa, page);
            self.key = Some(key);
        }
        let rows = self.rows.get(key)?.expect("each page of a level has its rows");
        Ok(self.shape.read(rows, self.ranks.of(slot, index)))
    }
}
