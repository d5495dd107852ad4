//! The positions that legal jumps reach from the start.

use super::chain::chain;
use super::forecast::forecast;
use super::sets::{Keep, Level, Space, Transition};
use super::storage::Totals;
use crate::game::Position;
use crate::runtime::RunResult;
use crate::word::Word;

/// The totals of each level, from `start` down.
pub fn reachable<W: Word>(space: &Space<W>, start: Position) -> RunResult<Vec<Totals>> {
    let transition = Transition::forwards(space);
    let names: Vec<_> = (1..=start.len()).rev().map(|pegs| format!("reachable-{pegs}")).collect();
    let (totals, _) = chain(space.storage, &names, |name, before, table| {
        let Some(table) = table else { return Level::of(space, name, &[start]) };
        let level = Level { pegs: start.len() + 1 - before.len(), table };
        forecast(space, before, level.pegs - 1)?;
        level.step(space, name, (&transition, Keep::All))
    })?;
    Ok(totals)
}
