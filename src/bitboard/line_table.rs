//! Which lines a set of holes meets, looked up four holes at a time. It serves boards with no lattice.

use std::sync::Arc;

use crate::game::Jump;
use crate::word::Word;

/// A table for as many lines as a word has bits, on a board whose hole `i` has bit `i`. Cheap to clone.
#[derive(Clone, Debug)]
pub struct LineTable<W> {
    /// For each byte of a position, each half of that byte and each value of that half: what it meets.
    meetings: Arc<[[[[W; 3]; 16]; 2]]>,
}

impl<W: Word> LineTable<W> {
    pub fn new(hole_count: usize, lines: &[Jump]) -> Self {
        let mut meetings = vec![[[[W::ZERO; 3]; 16]; 2]; hole_count.div_ceil(8)];
        for (bit, line) in lines.iter().enumerate() {
            for (place, hole) in [line.from, line.over, line.to].into_iter().enumerate() {
                let hole = hole.index();
                meetings[hole / 8][hole / 4 % 2][1 << (hole % 4)][place] |= W::bit(bit as u32);
            }
        }
        for half in meetings.as_flattened_mut() {
            for value in 1..16 {
                let rest = value & (value - 1);
                half[value] = [0, 1, 2].map(|place| half[rest][place] | half[value ^ rest][place]);
            }
        }
        Self { meetings: meetings.into() }
    }

    /// The lines whose first hole is one of `holes`, those whose middle is, and those whose last hole is.
    ///
    /// It is not inlined, so that it takes no room in the loops that lattices run too.
    #[inline(never)]
    pub fn meeting(&self, holes: W) -> [W; 3] {
        let mut met = [W::ZERO; 3];
        for (index, [low, high]) in self.meetings.iter().enumerate().take(8 * W::LIMBS) {
            let byte = usize::from(holes.byte(index));
            for (place, met) in met.iter_mut().enumerate() {
                *met |= low[byte % 16][place] | high[byte / 16][place];
            }
        }
        met
    }
}
