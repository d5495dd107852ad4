//! `list`: the catalogue and the boards.

use pegsolve::Board;
use pegsolve::notation::{BOARDS, catalogue, json_line};

use crate::common::{Exit, Result, Style, Tone, output, paint};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    style: Style,
}

pub fn run(args: &Args) -> Result {
    let puzzles = catalogue::all();
    if args.style.json {
        let lines: String = puzzles.iter().map(json_line).collect();
        return output::print(&lines).map(|()| Exit::Done);
    }
    let row = |[name, title, board, pegs, target]: [&str; 5]| {
        format!("{name:<16}  {title:<16}  {board:<7}  {pegs:>4}  {target:<20}  ")
    };
    let heading = row(["Puzzle", "Title", "Board", "Pegs", "Target"]) + "Certainty";
    let mut text = paint(Tone::Strong, &heading) + "\n";
    for puzzle in puzzles {
        let problem = &puzzle.problem;
        let target = args.style.labels(problem.board()).goal(problem);
        let [name, title, board, certainty] =
            [puzzle.name, puzzle.title, problem.board().name(), puzzle.certainty]
                .map(Option::unwrap_or_default);
        let pegs = problem.start().len().to_string();
        text += &(row([&name, &title, &board, &pegs, &target]) + &certainty + "\n");
    }
    let row = |name: &str, holes: &str, shape: &str, others: &str| {
        format!("{name:<12}  {holes:>5}  {shape:<40}  {others}").trim_end().to_owned()
    };
    text += &format!("\n{}\n", paint(Tone::Strong, &row("Board", "Holes", "Shape", "Other names")));
    for (name, others, shape) in BOARDS {
        let holes = Board::named(name)?.hole_count().to_string();
        text += &(row(name, &holes, shape, &others.join(", ")) + "\n");
    }
    output::print(&text).map(|()| Exit::Done)
}
