//! A problem in words, as options, puzzle files and JSON Lines all state it.

use std::str::FromStr;

use super::diagram::{Context, Diagram, Role};
use super::goal::{drawn_target, read_survivor};
use super::labels::Labels;
use super::puzzle::{Puzzle, Reading};
use super::scheme::Notation;
use super::text::quoted;
use super::{boards, diagram};
use crate::error::{Error, Result, bail};
use crate::game::{Board, Lattice, Position, Problem, Target};

/// Adds the name of a part to its error.
pub(super) type Locate<'a> = &'a dyn Fn(&str, Error) -> Error;

/// The parts of a problem, each as the user wrote it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Statement<'a> {
    /// A board's name, or a diagram for its shape alone; the English board if neither this nor `start` is given.
    pub board: Option<&'a str>,
    /// The board is full but for these cells.
    pub vacant: Option<&'a str>,
    /// The board is empty but for these cells.
    pub pegs: Option<&'a str>,
    /// A diagram of the board and the pegs.
    pub start: Option<&'a str>,
    /// Cells, a diagram, or `any`.
    pub target: Option<&'a str>,
    /// In place of a target: the holes where the last peg may stand.
    pub finish_on: Option<&'a str>,
    /// In place of a target: the holes that must hold a peg.
    pub reach: Option<&'a str>,
    /// Where the peg that must be the last stands, before any moves.
    pub survivor: Option<&'a str>,
    /// The lattice, if not the board's own.
    pub lattice: Option<Lattice>,
    /// The signs of the diagrams: peg, empty hole, and optionally no hole.
    pub symbols: Option<&'a str>,
    /// The labels of cells and moves.
    pub notation: Notation,
    /// The moves to play first.
    pub after: Option<&'a str>,
    /// Whether a diagram with no empty hole is welcome, as a board.
    pub may_be_full: bool,
    /// The lines of its file that come before `start`.
    pub(super) lines_before: usize,
}

/// The options of a reading, with no board or start yet.
impl<'a> From<Reading<'a>> for Statement<'a> {
    fn from(reading: Reading<'a>) -> Self {
        let Reading { target, finish_on, reach, survivor, after, .. } = reading;
        let Reading { lattice, symbols, notation, may_be_full, .. } = reading;
        let goal = Self { target, finish_on, reach, survivor, after, ..Self::default() };
        Self { lattice, symbols, notation, may_be_full, ..goal }
    }
}

impl Statement<'_> {
    /// The puzzle stated. An error names the part at fault as the command line does: `--vacant`.
    pub fn read(&self) -> Result<Puzzle> {
        self.read_keys("--")
    }

    /// [`read`](Self::read), with `prefix` before the names of the parts.
    pub(crate) fn read_keys(&self, prefix: &str) -> Result<Puzzle> {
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
        let Self { lattice, symbols, lines_before, .. } = *self;
        let role = if self.may_be_full { Role::StartOrBoard } else { Role::Start };
        let board = |text| read_board(text, lattice, symbols).map_err(at("board"));
        let start = if let Some(text) = self.start {
            let board = self.board.map(board).transpose()?;
            let lattice = board.as_ref().map(Board::lattice).or(lattice);
            let start = diagram::read(text, Context { role, lattice, symbols, lines_before });
            let start = start.map_err(at("start"))?;
            board.map_or(Ok(()), |board| same_board(&start.board, &board)).map_err(at("start"))?;
            start
        } else {
            let board = board(self.board.unwrap_or("english"))?;
            let list = |list| Labels::new(&board, self.notation).read_list(list);
            let pegs = match (self.pegs, self.vacant) {
                (Some(pegs), _) => list(pegs).map_err(at("pegs"))?,
                (_, Some(vacant)) => board.full() ^ list(vacant).map_err(at("vacant"))?,
                _ => board.full() ^ boards::usual_vacancy(&board).into(),
            };
            Diagram::new(board, pegs)
        };
        self.notation.check(&start.board)?;
        let labels = Labels::new(&start.board, self.notation);
        let target = match self.read_goal(&labels, &locate)? {
            None => drawn_target(&start, &labels).map_err(at("start"))?,
            stated => stated,
        };
        let lists = [self.vacant, self.pegs];
        let is_shape =
            self.board.is_some_and(is_drawing) && lists == [None; 2] && !self.may_be_full;
        let doubt = match self.start {
            Some(_) => diagram::warning(&start, target, role),
            None => is_shape.then(|| "--board gives only a shape; --start takes a position".into()),
        };
        let doubt = doubt.or_else(|| self.doubt(&labels));
        let Diagram { board, pegs, played, signs, is_two_way, .. } = start;
        let peg_sign = signs.filter(|_| is_two_way).map(|[peg, _]| peg);
        let puzzle = Puzzle::new(Problem::new(board, pegs, target.unwrap_or(Target::Any))?);
        let puzzle = Puzzle { has_target: target.is_some(), doubt, peg_sign, played, ..puzzle };
        self.play_on(puzzle, &labels, &locate)
    }

    /// What to tell the user about its lists of holes.
    fn doubt(&self, labels: &Labels) -> Option<String> {
        let lists =
            [self.vacant, self.pegs, self.target, self.finish_on, self.reach, self.survivor];
        lists.into_iter().find_map(|list| labels.doubt(list?))
    }

    /// Marks the survivor of `puzzle`, and plays the moves.
    fn play_on(&self, mut puzzle: Puzzle, labels: &Labels, locate: Locate) -> Result<Puzzle> {
        if let Some(text) = self.survivor {
            let marked = read_survivor(text, labels, self.symbols)
                .and_then(|hole| puzzle.whole_game().with_survivor(hole))
                .and_then(|whole| whole.after(&puzzle.played).map_err(Error::new));
            puzzle.problem = marked.map_err(|error| locate("survivor", error))?;
        }
        if let Some(moves) = self.after {
            let at = |error| locate("after", error);
            let line = labels.read_line(moves, puzzle.problem.start()).map_err(at)?;
            let (jumps, _) = line.map_err(Error::new).map_err(at)?;
            puzzle.problem = puzzle.problem.after(&jumps).map_err(Error::new).map_err(at)?;
            puzzle.played.extend(jumps);
        }
        Ok(puzzle)
    }
}

impl Puzzle {
    /// This puzzle with the lattice, the goal and the moves of `reading`, where it has them.
    pub fn amended(mut self, reading: Reading) -> Result<Self> {
        let locate = &|part: &str, error: Error| error.at(format_args!("--{part}"));
        let (own, options) = (&self.problem, Statement::from(reading));
        let lattice = reading.lattice.unwrap_or(own.board().lattice());
        let board = boards::on_lattice(own.board(), lattice)?;
        reading.notation.check(&board)?;
        let labels = Labels::new(&board, reading.notation);
        let target = options.read_goal(&labels, locate)?;
        if !self.played.iter().all(|&jump| board.has_jump(jump)) {
            bail!("--lattice: the moves that were played are not legal on it");
        }
        let target = target.inspect(|_| self.has_target = true).unwrap_or(own.target());
        let problem = Problem::new(board, own.start(), target)?;
        self.problem = match own.survivor() {
            Some(hole) => problem.with_survivor(hole).map_err(|e| locate(target.key(), e))?,
            None => problem,
        };
        self.doubt = self.doubt.or_else(|| options.doubt(&labels));
        options.play_on(self, &labels, locate)
    }
}

/// A board by its name, or by a diagram whose pegs do not matter.
fn read_board(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Board> {
    match Board::named(text) {
        Ok(board) => boards::on_lattice(&board, lattice.unwrap_or(board.lattice())),
        Err(error) if !is_drawing(text) => Err(error),
        // A puzzle file, JSON or PDDL has a board too.
        Err(_) if !super::read::is_diagram(text) => {
            let reading = Reading { lattice, symbols, may_be_full: true, ..Reading::default() };
            Ok(Puzzle::read(text, reading)?.problem.board().clone())
        }
        Err(_) => {
            let context = Context { role: Role::Board, lattice, symbols, lines_before: 0 };
            Ok(diagram::read(text, context)?.board)
        }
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

/// Whether `text` was meant as a diagram rather than as cells or a name.
pub(super) fn is_drawing(text: &str) -> bool {
    let is_row = text.chars().all(|c| "o._ ".contains(c)) && text.trim().len() > 1;
    is_row
        || text.contains(['\n', '/', '{'])
        || text.contains("[[")
        || text.contains("[\"")
        || ["PP", "HH", "PH", "HP"].iter().any(|letters| text.contains(letters))
            && text.contains([':', '%'])
}

pub(super) fn same_board(drawn: &Board, board: &Board) -> Result<()> {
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
