//! Damaged results of pieces never merge into a verdict on the problem that was split, unless it is
//! the right one.
#![no_main]

use std::sync::LazyLock;

use pegsolve::analyse::pieces::{Merger, split};
use pegsolve::notation::json_line;
use pegsolve::report::{Conclusion, Report};
use pegsolve::{Lattice, Limits, Problem};

/// A solvable problem, and results that call all of its pieces impossible but the last, which is missing.
static SPLIT: LazyLock<(Problem, String)> = LazyLock::new(|| {
    let problem = Problem::read("./oo/ooo/oooo/ooooo", Some(Lattice::Triangular)).unwrap();
    let pieces: Vec<_> = split(&problem, 3, &Limits::default()).unwrap().pieces().collect();
    let results = pieces[..pieces.len() - 1].iter().map(|piece| {
        let mut report = Report::default();
        report.verdict = Some(Conclusion::Impossible);
        report.tag(piece);
        json_line(&report)
    });
    (problem, results.collect())
});

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, u8, &str)>| {
    let (problem, results) = &*SPLIT;
    let mut bytes = results.repeat(2).into_bytes();
    for (at, length, text) in edits {
        let at = usize::from(at) % (bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + usize::from(length % 8)), text.bytes());
    }
    let mut merger = Merger::default();
    for result in String::from_utf8_lossy(&bytes).lines() {
        let _ = merger.add(result, "input");
    }
    if let Ok(merged) = merger.finish() {
        assert!(merged.problem != *problem || merged.solutions.is_none());
    }
});
