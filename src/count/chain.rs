//! A run of tables in which each is made from the one before, and only the newest is kept.

use super::storage::{PageTable, Storage, Totals};
use crate::runtime::RunResult;
use crate::word::Word;

/// Makes the tables with these `names` in turn, up to the first empty one, going on from where a run
/// before stopped. `next` gets the name, the totals so far and the newest table.
///
/// Returns the totals and the last table.
pub fn chain<'a, W: Word>(
    storage: Storage<'a>,
    names: &[String],
    mut next: impl FnMut(&str, &[Totals], Option<&PageTable<'a, W>>) -> RunResult<PageTable<'a, W>>,
) -> RunResult<(Vec<Totals>, Option<PageTable<'a, W>>)> {
    let (mut totals, mut newest, mut done) = (Vec::new(), None, 0);
    for name in names {
        let Some(table) = PageTable::load(storage, name)? else { break };
        totals.push(table.totals);
        if table.is_whole() {
            (newest, done) = (Some(table), totals.len());
        }
    }
    totals.truncate(done);
    for (i, name) in names.iter().enumerate().skip(done) {
        if totals.last().is_some_and(|last| last.pages == 0) {
            break;
        }
        let table = next(name, &totals, newest.as_ref())?;
        totals.push(table.totals);
        if let Some(old) = newest.replace(table) {
            old.retire(storage, &names[i - 1])?;
        }
    }
    Ok((totals, newest))
}
