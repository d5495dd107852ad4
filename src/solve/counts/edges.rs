//! The first and the last jumps, played out for as long as there are few ways to make them.
//!
//! Counts know nothing of order, so on their own they allow lines that could never begin or end.

use hashbrown::HashSet;

use crate::check::Item;
use crate::game::{Board, Direction, Jump, Position, Symmetry};

/// Two small levels that every solution crosses, up to symmetry.
pub struct Edges {
    /// One of each set of mirror images, with the jumps that lead to it.
    pub starts: Vec<(Position, Vec<Jump>)>,
    /// Each with the jumps that lead from it to a goal, the last first.
    pub ends: Vec<(Position, Vec<Jump>)>,
    /// The lines of a certificate that show this.
    pub items: Vec<Item>,
}

impl Edges {
    /// The edges have at most `widths` positions, unless there are more `goals`, and a jump at least
    /// lies between them. `group` must keep the start and the goals; its first is the identity.
    pub fn new(
        board: &Board,
        start: Position,
        goals: &[Position],
        group: &[Symmetry],
        widths: [usize; 2],
    ) -> Self {
        let mut edges = Self {
            starts: vec![(start, Vec::new())],
            ends: goals.iter().map(|&goal| (goal, Vec::new())).collect(),
            items: vec![Item::Search],
        };
        edges.items.extend(group[1..].iter().map(|symmetry| Item::symmetry(symmetry, board)));
        while edges.advance(board, Direction::Backward, &group[..1], widths[1]) {}
        while edges.advance(board, Direction::Forward, group, widths[0]) {}
        edges
    }

    /// The number of jumps between the two.
    pub fn length(&self) -> usize {
        self.starts[0].0.len() - self.ends[0].0.len()
    }

    /// The whole solution that has `middle` between these two of the starts and the ends.
    pub fn line(&self, start: usize, middle: &[Jump], end: usize) -> Vec<Jump> {
        let (first, last) = (&self.starts[start].1, &self.ends[end].1);
        first.iter().chain(middle).chain(last.iter().rev()).copied().collect()
    }

    /// Moves one edge on by a jump, if the new one has from 1 to `width` positions.
    fn advance(
        &mut self,
        board: &Board,
        side: Direction,
        group: &[Symmetry],
        width: usize,
    ) -> bool {
        let length = self.length();
        let (edge, turned) = match side {
            Direction::Forward => (&mut self.starts, Position::default()),
            Direction::Backward => (&mut self.ends, board.full()),
        };
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (pegs, line) in edge.iter() {
            for (jump, after) in board.legal_jumps(*pegs ^ turned) {
                if seen.insert(group.iter().map(|symmetry| symmetry.position(after)).min()) {
                    next.push((after ^ turned, [line, &[jump][..]].concat()));
                }
            }
            if next.len() > width {
                return false;
            }
        }
        if next.is_empty() || length == 1 {
            return false;
        }
        self.items.push(Item::Level(side));
        self.items.extend(next.iter().map(|&(pegs, _)| Item::Position(pegs)));
        *edge = next;
        true
    }
}
