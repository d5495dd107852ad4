//! What can still be done where a problem is impossible.
