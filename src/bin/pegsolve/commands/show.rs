//! `show`: one puzzle drawn, with its labels.

use pegsolve::draw::{self, svg};
use pegsolve::notation::{Puzzle, json_line, printable};

use crate::common::{Exit, ProblemArgs, Result, Style, SvgArgs, describe, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// text, json, toml (a puzzle file) or pddl (a planning problem)
    #[arg(long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    #[arg(conflicts_with = "json")]
    format: Option<Format>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    svg: SvgArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Toml,
    Pddl,
}

pub fn run(args: &Args) -> Result {
    let puzzle = args.problem.read(&args.style)?;
    args.svg.check(&args.problem)?;
    let format = args.format.unwrap_or(if args.style.json { Format::Json } else { Format::Text });
    output::print(&match format {
        Format::Text => text(&puzzle, &args.style),
        Format::Json => json_line(&puzzle),
        Format::Toml => puzzle.to_toml(),
        Format::Pddl => puzzle.to_pddl()?,
    })?;
    args.svg.write(|| Some(svg::puzzle(&puzzle, &args.style.labels(puzzle.problem.board()))))?;
    Ok(Exit::Done)
}

fn text(puzzle: &Puzzle, style: &Style) -> String {
    let (board, labels) = (puzzle.problem.board(), style.labels(puzzle.problem.board()));
    let mut text = describe::problem(puzzle, style);
    // In a notation without rulers, `describe::problem` has already drawn the labels.
    if labels.has_rulers() {
        text += &format!("Labels\n{}\n", draw::board(board, |hole| labels.hole(hole)));
    }
    if let Some((kind, links)) = board.written_links() {
        text += &format!("{}: {links}\n", if kind == "edges" { "Edges" } else { "Lines" });
    }
    let others = (!puzzle.other_names.is_empty()).then(|| puzzle.other_names.join(", "));
    for (heading, note) in
        [("Also called", &others), ("Source", &puzzle.source), ("Certainty", &puzzle.certainty)]
    {
        text.extend(note.as_ref().map(|note| format!("{heading}: {}\n", printable(note))));
    }
    format!("{}\n", text.trim_end())
}
