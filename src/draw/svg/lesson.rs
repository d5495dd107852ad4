//! The picture of a lesson: a row for each stage, with the whole board and then each move close up.

use super::canvas::{Fill, LINE, MARGIN, Panel, label, wrapped};
use super::{document, end_of, marks, move_fill};
use crate::analyse::teach::{Lesson, Stage};
use crate::draw::lesson::{CATALYST, changes, heading};
use crate::game::{Board, Hole, Jump, Lattice, Marked, moves};
use crate::notation::{Labels, Puzzle, counted};

/// The width for the close-ups beside the board, which fits the three moves of a package in a row.
const CLOSE_UPS: f64 = 720.0;

/// The stages of `lesson`, which is one for `puzzle`, as an SVG document.
pub fn lesson(puzzle: &Puzzle, lesson: &Lesson, labels: &Labels) -> String {
    let (problem, line) = (&puzzle.problem, &lesson.solution.jumps);
    let board = Panel::new(problem.board()).size;
    let (mut position, mut rows) = (problem.marked_start(), Vec::new());
    for (stage, number) in lesson.stages.iter().zip(1..) {
        let title = format!("Stage {number}: {}", heading(stage, problem.board()));
        let mut row = begin_row(problem.board(), &title, &changes(stage, labels));
        let (top, left) = (row.size.1, board.0 + MARGIN);
        place(&mut row, &overview(stage, position, labels), (0.0, top));
        let (mut x, mut y) = (left, top);
        for jumps in moves(&stage.jumps) {
            let panel = close_up(stage, jumps, position, labels).captioned(&labels.line(jumps));
            if x > left && x + panel.room().0 > row.size.0 {
                (x, y) = (left, y + panel.room().1 + MARGIN / 2.0);
            }
            place(&mut row, &panel, (x, y));
            x += panel.room().0 + MARGIN / 2.0;
            position = jumps.iter().fold(position, |position, &jump| position.flipped(jump));
        }
        rows.push(row);
    }
    let mut row = begin_row(
        problem.board(),
        &format!("The end: {} left", counted(position.pegs.len(), "peg")),
        &[],
    );
    let end = Panel::labelled(labels, |hole| position.pegs.contains(hole).into());
    let top = row.size.1;
    place(&mut row, &marks(end, problem, position.survivor), (0.0, top));
    rows.push(row);
    let note = format!(
        "{} in {}. On the whole board, the pegs to clear are red and the catalyst has dashed rings. \
         {CATALYST} Close up, the orange peg jumps and takes the pale ones.",
        counted(line.len(), "jump"),
        counted(lesson.stages.len(), "stage")
    );
    document(puzzle, &end_of(problem, line, labels), Some(note), &rows)
}

/// Begins a row of the picture with a rule, a title and some lines.
fn begin_row(board: &Board, title: &str, lines: &[String]) -> Panel {
    let mut row = Panel::new(board);
    let width = row.size.0 + MARGIN + CLOSE_UPS;
    (row.markup, row.size) = (format!(r#"<path class="rule" d="M0 0h{width}"/>"#), (width, 0.0));
    let lines = wrapped(&lines.join(" "), width);
    let lines = lines.iter().filter(|line| !line.is_empty()).map(|line| ("left", line.as_str()));
    for (class, line) in [("title left", title)].into_iter().chain(lines) {
        row.size.1 += LINE;
        row.markup += &label(class, 0.0, row.size.1 + 2.0, line);
    }
    row.size.1 += LINE / 2.0;
    row
}

/// Adds `panel` to `row`, which grows to hold it.
fn place(row: &mut Panel, panel: &Panel, (x, y): (f64, f64)) {
    let (width, height) = panel.room();
    row.markup += &panel.placed(x + (width - panel.size.0) / 2.0, y);
    row.size = (row.size.0.max(x + width), row.size.1.max(y + height));
}

/// The whole board at the start of `stage`.
fn overview(stage: &Stage, position: Marked, labels: &Labels) -> Panel {
    let (block, (pegs, empty)) = (stage.block(), stage.catalyst());
    let fill = |hole| match block.contains(hole) {
        true => Fill::Block,
        false => stage.before.contains(hole).into(),
    };
    let panel = Panel::labelled(labels, fill).circled("catalyst", (pegs | empty).iter());
    panel.with_survivor(position.survivor)
}

/// One move, on the part of the board that holds the whole of its `stage`.
fn close_up(stage: &Stage, jumps: &[Jump], position: Marked, labels: &Labels) -> Panel {
    let board = labels.board();
    if board.lattice() == Lattice::None {
        let whole = Panel::labelled(labels, |hole| move_fill(hole, position.pegs, jumps));
        return whole.with_curved_arrows(jumps).with_survivor(position.survivor);
    }
    let used = || stage.jumps.iter().flat_map(|jump| jump.holes().iter());
    let is_within = |hole: &Hole| {
        let axes: [fn((i32, i32)) -> i32; 3] = [|c| c.0, |c| c.1, |c| c.0 - c.1];
        let sides = if board.lattice() == Lattice::Triangular { 3 } else { 2 };
        axes[..sides].iter().all(|axis| {
            let (own, others) = (axis(board.cell(*hole)), used().map(|h| axis(board.cell(h))));
            others.clone().any(|other| other <= own) && others.clone().any(|other| other >= own)
        })
    };
    // Both boards number their holes in reading order.
    let holes: Vec<_> = board.holes().filter(is_within).collect();
    let part = Board::new(holes.iter().map(|&hole| board.cell(hole)), board.lattice())
        .expect("a part of a board is a board");
    let inner = |hole: Hole| holes.binary_search(&hole).ok().map(Hole::new);
    let arrows = jumps.iter().filter_map(|jump| {
        Some(Jump { from: inner(jump.from)?, over: inner(jump.over)?, to: inner(jump.to)? })
    });
    let look = |hole: Hole| {
        let hole = holes[hole.index()];
        (move_fill(hole, position.pegs, jumps), labels.hole(hole))
    };
    let panel = Panel::of(&part, look).with_curved_arrows(&arrows.collect::<Vec<_>>());
    panel.with_survivor(position.survivor.and_then(inner))
}
