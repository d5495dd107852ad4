//! Pages, and the builder in which a new page is put together. A count spends most of its time here.

use super::block::{self, Block, Ranked, Vector, for_each_bit, with_vector};
use super::flips::Flip;
use super::page_symmetry::PageSymmetry;
use super::space::Offsets;
use crate::runtime::{Isa, with_isa};

/// The blocks of one key that are not empty. Its record is a block that marks the slots in use, and then
/// their blocks.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    /// The slots in use.
    pub slots: Ranked,
    /// Their blocks, in order.
    pub blocks: &'a [Block],
}

impl<'a> Page<'a> {
    /// The record of a page with no position.
    pub const EMPTY: &'static [u64] = &[0; 4];

    #[inline(always)]
    pub fn new(record: &'a [u64]) -> Self {
        let blocks = record.as_chunks().0;
        Self { slots: Ranked::new(blocks[0], 0), blocks: &blocks[1..] }
    }

    /// Whether the page has the position at `slot` and `index`.
    #[inline(always)]
    pub fn has(&self, slot: u8, index: u8) -> bool {
        block::has(&self.slots.bits, slot) && block::has(self.block(slot), index)
    }

    /// The block in `slot`, which must be in use.
    #[inline(always)]
    pub fn block(&self, slot: u8) -> &'a Block {
        &self.blocks[self.slots.rank(slot)]
    }
}

/// A page with a place for every block.
#[repr(C, align(64))]
pub struct PageBuilder {
    /// The block of each slot. Those that are not in `slots` are empty.
    pub blocks: [Block; 256],
    /// Room for the image of a page under a symmetry.
    image_blocks: [Block; 256],
    /// The slots that may hold a position.
    pub slots: Block,
}

impl PageBuilder {
    pub fn new() -> Box<Self> {
        Box::new(Self { blocks: [[0; 4]; 256], image_blocks: [[0; 4]; 256], slots: [0; 4] })
    }

    /// Adds the positions that `flips` lead to from the page in `record`.
    pub fn add(&mut self, isa: Isa, record: &[u64], offsets: Offsets, flips: &[Flip]) {
        with_vector!(isa, v => {
            let page = Page::new(record);
            let (slots, blocks) = (&mut self.slots, &mut self.blocks);
            play(v, flips, (page.slots.bits, offsets), slots, blocks, #[inline(always)] |slot| page.block(slot));
        });
    }

    /// Like [`add`](Self::add), but plays from the image of the page under `map`. The page has the offsets
    /// `before` and its image has `after`. Only the image's slots in `wanted` are worked out.
    pub fn add_image(
        &mut self,
        isa: Isa,
        record: &[u64],
        (before, map, after): (Offsets, &PageSymmetry, Offsets),
        (wanted, flips): (&Block, &[Flip]),
    ) {
        with_vector!(isa, v => {
            let page = Page::new(record);
            let (mut chosen, mut count, mut used) = ([0; 256], 0, [0; 4]);
            // Choosing the slots in one loop and mapping them in another avoids an unpredictable branch.
            for_each_bit!(slot in page.slots.bits => {
                chosen[count % 256] = slot;
                count += usize::from(block::has(wanted, map.slots[usize::from(slot)]));
            });
            for &slot in &chosen[..count] {
                let image = map.slots[usize::from(slot)];
                self.image_blocks[usize::from(image)] = map.block(v, page.block(slot), before.of(slot));
                block::set(&mut used, image);
            }
            let source = |slot| &self.image_blocks[usize::from(slot)];
            play(v, flips, (used, after), &mut self.slots, &mut self.blocks, source);
        });
    }

    /// Fills an empty builder with the positions of the page in `record` to which none of `flips` applies.
    pub fn copy_dead_ends<'f>(
        &mut self,
        isa: Isa,
        record: &[u64],
        offsets: Offsets,
        flips: impl Iterator<Item = &'f Flip>,
    ) {
        with_vector!(isa, v => {
            let page = Page::new(record);
            self.slots = page.slots.bits;
            for_each_bit!(slot in self.slots => self.blocks[usize::from(slot)] = *page.block(slot));
            for flip in flips {
                for_each_bit!(slot in block::both(&self.slots, &flip.slots) => {
                    let block = &mut self.blocks[usize::from(slot)];
                    let bits = v.load(block);
                    *block = v.store(bits ^ bits & v.load(flip.mask(offsets.of(slot))));
                    // Most blocks are empty after a few flips, and the other flips then skip them.
                    self.slots[usize::from(slot / 64)] ^= u64::from(block::is_empty(block)) << (slot % 64);
                });
            }
        });
    }

    /// Drops the positions that are not on the page in `record`.
    pub fn keep_only(&mut self, isa: Isa, record: &[u64]) {
        with_vector!(isa, v => {
            let page = Page::new(record);
            let shared = block::both(&self.slots, &page.slots.bits);
            for_each_bit!(slot in v.store(v.load(&self.slots) ^ v.load(&shared)) => {
                self.blocks[usize::from(slot)] = [0; 4];
            });
            for_each_bit!(slot in shared => {
                let block = &mut self.blocks[usize::from(slot)];
                *block = v.store(v.load(block) & v.load(page.block(slot)));
            });
            self.slots = shared;
        });
    }

    /// Moves the page into `record`, and returns its number of positions. An empty page has no words.
    pub fn take(&mut self, isa: Isa, record: &mut Vec<u64>) -> usize {
        record.clear();
        with_isa!(isa, || {
            let (mut used, mut count, mut positions) = ([0; 4], 0, 0);
            for_each_bit!(slot in std::mem::take(&mut self.slots) => {
                let block = std::mem::take(&mut self.blocks[usize::from(slot)]);
                let here = block::count(&block);
                self.image_blocks[count % 256] = block;
                used[usize::from(slot / 64)] |= u64::from(here > 0) << (slot % 64);
                (count, positions) = (count + usize::from(here > 0), positions + here);
            });
            if count > 0 {
                record.extend(used);
                record.extend_from_slice(self.image_blocks[..count].as_flattened());
            }
            positions
        })
    }
}

/// Plays `flips` on the slots `used` of a page, whose blocks `source` gives. Adds the results to `slots` and
/// `blocks`.
#[inline(always)]
fn play<'s, V: Vector>(
    v: V,
    flips: &[Flip],
    (used, offsets): (Block, Offsets),
    slots: &mut Block,
    blocks: &mut [Block; 256],
    source: impl Fn(u8) -> &'s Block,
) {
    for flip in flips {
        let from = v.load(&used) & v.load(&flip.slots);
        if block::is_empty(&v.store(from)) {
            continue;
        }
        let (slot_change, shuffle) = (flip.slot_change, v.prepare(flip.index_change));
        *slots = v.store(v.load(slots) | v.shuffle(from, v.prepare(slot_change)));
        macro_rules! add_each {
            (|$slot:ident, $bits:ident| $after:expr) => {
                for_each_bit!($slot in v.store(from) => {
                    let $bits = v.load(source($slot));
                    let block = &mut blocks[usize::from($slot ^ slot_change)];
                    *block = v.store(v.load(block) | $after);
                });
            };
        }
        // Many jumps touch no free hole, and some no inner hole at all.
        if flip.index_change != 0 {
            add_each!(|slot, bits| v.shuffle(bits & v.load(flip.mask(offsets.of(slot))), shuffle));
        } else if flip.bound != 0 {
            add_each!(|slot, bits| bits & v.load(flip.mask(offsets.of(slot))));
        } else {
            add_each!(|slot, bits| bits);
        }
    }
}
