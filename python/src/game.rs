//! The solved game, and lists of positions. Arrays cross as bytes, to which the Python half gives type and shape.

use std::path::PathBuf;
use std::sync::Mutex;

use pegsolve::count::{Prospects, SolvedGame};
use pegsolve::host::arrays::{peg_rows, position_of_row, winning_jump_rows};
use pegsolve::request::{Batches, GameOptions, PositionsAnswer, PositionsOptions};
use pegsolve::{Board, Limit, Limits, Position};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Failure, Result, parsed};
use crate::puzzle::Puzzle;
use crate::run::Run;

/// Positions are looked up this many at a time, so that only the answers grow with their number.
const CHUNK: usize = 1 << 18;

/// The bytes of an array. Python gets a `bytearray`, so that the array can be written to.
#[derive(Default)]
struct Array(Vec<u8>);

impl Array {
    fn add_flags(&mut self, flags: impl IntoIterator<Item = bool>) {
        self.0.extend(flags.into_iter().map(u8::from));
    }
}

impl<'py> IntoPyObject<'py> for Array {
    type Target = PyByteArray;
    type Output = Bound<'py, PyByteArray>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(PyByteArray::new(py, &self.0))
    }
}

/// The arrays `winning`, `winning_jumps` and `chance`.
#[derive(Default, IntoPyObject)]
struct LabelArrays(Array, Array, Array);

impl LabelArrays {
    fn add(&mut self, board: &Board, labels: &[Prospects]) {
        self.0.add_flags(labels.iter().map(|label| label.winning));
        self.1.add_flags(winning_jump_rows(board, labels.iter()));
        self.2.0.extend(labels.iter().flat_map(|label| label.chance.to_ne_bytes()));
    }
}

#[pyclass(frozen, module = "pegsolve._native")]
pub struct Game {
    game: SolvedGame,
    puzzle: Puzzle,
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python,
        puzzle: &Puzzle,
        options: &str,
        work_dir: Option<PathBuf>,
        run: Run,
    ) -> Result<Self> {
        let mut options: GameOptions = parsed(options)?;
        options.work_dir = work_dir;
        let game = run.watch(py, |limits| {
            Ok(puzzle.solver().solved_game(&puzzle.puzzle, &options, limits)?)
        })?;
        Ok(Self { game, puzzle: puzzle.clone() })
    }

    /// Whether the game has a verdict on each of `rows`.
    fn knows(&self, py: Python, rows: &[u8], run: Run) -> Result<Array> {
        self.in_chunks(py, rows, run, |known: &mut Array, _, positions, limits| {
            known.add_flags(self.game.wins(positions, limits)?.iter().map(Option::is_some));
            Ok(())
        })
    }

    fn wins(&self, py: Python, rows: &[u8], run: Run) -> Result<Array> {
        self.in_chunks(py, rows, run, |wins: &mut Array, first, positions, limits| {
            wins.add_flags(verdicts(self.game.wins(positions, limits)?, first)?);
            Ok(())
        })
    }

    fn labels(&self, py: Python, rows: &[u8], run: Run) -> Result<LabelArrays> {
        self.in_chunks(py, rows, run, |labels: &mut LabelArrays, first, positions, limits| {
            labels
                .add(self.puzzle.board(), &verdicts(self.game.look_up(positions, limits)?, first)?);
            Ok(())
        })
    }

    /// The number of solutions from each of `rows`, in decimal.
    fn solutions(&self, py: Python, rows: &[u8], run: Run) -> Result<Vec<String>> {
        self.in_chunks(py, rows, run, |counts: &mut Vec<_>, first, positions, limits| {
            counts.extend(
                verdicts(self.game.look_up(positions, limits)?, first)?.iter().map(solutions),
            );
            Ok(())
        })
    }

    /// The verdict, the winning jumps, the chance and the solutions of one position, in its own labels.
    fn look_up(&self, py: Python, puzzle: &Puzzle, run: Run) -> Result<Option<Answer>> {
        run.watch(py, |limits| {
            let found =
                self.game.look_up(&[puzzle.puzzle.problem.start()], limits)?.pop().flatten();
            Ok(found
                .map(|it| (it.winning, puzzle.named(&it.winning_jumps), it.chance, solutions(&it))))
        })
    }
}

type Answer = (bool, Vec<Vec<String>>, f64, String);

impl Game {
    /// Has `add` extend the result for each chunk of `rows`. It is also given the index of the chunk's first row.
    fn in_chunks<T: Default + Send>(
        &self,
        py: Python,
        rows: &[u8],
        run: Run,
        add: impl Fn(&mut T, usize, &[Position], &Limits) -> Result<()> + Sync,
    ) -> Result<T> {
        let holes = self.puzzle.board().hole_count();
        run.watch(py, |limits| {
            let mut result = T::default();
            for (index, chunk) in rows.chunks(CHUNK * holes).enumerate() {
                let positions = Vec::from_iter(chunk.chunks(holes).map(position_of_row));
                add(&mut result, index * CHUNK, &positions, limits)?;
            }
            Ok(result)
        })
    }
}

/// The `answers` for the rows from `first` on. A position with no verdict is an error, since it may be solvable.
fn verdicts<T>(answers: Vec<Option<T>>, first: usize) -> Result<Vec<T>> {
    let refused = |row| {
        let cause =
            "the position is not among those that the game keeps, so it has no verdict on it";
        Failure::invalid(format!("row {row}: {cause}; `knows()` finds such rows"))
    };
    answers
        .into_iter()
        .zip(first..)
        .map(|(answer, row)| answer.ok_or_else(|| refused(row)))
        .collect()
}

fn solutions(prospects: &Prospects) -> String {
    prospects.solutions.as_ref().expect("a look-up counts the solutions").to_string()
}

/// A list or a sample of positions, which is worked out a batch at a time.
#[pyclass(module = "pegsolve._native")]
pub struct Listing {
    answer: PositionsAnswer,
    batches: Mutex<Batches>,
    run: Run,
}

#[pymethods]
impl Listing {
    /// The positions come from `game` if there is one. If they are to be `held` all at once, their arrays must fit
    /// in the memory limit.
    #[new]
    fn new(
        py: Python,
        puzzle: &Puzzle,
        game: Option<&Game>,
        options: &str,
        work_dir: Option<PathBuf>,
        held: bool,
        run: Run,
    ) -> Result<Self> {
        let mut options: PositionsOptions = parsed(options)?;
        options.work_dir = work_dir;
        let answer = run.watch(py, |limits| match game {
            Some(game) => Ok(puzzle.solver().positions_of(&game.game, &options, limits)?),
            None => Ok(puzzle.solver().positions(&puzzle.puzzle, &options, limits)?),
        })?;
        let label =
            if options.labels { 1 + puzzle.board().jumps().len() + size_of::<f64>() } else { 0 };
        let bytes = answer.len().saturating_mul((puzzle.board().hole_count() + label) as u64);
        if held && bytes > run.limits.memory_or_default() as u64 {
            let (count, advice) = (answer.len(), "`iter_positions()` gives them in parts");
            return Err(Failure::limit(format!(
                "{}: {count} positions take {bytes} bytes; {advice}",
                Limit::Memory
            )));
        }
        Ok(Self { batches: Mutex::new(answer.batches(&run.rest())), answer, run })
    }

    fn size(&self) -> u64 {
        self.answer.len()
    }

    fn seed(&self) -> Option<u64> {
        self.answer.seed()
    }

    /// The pegs and the labels of the next batch, or `None` after the last.
    fn next(&mut self, py: Python) -> Result<Option<(Array, LabelArrays)>> {
        let batches = self.batches.get_mut().expect("it is never locked");
        let board = self.answer.problem().board();
        self.run.watch(py, |_| {
            Ok(batches.next().transpose()?.map(|batch| {
                let (mut pegs, mut labels) = (Array::default(), LabelArrays::default());
                pegs.add_flags(peg_rows(board, &batch.positions));
                labels.add(board, &batch.labels);
                (pegs, labels)
            }))
        })
    }
}
