//! Where the puzzles of one recipe come from. Random attempts at the usual sizes come first. When those run dry,
//! every start is listed if there are few, and otherwise the attempts go on at other sizes too.

use std::collections::VecDeque;

use super::grow::{Maker, ReverseSearch};
use super::listing::{is_listable, starts};
use super::recipe::{Generated, Plan};
use crate::game::{MAX_HOLES, Position, Symmetry};
use crate::runtime::{Budget, Limit};
use crate::word::with_word;

/// The supply ends after this many attempts in a row with no new puzzle. A request that can be met at all seldom
/// needs a tenth as many.
const PATIENCE: usize = 4096;
/// The usual sizes are left after this many such attempts if the starts can be listed, and after the second number
/// if other sizes can be tried.
const PATIENCE_BEFORE_LIST: usize = 64;
const PATIENCE_BEFORE_OTHER_SIZES: usize = 512;
/// The other sizes have solutions of up to this many jumps. Longer ones take too long to measure.
const MOST_JUMPS: usize = 20;
/// The most attempts in one batch for each thread: enough to even out their running times.
const AHEAD: usize = 32;

enum Source {
    /// Random attempts at starts with these numbers of pegs.
    Grown(Vec<usize>),
    /// Every start with these numbers of pegs. It becomes `Listed` when it is first needed.
    Unlisted(Vec<usize>),
    Listed(Vec<Position>),
}

pub struct Supply {
    plan: Plan,
    maker: Box<dyn Maker>,
    /// The sources that are left, each with its patience.
    sources: VecDeque<(Source, usize)>,
    /// The attempts in a row that have given nothing new. The caller resets it.
    pub failures: usize,
    /// How many attempts have been begun, and the results of those not yet taken.
    begun: usize,
    results: VecDeque<Result<Option<Generated>, Limit>>,
    /// Whether its last source lists every start that the recipe allows, so that there are no other puzzles.
    pub is_exhaustive: bool,
}

impl Supply {
    pub fn new(plan: Plan) -> Self {
        let (usual, others) = (plan.counts.clone(), plan.other_counts(MOST_JUMPS));
        let can_list = is_listable(&plan, &others);
        let is_exhaustive = can_list && others == plan.other_counts(MAX_HOLES);
        let sources = if can_list {
            vec![
                (Source::Grown(usual), PATIENCE_BEFORE_LIST),
                (Source::Unlisted(others), usize::MAX),
            ]
        } else if others != usual {
            vec![
                (Source::Grown(usual), PATIENCE_BEFORE_OTHER_SIZES),
                (Source::Grown(others), PATIENCE),
            ]
        } else {
            vec![(Source::Grown(usual), PATIENCE)]
        };
        let maker: Box<dyn Maker> =
            with_word!(plan.recipe.board, W => Box::new(ReverseSearch::<W>::new(plan.clone())));
        let (sources, results) = (sources.into(), VecDeque::new());
        Self { plan, maker, sources, failures: 0, begun: 0, results, is_exhaustive }
    }

    /// The next puzzle, new or not, or `None` once the supply has run dry. `wanted` is the number still to be made,
    /// and the symmetries that are `alike` turn a puzzle into the same puzzle.
    pub fn next(
        &mut self,
        wanted: usize,
        alike: &[Symmetry],
        budget: &Budget,
    ) -> Result<Option<Generated>, Limit> {
        while let Some((source, patience)) = self.sources.front_mut() {
            if let Source::Unlisted(counts) = source {
                *source = Source::Listed(starts(&self.plan, counts, alike, budget)?);
            }
            if self.results.is_empty() && self.failures < *patience {
                let batch = wanted.max(self.failures / 2).min(AHEAD * budget.threads());
                self.results = source.attempts(&*self.maker, self.begun, batch, budget);
                self.begun += batch;
            }
            match self.results.pop_front().filter(|_| self.failures < *patience) {
                Some(result) => {
                    self.failures += 1;
                    if let Some(puzzle) = result? {
                        return Ok(Some(puzzle));
                    }
                }
                None => {
                    self.sources.pop_front();
                    (self.failures, self.begun, self.results) = (0, 0, VecDeque::new());
                }
            }
        }
        Ok(None)
    }
}

impl Source {
    /// Makes a `batch` of attempts side by side, from the number `first` on. A list may have fewer left.
    fn attempts(
        &self,
        maker: &dyn Maker,
        first: usize,
        batch: usize,
        budget: &Budget,
    ) -> VecDeque<Result<Option<Generated>, Limit>> {
        let left =
            if let Self::Listed(all) = self { all.len().saturating_sub(first) } else { batch };
        let (ways, mut results) = (budget.threads(), vec![None; batch.min(left)]);
        let ended = budget.parallel(ways, results.iter_mut().zip(first..), |attempts| {
            for (result, number) in attempts {
                let budget = &budget.part(ways, None);
                *result = Some(match self {
                    Self::Grown(counts) => maker.grow(number as u64, counts, budget)?,
                    Self::Listed(starts) => maker.test(starts[number], budget)?,
                    Self::Unlisted(_) => unreachable!("the starts are listed first"),
                });
            }
            Ok(())
        });
        // An attempt has no result only if a limit was reached. That limit then ends the stream.
        results.into_iter().map(|result| result.map_or(ended.map(|()| None), Ok)).collect()
    }
}
