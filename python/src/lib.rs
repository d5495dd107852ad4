//! The native half of the Python package. It translates arguments for the library's request layer, and returns
//! the answers as the JSON of the command line. The Python half gives both their types.

mod batch;
mod failure;
mod game;
mod jobs;
mod making;
mod puzzle;
mod run;
mod solutions;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    // A bug ends the command as it ends the binary. Python would exit with 1, which means "impossible".
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort();
    }));
    py.detach(|| pegsolve::cli::run(&arguments))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        batch::{Batch, merge, split},
        game::{Game, Listing},
        jobs::{
            bench, count, hint, is_certificate, solve, survey, survey_pegs, verify,
            verify_certificate,
        },
        main,
        making::{book, generate},
        puzzle::{Puzzle, boards, catalogue, is_board, is_file, is_graph6},
        solutions::Solutions,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Only the build that the tests use can be made to fail.
    #[pymodule_init]
    fn add_bug(_module: &Bound<PyModule>) -> PyResult<()> {
        #[cfg(debug_assertions)]
        _module
            .setattr("_solve_with_bug", wrap_pyfunction!(super::jobs::solve_with_bug, _module)?)?;
        Ok(())
    }
}
