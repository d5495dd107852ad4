//! Builds a puzzle from the keys that state it, and amends one that exists.

use super::diagram::{self, Diagram};
use super::goal::{read_goal, read_survivor};
use super::labels::Labels;
use super::move_list::IllegalJump;
use super::puzzle::Puzzle;
use super::reading::Reading;
use super::statement::Statement;
use super::{boards, network};
use crate::error::{Error, Result};
use crate::game::{Board, Lattice, Problem, Target};

/// The puzzle that `keys` state. The caller has read their `board`, if they have one, with the rulers
/// that it is drawn with. All keys but those of the board and the start are taken from `reading`.
pub fn build(keys: &Statement, board: Option<Diagram>, reading: Reading) -> Result<Puzzle> {
    let has_names = board.as_ref().is_some_and(|it| it.board.network().is_some());
    let Diagram { board, pegs, goal, played, rulers } = match &keys.start {
        Some(text) if has_names => {
            let Diagram { board, .. } = board.expect("it has names");
            let pegs = network::read_signs(text, &board).map_err(reading.blame("start"))?;
            Diagram::new(board, pegs)
        }
        Some(text) => diagram::read(text, reading.context().on(board.as_ref().map(|it| &it.board)))
            .map_err(reading.blame("start"))?,
        None => listed_start(keys, board, reading)?,
    };
    let board = with_points(board, reading)?;
    // A stated goal replaces the drawn one, so the drawn one need not be valid.
    let goal = goal.filter(|_| reading.goals().next().is_none());
    let puzzle = Puzzle::new(Problem::new(board, pegs, goal.map_or(Target::Any, Target::Pattern))?);
    Puzzle { has_target: goal.is_some(), played, rulers, ..puzzle }.with_goal_and_moves(reading)
}

/// The start that `pegs` or `vacant` lists. With neither, the board has its usual vacancy.
fn listed_start(keys: &Statement, board: Option<Diagram>, reading: Reading) -> Result<Diagram> {
    let english = || diagram::read_board("english", reading.lattice, None);
    let Diagram { board, rulers, .. } = board.map_or_else(english, Ok)?;
    let list = |list, key| {
        let labels = Labels::new(&board, rulers.notation_for(list, reading.notation)?);
        labels.read_list(list, key).map_err(reading.blame(key))
    };
    let pegs = match (&keys.pegs, &keys.vacant) {
        (Some(pegs), _) => list(pegs, "pegs")?,
        (_, Some(vacant)) => board.full() ^ list(vacant, "vacant")?,
        _ if reading.is_full_by_default && reading.after.is_none() => board.full(),
        // A board of one hole has no start with a peg, but can still be surveyed.
        _ if reading.may_be_full && board.hole_count() == 1 => board.full(),
        _ => board.full() ^ boards::usual_vacancy(&board).into(),
    };
    Ok(Diagram { rulers, ..Diagram::new(board, pegs) })
}

/// `board` with the points of `reading`, if it has any.
fn with_points(board: Board, reading: Reading) -> Result<Board> {
    let drawn = reading.points.map(|text| network::with_points(&board, text)).transpose();
    Ok(drawn.map_err(reading.blame("points"))?.unwrap_or(board))
}

/// The start and the survivor of `own`, on `board` and with `target`.
fn restated(own: &Problem, board: Board, target: Target, reading: Reading) -> Result<Problem> {
    let problem = Problem::new(board, own.start(), target)?;
    match own.survivor() {
        Some(hole) => problem.with_survivor(hole).map_err(reading.blame(target.key())),
        None => Ok(problem),
    }
}

impl Puzzle {
    /// This puzzle with the lattice, the goal and the moves of `reading`, where it has them. A board in
    /// `reading` must have the puzzle's own holes.
    pub fn amended(mut self, reading: Reading) -> Result<Self> {
        let own = &self.problem;
        let board =
            boards::on_lattice(own.board(), reading.lattice).map_err(reading.blame("lattice"))?;
        let board = with_points(board, reading)?;
        if let Some(stated) = reading.board {
            let (lattice, blame) =
                (Some(board.lattice()).filter(|&it| it != Lattice::None), reading.blame("board"));
            let stated = diagram::read_board(stated, lattice, reading.symbols).map_err(blame)?;
            if stated.board != board {
                return Err(blame(Error::new(format!(
                    "the puzzle has its own board, the {board}"
                ))));
            }
        }
        if !self.played.iter().all(|&jump| board.has_jump(jump)) {
            let error = Error::new("the moves that were played are not legal on it");
            return Err(reading.blame("lattice")(error));
        }
        self.problem = restated(own, board, own.target(), reading)?;
        self.with_goal_and_moves(reading)
    }

    /// Sets the goal and the survivor that `reading` names, and plays its moves.
    fn with_goal_and_moves(mut self, reading: Reading) -> Result<Self> {
        reading.notation.check(self.problem.board())?;
        let texts = reading.goals().map(|goal| goal.1).chain(reading.survivor).chain(reading.after);
        let labels = &self.labels_for(&Vec::from_iter(texts).join(" "), reading.notation)?;
        let own = &self.problem;
        if let Some(target) = read_goal(reading, labels, own.start())? {
            self.problem = restated(own, own.board().clone(), target, reading)?;
            self.has_target = true;
        }
        if let Some(text) = reading.survivor {
            let marked = read_survivor(text, labels, reading)
                .and_then(|hole| self.whole_game().with_survivor(hole))
                .and_then(|whole| whole.after(&self.played).map_err(IllegalJump::into_error));
            self.problem = marked.map_err(reading.blame("survivor"))?;
        }
        if let Some(moves) = reading.after {
            let blame = reading.blame("after");
            let illegal = |jump: IllegalJump| blame(jump.into_error());
            let (jumps, _) =
                labels.read_line(moves, self.problem.start()).map_err(blame)?.map_err(illegal)?;
            self.problem = self.problem.after(&jumps).map_err(illegal)?;
            self.played.extend(jumps);
        }
        Ok(self)
    }
}
