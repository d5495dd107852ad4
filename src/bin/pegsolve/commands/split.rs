//! `split`: one problem as a batch file of independent ones.

use std::path::PathBuf;

use pegsolve::Limit;
use pegsolve::analyse::pieces::{MAX_PIECES, SplitBy, split_by};
use pegsolve::notation::json_line;

use crate::common::destination::Kind;
use crate::common::{
    CommonArgs, Exit, Failure, Result, counted, files, one_of, output, progress,
    refuse_unlisted_goals, save,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// About how many pieces to make
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=MAX_PIECES as i64))]
    pieces: u32,
    /// cases, to share out a proof; positions, to count; auto picks cases for a hard problem
    #[arg(long, value_name = "KIND", default_value = "auto", ignore_case = true, value_parser = one_of(SplitBy::ALL))]
    #[arg(hide_possible_values = true)]
    by: SplitBy,
    /// Write the pieces to this file, not to standard output
    #[arg(long, short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    // Options such as `--json` are accepted for the sake of scripts, though pieces are always written as JSON.
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &Args) -> Result {
    let puzzle = args.common.problem.read(&args.common.style)?;
    refuse_unlisted_goals(&puzzle.problem, "split")?;
    Kind::Pieces.check(&args.output, &args.common.problem.inputs())?;
    let limits = args.common.limits.limits();
    let split = progress::watch(&limits.monitor, || {
        split_by(&puzzle.problem, args.pieces as usize, args.by, &limits)
    })?;
    let (mut pieces, place) = (split.pieces(), files::place(&args.output));
    let count = counted(pieces.len(), "piece");
    let failed = |error| Failure::writing(&args.output, error);
    save::write_with(&args.output, |out| {
        pieces.try_for_each(|piece| match limits.monitor.is_stopped() {
            true => Err(Limit::Interrupted.into()),
            false => out.write_all(json_line(&piece).as_bytes()).map_err(failed),
        })
    })?;
    if args.output != *"-" {
        output::note(&format!("wrote {count} to {place}"));
    }
    Ok(Exit::Done)
}
