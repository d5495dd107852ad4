//! Whether a puzzle has one solution, but for the order of jumps that share no hole.
//!
//! Without symmetries, that is whether it has one [distinct](crate::count::Wanted::distinct) solution.
//! A count needs every winning position; this stops at the first jump to a second solution.

use hashbrown::HashSet;

use crate::analyse::solve_cache::SolveCache;
use crate::game::{Jump, Problem, Symmetry, first_jumps};
use crate::runtime::{Budget, Limit};

/// Whether every solution is a reordering of `solution` or of one of its images under `group`, whose
/// symmetries must keep the problem.
///
/// It walks all those reorderings. Any other solution leaves them with some jump, so there is none
/// if each jump that leaves them loses.
pub fn is_unique(
    problem: &Problem,
    solution: &[Jump],
    group: &[Symmetry],
    budget: &Budget,
) -> Result<bool, Limit> {
    let image = |s: &Symmetry| solution.iter().map(|&jump| s.jump(jump)).collect::<Vec<_>>();
    // A position, with the rest of each image that the way to it has kept to.
    let mut open = vec![(problem.start(), group.iter().map(image).collect::<Vec<_>>())];
    let (mut seen, mut cache, mut memory) =
        (HashSet::new(), SolveCache::new(problem, false), budget.reserve_nothing());
    while let Some((position, rests)) = open.pop() {
        budget.check()?;
        memory.resize(seen.capacity() * (256 + group.len() * size_of_val(solution)))?;
        for (jump, after) in problem.board().legal_jumps(position) {
            let without_jump = |rest: &Vec<Jump>| {
                let index = first_jumps(rest).find(|&index| rest[index] == jump)?;
                Some([&rest[..index], &rest[index + 1..]].concat())
            };
            let state = (after, rests.iter().filter_map(without_jump).collect::<Vec<_>>());
            if !state.1.is_empty() {
                open.extend(seen.insert(state.clone()).then_some(state));
            } else if cache.known(after.into()) != Some(false)
                && cache.solve(after.into(), budget)?.is_some()
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::{Wanted, count};
    use crate::outcome::Outcome;
    use crate::solve::solve;
    use crate::testing::{self, Random};

    #[test]
    fn a_puzzle_is_unique_exactly_if_it_counts_one_distinct_solution() {
        let (mut random, limits, mut tally) = (Random::new(12), testing::threads(1), [0; 2]);
        for _ in 0..300 {
            let problem = random.problem(16);
            let Outcome::Solved(line) = solve(&problem, &limits) else { continue };
            let identity = &problem.symmetries(&[])[..1];
            let unique = is_unique(&problem, &line.jumps, identity, &Budget::new(&limits)).unwrap();
            let counts = count(&problem, Wanted { distinct: true, ..Wanted::default() }, &limits);
            assert_eq!(unique, counts.unwrap().distinct.unwrap().to_u128() == Some(1));
            tally[usize::from(unique)] += 1;
        }
        assert!(tally.iter().all(|&cases| cases >= 20), "{tally:?}");
    }
}
