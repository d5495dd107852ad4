//! Splits a problem into cases of its jump counts, or into positions. The positions come from a breadth-first
//! search that merges images and prunes with pagodas.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::piece::{MAX_PIECES, Piece, checksum};
use crate::count::Natural;
use crate::game::{Jump, Position, Problem, positions};
use crate::prune::{Classes, Oracle};
use crate::runtime::{Budget, Limit, Limits};
use crate::solve::{Cube, Cubes, is_soon_decided, split_into_cases};

/// The bytes for each position while splitting: its node and its entry in the index, with room to grow.
const NODE_BYTES: usize = 320;

/// A position that can be reached from the start. It stands for its images too.
#[derive(Debug)]
struct Node {
    position: Position,
    /// The node and the jump that first led here.
    parent: Option<(usize, Jump)>,
    plays: BigUint,
}

/// The pieces of a problem.
#[derive(Debug)]
pub struct Split {
    whole: Problem,
    /// In breadth-first order. Those from `first` on are the pieces.
    nodes: Vec<Node>,
    first: usize,
    /// If there are any, these are the pieces. They are the cases of the last node.
    cubes: Vec<Cube>,
}

/// What the pieces of a problem are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplitBy {
    /// Positions if a short search decides the problem, since its pieces can then only be wanted for a count.
    /// Otherwise cases.
    #[default]
    Auto,
    /// Cases of the jump counts. They share out a proof at little extra cost, but cannot be counted.
    Cases,
    /// Positions after the first few jumps.
    Positions,
}

impl SplitBy {
    /// Every kind with its name.
    pub const ALL: &[(&str, Self)] =
        &[("auto", Self::Auto), ("cases", Self::Cases), ("positions", Self::Positions)];
}

/// Splits `problem` into about `wanted` pieces of the kind that `by` says. Where jump counts do not apply, as
/// when the class rules out the target, the pieces are positions.
pub fn split_by(
    problem: &Problem,
    wanted: usize,
    by: SplitBy,
    limits: &Limits,
) -> Result<Split, Limit> {
    problem.has_listed_goals().then_some(()).ok_or(Limit::Goal)?;
    let (budget, wanted) = (Budget::new(limits), wanted.min(MAX_PIECES));
    let wants_cases = match by {
        SplitBy::Auto => wanted > 1 && !is_soon_decided(problem, &budget)?,
        _ => by == SplitBy::Cases,
    };
    let cases = if wants_cases { split_into_cases(problem, wanted, &budget)? } else { None };
    let Some(Cubes { opening: jumps, cubes }) = cases else {
        return split(problem, wanted, limits);
    };
    let parents = [None].into_iter().chain(jumps.iter().copied().enumerate().map(Some));
    let node = |(position, parent)| Node { position, parent, plays: 1u8.into() };
    let nodes = positions(problem.start(), &jumps).into_iter().zip(parents).map(node).collect();
    Ok(Split { whole: problem.clone(), nodes, first: jumps.len(), cubes })
}

/// Splits `problem` into about `wanted` positions, at most a million, or fewer if the game is too small.
/// A problem that turns out to be impossible on the way stays one piece.
pub fn split(problem: &Problem, wanted: usize, limits: &Limits) -> Result<Split, Limit> {
    problem.has_listed_goals().then_some(()).ok_or(Limit::Goal)?;
    let (board, budget, wanted) = (problem.board(), Budget::new(limits), wanted.min(MAX_PIECES));
    let goals = Classes::new(board).goals(problem);
    // Positions that are images under these symmetries have equally many solutions.
    let group = board.symmetries_keeping(&goals);
    let mut oracle = Oracle::new(board, &goals, Position::default(), budget.isa);
    let mut nodes = vec![Node { position: problem.start(), parent: None, plays: 1u8.into() }];
    // For the least image of each position met: its node, or none if it is lost.
    let mut index = HashMap::<Position, Option<usize>>::new();
    let (mut first, mut memory) = (0, budget.reserve_nothing());
    // A node's count of `plays` is final when it is expanded, as all nodes with more pegs come before it.
    while let Some(node) =
        nodes.get(first).filter(|_| nodes.len() - first < wanted && !goals.is_empty())
    {
        if node.position.len() <= problem.target().pegs() {
            break;
        }
        let (position, plays) = (node.position, node.plays.clone());
        for (jump, next) in board.legal_jumps(position) {
            budget.spend(1)?;
            memory.resize((index.len() + 1) * NODE_BYTES)?;
            let least =
                group.iter().map(|symmetry| symmetry.position(next)).fold(next, Position::min);
            let found = *index.entry(least).or_insert_with(|| {
                let lost = match next.len() <= problem.target().pegs() {
                    true => !problem.target().is_met_by(next),
                    false => oracle.refute(next).is_some(),
                };
                (!lost).then(|| {
                    let parent = Some((first, jump));
                    nodes.push(Node { position: next, parent, plays: BigUint::ZERO });
                    nodes.len() - 1
                })
            });
            if let Some(found) = found {
                nodes[found].plays += &plays;
            }
        }
        first += 1;
    }
    if first == nodes.len() {
        nodes.truncate(1);
        first = 0;
    }
    Ok(Split { whole: problem.clone(), nodes, first, cubes: Vec::new() })
}

impl Split {
    /// The pieces, in order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> {
        let pieces = (0..self.count()).map(|number| self.piece(number));
        let split = checksum(&self.whole, pieces.clone().map(|piece| piece.fingerprint()));
        pieces.map(move |piece| Piece { split, ..piece })
    }

    fn count(&self) -> usize {
        self.cubes.len().max(self.nodes.len() - self.first)
    }

    /// The piece with this `number`, counted from 0.
    fn piece(&self, number: usize) -> Piece {
        let index = if self.cubes.is_empty() { self.first + number } else { self.first };
        let parents =
            std::iter::successors(self.nodes[index].parent, |&(at, _)| self.nodes[at].parent);
        let mut jumps: Vec<_> = parents.map(|(_, jump)| jump).collect();
        jumps.reverse();
        Piece {
            whole: self.whole.clone(),
            split: 0,
            number: number + 1,
            of: self.count(),
            cube: self.cubes.get(number).cloned(),
            jumps,
            plays: Natural(self.nodes[index].plays.clone()),
        }
    }
}
