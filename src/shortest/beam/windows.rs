//! The patterns of a position, seen through a window around each hole.
//!
//! A window is a hole and those that touch it, so it has at most 512 patterns of pegs. A jump changes
//! about a dozen windows, and so a position is scored from its parent by that many look-ups.

use super::shape::{Features, features};
use crate::bitboard::Layout;
use crate::game::{Board, Hole, Lattice, Position};
use crate::shortest::model::minimal_regions;
use crate::word::Word;

/// A window's number, and the bits of its pattern that change.
pub type Change = (u16, u16);

pub struct Window {
    /// The number of this window's empty pattern, where the patterns of all windows are numbered together.
    /// The number of any other pattern is this with the pegs in its low bits.
    pub empty: u32,
    /// The bit of a pattern that stands for the window's central hole.
    pub centre: u16,
    pub features: Vec<Features>,
}

pub struct Windows {
    /// One for each hole.
    pub all: Vec<Window>,
    /// One more than the last pattern's number.
    pub patterns: usize,
    /// For each bit of a position, the windows that change when a peg comes or goes there.
    pub of_bit: Vec<Vec<Change>>,
    /// The changes that each of the board's jumps makes. The lists are padded to the same length, a multiple
    /// of four, so that the processor can predict where the loop over them ends.
    pub of_jump: Vec<Vec<Change>>,
}

impl Windows {
    /// About the memory that the windows of `board` take, with the tables that beams keep for each jump.
    pub fn bytes(board: &Board) -> usize {
        /// The changes that a jump makes to the windows, and its holes as words for each side.
        const BYTES_PER_JUMP: usize = 300;
        let patterns: usize = board.holes().map(|hole| 1 << around(board, hole).len()).sum();
        // With no lattice, a jump may change every window.
        let changes = if board.lattice() == Lattice::None { board.hole_count() } else { 0 };
        patterns * size_of::<Features>()
            + board.jumps().len() * (BYTES_PER_JUMP + changes * size_of::<Change>())
    }

    pub fn new<W: Word>(layout: &Layout<W>) -> Self {
        let board = layout.board();
        let mut regions = minimal_regions(board, board.full());
        let (mut all, mut patterns) = (Vec::new(), 0usize);
        let mut of_bit = vec![Vec::new(); W::BITS as usize];
        for centre in board.holes() {
            let window = around(board, centre);
            for (place, hole) in window.iter().enumerate() {
                of_bit[layout.bit(hole) as usize].push((centre.index() as u16, 1 << place));
            }
            let features = features(board, centre, window, &mut regions);
            let empty = patterns.next_multiple_of(features.len());
            patterns = empty + features.len();
            let centre = 1 << window.iter().take_while(|&hole| hole != centre).count();
            all.push(Window { empty: empty as u32, centre, features });
        }
        let of_jump = board.jumps().iter().map(|jump| {
            let mut bits = vec![0; board.hole_count()];
            for hole in jump.holes().iter() {
                for &(window, bit) in &of_bit[layout.bit(hole) as usize] {
                    bits[usize::from(window)] |= bit;
                }
            }
            (0..).zip(bits).filter(|&(_, bits)| bits != 0).collect()
        });
        let mut of_jump: Vec<Vec<_>> = of_jump.collect();
        let most = of_jump.iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(4);
        of_jump.iter_mut().for_each(|changes| changes.resize(most, (0, 0)));
        Self { all, patterns, of_bit, of_jump }
    }
}

/// `centre` and up to eight of its neighbours, which on a square grid include the diagonal ones.
fn around(board: &Board, centre: Hole) -> Position {
    if board.lattice() == Lattice::None {
        let near = board.holes().filter(|&hole| board.squared_distance(centre, hole) == 1.0);
        return near.take(8).chain([centre]).collect();
    }
    let (column, row) = board.cell(centre);
    let steps = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
    let is_near = |&(x, y): &(i32, i32)| {
        let axes = board.lattice().axes();
        board.lattice() != Lattice::Triangular
            || [(x, y), (-x, -y)].iter().any(|step| *step == (0, 0) || axes.contains(step))
    };
    steps.filter(is_near).filter_map(|(x, y)| board.hole_at(column + x, row + y)).collect()
}
