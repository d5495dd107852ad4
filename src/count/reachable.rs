//! All play from the start, whatever the target: the positions that it reaches, and where it ends.
//!
//! A *game* is a sequence of jumps from the start to a dead end. The number of paths to each position is
//! summed from the level with one more peg, so only two levels are kept. The sum over a level's dead ends is
//! the number of games that leave its peg count.

use num_bigint::BigUint;

use super::chain::{Link, chain};
use super::counts::Wanted;
use super::forecast::forecast;
use super::sets::{Keep, Level, RowShape, Space, Transition, sum_of_records};
use super::storage::{PageTable, Totals};
use crate::game::Position;
use crate::runtime::RunResult;
use crate::word::Word;

/// The counts for one level. A count that was not wanted may be zero.
#[derive(Clone, Default)]
pub struct Reached {
    pub positions: Totals,
    pub dead_ends: Totals,
    /// The games that end here.
    pub games: BigUint,
    paths: Totals,
}

/// Counts what is `wanted` for each level, from the peg count of `start` downwards.
pub fn reachable<W: Word>(
    space: &Space<W>,
    start: Position,
    wanted: Wanted,
) -> RunResult<Vec<Reached>> {
    let (storage, forwards) = (space.storage, Transition::forwards(space));
    let backwards = wanted.games.then(|| Transition::backwards(space));
    let needs_dead_ends = wanted.dead_ends || wanted.games;
    // A link's tables are the positions of a level and, if games are counted, the paths to each of them.
    let find = |index: usize| {
        let load = |kind| PageTable::load(storage, &format!("{kind}-{}", start.len() - index));
        let Some(positions) = load("reachable")? else { return Ok(None) };
        let summary = Reached { positions: positions.totals, ..Reached::default() };
        let mut link = Link { tables: vec![positions], summary };
        if needs_dead_ends {
            let Some(ends) = load("dead-ends")? else { return Ok(None) };
            link.summary.dead_ends = ends.totals;
        }
        if wanted.games {
            let (Some(paths), Some(sums)) = (load("paths")?, load("games")?) else {
                return Ok(None);
            };
            link.summary.games = sum_of_records(&sums, storage.budget)?;
            link.summary.paths = paths.totals;
            link.tables.push(paths);
        }
        Ok(Some(link))
    };
    let next = |before: &[Reached], above: &[PageTable<W>]| {
        let pegs = start.len() - before.len();
        let name = |kind| format!("{kind}-{pegs}");
        let upper = above.first().map(|table| Level { pegs: pegs + 1, table });
        let positions = match upper {
            None => Level::of(space, &name("reachable"), &[start])?,
            Some(upper) => {
                forecast(space, &Vec::from_iter(before.iter().map(|it| it.positions)), pegs)?;
                upper.step(space, &name("reachable"), (&forwards, Keep::All))?
            }
        };
        let summary = Reached { positions: positions.totals, ..Reached::default() };
        let mut link = Link { tables: vec![positions], summary };
        if needs_dead_ends {
            let level = Level { pegs, table: &link.tables[0] };
            let ends = level.dead_ends(space, &name("dead-ends"), &forwards)?;
            link.summary.dead_ends = ends.totals;
            if let Some(backwards) = &backwards {
                storage.announce("games", pegs);
                let totals = Vec::from_iter(before.iter().map(|it| it.paths));
                let shape = |levels: usize| {
                    RowShape::after(&totals[..levels], true, false, space.layout.board())
                };
                let rows = upper.map(|upper| (upper, &above[1], shape(totals.len() - 1)));
                let shape = shape(totals.len());
                let paths = shape.build((space, backwards), &name("paths"), level, rows)?;
                let sums = shape.sums(space, &name("games"), (level, &paths), &ends)?;
                link.summary.games = sum_of_records(&sums, storage.budget)?;
                link.summary.paths = paths.totals;
                link.tables.push(paths);
            }
        }
        Ok(link)
    };
    Ok(chain(storage, start.len(), find, next)?.0)
}
