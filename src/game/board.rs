//! Boards: their holes, and the lines of three along which pegs jump.
//!
//! The lines come from a lattice, as in a [`Grid`], or are listed, as in a [`Network`]. Searches need only the
//! lines. Where the holes lie serves drawings, labels and some guesses of the beams.

use std::sync::{Arc, OnceLock};

use super::automorphisms::automorphisms;
use super::embedding::bend;
use super::grid::Grid;
use super::lattice::Lattice;
use super::network::{Links, Network, neighbours, steps_from};
use super::position::{Hole, Jump, Position};
use super::symmetry::{Group, MAX_SYMMETRIES, Symmetry};
use crate::error::{Result, bail};

/// A board with no lattice is written as text with this many holes in a row.
const HOLES_IN_A_ROW: i32 = 10;

/// A set of holes, and the lines of three holes along which pegs jump. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Board(Arc<Shape>);

#[derive(Debug)]
struct Shape {
    form: Form,
    jumps: Vec<Jump>,
    symmetries: OnceLock<Group>,
}

#[derive(Debug, PartialEq)]
enum Form {
    Grid(Grid),
    Network(Network),
}

impl Board {
    /// The board with a hole at each (column, row), rows counted downwards. It is moved so that its
    /// bounding box starts at (0, 0). At most 256 holes, over at most 256 rows and columns.
    pub fn new(cells: impl IntoIterator<Item = (i32, i32)>, lattice: Lattice) -> Result<Self> {
        let grid = Grid::new(cells.into_iter().collect(), lattice)?;
        Ok(Self::of(grid.jumps(), Form::Grid(grid)))
    }

    /// The board with these lines, each given by the names of its three holes, the middle one second. At most
    /// 256 holes and 4,096 lines. The order in which they are given does not matter.
    pub fn of_lines<S: AsRef<str>>(lines: &[[S; 3]]) -> Result<Self> {
        let lines = Vec::from_iter(lines.iter().map(|line| line.each_ref().map(S::as_ref)));
        Self::of_named(&[], &lines, Links::Lines)
    }

    /// The graph with these edges, each given by the names of its two vertices. Every vertex is a hole, and
    /// every path of two edges is a line. The limits are those of [`of_lines`](Self::of_lines).
    pub fn of_edges<S: AsRef<str>>(edges: &[[S; 2]]) -> Result<Self> {
        let edges = Vec::from_iter(edges.iter().map(|edge| edge.each_ref().map(S::as_ref)));
        Self::of_named(&[], &edges, Links::Edges)
    }

    /// The board with the holes that the edges or lines `named` name, and the `lone` holes besides.
    pub(crate) fn of_named<const N: usize>(
        lone: &[&str],
        named: &[[&str; N]],
        kind: fn(Vec<[Hole; N]>) -> Links,
    ) -> Result<Self> {
        Self::of_network(Network::of_named(lone, named, kind)?)
    }

    pub(crate) fn of_network(network: Network) -> Result<Self> {
        Ok(Self::of(network.jumps()?, Form::Network(network)))
    }

    fn of(jumps: Vec<Jump>, form: Form) -> Self {
        Self(Arc::new(Shape { form, jumps, symmetries: OnceLock::new() }))
    }

    /// The same board, to be drawn with each hole at its entry of `points`, where `y` points up. Fails on a
    /// board that has a lattice, and unless each hole has a point of its own.
    pub fn with_points(&self, points: &[(f64, f64)]) -> Result<Self> {
        let Some(network) = self.network() else {
            bail!("a board on a lattice has its own points")
        };
        Ok(Self::of(self.0.jumps.clone(), Form::Network(network.with_points(points)?)))
    }

    /// The names and the links of its holes, if it has no lattice.
    pub(crate) fn network(&self) -> Option<&Network> {
        match &self.0.form {
            Form::Grid(_) => None,
            Form::Network(network) => Some(network),
        }
    }

    fn grid(&self) -> Option<&Grid> {
        match &self.0.form {
            Form::Grid(grid) => Some(grid),
            Form::Network(_) => None,
        }
    }

    /// Which holes are neighbours. It is [`Lattice::None`] for a graph or a list of lines.
    pub fn lattice(&self) -> Lattice {
        self.grid().map_or(Lattice::None, |grid| grid.lattice)
    }

    /// Fails unless the board has a lattice, which `job`, such as "a lesson", needs.
    #[doc(hidden)]
    pub fn require_lattice(&self, job: &str) -> Result<()> {
        if self.grid().is_none() {
            bail!("{job} needs a board on a lattice, and this one is stated by its edges or lines");
        }
        Ok(())
    }

    /// The number of holes.
    pub fn hole_count(&self) -> usize {
        match &self.0.form {
            Form::Grid(grid) => grid.cells.len(),
            Form::Network(network) => network.names.len(),
        }
    }

    /// Every hole, in reading order. With no lattice, that is the order of their names.
    pub fn holes(&self) -> impl Iterator<Item = Hole> + Clone + use<> {
        (0..self.hole_count()).map(Hole::new)
    }

    /// The (columns, rows) of the smallest rectangle that holds all the [cells](Self::cell).
    pub fn size(&self) -> (i32, i32) {
        let count = self.hole_count() as i32;
        let listed = (count.min(HOLES_IN_A_ROW), (count - 1) / HOLES_IN_A_ROW + 1);
        self.grid().map_or(listed, |grid| grid.size)
    }

    /// The (column, row) of one of its holes, both from 0 at the top left. With no lattice, the holes are
    /// simply set out ten to a row, which says nothing about its lines.
    pub fn cell(&self, hole: Hole) -> (i32, i32) {
        let index = hole.index() as i32;
        let listed = (index % HOLES_IN_A_ROW, index / HOLES_IN_A_ROW);
        self.grid().map_or(listed, |grid| grid.cells[hole.index()])
    }

    /// The hole at a column and row, both from 0 at the top left.
    pub fn hole_at(&self, column: i32, row: i32) -> Option<Hole> {
        match self.grid() {
            Some(grid) => grid.hole_at(column, row),
            None => self.holes().find(|&hole| self.cell(hole) == (column, row)),
        }
    }

    /// The hole at the board's centre of gravity, if it has a lattice and there is such a hole.
    pub fn centre(&self) -> Option<Hole> {
        self.grid()?.centre()
    }

    /// Where to draw one of its holes: neighbours lie at least one unit apart, and `y` points down.
    pub fn point(&self, hole: Hole) -> (f64, f64) {
        match &self.0.form {
            Form::Grid(grid) => grid.point(hole),
            Form::Network(network) => network.points()[hole.index()],
        }
    }

    /// What a drawing of a board with no lattice shows of its lines: each pair of neighbours, with the control
    /// [point](Self::point) of a quadratic curve that joins them. On a lattice there are none.
    #[doc(hidden)]
    pub fn links(&self) -> Vec<([Hole; 2], (f64, f64))> {
        let Some(network) = self.network() else { return Vec::new() };
        let curve =
            |[a, b]: [Hole; 2]| ([a, b], bend(network.points(), self.point(a), self.point(b)));
        network.pairs().into_iter().map(curve).collect()
    }

    /// The squared distance between two holes. With no lattice, distance is counted in steps between neighbours,
    /// so that no search depends on how the board is drawn.
    pub(crate) fn squared_distance(&self, a: Hole, b: Hole) -> f64 {
        match &self.0.form {
            Form::Grid(grid) => {
                let ((x, y), (u, v)) = (grid.point(a), grid.point(b));
                (x - u) * (x - u) + (y - v) * (y - v)
            }
            Form::Network(network) => f64::from(network.steps()[a.index()][b.index()]).powi(2),
        }
    }

    /// For each hole, its squared distance from the centre of gravity of `pegs`.
    pub(crate) fn squared_distances(&self, pegs: impl Iterator<Item = Hole>) -> Vec<f32> {
        match &self.0.form {
            Form::Grid(grid) => grid.squared_distances(pegs),
            Form::Network(network) => network.squared_distances(pegs),
        }
    }

    /// For each hole, how many steps it is from the nearest of `holes`, or 255 if it cannot be reached.
    /// A step goes between two neighbours that some jump uses.
    pub(crate) fn steps_from(&self, holes: Position) -> Vec<u8> {
        let pairs = self.jumps().iter().map(|jump| [jump.from, jump.over]);
        steps_from(&neighbours(self.hole_count(), pairs), holes)
    }

    /// Every jump that the board has room for. Jumps `2k` and `2k + 1` cross the same line of three holes,
    /// first in reading order and then against it.
    pub fn jumps(&self) -> &[Jump] {
        &self.0.jumps
    }

    /// Each line of three holes once, as the jump that crosses it in reading order.
    pub(crate) fn lines(&self) -> impl ExactSizeIterator<Item = Jump> + Clone {
        self.jumps().iter().step_by(2).copied()
    }

    /// Each legal jump from `position`, with where it leads.
    pub fn legal_jumps(&self, position: Position) -> impl Iterator<Item = (Jump, Position)> {
        self.jumps().iter().filter_map(move |&jump| Some((jump, position.play(jump)?)))
    }

    /// Whether `jump` is one of [`jumps`](Self::jumps).
    pub(crate) fn has_jump(&self, jump: Jump) -> bool {
        self.grid().map_or_else(|| self.jumps().contains(&jump), |grid| grid.has_jump(jump))
    }

    /// `pegs` as `o`, `.` and `_`, with every row at full width and `/` between them. With no lattice there
    /// is just one row, with a sign for each hole.
    pub(crate) fn rows(&self, pegs: Position) -> String {
        let sign = |hole| if pegs.contains(hole) { 'o' } else { '.' };
        if self.grid().is_none() {
            return self.holes().map(sign).collect();
        }
        let row = |y| (0..self.size().0).map(|x| self.hole_at(x, y).map_or('_', sign)).collect();
        (0..self.size().1).map(row).collect::<Vec<String>>().join("/")
    }

    /// A peg in every hole.
    pub fn full(&self) -> Position {
        self.holes().collect()
    }

    /// The one empty hole of `start`, if it has just one.
    pub(crate) fn vacancy(&self, start: Position) -> Option<Hole> {
        let empty = self.full() ^ start;
        empty.iter().next().filter(|_| empty.len() == 1)
    }

    /// Whether [`symmetries`](Self::symmetries) is the whole group.
    pub(crate) fn has_few_symmetries(&self) -> bool {
        self.group().is_whole
    }

    /// The symmetry group, the identity first. If it is too large for a search to use, this is a subgroup.
    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        &self.group().members
    }

    fn group(&self) -> &Group {
        self.0.symmetries.get_or_init(|| match self.grid() {
            Some(grid) => Group { members: grid.symmetries(), is_whole: true },
            None => automorphisms(self, Position::default(), MAX_SYMMETRIES),
        })
    }

    /// The symmetries that fix `pegs`. If there are more than `most`, which must be at least
    /// [`MAX_SYMMETRIES`], this is a subgroup.
    pub(crate) fn group_fixing(&self, pegs: Position, most: usize) -> Group {
        if !self.has_few_symmetries() {
            return automorphisms(self, pegs, most);
        }
        let members = self.symmetries().iter().filter(|symmetry| symmetry.fixes(pegs));
        Group { members: members.cloned().collect(), is_whole: true }
    }

    /// Those of the [`symmetries`](Self::symmetries) that map the set `positions` onto itself, the identity first.
    pub(crate) fn symmetries_keeping(&self, positions: &[Position]) -> Vec<Symmetry> {
        Symmetry::keeping(self.symmetries().to_vec(), positions)
    }
}

/// Two boards are equal if they have the same holes and lines, wherever those are drawn.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.0.form == other.0.form
    }
}

impl Eq for Board {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{CENTRAL, problem};

    #[test]
    fn the_english_board_has_76_jumps_and_8_symmetries() {
        let board = problem(CENTRAL, "any", Lattice::Square).board().clone();
        assert_eq!((board.jumps().len(), board.symmetries().len()), (76, 8));
        assert_eq!(board.centre(), board.hole_at(3, 3));
    }

    #[test]
    fn triangles_have_6_symmetries_and_hexagons_12() {
        for (diagram, order) in [("./oo/ooo/oooo/ooooo", 6), ("oo_/o.o/_oo", 12)] {
            let board = problem(diagram, "any", Lattice::Triangular).board().clone();
            assert_eq!(board.symmetries().len(), order);
            for symmetry in board.symmetries() {
                assert!(board.jumps().iter().all(|&j| board.jumps().contains(&symmetry.jump(j))));
            }
        }
    }

    #[test]
    fn boards_past_the_limits_are_refused() {
        assert!(Board::new([], Lattice::Square).is_err());
        assert!(Board::new([(0, 0)], Lattice::None).is_err());
        assert!(Board::new((0..257).map(|i| (i % 17, i / 17)), Lattice::Square).is_err());
        assert!(Board::new([(i32::MIN, 0), (i32::MAX, 0)], Lattice::Square).is_err());
        assert!(Board::new((0..256).map(|i| (i, 0)), Lattice::Square).is_ok());
    }
}
