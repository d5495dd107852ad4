//! Whether a puzzle has one solution, but for the order of jumps that share no hole.

use hashbrown::HashSet;

use crate::count::{Wanted, count_in_memory};
use crate::game::{Jump, Problem, Symmetry};
use crate::runtime::{Budget, Limit};

/// The last 14 jumps of a longer solution are tested first, then the last 18, and so on.
const FIRST_TAIL: usize = 14;
const TAIL_STEP: usize = 4;

pub type UniquenessTest = fn(&Problem, &[Jump], &[Symmetry], &Budget) -> Result<bool, Limit>;

/// Whether every solution is a reordering of `solution` or of one of its images under `group`, whose
/// symmetries must keep the problem. That is so if there are no more distinct solutions than distinct images.
pub fn is_unique(
    problem: &Problem,
    solution: &[Jump],
    group: &[Symmetry],
    budget: &Budget,
) -> Result<bool, Limit> {
    // Two solutions are reorderings of each other if each hole sees the same jumps in the same order.
    let by_hole = |symmetry: &Symmetry| -> Vec<Vec<Jump>> {
        let image = solution.iter().map(|&jump| symmetry.jump(jump));
        let at = |hole| image.clone().filter(|jump| jump.holes().contains(hole)).collect();
        problem.board().holes().map(at).collect()
    };
    let images = group.iter().map(by_hole).collect::<HashSet<_>>().len();
    let mut quiet = budget.part(1, None);
    quiet.options.level_stages = false;
    // A position on the way has no more distinct solutions than the start, and they are far quicker to count.
    let on_the_way = (FIRST_TAIL..solution.len()).step_by(TAIL_STEP);
    for tail in on_the_way.chain([solution.len()]) {
        let rest =
            problem.continued_from(problem.start().flipped_by(&solution[..solution.len() - tail]));
        let counts =
            count_in_memory(&rest, Wanted { distinct: true, ..Wanted::default() }, &quiet)?;
        if counts
            .distinct
            .and_then(|distinct| distinct.to_u128())
            .is_none_or(|all| all > images as u128)
        {
            return Ok(false);
        }
    }
    Ok(true)
}
