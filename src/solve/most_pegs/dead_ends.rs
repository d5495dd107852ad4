//! All the *dead ends* of a board: the positions with no legal jump, whether or not a game reaches them.
//!
//! They are held as a decision diagram. Each *layer* decides one hole, and a path through all the layers is
//! a dead end. Two partial positions share a node if they agree on every hole that has a line to an
//! undecided hole. So the diagram grows with the width of the board, and hardly with its length.

use hashbrown::HashMap;

use crate::game::{Board, Hole, Jump, MAX_HOLES, Position};
use crate::runtime::{Budget, Limit, Reservation};
use crate::word::{U256, Word};

/// Positions listed between two looks at the clock.
const BATCH: u64 = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The node of the next layer if the hole is empty and if it is full, unless that allows a jump.
    next: [Option<u32>; 2],
    /// Bit `n` is set if some path from here on has `n` pegs.
    pegs: U256,
}

pub struct DeadEnds<'a> {
    /// The hole of each layer. One more layer follows, with a single node.
    holes: Vec<Hole>,
    layers: Vec<Vec<Node>>,
    /// For each number of pegs, about how many dead ends have it.
    pub counts: Vec<f32>,
    _memory: Reservation<'a>,
}

impl<'a> DeadEnds<'a> {
    /// `None` if the diagram of `board` would have more than `most` nodes.
    pub fn new(board: &Board, most: usize, budget: &'a Budget) -> Result<Option<Self>, Limit> {
        let mut holes = Vec::from_iter(board.holes());
        if board.size().0 > board.size().1 {
            // Going column by column crosses the board the short way.
            holes.sort_by_cached_key(|&hole| board.cell(hole).0 as u64);
        }
        let (mut layers, mut nodes, mut memory) = (Vec::new(), 0, budget.reserve_nothing());
        let (mut undecided, mut states) = (board.full(), vec![Position::default()]);
        for &hole in &holes {
            nodes += states.len();
            if nodes > most {
                return Ok(None);
            }
            // A state takes room in a table now, and its counts take room later.
            let each_state = 8 * size_of::<Position>() + 2 * size_of::<f32>() * holes.len();
            memory.resize(nodes * size_of::<Node>() + states.len() * each_state)?;
            budget.spend(states.len() as u64)?;
            undecided = undecided.without(hole.into());
            layers.push(decide(board, hole, undecided, &mut states));
        }
        layers.push(vec![Node { pegs: U256::bit(0), ..Node::default() }]);
        let counts = count_paths(&mut layers);
        Ok(Some(Self { holes, layers, counts, _memory: memory }))
    }

    /// Calls `visit` with each dead end that has this many `pegs`.
    pub fn list(
        &self,
        pegs: usize,
        budget: &Budget,
        visit: &mut dyn FnMut(Position) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (mut open, mut listed) = (Vec::new(), 0);
        let can_place = |layer: usize, node: u32, pegs: usize| {
            self.layers[layer][node as usize].pegs.has(pegs as u32)
        };
        open.extend(can_place(0, 0, pegs).then_some((0, 0, pegs, Position::default())));
        while let Some((first, mut node, mut left, mut position)) = open.pop() {
            for (layer, &hole) in self.holes.iter().enumerate().skip(first) {
                let [empty, full] = self.layers[layer][node as usize].next;
                let empty = empty.filter(|&next| can_place(layer + 1, next, left));
                let Some(full) = full.filter(|&it| left > 0 && can_place(layer + 1, it, left - 1))
                else {
                    node = empty.expect("some path from each node on the way has enough pegs");
                    continue;
                };
                open.extend(empty.map(|next| (layer + 1, next, left, position)));
                (node, left, position) = (full, left - 1, position | hole.into());
            }
            visit(position)?;
            listed += 1;
            if listed % BATCH == 0 {
                budget.spend(BATCH)?;
            }
        }
        Ok(())
    }
}

/// The layer that decides `hole`. `states` has the pegs that each of its nodes must remember, and is replaced
/// with those of the next layer.
fn decide(board: &Board, hole: Hole, undecided: Position, states: &mut Vec<Position>) -> Vec<Node> {
    let jumps = board.jumps().iter().map(|&Jump { from, over, to }| {
        let taken = Position::from(from) | over.into();
        (taken | to.into(), taken)
    });
    let (open, settled): (Vec<_>, Vec<_>) = jumps.partition(|jump| jump.0.intersects(undecided));
    let settled = Vec::from_iter(settled.into_iter().filter(|jump| jump.0.contains(hole)));
    let remembered = open.iter().fold(Position::default(), |all, jump| all | jump.0);
    let (before, mut index) = (std::mem::take(states), HashMap::new());
    let node = |pegs: Position| {
        let next = [pegs, pegs | hole.into()].map(|pegs| {
            settled.iter().all(|&(holes, taken)| pegs & holes != taken).then(|| {
                *index.entry(pegs & remembered).or_insert_with(|| {
                    states.push(pegs & remembered);
                    states.len() as u32 - 1
                })
            })
        });
        Node { next, ..Node::default() }
    };
    before.into_iter().map(node).collect()
}

/// Sets each node's `pegs`, and returns the number of whole paths with each number of pegs.
fn count_paths(layers: &mut [Vec<Node>]) -> Vec<f32> {
    let mut below = vec![1.0f32];
    for (layer, most) in layers.iter_mut().rev().skip(1).zip(1..) {
        let mut counts = vec![0.0; layer.len() * (most + 1)];
        for (node, counts) in layer.iter_mut().zip(counts.chunks_mut(most + 1)) {
            for (pegs, next) in node.next.into_iter().enumerate() {
                let Some(next) = next else { continue };
                let paths = &below[next as usize * most..][..most];
                counts[pegs..].iter_mut().zip(paths).for_each(|(sum, paths)| *sum += paths);
            }
            // A full board of 256 holes has no bit, but no jump leads to it.
            let possible = (0..MAX_HOLES as u32).zip(&*counts).filter(|(_, paths)| **paths > 0.0);
            possible.for_each(|(pegs, _)| node.pegs |= U256::bit(pegs));
        }
        below = counts;
    }
    below
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::options::Options;
    use crate::testing::{self, Random};

    #[test]
    fn the_dead_ends_are_the_positions_with_no_legal_jump() {
        let (mut random, budget) = (Random::new(40), testing::budget(1, Options::DEFAULT));
        for round in 0..60 {
            random.has_networks = round >= 40;
            let board = random.problem(13).board().clone();
            let ends = DeadEnds::new(&board, usize::MAX, &budget).unwrap().unwrap();
            let all = (0..1 << board.hole_count()).map(Position::from_low_limb);
            let dead = Vec::from_iter(all.filter(|&it| board.legal_jumps(it).next().is_none()));
            for pegs in 0..=board.hole_count() {
                let mut listed = BTreeSet::new();
                let mut add = |position| {
                    assert!(listed.insert(position));
                    Ok(())
                };
                ends.list(pegs, &budget, &mut add).unwrap();
                assert_eq!(listed, dead.iter().copied().filter(|it| it.len() == pegs).collect());
                assert_eq!(ends.counts[pegs], listed.len() as f32);
            }
        }
    }
}
