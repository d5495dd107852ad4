//! Checks the part of a certificate that counts jumps.
//!
//! If there is a solution, some play leads from the *start* to one of the *ends*, and makes each jump a whole
//! number of times: its *count*. A *case* bounds the counts. A branch splits a case in two, and every case
//! must be *closed*, which means shown to be impossible. The certificate names only regions and multipliers,
//! and the checker works out what each jump costs.

use std::iter::repeat_n;
use std::slice;

use hashbrown::HashSet;

use super::case::{Bound, CountsCase};
use super::error::{CheckError, Result, reject_if};
use super::format::{Constraint, Item};
use crate::game::{Board, Jump, Position};
use crate::runtime::{Budget, Reservation};
use crate::word::{U256, Word};

/// The least and the greatest count of one jump in some case.
type Bounds = (i128, i128);

/// A tree of cases, as far as it has been read.
pub struct Cases<'a> {
    board: &'a Board,
    budget: &'a Budget,
    start: Position,
    ends: Vec<Position>,
    /// The number of jumps from the start to an end.
    length: i128,
    /// The bounds of the current case, by the index of the jump.
    bounds: Vec<Bounds>,
    /// The branches that led to the current case. Each has the index of its jump, that jump's earlier bounds,
    /// and its bounds in the second case if that is still to come.
    path: Vec<(usize, Bounds, Option<Bounds>)>,
    is_complete: bool,
    memory: Reservation<'a>,
}

impl<'a> Cases<'a> {
    /// All `ends` must have the same number of pegs.
    pub fn new(
        board: &'a Board,
        starts: &[Position],
        ends: Vec<Position>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (&[start], Some(end)) = (starts, ends.first()) else {
            return Err(CheckError::because("counts need one start, and an end at least"));
        };
        let length = start.len() as i128 - end.len() as i128;
        reject_if(length < 1, "no jump lies between the edges, so none is counted")?;
        let bounds = vec![(0, length); board.jumps().len()];
        let (path, memory) = (Vec::new(), budget.reserve_nothing());
        Ok(Self { board, budget, start, ends, length, bounds, path, is_complete: false, memory })
    }

    /// Makes `case` the root of the tree. Call it before the first item.
    pub fn narrow_to(&mut self, case: &CountsCase) -> Result {
        reject_if(case.length as i128 != self.length, "the case counts another number of jumps")?;
        for &Bound { jump, count, is_least } in &case.bounds {
            let (jump, sides) = self.sides(jump, count)?;
            self.bounds[jump] = sides[usize::from(!is_least)];
        }
        Ok(())
    }

    /// The index of `jump`, and its bounds in the first and the second case of a branch at `count`.
    fn sides(&self, jump: Jump, count: u8) -> Result<(usize, [Bounds; 2])> {
        let jump = self.board.jumps().iter().position(|&it| it == jump);
        let jump = jump.ok_or(CheckError::because("this board has no such jump"))?;
        let ((least, most), count) = (self.bounds[jump], i128::from(count));
        reject_if(count <= least || count > most, "one case of this branch is empty")?;
        Ok((jump, [(count, most), (least, count - 1)]))
    }

    /// Takes the next item. Once [`Item::End`] has passed, the start reaches no end.
    pub fn take(&mut self, item: Item) -> Result {
        let is_surplus = self.is_complete && item != Item::End;
        reject_if(is_surplus, "every case is closed; `end` must follow")?;
        match item {
            Item::End => reject_if(!self.is_complete, "a case is still open")?,
            Item::Branch(jump, count) => {
                let (jump, [first, second]) = self.sides(jump, count)?;
                self.path.push((jump, self.bounds[jump], Some(second)));
                self.bounds[jump] = first;
            }
            Item::Sum { weights, constraints } => self.check_sum(&weights, &constraints)?,
            Item::Unordered(sets) => self.check_unordered(&sets)?,
            _ => return Err(CheckError::out_of_place()),
        }
        let entries = self.ends.len() + self.bounds.len() + self.path.len();
        Ok(self.memory.resize(2 * entries * size_of::<(Jump, Bounds, Option<Bounds>)>())?)
    }

    /// The multipliers give each position a *potential*. The *cost* of a jump is the most by which it can
    /// lower the potential. The case is closed if, for every end, the potential has to fall by more than the
    /// jumps of the case can cost.
    fn check_sum(&mut self, weights: &[i32], constraints: &[(Constraint, u32)]) -> Result {
        let weight =
            |pegs: Position| pegs.iter().map(|h| i128::from(weights[h.index()])).sum::<i128>();
        let sum = |share: &dyn Fn(Constraint) -> i8| -> Result<i128> {
            self.budget.check()?;
            Ok(constraints.iter().map(|&(c, times)| i128::from(times) * i128::from(share(c))).sum())
        };
        let total = |pegs| sum(&|c| potential(c, pegs)).map(|sum| weight(pegs) + sum);
        let mut covered = 0;
        for (&jump, &(least, most)) in self.board.jumps().iter().zip(&self.bounds) {
            let taken =
                weight(jump.from.into()) + weight(jump.over.into()) - weight(jump.to.into());
            let cost = taken + sum(&|constraint| can_lower(constraint, jump).into())?;
            covered += (cost * least).max(cost * most);
        }
        let high = total(self.start)?;
        for &end in &self.ends {
            reject_if(high - total(end)? <= covered, "this sum is no contradiction")?;
        }
        self.close();
        Ok(())
    }

    /// Closes a case in which the lower bounds add up to the length of the play, and so are the exact counts.
    /// `sets` must show that those jumps have no legal order.
    fn check_unordered(&mut self, sets: &[Position]) -> Result {
        let least = |(&jump, bounds): (&Jump, &Bounds)| repeat_n(jump, bounds.0 as usize);
        let jumps: Vec<_> = self.board.jumps().iter().zip(&self.bounds).flat_map(least).collect();
        reject_if(jumps.len() as i128 != self.length, "the branches above do not fix every count")?;
        let _memory = self.budget.reserve(sets.len() * 4 * size_of::<U256>())?;
        let (mut sets, mut seen) = (sets.iter(), HashSet::new());
        self.check_stuck(self.start, &jumps, U256::ZERO, &mut sets, &mut seen)?;
        self.close();
        Ok(())
    }

    /// Checks that the rest of `jumps` cannot all be made from `pegs`. `made` has a bit for each that is made
    /// already. The next of `sets` must be *stubborn*: each jump that touches the set either lies within it or
    /// is blocked by one of its holes. In any order, the first jump to touch the set finds it as it is now. So
    /// that jump is legal now and could go first, and only such jumps need to be tried.
    fn check_stuck(
        &self,
        pegs: Position,
        jumps: &[Jump],
        made: U256,
        sets: &mut slice::Iter<Position>,
        seen: &mut HashSet<U256>,
    ) -> Result {
        if !seen.insert(made) {
            return Ok(());
        }
        self.budget.spend(1)?;
        let (holes, mut last) = (sets.next().copied().unwrap_or_default(), None);
        for (index, &jump) in (0..).zip(jumps) {
            let needs = [(jump.from, true), (jump.over, true), (jump.to, false)];
            let inside = needs.iter().filter(|(hole, _)| holes.contains(*hole));
            // Equal jumps are adjacent. Only the first that is left is tried, so `made` has one form.
            if made.has(index)
                || inside.clone().next().is_none()
                || last.replace(jump) == Some(jump)
            {
                continue;
            }
            if inside.clone().any(|&(hole, peg)| pegs.contains(hole) != peg) {
                continue;
            } else if inside.count() < needs.len() {
                let set = Item::Position(holes.into());
                return Err(CheckError::because(format!("{set} is not stubborn")));
            }
            self.check_stuck(pegs ^ jump.holes(), jumps, made | U256::bit(index), sets, seen)?;
        }
        reject_if(last.is_none(), "the sets do not show that these counts have no order")
    }

    /// Closes the current case, and goes on to the next one that is open.
    fn close(&mut self) {
        while let Some((jump, before, second)) = self.path.pop() {
            self.bounds[jump] = second.unwrap_or(before);
            if second.is_some() {
                return self.path.push((jump, before, None));
            }
        }
        self.is_complete = true;
    }
}

/// A number that no jump lowers by more than 1.
fn potential(constraint: Constraint, position: Position) -> i8 {
    match constraint {
        Constraint::Exits(region) => match (position & region).len() {
            0 => 0,
            // A full region counts 2, unless one jump could empty it.
            held => 1 + i8::from(held == region.len() && held > 2),
        },
        Constraint::Breaks { region, pegs } => i8::from(position & region == pegs),
        Constraint::Makes { region, pegs } => i8::from(position & region != pegs),
    }
}

/// False only if `jump` never lowers the [`potential`] of `constraint`.
fn can_lower(constraint: Constraint, Jump { from, over, to }: Jump) -> bool {
    // Whether the jump touches `region`, and agrees with `pegs` there: before it is made if `finds` is set,
    // and otherwise after.
    let fits = |region: Position, pegs: Position, finds: bool| {
        let holes = [(from, finds), (over, finds), (to, !finds)];
        let mut inside = holes.into_iter().filter(|&(hole, _)| region.contains(hole)).peekable();
        inside.peek().is_some() && inside.all(|(hole, peg)| pegs.contains(hole) == peg)
    };
    match constraint {
        Constraint::Exits(r) => (r.contains(from) || r.contains(over)) && !r.contains(to),
        Constraint::Breaks { region, pegs } => fits(region, pegs, true),
        Constraint::Makes { region, pegs } => fits(region, pegs, false),
    }
}
