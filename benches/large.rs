//! Large boards: positions of 128 to 256 holes that are won by construction, and hints on Wiegleb's board.

use std::time::{Duration, Instant};

use fastrand::Rng;
use pegsolve::analyse::{Hinter, Verdict};
use pegsolve::{Board, Lattice, Limits, Outcome, Position, Problem, Target};

const SHAPES: [&str; 4] = ["rectangle", "rectangle with gaps", "blob", "strip"];
const EACH: usize = 30;

fn limits(seconds: u64, threads: usize) -> Limits {
    let mut limits = Limits::default();
    (limits.time, limits.threads) = (Some(Duration::from_secs(seconds)), Some(threads));
    limits
}

fn cells(shape: &str, random: &mut Rng) -> Vec<(i32, i32)> {
    let (holes, width) = (random.i32(160..=256), random.i32(8..=16));
    let rectangle = |width| (0..holes / width * width).map(move |i| (i % width, i / width));
    match shape {
        "rectangle" => rectangle(width).collect(),
        "rectangle with gaps" => rectangle(width).filter(|_| random.u8(..12) > 0).collect(),
        "strip" => rectangle(random.i32(2..=5)).collect(),
        _ => {
            let mut cells = vec![(0, 0)];
            while cells.len() < holes as usize {
                let (x, y) = cells[random.usize(..cells.len())];
                let next = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)][random.usize(..4)];
                cells.extend((!cells.contains(&next)).then_some(next));
            }
            cells
        }
    }
}

/// Jumps are taken back at random from one to eight scattered pegs, for as long as any can be.
fn position(shape: &str, random: &mut Rng) -> Problem {
    let lattice = [Lattice::Square, Lattice::Triangular, Lattice::Diagonal][random.usize(..3)];
    let board = Board::new(cells(shape, random), lattice).unwrap();
    let (holes, pegs) = (Vec::from_iter(board.holes()), random.usize(1..=8));
    let goal: Position = random.choose_multiple(holes, pegs).into_iter().collect();
    let mut gaps = board.full() ^ goal;
    while let Some((_, after)) = random.choice(Vec::from_iter(board.legal_jumps(gaps))) {
        gaps = after;
    }
    Problem::new(board.clone(), board.full() ^ gaps, Target::Pattern(goal)).unwrap()
}

fn solvable_positions() {
    let mut random = Rng::with_seed(1);
    for shape in SHAPES {
        let mut times = Vec::new();
        for _ in 0..EACH {
            let (problem, began) = (position(shape, &mut random), Instant::now());
            match pegsolve::solve(&problem, &limits(5, 2)) {
                Outcome::Solved(_) => times.push(began.elapsed()),
                Outcome::Impossible(_) => panic!("{problem:?} can be solved"),
                Outcome::Unknown(_) => {}
            }
        }
        times.sort();
        let median = times.get(EACH / 2);
        println!("{shape}: {} of {EACH} solved in 5 s each; median {median:.1?}", times.len());
    }
}

/// Each game makes a random winning jump, and asks about each position afresh.
fn hints() {
    let board = Board::named("wiegleb").unwrap();
    let centre = Position::from(board.centre().unwrap());
    let problem =
        Problem::new(board.clone(), board.full() ^ centre, Target::Pattern(centre)).unwrap();
    let (mut random, mut times, mut open) = (Rng::with_seed(1), Vec::new(), 0);
    for _ in 0..10 {
        let mut played = Vec::new();
        loop {
            let began = Instant::now();
            let advice = Hinter::new(&problem).advise(&played, &limits(1, 2)).unwrap();
            let winning = advice.hints.iter().filter(|(_, verdict)| *verdict == Verdict::Wins);
            let Some(&(jump, _)) = random.choice(Vec::from_iter(winning)) else { break };
            times.push(began.elapsed());
            open += usize::from(advice.limit().is_some());
            played.push(jump);
        }
    }
    times.sort();
    let (count, median) = (times.len(), times[times.len() / 2]);
    println!(
        "hints: {open} of {count} positions have an unknown jump after 1 s; median {median:.1?}"
    );
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        solvable_positions();
        hints();
    }
}
