//! Holes, jumps and positions. Their numbering does not depend on the bit layout that a search uses.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::error::{Result, bail};
use crate::word::{U256, Word};

/// The most holes that a board may have: the bits of the widest word.
pub const MAX_HOLES: usize = 256;

/// Fails unless a board may have this many `holes`.
pub fn check_hole_count(holes: usize) -> Result<()> {
    match holes {
        0 => bail!("the board has no holes"),
        1..=MAX_HOLES => Ok(()),
        _ => bail!(kind = TooLarge, "the board has {holes} holes; the limit is {MAX_HOLES}"),
    }
}

/// A hole of a board. Holes are numbered from 0 in reading order: row by row from the top left or, on a
/// board with no lattice, by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(u8);

impl Hole {
    pub(crate) fn new(index: usize) -> Self {
        assert!(index < MAX_HOLES);
        Self(index as u8)
    }

    /// The hole's number in reading order, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One peg's jump over one neighbour, which leaves the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    /// Where the peg starts.
    pub from: Hole,
    /// The peg that it removes.
    pub over: Hole,
    /// Where it lands.
    pub to: Hole,
}

impl Jump {
    /// The two jumps along a line of three holes.
    pub(crate) fn both_ways([first, over, last]: [Hole; 3]) -> [Self; 2] {
        [Self { from: first, over, to: last }, Self { from: last, over, to: first }]
    }

    /// The three holes that the jump changes.
    pub(crate) fn holes(self) -> Position {
        [self.from, self.over, self.to].into_iter().collect()
    }

    /// The holes that make the jump illegal among `pegs`: an empty `from` or `over`, or a full `to`.
    pub(crate) fn obstacles(self, pegs: Position) -> Position {
        (pegs & self.holes()) ^ self.from.into() ^ self.over.into()
    }
}

/// A set of holes: usually those that hold a peg.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(U256);

impl Position {
    /// Whether `hole` is in the set.
    pub fn contains(self, hole: Hole) -> bool {
        self.0.has(hole.0.into())
    }

    /// The number of pegs.
    pub fn len(self) -> usize {
        self.0.count() as usize
    }

    /// Whether there is no peg.
    pub fn is_empty(self) -> bool {
        self.0 == U256::ZERO
    }

    /// The holes, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Hole> + Clone {
        self.0.members().map(Hole::new)
    }

    /// The holes of this set that are not in `other`.
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0))
    }

    /// Whether this set and `other` have a hole in common.
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0.intersects(other.0)
    }

    /// The set that has hole `i` if `limb` has bit `i`. A *limb* is 64 bits of a wider number.
    pub(crate) fn from_low_limb(limb: u64) -> Self {
        Self(U256::from_limbs(|at| if at == 0 { limb } else { 0 }))
    }

    /// The reverse of [`limbs`](Self::limbs).
    #[cfg(feature = "cli")]
    pub(crate) fn from_limbs(limb: impl FnMut(usize) -> u64) -> Self {
        Self(U256::from_limbs(limb))
    }

    /// The set as 64-bit limbs, lowest first, in which bit `i` stands for hole `i`.
    pub(crate) fn limbs(self) -> [u64; U256::LIMBS] {
        std::array::from_fn(|limb| self.0.limb(limb))
    }

    /// The position after `jumps` or, if they have led here, the position before them. Nothing is checked.
    pub(crate) fn flipped_by(self, jumps: &[Jump]) -> Self {
        jumps.iter().fold(self, |pegs, jump| pegs ^ jump.holes())
    }

    /// The position after `jump`, or `None` if it is illegal here.
    pub fn play(self, jump: Jump) -> Option<Self> {
        let legal = self.contains(jump.from) && self.contains(jump.over) && !self.contains(jump.to);
        legal.then(|| self ^ jump.holes())
    }
}

impl From<Hole> for Position {
    fn from(hole: Hole) -> Self {
        Self(U256::bit(hole.0.into()))
    }
}

impl FromIterator<Hole> for Position {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        holes.into_iter().fold(Self::default(), |set, hole| set | hole.into())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Hole::index)).finish()
    }
}

macro_rules! set_operation {
    ($op:ident $method:ident) => {
        impl $op for Position {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

set_operation!(BitAnd bitand);
set_operation!(BitOr bitor);
set_operation!(BitXor bitxor);
