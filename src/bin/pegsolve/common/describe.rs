//! Problems and their moves, written for people.

use pegsolve::draw::side_by_side;
use pegsolve::notation::{Labels, Puzzle, printable};
use pegsolve::{Jump, Target};

use super::{Style, Tone, counted, paint};

/// The problem as it was read: a heading, the drawing, and an empty line.
pub fn problem(puzzle: &Puzzle, style: &Style) -> String {
    let problem = &puzzle.problem;
    let goal = style.labels(problem.board()).goal(problem);
    problem_with_goal(puzzle, &goal, style)
}

/// Like [`problem`], but with `goal` in place of the words for its target.
pub fn problem_with_goal(puzzle: &Puzzle, goal: &str, style: &Style) -> String {
    let Puzzle { problem, played, .. } = puzzle;
    let title = puzzle.title.as_ref().or(puzzle.name.as_ref());
    let title = title.map_or(String::new(), |title| paint(Tone::Strong, &printable(title)) + ": ");
    let after = match played.len() {
        0 => String::new(),
        jumps => format!(" after {}", counted(jumps, "jump")),
    };
    let mut drawing = style.position(problem.board(), problem.start());
    if let Target::Pattern(pegs) = problem.target()
        && pegs.len() > 1
    {
        let end = style.position(problem.board(), pegs);
        drawing = side_by_side(&[format!("Start\n{drawing}"), format!("Target\n{end}")]);
    }
    let (board, pegs) = (problem.board(), counted(problem.start().len(), "peg"));
    format!("{title}{board}\nFrom {pegs}{after} to {goal}\n\n{drawing}\n")
}

/// Lists the moves that `jumps` make, numbered, one to a row.
pub fn moves(jumps: &[Jump], labels: &Labels) -> String {
    let row = |(text, number)| format!("{number:>3}. {text}\n");
    labels.moves(jumps).iter().zip(1..).map(row).collect()
}
