//! Advice for a player: which jumps still win, and where a game was lost.

mod hinters;
mod loss;
mod rejoin;
#[cfg(test)]
mod tests;
mod turns;

pub use self::hinters::Hinters;
pub use self::loss::Loss;
use self::turns::settle;
use super::solve_cache::SolveCache;
use crate::game::{Jump, Marked, Problem, tidy};
use crate::notation::IllegalJump;
use crate::outcome::Check;
use crate::runtime::{Budget, Limit, Limits};

/// Reordered solutions are recorded only until the cache takes an eighth of a stated memory limit.
const REORDERING_DIVISOR: usize = 8;

/// Whether the target can be reached from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution was found.
    Wins,
    /// It is proved that there is no solution.
    Loses,
    /// This limit was reached before the position was decided.
    Unknown(Limit),
}

/// All that a [`Hinter`] can say about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// Whether the game can still be won.
    pub verdict: Verdict,
    /// The verdict after each legal jump, in reading order. If [`Hinter::advise_first`] finds a jump that
    /// wins, it lists only that jump. A jump that would take the survivor is not legal.
    pub hints: Vec<(Jump, Verdict)>,
    /// Jumps that win the game from here. The first of them is among the `hints`.
    pub solution: Option<Vec<Jump>>,
    /// Where the game was lost, if it is lost and a jump has been played.
    pub loss: Option<Loss>,
    /// Whether the independent checker accepted the proofs for all the positions that are called lost. It is
    /// `None` if no position is.
    pub check: Option<Check>,
}

impl Advice {
    /// The limit that left something open, if one did.
    pub fn limit(&self) -> Option<Limit> {
        if let Some(Loss::Between { limit, .. }) = self.loss {
            return Some(limit);
        }
        self.hints.iter().find_map(|&(_, verdict)| match verdict {
            Verdict::Unknown(limit) => Some(limit),
            _ => None,
        })
    }
}

/// Judges games of one problem, and remembers what it has proved. Each method takes a game as the jumps
/// `played` from the start, and fails if one of them is illegal.
#[derive(Debug)]
pub struct Hinter {
    cache: SolveCache,
    /// For each peg count, the latest *guides*: positions on known solutions. The newest comes last.
    guides: Vec<Vec<Marked>>,
    /// Once the hinter takes more bytes than this, solutions are no longer recorded in other orders.
    room: usize,
}

impl Hinter {
    /// A hinter that knows nothing yet.
    pub fn new(problem: &Problem) -> Self {
        let guides = vec![Vec::new(); problem.board().hole_count() + 1];
        Self { cache: SolveCache::new(problem, true), guides, room: usize::MAX }
    }

    /// The verdicts on a game and on each of its legal jumps, and where it was lost.
    pub fn advise(&mut self, played: &[Jump], limits: &Limits) -> Result<Advice, IllegalJump> {
        self.judge(played, limits, false)
    }

    /// The verdict on a game and one jump that wins it, for the cost of one solve at most. It does
    /// not look for the [`loss`](Self::loss).
    pub fn advise_first(
        &mut self,
        played: &[Jump],
        limits: &Limits,
    ) -> Result<Advice, IllegalJump> {
        self.judge(played, limits, true)
    }

    /// Finds where the game was lost. Gives `None` unless an earlier call found that it is lost.
    pub fn loss(&mut self, played: &[Jump], limits: &Limits) -> Result<Option<Loss>, IllegalJump> {
        let game = self.replay(played)?;
        Ok(self.find_loss(&game, &Budget::new(limits)))
    }

    /// The start, and the position after each jump `played`.
    fn replay(&self, played: &[Jump]) -> Result<Vec<Marked>, IllegalJump> {
        self.cache.problem.replay(played)?;
        Ok(self.cache.problem.marked_start().along(played))
    }

    /// Does the work of [`advise`](Self::advise) or, with `first_only`, of `advise_first`.
    fn judge(
        &mut self,
        played: &[Jump],
        limits: &Limits,
        first_only: bool,
    ) -> Result<Advice, IllegalJump> {
        self.room = limits.memory.map_or(usize::MAX, |bytes| bytes / REORDERING_DIVISOR);
        let game = self.replay(played)?;
        self.follow(&game);
        let (position, budget) = (game[played.len()], Budget::new(limits));
        let mut jumps: Vec<_> = position.legal_jumps(self.cache.problem.board()).collect();
        jumps.sort_unstable();
        let settled = match first_only {
            true => settle(self, &|cache| cache.undecided([position]), &budget),
            false => settle(self, &|cache| open_for_hints(cache, position, &jumps), &budget),
        };
        self.cache.infer(position);

        // Tidying the solution may show one more first jump to win, so do it before listing the hints.
        let solution = self.solution(position);
        let verdict_on = |position| match self.cache.known(position) {
            Some(true) => Verdict::Wins,
            Some(false) => Verdict::Loses,
            None => Verdict::Unknown(settled.expect_err("only a limit leaves a position open")),
        };
        if let Some(solution) = solution.as_ref().filter(|_| first_only) {
            jumps.retain(|(jump, _)| solution.first() == Some(jump));
        }
        let hints = jumps.iter().map(|&(jump, next)| (jump, verdict_on(next))).collect();
        let verdict = verdict_on(position);

        let seeks_loss = !first_only && !played.is_empty();
        let loss = if seeks_loss { self.find_loss(&game, &budget) } else { None };
        let first_lost = match loss {
            None => position,
            Some(Loss::FromTheStart) => game[0],
            Some(Loss::At { number, .. } | Loss::Between { lost_after: number, .. }) => {
                game[number]
            }
        };
        let judged = [first_lost, position].into_iter().chain(jumps.iter().map(|&(_, next)| next));
        let check = judged.filter_map(|it| self.cache.loss(it)).reduce(Check::and);
        Ok(Advice { verdict, hints, solution, loss, check })
    }

    /// A known solution from `position`, reordered to be easy for a person to follow. The new order is
    /// recorded too, so that hints for a player who follows it need no search.
    fn solution(&mut self, position: Marked) -> Option<Vec<Jump>> {
        self.cache.known(position).filter(|&wins| wins)?;
        let jumps = tidy(self.cache.problem.board(), &self.cache.solution(position));
        self.learn(position, &jumps);
        Some(jumps)
    }

    fn find_loss(&mut self, game: &[Marked], budget: &Budget) -> Option<Loss> {
        self.cache.known(*game.last()?).filter(|wins| !wins)?;
        // Every position before a winning one wins, and every position after a lost one is lost. This gives
        // the index of the last position known to win, and of the first known to be lost.
        let bounds = |cache: &SolveCache| {
            let lost = game.iter().take_while(|&&p| cache.known(p) != Some(false)).count();
            (game[..lost].iter().rposition(|&p| cache.known(p) == Some(true)), lost)
        };
        let open = |cache: &SolveCache| {
            let (winnable, lost) = bounds(cache);
            let mut open: Vec<_> = (winnable.map_or(0, |last| last + 1)..lost).collect();
            // Indices with the most trailing zeros come first. That bisects the range, and leaves other
            // positions to try if the one in the middle is too hard for now.
            open.sort_by_cached_key(|index| !u64::from(index.trailing_zeros()));
            open.into_iter().map(|index| game[index]).collect()
        };
        let (settled, cache) = (settle(self, &open, budget), &self.cache);
        Some(match (bounds(cache), settled) {
            ((winnable_after, lost_after), Err(limit)) => {
                Loss::Between { winnable_after, lost_after, limit }
            }
            ((Some(last), number), Ok(())) => {
                Loss::At { number, better: cache.next_jump(game[last]) }
            }
            ((None, _), Ok(())) => Loss::FromTheStart,
        })
    }
}

/// The positions to decide before each legal jump from `position` has its verdict.
fn open_for_hints(cache: &SolveCache, position: Marked, jumps: &[(Jump, Marked)]) -> Vec<Marked> {
    let has_winner = jumps.iter().any(|&(_, next)| cache.known(next) == Some(true));
    match cache.undecided(jumps.iter().map(|&(_, next)| next)) {
        _ if cache.known(position) == Some(false) => Vec::new(),
        open if open.is_empty() || has_winner => open,
        // One proof for a lost position costs less than one for each of its jumps.
        open => [cache.undecided([position]), open].concat(),
    }
}
