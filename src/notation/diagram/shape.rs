//! Which board a diagram shows. People leave out what a board's name implies: they draw its corners
//! like empty holes, lose its indentation, or write all its holes in one row.

use std::collections::BTreeMap;

use super::legend::Legend;
use super::marks::{Context, Mark, Role, before_blank, by_row};
use crate::error::{Choice, Error, Result, bail};
use crate::game::{Board, Lattice, MAX_HOLES, Position};
use crate::notation::boards;
use crate::notation::scheme::Notation;

type Cell = (i32, i32);

/// A board, and the mark that stands for each of its holes.
pub type Shape<'a> = (Board, Vec<Mark<'a>>);

/// The signs of a diagram, and what they mean.
pub struct Drawn<'a, 'b> {
    pub marks: &'b [Mark<'a>],
    pub legend: Legend<'a>,
    pub is_staggered: bool,
}

impl<'a> Drawn<'a, '_> {
    /// The board of `context`, or else the only sensible one. If there are several, the error asks.
    pub fn shape(&self, context: Context) -> Result<Shape<'a>> {
        let literal = self.literal(context.lattice);
        if let Some(board) = context.board {
            return match literal {
                Ok(shape) if shape.0 == *board => Ok(shape),
                _ => self.fit(board).map_or_else(|| Err(mismatch(&literal?.0, board)), Ok),
            };
        }
        let mut others = self.others(context);
        // If a known board fits, then a board with no line of three holes is a poor reading. So is one
        // row with gaps, if the known board is large.
        let has_gaps = self.size().1 == 1 && !self.is_all_holes() && self.holes().count() >= 33;
        let literal = match literal {
            Ok(shape) if others.is_empty() || !shape.0.jumps().is_empty() && !has_gaps => {
                Some(shape)
            }
            Err(error) if others.is_empty() => return Err(error),
            _ => None,
        };
        others.retain(|it| literal.as_ref().is_none_or(|own| !boards::same_holes(&own.0, &it.0)));
        let mut shapes: Vec<_> = others.into_iter().chain(literal).collect();
        let doubt = match &shapes[..] {
            [(board, _)] if context.lattice.is_none() && !self.is_staggered && is_stairs(board) => {
                let doubt = "rows of 1, 2, 3, ... holes, flush left, can be read in two ways";
                let readings =
                    [("triangular", "this is a triangle"), ("square", "it is a staircase")];
                let choices = readings.map(|(name, it)| Choice::new("lattice", name, it));
                return Err(Error::question(doubt, choices));
            }
            [_] => return Ok(shapes.remove(0)),
            _ if self.size().1 == 1 => "this row may hold all the rows of a board",
            _ if self.is_all_holes() => "the corners may be empty holes, or no holes",
            _ if self.is_staggered => "these staggered rows fit more than one board",
            _ => "a row is off centre, so the rows may have lost their indentation",
        };
        let choices = shapes.iter().map(|(board, _)| choice(board, context));
        Err(Error::question(doubt, choices))
    }

    fn holes(&self) -> impl Iterator<Item = Mark<'a>> {
        self.marks.iter().copied().filter(|mark| self.legend.is_hole(mark))
    }

    /// The board with a hole wherever one is drawn. Staggered rows lie on the triangular lattice.
    fn literal(&self, lattice: Option<Lattice>) -> Result<Shape<'a>> {
        let own = if self.is_staggered { Lattice::Triangular } else { Lattice::Square };
        if self.is_staggered && lattice.is_some_and(|lattice| lattice != own) {
            bail!("rows that are half a cell out of step need the triangular lattice");
        }
        let board = Board::new(self.holes().map(|mark| mark.cell), lattice.unwrap_or(own))?;
        Ok((board, self.holes().collect()))
    }

    /// The boards other than the literal one that the diagram may well show.
    fn others(&self, Context { lattice, role, is_own, symbols, .. }: Context) -> Vec<Shape<'a>> {
        let height = self.size().1;
        let has_frame_stated = symbols.is_some_and(|signs| signs.chars().count() > 2);
        // pegsolve writes every row at full width, except on the triangular lattice.
        if is_own && (self.marks.len() == self.area() || lattice == Some(Lattice::Triangular)) {
            return Vec::new();
        }
        let mut boards = Vec::from_iter(boards::well_known(height));
        boards.extend(self.outline().filter(|outline| !boards.contains(outline)));
        let on_lattice = |board: Board| match (board.lattice(), lattice) {
            (Lattice::Square, Some(Lattice::Diagonal)) => boards::on_lattice(&board, lattice).ok(),
            (own, _) => lattice.is_none_or(|it| it == own).then_some(board),
        };
        // Pegs may lie within a small board by chance, so they must fill a good part of it. Dots are
        // seldom a background, so with dots the board must be larger and fuller.
        let (least, share) = if self.legend.empty == "." { (13, 2) } else { (5, 3) };
        let pegs = self.holes().filter(|mark| mark.sign == self.legend.peg).count();
        let is_sensible = |(board, _): &Shape| match board.hole_count() {
            holes if holes < self.holes().count() => {
                let is_large = holes >= if board.lattice() == Lattice::Square { least } else { 13 };
                let is_filled = share * pegs >= holes && (pegs < holes || role != Role::Start);
                let is_likely = is_filled || lattice == Some(Lattice::Triangular);
                !has_frame_stated && (holes >= 33 || is_large && is_likely)
            }
            holes if is_own => holes >= 33,
            holes => holes >= if height > 1 { 6 } else { 15 },
        };
        let fits = boards.into_iter().filter_map(on_lattice).filter_map(|board| self.fit(&board));
        fits.filter(is_sensible).collect()
    }

    /// The board that is left when all four corners are cut alike, as far as the pegs allow.
    fn outline(&self) -> Option<Board> {
        let (width, height) = self.size();
        let (left, top) = self.marks.first().filter(|_| self.is_all_holes() && height > 2)?.cell;
        let depth = |(x, y): Cell| {
            ((x - left).min(left + width - 1 - x), (y - top).min(top + height - 1 - y))
        };
        let pegs = self.holes().filter(|it| it.sign == self.legend.peg).map(|it| depth(it.cell));
        let pegs: Vec<_> = pegs.take(MAX_HOLES).collect();
        let is_inside = |(x, y): Cell| pegs.iter().any(|peg| peg.0 <= x && peg.1 <= y);
        let cells = self.holes().map(|mark| mark.cell).filter(|&cell| is_inside(depth(cell)));
        Board::new(cells, Lattice::Square).ok().filter(|board| !boards::is_rectangle(board))
    }

    /// The diagram as a position on `board`, if it is drawn in one of the ways that people draw that.
    fn fit(&self, board: &Board) -> Option<Shape<'a>> {
        let marks = boards::layouts(board).into_iter().find_map(|layout| {
            self.in_reading_order(&layout, board).or_else(|| self.laid_over(&layout, board))
        });
        Some((board.clone(), marks?))
    }

    /// Matches the holes to the cells of `layout` in reading order, if the holes stand in one row, or
    /// in rows of the right lengths. Unless `board` has a name, such rows must be flush left.
    fn in_reading_order(&self, layout: &[Cell], board: &Board) -> Option<Vec<Mark<'a>>> {
        let holes: Vec<_> = self.holes().collect();
        let height = extent(layout.iter().copied()).1.1;
        let lengths = (0..height).map(|y| layout.iter().filter(|cell| cell.1 == y).count());
        let has_rows = holes.len() == self.marks.len()
            && before_blank(&holes).is_none()
            && by_row(&holes).map(<[_]>::len).eq(lengths)
            && (board.name().is_some()
                || by_row(&holes).all(|row| row[0].cell.0 == holes[0].cell.0));
        let is_flat = self.size().1 == 1 && height > 1 && holes.len() == layout.len();
        (has_rows || is_flat).then(|| boards::ranks(layout).map(|rank| holes[rank]).collect())
    }

    /// Lays `layout` over the middle of the diagram. If the diagram is a full rectangle and `board` is
    /// not, the holes left over are the background, and must be empty. One row may hold all the rows.
    fn laid_over(&self, layout: &[Cell], board: &Board) -> Option<Vec<Mark<'a>>> {
        let (width, height) = extent(layout.iter().copied()).1;
        let ((left, top), size) = extent(self.marks.iter().map(|mark| self.place(mark)));
        let size = if size == (width * height, 1) { (width, height) } else { size };
        let margin = (size.0 - width) / 2;
        let cell = |mark: Mark<'a>| {
            let (x, y) = (self.place(&mark).0 - left, mark.cell.1 - top);
            ((x % size.0 - margin, y + x / size.0 - margin), mark)
        };
        let mut holes: BTreeMap<_, _> = self.holes().map(cell).collect();
        let has_background = self.is_all_holes() && !boards::is_rectangle(board);
        let marks = layout.iter().map(|cell| holes.remove(cell)).collect::<Option<Vec<_>>>()?;
        let is_background = |mark: &Mark| has_background && mark.sign == self.legend.empty;
        (size == (width + 2 * margin, height + 2 * margin) && holes.values().all(is_background))
            .then_some(marks)
    }

    /// Where `mark` is drawn. The columns of staggered rows are counted in half cells.
    fn place(&self, &Mark { cell: (x, y), .. }: &Mark) -> Cell {
        (if self.is_staggered { 2 * x - y } else { x }, y)
    }

    fn size(&self) -> Cell {
        extent(self.marks.iter().map(|mark| self.place(mark))).1
    }

    /// The number of cells in the rectangle around the diagram.
    fn area(&self) -> usize {
        self.size().0 as usize * self.size().1 as usize
    }

    fn is_all_holes(&self) -> bool {
        self.holes().count() == self.area()
    }
}

/// The choice that picks `board`. For a triangular board without a name, the lattice is tried first,
/// since it is shorter to give.
pub fn choice(board: &Board, Context { lattice, notation, .. }: Context) -> Choice {
    let (name, meaning) = (board.name(), format!("it is the {board}"));
    if name.is_none() && lattice.is_none() && board.lattice() == Lattice::Triangular {
        return Choice::new("lattice", "triangular", &meaning);
    }
    let mut choice = Choice::new("board", &name.unwrap_or(board.rows(board.full())), &meaning);
    if boards::is_hoppers(board) && notation == Notation::Cells {
        choice.keys.insert("notation", Notation::Card.name().into());
    }
    choice
}

/// The top left corner and the size of the rectangle around `cells`.
fn extent(cells: impl Iterator<Item = Cell> + Clone) -> (Cell, Cell) {
    let span = |along: fn(Cell) -> i32| {
        let least = cells.clone().map(along).min().unwrap_or(0);
        (least, cells.clone().map(along).max().map_or(0, |most| most - least + 1))
    };
    let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
    ((left, top), (width, height))
}

fn is_stairs(board: &Board) -> bool {
    board.lattice() == Lattice::Square && board.hole_count() > 1 && boards::is_triangle(board)
}

/// The error for a diagram whose board, `drawn`, is not `board`.
pub fn mismatch(drawn: &Board, board: &Board) -> Error {
    let [ours, theirs] = [drawn, board].map(|board| board.rows(Position::default()));
    let row = ours.split('/').zip(theirs.split('/')).take_while(|(a, b)| a == b).count() + 1;
    let (ours, theirs) = (drawn.hole_count(), board.hole_count());
    let cause = format!("the diagram has {ours} holes and the board {theirs}");
    Error::new(format!("{cause}, and they differ in row {row} from the top")).with_row(row)
}
