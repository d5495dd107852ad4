//! Sets of positions, one peg count at a time, stored and played 256 positions at once.
//!
//! A *block* is 256 bits, one for each position, and a *page* is up to 256 blocks. The holes are split into
//! three parts, and the symmetries in use map each part onto itself:
//!
//! ```text
//! page holes   their pegs are the key of a page; only the least image of a key is stored
//! slot holes   up to 8: their pegs pick one of the page's blocks; empty blocks are not stored
//! inner holes  up to 8 free ones pick a bit of the block; the class and the peg count fix the rest
//! ```
//!
//! The inner holes that are not free are called *bound*. A set is thus a bitmap of the class where it is
//! dense, and a hash table where it is sparse. A jump changes the same three holes wherever it is legal, so
//! on a block it is a mask and then an XOR of every bit's index with one constant.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod block;
mod flips;
mod level;
mod page;
mod page_symmetry;
mod pagoda_filter;
mod partition;
mod position_list;
mod reader;
mod space;
mod traces;
mod ways;

pub use flips::Transition;
pub use level::{Keep, Level};
pub use pagoda_filter::learn_filter;
pub use partition::HolePartition;
pub use reader::{LevelReader, RowReader};
pub use space::Space;
pub use traces::Traces;
pub use ways::{RowShape, RowTable, sum_of_records};
