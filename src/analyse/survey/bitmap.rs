//! The lengths of all games on a small board at once, with one bit for each of its positions.
//!
//! Bit `p` stands for the position that has hole `i` if the number `p` has bit `i`. Let set `t` hold the positions
//! from which some play of exactly `t` jumps ends with no legal jump. Set 0 is the dead ends, and set `t + 1` is the
//! positions that have a jump into set `t`. A jump adds the same number to every position where it is legal, so
//! taking it back is one shift of the bitmap and one mask.
//!
//! The first six holes pick a bit of a word, the next three a word of a *block*, and the rest pick the block.

use std::ops::RangeInclusive;

use crate::game::{Board, Hole, Jump, Position};
use crate::runtime::{Budget, Limit, with_isa};

/// The most holes of a board. Its two bitmaps then take 2 MB each.
pub const MAX_HOLES: usize = 24;
const WORD_HOLES: usize = 6;
const BLOCK_HOLES: usize = 9;
/// The words of a block. A bitmap has as many unused words at each end, since a shifted block may overhang it.
const LANES: usize = 1 << (BLOCK_HOLES - WORD_HOLES);

type Block = [u64; LANES];

/// For each of the first nine holes, the positions of a block that have a peg there.
const PEG_ON: [Block; BLOCK_HOLES] = {
    let (mut blocks, mut position) = ([[0; LANES]; BLOCK_HOLES], 0);
    while position < 1 << BLOCK_HOLES {
        let mut hole = 0;
        while hole < BLOCK_HOLES {
            blocks[hole][position / 64] |= (position as u64 >> hole & 1) << (position % 64);
            hole += 1;
        }
        position += 1;
    }
    blocks
};

/// A jump, as it acts on a bitmap.
struct Shift {
    /// The positions of a block where the first nine holes allow it.
    mask: Block,
    /// What it adds to the number of a position's word, and to the number of its bit in that word.
    words: isize,
    bits: u32,
    /// It is legal in the blocks whose numbers have the bits `wanted` among the bits `tested`.
    tested: usize,
    wanted: usize,
}

impl Shift {
    #[inline(always)]
    fn of(jump: Jump) -> Self {
        let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| hole.index());
        let (taken, landing) = (1isize << from | 1 << over, 1isize << to);
        let mut mask = [!0; LANES];
        for (hole, flip) in [(from, 0), (over, 0), (to, !0)] {
            if let Some(pegs) = PEG_ON.get(hole) {
                mask = std::array::from_fn(|lane| mask[lane] & (pegs[lane] ^ flip));
            }
        }
        let (words, bits) =
            ((landing >> WORD_HOLES) - (taken >> WORD_HOLES), (landing - taken) & 63);
        let [tested, wanted] = [taken | landing, taken].map(|holes| holes as usize >> BLOCK_HOLES);
        Self { mask, words, bits: bits as u32, tested, wanted }
    }
}

/// For each of `starts`, the fewest and the most pegs that a game can leave when no jump is legal any more.
pub fn pegs_left(
    board: &Board,
    starts: &[Position],
    budget: &Budget,
) -> Result<Vec<RangeInclusive<usize>>, Limit> {
    assert!(board.hole_count() <= MAX_HOLES);
    let words = (1 << board.hole_count().max(BLOCK_HOLES) >> WORD_HOLES) + 2 * LANES;
    let _memory =
        budget.reserve(2 * words * size_of::<u64>() + board.jumps().len() * size_of::<Shift>())?;
    let (mut set, mut next) = (vec![!0; words], vec![0; words]);
    let mut left = vec![(usize::MAX, 0); starts.len()];
    let starts =
        Vec::from_iter(starts.iter().map(|start| (start.limbs()[0] as usize, start.len())));
    let most_pegs = starts.iter().map(|start| start.1).max().unwrap_or(0);
    // Jumps that test the same blocks go together, so that each block is written once for all of them.
    let mut jumps = board.jumps().to_vec();
    if board.hole_count() > BLOCK_HOLES {
        jumps.sort_unstable_by_key(|jump| {
            let high = |hole: Hole| 1usize << hole.index() >> BLOCK_HOLES;
            (high(jump.from) | high(jump.over)) << 16 | high(jump.to)
        });
    }
    with_isa!(budget.isa, || {
        let mut shifts = Vec::with_capacity(jumps.len());
        for &jump in &jumps {
            shifts.push(Shift::of(jump));
        }
        let groups =
            Vec::from_iter(shifts.chunk_by(|a, b| (a.tested, a.wanted) == (b.tested, b.wanted)));
        for played in 0..most_pegs.max(1) {
            take_back(&groups, &set, &mut next, budget)?;
            if played == 0 {
                // The set was all positions, so these are now the ones that have a jump.
                next.iter_mut().for_each(|word| *word = !*word);
            }
            std::mem::swap(&mut set, &mut next);
            for (&(start, pegs), (fewest, most)) in starts.iter().zip(&mut left) {
                if set[LANES + start / 64] >> (start % 64) & 1 == 1 {
                    (*fewest, *most) = (pegs - played, (pegs - played).max(*most));
                }
            }
        }
        Ok(left.iter().map(|&(fewest, most)| fewest..=most).collect())
    })
}

/// Sets `earlier` to the positions that have a jump into `set`.
#[inline(always)]
fn take_back(
    groups: &[&[Shift]],
    set: &[u64],
    earlier: &mut [u64],
    budget: &Budget,
) -> Result<(), Limit> {
    earlier.fill(0);
    let blocks = set.len() / LANES - 2;
    for group in groups {
        budget.check()?;
        let (free, mut rest) = ((blocks - 1) & !group[0].tested, 0);
        loop {
            let first = LANES * (1 + (rest | group[0].wanted));
            let out: &mut Block = earlier[first..].first_chunk_mut().expect("the block is there");
            let mut found = *out;
            for shift in *group {
                let source = &set[first.wrapping_add_signed(shift.words)..];
                let later: &Block = source.first_chunk().expect("the bitmap is padded");
                for lane in 0..LANES {
                    found[lane] |= later[lane].rotate_right(shift.bits) & shift.mask[lane];
                }
            }
            *out = found;
            // This counts through the numbers that have only the bits `free`.
            rest = rest.wrapping_sub(free) & free;
            if rest == 0 {
                break;
            }
        }
    }
    Ok(())
}
