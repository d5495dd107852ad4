//! `count`: solutions, winning and reachable positions, games and dead ends.

use std::path::{Path, PathBuf};
use std::time::Instant;

use pegsolve::count::{Counts, Natural, Tally, Wanted, count, count_in};
use pegsolve::notation::json_line;
use pegsolve::report::Report;
use pegsolve::{Limit, Limits, Problem, RunError};
use serde_json::json;

use crate::common::{
    CommonArgs, Exit, Failure, Result, Tone, describe, grouped, output, paint, progress,
    refuse_unlisted_goals,
};

/// A thing to count. The help of `count` says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum What {
    Solutions,
    Winning,
    Reachable,
    Chance,
    Distinct,
    Games,
    #[value(alias = "dead_ends")]
    DeadEnds,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Which of the counts below, with commas between [default: the first four]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(hide_possible_values = true)]
    what: Vec<What>,
    /// Give the positions and the games of each peg count too
    #[arg(long)]
    by_pegs: bool,
    /// Keep the levels in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &Args) -> Result {
    let CommonArgs { problem, limits, style } = &args.common;
    let puzzle = problem.read(style)?;
    refuse_unlisted_goals(&puzzle.problem, "count")?;
    let (limits, began, mut wanted) = (limits.limits(), Instant::now(), wanted(&args.what));
    // The rows need a column, and the winning positions are found on the way to the solutions.
    wanted.winning |= args.by_pegs && !(wanted.reachable || wanted.games || wanted.dead_ends);
    let counted = progress::watch(&limits.monitor, || {
        counts(&puzzle.problem, wanted, &limits, args.work_dir.as_deref())
    })?;
    let text = if style.json {
        let (problem, labels) = (&puzzle.problem, style.labels(puzzle.problem.board()));
        let mut report = match &counted {
            Ok(counts) => Report::of_counts(counts),
            Err(limit) => Report::of_outcome(problem, &(*limit).into(), &labels),
        };
        report.name = puzzle.name.clone();
        let mut result = json!(report);
        if let (Ok(counts), true) = (&counted, args.by_pegs) {
            result["by_pegs"] = peg_counts(counts).map(|pegs| row(counts, pegs)).collect();
        }
        result["seconds"] = output::seconds(began).into();
        json_line(&result)
    } else {
        describe::problem(&puzzle, style)
            + &match &counted {
                Ok(counts) if args.by_pegs => table(counts) + "\n" + &totals(counts),
                Ok(counts) => totals(counts),
                Err(limit) => stopped(*limit, &limits, args.work_dir.is_some()),
            }
    };
    output::print(&text)?;
    Ok(counted.map_or_else(Exit::from, |_| Exit::Done))
}

/// The counts, or the limit that stopped them. Only a work folder can fail.
pub fn counts(
    problem: &Problem,
    wanted: Wanted,
    limits: &Limits,
    work_dir: Option<&Path>,
) -> Result<Result<Counts, Limit>> {
    let Some(dir) = work_dir else { return Ok(count(problem, wanted, limits)) };
    match count_in(problem, wanted, limits, dir) {
        Err(RunError::Limit(limit)) => Ok(Err(limit)),
        counted => counted.map(Ok).map_err(Failure::new),
    }
}

/// `what`, or the usual counts if that is empty.
pub fn wanted(what: &[What]) -> Wanted {
    let mut wanted = if what.is_empty() { Wanted::ALL } else { Wanted::default() };
    for one in what {
        *match one {
            What::Solutions => &mut wanted.solutions,
            What::Winning => &mut wanted.winning,
            What::Reachable => &mut wanted.reachable,
            What::Chance => &mut wanted.chance,
            What::Distinct => &mut wanted.distinct,
            What::Games => &mut wanted.games,
            What::DeadEnds => &mut wanted.dead_ends,
        } = true;
    }
    wanted
}

/// The kinds of position that were counted: the key of each, its name in the totals, and its levels.
fn positions(counts: &Counts) -> impl Iterator<Item = (&'static str, &'static str, &[Tally])> {
    let kinds = [
        ("winning", "Winning positions", &counts.winning),
        ("reachable", "Reachable positions", &counts.reachable),
        ("dead_ends", "Dead ends", &counts.dead_ends),
    ];
    kinds.into_iter().filter_map(|(key, name, levels)| Some((key, name, levels.as_deref()?)))
}

/// The peg counts from the start's down to the last that has any position or game.
fn peg_counts(counts: &Counts) -> impl Iterator<Item = usize> {
    // For each column: its length, and its first entry that is not zero.
    let games = counts.games.iter();
    let games = games.map(|all| (all.len(), all.iter().position(|n| *n > Natural::default())));
    let kinds = positions(counts);
    let kinds = kinds.map(|(.., all)| (all.len(), all.iter().position(|l| l.positions > 0)));
    let columns: Vec<_> = kinds.chain(games).collect();
    let top = columns.first().map_or(0, |column| column.0 - 1);
    (columns.iter().filter_map(|column| column.1).min().unwrap_or(top)..=top).rev()
}

/// One object of `by_pegs`.
fn row(counts: &Counts, pegs: usize) -> serde_json::Value {
    let mut row = json!({ "pegs": pegs });
    for (key, _, levels) in positions(counts) {
        row[key] = levels[pegs].positions.into();
        row[format!("{key}_unique")] = levels[pegs].unique.into();
    }
    if let Some(games) = &counts.games {
        row["games"] = games[pegs].to_string().into();
    }
    row
}

fn totals(counts: &Counts) -> String {
    let line = |name: &str, text: String| {
        format!("{} {text}\n", paint(Tone::Strong, &format!("{name:<20}")))
    };
    let mut text = String::new();
    text.extend(counts.solutions.as_ref().map(|solutions| line("Solutions", grouped(solutions))));
    text.extend(counts.distinct.as_ref().map(|all| line("Distinct solutions", grouped(all))));
    for (_, name, levels) in positions(counts) {
        let Tally { positions, unique, .. } = Tally::total(levels);
        text += &line(name, format!("{} ({} up to symmetry)", grouped(positions), grouped(unique)));
    }
    let games = counts.games.as_ref().map(|games| games.iter().sum::<Natural>());
    text.extend(games.map(|games| line("Games", grouped(games))));
    text.extend(counts.chance.map(|chance| line("Random play wins", odds(chance))));
    text
}

/// `1 time in 146`.
fn odds(chance: f64) -> String {
    match 1.0 / chance {
        f64::INFINITY => "never".into(),
        ..=1.0 => "always".into(),
        ..100.0 => format!("{:.3}% of the time", 100.0 * chance),
        games @ ..1e12 => format!("1 time in {}", grouped(games.round())),
        games => format!("1 time in {games:.4e}"),
    }
}

/// A row for each peg count.
fn table(counts: &Counts) -> String {
    let column = |head: &str, cell: &dyn Fn(usize) -> String| {
        let cells = peg_counts(counts).map(cell);
        let cells: Vec<_> = [head.to_string()].into_iter().chain(cells).collect();
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        cells.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>()
    };
    let mut columns = vec![column("pegs", &grouped)];
    for (key, _, levels) in positions(counts) {
        columns.push(column(&key.replace('_', " "), &|pegs| grouped(levels[pegs].positions)));
        columns.push(column("unique", &|pegs| grouped(levels[pegs].unique)));
    }
    columns.extend(counts.games.as_ref().map(|all| column("games", &|pegs| grouped(&all[pegs]))));
    let row = |i: usize| columns.iter().map(|cells| &cells[i][..]).collect::<Vec<_>>().join("   ");
    (0..columns[0].len()).map(|i| row(i) + "\n").collect()
}

/// What stopped the count, where, and what the user can do about it.
fn stopped(limit: Limit, limits: &Limits, has_folder: bool) -> String {
    let stage = limits.monitor.status(|status| status.stage.clone());
    let stage = if stage.is_empty() { stage } else { format!(" ({stage})") };
    let advice = match (limit, has_folder) {
        (Limit::Memory, false) => {
            "Raise --memory-limit, count less with --what, or use --work-dir.\n"
        }
        (Limit::Memory, true) => "Raise --memory-limit; the run goes on from its work folder.\n",
        (_, true) => "The same command goes on from the work folder.\n",
        (_, false) => "",
    };
    format!("{}: {limit}{stage}.\n{advice}", paint(Tone::Notice, "Not counted"))
}
