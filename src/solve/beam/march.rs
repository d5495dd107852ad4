//! Weights for a beam that is to bring pegs to some holes, whatever else is left.
//!
//! A peg's worth falls with each step from a wanted hole. At the golden ratio a jump towards it would
//! change nothing, so the fall is a little steeper: such a jump then gains, and any other loses.

use crate::game::{Board, Position};

fn env(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// The weight of each hole, for the beam with this `number`. Lower is better.
pub fn weights(
    board: &Board,
    wanted: Position,
    _number: u32,
    random: &mut fastrand::Rng,
) -> Vec<i32> {
    let fall = env("FALL", 0.58);
    let (top, noise) = (env("TOP", 100000.0), env("NOISE", 0.0));
    let mut worth = vec![0.0; board.hole_count()];
    for hole in wanted.iter() {
        for (worth, steps) in worth.iter_mut().zip(board.steps_from(hole.into())) {
            *worth += top * fall.powi(steps.into()) / wanted.len() as f32;
        }
    }
    worth.into_iter().map(|worth| (-worth * (1.0 + noise * random.f32())) as i32).collect()
}
