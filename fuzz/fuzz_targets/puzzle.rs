//! Any file is a puzzle (TOML, JSON, PDDL, a game ID or a diagram) or is refused, and a puzzle reads
//! back from each format that it can be written in.
#![no_main]

use pegsolve::notation::{Puzzle, Reading, json_line, read_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |text: &str| Puzzle::read(text, Reading::default());
    let Ok(puzzle) = read_text(bytes).and_then(|text| read(&text)) else { return };
    let again = read(&puzzle.to_toml()).unwrap();
    assert_eq!((&again.problem, &again.title), (&puzzle.problem, &puzzle.title));
    assert_eq!(read(&json_line(&puzzle)).unwrap().problem, puzzle.problem);
    if let Ok(text) = puzzle.to_pddl() {
        let (ours, theirs) = (&puzzle.problem, read(&text).unwrap().problem);
        assert_eq!((theirs.start(), theirs.target()), (ours.start(), ours.target()));
        assert_eq!(theirs.board().jumps(), ours.board().jumps());
    }
});
