//! A game as it stands: all that it takes to draw it and to play on.

use pegsolve::notation::{Labels, Notation, Puzzle, Statement};
use pegsolve::{Lattice, Position, Target};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use tsify::Tsify;

/// A problem after its moves. Holes are given by their labels.
#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Game {
    /// The start, the goal and the moves, as any function takes them.
    #[tsify(type = "Problem")]
    problem: Statement,
    /// The puzzle's name or, if it has none, the board's.
    title: String,
    board: Board,
    pegs: Vec<String>,
    goal: Goal,
    /// The holes that the goal names.
    target: Vec<String>,
    /// The goal in words: `one peg on 44`.
    task: String,
    /// Where the peg that must be the last stands now.
    survivor: Option<String>,
    played: Vec<Jump>,
    legal: Vec<Jump>,
    won: bool,
}

/// One peg anywhere; exactly the target; one peg on any of its holes; a peg on each of its holes; a peg on none.
#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Any,
    Pattern,
    FinishOn,
    Reach,
    Clear,
}

#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Board {
    /// `english board of 33 holes`.
    description: String,
    /// `square`, `triangular` or `diagonal`, or `none` for a graph or a list of lines.
    lattice: &'static str,
    /// In reading order.
    holes: Vec<Hole>,
    /// The two ends of each line of three holes along which a peg could jump.
    lines: Vec<[String; 2]>,
    /// With no lattice: the middle of each of those lines.
    over: Option<Vec<String>>,
    /// With no lattice: each pair of neighbours, and the control point of a quadratic curve that joins them.
    links: Option<Vec<(String, String, [f64; 2])>>,
}

/// Columns and rows count from 0 at the top left. On the triangular lattice, each row lies half a
/// hole further left than the one above. With no lattice they only list the holes, ten to a row.
#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Hole {
    label: String,
    column: i32,
    row: i32,
    /// With no lattice: where to draw it. Neighbours are at least 1 apart, and `y` points down.
    point: Option<[f64; 2]>,
}

#[skip_serializing_none]
#[derive(Serialize, Tsify)]
pub struct Jump {
    from: String,
    over: String,
    to: String,
    /// On a board with no lattice, where its ends may not tell it from another: the jump as text, `0→(1)→2`.
    written: Option<String>,
}

impl Game {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (problem, labels) = (&puzzle.problem, &labels(puzzle.problem.board()));
        let goal = match problem.target() {
            Target::Any => Goal::Any,
            Target::Pattern(_) => Goal::Pattern,
            Target::FinishOn(_) => Goal::FinishOn,
            Target::Reach(_) => Goal::Reach,
            Target::Clear(_) => Goal::Clear,
            other => unreachable!("{other:?} has no name"),
        };
        Self {
            problem: Statement::of(puzzle),
            title: puzzle.heading(),
            board: Board::of(labels),
            pegs: named(problem.start(), labels),
            goal,
            target: named(problem.target().holes().unwrap_or_default(), labels),
            task: labels.goal(&puzzle.whole_game()),
            survivor: problem.survivor().map(|hole| labels.hole(hole)),
            played: Jump::all(&puzzle.played, labels),
            legal: Jump::all(&problem.legal_jumps(), labels),
            won: problem.target().is_met_by(problem.start()),
        }
    }
}

impl Board {
    pub fn of(labels: &Labels) -> Self {
        let board = labels.board();
        let has_names = board.lattice() == Lattice::None;
        let hole = |hole| {
            let ((column, row), point) =
                (board.cell(hole), has_names.then(|| board.point(hole).into()));
            Hole { label: labels.hole(hole), column, row, point }
        };
        let one_way =
            Vec::from_iter(board.jumps().iter().copied().filter(|jump| jump.from < jump.to));
        let link = |([a, b], bend): ([_; 2], (_, _))| (labels.hole(a), labels.hole(b), bend.into());
        Self {
            description: board.to_string(),
            lattice: board.lattice().name(),
            holes: board.holes().map(hole).collect(),
            lines: labels.pairs(&one_way),
            over: labels.middles(&one_way),
            links: has_names.then(|| board.links().into_iter().map(link).collect()),
        }
    }
}

impl Jump {
    pub fn of(jump: pegsolve::Jump, labels: &Labels) -> Self {
        let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| labels.hole(hole));
        let written = (labels.board().lattice() == Lattice::None).then(|| labels.jump(jump));
        Self { from, over, to, written }
    }

    pub fn all(jumps: &[pegsolve::Jump], labels: &Labels) -> Vec<Self> {
        jumps.iter().map(|&jump| Self::of(jump, labels)).collect()
    }
}

/// The label of each of `holes`.
pub fn named(holes: Position, labels: &Labels) -> Vec<String> {
    holes.iter().map(|hole| labels.hole(hole)).collect()
}

/// The labels in which this module writes every hole.
pub fn labels(board: &pegsolve::Board) -> Labels {
    Labels::new(board, Notation::Cells)
}
