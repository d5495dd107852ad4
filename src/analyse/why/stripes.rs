//! The class test as a player can do it: counting the pegs on three kinds of diagonal stripe.

use crate::game::{Board, Lattice, Position, Problem, Target};
use crate::outcome::Reason;
use crate::runtime::Budget;
use crate::solve::confirm;

/// The holes of a board in three sets, such that each line of three has one hole of each set. So a jump changes
/// the number of pegs on each set from odd to even, or from even to odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stripes(pub [Position; 3]);

impl Stripes {
    /// The stripes along each diagonal that suit `board`: two sets on the square lattice, and one on the triangular.
    /// A board with no lattice has no diagonals.
    fn of(board: &Board) -> Vec<Self> {
        if board.lattice() == Lattice::None {
            return Vec::new();
        }
        let along = |slope: i32| {
            let stripe = |hole| (board.cell(hole).0 + slope * board.cell(hole).1) % 3;
            Self([0, 1, 2].map(|it| board.holes().filter(|&hole| stripe(hole) == it).collect()))
        };
        let suits = |Self(sets): &Self| {
            board.jumps().iter().all(|jump| sets.iter().all(|set| set.intersects(jump.holes())))
        };
        [1, 2].into_iter().map(along).filter(suits).collect()
    }

    /// The number of `pegs` on each set.
    pub fn counts(self, pegs: Position) -> [usize; 3] {
        self.0.map(|set| (set & pegs).len())
    }

    /// Whether each set has an odd number of pegs, once a play from `start` is down to `pegs` pegs.
    pub fn are_odd_with(self, pegs: usize, start: Position) -> [bool; 3] {
        self.counts(start).map(|count| (count + start.len() + pegs) % 2 == 1)
    }

    fn allows(self, start: Position, end: Position) -> bool {
        self.are_odd_with(end.len(), start) == self.are_odd_with(end.len(), end)
    }
}

/// The holes where the stripes, and the survivor's way of moving, let a last peg stand.
pub fn last_holes(problem: &Problem) -> Position {
    let all = Stripes::of(problem.board());
    let holes = problem.survivor_holes().iter();
    holes.filter(|&hole| all.iter().all(|it| it.allows(problem.start(), hole.into()))).collect()
}

/// The fewest sets of stripes that rule out every goal of `problem`, if the checker accepts them.
pub fn against(problem: &Problem, budget: &Budget) -> Option<Vec<Stripes>> {
    if matches!(problem.target(), Target::Reach(_) | Target::Clear(_)) {
        return None;
    }
    let (all, goals) = (Stripes::of(problem.board()), problem.goals());
    let rules_out = |chosen: &&[Stripes]| {
        goals.iter().all(|&goal| chosen.iter().any(|it| !it.allows(problem.start(), goal)))
    };
    let chosen = all.chunks(1).chain([&all[..]]).find(rules_out)?;
    // Any two of the three sets together are a colouring, as the checker knows it.
    let colourings = chosen.iter().flat_map(|&Stripes([a, b, c])| [a | b, b | c]).collect();
    confirm(problem, &Reason::Class { colourings }, budget).has_passed().then(|| chosen.to_vec())
}

/// Like [`against`], for a last peg on any of `holes`. No stripes are needed if there are no holes.
pub fn against_last_peg(
    problem: &Problem,
    holes: Position,
    budget: &Budget,
) -> Option<Vec<Stripes>> {
    match Problem::new(problem.board().clone(), problem.start(), Target::FinishOn(holes)) {
        Ok(problem) => against(&problem, budget),
        Err(_) => Some(Vec::new()),
    }
}
