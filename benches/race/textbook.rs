//! The two searches that most solvers use, for a finish on one hole of up to 64: bitboards and a
//! good hash table, but no symmetry and no pruning.

use std::time::Instant;

use hashbrown::HashSet;
use pegsolve::{Position, Problem, Target};

/// The deadline came first.
pub struct GaveUp;

pub struct Textbook {
    /// For each jump: its three holes, and the two of them that must hold a peg.
    jumps: Vec<(u64, u64)>,
    /// By hole: its squared distance from the finish, and its neighbours.
    holes: Vec<(u32, u64)>,
    start: u64,
    goal: u64,
    deadline: Instant,
}

impl Textbook {
    pub fn new(problem: &Problem, deadline: Instant) -> Self {
        let (board, Target::Pattern(goal)) = (problem.board(), problem.target()) else { panic!() };
        let bits = |holes: Position| holes.iter().map(|hole| 1 << hole.index()).sum::<u64>();
        let finish = board.point(goal.iter().next().unwrap());
        let describe = |hole| {
            let (x, y) = board.point(hole);
            let neighbours =
                board.jumps().iter().filter(|jump| jump.from == hole || jump.over == hole);
            let neighbours =
                neighbours.flat_map(|jump| [jump.from, jump.over]).filter(|&h| h != hole);
            ((x - finish.0).hypot(y - finish.1).powi(2).round() as u32, bits(neighbours.collect()))
        };
        let masks = board.jumps().iter().map(|jump| {
            let taken = bits([jump.from, jump.over].into_iter().collect());
            (taken | bits(jump.to.into()), taken)
        });
        let (jumps, holes) = (masks.collect(), board.holes().map(describe).collect());
        Self { jumps, holes, start: bits(problem.start()), goal: bits(goal), deadline }
    }

    /// Whether the goal can be reached, by depth-first search with a set of the positions met.
    pub fn depth_first(&self) -> Result<bool, GaveUp> {
        self.wins(self.start, &mut HashSet::new())
    }

    /// The same by beams of doubling width, which prefer compact positions near the finish.
    pub fn beam(&self) -> Result<bool, GaveUp> {
        for width in (4..).map(|power| 1 << power) {
            let (mut level, mut complete) = (vec![(0, self.start)], true);
            while !level.is_empty() {
                self.check_clock()?;
                let next: HashSet<_> =
                    level.iter().flat_map(|&(_, pegs)| self.successors(pegs)).collect();
                if next.contains(&self.goal) {
                    return Ok(true);
                }
                level = next.into_iter().map(|pegs| (self.score(pegs), pegs)).collect();
                if level.len() > width {
                    level.select_nth_unstable(width);
                    level.truncate(width);
                    complete = false;
                }
            }
            if complete {
                break;
            }
        }
        Ok(false)
    }

    fn wins(&self, pegs: u64, met: &mut HashSet<u64>) -> Result<bool, GaveUp> {
        if met.len().is_multiple_of(4096) {
            self.check_clock()?;
        }
        for next in self.successors(pegs) {
            if next == self.goal || met.insert(next) && self.wins(next, met)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn successors(&self, pegs: u64) -> impl Iterator<Item = u64> {
        let legal = self.jumps.iter().filter(move |&&(holes, taken)| pegs & holes == taken);
        legal.map(move |(holes, _)| pegs ^ holes)
    }

    /// Each peg costs its squared distance, and gains 8 for each peg beside it.
    fn score(&self, pegs: u64) -> i32 {
        let (mut score, mut rest) = (0, pegs);
        while rest != 0 {
            let (distance, neighbours) = self.holes[rest.trailing_zeros() as usize];
            score += distance as i32 - 8 * (neighbours & pegs).count_ones() as i32;
            rest &= rest - 1;
        }
        score
    }

    fn check_clock(&self) -> Result<(), GaveUp> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(GaveUp) }
    }
}
