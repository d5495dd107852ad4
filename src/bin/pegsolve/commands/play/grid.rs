//! Where the holes lie on the screen, and which hole a key or a click means.

use pegsolve::{Board, Hole};
use ratatui::layout::{Position, Rect};

/// The columns and rows from one hole to the next, roomiest first. Columns are even, because the rows
/// of the triangular lattice are half a hole out of step.
const SCALES: [(i32, i32); 4] = [(6, 3), (4, 2), (4, 1), (2, 1)];

/// An arrow key: one step to the right and one down, either of which may be negative or zero.
pub type Heading = (i32, i32);

/// A board laid over part of the screen.
#[derive(Clone, Debug)]
pub struct Grid {
    /// For each hole: half holes from the left, and rows from the top.
    places: Vec<(Hole, (i32, i32))>,
    scale: (i32, i32),
    /// The screen position of place (0, 0), which may be scrolled out of sight.
    origin: (i32, i32),
    area: Rect,
}

impl Grid {
    pub fn new(board: &Board) -> Self {
        let halves = |hole| (2.0 * board.point(hole).0).round() as i32;
        let left = board.holes().map(halves).min().unwrap_or(0);
        let places = board.holes().map(|hole| (hole, (halves(hole) - left, board.cell(hole).1)));
        Self { places: places.collect(), scale: SCALES[0], origin: (0, 0), area: Rect::ZERO }
    }

    /// Centres the board in `area` or, if it is too large, scrolls no more than shows `cursor`.
    pub fn fit(&mut self, area: Rect, cursor: Hole) {
        (self.scale, self.area) = (self.scale_for(area), area);
        let (size, at) = (self.size_at(self.scale), self.offset(cursor));
        let along = |origin: i32, begin: u16, room: u16, size: i32, at: i32, rim: i32| {
            let (begin, room) = (i32::from(begin), i32::from(room));
            if size <= room {
                return begin + (room - size) / 2;
            }
            let origin = origin.min(begin + room - 1 - rim - at).max(begin + rim - at);
            origin.clamp(begin + room - size, begin)
        };
        self.origin = (
            along(self.origin.0, area.x, area.width, size.0, at.0, 1),
            along(self.origin.1, area.y, area.height, size.1, at.1, 0),
        );
    }

    /// Where `hole` is drawn, moved `columns` to the right, if that is in sight.
    pub fn cell(&self, hole: Hole, columns: i32) -> Option<Position> {
        let (x, y) = self.offset(hole);
        let (x, y) = (self.origin.0 + x + columns, self.origin.1 + y);
        let cell = Position::new(x.try_into().ok()?, y.try_into().ok()?);
        self.area.contains(cell).then_some(cell)
    }

    /// The hole that a click at `click` means.
    pub fn hole_at(&self, click: Position) -> Option<Hole> {
        let near = |&(hole, _): &(Hole, _)| {
            let cell = self.cell(hole, 0)?;
            let (dx, dy) =
                (i32::from(cell.x.abs_diff(click.x)), i32::from(cell.y.abs_diff(click.y)));
            (dx <= self.scale.0 / 2 && dy <= self.scale.1 / 2).then_some((dx + 2 * dy, hole))
        };
        self.places.iter().filter_map(near).min().map(|(_, hole)| hole)
    }

    /// The next hole from `from`: in its row, or in the next row that has any, nearest to the column
    /// of `anchor`. Every hole of any shape can be reached so.
    pub fn step(&self, from: Hole, heading: Heading, anchor: Hole) -> Hole {
        let ahead = |&(hole, (x, _)): &(Hole, (i32, i32))| {
            let (along, across) = self.bearing(from, hole, heading);
            let sideways = (x - self.places[anchor.index()].1.0).abs();
            (along > 0 && (heading.0 == 0 || across == 0)).then_some((along, sideways, hole))
        };
        self.places.iter().filter_map(ahead).min().map_or(from, |(.., hole)| hole)
    }

    /// How far `to` lies from `from` along `heading`, and how far to its side, in half holes.
    pub fn bearing(&self, from: Hole, to: Hole, heading: Heading) -> (i32, i32) {
        let [from, to] = [from, to].map(|hole| self.places[hole.index()].1);
        let (dx, dy) = (to.0 - from.0, 2 * (to.1 - from.1));
        (dx * heading.0 + dy * heading.1, (dx * heading.1 - dy * heading.0).abs())
    }

    fn scale_for(&self, area: Rect) -> (i32, i32) {
        let fits = |scale: &(i32, i32)| {
            let (width, height) = self.size_at(*scale);
            // Rows that are spaced apart need as much space from the text above and below.
            width <= area.width.into() && height + 2 * i32::from(scale.1 > 1) <= area.height.into()
        };
        SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1])
    }

    /// With a column on each side for the cursor's brackets.
    fn size_at(&self, scale: (i32, i32)) -> (i32, i32) {
        let most = self.places.iter().fold((0, 0), |m, (_, p)| (m.0.max(p.0), m.1.max(p.1)));
        (most.0 * scale.0 / 2 + 3, most.1 * scale.1 + 1)
    }

    fn offset(&self, hole: Hole) -> (i32, i32) {
        let (x, y) = self.places[hole.index()].1;
        (x * self.scale.0 / 2 + 1, y * self.scale.1)
    }
}
