//! Advice for a player: which jumps still win, and where a game was lost.

mod rejoin;
#[cfg(test)]
mod tests;
mod turns;

use self::rejoin::KnownLines;
use self::turns::settle;
use super::solve_cache::SolveCache;
use crate::game::{Jump, Position, Problem, positions};
use crate::notation::IllegalJump;
use crate::runtime::{Budget, Limit, Limits};

/// Whether the target can be reached from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A line to it was found.
    Wins,
    /// It is proved that there is none.
    Loses,
    /// This limit came first.
    Unknown(Limit),
}

/// Where a lost game was lost. Jumps are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// It could not be won from its start.
    FromTheStart,
    /// It could be won until this jump.
    #[non_exhaustive]
    At {
        /// The jump that lost it.
        number: usize,
        /// One that would have won instead; none if the target was already met.
        better: Option<Jump>,
    },
    /// A limit came before the place was found.
    #[non_exhaustive]
    Between {
        /// It could still be won after this many jumps, if that is known of any number.
        winnable_after: Option<usize>,
        /// It was lost after this many.
        lost_after: usize,
        /// The limit.
        limit: Limit,
    },
}

/// All that a [`Hinter`] can say about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// Whether it can still be won.
    pub verdict: Verdict,
    /// The same after each legal jump, in reading order.
    pub hints: Vec<(Jump, Verdict)>,
    /// Where it was lost, if it is lost and a jump has been played.
    pub loss: Option<Loss>,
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

/// Judges games of one problem, and remembers what it has proved. A game is the jumps that have been
/// `played` from the start; each method fails if one of them is illegal.
#[derive(Debug)]
pub struct Hinter(KnownLines);

impl Hinter {
    /// A hinter that knows nothing yet.
    pub fn new(problem: &Problem) -> Self {
        Self(KnownLines::new(problem))
    }

    /// The verdicts on a game and on each of its legal jumps, and where it was lost.
    pub fn advise(&mut self, played: &[Jump], limits: &Limits) -> Result<Advice, IllegalJump> {
        let (position, budget) = (self.0.cache.problem.replay(played)?, Budget::new(limits));
        self.0.follow(played);
        let (verdict, hints) = self.hints(position, &budget);
        let loss = (!played.is_empty()).then(|| self.find_loss(played, &budget)).flatten();
        Ok(Advice { verdict, hints, loss })
    }

    /// Whether a game can still be won. That takes far less than [`advise`](Self::advise).
    pub fn verdict(&mut self, played: &[Jump], limits: &Limits) -> Result<Verdict, IllegalJump> {
        let position = self.0.cache.problem.replay(played)?;
        self.0.follow(played);
        let settled =
            settle(&mut self.0, &|cache| cache.undecided([position]), &Budget::new(limits));
        Ok(self.known_verdict(position, settled))
    }

    /// The rest of a game that has been found to win.
    pub fn solution(&self, played: &[Jump]) -> Result<Option<Vec<Jump>>, IllegalJump> {
        let (cache, position) = (&self.0.cache, self.0.cache.problem.replay(played)?);
        Ok((cache.known(position) == Some(true)).then(|| cache.line(position)))
    }

    /// Where a game that has been found to lose was lost.
    pub fn loss(&mut self, played: &[Jump], limits: &Limits) -> Result<Option<Loss>, IllegalJump> {
        self.0.cache.problem.replay(played)?;
        Ok(self.find_loss(played, &Budget::new(limits)))
    }

    fn hints(&mut self, position: Position, budget: &Budget) -> (Verdict, Vec<(Jump, Verdict)>) {
        let mut jumps: Vec<_> = self.0.cache.problem.board().legal_jumps(position).collect();
        jumps.sort_unstable();
        let winner =
            |cache: &SolveCache| jumps.iter().find(|jump| cache.known(jump.1) == Some(true));
        // One proof for a lost position costs less than one for each of its jumps.
        let open = |cache: &SolveCache| match cache.undecided(jumps.iter().map(|&(_, next)| next)) {
            _ if cache.known(position) == Some(false) => Vec::new(),
            after if after.is_empty() || winner(cache).is_some() => after,
            after => [cache.undecided([position]), after].concat(),
        };
        let (settled, cache) = (settle(&mut self.0, &open, budget), &mut self.0.cache);
        if cache.known(position) == Some(false) {
            jumps.iter().for_each(|&(_, next)| _ = cache.insert(next, None));
        } else if let Some(&(jump, _)) = winner(cache) {
            cache.insert(position, Some(jump));
        } else if settled.is_ok() && cache.known(position).is_none() {
            cache.insert(position, None);
        }
        let hints = jumps.iter().map(|&(jump, next)| (jump, self.known_verdict(next, settled)));
        (self.known_verdict(position, settled), hints.collect())
    }

    fn find_loss(&mut self, played: &[Jump], budget: &Budget) -> Option<Loss> {
        let game = positions(self.0.cache.problem.start(), played);
        self.0.cache.known(game[played.len()]).filter(|wins| !wins)?;
        // All before a winning position win, and all after a lost one lose.
        let bounds = |cache: &SolveCache| {
            let lost = game.iter().take_while(|&&p| cache.known(p) != Some(false)).count();
            (game[..lost].iter().rposition(|&p| cache.known(p) == Some(true)), lost)
        };
        let open = |cache: &SolveCache| {
            let (winnable, lost) = bounds(cache);
            let mut open: Vec<_> = (winnable.map_or(0, |last| last + 1)..lost).collect();
            // A binary search, which has somewhere else to go if the middle is too hard for now.
            open.sort_by_cached_key(|index| (usize::BITS - index.trailing_zeros()) as usize);
            open.into_iter().map(|index| game[index]).collect()
        };
        let (settled, cache) = (settle(&mut self.0, &open, budget), &self.0.cache);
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

    fn known_verdict(&self, position: Position, settled: Result<(), Limit>) -> Verdict {
        match self.0.cache.known(position) {
            Some(true) => Verdict::Wins,
            Some(false) => Verdict::Loses,
            None => Verdict::Unknown(settled.expect_err("only a limit leaves a position open")),
        }
    }
}
