//! Any text is a diagram or is refused. A diagram reads back from its native form, and each choice that
//! a refusal offers gives a diagram.
#![no_main]

use pegsolve::notation::{Statement, json_line};
use pegsolve::{Choice, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (lattice, symbols) in
        [(None, None), (Some("triangular"), None), (None, Some("x-,")), (None, Some("o "))]
    {
        let [start, lattice, symbols] =
            [Some(text), lattice, symbols].map(|it| it.map(String::from));
        let statement = Statement { start, lattice, symbols, ..Statement::default() };
        let puzzle = match statement.read() {
            Ok(puzzle) => puzzle,
            Err(error) => {
                error.choices().iter().for_each(|choice| check(statement.clone(), choice));
                continue;
            }
        };
        assert_eq!(Problem::read(&json_line(&puzzle), None), Ok(puzzle.problem));
    }
});

fn check(mut statement: Statement, choice: &Choice) {
    for (&key, value) in &choice.keys {
        *match key {
            "board" => &mut statement.board,
            "lattice" => &mut statement.lattice,
            "notation" => &mut statement.notation,
            "survivor" => &mut statement.survivor,
            "symbols" => &mut statement.symbols,
            "target" => &mut statement.target,
            _ => panic!("a diagram cannot ask for {key}"),
        } = Some(value.clone());
    }
    statement.read().expect("each choice gives a puzzle");
}
