//! The game itself: boards, positions, jumps, moves and problems. Nothing here searches.

mod board;
mod lattice;
mod line;
mod position;
mod problem;
mod reorder;
mod symmetry;

pub use board::Board;
pub use lattice::Lattice;
pub use line::{Direction, first_jumps, moves, positions};
pub use position::{Hole, Jump, MAX_HOLES, Position};
pub use problem::{Problem, Target};
pub use reorder::{join_moves, tidy};
pub use symmetry::Symmetry;
