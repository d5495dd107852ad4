//! Any text is a list of moves, of cells, a target or a board, or is refused; and a list reads
//! back as it is printed.
#![no_main]

use pegsolve::notation::{Labels, Notation, Statement};
use pegsolve::{Error, Problem};

fn problem(board: &str, target: Option<&str>) -> Result<Problem, Error> {
    let (board, target) = (Some(board.into()), target.map(String::from));
    Ok(Statement { board, target, ..Statement::default() }.read()?.problem)
}

/// One for each kind of label: `46`, `13`, `10:4` and a name, with and without two jumps between the same holes.
const BOARDS: [&str; 5] = ["english", "triangle5", "28x3", "star", "cycle4"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = problem(text, None);
    for board in BOARDS {
        let (_, problem) = (problem(board, Some(text)), problem(board, None).unwrap());
        let labels = Labels::new(problem.board(), Notation::Cells);

        if let Ok(holes) = problem.board().read_cells(text) {
            assert_eq!(problem.board().read_cells(&labels.holes(holes)), Ok(holes));
        }
        for &(_, notation) in Notation::ALL {
            let labels = Labels::new(problem.board(), notation);
            if let Ok(Ok(line)) = labels.read_line(text, problem.start()) {
                assert_eq!(labels.read_line(&labels.line(&line.0), problem.start()), Ok(Ok(line)));
            }
        }
    }
});
