//! Gives several open questions a slice of time each, and a longer slice in each later round.
//!
//! One very hard question then cannot keep the easy ones from being answered. A search cannot be resumed,
//! so each round starts afresh, and the slices must grow quickly for little time to be wasted.

use std::time::Duration;

use crate::runtime::{Budget, Limit};

/// Slices that begin with `first`, each `factor` times as long as the one before.
pub fn growing(first: Duration, factor: u32) -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(first), move |slice| slice.checked_mul(factor))
}

/// Runs one round for each of `slices`. A round calls `ask` with each question in order, and with the
/// round's slice. `ask` returns whether the question should be asked again in the next round.
///
/// Returns the questions that are left after the last round. Fails once `ask` fails or `budget` runs out.
pub fn in_rounds<Q: Copy, E: From<Limit>>(
    mut questions: Vec<Q>,
    slices: impl IntoIterator<Item = Duration>,
    budget: &Budget,
    mut ask: impl FnMut(Q, Duration) -> Result<bool, E>,
) -> Result<Vec<Q>, E> {
    for slice in slices {
        for question in std::mem::take(&mut questions) {
            budget.check()?;
            if ask(question, slice)? {
                questions.push(question);
            }
        }
    }
    budget.check()?;
    Ok(questions)
}
