//! Solutions in stages that a person can learn.
