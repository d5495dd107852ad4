//! Holes on a lattice, which gives them their lines, their points and their symmetries.

use super::lattice::Lattice;
use super::position::{Hole, Jump, check_hole_count};
use super::symmetry::Symmetry;
use crate::error::{Result, bail};

/// The most rows or columns that a board may span: room for all its holes in one line.
const MAX_SIDE: usize = 256;

#[derive(Debug, PartialEq)]
pub struct Grid {
    pub lattice: Lattice,
    /// (column, row) of each hole, in reading order.
    pub cells: Vec<(i32, i32)>,
    pub size: (i32, i32),
    /// The hole, if any, in each cell of the bounding box, row by row.
    holes: Vec<Option<Hole>>,
}

impl Grid {
    pub fn new(mut cells: Vec<(i32, i32)>, lattice: Lattice) -> Result<Self> {
        if lattice == Lattice::None {
            bail!("a board with no lattice is stated by its edges or lines, and not by cells");
        }
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        cells.dedup();
        check_hole_count(cells.len())?;
        let (left, top) = corner(cells.iter().copied());
        let (mut width, mut height) = (0, 0);
        for (x, y) in &mut cells {
            if x.abs_diff(left).max(y.abs_diff(top)) as usize >= MAX_SIDE {
                bail!(kind = TooLarge, "the board spans more than {MAX_SIDE} rows or columns");
            }
            (*x, *y) = (*x - left, *y - top);
            (width, height) = (width.max(*x + 1), height.max(*y + 1));
        }
        let mut holes = vec![None; (width * height) as usize];
        for (index, &(x, y)) in cells.iter().enumerate() {
            holes[(y * width + x) as usize] = Some(Hole::new(index));
        }
        Ok(Self { lattice, cells, size: (width, height), holes })
    }

    pub fn hole_at(&self, x: i32, y: i32) -> Option<Hole> {
        let (width, height) = self.size;
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        inside.then(|| self.holes[(y * width + x) as usize])?
    }

    pub fn centre(&self) -> Option<Hole> {
        let count = self.cells.len() as i32;
        let (x, y) = self.cells.iter().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
        (x % count == 0 && y % count == 0).then(|| self.hole_at(x / count, y / count))?
    }

    pub fn point(&self, hole: Hole) -> (f64, f64) {
        let (x, y) = self.cells[hole.index()];
        let (x, y) = (f64::from(x), f64::from(y));
        if self.lattice == Lattice::Triangular { (x - y / 2.0, y * 0.75f64.sqrt()) } else { (x, y) }
    }

    pub fn squared_distances(&self, pegs: impl Iterator<Item = Hole>) -> Vec<f32> {
        let point = |hole| self.point(hole);
        let (x, y, count) = pegs
            .map(point)
            .fold((0.0, 0.0, 0.0), |sum, (x, y)| (sum.0 + x, sum.1 + y, sum.2 + 1.0));
        let (x, y) = (x / count, y / count);
        let square = |p: (f64, f64)| ((p.0 - x) * (p.0 - x) + (p.1 - y) * (p.1 - y)) as f32;
        (0..self.cells.len()).map(Hole::new).map(point).map(square).collect()
    }

    /// Lists all jumps. The `unordered` entries of certificates rely on their order, so it must not change.
    pub fn jumps(&self) -> Vec<Jump> {
        let mut jumps = Vec::with_capacity(2 * self.lattice.axes().len() * self.cells.len());
        for &(dx, dy) in self.lattice.axes() {
            for (index, &(x, y)) in self.cells.iter().enumerate() {
                if let (Some(a), Some(b)) =
                    (self.hole_at(x - dx, y - dy), self.hole_at(x + dx, y + dy))
                {
                    jumps.extend(Jump::both_ways([a, Hole::new(index), b]));
                }
            }
        }
        jumps
    }

    pub fn has_jump(&self, jump: Jump) -> bool {
        let cells = [jump.from, jump.over, jump.to].map(|hole| self.cells.get(hole.index()));
        let [Some(from), Some(over), Some(to)] = cells else { return false };
        let (dx, dy) = (over.0 - from.0, over.1 - from.1);
        *to == (over.0 + dx, over.1 + dy)
            && self.lattice.axes().iter().any(|&axis| axis == (dx, dy) || axis == (-dx, -dy))
    }

    /// The turns and reflections, the identity first. Stored work folders rely on their order.
    ///
    /// A symmetry of the lattice is fixed by where it sends the steps right and down, and must send every
    /// step to a step. It is a symmetry of the board if the image, moved back into the bounding box, covers
    /// only holes.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let axes = self.lattice.axes();
        let steps: Vec<_> = axes.iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]).collect();
        let mut group = vec![Symmetry::identity(self.cells.len())];
        for right in &steps {
            for down in &steps {
                let map = |(x, y): (i32, i32)| (x * right.0 + y * down.0, x * right.1 + y * down.1);
                let invertible = (right.0 * down.1 - right.1 * down.0).abs() == 1;
                if !invertible || !axes.iter().all(|&axis| steps.contains(&map(axis))) {
                    continue;
                }
                let cells = self.cells.iter().copied().map(map);
                let (left, top) = corner(cells.clone());
                let image: Option<_> =
                    cells.map(|(x, y)| self.hole_at(x - left, y - top)).collect();
                group.extend(image.map(Symmetry).filter(|symmetry| !group.contains(symmetry)));
            }
        }
        group
    }
}

/// The top left corner of the bounding box of `cells`.
fn corner(cells: impl Iterator<Item = (i32, i32)>) -> (i32, i32) {
    cells.fold((i32::MAX, i32::MAX), |(left, top), (x, y)| (left.min(x), top.min(y)))
}
