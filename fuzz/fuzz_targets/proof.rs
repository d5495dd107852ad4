//! No certificate proves a solvable problem impossible.
//!
//! Random bytes rarely pass the header, so the input gives two problems and some edits: the
//! certificate of the one is edited and offered for the other.
#![no_main]

use std::collections::HashSet;

use pegsolve::check::verify;
use pegsolve::{Board, Limits, Outcome, Position, Problem, Target, certify};

/// The lines of a certificate that state its version and its problem.
const HEADER: usize = 4;

fn problem(board: &Board, (start, target): (u16, u8)) -> Option<Problem> {
    let start = board.holes().filter(|hole| start >> hole.index() & 1 == 1).collect();
    let target = board.holes().nth(usize::from(target % 20));
    let target = target.map_or(Target::Any, |hole| Target::Pattern(hole.into()));
    Problem::new(board.clone(), start, target).ok()
}

fn is_solvable(problem: &Problem, position: Position, seen: &mut HashSet<Position>) -> bool {
    let mut later = problem.board().jumps().iter().filter_map(|&jump| position.play(jump));
    problem.target().is_met_by(position)
        || seen.insert(position) && later.any(|next| is_solvable(problem, next, seen))
}

type Edit<'a> = (u16, u8, &'a [u8]);

libfuzzer_sys::fuzz_target!(|input: (bool, (u16, u8), (u16, u8), Vec<Edit>)| {
    let (triangular, proved, claimed, edits) = input;
    let board = Board::named(if triangular { "triangle5" } else { "4x4" }).unwrap();
    let (Some(proved), Some(claimed)) = (problem(&board, proved), problem(&board, claimed)) else {
        return;
    };
    let (mut limits, mut written) = (Limits::default(), Vec::new());
    limits.threads = Some(1);
    let Outcome::Impossible(refutation) = pegsolve::solve(&proved, &limits) else { return };
    certify(&proved, &refutation, &limits, &mut written).unwrap();
    verify(&proved, &written[..], &limits).unwrap();

    // The header is written before a refutation is found not to hold.
    let mut header = Vec::new();
    let _ = certify(&claimed, &refutation, &limits, &mut header);
    let [header, written] =
        [&header, &written].map(|text| text.split_inclusive(|&byte| byte == b'\n'));
    let mut bytes: Vec<_> =
        header.take(HEADER).chain(written.skip(HEADER)).flatten().copied().collect();
    for (at, length, text) in edits {
        let at = usize::from(at) % (bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + usize::from(length)), text.iter().copied());
    }
    if verify(&claimed, &bytes[..], &limits).is_ok() {
        assert!(!is_solvable(&claimed, claimed.start(), &mut HashSet::new()));
    }
});
