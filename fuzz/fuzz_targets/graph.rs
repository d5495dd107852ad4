//! Any text is a graph, a list of lines or of points, or is refused; and such a board reads back from
//! each format that it can be written in.
#![no_main]

use pegsolve::notation::{Puzzle, Reading, Statement, json_line};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, none) = (Some(String::from(text)), Statement::default);
    for statement in [
        Statement { graph: text.clone(), ..none() },
        Statement { lines: text.clone(), ..none() },
        Statement { edges: Some("a-b b-c".into()), points: text, ..none() },
    ] {
        let Ok(puzzle) = statement.read() else { continue };
        for written in [puzzle.to_toml(), json_line(&puzzle)] {
            assert_eq!(Puzzle::read(&written, Reading::default()).unwrap().problem, puzzle.problem);
        }
    }
});
