//! For tests: seeded random problems, and a naive solver that uses no table, symmetry or pruning.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed};

use crate::game::{Board, Jump, Lattice, Links, Marked, Network, Position, Problem, Target};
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

/// Each jump from `from` that leaves the survivor, if there is one, with where it leads.
pub fn steps(problem: &Problem, from: Marked) -> Vec<(Jump, Marked)> {
    let legal = problem.board().legal_jumps(from.pegs);
    let step = |(jump, pegs): (Jump, Position)| {
        let survivor = if from.survivor == Some(jump.from) { Some(jump.to) } else { from.survivor };
        (jump, Marked { pegs, survivor })
    };
    legal.filter(|(jump, _)| from.survivor != Some(jump.over)).map(step).collect()
}

/// Every position that the start reaches, itself included.
pub fn reachable(problem: &Problem) -> BTreeSet<Position> {
    fewest_pegs_first(problem).into_iter().map(|position| position.pegs).collect()
}

/// The reachable positions from which the target can be reached.
pub fn winning(problem: &Problem) -> BTreeSet<Position> {
    winning_marked(problem).into_iter().map(|position| position.pegs).collect()
}

/// The same, each with the place of its survivor.
pub fn winning_marked(problem: &Problem) -> BTreeSet<Marked> {
    let mut winning = BTreeSet::new();
    for position in fewest_pegs_first(problem) {
        let mut next = steps(problem, position).into_iter();
        if is_won(problem, position.pegs) || next.any(|(_, next)| winning.contains(&next)) {
            winning.insert(position);
        }
    }
    winning
}

/// The number of solutions, and the chance that random play wins, from their definitions.
pub fn ways(problem: &Problem) -> (u128, f64) {
    let mut ways = BTreeMap::<_, (u128, f64)>::new();
    for position in fewest_pegs_first(problem) {
        let next: Vec<_> = steps(problem, position).iter().map(|(_, next)| ways[next]).collect();
        let chance = next.iter().map(|way| way.1 / next.len() as f64).sum();
        let sums = (next.iter().map(|way| way.0).sum(), chance);
        ways.insert(position, if is_won(problem, position.pegs) { (1, 1.0) } else { sums });
    }
    ways[&problem.marked_start()]
}

fn fewest_pegs_first(problem: &Problem) -> Vec<Marked> {
    let start = problem.marked_start();
    let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(position) = open.pop() {
        let next = steps(problem, position).into_iter().map(|(_, next)| next);
        open.extend(next.filter(|&next| seen.insert(next)));
    }
    let mut all = Vec::from_iter(seen);
    all.sort_by_key(|position| position.pegs.len());
    all
}

/// Whether `pegs` meet the target, by its definition.
pub fn is_won(problem: &Problem, pegs: Position) -> bool {
    match problem.target() {
        Target::Any => pegs.len() == 1,
        Target::Pattern(pattern) => pegs == pattern,
        Target::FinishOn(holes) => holes.iter().any(|hole| pegs == hole.into()),
        Target::Reach(holes) => holes.iter().all(|hole| pegs.contains(hole)),
        Target::Clear(holes) => !holes.iter().any(|hole| pegs.contains(hole)),
    }
}

/// Whether any line reaches the target.
pub fn solvable(problem: &Problem) -> bool {
    fewest_pegs_first(problem).into_iter().any(|position| is_won(problem, position.pegs))
}

/// Whether `jumps` are legal and reach the target.
pub fn wins(problem: &Problem, jumps: &[Jump]) -> bool {
    let play = |position, &jump| Some(steps(problem, position).iter().find(|to| to.0 == jump)?.1);
    let end = jumps.iter().try_fold(problem.marked_start(), play);
    end.is_some_and(|end| is_won(problem, end.pegs))
}

/// A seeded source of boards and problems.
pub struct Random {
    /// Used up first.
    draws: std::vec::IntoIter<u8>,
    rng: fastrand::Rng,
    /// Whether its boards are [networks](Self::network), rather than on a lattice.
    pub has_networks: bool,
}

impl Random {
    /// The same seed gives the same draws.
    pub fn new(seed: u64) -> Self {
        Self { draws: Default::default(), rng: fastrand::Rng::with_seed(seed), has_networks: false }
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.draws.next().map_or_else(|| self.rng.usize(..bound), |draw| usize::from(draw) % bound)
    }

    /// A graph or a list of lines, of up to `holes` holes. They run from trees to complete graphs, and many are
    /// symmetric, have triangles, or fall apart.
    pub fn network(&mut self, holes: usize) -> Board {
        let count = 4 + self.below(holes - 3);
        let names = Vec::from_iter((0..count).map(|hole| hole.to_string()));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        // Each link is repeated at every `period` holes around a circle.
        let periods = Vec::from_iter((1..=count).filter(|&it| count.is_multiple_of(it)));
        let period = if self.below(3) == 0 { periods[self.below(periods.len())] } else { count };
        let (is_graph, density) = (self.below(3) > 0, [0, 0, 1, 1, 2, 3, 8][self.below(7)]);
        let mut lines = Vec::new();
        for at in 1..count.min(period + 1) + density * period / 2 {
            // The first links join each hole to an earlier one.
            let a = if at < count { at } else { self.below(count) };
            let b =
                if at < count { self.below(a) } else { (a + 1 + self.below(count - 1)) % count };
            let others = Vec::from_iter((0..count).filter(|&c| c != a && c != b));
            let line = [a, b, others[self.below(count - 2)]];
            if self.below(25) > 0 {
                let turns = (0..count).step_by(period);
                lines.extend(turns.map(|turn| line.map(|hole| names[(hole + turn) % count])));
            }
        }
        let edges = Vec::from_iter(lines.iter().map(|&[a, b, _]| [a, b]));
        match is_graph {
            true => Board::of_named(&names, &edges, Links::Edges).unwrap(),
            false => Board::of_named(&names, &lines, Links::Lines).unwrap(),
        }
    }

    /// A board on any lattice, of up to `side` rows and columns and `holes` holes. Many are symmetric.
    pub fn board(&mut self, side: usize, holes: usize) -> Board {
        if self.has_networks {
            // The naive solver is slow on a board that is both large and dense.
            let is_small =
                |it: &Board| it.hole_count() <= 8 || it.lines().len() <= 2 * it.hole_count();
            return std::iter::repeat_with(|| self.network(holes.min(14))).find(is_small).unwrap();
        }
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

    /// A problem of up to `holes` holes with holes to finish on, holes to reach or to clear, or a survivor. Goals
    /// are drawn so that both verdicts are common, and some keep the symmetries of the start.
    pub fn question(&mut self, holes: usize) -> Problem {
        let kind = self.below(5);
        // Few random starts can be played down to one peg.
        let drawn = [(); 4].map(|()| self.problem(holes).with_any_finish());
        let plain =
            drawn.iter().find(|game| (1..4).contains(&kind) && solvable(game)).unwrap_or(&drawn[0]);
        let (board, mut start) = (plain.board().clone(), plain.start());
        let mut some = |one_in| -> Position {
            let mut some: Position = board.holes().filter(|_| self.below(one_in) == 0).collect();
            some = some | board.holes().nth(self.below(board.hole_count())).unwrap().into();
            let group = board.symmetries_keeping(&[start]);
            let images = group.iter().map(|symmetry| symmetry.position(some));
            images.take([1, group.len()][self.below(2)]).fold(some, |all, image| all | image)
        };
        let target = match kind {
            0 => Target::Reach(some(7)),
            1 | 2 => Target::FinishOn(some(4)),
            3 => Target::Any,
            _ => Target::Clear(some(2)),
        };
        if let Target::Reach(wanted) = target {
            let rest = start ^ (start & wanted);
            start = if rest.is_empty() || self.below(4) == 0 { start } else { rest };
        }
        let problem = Problem::new(board, start, target).unwrap();
        let survivor = start.iter().nth(self.below(start.len())).unwrap();
        if matches!(kind, 2 | 3) { problem.with_survivor(survivor).unwrap() } else { problem }
    }
}

/// The game on Wiegleb's board from the tip of an arm to the same hole. It is lost, and jump counts prove it.
pub fn tip_to_tip() -> Problem {
    let board = Board::named("wiegleb").unwrap();
    let tip = board.read_cells("15").unwrap();
    Problem::new(board.clone(), board.full() ^ tip, Target::Pattern(tip)).unwrap()
}

/// `problem` with so many more `holes` that no peg can reach.
pub fn widened(problem: &Problem, holes: i32) -> Problem {
    let (board, far) = (problem.board(), (0..holes).map(|i| (i % 15, 9 + i / 15)));
    let wide = match board.network() {
        None => Board::new(board.holes().map(|hole| board.cell(hole)).chain(far), board.lattice()),
        Some(network) => {
            let mut wider = Network::numbered(board.hole_count() + holes as usize, Vec::new());
            wider.links = network.links.clone();
            Board::of_network(wider)
        }
    };
    let wide = Problem::new(wide.unwrap(), problem.start(), problem.target()).unwrap();
    problem.survivor().map_or(wide.clone(), |hole| wide.with_survivor(hole).unwrap())
}

/// The board and the start of `problem`, with another `target`.
pub fn with_target(problem: &Problem, target: Target) -> Problem {
    Problem::new(problem.board().clone(), problem.start(), target).unwrap()
}

/// The fewest moves to each position that the start reaches, by trying every jump after every last hole.
pub fn fewest_moves(problem: &Problem) -> BTreeMap<Position, usize> {
    let mut level = BTreeMap::from([((problem.marked_start(), None), 0)]);
    let mut fewest = BTreeMap::new();
    while !level.is_empty() {
        for ((position, last), moves) in std::mem::take(&mut level) {
            let least = fewest.entry(position.pegs).or_insert(moves);
            *least = moves.min(*least);
            for (jump, next) in steps(problem, position) {
                let moves = moves + usize::from(last != Some(jump.from));
                let least = level.entry((next, Some(jump.to))).or_insert(moves);
                *least = moves.min(*least);
            }
        }
    }
    fewest
}

/// For each position that the start reaches, the most jumps of a last move that leads to it.
pub fn longest_sweeps(problem: &Problem) -> BTreeMap<Position, usize> {
    let mut level = BTreeMap::from([((problem.start(), None), 0)]);
    let mut longest = BTreeMap::new();
    while !level.is_empty() {
        for ((pegs, last), sweep) in std::mem::take(&mut level) {
            let most = longest.entry(pegs).or_insert(sweep);
            *most = sweep.max(*most);
            for (jump, next) in problem.board().legal_jumps(pegs) {
                let sweep = if last == Some(jump.from) { sweep + 1 } else { 1 };
                let most = level.entry((next, Some(jump.to))).or_insert(sweep);
                *most = sweep.max(*most);
            }
        }
    }
    longest
}
