//! `book`: a booklet of puzzles that the user has.

use std::path::{Path, PathBuf};

use pegsolve::draw::Booklet;
use pegsolve::host::batch::source::read_or_error;
use pegsolve::host::book;

use super::generate::{OTHER_BOOK, folder};
use crate::common::{
    DiagramArgs, Exit, Failure, LimitArgs, Result, Style, counted, files, output, progress, save,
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
    let (statement, paths) = (args.diagram.statement(&args.style), files::within(&args.files)?);
    let inputs = paths.iter().flat_map(|path| read_or_error(path, &statement, false));
    let puzzles = book::read(inputs, statement.reading()?)?;
    if puzzles.is_empty() {
        return Err(Failure::in_file(&args.files[0], "this holds no puzzles"));
    }
    let mut booklet = Booklet::default();
    booklet.title = args.title.clone();
    for (place, puzzle) in puzzles {
        let limits = args.limits.limits();
        let stop = |cause: &str, exit: Exit| {
            output::note(&format!("{place}: {cause}; no booklet was written"));
            Ok(exit)
        };
        match progress::watch(&limits.monitor, || book::grade(&puzzle, &limits)) {
            Ok(Some(graded)) => booklet.add(puzzle.title.unwrap_or_default(), graded)?,
            Ok(None) => return stop("this puzzle is impossible", Exit::Impossible),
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
