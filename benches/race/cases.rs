//! Makes `midgame.jsonl`: positions from random games that can still be won, and from the same
//! games one wrong jump later.

use std::time::Duration;

use pegsolve::notation::Puzzle;
use pegsolve::{Board, Limits, Outcome, Problem, Target};
use serde_json::json;

/// Board, vacancy and finish.
const GAMES: [[&str; 3]; 6] = [
    ["english", "44", "44"],
    ["english", "46", "46"],
    ["french", "37", "51"],
    ["diamond41", "26", "24"],
    ["wiegleb", "55", "55"],
    ["6x6", "33", "33"],
];
const GAMES_EACH: usize = 20;
/// The pegs at which a game is broken off.
const PEGS: std::ops::RangeInclusive<usize> = 18..=28;
/// A jump that the solver has not judged by then is passed over.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn print() {
    let mut random = fastrand::Rng::with_seed(1);
    for [name, vacant, finish] in GAMES {
        let board = Board::named(name).unwrap();
        let [empty, end] = [vacant, finish].map(|cell| board.read_cells(cell).unwrap());
        let start =
            Problem::new(board.clone(), board.full() ^ empty, Target::Pattern(end)).unwrap();
        let pairs = std::iter::repeat_with(|| {
            let jumps = start.start().len() - random.usize(PEGS);
            let won = (0..jumps)
                .try_fold(start.clone(), |game, _| after_a_jump(&game, true, &mut random))?;
            Some([("impossible", after_a_jump(&won, false, &mut random)?), ("solved", won)])
        });
        for (pair, number) in pairs.flatten().take(GAMES_EACH).zip(1..) {
            for (verdict, problem) in pair {
                let stated = json!(Puzzle::new(problem));
                let name = format!("{name} {vacant}>{finish}, game {number}");
                println!(
                    "{}",
                    json!({ "name": name, "start": stated["start"], "target": finish, "verdict": verdict })
                );
            }
        }
    }
}

/// `game` after a random one of the jumps that are proved to win, or else to lose.
fn after_a_jump(game: &Problem, wins: bool, random: &mut fastrand::Rng) -> Option<Problem> {
    let mut limits = Limits::default();
    limits.time = Some(PATIENCE);
    let later = |(_, next)| Problem::new(game.board().clone(), next, game.target()).unwrap();
    let mut all: Vec<_> = game.board().legal_jumps(game.start()).map(later).collect();
    random.shuffle(&mut all);
    all.into_iter().find(|later| match pegsolve::solve(later, &limits) {
        Outcome::Solved(_) => wins,
        Outcome::Impossible(_) => !wins,
        Outcome::Unknown(_) => false,
    })
}
