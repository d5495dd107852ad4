//! The positions that lie on a solution, found from both ends.
//!
//! One side grows forwards from the start and the other backwards from the target, each thinned by pagodas,
//! until they are one jump apart. A position wins if a jump joins it to the other side across that gap. A
//! sweep from the gap back to each end then keeps the positions that a jump joins to a winning one.

use num_bigint::BigUint;

use super::chain::{Link, chain};
use super::forecast::forecast;
use super::sets::{Keep, Level, RowShape, RowTable, Space, Traces, Transition, learn_filter};
use super::storage::{PageTable, Totals};
use crate::game::{Direction, Position};
use crate::prune::{LANES, PagodaLearner};
use crate::runtime::{RunError, RunResult};
use crate::word::Word;

/// The levels grown from one end of the game. Each includes all the winning positions of its peg count.
struct Half<'a, W> {
    direction: Direction,
    transition: &'a Transition<W>,
    learner: PagodaLearner<'a, W>,
    /// The peg count of the newest level.
    pegs: usize,
    tables: Vec<PageTable<'a, W>>,
}

impl<'a, W: Word> Half<'a, W> {
    fn newest(&self) -> Level<'_, W> {
        Level { pegs: self.pegs, table: &self.tables[self.tables.len() - 1] }
    }

    /// Adds a level. About `steps` more are to come.
    fn grow(&mut self, space: &Space<'a, W>, steps: usize) -> RunResult {
        let level = Level { pegs: self.pegs, table: &self.tables[self.tables.len() - 1] };
        let pegs = (self.transition.pegs)(0, self.pegs);
        let name = level_name(self.direction, pegs);
        let table = PageTable::load_or(space.storage, &name, || {
            let totals: Vec<_> = self.tables.iter().map(|table| table.totals).collect();
            forecast(space, &totals, steps)?;
            let filter = learn_filter(&mut self.learner, space, level, self.direction)?;
            let keep = filter.as_ref().map_or(Keep::All, Keep::Unless);
            level.step(space, &name, (self.transition, keep))
        })?;
        self.tables.push(table);
        self.pegs = pegs;
        Ok(())
    }
}

fn level_name(direction: Direction, pegs: usize) -> String {
    format!("{}-{pegs}", if direction == Direction::Forward { "forwards" } else { "backwards" })
}

/// The name of the table with the rows of the winning level of `pegs` pegs.
fn rows_name(solutions: bool, chance: bool, pegs: usize) -> String {
    let kinds = ["chance", "ways", "ways-and-chance"];
    format!("{}-{pegs}", kinds[usize::from(solutions) << usize::from(chance)])
}

pub struct Winning<'s, 'a, W> {
    space: &'s Space<'a, W>,
    forwards: Transition<W>,
    /// The totals of each winning level, by peg count.
    pub totals: Vec<Totals>,
    /// The winning levels by peg count. A level is `None` if it is empty or was not kept.
    pub tables: Vec<Option<PageTable<'a, W>>>,
}

impl<'s, 'a, W: Word> Winning<'s, 'a, W> {
    /// Finds the positions on solutions from `start` to `goals`. The goals must be in the class of `start`
    /// and have no more pegs. If `keep` is set, the levels stay for [`ways`](Self::ways) and
    /// [`distinct`](Self::distinct).
    pub fn find(
        space: &'s Space<'a, W>,
        start: Position,
        goals: &[Position],
        keep: bool,
    ) -> RunResult<Self> {
        let (top, bottom) = (start.len(), goals[0].len());
        let (forwards, backwards) = (Transition::forwards(space), Transition::backwards(space));
        let (totals, tables) =
            (vec![Totals::default(); top + 1], (0..=top).map(|_| None).collect());
        let mut all = Self { space, forwards: forwards.clone(), totals, tables };
        if top == bottom {
            if goals.contains(&start) {
                all.insert(top, Level::of(space, "winning-end", &[start])?);
            }
            return Ok(all);
        }
        let (board, holes) = (space.layout.board(), space.layout.board().hole_count());
        let half = |direction, transition, roots: &[Position], other_end: &[Position]| {
            let pegs = roots[0].len();
            let table = Level::of(space, &level_name(direction, pegs), roots)?;
            let learner = PagodaLearner::new(&space.layout, other_end, LANES, space.storage.budget);
            Ok::<_, RunError>(Half { direction, transition, learner, pegs, tables: vec![table] })
        };
        let mut upper = half(Direction::Forward, &forwards, &[start], goals)?;
        let mut lower = half(Direction::Backward, &backwards, goals, &[start ^ board.full()])?;
        // If the target is the complement of the start, the two halves of the game are complements too.
        let mirror = (goals == [start ^ board.full()]).then(|| Transition::complement(space));
        let gap_above =
            |lower: &Half<W>| if mirror.is_some() { (holes - 1) / 2 } else { lower.pegs };
        while upper.pegs > gap_above(&lower) + 1 {
            let [up, down] = [&upper, &lower].map(|side| side.newest().table.totals.effort());
            if up == 0 || down == 0 {
                return Ok(all);
            }
            let steps = (upper.pegs - gap_above(&lower)) / 2;
            let side = if mirror.is_some() || up <= down { &mut upper } else { &mut lower };
            side.grow(space, steps)?;
        }
        let middle = upper.pegs;
        if let Some(mirror) = &mirror {
            let pegs = holes + 1 - middle;
            let (level, name) = (Level { pegs, table: &upper.tables[top - pegs] }, "mirrored");
            let make = || level.step(space, name, (mirror, Keep::All));
            (lower.tables, lower.pegs) =
                (vec![PageTable::load_or(space.storage, name, make)?], middle - 1);
        }
        for (pegs, within) in (middle..).zip(upper.tables.into_iter().rev()) {
            let below = if pegs == middle { Some(lower.newest()) } else { all.level(pegs - 1) };
            let Some(below) = below else { return Ok(all) };
            all.insert(pegs, all.step(below, pegs, (&backwards, Keep::Within(&within)))?);
            if !keep && pegs > middle + 1 {
                all.tables[pegs - 1] = None;
            }
        }
        for pegs in (bottom..middle).rev() {
            let within = lower.tables.pop();
            let (from, transition) = match (&mirror, &within) {
                (Some(mirror), _) => (holes - pegs, (mirror, Keep::All)),
                (None, within) => {
                    (pegs + 1, (&forwards, within.as_ref().map_or(Keep::All, Keep::Within)))
                }
            };
            if mirror.is_some() && !keep {
                all.totals[pegs] = all.totals[from];
            } else if let Some(level) = all.level(from) {
                all.insert(pegs, all.step(level, pegs, transition)?);
                all.tables[from].take_if(|_| !keep);
            }
        }
        Ok(all)
    }

    /// The number of solutions and the chance that random play finds one, each if it is wanted.
    pub fn ways(&self, solutions: bool, chance: bool) -> RunResult<(BigUint, f64)> {
        let levels: Vec<_> = (0..self.tables.len()).filter_map(|pegs| self.level(pegs)).collect();
        let name = |i: usize| rows_name(solutions, chance, levels[i].pegs);
        let shape = |before: &[Totals]| {
            RowShape::after(before, solutions, chance, self.space.layout.board())
        };
        let link = |table: PageTable<'a, W>| Link { summary: table.totals, tables: vec![table] };
        let find = |i| Ok(PageTable::load(self.space.storage, &name(i))?.map(link));
        let (totals, last) = chain(self.space.storage, levels.len(), find, |before, tables| {
            let i = before.len();
            self.space.storage.announce("solutions", levels[i].pegs);
            let below = tables.first().map(|table| (levels[i - 1], table, shape(&before[..i - 1])));
            shape(before).build((self.space, &self.forwards), &name(i), levels[i], below).map(link)
        })?;
        let Some(last) = last.first() else { return Ok(Default::default()) };
        Ok(shape(&totals[..totals.len() - 1]).first(last)?)
    }

    /// Makes the same sums as [`ways`](Self::ways) for the levels of up to `most` pegs, and keeps the rows
    /// of them all. The result is indexed by peg count.
    pub fn rows(
        &self,
        solutions: bool,
        chance: bool,
        most: usize,
    ) -> RunResult<Vec<Option<RowTable<'a, W>>>> {
        let (storage, mut all) = (self.space.storage, Vec::<Option<RowTable<W>>>::new());
        for pegs in 0..=most {
            let Some(level) = self.level(pegs) else {
                all.push(None);
                continue;
            };
            let below = self.level(pegs - 1).zip(all[pegs - 1].as_ref());
            let below = below.map(|(level, (table, shape))| (level, table, *shape));
            let totals = below.map(|(_, table, _)| table.totals);
            let shape =
                RowShape::after(totals.as_slice(), solutions, chance, self.space.layout.board());
            let name = rows_name(solutions, chance, pegs);
            storage.announce("solutions", pegs);
            let make = || shape.build((self.space, &self.forwards), &name, level, below);
            all.push(Some((PageTable::load_or(storage, &name, make)?, shape)));
        }
        Ok(all)
    }

    /// The number of solutions from `start` up to the order of jumps that share no hole.
    pub fn distinct(&self, start: Position) -> RunResult<BigUint> {
        let (space, mut below) = (self.space, Vec::new());
        for level in (0..self.tables.len()).filter_map(|pegs| self.level(pegs)) {
            // Keep a level for each size of a set of jumps. Each of its jumps needs two pegs and three holes
            // of its own.
            below.truncate((level.pegs / 2).min(space.layout.board().hole_count() / 3));
            below.insert(0, Traces::of(space, level, &below)?);
        }
        below.first().map_or(Ok(BigUint::ZERO), |top| top.number(space, space.layout.pack(start)))
    }

    fn level(&self, pegs: usize) -> Option<Level<'_, W>> {
        self.tables[pegs].as_ref().map(|table| Level { pegs, table })
    }

    /// The winning level of `pegs` pegs, one step from `level`.
    fn step(
        &self,
        level: Level<W>,
        pegs: usize,
        how: (&Transition<W>, Keep<W>),
    ) -> RunResult<PageTable<'a, W>> {
        let name = format!("winning-{pegs}");
        PageTable::load_or(self.space.storage, &name, || level.step(self.space, &name, how))
    }

    fn insert(&mut self, pegs: usize, table: PageTable<'a, W>) {
        self.totals[pegs] = table.totals;
        self.tables[pegs] = (table.totals.pages > 0).then_some(table);
    }
}
