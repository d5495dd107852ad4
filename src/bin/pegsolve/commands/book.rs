//! `book`: a booklet of puzzles that the user has.

use std::path::{Path, PathBuf};

use pegsolve::Outcome;
use pegsolve::analyse::generate::Generated;
use pegsolve::draw::Booklet;
use pegsolve::notation::Puzzle;
use pegsolve::request::SolveOptions;

use super::batch::source::{self, Input};
use super::generate::{OTHER_BOOK, folder};
use crate::common::{
    DiagramArgs, Exit, Failure, LimitArgs, Result, Style, counted, files, grouped, output,
    progress, save,
};

#[derive(Debug, clap::Args)]
#[command(mut_arg("json", |json| json.hide(true)))]
pub struct Args {
    /// Puzzle files, JSON Lines, folders, catalogue names, or -
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The HTML file to write, or -
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The booklet's title [default: Peg solitaire puzzles]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten, next_help_heading = "Board")]
    diagram: DiagramArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: &Args) -> Result {
    if args.style.json {
        return Err(Failure::at(
            "--json",
            "a booklet is HTML; `batch --json` gives the solutions as JSON",
        ));
    }
    save::check_writable(&args.output)?;
    let puzzles = read(args)?;
    if puzzles.is_empty() {
        return Err(Failure::in_file(&args.files[0], "this holds no puzzles"));
    }
    let (solver, mut options, mut booklet) =
        (args.style.solver(), SolveOptions::default(), Booklet::default());
    (options.any_finish, booklet.title) = (true, args.title.clone());
    for (place, puzzle) in puzzles {
        // One thread always finds the same solution, so the same command writes the same booklet.
        let mut limits = args.limits.limits();
        limits.threads.get_or_insert(1);
        let answer = progress::watch(&limits.monitor, || solver.solve(&puzzle, &options, &limits))?;
        let (limits, stop) = (answer.rest_of(&limits), |cause: &str, exit: Exit| {
            output::note(&format!("{place}: {cause}; no booklet was written"));
            Ok(exit)
        });
        let graded = match &answer.outcome {
            Outcome::Solved(solution) => Generated::graded(&puzzle.problem, solution, &limits),
            Outcome::Impossible(_) => return stop("this puzzle is impossible", Exit::Impossible),
            Outcome::Unknown(undecided) => Err(undecided.limit),
        };
        match graded.and_then(|mut graded| graded.test_uniqueness(&limits).map(|()| graded)) {
            Ok(graded) => booklet.add(puzzle.title.or(puzzle.name).unwrap_or_default(), graded)?,
            Err(limit) => return stop(&limit.to_string(), limit.into()),
        }
    }
    let html = booklet.to_html_with(&|board| args.style.labels(board));
    folder::write_new(&args.output, &html, OTHER_BOOK)?;
    if args.output != Path::new("-") {
        let puzzles = counted(booklet.puzzles().count(), "puzzle");
        output::print(&format!("Wrote {puzzles} to {}\n", files::place(&args.output)))?;
    }
    Ok(Exit::Done)
}

/// The puzzles of all the files, each with its place for messages.
fn read(args: &Args) -> Result<Vec<(String, Puzzle)>> {
    let (statement, mut puzzles) = (args.diagram.statement(&args.style), Vec::new());
    for path in files::within(&args.files)? {
        for Input { place, name, entry } in source::read(&path, &statement, false)? {
            let puzzle = entry?.puzzle(statement.reading()?);
            let mut puzzle = puzzle.map_err(|error| Failure::at(&place, Failure::from(error)))?;
            if puzzles.len() == Booklet::MAX_PUZZLES {
                let most = grouped(Booklet::MAX_PUZZLES);
                return Err(Failure::at(place, format!("a booklet holds at most {most} puzzles")));
            } else if puzzle.problem.target().is_met_by(puzzle.problem.start()) {
                return Err(Failure::at(place, "this puzzle is solved already"));
            }
            puzzle.name = puzzle.name.or(name);
            puzzles.push((place, puzzle));
        }
    }
    Ok(puzzles)
}
