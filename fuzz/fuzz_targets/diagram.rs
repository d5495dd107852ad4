//! Any text is a diagram or is refused, and a diagram reads back from its native form.
#![no_main]

use pegsolve::notation::{Statement, json_line};
use pegsolve::{Lattice, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (lattice, symbols) in
        [(None, None), (Some(Lattice::Triangular), None), (None, Some("x-,")), (None, Some("o "))]
    {
        let mut statement = Statement::default();
        (statement.start, statement.lattice, statement.symbols) = (Some(text), lattice, symbols);
        let Ok(puzzle) = statement.read() else { continue };
        assert_eq!(Problem::read(&json_line(&puzzle), None), Ok(puzzle.problem));
    }
});
