//! The words for the stages of a lesson, which its text and its picture share.

use crate::analyse::teach::Stage;
use crate::game::{Board, Position};
use crate::notation::Labels;

/// What a catalyst is, for the key of a lesson.
pub const CATALYST: &str = "A catalyst is a helper: pegs and empty holes that a stage's jumps use, and then leave as they were.";

/// A stage is "in the middle" if it lies within this share of the way from the board's centre to its edge.
const MIDDLE: f64 = 0.35;
/// A stage is "across the board" instead if it clears a hole that lies beyond this share of the way from the centre
/// to the farthest hole.
const OUTSKIRTS: f64 = 0.75;

/// The name of `stage` and where on `board` it is played: `6-purge on the left`.
pub fn heading(stage: &Stage, board: &Board) -> String {
    format!("{} {}", stage.kind.name(), place(stage.block(), board))
}

/// Says where the holes of `block` lie. The centre of a board is its centre of gravity, which on a triangle is
/// well below half its height.
fn place(block: Position, board: &Board) -> &'static str {
    // Returns 0, 1 or 2: whether the block lies before, in or after the middle of the board on one axis.
    let third = |axis: fn((f64, f64)) -> f64| {
        let along = |holes: Position| holes.iter().map(move |hole| axis(board.point(hole)));
        let mean = |holes: Position| along(holes).sum::<f64>() / holes.len() as f64;
        let (least, most) =
            along(board.full()).fold((f64::MAX, f64::MIN), |(l, m), at| (l.min(at), m.max(at)));
        let (off, reach) = (mean(block) - mean(board.full()), MIDDLE * (most - least) / 2.0);
        usize::from(off >= -reach - 1e-6) + usize::from(off > reach + 1e-6)
    };
    let squares = board.squared_distances(board.holes());
    let farthest = |holes: Position| {
        f64::from(holes.iter().map(|hole| squares[hole.index()]).fold(0.0, f32::max)).sqrt()
    };
    let is_wide = farthest(block) > OUTSKIRTS * farthest(board.full());
    let places = [
        ["at the top left", "at the top", "at the top right"],
        ["on the left", if is_wide { "across the board" } else { "in the middle" }, "on the right"],
        ["at the bottom left", "at the bottom", "at the bottom right"],
    ];
    places[third(|point| point.1)][third(|point| point.0)]
}

/// A sentence on what `stage` clears and fills, and one on its catalyst if it has one.
pub fn changes(stage: &Stage, labels: &Labels) -> Vec<String> {
    let listed = |holes: Position, one: &str, several: &str| {
        let words = if holes.len() == 1 { one } else { several };
        (!holes.is_empty()).then(|| format!("{words} {}", labels.holes(holes)))
    };
    let fills = listed(stage.filled(), " and fills", " and fills").unwrap_or_default();
    let mut sentences = vec![format!("Clears {}{fills}.", labels.holes(stage.block()))];
    let (pegs, empty) = stage.catalyst();
    let pegs = listed(pegs, "the peg on", "the pegs on");
    let parts: Vec<_> =
        pegs.into_iter().chain(listed(empty, "the empty hole", "the empty holes")).collect();
    sentences.extend((!parts.is_empty()).then(|| format!("Catalyst: {}.", parts.join(" and "))));
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_block_with_the_apex_of_a_triangle_is_in_the_middle() {
        for side in 4..=8 {
            let board = Board::named(&format!("triangle{side}")).unwrap();
            for last in 1..=board.hole_count() {
                assert_ne!(place(board.holes().take(last).collect(), &board), "in the middle");
            }
        }
        let board = Board::named("triangle5").unwrap();
        let places = ["1,2,3,4,5,6", "1,2,4", "5,8,9", "11,12,7", "1,11,15"]
            .map(|block| place(board.read_cells(block).unwrap(), &board));
        assert_eq!(
            places,
            ["at the top", "at the top", "in the middle", "at the bottom left", "across the board"]
        );
    }
}
