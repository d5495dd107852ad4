//! The solver beside textbook searches on mid-game positions, in turn and each on one thread.
//!
//! With `-- --cases` it prints a new `midgame.jsonl` instead.

mod cases;
mod textbook;

use std::time::{Duration, Instant};

use pegsolve::report::{Conclusion, Report};
use pegsolve::{Limits, Outcome, Problem};

use self::textbook::{GaveUp, Textbook};

/// A textbook run is stopped after this long, and counts as that long.
const CAP: Duration = Duration::from_secs(2);

fn race(title: &str, solvable: bool, rival: fn(&Textbook) -> Result<bool, GaveUp>) {
    let mut limits = Limits::default();
    limits.threads = Some(1);
    let (mut ours, mut theirs, mut cases, mut stopped) = (Duration::ZERO, Duration::ZERO, 0, 0);
    for line in include_str!("midgame.jsonl").lines() {
        if solvable != (Report::read(line).unwrap().verdict == Some(Conclusion::Solved)) {
            continue;
        }
        let (problem, began) = (Problem::read(line, None).unwrap(), Instant::now());
        let outcome = pegsolve::solve(&problem, &limits);
        ours += began.elapsed();
        assert_eq!(matches!(outcome, Outcome::Solved(_)), solvable, "{line}");
        let began = Instant::now();
        match rival(&Textbook::new(&problem, began + CAP)) {
            Ok(wins) => assert_eq!(wins, solvable, "{line}"),
            Err(GaveUp) => stopped += 1,
        }
        (theirs, cases) = (theirs + began.elapsed().min(CAP), cases + 1);
    }
    let ratio = theirs.div_duration_f64(ours);
    println!(
        "{cases} {title}: {ours:.2?} against {theirs:.2?} ({stopped} stopped), {ratio:.1} times as fast"
    );
}

fn main() {
    let has = |flag| std::env::args().any(|argument| argument == flag);
    if has("--cases") {
        cases::print();
    // `cargo test --benches` runs this too, without the flag.
    } else if has("--bench") {
        race("solvable positions, beside a beam search", true, Textbook::beam);
        race("lost positions, beside a depth-first search", false, Textbook::depth_first);
    }
}
