//! `generate`: new puzzles, as puzzle files, JSON Lines or a booklet.

mod args;
pub mod folder;

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::Path;

use pegsolve::draw::Booklet;
use pegsolve::notation::json_line;

pub use self::args::Args;
use crate::common::{Exit, Failure, Result, counted, files, output, progress, save, worded};

/// The advice to give when the booklet's file already exists.
pub const OTHER_BOOK: &str = "delete it or name another file";

pub fn run(args: &Args) -> Result {
    let (recipe, seed) = (args.recipe()?, args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let (limits, labels) = (args.limits.limits(), args.style.labels(&recipe.board));
    let mut puzzles = args.style.solver().generate(&recipe, &args.difficulty, seed, &limits)?;
    if let Some(path) = &args.output {
        folder::open(path, &mut puzzles, &limits.monitor)?;
    }
    if args.book.is_some() {
        recipe.board.require_lattice("a booklet")?;
    }
    let mut booklet =
        args.book.as_deref().map(|path| begin_booklet(args, path, seed)).transpose()?;
    // A puzzle file holds one puzzle, so several that go down a pipe go as JSON Lines.
    let is_printed = args.output.is_none() && booklet.is_none();
    let as_json = args.style.json || is_printed && recipe.count > 1 && !io::stdout().is_terminal();

    // With a booklet, the JSON waits until that is saved, and then comes in the booklet's order.
    let (mut done, mut held_back) = (0, HashMap::new());
    let limit = loop {
        let stage = format!("puzzle {} of {}", recipe.count.min(done + 1), recipe.count);
        limits.monitor.status(|status| status.stage = stage);
        let mut made = match progress::watch(&limits.monitor, || puzzles.next()) {
            Some(Ok(made)) => made,
            end => break end.and_then(Result::err),
        };
        done += 1;
        if let Some(path) = &args.output {
            folder::write(path, &made.report.name, &made.puzzle.to_toml())?;
        }
        if let Some(booklet) = &mut booklet {
            held_back.insert(made.report.name.clone(), json_line(&made));
            // After a limit the answer just does not call its solution the only one.
            let _ = made.generated.test_uniqueness(&limits);
            booklet.add(made.report.name, made.generated)?;
        } else if as_json {
            output::stream(&json_line(&made))?;
        } else if is_printed {
            let gap = if done > 1 { "\n" } else { "" };
            output::stream(&format!("{gap}{}", made.puzzle.to_toml()))?;
        }
    };

    if done < recipe.count {
        let why = limit.map_or_else(|| worded(&puzzles.shortfall()), |limit| limit.to_string());
        let wanted = counted(recipe.count, "puzzle");
        output::note(&format!("stopped after {done} of {wanted}: {why}"));
    }
    let book = args.book.as_deref().filter(|_| done > 0);
    if let Some((path, booklet)) = book.zip(booklet) {
        folder::write_new(path, &booklet.to_html(&labels), OTHER_BOOK)?;
        for (name, _) in booklet.puzzles().filter(|_| as_json) {
            output::stream(&held_back[name])?;
        }
    }
    let places: Vec<_> = args.output.as_deref().into_iter().chain(book).map(files::place).collect();
    if !as_json && !places.is_empty() && book.is_none_or(|path| path != "-") {
        let (puzzles, places) = (counted(done, "puzzle"), places.join(" and "));
        output::print(&format!("Wrote {puzzles} to {places}, from seed {seed}\n"))?;
    }
    Ok(if done == recipe.count { Exit::Done } else { limit.map_or(Exit::Undecided, Exit::from) })
}

/// Returns an empty booklet. If it plainly cannot be saved at `path`, this fails before any search.
fn begin_booklet(args: &Args, path: &Path, seed: u64) -> Result<Booklet> {
    if path == "" || path == "-" && args.style.json {
        return Err(Failure::at("--book", "expected the name of a file"));
    }
    save::check_writable(path)?;
    // Only a stated seed can make the same booklet again, so without one an existing file is sure to differ.
    if args.seed.is_none() && save::would_replace(path) {
        return Err(Failure::in_file(path, format!("exists; {OTHER_BOOK}")));
    }
    let mut booklet = Booklet::default();
    booklet.title = args.title.clone();
    booklet.source = Some(format!("Made with pegsolve, from seed {seed}."));
    Ok(booklet)
}
