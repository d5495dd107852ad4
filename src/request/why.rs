//! What an answer adds for a player whose game is lost: the plain reason, and the best try.

use super::Solver;
use crate::analyse::{Why, best_try, why};
use crate::draw::why as words;
use crate::game::{Position, Problem};
use crate::outcome::Solution;
use crate::report::{BestTryReport, WhyReport};
use crate::runtime::{Limits, Stopwatch};

/// Why a game is lost, and what can still be made of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lost {
    /// The plain reason.
    pub why: Why,
    /// If the goal is one peg and a jump is legal, the play found that leaves the fewest pegs.
    pub best_try: Option<Solution>,
}

impl Lost {
    /// Finds both for `problem`, which is proved impossible.
    pub(super) fn find(problem: &Problem, limits: &Limits) -> Self {
        let (stopwatch, why) = (Stopwatch::start(), why(problem, limits));
        Self { why, best_try: best_try(problem, &stopwatch.rest_of(limits)) }
    }
}

impl Solver {
    /// Returns the two parts of `lost` in labels, as results have them.
    pub(super) fn report_lost(
        &self,
        problem: &Problem,
        lost: &Lost,
    ) -> (Option<WhyReport>, Option<BestTryReport>) {
        let (Lost { why, best_try }, labels) = (lost, &self.labels(problem.board()));
        let named = |holes: Position| holes.iter().map(|hole| labels.hole(hole)).collect();
        let why = WhyReport {
            kind: why.kind,
            holes: named(why.holes()),
            text: words::in_words(problem, why, labels).join("\n"),
            groups: (why.groups.len() > 1).then(|| why.groups.iter().copied().map(named).collect()),
            stripes: (!why.stripes.is_empty())
                .then(|| why.stripes.iter().map(|it| it.0.map(named)).collect()),
        };
        let best_try = best_try.as_ref().map(|best| BestTryReport {
            jumps: labels.pairs(&best.jumps),
            over: labels.middles(&best.jumps),
            pegs_left: problem.start().len() - best.jumps.len(),
            optimal: best.optimal,
            text: words::best_try(problem, best, labels),
        });
        (Some(why), best_try)
    }
}
