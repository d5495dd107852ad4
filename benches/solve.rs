//! Whole solves on one thread.

use divan::Bencher;
use pegsolve::{Board, Limits, Outcome, Problem, Target};

fn main() {
    divan::main();
}

fn whole(bencher: Bencher, problem: &Problem, solvable: bool) {
    let mut limits = Limits::default();
    limits.threads = Some(1);
    bencher.bench(|| {
        assert_eq!(matches!(pegsolve::solve(problem, &limits), Outcome::Solved(_)), solvable);
    });
}

/// The problem written `BOARD VACANT FINISH`.
fn problem(text: &str) -> Problem {
    let [board, vacant, finish] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
    let board = Board::named(board).unwrap();
    let [vacant, finish] = [vacant, finish].map(|cells| board.read_cells(cells).unwrap());
    Problem::new(board.clone(), board.full() ^ vacant, Target::Pattern(finish)).unwrap()
}

#[divan::bench(args = ["normal", "twelve guards", "lonely cross", "final score"])]
fn catalogue(bencher: Bencher, name: &str) {
    whole(bencher, &Problem::named(name).unwrap(), true);
}

#[divan::bench(args = ["french 37 51", "wiegleb 55 55", "12x12 6:6 6:6"], sample_count = 20)]
fn solvable(bencher: Bencher, text: &str) {
    whole(bencher, &problem(text), true);
}

#[divan::bench(args = ["english 44 45", "diamond41 26 84", "wiegleb 15 15"], sample_count = 3)]
fn impossible(bencher: Bencher, text: &str) {
    whole(bencher, &problem(text), false);
}
