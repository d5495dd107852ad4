//! A first guess at the moves that are still to come, from the shape of a position.

use std::ops::RangeInclusive;

use super::Tables;
use crate::game::{Board, Direction, Hole, Position};
use crate::word::Word;

/// What each feature costs, in moves. A row has the costs going forward, the costs going backward, and how
/// far a series may vary them at random. Each pair is the cost at the start and at the goal. The costs were
/// fitted by an evolution strategy with beams of width 400, on triangles of side 9 to 12 and the 9×9 board,
/// and rounded.
const COSTS: [([f32; 2], [f32; 2], f32); FEATURES + 1] = [
    ([0.07, 0.01], [0.10, 0.10], 0.02), // A peg beside an empty hole
    ([0.45, 0.65], [0.00, 0.13], 0.08), // A peg with no peg beside it
    ([0.04, 0.22], [0.55, 0.57], 0.08), // An empty hole with no empty hole beside it
    ([-0.02, 0.13], [-0.09, -0.14], 0.05), // A peg on the rim
    ([0.60, 0.80], [-1.00, -0.90], 0.18), // A peg in a corner
    ([0.25, 0.60], [-0.23, -0.21], 0.07), // A full region of two holes
    ([0.02, 0.25], [-0.11, 0.02], 0.07), // A larger full region
    ([0.02, 0.01], [0.03, -0.01], 0.01), // A jump that can be made
    ([0.05, 0.04], [0.02, 0.07], 0.01), // A jump that can be taken back
    ([0.02, 0.06], [0.06, 0.03], 0.01), // A step from the far end to a hole to be cleared
];

/// The cost in moves of a peg on a hole that a `Clear` target names. One move often empties two such holes.
const IN_THE_WAY: f32 = 0.5;

/// The number of features that do not depend on the side, which are all but the last row of [`COSTS`].
const FEATURES: usize = 9;

/// How many times a pattern has each of those features.
pub type Features = [u8; FEATURES];

/// What each pattern costs `side` at the start and at the goal, on its way to `far_end`, times `scale`. The
/// costs are varied at random, so that a series does not miss the same solutions as the one before.
pub fn costs<W: Word>(
    Tables { model, windows, .. }: &Tables<W>,
    side: Direction,
    far_end: W,
    scale: f32,
    random: &mut fastrand::Rng,
) -> Vec<[f32; 2]> {
    let [weights @ .., per_step] = COSTS.map(|(forward, backward, spread)| {
        let costs = if side == Direction::Forward { forward } else { backward };
        costs.map(|cost| scale * (cost + spread * (2.0 * random.f32() - 1.0)))
    });
    let board = model.layout.board();
    // The holes that the side need not clear: the pegs of a goal, or the vacancies of the start.
    let ends = model.layout.unpack(model.oriented(side, far_end));
    let mut costs = vec![[0.0; 2]; windows.patterns];
    for (hole, window) in board.holes().zip(&windows.all) {
        let steps = distance(board, hole, ends);
        let must_be_empty = !model.spare.is_empty() && !(model.spare | ends).contains(hole);
        let in_the_way = if must_be_empty { IN_THE_WAY } else { 0.0 };
        for (pegs, features) in (0..).zip(&window.features) {
            let is_to_clear = (pegs & window.centre != 0) == (side == Direction::Forward);
            costs[window.empty as usize + usize::from(pegs)] = [0, 1].map(|end| {
                let terms = features.iter().zip(weights).map(|(&n, cost)| f32::from(n) * cost[end]);
                terms.sum::<f32>() + f32::from(is_to_clear) * (steps * per_step[end] + in_the_way)
            });
        }
    }
    costs
}

/// The distance from `hole` to the nearest of `ends`.
fn distance(board: &Board, hole: Hole, ends: Position) -> f32 {
    let squares = ends.iter().map(|end| board.squared_distance(hole, end));
    squares.reduce(f64::min).unwrap_or(0.0).sqrt() as f32
}

/// The features of each pattern of the `window` around `centre`. The regions that lie in the window are
/// taken out of `uncounted`, so that no other window counts them again.
pub fn features(
    board: &Board,
    centre: Hole,
    window: Position,
    uncounted: &mut Vec<Position>,
) -> Vec<Features> {
    let bits = |holes: Position| -> u16 {
        let places = window.iter().enumerate();
        places.map(|(place, hole)| u16::from(holes.contains(hole)) << place).sum()
    };
    let through = board.jumps().iter().filter(|jump| jump.holes().contains(centre));
    let lines = through.clone().filter(|jump| jump.over == centre && jump.from < jump.to);
    let inside = uncounted.extract_if(.., |region| *region & window == *region);
    let (regions, centre): (Vec<_>, _) = (inside.map(bits).collect(), bits(centre.into()));
    let neighbours = through.fold(0, |all, jump| all | bits(jump.holes())) & !centre;
    let ends: Vec<_> = lines.map(|jump| bits(jump.holes()) ^ centre).collect();
    let features = |pegs: u16| {
        let (has_peg, beside) = (pegs & centre != 0, pegs & neighbours);
        let lopsided = ends.iter().filter(|&&ends| (pegs & ends).count_ones() == 1).count();
        let full = |sizes: RangeInclusive<u32>| {
            let full = regions.iter().filter(|&&region| pegs & region == region);
            full.filter(|region| sizes.contains(&region.count_ones())).count() as u8
        };
        [
            u8::from(has_peg) * (beside ^ neighbours).count_ones() as u8,
            u8::from(has_peg && beside == 0),
            u8::from(!has_peg && beside == neighbours),
            u8::from(has_peg && ends.len() == 1),
            full(1..=1),
            full(2..=2),
            full(3..=9),
            u8::from(has_peg) * lopsided as u8,
            u8::from(!has_peg) * lopsided as u8,
        ]
    };
    (0..1 << window.len()).map(features).collect()
}
