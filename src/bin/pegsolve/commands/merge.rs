//! `merge`: the results of pieces as one result.

use std::path::PathBuf;

use pegsolve::analyse::pieces::{MergeError, Merged, Merger};
use pegsolve::draw;
use pegsolve::notation::{Puzzle, TextLines, json_line};
use pegsolve::report::{Conclusion, Report};

use crate::common::{
    Exit, Failure, Result, Style, Tone, counted, describe, files, grouped, output, paint,
};

/// At most this many faulty lines get a message, since one wrong file can hold thousands.
const NAMED: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files or folders of JSON results from `batch`, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: &Args) -> Result {
    let mut skipped = Vec::new();
    let exit = collect(&args.files, &mut skipped).and_then(|merged| print(merged, args));
    // A verdict never rests on a line that was skipped, but the lack of one may be due to it.
    if !matches!(exit, Ok(Exit::Done | Exit::Impossible)) {
        skipped.iter().for_each(|note| output::note(note));
    }
    exit
}

fn print(merged: Option<Merged>, args: &Args) -> Result {
    let Some(merged) = merged else {
        let mut report = Report::default();
        (report.verdict, report.reason) =
            (Some(Conclusion::Unknown), Some("missing pieces".into()));
        output::print(&match args.style.json {
            true => json_line(&report),
            false => paint(Tone::Notice, "Not decided") + ": no piece has a result yet.\n",
        })?;
        return Ok(Exit::Undecided);
    };
    let Merged { problem, line, missing, undecided, unchecked, .. } = &merged;
    let (labels, pieces) = (args.style.labels(problem.board()), counted(merged.pieces, "piece"));
    let report = args.style.solver().merge(&merged);
    let (exit, mut text) = match (report.result.verdict, &report.result.solutions, line) {
        (None, Some(count), _) => {
            let count = paint(Tone::Strong, &grouped(count));
            (Exit::Done, format!("{count} solutions, from {pieces}.\n"))
        }
        (Some(Conclusion::Solved), _, Some(line)) => {
            let (moves, length) =
                (describe::moves(&line.jumps, &labels), draw::length(&line.jumps));
            (Exit::Done, format!("{moves}\n{} in {length}.\n", paint(Tone::Good, "Solved")))
        }
        (Some(Conclusion::Impossible), ..) => {
            let (verdict, all) = (paint(Tone::Bad, "Impossible"), merged.pieces);
            let check = match merged.checked {
                true => "checked independently, and the pieces cover the game",
                false if unchecked.is_empty() => "not checked that the pieces cover the game",
                false => "not checked: `batch --resume` decides the unchecked pieces again",
            };
            let text = format!("{verdict}: no piece of the {all} has a solution ({check}).\n");
            (Exit::Impossible, text)
        }
        _ => {
            let verdict = paint(Tone::Notice, "Not decided");
            (Exit::Undecided, format!("{verdict}: not all of the {pieces} are settled.\n"))
        }
    };
    for (key, numbers) in [("missing", missing), ("undecided", undecided), ("unchecked", unchecked)]
    {
        if !numbers.is_empty() {
            text += &format!("Pieces {key}: {}\n", ranges(numbers));
        }
    }
    output::print(&if args.style.json {
        json_line(&report)
    } else {
        describe::problem(&Puzzle::new(problem.clone()), &args.style) + &text
    })?;
    Ok(exit)
}

/// Merges the results in `paths`. Returns `None` if the files hold only blank or cut-off lines, which is what a job
/// leaves if it is killed before its first result. `skipped` gets a note on each of the first lines that hold no result.
fn collect(paths: &[PathBuf], skipped: &mut Vec<String>) -> Result<Option<Merged>> {
    let mut is_empty = true;
    let (mut merger, mut faults) = (Merger::default(), 0);
    for path in files::within(paths)? {
        let file = files::place(&path);
        for (number, line) in TextLines::new(files::open(&path)?) {
            let place = format!("{file}, line {number}");
            let is_cut_off = |line: &String| line.starts_with('{') && !line.ends_with('}');
            is_empty &= line.as_ref().is_ok_and(|line| line.trim().is_empty() || is_cut_off(line));
            let added = match line {
                Ok(line) if line.trim().is_empty() => Ok(()),
                Ok(line) => merger.add(&line, &place),
                Err(why) => Err(MergeError::Skipped(why)),
            };
            match added {
                Ok(()) => {}
                Err(MergeError::Skipped(why)) => {
                    skipped.push(format!("{place} holds no result: {why}"));
                    skipped.truncate(NAMED);
                }
                Err(error) => {
                    faults += 1;
                    if faults <= NAMED {
                        output::note(&format!("error: {place}: {error}"));
                    }
                }
            }
        }
    }
    if faults > 0 {
        let faults = counted(faults, "faulty result");
        return Err(Failure::new(format!("nothing is merged, because of {faults}")));
    }
    match merger.finish() {
        Err(_) if is_empty => Ok(None),
        merged => Ok(Some(merged?)),
    }
}

/// Writes ascending numbers with their runs shortened, as in `2, 5-8`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}
