//! Counts for a game that is small enough to list.
//!
//! With a few pegs on a large board nearly every position has a page to itself, and pages then take
//! fifty times as long as a list does.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::counts::{Counts, Natural, Tally, Wanted};
use crate::bitboard::{Layout, Symmetries};
use crate::game::{Problem, Symmetry};
use crate::runtime::{Budget, Limit};
use crate::solve::{Task, WholeGame};
use crate::word::Word;

/// The work that a game may take to list: a second, or a few million positions. One that is going to
/// be larger shows it within a hundredth of that.
const WORK: u64 = 1_000_000_000;
/// The memory that a winning position takes, with its number of ways.
const BYTES_PER_POSITION: usize = 200;
/// Positions between two looks at the clock.
const BATCH: usize = 4096;

/// The counts, unless the game is too large. Positions are unique under the symmetries of `wide` if
/// they are reachable, and of `narrow` if they win.
pub fn count<W: Word>(
    problem: &Problem,
    layout: &Layout<W>,
    [wide, narrow]: [&[Symmetry]; 2],
    wanted: Wanted,
    budget: &Budget,
) -> Result<Option<Counts>, Limit> {
    let (top, target) = (problem.start().len(), problem.target());
    let bottom = if wanted.reachable { 1 } else { target.pegs() };
    let task = Task::forward(layout, problem, Vec::new(), budget).ending_with(bottom, Vec::new());
    let Some(game) = WholeGame::list(&task, WORK)? else { return Ok(None) };
    let largest = game.levels().map(|level| level.count()).max().unwrap_or(0);
    let Ok(_memory) = budget.reserve(2 * largest * BYTES_PER_POSITION) else { return Ok(None) };
    let [wide, narrow] = [wide, narrow].map(|group| Symmetries::new(layout, group));
    let add = |tally: &mut Tally, pegs: W, symmetries: &Symmetries<W>| {
        tally.positions += 1;
        tally.unique += u64::from(symmetries.canonical(pegs) == pegs);
    };
    let [mut reachable, mut winning] = [(); 2].map(|()| vec![Tally::default(); top + 1]);
    // For each winning position of the level below: its solutions, and the chance of one.
    let mut below = HashMap::<W, (BigUint, f64)>::new();
    for level in game.levels().rev() {
        let mut here = HashMap::new();
        for (index, pegs) in level.enumerate() {
            let (mut ways, mut chance, mut jumps) = (BigUint::ZERO, 0.0, 0.0);
            layout.for_each_successor(pegs, |step| {
                jumps += 1.0;
                if let Some(next) = below.get(&step.position) {
                    (ways, chance) = (std::mem::take(&mut ways) + &next.0, chance + next.1);
                }
            });
            let count = pegs.count() as usize;
            if count == target.pegs() && target.is_met_by(layout.unpack(pegs)) {
                (ways, chance, jumps) = (1u8.into(), 1.0, 1.0);
            }
            add(&mut reachable[count], pegs, &wide);
            if ways != BigUint::ZERO {
                add(&mut winning[count], pegs, &narrow);
                here.insert(pegs, (ways, chance / jumps));
            }
            if index % BATCH == 0 {
                budget.check()?;
            }
        }
        below = here;
    }
    let (ways, chance) = below.into_values().next().unwrap_or_default();
    Ok(Some(Counts {
        solutions: wanted.solutions.then_some(Natural(ways)),
        chance: wanted.chance.then_some(chance),
        winning: wanted.winning.then_some(winning),
        reachable: wanted.reachable.then_some(reachable),
    }))
}
