//! Finds a smallest group of holes of which something stays true whatever is played, such as "it keeps a peg".
//!
//! A *witness* is a position that some play reaches. It rules out each group of which the claim is false there.
//! The groups of one hole are tried first, then those of two, and so on. Only a group that every witness so far
//! leaves standing is put to a search, which either proves the claim or gives one more witness. So when a group
//! is proved, each smaller one has a witness against it.

use super::{Why, WhyKind, share};
use crate::game::{Position, Problem, Target, positions};
use crate::outcome::Outcome;
use crate::runtime::{Budget, Limit};
use crate::solve::{solve_within, thinning_play};

/// What is claimed of a group of holes, in every position that play can reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    KeepsOne,
    KeepsTwo,
    NeverFull,
}

/// One kind of reason to look for.
#[derive(Clone, Copy)]
pub struct Lead {
    pub kind: WhyKind,
    pub claim: Claim,
    /// The holes that its group may have, and the most of them.
    pub among: Position,
    pub most: usize,
    /// Its group competes with those of other leads as if it had this many more holes.
    pub delay: usize,
}

impl Lead {
    /// The holes that make the claim true of a group at `witness`, if the group has enough of them.
    fn support(&self, witness: Position) -> Position {
        match self.claim {
            Claim::NeverFull => self.among.without(witness),
            _ => self.among & witness,
        }
    }

    /// How many more holes of its support `group` needs, for the claim to be true at `witness`.
    fn lack(&self, group: Position, witness: Position) -> usize {
        let needed = if self.claim == Claim::KeepsTwo { 2usize } else { 1 };
        needed.saturating_sub((group & self.support(witness)).len())
    }
}

/// The search for a group in one game. All leads share its witnesses.
pub struct Finder {
    /// The board and the start, with no survivor.
    game: Problem,
    witnesses: Vec<Position>,
}

impl Finder {
    pub fn new(problem: &Problem) -> Self {
        Self { game: problem.with_any_finish(), witnesses: vec![problem.start()] }
    }

    /// The reason of the lead that has the smallest group. The earlier lead wins a tie.
    pub fn find(&mut self, mut leads: Vec<Lead>, budget: &Budget) -> Option<Why> {
        let mut found = None;
        for round in 1.. {
            leads.retain(|lead| round <= lead.most.min(lead.among.len()) + lead.delay);
            if leads.is_empty() || found.is_some() {
                break;
            }
            // A lead that is too hard to decide is dropped, and must leave the others some time.
            let fraction = if leads.len() > 1 { 0.6 } else { 1.0 };
            leads.retain(|lead| {
                if found.is_some() || round <= lead.delay {
                    return true;
                }
                let tried = self.try_size(lead, round - lead.delay, &share(budget, fraction));
                tried.map(|why| found = why).is_ok()
            });
        }
        found
    }

    /// Decides whether the claim holds for a group of `size` holes, taking first those that lie closest together.
    fn try_size(
        &mut self,
        lead: &Lead,
        size: usize,
        budget: &Budget,
    ) -> Result<Option<Why>, Limit> {
        let mut groups = Vec::new();
        self.extend(lead, Position::default(), lead.among, size, &mut groups, budget)?;
        while let Some(best) = (0..groups.len()).min_by_key(|&index| groups[index]) {
            let (_, group) = groups.swap_remove(best);
            if self.witnesses.iter().all(|&witness| lead.lack(group, witness) == 0)
                && let Some(why) = self.prove(lead, group, budget)?
            {
                return Ok(Some(why));
            }
        }
        Ok(None)
    }

    /// Adds to `found`, with its spread, each way to extend `group` by at most `room` of the `free` holes that
    /// neither a witness nor a quick search rules out.
    fn extend(
        &mut self,
        lead: &Lead,
        group: Position,
        mut free: Position,
        room: usize,
        found: &mut Vec<(u32, Position)>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        budget.check()?;
        // Witnesses that have no free support in common need holes of their own, which bounds the holes to add.
        let (mut needed, mut taken, mut narrowest) = (0, Position::default(), None::<Position>);
        for &witness in &self.witnesses {
            let lack @ 1.. = lead.lack(group, witness) else { continue };
            let choices = lead.support(witness) & free;
            if !choices.intersects(taken) {
                (needed, taken) = (needed + lack, taken | choices);
            }
            if needed > room || choices.len() < lack {
                return Ok(());
            } else if narrowest.is_none_or(|narrowest| choices.len() < narrowest.len()) {
                narrowest = Some(choices);
            }
        }
        let Some(choices) = narrowest else {
            if self.finds_witness(lead, group, self.game.start(), budget)? {
                return self.extend(lead, group, free, room, found, budget);
            }
            let distances = self.game.board().squared_distances(group.iter());
            let spread: f32 = group.iter().map(|hole| distances[hole.index()]).sum();
            found.push(((16.0 * spread).round() as u32, group));
            return Ok(());
        };
        for hole in choices.iter() {
            free = free ^ hole.into();
            self.extend(lead, group | hole.into(), free, room - 1, found, budget)?;
        }
        Ok(())
    }

    /// Plays on from the reachable position `from`, and returns whether that gives a witness against `group`. A
    /// witness with fewer pegs rules out more groups that should keep a peg, so the latest one is kept.
    fn finds_witness(
        &mut self,
        lead: &Lead,
        group: Position,
        from: Position,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let game = self.game.continued_from(from);
        let mut way = vec![from];
        if lead.claim != Claim::NeverFull {
            let jumps = thinning_play(&game, group, 0, budget)?;
            game.assert_legal(&jumps);
            way = positions(from, &jumps);
        }
        let witness = way.into_iter().rfind(|&pegs| lead.lack(group, pegs) > 0);
        self.witnesses.extend(witness);
        Ok(witness.is_some())
    }

    /// Decides the claim for `group`, and returns the reason if it holds.
    fn prove(
        &mut self,
        lead: &Lead,
        group: Position,
        budget: &Budget,
    ) -> Result<Option<Why>, Limit> {
        let why = Why::new(lead.kind, &[group]);
        let mut is_impossible = |target| self.is_impossible(lead, group, target, budget);
        match lead.claim {
            Claim::KeepsOne => return Ok(is_impossible(Target::Clear(group))?.then_some(why)),
            Claim::NeverFull => return Ok(is_impossible(Target::Reach(group))?.then_some(why)),
            Claim::KeepsTwo => {}
        }
        while let Some(parts) = self.halves(group) {
            let mut is_kept = |part| {
                let half = Lead { claim: Claim::KeepsOne, ..*lead };
                self.is_impossible(&half, part, Target::Clear(part), budget)
            };
            if is_kept(parts[0])? && is_kept(parts[1])? {
                return Ok(Some(Why::new(WhyKind::TwoGroups, &parts)));
            }
        }
        // A group keeps two pegs exactly if it keeps one even without any one of its holes.
        for hole in group.iter() {
            if !self.is_impossible(lead, group, Target::Clear(group ^ hole.into()), budget)? {
                return Ok(None);
            }
        }
        Ok(Some(why))
    }

    /// A way to cut `group` in two, so that each witness has a peg in both parts. The smaller part comes first.
    fn halves(&self, group: Position) -> Option<[Position; 2]> {
        let part = |bits: u32| {
            let chosen = group.iter().zip(0..).filter(|(_, place)| bits >> place & 1 == 1);
            Position::from_iter(chosen.map(|(hole, _)| hole))
        };
        let keeps_peg = |part| self.witnesses.iter().all(|witness| witness.intersects(part));
        let parts =
            (1..1 << group.len()).map(part).filter(|&it| keeps_peg(it) && keeps_peg(group ^ it));
        parts.min_by_key(|part| part.len()).map(|part| [part, group ^ part])
    }

    /// Whether `target` is proved impossible, and the proof checked. If not, its solution gives a witness
    /// against `group`.
    fn is_impossible(
        &mut self,
        lead: &Lead,
        group: Position,
        target: Target,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let problem = Problem::new(self.game.board().clone(), self.game.start(), target);
        let problem = problem.expect("a group has holes");
        let outcome = solve_within(&problem, budget);
        outcome.limit().map_or(Ok(()), Err)?;
        let Outcome::Solved(solution) = outcome else { return Ok(true) };
        self.finds_witness(lead, group, problem.assert_legal(&solution.jumps), budget)?;
        Ok(false)
    }
}
