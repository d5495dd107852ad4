//! A problem in words, as options, puzzle files and JSON Lines all state it.

use std::str::FromStr;

use super::diagram::Diagram;
use super::puzzle::Puzzle;
use super::text::{name_key, quoted};
use super::words::counted;
use super::{boards, diagram};
use crate::error::{Error, Result, bail};
use crate::game::{Board, Lattice, Position, Problem, Target};

/// The parts of a problem, each as the user wrote it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Statement<'a> {
    /// A board's name; the English board if neither this nor `start` is given.
    pub board: Option<&'a str>,
    /// The board is full but for these cells.
    pub vacant: Option<&'a str>,
    /// The board is empty but for these cells.
    pub pegs: Option<&'a str>,
    /// A diagram of the board and the pegs.
    pub start: Option<&'a str>,
    /// Cells, a diagram, or `any`.
    pub target: Option<&'a str>,
    /// The lattice, if not the board's own.
    pub lattice: Option<Lattice>,
    /// The signs of the diagrams: peg, empty hole, and optionally no hole.
    pub symbols: Option<&'a str>,
}

impl Statement<'_> {
    /// The puzzle stated. An error names the part at fault as the command line does: `--vacant`.
    pub fn read(&self) -> Result<Puzzle> {
        self.read_keys("--")
    }

    /// [`read`](Self::read), with `prefix` before the names of the parts.
    pub(super) fn read_keys(&self, prefix: &str) -> Result<Puzzle> {
        if [self.vacant, self.pegs, self.start].iter().flatten().count() > 1 {
            bail!("give only one of {prefix}vacant, {prefix}pegs and {prefix}start");
        }
        self.read_with(|part, error| error.at(format_args!("{prefix}{part}")))
    }

    /// [`read`](Self::read), where `locate` adds the name of a part to its error.
    pub(super) fn read_with(&self, locate: impl Fn(&str, Error) -> Error) -> Result<Puzzle> {
        let at = |part: &'static str| {
            let locate = &locate;
            move |error| locate(part, error)
        };
        let named = |name| {
            let board = Board::named(name).map_err(at("board"))?;
            boards::on_lattice(&board, self.lattice.unwrap_or(board.lattice()))
        };
        let start = if let Some(text) = self.start {
            let named = self.board.map(named).transpose()?;
            let lattice = named.as_ref().map(Board::lattice).or(self.lattice);
            let start = diagram::read(text, lattice, self.symbols).map_err(at("start"))?;
            named.map_or(Ok(()), |named| same_board(&start.board, &named)).map_err(at("start"))?;
            start
        } else {
            let board = named(self.board.unwrap_or("english"))?;
            let list = |list| board.read_cells(list);
            let pegs = match (self.pegs, self.vacant) {
                (Some(pegs), _) => list(pegs).map_err(at("pegs"))?,
                (_, Some(vacant)) => board.full() ^ list(vacant).map_err(at("vacant"))?,
                _ => board.full() ^ boards::usual_vacancy(&board).into(),
            };
            Diagram { board, pegs, swapped_symbols: None }
        };
        let target = self.target.map(|text| read_target(text, &start.board, self.symbols));
        let target = target.transpose().map_err(at("target"))?;
        let doubt = self.start.and_then(|_| doubt(&start, target));
        let problem = Problem::new(start.board, start.pegs, target.unwrap_or(Target::Any))?;
        Ok(Puzzle { has_target: target.is_some(), doubt, ..Puzzle::new(problem) })
    }
}

/// Why a valid diagram may not say what was meant.
fn doubt(start: &Diagram, target: Option<Target>) -> Option<String> {
    let (board, pegs, holes) = (&start.board, start.pegs.len(), start.board.hole_count());
    if pegs == holes {
        return Some(
            "the start has no empty hole; write one as `.`, or name its sign with --symbols".into(),
        );
    }
    let symbols = start.swapped_symbols.as_ref()?;
    let stuck = || board.legal_jumps(start.pegs).next().is_none();
    // The four corners that the usual cross lacks, where the same sign may stand for the frame.
    let in_corner = |hole| <[_; 2]>::from(board.cell(hole)).iter().all(|i| !(2..5).contains(i));
    if target.is_some_and(|target| target.pegs() > pegs) || holes >= 10 * pegs && stuck() {
        let pegs = counted(pegs, "peg");
        Some(format!(
            "the signs look swapped: the start reads as {pegs} in {holes} holes; for the other \
             reading give --symbols {symbols}"
        ))
    } else if (board.size(), holes) == ((7, 7), 49) && !start.pegs.iter().any(in_corner) {
        let advice = "if they are not holes, write `_` there";
        Some(format!("this reads as a 7x7 board with empty corners; {advice}"))
    } else {
        None
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Lattice::Square, Lattice::Triangular, Lattice::Diagonal];
        let found = all.into_iter().find(|one| one.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::new(quoted(name) + " is not square, triangular or diagonal"))
    }
}

/// A target on `board`: `any`, `centre`, cells or a diagram.
pub fn read_target(text: &str, board: &Board, symbols: Option<&str>) -> Result<Target> {
    let drawn = |symbols| -> Result<Position> {
        let drawn = diagram::read(text, Some(board.lattice()), symbols)?;
        same_board(&drawn.board, board).map(|()| drawn.pegs)
    };
    // The target may be in the native signs even where the start is not.
    let drawn = || drawn(symbols).or_else(|error| drawn(None).map_err(|_| error));
    let pegs = match name_key(text).as_str() {
        "any" | "anywhere" => return Ok(Target::Any),
        "centre" | "center" => {
            board.centre().ok_or_else(|| Error::new("this board has no centre hole"))?.into()
        }
        _ if text.contains('/') => drawn()?,
        _ => board.read_cells(text).or_else(|error| {
            let is_drawing = text.trim().contains('\n') || diagram_like(text);
            drawn().map_err(|other| if is_drawing { other } else { error })
        })?,
    };
    Ok(Target::Pattern(pegs))
}

/// Whether one line of text was meant as a diagram rather than as cells.
fn diagram_like(text: &str) -> bool {
    text.contains(['.', '_']) && !text.contains(|c: char| c.is_ascii_digit())
        || text.contains("PP")
        || text.contains("HH")
}

fn same_board(drawn: &Board, board: &Board) -> Result<()> {
    if boards::same_holes(drawn, board) {
        return Ok(());
    }
    let [ours, theirs] = [drawn, board].map(|board| diagram::write(board, Position::default()));
    let same = ours.split('/').zip(theirs.split('/')).take_while(|(a, b)| a == b).count();
    bail!(
        "the diagram has {} holes and the board {}, and they differ in row {} from the top",
        drawn.hole_count(),
        board.hole_count(),
        same + 1
    )
}
