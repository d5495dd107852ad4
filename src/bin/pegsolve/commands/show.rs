//! `show`: one puzzle drawn, with its labels.

use pegsolve::Lattice;
use pegsolve::draw::{self, svg};
use pegsolve::notation::{json_line, printable};

use crate::common::{Exit, ProblemArgs, Result, Stated, Style, SvgArgs, describe, output};

#[derive(Debug, clap::Args)]
#[command(mut_arg("animate", |animate| animate.hide(true)))]
pub struct Args {
    /// What to print: text, json, toml for a puzzle file, or pddl for a planning problem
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
    let stated = args.problem.read()?;
    let puzzle = stated.remaining();
    let format = args.format.unwrap_or(if args.style.json { Format::Json } else { Format::Text });
    output::print(&match format {
        Format::Text => text(&stated, &args.style),
        Format::Json => json_line(&puzzle),
        Format::Toml => puzzle.to_toml(),
        Format::Pddl => puzzle.to_pddl()?,
    })?;
    args.svg.write(|| Some(svg::puzzle(&puzzle, &args.style.labels(puzzle.problem.board()))))?;
    Ok(Exit::Done)
}

fn text(stated: &Stated, style: &Style) -> String {
    let (puzzle, board) = (&stated.puzzle, stated.problem.board());
    let mut text = describe::problem(stated, style);
    // On the triangular lattice the labels are beside the drawing already.
    if board.lattice() != Lattice::Triangular {
        let labels = style.labels(board);
        text += &format!("Labels\n{}\n", draw::board(board, |hole| labels.hole(hole)));
    }
    let others = (!puzzle.other_names.is_empty()).then(|| puzzle.other_names.join(", "));
    for (heading, note) in
        [("Also called", &others), ("Source", &puzzle.source), ("Certainty", &puzzle.certainty)]
    {
        text.extend(note.as_ref().map(|note| format!("{heading}: {}\n", printable(note))));
    }
    format!("{}\n", text.trim_end())
}
