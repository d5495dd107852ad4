//! Finds the symmetries of a board from its lines alone, by individualisation and refinement.
//!
//! Each hole has a *colour*, and a symmetry must keep colours. *Refining* mixes into each hole's colour the colours
//! along its lines, until no more holes are told apart. Then one hole is *singled out* with a colour of its own,
//! and so on until all colours differ. That gives a chain of holes. A symmetry is fixed by where it sends the
//! chain, so it is found by singling out other holes of the same colours and comparing the results.
//!
//! Colours are hashes, and only propose. Each symmetry is checked against the lines before it is kept.

use hashbrown::HashSet;

use super::board::Board;
use super::position::{Hole, Jump, Position};
use super::symmetry::{Group, Symmetry};
use crate::word::Word;

/// The search gives up after mixing this many lines and holes, which takes about a twentieth of a second.
const MOST_WORK: usize = 10_000_000;

type Colours = Vec<u64>;

struct Search<'a> {
    board: &'a Board,
    fixed: Position,
    jumps: HashSet<Jump>,
    /// The colours before each hole of the chain is singled out, with that hole.
    chain: Vec<(Colours, usize)>,
    /// The colours at the end of the chain, which all differ.
    last: Colours,
    work: usize,
}

/// The symmetries of `board` that fix the set `fixed`. If there are more than `most`, or they are too hard to find,
/// this is the subgroup that also fixes the first few holes of the chain.
pub fn automorphisms(board: &Board, fixed: Position, most: usize) -> Group {
    let (jumps, chain, last, work) = Default::default();
    let mut search = Search { board, fixed, jumps, chain, last, work };
    let mut members = vec![Symmetry::identity(board.hole_count())];
    let is_whole = search.make_chain().and_then(|()| search.extend(&mut members, most)).is_some();
    Group { members, is_whole }
}

/// Each method returns `None` if the search gives up.
impl Search<'_> {
    fn make_chain(&mut self) -> Option<()> {
        let first = self.board.holes().map(|hole| 1 + u64::from(self.fixed.contains(hole)));
        let mut colours = self.refined(first.collect())?;
        let is_shared = |colours: &Colours, at: usize| colours[at + 1..].contains(&colours[at]);
        while let Some(hole) = (0..colours.len()).find(|&at| is_shared(&colours, at)) {
            let next = self.singled_out(&colours, hole)?;
            self.chain.push((std::mem::replace(&mut colours, next), hole));
        }
        if !self.chain.is_empty() {
            self.jumps = self.board.jumps().iter().copied().collect();
        }
        self.last = colours;
        Some(())
    }

    /// Frees the holes of the chain one by one, from the last. After each, `members` is the group of all symmetries
    /// that fix the holes before it.
    fn extend(&mut self, members: &mut Vec<Symmetry>, most: usize) -> Option<()> {
        for depth in (0..self.chain.len()).rev() {
            let ((colours, hole), mut new) = (self.chain[depth].clone(), Vec::new());
            for other in (hole + 1..colours.len()).filter(|&at| colours[at] == colours[hole]) {
                let image = self.singled_out(&colours, other)?;
                if let Some(found) = self.find(depth + 1, &image)? {
                    new.extend(members.iter().map(|member| member.then(&found)));
                    (members.len() + new.len() <= most).then_some(())?;
                }
            }
            members.append(&mut new);
        }
        Some(())
    }

    /// A symmetry that maps the colours at this `depth` of the chain to `image`, if there is one.
    fn find(&mut self, depth: usize, image: &Colours) -> Option<Option<Symmetry>> {
        let own = self.chain.get(depth).map_or(&self.last, |link| &link.0);
        let checksum = |colours: &Colours| colours.iter().copied().fold(0, u64::wrapping_add);
        if checksum(own) != checksum(image) {
            return Some(None);
        }
        let Some(&(_, hole)) = self.chain.get(depth) else { return Some(self.checked(image)) };
        let wanted = own[hole];
        for other in (0..image.len()).filter(|&at| image[at] == wanted) {
            let next = self.singled_out(image, other)?;
            if let Some(found) = self.find(depth + 1, &next)? {
                return Some(Some(found));
            }
        }
        Some(None)
    }

    /// The map from the last colours of the chain to `image`, if it is a symmetry.
    fn checked(&self, image: &Colours) -> Option<Symmetry> {
        let place = |colour| image.iter().position(|other| other == colour).map(Hole::new);
        let map = Symmetry(self.last.iter().map(place).collect::<Option<_>>()?);
        let keeps_lines = self.board.lines().all(|line| self.jumps.contains(&map.jump(line)));
        (keeps_lines && map.fixes(self.fixed)).then_some(map)
    }

    fn singled_out(&mut self, colours: &Colours, hole: usize) -> Option<Colours> {
        let mut colours = colours.clone();
        colours[hole] = !colours[hole];
        self.refined(colours)
    }

    fn refined(&mut self, mut colours: Colours) -> Option<Colours> {
        let mut kinds = 0;
        loop {
            self.work += self.board.jumps().len() + 4 * colours.len();
            (self.work <= MOST_WORK).then_some(())?;
            let mut next = Vec::from_iter(colours.iter().map(|&colour| colour.spread()));
            for line in self.board.lines() {
                let holes = [line.from, line.over, line.to].map(Hole::index);
                let [first, middle, last] = holes.map(|hole| colours[hole]);
                let end = |far: u64| (middle.rotate_left(21) ^ far).spread();
                let seen = [end(last), (!first.wrapping_add(last)).spread(), end(first)];
                for (hole, seen) in holes.into_iter().zip(seen) {
                    next[hole] = next[hole].wrapping_add(seen);
                }
            }
            colours.clone_from(&next);
            next.sort_unstable();
            next.dedup();
            if next.len() <= kinds || next.len() == colours.len() {
                return Some(colours);
            }
            kinds = next.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    /// Counts the symmetries that begin as `map` does, by trying every image for each further hole.
    fn naive(board: &Board, fixed: Position, map: &mut Vec<Hole>) -> usize {
        let image = |hole: Hole| map.get(hole.index()).copied();
        let is_broken =
            board.lines().any(|line| match [line.from, line.over, line.to].map(image) {
                [Some(from), Some(over), Some(to)] => !board.has_jump(Jump { from, over, to }),
                _ => false,
            });
        if is_broken || map.len() == board.hole_count() {
            return usize::from(!is_broken);
        }
        let (own, mut count) = (fixed.contains(Hole::new(map.len())), 0);
        for hole in board.holes().filter(|&hole| fixed.contains(hole) == own) {
            if !map.contains(&hole) {
                map.push(hole);
                count += naive(board, fixed, map);
                map.pop();
            }
        }
        count
    }

    #[test]
    fn the_group_is_whole_exactly_if_it_is_small_enough_and_is_always_closed() {
        let (mut random, mut cut_short) = (Random::new(30), 0);
        for round in 0..400 {
            let board = random.network(8);
            let fixed = board.holes().filter(|_| round % 2 == 0 && random.below(4) > 0).collect();
            let (group, order) =
                (automorphisms(&board, fixed, 12), naive(&board, fixed, &mut vec![]));
            assert_eq!(group.is_whole, order <= 12, "{board:?}");
            assert!(group.members.len() == order || order > 12 && order % group.members.len() == 0);
            let members = &group.members;
            assert!(members.iter().all(|a| members.iter().all(|b| members.contains(&a.then(b)))));
            assert!((1..members.len()).all(|at| !members[..at].contains(&members[at])));
            cut_short += usize::from(!group.is_whole);
        }
        assert!((20..380).contains(&cut_short), "{cut_short}");
    }

    #[test]
    fn known_boards_have_their_known_groups() {
        let order = |board: Board| automorphisms(&board, Position::default(), 5000).members.len();
        for (name, known) in [("cycle9", 18), ("cuboid3x3x3", 48), ("torus5x5", 200), ("star", 10)]
        {
            assert_eq!(order(Board::named(name).unwrap()), known, "{name}");
        }
        assert_eq!(order(Board::of_graph6("IheA@GUAo").unwrap()), 120, "the Petersen graph");
    }
}
