//! The positions that legal jumps reach from the start.

use super::chain::chain;
use super::forecast::forecast;
use super::sets::{Keep, Level, Space, Transition};
use super::storage::{Storage, Totals};
use crate::game::Position;
use crate::runtime::RunError;
use crate::word::Word;

/// The totals of each level, from `start` down.
pub fn reachable<W: Word>(
    space: &Space<W>,
    start: Position,
    storage: Storage,
) -> Result<Vec<Totals>, RunError> {
    let transition = Transition::forwards(space);
    let names: Vec<_> = (1..=start.len()).rev().map(|pegs| format!("reachable-{pegs}")).collect();
    let (summaries, _) = chain(storage, &names, |name, before, table| {
        let Some(table) = table else { return Level::of(space, storage, name, &[start]) };
        let level = Level { pegs: start.len() + 1 - before.len(), table };
        forecast(space, before, level.pegs - 1, storage)?;
        level.step(space, storage, name, (&transition, Keep::All))
    })?;
    Ok(summaries)
}
