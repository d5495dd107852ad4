//! Looking up many positions at once. Each thread sorts its share by page, so that it reads a page only once.

use super::tables::Tables;
use super::{PositionKind, Prospects};
use crate::count::Natural;
use crate::count::sets::{LevelReader, RowReader};
use crate::count::storage::Storage;
use crate::count::tuning::{CHECK_EVERY, LOOK_UP_EFFORT, MAX_LOOK_UPS_SORTED};
use crate::error::Result;
use crate::game::{Jump, Position};
use crate::runtime::{Budget, RunError, RunResult};
use crate::word::Word;

/// The readers that one thread needs for the positions of one peg count. Each is `None` if its level is empty
/// or is not kept.
pub struct Readers<'t, W> {
    tables: &'t Tables<'t, W>,
    winning: Option<LevelReader<'t, W>>,
    reachable: Option<LevelReader<'t, W>>,
    /// The winning positions with one peg less.
    below: Option<LevelReader<'t, W>>,
    rows: Option<RowReader<'t, W>>,
    /// Room for the winning jumps of one position.
    jumps: Vec<Jump>,
}

/// Returns what `answer` says of each of `positions`, or `None` for one that has a peg off the board.
pub fn each<W: Word, T: Clone + Send>(
    tables: &Tables<W>,
    positions: &[Position],
    budget: &Budget,
    answer: impl Fn(&mut Readers<W>, W) -> Result<Option<T>> + Sync,
) -> RunResult<Vec<Option<T>>> {
    let (space, full) = (&tables.narrow, tables.narrow.layout.board().full());
    let threads = Storage { budget, work: None }.threads(positions.len() * LOOK_UP_EFFORT);
    let share = positions.len().div_ceil(threads).clamp(1, MAX_LOOK_UPS_SORTED);
    let mut answers = vec![None; positions.len()];
    let jobs = positions.chunks(share).zip(answers.chunks_mut(share));
    budget.parallel(threads, jobs, |jobs| {
        for (positions, answers) in jobs {
            let on_board =
                positions.iter().zip(0u32..).filter(|(it, _)| it.without(full).is_empty());
            let mut order = Vec::from_iter(on_board.map(|(&position, at)| {
                let word = space.layout.pack(position);
                (word.count(), space.stored_at(word).0, word, at)
            }));
            order.sort_unstable_by_key(|&(pegs, key, ..)| (pegs, key));
            for level in order.chunk_by(|a, b| a.0 == b.0) {
                let mut readers = Readers::new(tables, level[0].0 as usize, budget);
                for part in level.chunks(CHECK_EVERY) {
                    for &(.., word, at) in part {
                        answers[at as usize] = answer(&mut readers, word)?;
                    }
                    budget.spend(part.len() as u64)?;
                }
            }
        }
        Ok::<_, RunError>(())
    })?;
    Ok(answers)
}

impl<'t, W: Word> Readers<'t, W> {
    fn new(tables: &'t Tables<'t, W>, pegs: usize, budget: &'t Budget) -> Self {
        let winning = |pegs| tables.set(PositionKind::Winning).reader(pegs, budget);
        let storage = Storage { budget, ..tables.narrow.storage };
        let rows = tables.rows.get(pegs).and_then(Option::as_ref);
        Self {
            tables,
            jumps: tables.narrow.layout.board().jumps().to_vec(),
            winning: winning(pegs),
            reachable: tables.set(PositionKind::Lost).reader(pegs, budget),
            below: pegs.checked_sub(1).and_then(winning),
            rows: rows.and_then(|rows| Some(RowReader::new(winning(pegs)?, rows, storage))),
        }
    }

    /// Whether `position` wins, if it is reachable. The winning levels hold only reachable positions, so they
    /// say nothing of any other.
    pub fn wins(&mut self, position: W, is_reachable: bool) -> Result<Option<bool>> {
        if contains(&mut self.winning, position)? {
            return Ok(Some(true));
        }
        Ok((is_reachable || contains(&mut self.reachable, position)?).then_some(false))
    }

    pub fn prospects(&mut self, position: W, is_reachable: bool) -> Result<Option<Prospects>> {
        let Some(winning) = self.wins(position, is_reachable)? else { return Ok(None) };
        let (mut winning_jumps, mut row) = (Vec::new(), Default::default());
        if winning {
            let (layout, mut read, mut found) = (&self.tables.narrow.layout, Ok(()), 0);
            layout.for_each_successor(position, |step| {
                // Nothing branches on the answer, so the waits for the pages of several jumps overlap.
                self.jumps[found] = layout.board().jumps()[step.jump];
                match contains(&mut self.below, step.position) {
                    Ok(wins) => found += usize::from(wins),
                    Err(error) => read = Err(error),
                }
            });
            read?;
            winning_jumps = self.jumps[..found].to_vec();
            winning_jumps.sort_unstable();
            row = self.rows.as_mut().expect("a game that gives labels keeps rows").row(position)?;
        }
        let solutions = self.tables.has_solutions.then_some(Natural(row.0));
        Ok(Some(Prospects { winning, winning_jumps, chance: row.1, solutions }))
    }
}

#[inline]
fn contains<W: Word>(level: &mut Option<LevelReader<W>>, position: W) -> Result<bool> {
    level.as_mut().map_or(Ok(false), |level| level.contains(position))
}
