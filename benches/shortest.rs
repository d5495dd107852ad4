//! The fewest moves of the central game, beside a plain search that goes level by level.
//!
//! The plain search takes seconds, so this times whole runs itself and prints their ratio.

use std::array::from_fn;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use pegsolve::{Hole, Limits, Outcome, Problem, shortest};

/// Runs of the fast search, of which the median counts.
const RUNS: usize = 11;

/// For each of the eight symmetries of a square board: the image of each value of each byte.
fn symmetries(problem: &Problem) -> [[[u64; 256]; 5]; 8] {
    let (board, last) = (problem.board(), problem.board().size().0 - 1);
    let image = |symmetry: usize, hole| {
        let (x, y) = board.cell(hole);
        let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        let [x, y] =
            [(x, 1), (y, 2)].map(|(at, flip)| if symmetry & flip == 0 { at } else { last - at });
        bit(board.hole_at(x, y).unwrap())
    };
    let images = |symmetry, pegs: u64| {
        board.holes().filter(|&hole| pegs & bit(hole) != 0).map(|hole| image(symmetry, hole)).sum()
    };
    from_fn(|symmetry| {
        from_fn(|byte| from_fn(|value| images(symmetry, (value as u64) << (8 * byte))))
    })
}

fn bit(hole: Hole) -> u64 {
    1 << hole.index()
}

/// The fewest moves and the positions visited, from one end and with no bound. It has bitboards, a
/// good hash table and all the symmetries of the board, which must keep the start and the target.
fn level_by_level(problem: &Problem) -> (usize, u64) {
    let (board, symmetries) = (problem.board(), symmetries(problem));
    let jumps: Vec<_> = board.jumps().iter().map(|j| [j.from, j.over, j.to].map(bit)).collect();
    let image = |tables: &[[u64; 256]; 5], pegs: u64| {
        tables
            .iter()
            .zip(pegs.to_le_bytes())
            .fold(0, |all, (table, byte)| all | table[usize::from(byte)])
    };
    // For each position: its fewest moves, and the holes where the last of so few can land.
    let mut level = HashMap::<u64, _>::from([(problem.start().iter().map(bit).sum(), (0, 0))]);
    let mut positions = 1;
    for _ in 1..problem.start().len() {
        let mut next = HashMap::new();
        for (&pegs, &(moves, heads)) in &level {
            for &[from, over, to] in
                jumps.iter().filter(|[from, over, to]| pegs & (from | over | to) == from | over)
            {
                let moves = moves + usize::from(heads & from == 0);
                let images =
                    symmetries.each_ref().map(|tables| image(tables, pegs ^ (from | over | to)));
                let least = images.into_iter().fold(u64::MAX, u64::min);
                let known = next.entry(least).or_insert((moves, 0));
                *known = if moves < known.0 { (moves, 0) } else { *known };
                for (tables, _) in
                    symmetries.iter().zip(images).filter(|&(_, image)| image == least)
                {
                    known.1 |= if moves == known.0 { image(tables, to) } else { 0 };
                }
            }
        }
        positions += next.len() as u64;
        level = next;
    }
    (level[&bit(board.centre().unwrap())].0, positions)
}

fn from_both_ends(problem: &Problem) -> (usize, u64) {
    let mut limits = Limits::default();
    limits.threads = Some(1);
    match shortest(problem, &limits) {
        Outcome::Solved(line) if line.optimal => (line.moves().count(), limits.monitor.nodes()),
        other => panic!("{other:?}"),
    }
}

/// Prints and returns the moves that `search` finds, and its median time.
fn measure(name: &str, runs: usize, search: fn(&Problem) -> (usize, u64)) -> (usize, Duration) {
    let problem = Problem::named("normal").unwrap();
    let run = |_| {
        let (began, found) = (Instant::now(), search(&problem));
        (began.elapsed(), found)
    };
    let mut results: Vec<_> = (0..runs).map(run).collect();
    results.sort_unstable();
    let (time, (moves, nodes)) = results[runs / 2];
    println!("{name:<16}{moves} moves{nodes:>12} nodes{time:>12.2?}");
    (moves, time)
}

fn main() {
    // `cargo test --benches` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("The central game on one thread");
    let (moves, fast) = measure("from both ends", RUNS, from_both_ends);
    let (plain_moves, plain) = measure("level by level", 1, level_by_level);
    assert_eq!(moves, plain_moves);
    println!("{:.0} times as fast", plain.div_duration_f64(fast));
}
