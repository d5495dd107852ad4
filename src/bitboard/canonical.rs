//! The least image of a position under a group of symmetries.

use super::layout::Layout;
use crate::game::Symmetry;
use crate::word::Word;

/// A group of symmetries, applied to words by table look-up, a byte at a time.
#[derive(Clone, Debug)]
pub struct Symmetries<W> {
    /// The bytes of a word that hold any hole.
    bytes: usize,
    /// For each symmetry but the identity and each byte, the image of each value of that byte.
    tables: Vec<[W; 256]>,
}

impl<W: Word> Symmetries<W> {
    /// Tables for `group`, which must be a group with the identity first.
    pub fn new(layout: &Layout<W>, group: &[Symmetry]) -> Self {
        debug_assert!(group[0].then(&group[0]) == group[0], "the identity comes first");
        debug_assert!(group.iter().all(|a| group.iter().all(|b| group.contains(&a.then(b)))));
        let bytes = used_bytes(layout);
        let mut tables = Vec::with_capacity(bytes * (group.len() - 1));
        for symmetry in group.iter().skip(1) {
            for byte in 0..bytes as u32 {
                let mut table = [W::ZERO; 256];
                for (place, bit) in (8 * byte..8 * byte + 8).enumerate() {
                    let image = match layout.full().has(bit) {
                        true => W::bit(layout.bit(symmetry.hole(layout.hole(bit)))),
                        false => W::ZERO,
                    };
                    let (without, with) = table.split_at_mut(1 << place);
                    with.iter_mut().zip(without).for_each(|(new, old)| *new = *old | image);
                }
                tables.push(table);
            }
        }
        Self { bytes, tables }
    }

    /// The memory that the tables for `group` take.
    pub fn bytes(layout: &Layout<W>, group: &[Symmetry]) -> usize {
        (group.len() - 1) * used_bytes(layout) * size_of::<[W; 256]>()
    }

    pub fn order(&self) -> usize {
        1 + self.tables.len() / self.bytes
    }

    /// The images of `word` under each symmetry but the identity, in the group's order.
    #[inline(always)]
    pub fn images(&self, word: W) -> impl Iterator<Item = W> {
        self.tables.chunks_exact(self.bytes).map(move |tables| Self::image(tables, word))
    }

    #[inline(always)]
    fn image(tables: &[[W; 256]], word: W) -> W {
        let mut image = W::ZERO;
        for i in 0..tables.len().min(8 * W::LIMBS) {
            image |= tables[i][usize::from(word.byte(i))];
        }
        image
    }

    /// Calls `visit` with each of the [`images`](Self::images) of `word`. This is the form for hot loops: `fold`
    /// is not inlined into the callers' vector code, and `chunks_exact` divides.
    #[inline(always)]
    pub fn for_each_image(&self, word: W, mut visit: impl FnMut(W)) {
        let mut rest = &self.tables[..];
        while let Some((tables, others)) = rest.split_at_checked(self.bytes) {
            visit(Self::image(tables, word));
            rest = others;
        }
    }

    /// The least image of `word`: the same for all positions that the group maps onto each other.
    #[inline(always)]
    pub fn canonical(&self, word: W) -> W {
        let mut least = word;
        self.for_each_image(
            word,
            #[inline(always)]
            |image| least = least.min(image),
        );
        least
    }
}

/// The bytes of a word, from the low end, that hold all the holes.
fn used_bytes<W: Word>(layout: &Layout<W>) -> usize {
    layout.full().ones().last().map_or(1, |top| top as usize / 8 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Lattice, Position};
    use crate::testing::{CENTRAL, Random, problem};

    #[test]
    fn the_canonical_form_is_the_least_image() {
        let board = problem(CENTRAL, "any", Lattice::Square).board().clone();
        let layout = Layout::<u64>::new(&board);
        let symmetries = Symmetries::new(&layout, board.symmetries());
        let mut random = Random::new(2);
        for _ in 0..200 {
            let pegs: Position = board.holes().filter(|_| random.below(2) == 0).collect();
            let least = board.symmetries().iter().map(|s| layout.pack(s.position(pegs))).min();
            assert_eq!(Some(symmetries.canonical(layout.pack(pegs))), least);
        }
    }
}
