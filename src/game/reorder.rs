//! Reorders the jumps of a play so that it has fewer moves and keeps to one region at a time.
//!
//! Two jumps that share a hole keep their order. So the play stays legal, and every peg does what it
//! did.

use super::board::Board;
use super::position::{Jump, MAX_HOLES};
use crate::word::{U256, Word};

/// Reorders `jumps` so that moves are [joined](join_moves), and each move is followed by the nearest
/// one that can be played next. There are never more moves than before.
pub fn tidy(board: &Board, jumps: &[Jump]) -> Vec<Jump> {
    let distance = |a: usize, b: usize| board.squared_distance(jumps[a].over, jumps[b].over);
    Moves::joined(jumps).in_order(|last, next| distance(last, next).round() as u32)
}

/// Reorders `jumps` to join two moves of one peg wherever the moves between them can be played earlier
/// or later. Otherwise moves stay in the order of their last jumps, as far as possible.
pub fn join_moves(jumps: &[Jump]) -> Vec<Jump> {
    let moves = Moves::joined(jumps);
    moves.in_order(|_, first| moves.places(first).last().unwrap_or(first) as u32)
}

/// The moves of a play, ordered only as far as shared holes force. A jump's *place* is its index in the
/// play, and a move is identified by the place of its first jump. A play has under 256 jumps, so a set
/// of places fits in a `U256`.
struct Moves<'a> {
    jumps: &'a [Jump],
    /// For each jump, the place of the next jump of the same move.
    next: Vec<Option<usize>>,
    /// The places that begin a move.
    firsts: U256,
    /// For each move, all the moves that must come before it. Entries for other places are not used.
    earlier: Vec<U256>,
}

impl<'a> Moves<'a> {
    fn joined(jumps: &'a [Jump]) -> Self {
        let (next, earlier) = (vec![None; jumps.len()], vec![U256::ZERO; jumps.len()]);
        let mut moves = Self { jumps, next, firsts: U256::ZERO, earlier };
        // `latest` has the last jump that changed each hole, and `owner` the move of each jump.
        // `resumed` pairs the jump that brought a peg to a hole with a later move that the peg begins
        // from there.
        let mut latest = [None::<u8>; MAX_HOLES];
        let (mut owner, mut resumed) = (Vec::with_capacity(jumps.len()), Vec::new());
        for (place, jump) in jumps.iter().enumerate() {
            let arrival = latest[jump.from.index()].map(usize::from);
            if arrival.is_some_and(|arrival| arrival + 1 == place) {
                moves.next[place - 1] = Some(place);
                owner.push(owner[place - 1]);
            } else {
                moves.firsts |= only(place);
                owner.push(place);
                resumed.extend(arrival.map(|arrival| (arrival, place)));
            }
            let own = owner[place];
            for hole in [jump.from, jump.over, jump.to] {
                let before = latest[hole.index()].replace(place as u8);
                if let Some(other) = before.map(|at| owner[usize::from(at)]).filter(|&m| m != own) {
                    moves.earlier[own] = moves.earlier[own] | moves.earlier[other] | only(other);
                }
            }
        }
        for (arrival, second) in resumed {
            let first = owner[arrival];
            if moves.join(first, second) {
                moves.next[arrival] = Some(second);
                moves.places(second).for_each(|place| owner[place] = first);
            }
        }
        moves
    }

    /// Makes move `second` a part of `first`, unless another has to stay between them.
    fn join(&mut self, first: usize, second: usize) -> bool {
        let between = self.earlier[second] & self.firsts & !self.earlier[first];
        if between.members().any(|other| self.earlier[other].has(first as u32)) {
            return false;
        }
        self.firsts ^= only(second);
        let joined = self.earlier[second];
        for earlier in self.earlier.iter_mut().filter(|earlier| earlier.has(first as u32)) {
            *earlier |= joined;
        }
        self.earlier[first] = joined ^ only(first);
        true
    }

    /// The places of the jumps of a move, from `first` on.
    fn places(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&place| self.next[place])
    }

    /// Lists the jumps move by move. Of the moves that can be played next, it picks the one whose first
    /// jump has the least `distance` from the last jump played. `distance` takes the places of those
    /// two jumps.
    fn in_order(&self, distance: impl Fn(usize, usize) -> u32) -> Vec<Jump> {
        let (mut ordered, mut left, mut last) =
            (Vec::with_capacity(self.jumps.len()), self.firsts, 0);
        loop {
            let ready = left.members().filter(|&first| self.earlier[first] & left == U256::ZERO);
            let Some(first) = ready.min_by_key(|&first| distance(last, first)) else {
                debug_assert_eq!(ordered.len(), self.jumps.len());
                return ordered;
            };
            left ^= only(first);
            for place in self.places(first) {
                ordered.push(self.jumps[place]);
                last = place;
            }
        }
    }
}

fn only(place: usize) -> U256 {
    U256::bit(place as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Lattice, Position, moves};
    use crate::testing::Random;

    fn random_game(board: &Board, mut pegs: Position, random: &mut Random) -> Vec<Jump> {
        let mut line = Vec::new();
        while let legal @ [_, ..] = &board.legal_jumps(pegs).collect::<Vec<_>>()[..] {
            let (jump, next) = legal[random.below(legal.len())];
            line.push(jump);
            pegs = next;
        }
        line
    }

    #[test]
    fn a_tidy_line_has_the_same_jumps_at_each_hole_and_no_more_moves() {
        let (mut random, mut shortened) = (Random::new(57), 0);
        let large = Board::new((0..256).map(|i| (i % 16, i / 16)), Lattice::Diagonal).unwrap();
        for round in 0..200 {
            let problem = random.problem(36);
            let (board, start) = match round % 20 {
                0 => (&large, large.holes().skip(1).collect()),
                _ => (problem.board(), problem.start()),
            };
            let line = random_game(board, start, &mut random);
            for reordered in [tidy(board, &line), join_moves(&line)] {
                for hole in board.holes() {
                    let touches = |jump: &&Jump| jump.holes().contains(hole);
                    assert!(line.iter().filter(touches).eq(reordered.iter().filter(touches)));
                }
                assert!(moves(&reordered).count() <= moves(&line).count());
                shortened += usize::from(moves(&reordered).count() < moves(&line).count());
            }
        }
        assert!(shortened > 100, "{shortened}");
    }

    #[test]
    fn a_tidy_line_travels_less_than_half_as_far_as_a_random_one() {
        let board = Board::new((0..144).map(|i| (i % 12, i / 12)), Lattice::Square).unwrap();
        let start = board.holes().filter(|hole| hole.index() % 7 > 0).collect();
        let line = random_game(&board, start, &mut Random::new(1));
        let travel = |line: &[Jump]| -> i32 {
            let step = |pair: &[Jump]| {
                let (from, to) = (board.cell(pair[0].over), board.cell(pair[1].over));
                (from.0 - to.0).abs() + (from.1 - to.1).abs()
            };
            line.windows(2).map(step).sum()
        };
        assert!(2 * travel(&tidy(&board, &line)) < travel(&line));
    }
}
