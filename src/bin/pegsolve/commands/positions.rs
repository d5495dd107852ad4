//! `positions`: lists and samples of the positions of a game, as JSON Lines or as a NumPy file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use pegsolve::count::PositionKind;
use pegsolve::host::arrays::write_npz;
use pegsolve::request::{PositionsAnswer, PositionsOptions};
use pegsolve::{Limit, Limits, RunError};

use super::count::advice;
use crate::common::destination::Kind;
use crate::common::{
    CommonArgs, Exit, Failure, Result, files, grouped, one_of, output, progress,
    refuse_unlisted_goals, save,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Which of the kinds below
    #[arg(long, value_name = "KIND", default_value = "reachable", ignore_case = true)]
    #[arg(hide_possible_values = true, value_parser = one_of(PositionKind::ALL))]
    what: PositionKind,
    /// Only those with this many pegs
    #[arg(long, value_name = "N")]
    with_pegs: Option<usize>,
    /// Only one from each set of turned or mirrored images
    #[arg(long)]
    unique: bool,
    /// Only those that a turn or a reflection of the board leaves unchanged
    #[arg(long)]
    symmetric: bool,
    /// Draw this many, each uniformly and independently [default: list all]
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The same seed and options give the same sample [default: random]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    /// Add whether each wins, its winning jumps, and its chance under random play
    #[arg(long)]
    labels: bool,
    /// Write to this file: arrays for NumPy if it ends in .npz, and JSON Lines otherwise
    #[arg(long, short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Keep the levels in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    // Options such as `--json` are accepted for the sake of scripts, though positions are never written as text.
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &Args) -> Result {
    let CommonArgs { problem, limits, style } = &args.common;
    let puzzle = problem.read(style)?;
    refuse_unlisted_goals(&puzzle.problem, "positions")?;
    let ends_in = |end| args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    if ends_in("npy") {
        return Err(Failure::in_file(&args.output, "a file of several arrays must end in .npz"));
    }
    let kind = if ends_in("npz") { Kind::Arrays } else { Kind::Positions };
    kind.check(&args.output, &problem.inputs())?;
    let (limits, began) = (limits.limits(), Instant::now());
    let answer = progress::watch(&limits.monitor, || {
        style.solver().positions(&puzzle, &args.options(), &limits)
    });
    let written = answer.map_err(Failure::from).and_then(|answer| {
        if let Some(seed) = answer.seed().filter(|_| args.seed.is_none()) {
            output::note(&format!("drawn with --seed {seed}"));
        }
        let limits = limits.left_after(began.elapsed());
        let write =
            || save::write_with(&args.output, |out| args.write(&answer, kind, out, &limits));
        // A display of progress would get between lines that go to the same terminal.
        if args.output == *"-" { write() } else { progress::watch(&limits.monitor, write) }?;
        Ok(answer.len())
    });
    match written {
        Err(Failure::Limit(limit @ (Limit::Time | Limit::Memory))) => {
            let advice = advice(limit, args.work_dir.is_some(), "ask for less with --with-pegs");
            output::note(&format!("stopped: {limit}\n{advice}"));
            return Ok(limit.into());
        }
        Ok(count) if args.output != *"-" => {
            let (plural, place) = (if count == 1 { "" } else { "s" }, files::place(&args.output));
            output::note(&format!("wrote {} position{plural} to {place}", grouped(count)));
        }
        other => drop(other?),
    }
    Ok(Exit::Done)
}

impl Args {
    fn options(&self) -> PositionsOptions {
        let mut options = PositionsOptions::default();
        (options.what, options.with_pegs) = (self.what, self.with_pegs);
        (options.unique, options.symmetric) = (self.unique, self.symmetric);
        (options.sample, options.seed) = (self.sample, self.seed);
        (options.labels, options.work_dir) = (self.labels, self.work_dir.clone());
        options
    }

    fn write(
        &self,
        answer: &PositionsAnswer,
        kind: Kind,
        out: &mut dyn Write,
        limits: &Limits,
    ) -> Result<()> {
        let written = match kind {
            Kind::Arrays => write_npz(answer, out, save::folder_of(&self.output), limits),
            _ => answer
                .batches(limits)
                .try_for_each(|batch| answer.write_lines(&batch.map_err(io::Error::other)?, out)),
        };
        written.map_err(|error| match error.downcast::<RunError>() {
            Ok(error) => error.into(),
            Err(error) => Failure::writing(&self.output, error),
        })
    }
}
