//! Puts the jumps of a line in an order that makes fewer moves.

use super::board::Board;
use super::line::moves;
use super::position::{Jump, Position};

/// The same `jumps`, in an order that is easier to follow.
pub fn tidy(_board: &Board, jumps: &[Jump]) -> Vec<Jump> {
    join_moves(jumps)
}

/// The same `jumps`, with two moves of one peg joined wherever the moves between can make way.
/// Only moves that share no hole change places, so the line stays legal and ends as it did.
pub fn join_moves(jumps: &[Jump]) -> Vec<Jump> {
    let mut moves: Vec<_> = moves(jumps).map(<[Jump]>::to_vec).collect();
    let mut first = 0;
    while first < moves.len() {
        // A join brings other moves forward to this place, and they get their turn too.
        first += usize::from(!join(&mut moves, first));
    }
    moves.concat()
}

/// Joins move `first` to the next move of its peg, unless a move between has to stay between.
fn join(moves: &mut Vec<Vec<Jump>>, first: usize) -> bool {
    let holes = |jumps: &[Jump]| jumps.iter().fold(Position::default(), |all, j| all | j.holes());
    let (own, landing) = (holes(&moves[first]), moves[first].last().map(|jump| jump.to));
    // The moves between that can go before `first`, those that cannot, and the holes of the latter.
    let (mut before, mut after, mut taken) = (Vec::new(), Vec::new(), Position::default());
    for (jumps, second) in moves[first + 1..].iter().zip(first + 1..) {
        let used = holes(jumps);
        if Some(jumps[0].from) == landing && (used & taken).is_empty() {
            let joined = [&moves[first][..], jumps].concat();
            let order: Vec<_> = before.into_iter().chain([&joined]).chain(after).cloned().collect();
            moves.splice(first..=second, order);
            return true;
        } else if (used & (own | taken)).is_empty() {
            before.push(jumps);
        } else {
            after.push(jumps);
            taken = taken | used;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn a_joined_line_is_legal_ends_alike_and_is_often_shorter() {
        let moves = |jumps: &[Jump]| moves(jumps).count();
        let (mut random, mut shortened) = (Random::new(57), 0);
        for _ in 0..200 {
            let problem = random.problem(36);
            let (mut end, mut line) = (problem.start(), Vec::new());
            while let legal @ [_, ..] = &problem.board().legal_jumps(end).collect::<Vec<_>>()[..] {
                let (jump, next) = legal[random.below(legal.len())];
                line.push(jump);
                end = next;
            }
            let joined = join_moves(&line);
            assert_eq!(joined.iter().try_fold(problem.start(), |pegs, &j| pegs.play(j)), Some(end));
            assert!(moves(&joined) <= moves(&line));
            shortened += usize::from(moves(&joined) < moves(&line));
        }
        assert!(shortened > 50, "{shortened}");
    }
}
