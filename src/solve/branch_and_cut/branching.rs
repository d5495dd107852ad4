//! Which count to branch on. Nothing here bears on what is proved.
//!
//! The candidates are the counts that are furthest from whole, with a preference for jumps that played
//! a part in recent contradictions. A few trial pivots then show which candidate raises the program's
//! price the most in both of its cases (strong branching).

use std::iter::successors;

use super::model::Model;
use super::simplex::{Program, Step};
use crate::game::{Hole, Position};
use crate::solve::tuning::*;

/// A value within this distance of a whole number counts as whole.
const WHOLE: f64 = 1e-4;

/// Three measures of how promising each variable is for a branch.
pub struct Branching {
    /// The jump's distance from the goals. Games are lost far from their end, so remote jumps go first.
    remoteness: Vec<f64>,
    /// How heavily recent contradictions weighed the jump's holes, relative to the mean over all jumps.
    activity: Vec<f64>,
    /// How often a branch on the variable has helped to close a case lately.
    blame: Vec<f64>,
}

impl Branching {
    pub fn new(model: &Model, goals: &[Position]) -> Self {
        let distances = model.board.squared_distances(goals.iter().flat_map(|goal| goal.iter()));
        let furthest = distances.iter().copied().fold(1.0, f32::max);
        let remoteness =
            |hole: Hole| f64::from(distances[hole.index()] / furthest).sqrt() + LEAST_REMOTENESS;
        let mut remoteness: Vec<_> =
            model.board.jumps().iter().map(|j| remoteness(j.over)).collect();
        remoteness.resize(model.variables(), LEAST_REMOTENESS);
        Self {
            blame: vec![0.0; remoteness.len()],
            activity: vec![1.0; remoteness.len()],
            remoteness,
        }
    }

    /// A price for each variable, under which the simplex makes few remote jumps.
    pub fn prices(&self, random: &mut fastrand::Rng) -> Vec<f64> {
        self.remoteness
            .iter()
            .map(|remote| 1.0 + random.f64() + REMOTENESS_PRICE * remote)
            .collect()
    }

    /// Takes note of the `weights` that a contradiction gave the holes.
    pub fn learn(&mut self, model: &Model, weights: &[i32]) {
        let size = |hole: Hole| f64::from(weights[hole.index()]).abs();
        let sizes = model.board.jumps().iter().map(|j| size(j.from) + size(j.over) + size(j.to));
        let mean = 1.0 + sizes.clone().sum::<f64>() / sizes.len() as f64;
        for (activity, size) in self.activity.iter_mut().zip(sizes) {
            *activity += ACTIVITY_RECENCY * (size / mean - *activity);
        }
    }

    /// Takes note that a case was closed thanks to branches on these `variables`, the deepest first.
    pub fn blame(&mut self, variables: impl Iterator<Item = usize>) {
        self.blame.iter_mut().for_each(|blame| *blame *= BLAME_KEPT);
        for (variable, blame) in variables.zip(successors(Some(BLAME), |b| Some(b * BLAME_ABOVE))) {
            self.blame[variable] += blame;
        }
    }

    /// The higher, the sooner `variable` should be settled.
    fn urgency(&self, variable: usize) -> f64 {
        let activity = self.activity[variable] + 0.05;
        self.remoteness[variable] * activity * activity.sqrt() * (1.0 + self.blame[variable])
    }

    /// Puts the most urgent of `variables` first.
    pub fn sort_by_urgency(&self, variables: &mut [usize]) {
        variables.sort_by_cached_key(|&variable| !self.urgency(variable).to_bits());
    }

    /// The few variables of `program` that are most worth a branch, each with its score.
    pub fn candidates(&self, model: &Model, program: &Program) -> Vec<(usize, f64)> {
        let score = |(variable, part)| (variable, part * (1.0 - part) * self.urgency(variable));
        let mut scores: Vec<(usize, f64)> = fractional(model, program).map(score).collect();
        // The bits of positive numbers sort as the numbers do.
        scores.sort_by_cached_key(|(_, score)| !score.to_bits());
        scores.truncate(BRANCH_CANDIDATES);
        scores
    }
}

/// Returns the variable to branch on, or `None` if there are no `candidates`, and the pivots spent on choosing.
pub fn choose(
    mut candidates: Vec<(usize, f64)>,
    program: &Program,
    bounds: &[[u8; 2]],
) -> (Option<usize>, usize) {
    for (variable, score) in &mut candidates {
        let ([least, most], value) =
            (bounds[*variable].map(f64::from), program.values()[*variable]);
        for case in [[value.ceil(), most], [least, value.floor()]] {
            let mut trial = program.clone();
            trial.bound(*variable, case);
            *score *= match trial.run(TRIAL_PIVOTS).0 {
                Step::Infeasible => REFUTED_SCORE,
                _ => REFUTED_SCORE.min(trial.price - program.price) + UNMOVED_SCORE,
            };
        }
    }
    let best = candidates.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    (best.map(|&(variable, _)| variable), 2 * TRIAL_PIVOTS * candidates.len())
}

/// The jumps whose count is not whole, each with its fractional part. If there are none, the counts
/// lead to a single position, so the variables of the ends are whole too.
pub fn fractional(model: &Model, program: &Program) -> impl Iterator<Item = (usize, f64)> {
    let counts = &program.values()[..model.ends().start];
    let parts = counts.iter().map(|count| count - count.floor()).enumerate();
    parts.filter(|(_, part)| (WHOLE..1.0 - WHOLE).contains(part))
}
