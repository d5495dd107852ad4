//! Packages: a few jumps that clear a block of pegs and leave all else as it was.
//!
//! The blocks are listed here, and can be laid along any two directions of a lattice. A small search finds
//! the ways to clear each block, and their catalysts: the holes outside the block that are used and put back.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::StageKind;
use crate::game::{Board, Jump, Lattice, Position};

/// A column and a row, or a step from one cell to another.
type Cell = (i32, i32);

/// The cells of each block, as steps along a first and a second direction. A triangle can be cleared only
/// where its third side also runs along a direction of the lattice.
const BLOCKS: [(StageKind, &[Cell]); 6] = [
    (StageKind::TwoPurge, &[(0, 0), (3, 0)]),
    (StageKind::ThreePurge, &[(0, 0), (1, 0), (2, 0)]),
    (StageKind::SixPurge, &[(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]),
    (StageKind::LPurge, &[(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 2)]),
    (StageKind::TrianglePurge, &[(0, 0), (1, 0), (0, 1)]),
    (StageKind::TrianglePurge, &[(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)]),
];
/// The jumps of the longest package: one for each peg of its block.
pub const LONGEST: usize = 6;
/// A catalyst is one peg and at most this many empty holes. A larger one is hard to spot.
const EMPTY_HOLES: usize = 2;

/// Jumps on an endless board, each as the cells that it goes from, over and to.
type Way = Vec<[Cell; 3]>;

/// The packages that fit on a board.
pub struct Packages {
    board: Board,
    /// The ways to clear each rotation and reflection of the [`BLOCKS`], with its least cell at (0, 0).
    shapes: BTreeMap<Vec<Cell>, (StageKind, Vec<Way>)>,
    /// The kind of each block that can be cleared on this board.
    kinds: HashMap<Position, StageKind>,
}

impl Packages {
    pub fn of(board: &Board) -> Self {
        let (board, shapes) = (board.clone(), shapes(board.lattice()));
        let mut packages = Self { board, shapes, kinds: HashMap::new() };
        packages.kinds = packages.placed().map(|(block, kind, _)| (block, kind)).collect();
        packages
    }

    /// The jumps of each package, at each place where it fits.
    pub fn plays(&self) -> impl Iterator<Item = Vec<Jump>> {
        self.placed().map(|(_, _, jumps)| jumps)
    }

    /// The name of the packages that clear `block`, if any does.
    pub fn kind(&self, block: Position) -> Option<StageKind> {
        self.kinds.get(&block).copied()
    }

    /// Each way to clear each block, wherever the board has room for it.
    fn placed(&self) -> impl Iterator<Item = (Position, StageKind, Vec<Jump>)> {
        let board = &self.board;
        let places = board.holes().flat_map(|hole| self.shapes.iter().map(move |it| (hole, it)));
        let ways = places.filter_map(move |(corner, (block, (kind, ways)))| {
            let (x, y) = board.cell(corner);
            let hole = move |cell: &Cell| board.hole_at(x + cell.0, y + cell.1);
            let jump = move |[from, over, to]: &[Cell; 3]| {
                Some(Jump { from: hole(from)?, over: hole(over)?, to: hole(to)? })
            };
            let block = block.iter().map(hole).collect::<Option<_>>()?;
            let plays = ways.iter().filter_map(move |way| way.iter().map(jump).collect());
            Some(plays.map(move |jumps| (block, *kind, jumps)))
        });
        ways.flatten()
    }
}

/// Lays the [`BLOCKS`] along each pair of directions `u` and `v`. The ways to clear a block are found in
/// coordinates along `u` and `v`, so one search serves all the pairs in which the lattice has the same steps.
fn shapes(lattice: Lattice) -> BTreeMap<Vec<Cell>, (StageKind, Vec<Way>)> {
    let steps: Vec<_> = lattice.axes().iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]).collect();
    let cross = |a: Cell, b: Cell| a.0 * b.1 - a.1 * b.0;
    let is_slanted = |step: Cell| lattice == Lattice::Diagonal && step.0 * step.1 != 0;
    let (mut shapes, mut searched) = (BTreeMap::new(), HashMap::new());
    let pairs = steps.iter().flat_map(|&u| steps.iter().map(move |&v| (u, v)));
    for (u, v) in pairs.filter(|&(u, v)| cross(u, v).abs() == 1) {
        let seen = |&step: &Cell| (cross(step, v) * cross(u, v), cross(u, step) * cross(u, v));
        let mut steps: Vec<_> = steps.iter().map(seen).collect();
        steps.sort_unstable();
        for (kind, block) in BLOCKS {
            // Where the steps differ in length, a slanted block would not look like its name.
            if (is_slanted(u) || is_slanted(v)) && block.iter().any(|cell| cell.1 != 0) {
                continue;
            }
            let laid = |(a, b): Cell| (a * u.0 + b * v.0, a * u.1 + b * v.1);
            let (x, y) = block.iter().map(|&cell| laid(cell)).min().expect("a block has pegs");
            let laid = |cell| (laid(cell).0 - x, laid(cell).1 - y);
            let mut cells: Vec<_> = block.iter().map(|&cell| laid(cell)).collect();
            cells.sort_unstable();
            shapes.entry(cells).or_insert_with(|| {
                let search = || Clearing::ways(block, &steps);
                let ways = searched.entry((block, steps.clone())).or_insert_with(search);
                let laid = |way: &Way| way.iter().map(|jump| jump.map(laid)).collect();
                (kind, ways.iter().map(laid).collect())
            });
        }
    }
    shapes
}

/// A depth-first search on an endless board. A cell outside the block joins the catalyst, as a peg or
/// as an empty hole, when a jump first needs it.
struct Clearing<'a> {
    steps: &'a [Cell],
    /// The number of pegs in the block.
    size: usize,
    /// The cells of the block and then of the catalyst, as (cell, had a peg at first, has a peg now).
    cells: Vec<(Cell, bool, bool)>,
    play: Way,
    /// For each catalyst, the way with the fewest moves.
    found: BTreeMap<BTreeSet<(Cell, bool)>, Way>,
}

impl<'a> Clearing<'a> {
    /// One way to clear `block` for each catalyst that does not contain a smaller catalyst.
    fn ways(block: &[Cell], steps: &'a [Cell]) -> Vec<Way> {
        let cells = block.iter().map(|&cell| (cell, true, true)).collect();
        let (play, found) = Default::default();
        let mut search = Self { steps, size: block.len(), cells, play, found };
        search.extend();
        let found = &search.found;
        let is_least = |own| !found.keys().any(|other| other != own && other.is_subset(own));
        found.iter().filter(|(own, _)| is_least(*own)).map(|(_, play)| play.clone()).collect()
    }

    fn extend(&mut self) {
        if self.play.len() == self.size {
            return self.record();
        }
        let pegs: Vec<_> = self.cells.iter().filter(|cell| cell.2).map(|cell| cell.0).collect();
        // The catalyst has only one peg, so at least one of a jump's two pegs is already in `cells`.
        for (x, y) in pegs {
            for &(dx, dy) in self.steps {
                let along = |steps: i32| (x + steps * dx, y + steps * dy);
                self.try_jump([0, 1, 2].map(along));
                if self.index(along(-1)).is_none() {
                    self.try_jump([-1, 0, 1].map(along));
                }
            }
        }
    }

    fn try_jump(&mut self, jump: [Cell; 3]) {
        let known = self.cells.len();
        if let Some(from) = self.holding(jump[0], true)
            && let Some(over) = self.holding(jump[1], true)
            && let Some(to) = self.holding(jump[2], false)
        {
            let flip = |search: &mut Self| {
                [from, over, to].into_iter().for_each(|at| search.cells[at].2 ^= true)
            };
            flip(self);
            self.play.push(jump);
            self.extend();
            self.play.pop();
            flip(self);
        }
        self.cells.truncate(known);
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|known| known.0 == cell)
    }

    /// The index of `cell`, if whether it has a peg agrees with `peg`. A new cell joins the catalyst, if the
    /// catalyst has room for it.
    fn holding(&mut self, cell: Cell, peg: bool) -> Option<usize> {
        if let Some(index) = self.index(cell) {
            return (self.cells[index].2 == peg).then_some(index);
        }
        let alike = self.cells[self.size..].iter().filter(|known| known.1 == peg).count();
        (alike < if peg { 1 } else { EMPTY_HOLES }).then(|| {
            self.cells.push((cell, peg, peg));
            self.cells.len() - 1
        })
    }

    /// Keeps the play if it has restored the catalyst. It has one jump for each peg of the block, so the
    /// block is then empty.
    fn record(&mut self) {
        let catalyst = &self.cells[self.size..];
        if catalyst.iter().all(|&(_, was, is)| was == is) {
            let moves = |play: &[[Cell; 3]]| play.chunk_by(|a, b| a[2] == b[0]).count();
            let catalyst = catalyst.iter().map(|&(cell, was, _)| (cell, was)).collect();
            let best = self.found.entry(catalyst).or_insert_with(|| self.play.clone());
            if moves(&self.play) < moves(best) {
                best.clone_from(&self.play);
            }
        }
    }
}
