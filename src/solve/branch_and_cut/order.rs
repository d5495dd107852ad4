//! Puts whole counts in an order that can be played, if they have one.
//!
//! Most orders differ only in the order of jumps that share no hole, so each step tries just the jumps
//! of a *stubborn set* of holes. Every remaining jump that touches such a set is either legal and
//! wholly inside it, or is blocked by one of its holes. So whichever jump touches the set first could
//! also be played before all the others.

use hashbrown::HashSet;

use crate::game::{Board, Hole, Jump, Position};
use crate::runtime::{Budget, Limit, with_isa};
use crate::word::{U256, Word};

/// The result of a search for an order.
pub enum Order {
    Found(Vec<Jump>),
    /// There is no order. The proof is the stubborn set of each step, in the order of the search.
    None(Vec<Position>),
    /// The search ran out of steps.
    Open,
}

/// Searches for an order in which `jumps` can be played from `start`, for at most `limit` steps. Equal
/// jumps must be adjacent in `jumps`. Also returns the number of steps taken.
pub fn order(
    board: &Board,
    start: Position,
    jumps: &[Jump],
    limit: usize,
    budget: &Budget,
) -> Result<(Order, usize), Limit> {
    let mut flips = vec![[U256::ZERO; 2]; board.hole_count()];
    for (index, jump) in (0..).zip(jumps) {
        for (hole, held) in [(jump.from, 1), (jump.over, 1), (jump.to, 0)] {
            flips[hole.index()][held] |= U256::bit(index);
        }
    }
    let (seen, sets, found) = Default::default();
    let masks = jumps.iter().map(|jump| [jump.holes(), jump.holes() ^ jump.to.into()]).collect();
    let mut search = Search { board, budget, jumps, masks, flips, seen, sets, limit, found };
    let all = (0..jumps.len() as u32).fold(U256::ZERO, |all, index| all | U256::bit(index));
    let (finishes, steps) = (search.finishes(start, all)?, search.sets.len());
    let order = match finishes {
        true => Order::Found(search.found.into_iter().rev().collect()),
        false if steps < limit => Order::None(search.sets),
        false => Order::Open,
    };
    Ok((order, steps))
}

/// The state of the search. A set of jumps is a word with a bit for each index of `jumps`.
struct Search<'a> {
    board: &'a Board,
    budget: &'a Budget,
    jumps: &'a [Jump],
    /// For each jump: its three holes, and the two that it empties.
    masks: Vec<[Position; 2]>,
    /// For each hole: the jumps that fill it, and the jumps that empty it.
    flips: Vec<[U256; 2]>,
    /// The set of remaining jumps at each step so far. `sets` has the stubborn set of each step.
    seen: HashSet<U256>,
    sets: Vec<Position>,
    limit: usize,
    /// Once an order is found: its jumps, the last first.
    found: Vec<Jump>,
}

impl Search<'_> {
    /// Whether the jumps that are `left` can all be made from `pegs`.
    fn finishes(&mut self, pegs: Position, left: U256) -> Result<bool, Limit> {
        if left == U256::ZERO {
            return Ok(true);
        }
        if self.sets.len() >= self.limit || !self.seen.insert(left) {
            return Ok(false);
        }
        self.budget.spend(1)?;
        let holes = with_isa!(self.budget.isa, || self.stubborn_set(pegs, left));
        self.sets.push(holes);
        let mut last = None;
        for index in left.ones() {
            let jump = self.jumps[index as usize];
            if holes.contains(jump.to)
                && last.replace(jump) != Some(jump)
                && let Some(after) = pegs.play(jump)
                && self.finishes(after, left ^ U256::bit(index))?
            {
                self.found.push(jump);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A stubborn set with few legal jumps.
    #[inline(always)]
    fn stubborn_set(&self, pegs: Position, left: U256) -> Position {
        let stuck = self.stuck(pegs, left);
        let mut best = (u32::MAX, stuck);
        if left.ones().all(|index| !self.masks[index as usize][0].intersects(stuck)) {
            for [holes, taken] in left.ones().map(|index| self.masks[index as usize]) {
                if best.0 > 1 && pegs & holes == taken {
                    best = self.close(holes, pegs, left, best.0).unwrap_or(best);
                }
            }
        }
        best.1
    }

    /// The holes that can never change again: each remaining jump there is blocked by one of them.
    #[inline(always)]
    fn stuck(&self, pegs: Position, mut left: U256) -> Position {
        let mut stuck = self.board.full();
        loop {
            let before = left;
            for index in left.ones() {
                let [holes, taken] = self.masks[index as usize];
                if ((pegs & holes ^ taken) & stuck).is_empty() {
                    (stuck, left) = (stuck.without(holes), left ^ U256::bit(index));
                }
            }
            if left == before {
                return stuck;
            }
        }
    }

    /// Grows `holes` into a stubborn set, and returns the number of its legal jumps and the set. `None`
    /// if that number reaches `limit`.
    #[inline(always)]
    fn close(
        &self,
        mut holes: Position,
        pegs: Position,
        left: U256,
        limit: u32,
    ) -> Option<(u32, Position)> {
        let next = |hole: Hole| left & self.flips[hole.index()][usize::from(pegs.contains(hole))];
        let (mut open, mut done) =
            (holes.iter().fold(U256::ZERO, |all, h| all | next(h)), U256::ZERO);
        let mut legal = 0;
        while open != U256::ZERO {
            let [own, taken] = self.masks[open.lowest() as usize];
            done |= U256::bit(open.lowest());
            let obstacles = pegs & own ^ taken;
            let more = match (obstacles & holes).is_empty() {
                true => obstacles
                    .iter()
                    .min_by_key(|&hole| next(hole).without(open | done).count())
                    .map_or(own, Position::from),
                false => Position::default(),
            };
            legal += u32::from(obstacles.is_empty());
            if legal >= limit {
                return None;
            }
            holes = holes | more;
            open = more.iter().fold(open, |all, hole| all | next(hole)).without(done);
        }
        Some((legal, holes))
    }
}
