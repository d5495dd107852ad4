//! Where a board's holes lie in the plane.

use super::board::Board;
use super::lattice::Lattice;
use super::position::Hole;

impl Board {
    /// The hole at the board's centre of gravity, if there is one.
    pub fn centre(&self) -> Option<Hole> {
        let count = self.hole_count() as i32;
        let cells = self.holes().map(|hole| self.cell(hole));
        let (x, y) = cells.fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
        (x % count == 0 && y % count == 0).then(|| self.hole_at(x / count, y / count))?
    }

    /// Where to draw one of its holes: neighbours in a row are one unit apart, and `y` points down.
    pub fn point(&self, hole: Hole) -> (f64, f64) {
        let (x, y) = self.cell(hole);
        let (x, y) = (f64::from(x), f64::from(y));
        match self.lattice() {
            Lattice::Triangular => (x - y / 2.0, y * 0.75f64.sqrt()),
            Lattice::Square | Lattice::Diagonal => (x, y),
        }
    }
}
