//! Which jumps still win, and where a game was lost.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Lost, Solver};
use crate::analyse::{Advice, Hinter, Loss, Verdict};
use crate::error::{Error, Result};
use crate::game::Jump;
use crate::notation::Puzzle;
use crate::outcome::Check;
use crate::report::{BestTryReport, WhyReport};
use crate::runtime::{Limits, Stopwatch, lock};

/// The options of a hint.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintOptions {
    /// Whether to stop at one winning jump, and not to look for the jump that lost a game.
    pub first: bool,
    /// Whether to add the plain reason and the best try, if the game is lost. They take up to half a second and a
    /// quarter of a second.
    pub why: bool,
}

/// What [`Solver::hint`] found. It serialises as its `report`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct HintAnswer {
    /// The advice in labels.
    pub report: HintReport,
    /// The advice in the library's own values.
    #[serde(skip)]
    pub advice: Advice,
    /// The plain reason and the best try, if the game is lost and they were asked for.
    #[serde(skip)]
    pub lost: Option<Lost>,
}

/// The result of a hint. A jump is the labels of its first and its last hole.
// A batch that resumes needs only the verdicts of a stored hint, so for the command line the rest may be missing.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HintReport {
    /// The problem's name.
    pub name: Option<String>,
    /// Whether the game can still be won.
    pub verdict: Outlook,
    /// Whether it can be won after each legal jump.
    pub hints: Vec<JumpHint>,
    /// If anything is called lost: whether the independent checker has accepted every proof of that.
    pub checked: Option<bool>,
    /// The rest of a game that wins.
    pub jumps: Option<Vec<[String; 2]>>,
    /// On a board with no lattice: the hole that each of those jumps passes over.
    pub over: Option<Vec<String>>,
    /// On request: why the game is lost, for a player.
    pub why: Option<WhyReport>,
    /// With `why`: the play found that leaves the fewest pegs.
    pub best_try: Option<BestTryReport>,
    /// The jump that lost the game.
    pub mistake: Option<Mistake>,
    /// The most jumps after which a lost game is known to have been winnable.
    pub winnable_after: Option<usize>,
    /// The fewest jumps after which it is known to have been lost.
    pub lost_after: Option<usize>,
    /// The limit that left something unknown.
    pub reason: Option<String>,
    /// The number of positions that the run expanded.
    #[cfg_attr(feature = "cli", serde(default))]
    pub nodes: u64,
    /// The time that the run took.
    #[cfg_attr(feature = "cli", serde(default))]
    pub seconds: f64,
    /// In a batch: a checksum of the problem and the question, by which the batch resumes.
    pub key: Option<String>,
}

/// Whether a game can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Outlook {
    /// A solution was found.
    Winning,
    /// It is proved that there is none.
    Losing,
    /// A limit came first.
    Unknown,
}

/// What is known about one legal jump.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct JumpHint {
    /// The jump.
    #[cfg_attr(feature = "cli", serde(default))]
    pub jump: [String; 2],
    /// On a board with no lattice: the hole that it passes over.
    pub over: Option<String>,
    /// Whether the game can be won after it.
    pub verdict: Outlook,
}

/// The jump that lost a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The jump.
    pub jump: [String; 2],
    /// A jump that would have won instead. There is none if the game was already won.
    pub better: Option<[String; 2]>,
    /// On a board with no lattice: the hole that `jump` passes over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over: Option<String>,
    /// On a board with no lattice: the hole that `better` passes over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better_over: Option<String>,
}

impl From<Verdict> for Outlook {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Wins => Self::Winning,
            Verdict::Loses => Self::Losing,
            Verdict::Unknown(_) => Self::Unknown,
        }
    }
}

impl Solver {
    /// Judges the game of `puzzle` and each of its legal jumps. What it proves is kept for later hints on the
    /// same board and target, so hints from several threads take turns.
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        options: HintOptions,
        limits: &Limits,
    ) -> Result<HintAnswer> {
        let (stopwatch, nodes_before) = (Stopwatch::start(), limits.monitor.nodes());
        let advise = if options.first { Hinter::advise_first } else { Hinter::advise };
        let advice =
            advise(lock(&self.hinters).hinter(&puzzle.whole_game()), &puzzle.played, limits)
                .map_err(Error::new)?;
        let labels = self.labels(puzzle.problem.board());
        let ends = |jump: Jump| [jump.from, jump.to].map(|hole| labels.hole(hole));
        let over = |jump: Jump| labels.middles(&[jump])?.pop();
        let hint = |&(jump, verdict): &(_, Verdict)| JumpHint {
            jump: ends(jump),
            over: over(jump),
            verdict: verdict.into(),
        };
        let (mistake, winnable_after, lost_after) = match advice.loss {
            None => (None, None, None),
            Some(Loss::FromTheStart) => (None, None, Some(0)),
            Some(Loss::Between { winnable_after, lost_after, .. }) => {
                (None, winnable_after, Some(lost_after))
            }
            Some(Loss::At { number, better }) => {
                let (played, better_over) = (puzzle.played[number - 1], better.and_then(over));
                let (jump, over, better) = (ends(played), over(played), better.map(ends));
                let mistake = Mistake { number, jump, better, over, better_over };
                (Some(mistake), Some(number - 1), Some(number))
            }
        };
        let is_wanted = options.why && advice.verdict == Verdict::Loses;
        let lost = is_wanted.then(|| Lost::find(&puzzle.problem, &stopwatch.rest_of(limits)));
        let (why, best_try) =
            lost.as_ref().map(|it| self.report_lost(&puzzle.problem, it)).unwrap_or_default();
        let report = HintReport {
            name: puzzle.name.clone(),
            verdict: advice.verdict.into(),
            hints: advice.hints.iter().map(hint).collect(),
            checked: advice.check.map(Check::has_passed),
            jumps: advice.solution.as_ref().map(|jumps| labels.pairs(jumps)),
            over: advice.solution.as_ref().and_then(|jumps| labels.middles(jumps)),
            why,
            best_try,
            mistake,
            winnable_after,
            lost_after,
            reason: advice.limit().map(|limit| limit.to_string()),
            nodes: limits.monitor.nodes() - nodes_before,
            seconds: stopwatch.seconds(),
            key: None,
        };
        Ok(HintAnswer { report, advice, lost })
    }
}
