//! The picture of a hint.
