//! Builds a puzzle from the keys of a statement, and amends one that came from elsewhere.

use super::boards;
use super::diagram::{self, Context, Diagram, Role};
use super::goal::{drawn_target, read_goal, read_survivor};
use super::labels::Labels;
use super::move_list::IllegalJump;
use super::puzzle::Puzzle;
use super::reading::{Origin, Reading};
use super::statement::Statement;
use crate::error::Term::Key;
use crate::error::{Error, Message, Result, message};
use crate::game::{Board, Problem, Target};

/// The puzzle that `keys` state. The caller has read their `board`, if they have one. All keys but
/// those of the board and the start are taken from `reading`.
pub fn build(keys: &Statement, board: Option<Board>, reading: Reading) -> Result<Puzzle> {
    let role = if reading.may_be_full { Role::StartOrBoard } else { Role::Start };
    let start = match &keys.start {
        Some(text) => {
            let lines_before = match reading.origin {
                Origin::Diagram { lines_before } => lines_before,
                _ => 0,
            };
            let lattice = board.as_ref().map(Board::lattice).or(reading.lattice);
            let context = Context { role, lattice, symbols: reading.symbols, lines_before };
            let start = diagram::read(text, context).map_err(reading.blame("start"))?;
            if let Some(board) = board {
                diagram::check_board(&start.board, &board).map_err(reading.blame("start"))?;
            }
            start
        }
        None => listed_start(keys, board, reading)?,
    };
    reading.notation.check(&start.board)?;
    let labels = Labels::new(&start.board, reading.notation);
    let target = match read_goal(reading, &labels)? {
        None => drawn_target(&start, &labels).map_err(reading.blame("start"))?,
        stated => stated,
    };
    let only_shape = keys.board.as_deref().is_some_and(diagram::is_drawing)
        && keys.start_count() == 0
        && !reading.may_be_full;
    let doubt = match keys.start {
        Some(_) => diagram::warning(&start, target, role),
        None => only_shape.then(|| {
            message![Key("board"), " gives only a shape; ", Key("start"), " takes a position"]
        }),
    };
    let doubt = doubt
        .or_else(|| [&keys.vacant, &keys.pegs].iter().find_map(|list| labels.doubt(list.as_ref()?)))
        .or_else(|| goal_doubt(reading, &labels));
    let Diagram { board, pegs, played, signs, is_two_way, .. } = start;
    let peg_sign = signs.filter(|_| is_two_way).map(|[peg, _]| peg);
    let puzzle = Puzzle::new(Problem::new(board, pegs, target.unwrap_or(Target::Any))?);
    let puzzle = Puzzle { has_target: target.is_some(), doubt, peg_sign, played, ..puzzle };
    play_on(puzzle, reading, &labels)
}

/// The start that `pegs` or `vacant` lists. With neither, the board has its usual vacancy.
fn listed_start(keys: &Statement, board: Option<Board>, reading: Reading) -> Result<Diagram> {
    let english = || boards::on_lattice(&Board::named("english")?, reading.lattice);
    let board = board.map_or_else(english, Ok)?;
    let list = |list| Labels::new(&board, reading.notation).read_list(list);
    let pegs = match (&keys.pegs, &keys.vacant) {
        (Some(pegs), _) => list(pegs).map_err(reading.blame("pegs"))?,
        (_, Some(vacant)) => board.full() ^ list(vacant).map_err(reading.blame("vacant"))?,
        _ => board.full() ^ boards::usual_vacancy(&board).into(),
    };
    Ok(Diagram::new(board, pegs))
}

/// A warning if a list of holes in the goal is not written in the chosen notation.
fn goal_doubt(reading: Reading, labels: &Labels) -> Option<Message> {
    let lists = [reading.target, reading.finish_on, reading.reach, reading.clear, reading.survivor];
    lists.into_iter().find_map(|list| labels.doubt(list?))
}

/// Marks the survivor that `reading` names, and plays its moves.
fn play_on(mut puzzle: Puzzle, reading: Reading, labels: &Labels) -> Result<Puzzle> {
    if let Some(text) = reading.survivor {
        let marked = read_survivor(text, labels, reading.symbols)
            .and_then(|hole| puzzle.whole_game().with_survivor(hole))
            .and_then(|whole| whole.after(&puzzle.played).map_err(IllegalJump::into_error));
        puzzle.problem = marked.map_err(reading.blame("survivor"))?;
    }
    if let Some(moves) = reading.after {
        let blame = reading.blame("after");
        let illegal = |jump: IllegalJump| blame(jump.into_error());
        let (jumps, _) =
            labels.read_line(moves, puzzle.problem.start()).map_err(blame)?.map_err(illegal)?;
        puzzle.problem = puzzle.problem.after(&jumps).map_err(illegal)?;
        puzzle.played.extend(jumps);
    }
    Ok(puzzle)
}

impl Puzzle {
    /// This puzzle with the lattice, the goal and the moves of `reading`, where it has them.
    pub fn amended(mut self, reading: Reading) -> Result<Self> {
        let own = &self.problem;
        let board = boards::on_lattice(own.board(), reading.lattice)?;
        reading.notation.check(&board)?;
        let labels = Labels::new(&board, reading.notation);
        let target = read_goal(reading, &labels)?;
        if !self.played.iter().all(|&jump| board.has_jump(jump)) {
            let error = Error::new("the moves that were played are not legal on it");
            return Err(reading.blame("lattice")(error));
        }
        self.has_target |= target.is_some();
        let target = target.unwrap_or(own.target());
        let problem = Problem::new(board, own.start(), target)?;
        self.problem = match own.survivor() {
            Some(hole) => problem.with_survivor(hole).map_err(reading.blame(target.key()))?,
            None => problem,
        };
        self.doubt = self.doubt.or_else(|| goal_doubt(reading, &labels));
        play_on(self, reading, &labels)
    }
}
