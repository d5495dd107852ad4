//! Turns signs that have been given their cells into a board with pegs.

use super::legend::Legend;
use super::marks::{Context, Diagram, Mark, Role};
use super::shape::Drawn;
use super::{capitals, grid, shape, signs};
use crate::error::{Choice, Error, Result, Term, bail, message};
use crate::game::{Board, Position};
use crate::notation::boards;
use crate::notation::labels::Labels;

/// The board and the pegs that `marks` show.
pub fn assemble((mut marks, is_staggered): grid::Drawing, context: Context) -> Result<Diagram> {
    let (symbols, role) = (signs::read_symbols(context.symbols)?, context.role);
    let capitals = capitals::take(&mut marks, &symbols);
    if symbols.contains(&signs::BLANK) {
        marks = grid::with_blanks(marks, symbols.len() == 3)?;
    }
    let own = Legend::own(&marks).filter(|_| context.is_own && symbols.is_empty());
    let context = Context { is_own: own.is_some(), ..context };
    let legend = match own {
        Some(own) => own,
        None if symbols.is_empty() => Legend::infer(&marks, role)?,
        None => Legend::stated(&marks, &symbols)?,
    };
    let drawn = Drawn { marks: &marks, legend, is_staggered };
    let (board, holes) = drawn.shape(context)?;
    let those = |is: &dyn Fn(&Mark) -> bool| -> Position {
        board.holes().zip(&holes).filter(|(_, mark)| is(mark)).map(|(hole, _)| hole).collect()
    };
    let (pegs, marked) =
        (those(&|mark| mark.sign == legend.peg), those(&|mark| capitals.contains(&mark.cell)));
    if symbols.is_empty() && !context.is_own {
        legend.check_way_round(&board, pegs, context)?;
    }
    let is_start = matches!(role, Role::Start | Role::StartOrBoard);
    if is_start && !context.is_own && context.board.is_none() && is_several(&board, &marks)? {
        let doubt = "this seems to be more than one diagram; put blank lines between them for ";
        let doubt = message![doubt, Term::Batch, ", or give a goal with ", Term::Key("target")];
        return Err(Error::question(doubt, [shape::choice(&board, context)]));
    }
    if is_start && !marked.is_empty() && context.goal.is_none() {
        let holes = Labels::new(&board, context.notation).list(marked);
        let any = Choice::new("target", "any", "the last peg may end anywhere");
        let is_frog = boards::is_hoppers(&board) && marked.len() == 1 && pegs.intersects(marked);
        let frog = is_frog.then(|| Choice::new("survivor", &holes, "it is the red frog").and(&any));
        let choices =
            frog.into_iter().chain([Choice::new("target", &holes, "the game must end there"), any]);
        return Err(Error::question("a capital among small letters may mark the finish", choices));
    }
    Ok(Diagram::new(board, pegs))
}

/// Whether `board` looks like several boards read as one: copies of one shape that are set apart or are
/// each a named board. A diagram with `_` is taken as it is. Fails if the columns never touch.
fn is_several(board: &Board, marks: &[Mark]) -> Result<bool> {
    let ((width, height), holes) = (board.size(), board.hole_count());
    if height == 1 || boards::is_rectangle(board) || marks.iter().any(|mark| mark.sign == "_") {
        return Ok(false);
    }
    let cells: Vec<_> = board.holes().map(|hole| board.cell(hole)).collect();
    let is_classic = |copy: &[(i32, i32)]| {
        let board = Board::new(copy.iter().map(|&(y, x)| (x, y)), board.lattice());
        copy.len() >= 15 && board.is_ok_and(|board| boards::is_classic(&board))
    };
    let repeats = |mut cells: Vec<(i32, i32)>| {
        cells.sort_unstable();
        (2..=holes / 2).filter(|size| holes % size == 0).any(|size| {
            let mut shifts = cells.iter().zip(&cells[size..]).map(|(a, b)| (b.0 - a.0, b.1 - a.1));
            let first = shifts.next();
            shifts.all(|shift| Some(shift) == first)
                && (cells[size - 1].0 + 1 < cells[size].0 || is_classic(&cells[..size]))
        })
    };
    if width > 4 && holes < marks.len() && cells.iter().all(|cell| cell.0 % 2 == 0) {
        bail!("the frame has signs that touch, but the rows are spaced; remove the frame");
    }
    Ok(repeats(cells.iter().map(|&(x, y)| (y, x)).collect()) || repeats(cells))
}
