//! The states of the search.

/// A position, and its *heads*: the holes where the peg in mid-move may stand. No heads at a root.
pub type State<W> = [W; 2];
