//! A fixed workload, whose node total shows whether a change altered the search.

use serde::Serialize;

use crate::notation::{Puzzle, Statement, catalogue};
use crate::outcome::Outcome;
use crate::runtime::{Limit, Limits, Stopwatch, instruction_set};
use crate::solve::solve;

/// These boards are cleared from their usual vacancy. They add the lattices and the sizes that the catalogue lacks.
const BOARDS: [&str; 5] = ["wiegleb", "triangle8", "hexagon5", "9x9", "12x12"];
/// Positions from random play that can no longer end in the centre, and take a search to prove it.
const LOST: [&str; 5] = [
    "__ooo__/__o..__/ooooo../ooo.ooo/ooo..oo/__oo.__/__ooo__",
    "__ooo__/__o.o__/ooo.ooo/ooo.ooo/oooo..o/__o.o__/__ooo__",
    "___o.o___/___..o___/___.oo___/oo.o.oooo/.oooooooo/.oo..oooo/___.o.___/___o..___/___o.o___",
    "___.oo___/___.oo___/___ooo___/o..o.oooo/oooooo.oo/ooo..oooo/___o..___/___.oo___/___ooo___",
    "___..o___/___..o___/___.oo___/oooo.oooo/oooo..o../ooooo...o/___ooo___/___ooo___/___ooo___",
];

/// The figures of one run of the workload.
#[derive(Debug, Serialize)]
pub struct Bench {
    /// The number of positions that it expanded.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// The nodes divided by the seconds.
    pub positions_per_second: u64,
    /// The peak resident memory of the whole process in bytes, if the system reports it.
    pub peak_memory: Option<u64>,
    /// The number of threads.
    pub threads: usize,
    /// The instruction set in use.
    pub instructions: &'static str,
    /// The name, the nodes and the seconds of each part of the workload.
    #[serde(skip)]
    pub parts: Vec<(&'static str, u64, f64)>,
}

/// Solves the workload, on one thread unless `limits` state a number. Their monitor must be new.
pub fn bench(limits: &Limits) -> Result<Bench, Limit> {
    let read = |board: Option<&str>, start: Option<&str>, target: Option<&str>| {
        let [board, start, target] = [board, start, target].map(|text| text.map(String::from));
        Statement { board, start, target, ..Statement::default() }.read().expect("a valid problem")
    };
    let workload: [(_, Vec<Puzzle>); 3] = [
        ("The catalogue", catalogue::all()),
        ("Large boards", BOARDS.map(|board| read(Some(board), None, None)).into()),
        ("Lost positions", LOST.map(|start| read(None, Some(start), Some("centre"))).into()),
    ];
    let threads = limits.threads.unwrap_or(1);
    let limits = Limits { threads: Some(threads), ..limits.clone() };
    let (whole, mut parts) = (Stopwatch::start(), Vec::new());
    for (name, puzzles) in workload {
        let (nodes, part) = (limits.monitor.nodes(), Stopwatch::start());
        for puzzle in puzzles {
            if let Outcome::Unknown(undecided) = solve(&puzzle.problem, &whole.rest_of(&limits)) {
                return Err(undecided.limit);
            }
        }
        parts.push((name, limits.monitor.nodes() - nodes, part.seconds()));
    }
    let (nodes, seconds) = (limits.monitor.nodes(), whole.seconds());
    let (positions_per_second, peak_memory) = ((nodes as f64 / seconds) as u64, peak_memory());
    let instructions = instruction_set();
    Ok(Bench { nodes, seconds, positions_per_second, peak_memory, threads, instructions, parts })
}

/// Returns the peak resident memory of this process in bytes, if the system reports it.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
