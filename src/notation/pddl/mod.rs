//! Problems and plans of the planning competitions' `pegsol` domains.

mod read;
mod write;

pub use read::{is_pddl, read};

/// What a plan needs to know of the file that its problem came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Planning {
    /// The object that stands for each hole.
    locations: Vec<String>,
    domain: Domain,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Domain {
    /// Jumps make up moves, and a plan costs its number of moves.
    #[default]
    Sequential,
    /// Each jump takes one unit of time, and jumps that share no hole may overlap.
    Temporal,
    /// The facts are those of the game, but the actions are not known.
    Other(String),
}
