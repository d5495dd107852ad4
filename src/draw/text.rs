//! Boards drawn as text, in their true shape.

use console::{Alignment, measure_text_width as width_of, pad_str};

use crate::game::{Board, Hole, Jump, Lattice, moves};
use crate::notation::{Labels, counted};

/// The columns between two drawings set side by side.
const GAP: usize = 5;
/// The holes of a board with no lattice are listed in rows of up to this many columns.
const LIST_WIDTH: usize = 72;

/// `board` with `sign(hole)` in each hole. Signs may differ in width and may hold colour codes.
/// Every line ends with a line break.
pub fn board(board: &Board, sign: impl FnMut(Hole) -> String) -> String {
    rows(board, 1, sign).0.into_iter().map(|row| row + "\n").collect()
}

/// Like [`board`], with the numbers of the rows and columns along its edges. If labels cannot be read from those, a
/// map of the labels is drawn beside it. The holes of a board with no lattice are just listed. `faint` styles these additions.
pub fn with_rulers(
    labels: &Labels,
    sign: impl FnMut(Hole) -> String,
    faint: impl Fn(&str) -> String,
) -> String {
    let board = labels.board();
    if board.lattice() == Lattice::None {
        return listed(labels, sign, faint);
    } else if !labels.has_rulers() {
        let key = self::board(board, |hole| faint(&labels.hole(hole)));
        return side_by_side(&[self::board(board, sign), key]);
    }
    let (width, height) = board.size();
    let (rows, cell) = rows(board, labels.column(width - 1).len(), sign);
    let margin = height.to_string().len();
    let numbered = |(row, y)| format!("{}  {row}\n", faint(&format!("{:>margin$}", labels.row(y))));
    let body: String = rows.into_iter().zip(0..).map(numbered).collect();
    let columns: String = (0..width).map(|x| format!(" {:>cell$}", labels.column(x))).collect();
    let ruler = format!("{:margin$} {}\n", "", faint(&columns));
    // The ruler lies along the edge from which the rows are counted.
    if labels.counts_upwards() { body + &ruler } else { ruler + &body }
}

/// The holes of a board with no lattice, as rows of signs with their names above them.
fn listed(
    labels: &Labels,
    mut sign: impl FnMut(Hole) -> String,
    faint: impl Fn(&str) -> String,
) -> String {
    let holes =
        Vec::from_iter(labels.board().holes().map(|hole| [faint(&labels.hole(hole)), sign(hole)]));
    let width = 1 + holes.as_flattened().iter().map(|text| width_of(text)).max().unwrap_or(0);
    let row = |holes: &[[String; 2]], part: usize| {
        let cells = holes.iter().map(|hole| pad_str(&hole[part], width, Alignment::Left, None));
        String::from_iter(cells).trim_end().to_owned() + "\n"
    };
    holes.chunks((LIST_WIDTH / width).max(1)).map(|holes| row(holes, 0) + &row(holes, 1)).collect()
}

/// Drawings next to each other, their tops level.
pub fn side_by_side(drawings: &[String]) -> String {
    let height = drawings.iter().map(|drawing| drawing.lines().count()).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for drawing in drawings {
        let width = drawing.lines().map(width_of).max().unwrap_or(0) + GAP;
        for (line, part) in lines.iter_mut().zip(drawing.lines().chain(std::iter::repeat(""))) {
            *line += part;
            *line += &" ".repeat(width - width_of(part));
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Returns the rows of a drawing and the width of one cell, which is at least `least`.
fn rows(board: &Board, least: usize, sign: impl FnMut(Hole) -> String) -> (Vec<String>, usize) {
    let signs: Vec<_> = board.holes().map(sign).collect();
    let triangular = board.lattice() == Lattice::Triangular;
    // A row of the triangular lattice is half a cell out of step, so a cell and its gap must be even.
    let cell =
        signs.iter().map(|sign| width_of(sign)).fold(least, usize::max) | usize::from(triangular);
    let halves = |hole| match board.cell(hole) {
        (x, y) if triangular => 2 * x - y,
        (x, _) => 2 * x,
    };
    let left = board.holes().map(halves).min().unwrap_or(0);
    let mut rows = vec![(String::new(), 0); board.size().1 as usize];
    for (hole, sign) in board.holes().zip(&signs) {
        let (row, filled) = &mut rows[board.cell(hole).1 as usize];
        let end = (halves(hole) - left) as usize * (cell + 1) / 2 + cell;
        *row += &" ".repeat(end - *filled - width_of(sign));
        *row += sign;
        *filled = end;
    }
    (rows.into_iter().map(|(row, _)| row).collect(), cell)
}

/// The length of a play in words: `18 moves (31 jumps)`.
pub fn length(jumps: &[Jump]) -> String {
    format!("{} ({})", counted(moves(jumps).count(), "move"), counted(jumps.len(), "jump"))
}
