//! `bench`: a fixed workload, whose node total shows whether a change altered the search.

use pegsolve::host::bench::{Bench, bench};
use pegsolve::notation::json_line;

use crate::common::output::duration;
use crate::common::{Exit, LimitArgs, Result, grouped, output, progress};

#[derive(Debug, clap::Args)]
#[command(mut_arg("threads", |arg| arg.default_value("1").help("How many threads to use; on one, the node total repeats")))]
pub struct Args {
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result {
    let limits = args.limits.limits();
    let bench = progress::watch(&limits.monitor, || bench(&limits))?;
    output::print(&if args.json { json_line(&bench) } else { text(&bench) })?;
    Ok(Exit::Done)
}

fn text(bench: &Bench) -> String {
    let row = |&(name, nodes, seconds): &(&str, u64, f64)| {
        format!("{name:<14}  {:>13} nodes  {:>9}\n", grouped(nodes), duration(seconds))
    };
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / 1e6);
    format!(
        "{}\nNodes:         {}\nTime:          {}\nPositions/s:   {}\nPeak memory:   {}\n\
         Threads:       {}\nInstructions:  {}\n",
        String::from_iter(bench.parts.iter().map(row)),
        grouped(bench.nodes),
        duration(bench.seconds),
        grouped(bench.positions_per_second),
        bench.peak_memory.map_or("not known".into(), megabytes),
        bench.threads,
        bench.instructions
    )
}
