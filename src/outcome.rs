//! What a search concludes: solved, impossible, or unknown.

use std::fmt;
use std::sync::Arc;

use crate::check::{Constraint, Item};
use crate::game::{Direction, Hole, Jump, MAX_HOLES, Position, Problem, moves, sweep};
use crate::runtime::Limit;

/// The answer to a problem.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// These jumps reach the target.
    Solved(Solution),
    /// It is proved that no jumps do.
    Impossible(Refutation),
    /// A limit ended the search first.
    Unknown(Undecided),
}

/// A play that answers a problem. For the fewest or the most pegs, it need not reach the target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The jumps, in order.
    pub jumps: Vec<Jump>,
    /// Whether the run proved that no play is better, by the measure that was asked for.
    pub optimal: bool,
    /// For the fewest pegs or the longest sweep: what the independent checker made of the proofs that rule out a
    /// better play.
    pub check: Option<Check>,
}

/// What the independent checker made of a proof. A rejected proof is an internal error, and gives no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// It accepted the proof.
    Passed,
    /// This limit ended the check, so the verdict rests on the search alone.
    CutShort(Limit),
}

impl Check {
    /// Whether the proof was accepted.
    pub fn has_passed(self) -> bool {
        self == Self::Passed
    }

    /// Combines two checks, for a conclusion that needs both proofs. It has passed only if both have.
    pub fn and(self, other: Self) -> Self {
        if self.has_passed() { other } else { self }
    }
}

/// A few words for a person: `checked independently`, or `not checked: time limit`.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Passed => f.write_str("checked independently"),
            Self::CutShort(limit) => write!(f, "not checked: {limit}"),
        }
    }
}

impl Solution {
    /// A solution of `problem`. It is replayed, and a failure is an internal error.
    pub(crate) fn replayed(problem: &Problem, jumps: Vec<Jump>, optimal: bool) -> Self {
        problem.assert_solved_by(&jumps);
        Self { jumps, optimal, check: None }
    }

    /// The moves: runs of consecutive jumps by one peg.
    pub fn moves(&self) -> impl Iterator<Item = &[Jump]> {
        moves(&self.jumps)
    }

    /// The number of jumps in the last move.
    pub fn sweep(&self) -> usize {
        sweep(&self.jumps)
    }
}

impl From<Vec<Jump>> for Solution {
    /// A play of which nothing is proved.
    fn from(jumps: Vec<Jump>) -> Self {
        Self { jumps, optimal: false, check: None }
    }
}

/// Why a problem has no solution.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub(crate) reason: Reason,
    pub(crate) check: Check,
}

impl Refutation {
    /// `class`, `pagoda`, `counts` or `search`; later releases may add words.
    pub fn kind(&self) -> &'static str {
        self.reason.kind().name()
    }

    /// What the proof rests on.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// What the independent checker made of the proof.
    pub fn check(&self) -> Check {
        self.check
    }
}

/// What a [`Refutation`] rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reason {
    /// The start and the target lie in different classes, wherever the survivor can stand.
    #[non_exhaustive]
    Class {
        /// Sets of holes on which no jump changes the number of pegs from even to odd or back. On one of these sets,
        /// each position that meets the target has the other parity than the start.
        colourings: Vec<Position>,
    },
    /// Each goal that the class allows outweighs the start under one of these pagodas.
    Pagoda(Vec<PagodaProof>),
    /// A complete search found nothing.
    #[non_exhaustive]
    Search {
        /// How many positions it expanded.
        positions: u64,
        /// The end that it started from.
        direction: Direction,
        /// Whether the game can be won, but only by taking the survivor.
        takes_survivor: bool,
    },
    /// However often each jump is made, no solution has those counts.
    Counts(CountsProof),
}

impl Reason {
    /// Its kind, without the details.
    pub fn kind(&self) -> ProofKind {
        match self {
            Self::Class { .. } => ProofKind::Class,
            Self::Pagoda(_) => ProofKind::Pagoda,
            Self::Search { .. } => ProofKind::Search,
            Self::Counts(_) => ProofKind::Counts,
        }
    }
}

/// A way to prove a problem impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum ProofKind {
    /// See [`Reason::Class`].
    Class,
    /// See [`Reason::Pagoda`].
    Pagoda,
    /// See [`Reason::Search`].
    Search,
    /// Each of the [pieces](crate::analyse::pieces) that it was split into is impossible.
    Pieces,
    /// See [`Reason::Counts`].
    Counts,
    /// Jump counts rule out the case that one piece stands for. That says nothing of the other pieces.
    Case,
}

impl ProofKind {
    /// The word that results have for it.
    pub fn name(self) -> &'static str {
        ["class", "pagoda", "search", "pieces", "counts", "case"][self as usize]
    }
}

/// Weights whose sum over the pegs no jump can raise, and the goals that weigh more than the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PagodaProof {
    /// The weight of each hole, in reading order.
    pub weights: Vec<i32>,
    /// The goals that it rules out.
    pub goals: Vec<Position>,
}

impl PagodaProof {
    /// The weight of the pegs of `position`.
    pub fn sum(&self, position: Position) -> i32 {
        position.iter().filter_map(|hole| self.weights.get(hole.index())).sum()
    }
}

/// A tree of cases for the times that each jump is made, each of which ends in a contradiction.
#[derive(Clone, Debug)]
pub struct CountsProof(pub(crate) Arc<[Item]>);

impl CountsProof {
    /// The number of cases.
    pub fn cases(&self) -> usize {
        self.0.iter().filter(|item| item.closes_a_case()).count()
    }

    /// The holes of the regions on which the cases rely most. A region enters a case through the rule that some jump
    /// must lead out of it. The result may be empty.
    pub fn crux(&self) -> Position {
        let mut weights = [0.0; MAX_HOLES];
        for item in self.0.iter() {
            let Item::Sum { constraints, .. } = item else { continue };
            let total: f64 = constraints.iter().map(|&(_, times)| f64::from(times)).sum();
            for &(constraint, times) in constraints {
                let Constraint::Exits(region) = constraint else { continue };
                region.iter().for_each(|hole| weights[hole.index()] += f64::from(times) / total);
            }
        }
        let half = weights.into_iter().fold(0.0, f64::max) / 2.0;
        (0..MAX_HOLES).filter(|&index| weights[index] > half).map(Hole::new).collect()
    }
}

/// What was known when a limit ended a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Undecided {
    /// The limit.
    pub limit: Limit,
    /// In a search for the best play by some measure: the best that was found.
    pub best: Option<Solution>,
    /// For the fewest moves or pegs: it is proved that no play has fewer than this.
    pub lower_bound: Option<usize>,
    /// For the longest sweep: it is proved that no solution ends in a move of more jumps than this.
    pub upper_bound: Option<usize>,
}

impl Undecided {
    /// Nothing is known, except that `limit` ended the search.
    pub(crate) fn at(limit: Limit) -> Self {
        Self { limit, best: None, lower_bound: None, upper_bound: None }
    }
}

impl Outcome {
    /// What the independent checker made of the proof that the problem is impossible, or that no play leaves fewer
    /// pegs or ends in a longer sweep. Other outcomes have no check.
    pub fn check(&self) -> Option<Check> {
        match self {
            Self::Solved(solution) => solution.check,
            Self::Impossible(refutation) => Some(refutation.check),
            Self::Unknown(_) => None,
        }
    }

    /// The solution or, after a limit, the best play that was found.
    pub(crate) fn best(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) => None,
            Self::Unknown(undecided) => undecided.best.as_ref(),
        }
    }

    /// The limit that left the problem undecided, or its proof unchecked.
    pub fn limit(&self) -> Option<Limit> {
        match (self, self.check()) {
            (Self::Unknown(undecided), _) => Some(undecided.limit),
            (_, Some(Check::CutShort(limit))) => Some(limit),
            _ => None,
        }
    }

    /// For a search for the best play: returns the lower bound on `score`, and the best play that is known.
    pub(crate) fn bound(
        &self,
        score: impl Fn(&Solution) -> usize,
    ) -> Option<(usize, Option<&Solution>)> {
        match self {
            Self::Solved(line) if line.optimal => Some((score(line), Some(line))),
            Self::Unknown(Undecided { best, lower_bound, .. }) => {
                Some(((*lower_bound)?, best.as_ref()))
            }
            _ => None,
        }
    }
}

impl From<Limit> for Outcome {
    fn from(limit: Limit) -> Self {
        Self::Unknown(Undecided::at(limit))
    }
}
