//! Reads a certificate, and hands its items to the checker.

use std::io::Read;

use super::error::CheckError;
use super::format::{Item, MAGIC, VERSION};
use super::proof::Proof;
use crate::game::Problem;
use crate::notation::TextLines;
use crate::runtime::{Budget, Limits};

/// What an accepted certificate holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Its colourings.
    pub colourings: usize,
    /// Its pagodas.
    pub pagodas: usize,
    /// Its positions.
    pub positions: usize,
    /// Its cases of jump counts.
    pub cases: usize,
}

/// Checks that `certificate` proves `problem` impossible.
pub fn verify(
    problem: &Problem,
    certificate: impl Read + Send,
    limits: &Limits,
) -> Result<Summary, CheckError> {
    let mut lines = Text { lines: TextLines::new(certificate)?, number: 0 };
    check(problem, &mut lines, &Budget::new(limits)).map_err(|fault| match fault {
        CheckError::Rejected { reason, .. } => {
            CheckError::Rejected { line: lines.number.max(1), reason }
        }
        other => other,
    })
}

fn check(problem: &Problem, lines: &mut Text, budget: &Budget) -> Result<Summary, CheckError> {
    let (version, board) = (check_header(problem, lines)?, problem.board());
    let mut proof = Proof::new(board, problem.start(), problem.goals(), budget);
    let mut summary = Summary::default();
    loop {
        let item = Item::parse(&lines.expect()?, board).map_err(CheckError::because)?;
        if item == Item::Counts && version == 1 {
            return Err(CheckError::because("format 1 has no counts"));
        }
        summary.colourings += usize::from(matches!(item, Item::Colouring(_)));
        summary.pagodas += usize::from(matches!(item, Item::Pagoda(_)));
        summary.positions += usize::from(matches!(item, Item::Position(_)));
        summary.cases += usize::from(item.closes_a_case());
        let is_last = item == Item::End;
        proof.take(item)?;
        if is_last {
            return lines
                .next()?
                .map_or(Ok(summary), |_| Err(CheckError::because("text follows `end`")));
        }
    }
}

/// Returns the version of the format.
fn check_header(problem: &Problem, lines: &mut Text) -> Result<u64, CheckError> {
    let first = lines.expect()?;
    let version = match first.strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
        Some(version @ 1..=VERSION) => version,
        Some(version @ 1..) => return Err(CheckError::Newer(version)),
        _ => return Err(CheckError::because(format!("a certificate begins `{MAGIC}1` or `2`"))),
    };
    for expected in problem.header().lines() {
        if !lines.expect()?.split_whitespace().eq(expected.split(' ')) {
            return Err(CheckError::because(format!(
                "it is for another problem; this one has `{expected}`"
            )));
        }
    }
    Ok(version)
}

/// The lines that are not blank, read one at a time so that a certificate may outgrow memory.
struct Text<'a> {
    lines: TextLines<'a>,
    number: usize,
}

impl Text<'_> {
    fn next(&mut self) -> Result<Option<String>, CheckError> {
        for (number, line) in &mut self.lines {
            self.number = number;
            let line = line.map_err(|error| CheckError::because(error.to_string()))?;
            if !line.trim().is_empty() {
                return Ok(Some(line.trim().into()));
            }
        }
        Ok(None)
    }

    fn expect(&mut self) -> Result<String, CheckError> {
        self.next()?.ok_or_else(|| CheckError::because("it is cut short: there is no `end`"))
    }
}
