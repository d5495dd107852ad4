//! Coordinates for the positions of one class: a page's key, a slot and an index.

use std::hint::select_unpredictable;

use super::page_symmetry::PageSymmetry;
use super::partition::{HolePartition, MAX_BOUND, OFFSETS, gather, linear};
use crate::bitboard::{Layout, Symmetries};
use crate::count::storage::Storage;
use crate::game::{Hole, Position, Problem, Symmetry};
use crate::word::Word;

/// The offsets of the blocks of one page. [`Space`] says what an offset is.
#[derive(Clone, Copy)]
pub struct Offsets<'a> {
    /// The page's part.
    pub page: u8,
    /// Each slot's part.
    pub slots: &'a [u8; 256],
}

impl Offsets<'_> {
    /// The offset of the block in `slot`.
    #[inline(always)]
    pub fn of(self, slot: u8) -> u8 {
        self.page ^ self.slots[usize::from(slot)]
    }
}

/// Coordinates for the class of a problem's start, under a group of symmetries that fix the start. Such
/// symmetries map the class onto itself, which others might not.
///
/// A block's *offset* is a byte with the pegs on the bound holes, in the position at index 0 of the block. It
/// is the XOR of one part for the page and one for the slot.
pub struct Space<'a, W> {
    pub layout: Layout<W>,
    pub storage: Storage<'a>,
    pub partition: HolePartition,
    pub page_holes: W,
    /// Each slot's part of the offset.
    slot_offsets: [u8; 256],
    /// The pegs that each slot stands for.
    pub slot_pegs: [W; 256],
    /// The pegs on the free holes at each index.
    pub index_pegs: [W; 256],
    /// What each index changes on the bound holes.
    pub index_offsets: [u8; 256],
    /// The pegs that each value of the bound holes stands for.
    pub bound_pegs: [W; OFFSETS],
    /// How each symmetry moves slots and bits, the identity first.
    pub maps: Vec<PageSymmetry>,
    inverses: Vec<usize>,
    pub symmetries: Symmetries<W>,
    /// The parity check of each bound hole.
    checks: Vec<W>,
    /// The pegs that each bit of a slot stands for, and then each bit of an index.
    bits: [W; 16],
    /// The offset of the empty page, for an even and for an odd number of pegs.
    bases: [u8; 2],
}

impl<'a, W: Word> Space<'a, W> {
    /// `group` must fix the start of `problem`.
    pub fn new(
        problem: &Problem,
        layout: &Layout<W>,
        group: &[Symmetry],
        storage: Storage<'a>,
    ) -> Self {
        let partition = HolePartition::new(problem, layout, group);
        debug_assert!(group.iter().all(|symmetry| symmetry.fixes(problem.start())));
        let word = |&hole: &Hole| W::bit(layout.bit(hole));
        let parities = |pegs: Position| {
            let checks = partition.bound.iter().rev();
            checks.fold(0, |bits, &(_, check)| bits << 1 | ((check & pegs).len() as u8 % 2))
        };
        let offset = |&hole: &Hole| parities(hole.into());
        let start = problem.start();
        let other = problem.board().jumps().first().map_or(start, |jump| start ^ jump.holes());
        let mut bases = [parities(start), parities(other)];
        bases.rotate_left(start.len() % 2);
        let bound = partition.bound_holes();
        assert!(partition.free.len().max(partition.slot.len()) <= 8 && bound.len() <= MAX_BOUND);
        let named = partition.free.iter().chain(&bound).chain(&partition.slot);
        let inverse = |a: &Symmetry| group.iter().take_while(|b| a.then(b) != group[0]).count();
        Self {
            layout: layout.clone(),
            storage,
            page_holes: named.fold(layout.full(), |rest, hole| rest ^ word(hole)),
            slot_offsets: linear(partition.slot.iter().map(offset)),
            slot_pegs: linear(partition.slot.iter().map(word)),
            index_pegs: linear(partition.free.iter().map(word)),
            index_offsets: linear(partition.free.iter().map(offset)),
            bound_pegs: linear(bound.iter().map(word)),
            maps: group.iter().map(|symmetry| PageSymmetry::new(&partition, symmetry)).collect(),
            inverses: group.iter().map(inverse).collect(),
            symmetries: Symmetries::new(layout, group),
            checks: partition.bound.iter().map(|&(_, check)| layout.pack(check)).collect(),
            bits: std::array::from_fn(|at| {
                [&partition.slot, &partition.free][at / 8].get(at % 8).map_or(W::ZERO, word)
            }),
            bases,
            partition,
        }
    }

    /// About how many pages a level has at most.
    pub fn most_pages(&self) -> f64 {
        f64::from(self.page_holes.count()).exp2() / self.maps.len() as f64
    }

    /// The offsets of the page `key`, among positions of `pegs` pegs.
    #[inline(always)]
    pub fn offsets(&self, key: W, pegs: usize) -> Offsets<'_> {
        let checks = self.checks.iter().rev();
        let parities = checks.fold(0, |bits, &check| bits << 1 | ((check & key).count() as u8 % 2));
        Offsets { page: self.bases[pegs % 2] ^ parities, slots: &self.slot_offsets }
    }

    /// The position at these coordinates, on a page with these `offsets`.
    pub fn position(&self, key: W, offsets: Offsets, slot: u8, index: u8) -> W {
        let bound = offsets.of(slot) ^ self.index_offsets[usize::from(index)];
        let (slot, index) = (usize::from(slot), usize::from(index));
        key | self.slot_pegs[slot] | self.index_pegs[index] | self.bound_pegs[usize::from(bound)]
    }

    /// The key, slot and index of `position`.
    pub fn coordinates(&self, position: Position) -> (W, u8, u8) {
        let key = self.layout.pack(position) & self.page_holes;
        (key, gather(&self.partition.slot, position), gather(&self.partition.free, position))
    }

    /// Whether the bound holes of `position` hold the pegs that its other holes imply. If they do not, it is
    /// outside the class, and its coordinates are those of another position.
    #[inline(always)]
    pub fn has_coordinates(&self, position: W) -> bool {
        self.offsets(position, position.count() as usize).page == 0
    }

    /// The image of `position` under the symmetry with this number.
    #[inline]
    pub fn image(&self, position: W, symmetry: usize) -> W {
        let image = symmetry.checked_sub(1).and_then(|i| self.symmetries.images(position).nth(i));
        image.unwrap_or(position)
    }

    /// The key, slot and index of the image of `position` that a level stores.
    #[inline(always)]
    pub fn stored_at(&self, position: W) -> (W, u8, u8) {
        let (mut key, mut stored) = (position & self.page_holes, position);
        self.symmetries.for_each_image(
            position,
            #[inline(always)]
            |image| {
                let other = image & self.page_holes;
                (key, stored) = select_unpredictable(other < key, (other, image), (key, stored));
            },
        );
        let mut bytes = 0u16;
        for (at, &bit) in self.bits.iter().enumerate() {
            bytes |= u16::from(stored.intersects(bit)) << at;
        }
        (key, bytes as u8, (bytes >> 8) as u8)
    }

    /// The least image of `key`, and the number of a symmetry that gives it: 0 if `key` is least.
    #[inline]
    pub fn least(&self, key: W) -> (W, usize) {
        let images = self.symmetries.images(key).zip(1..);
        images.fold((key, 0), |least, image| if image.0 < least.0 { image } else { least })
    }

    /// The inverse of the symmetry with this number.
    pub fn undo(&self, symmetry: usize) -> &PageSymmetry {
        &self.maps[self.inverses[symmetry]]
    }

    /// The symmetries other than the identity that map the page `key` onto itself.
    pub fn stabiliser(&self, key: W) -> impl Iterator<Item = &PageSymmetry> {
        let images = self.symmetries.images(key).zip(&self.maps[1..]);
        images.filter_map(move |(image, map)| (image == key).then_some(map))
    }
}
