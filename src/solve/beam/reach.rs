//! Weights for a beam that is to bring pegs to some holes, whatever else is left.
//!
//! A peg's worth falls with each step from a wanted hole. At the golden ratio a jump towards it would
//! change nothing, so the fall is a little steeper: such a jump then gains, and any other loses.

use crate::game::{Board, Position};

/// The factor for each step lies between these. Each beam draws its own, as none suits every army.
const FALL: (f32, f32) = (0.57, 0.615);
/// The worth of a peg on a wanted hole. The shape of a position then decides only close calls.
const TOP: f32 = 100_000.0;
/// Each hole's worth is off by up to this share, so that no two beams fail in the same way.
const NOISE: f32 = 0.02;

/// The weight of each hole. Lower is better.
pub fn weights(board: &Board, wanted: Position, random: &mut fastrand::Rng) -> Vec<i32> {
    let fall = FALL.0 + (FALL.1 - FALL.0) * random.f32();
    let mut worth = vec![0.0; board.hole_count()];
    for hole in wanted.iter() {
        for (worth, steps) in worth.iter_mut().zip(board.steps_from(hole.into())) {
            *worth += TOP * fall.powi(steps.into()) / wanted.len() as f32;
        }
    }
    worth.into_iter().map(|worth| (-worth * (1.0 + NOISE * random.f32())) as i32).collect()
}
