//! For tests: seeded random problems, and a naive solver that uses no table, symmetry or pruning.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed};

use crate::game::{Board, Jump, Lattice, Position, Problem, Target};
use crate::options::Options;
use crate::runtime::{Budget, Isa, Limits};

/// The start of the English central game.
pub const CENTRAL: &str = "__ooo__/__ooo__/ooooooo/ooo.ooo/ooooooo/__ooo__/__ooo__";

/// A problem from two plain diagrams; the target may be `any`.
pub fn problem(start: &str, target: &str, lattice: Lattice) -> Problem {
    let signs = |diagram: &str| -> Vec<((i32, i32), char)> {
        let rows = diagram.split('/').zip(0..);
        let all =
            rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(sign, x)| ((x, y), sign)));
        all.filter(|&(_, sign)| sign != '_').collect()
    };
    let board = Board::new(signs(start).into_iter().map(|(cell, _)| cell), lattice).unwrap();
    let pegs = |diagram| -> Position {
        let signs = board.holes().zip(signs(diagram));
        signs.filter(|(_, (_, sign))| *sign == 'o').map(|(hole, _)| hole).collect()
    };
    let target = if target == "any" { Target::Any } else { Target::Pattern(pegs(target)) };
    Problem::new(board.clone(), pegs(start), target).unwrap()
}

/// Default limits on a given number of threads.
pub fn threads(threads: usize) -> Limits {
    Limits { threads: Some(threads), ..Limits::default() }
}

/// No limit but a number of threads, and these `options`.
pub fn budget(count: usize, options: Options) -> Budget {
    Budget::with(&threads(count), Isa::chosen(), options)
}

/// The settings of a property test: so many `cases`, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Problems of up to `holes` holes, as [`Random::problem`] draws them. A failing one shrinks, since
/// smaller draws make smaller boards.
pub fn problems(holes: usize) -> impl Strategy<Value = Problem> {
    proptest::collection::vec(any::<u8>(), 128)
        .prop_map(move |draws| Random { draws: draws.into_iter(), ..Random::new(0) }.problem(holes))
}

/// Every position that the start reaches, itself included.
pub fn reachable(problem: &Problem) -> BTreeSet<Position> {
    let (mut seen, mut open) = (BTreeSet::from([problem.start()]), vec![problem.start()]);
    while let Some(position) = open.pop() {
        let next = problem.board().legal_jumps(position).map(|(_, next)| next);
        open.extend(next.filter(|&next| seen.insert(next)));
    }
    seen
}

/// The reachable positions from which the target can be reached.
pub fn winning(problem: &Problem) -> BTreeSet<Position> {
    let mut winning = BTreeSet::new();
    for position in fewest_pegs_first(problem) {
        let mut next = problem.board().legal_jumps(position);
        if problem.target().is_met_by(position) || next.any(|(_, next)| winning.contains(&next)) {
            winning.insert(position);
        }
    }
    winning
}

/// The number of solutions, and the chance that random play wins, from their definitions.
pub fn ways(problem: &Problem) -> (u128, f64) {
    let mut ways = BTreeMap::<_, (u128, f64)>::new();
    for position in fewest_pegs_first(problem) {
        let next = problem.board().legal_jumps(position).map(|(_, next)| ways[&next]);
        let next: Vec<_> = next.collect();
        let chance = next.iter().map(|way| way.1 / next.len() as f64).sum();
        let sums = (next.iter().map(|way| way.0).sum(), chance);
        ways.insert(position, if problem.target().is_met_by(position) { (1, 1.0) } else { sums });
    }
    ways[&problem.start()]
}

fn fewest_pegs_first(problem: &Problem) -> Vec<Position> {
    let mut all = Vec::from_iter(reachable(problem));
    all.sort_by_key(|position| position.len());
    all
}

/// Whether any line reaches the target.
pub fn solvable(problem: &Problem) -> bool {
    reachable(problem).into_iter().any(|position| problem.target().is_met_by(position))
}

/// Whether `jumps` are legal and reach the target.
pub fn wins(problem: &Problem, jumps: &[Jump]) -> bool {
    let end = jumps.iter().try_fold(problem.start(), |position, &jump| position.play(jump));
    jumps.iter().all(|jump| problem.board().jumps().contains(jump))
        && end.is_some_and(|end| problem.target().is_met_by(end))
}

/// A seeded source of boards and problems.
pub struct Random {
    /// Used up first.
    draws: std::vec::IntoIter<u8>,
    rng: fastrand::Rng,
}

impl Random {
    /// The same seed gives the same draws.
    pub fn new(seed: u64) -> Self {
        Self { draws: Default::default(), rng: fastrand::Rng::with_seed(seed) }
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.draws.next().map_or_else(|| self.rng.usize(..bound), |draw| usize::from(draw) % bound)
    }

    /// A board on any lattice, of up to `side` rows and columns and `holes` holes. Many are symmetric.
    pub fn board(&mut self, side: usize, holes: usize) -> Board {
        loop {
            let lattices =
                [Lattice::Square, Lattice::Square, Lattice::Triangular, Lattice::Diagonal];
            let lattice = lattices[self.below(4)];
            let [width, height] = [(); 2].map(|()| 3 + self.below(side - 2) as i32);
            let mut cells: Vec<_> = (0..width * height).map(|i| (i % width, i / width)).collect();
            match self.below(4) {
                0 => {}
                1 => cells.retain(|(x, y)| x <= y),
                _ => cells.retain(|_| self.below(6) > 0),
            }
            if (4..=holes).contains(&cells.len()) {
                return Board::new(cells, lattice).unwrap();
            }
        }
    }

    /// A problem of up to `holes` holes. Most targets share the start's class, so that both verdicts
    /// are common and take a search.
    pub fn problem(&mut self, holes: usize) -> Problem {
        let board = self.board(6, holes);
        let gaps = 2 + self.below(10);
        let mut start: Position = board.holes().filter(|_| self.below(gaps) > 0).collect();
        if start.is_empty() || start == board.full() {
            start = board.holes().skip(1).collect();
        }
        let mut end = start;
        let (kind, pegs) = (self.below(4), 1 + self.below(4));
        for _ in 0..200 {
            let flipped: Vec<_> = match kind {
                1 => board.legal_jumps(end).map(|(_, next)| next).collect(),
                _ => board.jumps().iter().map(|jump| end ^ jump.holes()).collect(),
            };
            let fewer: Vec<_> =
                flipped.into_iter().filter(|p| (1..=end.len() + 1).contains(&p.len())).collect();
            if end.len() <= pegs || fewer.is_empty() {
                break;
            }
            let [a, b] = [(); 2].map(|()| fewer[self.below(fewer.len())]);
            end = if a.len() <= b.len() { a } else { b };
        }
        let target = if kind == 0 { Target::Any } else { Target::Pattern(end) };
        Problem::new(board, start, target).unwrap()
    }
}
