//! Asks the solver whether a game can reach one of the dead ends that have a given number of pegs. Each
//! is an ordinary problem, so the independent checker sees the proof against each.

use super::dead_ends::DeadEnds;
use crate::game::{Board, Jump, Position, Problem, Symmetry, Target};
use crate::outcome::Outcome;
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Reservation};
use crate::solve::solve_within;
use crate::solve::technique::Work;
use crate::solve::tuning::*;

/// Whether some game ends after exactly a given number of jumps.
#[derive(PartialEq)]
pub enum Answer {
    Game(Vec<Jump>),
    None,
    Open,
}

pub struct Candidates<'a> {
    board: &'a Board,
    start: Position,
    /// The symmetries that fix the start. Only the least image of a dead end is asked about.
    group: Vec<Symmetry>,
    budget: &'a Budget,
    diagram: Option<DeadEnds<'a>>,
    /// The dead ends that are not ruled out, of those that lie `jumps` from the start.
    open: Vec<Position>,
    jumps: usize,
    memory: Reservation<'a>,
}

impl<'a> Candidates<'a> {
    pub fn new(
        board: &'a Board,
        start: Position,
        group: Vec<Symmetry>,
        budget: &'a Budget,
    ) -> Self {
        let (diagram, open, memory) = (None, Vec::new(), budget.reserve_nothing());
        Self { board, start, group, budget, diagram, open, jumps: 0, memory }
    }

    /// Works on games of this many `jumps`. It stops when a search from the start, whose last `level` has this
    /// many positions, has earned its next level.
    pub fn try_for(&mut self, jumps: usize, level: usize) -> Result<Answer, Limit> {
        let nodes = level.saturating_mul(self.budget.options.diagram_nodes);
        match if self.jumps == jumps { Ok(true) } else { self.list(jumps, nodes) } {
            Ok(true) => {}
            // The search from the start may still manage if memory is short.
            Ok(false) | Err(Limit::Memory) => return Ok(Answer::Open),
            Err(limit) => return Err(limit),
        }
        // The dead ends take turns of growing work, so that a hard one does not keep an easy one waiting.
        let (mut part, all) =
            (self.budget.part(1, None), (nodes as Work).saturating_mul(WORK_PER_DIAGRAM_NODE));
        part.options.rounds_until = part.options.first_round;
        loop {
            for end in std::mem::take(&mut self.open) {
                let game = Problem::new(self.board.clone(), self.start, Target::Pattern(end));
                match solve_within(&game.expect("a dead end has a peg"), &part) {
                    Outcome::Solved(solution) => return Ok(Answer::Game(solution.jumps)),
                    Outcome::Impossible(why) if why.check().has_passed() => {}
                    _ => self.open.push(end),
                }
                part.check()?;
            }
            let turn = &mut part.options.rounds_until;
            *turn = turn.saturating_mul(DEAD_END_TURN_GROWTH);
            if self.open.is_empty() {
                return Ok(Answer::None);
            } else if turn.saturating_mul(self.open.len() as Work) >= all {
                return Ok(Answer::Open);
            }
        }
    }

    /// Lists the dead ends in the class of the start that lie this many `jumps` from it. Returns false instead if
    /// that would cost more than a diagram of this many `nodes`.
    fn list(&mut self, jumps: usize, nodes: usize) -> Result<bool, Limit> {
        if self.diagram.is_none() {
            self.diagram = DeadEnds::new(self.board, nodes, self.budget)?;
        }
        let (pegs, most) = (self.start.len() - jumps, (nodes / NODES_PER_DEAD_END) as f32);
        let Some(diagram) = self.diagram.as_ref().filter(|it| it.counts[pegs] <= most) else {
            return Ok(false);
        };
        let classes = Classes::new(self.board);
        let class = classes.class_of(self.start);
        self.open.clear();
        diagram.list(pegs, self.budget, &mut |end| {
            if classes.class_of(end) == class && self.group.iter().all(|it| it.position(end) >= end)
            {
                self.open.push(end);
            }
            self.memory.resize(2 * self.open.capacity() * size_of::<Position>())
        })?;
        self.jumps = jumps;
        Ok(true)
    }
}
