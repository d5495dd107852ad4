//! Why a game is lost, in a form that a player can follow on the board.
//!
//! The proof that the solver finds first is seldom such a reason, so this looks for one afresh. Most reasons
//! name a few holes, which [`groups`] finds. The rest count pegs: all of them, or by [`stripes`].

mod groups;
mod stripes;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::groups::{Claim, Finder, Lead};
pub use self::stripes::Stripes;
use crate::game::{Position, Problem, Target};
use crate::runtime::{Budget, Limits};
use crate::solve::find_solution;

/// The time for a reason: a little under the half second that a person waits without minding.
const TIME: Duration = Duration::from_millis(470);
/// A player takes in a group of this many holes at a glance. It explains nine lost central games in ten.
const FEW_HOLES: usize = 8;
/// A larger group than this explains nothing.
const MOST_HOLES: usize = 12;
/// A reason that needs both a group and stripes is about as hard to follow as one with this many more holes.
const SECOND_STEP: usize = 4;

/// A plain reason why a game is lost. [`draw::why`](crate::draw::why) puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why {
    /// What the reason says.
    pub kind: WhyKind,
    /// The holes that it is about. Only [`WhyKind::TwoGroups`] has more than one group, and some kinds have none.
    pub groups: Vec<Position>,
    /// The stripes by which it counts pegs: one set, two that cross, or none.
    pub stripes: Vec<Stripes>,
}

/// The kinds of plain reason. Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum WhyKind {
    /// No jump is legal. The holes are those of the pegs.
    NoJump,
    /// The goal needs more pegs than any jump leaves.
    TooFewPegs,
    /// The survivor can stand only on these holes, and the game may end on none of them.
    SurvivorCannotEnd,
    /// Counting the pegs by stripes shows that the game cannot end on these holes, or with one peg at all.
    Colouring,
    /// No play empties all these holes at once, and a win would. No fewer holes show that.
    CannotClear,
    /// No play fills all these holes at once, and a win would. No fewer holes show that.
    CannotFill,
    /// The peg on this hole can never jump or be taken, so it is left beside the last peg that jumps.
    StuckPeg,
    /// Each of two separate groups of holes always keeps a peg, so two pegs are left.
    TwoGroups,
    /// These holes always keep two pegs between them.
    KeepsTwo,
    /// These holes always keep a peg, but the stripes or the survivor's way of moving show that the last peg
    /// cannot end on any of them.
    CannotEnd,
    /// The goal can be reached, but only by taking the survivor.
    TakesSurvivor,
    /// No plain reason was found in the time. Only the formal proof shows that the game is lost.
    NoShortReason,
}

impl Why {
    /// The holes of all its groups.
    pub fn holes(&self) -> Position {
        self.groups.iter().flat_map(|group| group.iter()).collect()
    }

    fn new(kind: WhyKind, groups: &[Position]) -> Self {
        Self { kind, groups: groups.to_vec(), stripes: Vec::new() }
    }
}

/// Finds a plain reason why `problem` is lost, which must be known already. It takes at most half a second, and
/// keeps within the `limits`. The independent checker has accepted all that the reason claims about later play.
pub fn why(problem: &Problem, limits: &Limits) -> Why {
    why_within(problem, &Budget::new(limits).part(1, Some(TIME)))
}

fn why_within(problem: &Problem, budget: &Budget) -> Why {
    let (start, target) = (problem.start(), problem.target());
    let named = target.holes().unwrap_or(problem.board().full());
    if problem.legal_jumps().is_empty() {
        return Why::new(WhyKind::NoJump, &[start]);
    } else if start.len() <= target.pegs() {
        return Why::new(WhyKind::TooFewPegs, &[]);
    } else if !named.intersects(problem.survivor_holes()) {
        return Why::new(WhyKind::SurvivorCannotEnd, &[problem.survivor_holes()]);
    } else if let Some(stripes) = stripes::against(problem, budget) {
        return Why { stripes, ..Why::new(WhyKind::Colouring, target.holes().as_slice()) };
    }
    // The groups ignore the survivor, so none exists if the game can be won without one.
    let unmarked = &problem.without_survivor();
    if problem.survivor().is_some() && find_solution(unmarked, &share(budget, 0.3)).is_some() {
        return Why::new(WhyKind::TakesSurvivor, &[]);
    }
    by_groups(problem, budget).unwrap_or(Why::new(WhyKind::NoShortReason, &[]))
}

/// The reason that names the fewest holes, with a head start for the kinds that are easier to follow.
fn by_groups(problem: &Problem, budget: &Budget) -> Option<Why> {
    let (full, target) = (problem.board().full(), problem.target());
    let named = target.holes().unwrap_or(full);
    let most = (full.len() / 2).clamp(FEW_HOLES, MOST_HOLES);
    let lead = |kind, claim, among, delay| Lead { kind, claim, among, most, delay };
    let clear = |among| lead(WhyKind::CannotClear, Claim::KeepsOne, among, 0);
    let fill = lead(WhyKind::CannotFill, Claim::NeverFull, named, 0);
    let stuck = Lead { most: 1, ..lead(WhyKind::StuckPeg, Claim::KeepsOne, named, 0) };
    let (mut finder, outside) = (Finder::new(problem), clear(full ^ named));
    match target {
        Target::Clear(_) => finder.find(vec![clear(named)], budget),
        Target::Reach(_) => finder.find(vec![fill], budget),
        _ if !target.is_one_peg() => finder.find(vec![outside, fill], budget),
        _ if named.len() == 1 => finder
            .find(vec![Lead { most: FEW_HOLES, ..outside }], &share(budget, 0.9))
            .or_else(|| finder.find(vec![stuck, fill, outside], budget)),
        _ => {
            let barred = full ^ (named & stripes::last_holes(problem));
            let two_steps = lead(WhyKind::CannotEnd, Claim::KeepsOne, barred, SECOND_STEP);
            let mut leads = vec![outside, stuck];
            leads.extend((barred != outside.among).then_some(two_steps));
            let mut found = finder.find(leads, &share(budget, 0.8));
            let mut most = most;
            if let Some(why) = found.take_if(|why| why.kind == WhyKind::CannotEnd) {
                most = most.min(why.holes().len() + SECOND_STEP);
                let ends = why.holes() & named & problem.survivor_holes();
                found = stripes::against_last_peg(problem, ends, budget)
                    .map(|stripes| Why { stripes, ..why });
            } else if found.is_some() {
                return found;
            }
            // A group that keeps two pegs is plainer than two steps, but comes last since it takes several proofs.
            let two_pegs = Lead { most, ..lead(WhyKind::KeepsTwo, Claim::KeepsTwo, full, 0) };
            finder.find(vec![two_pegs], budget).or(found)
        }
    }
}

/// A budget with this `fraction` of the time that `budget` has left.
fn share(budget: &Budget, fraction: f32) -> Budget {
    budget.part(1, budget.time_left().map(|time| time.mul_f32(fraction)))
}
