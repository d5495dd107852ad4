//! Reads a certificate, and hands its items to the checker.

use std::io::Read;

use super::claim::Claim;
use super::error::{CheckError, Result, reject_if};
use super::format::{Item, MAGIC, VERSION};
use super::proof::Proof;
use crate::error::Error;
use crate::game::{Lattice, Problem};
use crate::notation::{Statement, TextLines};
use crate::runtime::{Budget, Limits};

/// The size of an accepted certificate, and whether it proves a play optimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of colourings.
    pub colourings: usize,
    /// The number of pagodas.
    pub pagodas: usize,
    /// The number of positions in its levels.
    pub positions: usize,
    /// The number of cases of jump counts.
    pub cases: usize,
    /// Whether it holds a play that meets its bound, and so proves that play optimal.
    pub optimal: bool,
}

/// Checks that `certificate` proves `problem` impossible.
pub fn verify(
    problem: &Problem,
    certificate: impl Read + Send,
    limits: &Limits,
) -> Result<Summary> {
    Certificate::open(certificate)?.verify(problem, limits)
}

/// A certificate of which only the header has been read.
pub struct Certificate<'a> {
    lines: Lines<'a>,
    version: u64,
    /// The three lines that state its problem, each with its number.
    header: Vec<(usize, String)>,
    claim: Claim,
}

impl<'a> Certificate<'a> {
    /// Reads the header.
    pub fn open(source: impl Read + Send + 'a) -> Result<Self> {
        let mut lines = Lines { lines: TextLines::new(source), number: 0 };
        let mut read = || {
            let version = version(&lines.expect()?)?;
            let header = (0..3).map(|_| lines.expect().map(|line| (lines.number, line)));
            let header = header.collect::<Result<_, _>>()?;
            let fault =
                "format 4 states `impossible`, `at-least N moves` or `at-least N pegs` here";
            let claim = match version {
                ..4 => Claim::Impossible,
                _ => Claim::parse(&lines.expect()?).ok_or(CheckError::because(fault))?,
            };
            Ok((version, header, claim))
        };
        let (version, header, claim) = read().map_err(|fault| lines.locate(fault))?;
        Ok(Self { lines, version, header, claim })
    }

    /// What the certificate claims to prove.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The problem that the header states.
    pub fn problem(&self) -> Result<Problem> {
        let word = |line: usize, at| self.header[line].1.split_whitespace().nth(at);
        let text = |line, at| word(line, at).map(String::from);
        let read = || {
            let mut statement = Statement {
                start: Some(text(1, 1).unwrap_or_default()),
                survivor: text(2, 3),
                ..Statement::default()
            };
            let (kind, value) = self.header[0].1.split_once([' ', '\t']).unwrap_or_default();
            match kind {
                "edges" => statement.edges = Some(value.into()),
                "lines" => statement.lines = Some(value.into()),
                _ => statement.lattice = Some(value.parse::<Lattice>()?.name().into()),
            }
            *match word(2, 0) {
                Some("finish-on") => &mut statement.finish_on,
                Some("reach") => &mut statement.reach,
                Some("clear") => &mut statement.clear,
                _ => &mut statement.target,
            } = text(2, 1);
            statement.read_as_file(Default::default())
        };
        let fault = |error: Error| CheckError::Rejected {
            line: self.header[0].0,
            reason: format!("its problem is damaged: {error}"),
        };
        read().map(|puzzle| puzzle.problem).map_err(fault)
    }

    /// Checks that the certificate proves `problem` impossible. A certificate of a bound is rejected.
    pub fn verify(self, problem: &Problem, limits: &Limits) -> Result<Summary> {
        if self.claim != Claim::Impossible {
            let reason = "it claims a bound, not that the problem is impossible".into();
            return Err(CheckError::Rejected { line: self.lines.number, reason });
        }
        self.verify_claim(problem, limits)
    }

    /// Checks that the certificate proves its own [`claim`](Self::claim) about `problem`.
    pub fn verify_claim(mut self, problem: &Problem, limits: &Limits) -> Result<Summary> {
        let problem = &match self.claim {
            Claim::Pegs(_) => problem.with_any_finish(),
            _ => problem.clone(),
        };
        for (expected, (number, line)) in problem.header().lines().zip(&self.header) {
            if !line.split_whitespace().eq(expected.split(' ')) {
                let reason = match expected.split_once(' ') {
                    Some((kind @ ("edges" | "lines"), _)) => {
                        format!("it is for another problem; this one has other {kind}")
                    }
                    _ => format!("it is for another problem; this one has `{expected}`"),
                };
                return Err(CheckError::Rejected { line: *number, reason });
            }
        }
        self.check(problem, &Budget::new(limits)).map_err(|fault| self.lines.locate(fault))
    }

    fn check(&mut self, problem: &Problem, budget: &Budget) -> Result<Summary> {
        let (board, claim) = (problem.board(), self.claim);
        let mut proof = match claim {
            Claim::Impossible => Proof::of(problem, budget),
            Claim::Moves(bound) => Proof::of_moves(problem, bound, budget),
            Claim::Pegs(bound) => Proof::of_pegs(problem, bound, budget)?,
        };
        let mut summary = Summary::default();
        loop {
            budget.check()?;
            let item = Item::parse(&self.lines.expect()?, board).map_err(CheckError::because)?;
            match &item {
                Item::Jumps(jumps) => {
                    summary.optimal |= claim.is_met_by(problem, jumps)?;
                    continue;
                }
                Item::End => break,
                Item::Counts => reject_if(self.version == 1, "format 1 has no counts")?,
                Item::Colouring(_) => summary.colourings += 1,
                Item::Pagoda(_) => summary.pagodas += 1,
                Item::Position(_) => summary.positions += 1,
                other => summary.cases += usize::from(other.closes_a_case()),
            }
            proof.take(item)?;
        }
        proof.take(Item::End)?;
        reject_if(self.lines.next()?.is_some(), "text follows `end`")?;
        Ok(summary)
    }
}

/// The version of the format that the `first` line gives.
fn version(first: &str) -> Result<u64> {
    match first.strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(version @ 1..) => Err(CheckError::Newer(version)),
        _ => Err(CheckError::because(format!("a certificate begins `{MAGIC}1`, `2`, `3` or `4`"))),
    }
}

/// The lines that are not blank, read one at a time so that a certificate may outgrow memory.
struct Lines<'a> {
    lines: TextLines<'a>,
    number: usize,
}

impl Lines<'_> {
    fn next(&mut self) -> Result<Option<String>> {
        for (number, line) in &mut self.lines {
            self.number = number;
            let line = line.map_err(|error| CheckError::because(error.to_string()))?;
            if !line.trim().is_empty() {
                return Ok(Some(line.trim().into()));
            }
        }
        Ok(None)
    }

    fn expect(&mut self) -> Result<String> {
        self.next()?.ok_or_else(|| CheckError::because("it is cut short: there is no `end`"))
    }

    /// Gives a rejection the number of the line that was read last.
    fn locate(&self, mut fault: CheckError) -> CheckError {
        if let CheckError::Rejected { line, .. } = &mut fault {
            *line = self.number.max(1);
        }
        fault
    }
}
