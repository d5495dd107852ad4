//! Plays out both ends of the game before counting: the first jumps while they are forced, and the last
//! jumps, backwards, while they lead to few positions.
//!
//! Counts know nothing of order, so alone they allow plays that could never begin or end. Allowing
//! several starts would rule out more such plays, but costs more than it saves.

use hashbrown::HashSet;

use crate::check::Item;
use crate::game::{Board, Direction, Jump, Position, Symmetry};

/// A position, with the jumps that lead to it from its own end of the game.
type Reached = (Position, Vec<Jump>);

/// If the game has a solution, it has one that passes through `start` and then through one of `ends`.
pub struct Edges {
    pub start: Reached,
    pub ends: Vec<Reached>,
    /// The certificate items that prove this.
    pub items: Vec<Item>,
}

impl Edges {
    /// Plays out both ends, leaving at least `shortest` jumps between them, and at least one. It goes on
    /// while a level has at most `starts` positions, which is 0 or 1, or from the goals at most `width`.
    /// `group` must keep the start and the goals, and begin with the identity.
    pub fn new(
        board: &Board,
        start: Position,
        goals: &[Position],
        group: &[Symmetry],
        [starts, width]: [usize; 2],
        shortest: usize,
    ) -> Self {
        let symmetries = group[1..].iter().map(|symmetry| Item::symmetry(symmetry, board));
        let mut items: Vec<_> =
            [Item::Search { follows_survivor: false }].into_iter().chain(symmetries).collect();
        let mut length = start.len() - goals[0].len();
        let mut play_out = |roots: &[Position], side, group, width| {
            let mut edge: Vec<_> = roots.iter().map(|&root| (root, Vec::new())).collect();
            while length > shortest.max(1)
                && let Some(next) = advance(board, &edge, side, group, width)
            {
                items.push(Item::Level(side));
                items.extend(next.iter().map(|&(pegs, _)| Item::Position(pegs.into())));
                (edge, length) = (next, length - 1);
            }
            edge
        };
        let ends = play_out(goals, Direction::Backward, &group[..1], width);
        let start = play_out(&[start], Direction::Forward, group, starts).remove(0);
        Self { start, ends, items }
    }

    /// The number of jumps between the start and the ends.
    pub fn length(&self) -> usize {
        self.start.0.len() - self.ends[0].0.len()
    }

    /// The whole solution, given its `middle` jumps and the index of the `end` that they reach.
    pub fn solution(&self, middle: &[Jump], end: usize) -> Vec<Jump> {
        self.start.1.iter().chain(middle).chain(self.ends[end].1.iter().rev()).copied().collect()
    }
}

/// The level after `edge`, without symmetric copies. `None` if it is empty or has over `width`
/// positions.
fn advance(
    board: &Board,
    edge: &[Reached],
    side: Direction,
    group: &[Symmetry],
    width: usize,
) -> Option<Vec<Reached>> {
    let turned = if side == Direction::Forward { Position::default() } else { board.full() };
    let (mut next, mut seen) = (Vec::new(), HashSet::new());
    for (pegs, play) in edge {
        for (jump, after) in board.legal_jumps(*pegs ^ turned) {
            if seen.insert(group.iter().map(|symmetry| symmetry.position(after)).min()) {
                next.push((after ^ turned, [play, &[jump][..]].concat()));
            }
        }
        if next.len() > width {
            return None;
        }
    }
    (!next.is_empty()).then_some(next)
}
