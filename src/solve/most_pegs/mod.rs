//! Fool's solitaire: the most pegs that can be left with no legal jump.
//!
//! Each number of pegs is ruled out in turn, from the most down, in the cheaper of two ways. A breadth-first
//! search from the start suits a short game. For a long game, the few [dead ends](dead_ends) with that many
//! pegs are listed, and each is a [candidate](candidates) that the solver must reach or rule out.

mod candidates;
mod dead_ends;

use self::candidates::{Answer, Candidates};
use super::bfs::Frontier;
use super::task::Task;
use super::tuning::*;
use crate::bitboard::Layout;
use crate::game::{Jump, Problem, tidy};
use crate::outcome::{Outcome, Solution, Undecided};
use crate::runtime::{Budget, Limit, Limits};
use crate::word::{Word, with_word};

/// Finds a play that leaves the most pegs and no legal jump. The target is ignored.
///
/// The outcome is never impossible. At a limit it holds the best play so far.
pub fn most_pegs(problem: &Problem, limits: &Limits) -> Outcome {
    most_pegs_within(problem, &Budget::new(limits))
}

pub fn most_pegs_within(problem: &Problem, budget: &Budget) -> Outcome {
    let problem = &problem.with_any_finish();
    let mut jumps = Vec::new();
    let ended = with_word!(problem.board(), W => {
        let layout = Layout::<W>::new(problem.board());
        shorten(&Task::forward(&layout, problem, Vec::new(), budget), &mut jumps)
    });
    let jumps = tidy(problem.board(), &jumps);
    if problem.board().legal_jumps(problem.assert_legal(&jumps)).next().is_some() {
        problem.internal_error("a jump is left after the play found");
    }
    let best = Solution { jumps, optimal: ended.is_ok(), check: None };
    match ended {
        Ok(()) => Outcome::Solved(best),
        Err(limit) => Outcome::Unknown(Undecided { best: Some(best), ..Undecided::at(limit) }),
    }
}

/// Keeps the shortest finished game so far in `best`, until no shorter one can exist.
fn shorten<W: Word>(task: &Task<W>, best: &mut Vec<Jump>) -> Result<(), Limit> {
    let (budget, group) = (task.budget, task.symmetries_of_both_ends());
    let mut random = fastrand::Rng::with_seed(0);
    *best = greedy_game(task, &mut random);
    let mut frontier = Frontier::new(task, &group, 0)?;
    let mut ends = Candidates::new(task.board(), task.roots[0], group, budget);
    // No game ends in fewer than this many jumps. The frontier has never gone as deep.
    let mut jumps = 1;
    while jumps < best.len() {
        budget.monitor().status(|status| status.best = Some(best.clone()));
        let level = frontier.edge().len();
        let mut answer = ends.try_for(jumps, level)?;
        if answer == Answer::Open {
            for _ in 0..level.div_ceil(POSITIONS_PER_GREEDY_GAME) {
                budget.check()?;
                let game = greedy_game(task, &mut random);
                if game.len() < best.len() {
                    *best = game;
                }
            }
            if jumps < best.len() {
                frontier.advance()?;
            }
            if frontier.depth() == jumps {
                let end = frontier.edge().iter().find(|&&pegs| task.layout.mobility(pegs) == 0);
                answer = end.map_or(Answer::None, |&end| Answer::Game(frontier.play_to(end)));
            }
        }
        match answer {
            Answer::Game(game) => *best = game,
            Answer::None => jumps += 1,
            Answer::Open => {}
        }
    }
    Ok(())
}

/// Plays a game to its end, always choosing a jump that leaves few legal jumps, with some noise.
fn greedy_game<W: Word>(task: &Task<W>, random: &mut fastrand::Rng) -> Vec<Jump> {
    let (layout, mut play) = (task.layout, Vec::new());
    let mut pegs = layout.pack(task.roots[0]);
    loop {
        let mut choices = Vec::new();
        layout.for_each_successor(pegs, |step| {
            let left = layout.mobility(step.position);
            choices.push((left.min(1) * (16 * left + random.u32(..16 * GREEDY_NOISE)), step));
        });
        let Some((_, step)) = choices.into_iter().min_by_key(|choice| choice.0) else {
            return play;
        };
        pegs = step.position;
        play.push(task.board().jumps()[step.jump]);
    }
}
