//! How much work each technique gets in a round.

use crate::prune::lp_cost;
use crate::solve::branch_and_cut::BranchAndCut;
use crate::solve::task::Task;
use crate::solve::technique::Work;
use crate::solve::tuning::*;
use crate::word::Word;

/// The work for each technique in one round.
pub struct Round {
    /// For the beam searches from one end, together. The listing gets the same amount.
    pub beams: Work,
    /// For all the threads of branch and cut together.
    pub branch_and_cut: Work,
    pub breadth_first: Work,
    /// For all the depth-first workers together.
    pub depth_first: Work,
    pub threads: usize,
}

impl Round {
    /// Plans a round of the given `size`, when the sizes of the earlier rounds add up to `spent`.
    /// Each technique gets a fraction of `size`; the fractions need not add up to 1.
    pub fn new<W: Word>(task: &Task<W>, size: Work, spent: Work, threads: usize) -> Self {
        let (options, cost) = (&task.budget.options, lp_cost(task.board()));
        let is_cutting =
            options.counts && BranchAndCut::takes(task) && spent >= options.counts_delay * cost;
        let cutting = if is_cutting { size } else { 0 };
        let shares = if spent < hopeful_work(task) {
            // Branch and cut and the depth-first search get less on a board where linear programs are
            // slow.
            [size / 2, cutting / cost.div_ceil(AFFORDABLE_LP_COST), size.div_ceil(cost)]
        } else {
            let divisor =
                if is_cutting { (RIVAL_DIVISORS.0 * cost).min(RIVAL_DIVISORS.1) } else { 1 };
            [size / LATE_BEAM_DIVISOR, cutting, size.div_ceil(divisor)]
        };
        let [beams, branch_and_cut, depth_first] = shares.map(|work| task.budget.scheduled(work));
        let breadth_first = task.budget.scheduled(depth_first / BREADTH_FIRST_DIVISOR);
        Self { beams, branch_and_cut, breadth_first, depth_first, threads }
    }
}

/// Until this much work is spent, the rounds favour finding a solution over proving that there is none. A longer game
/// takes longer to prove, so the amount doubles with every two jumps beyond [`SHORT_GAME`].
fn hopeful_work<W: Word>(task: &Task<W>) -> Work {
    let doublings = task.length().saturating_sub(SHORT_GAME) as u32 / 2;
    HOPEFUL_WORK.saturating_mul(2u64.saturating_pow(doublings))
}
