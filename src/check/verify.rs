//! Reads a certificate, and strikes goals until none is left.

use std::io::Read;

use super::closure::Closure;
use super::error::CheckError;
use super::format::{Item, MAGIC, VERSION};
use super::weights::Weights;
use crate::game::{Board, Position, Problem};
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
    check_header(problem, lines)?;
    let (board, start) = (problem.board(), problem.start());
    let (mut goals, mut summary, mut search) = (problem.goals(), Summary::default(), None);
    loop {
        budget.check()?;
        let item = Item::parse(&lines.expect()?, board).map_err(CheckError::because)?;
        summary.colourings += usize::from(matches!(item, Item::Colouring(_)));
        summary.pagodas += usize::from(matches!(item, Item::Pagoda(_)));
        summary.positions += usize::from(matches!(item, Item::Position(_)));
        let is_last = item == Item::End;
        match (item, &mut search) {
            (item, Some(search)) => Closure::take(search, item)?,
            (Item::Colouring(shades), None) => {
                let shaded = colouring(&shades, board)?;
                goals.retain(|&goal| ((goal ^ start) & shaded).len() % 2 == 0);
            }
            (Item::Pagoda(weights), None) => {
                let weights = Weights::new(weights, board)?;
                goals.retain(|&goal| weights.sum(goal) <= weights.sum(start));
            }
            (Item::Search, None) => search = Some(Closure::new(board, start, &goals, budget)),
            (Item::End, None) if goals.is_empty() => {}
            (Item::End, None) => return Err(CheckError::because("the target is not ruled out")),
            _ => return Err(CheckError::because("this line is out of place")),
        }
        if is_last {
            return lines
                .next()?
                .map_or(Ok(summary), |_| Err(CheckError::because("text follows `end`")));
        }
    }
}

fn check_header(problem: &Problem, lines: &mut Text) -> Result<(), CheckError> {
    let first = lines.expect()?;
    match first.strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(CheckError::Newer(version)),
        _ => return Err(CheckError::because(format!("a certificate begins `{MAGIC}{VERSION}`"))),
    }
    for expected in problem.header().lines() {
        if !lines.expect()?.split_whitespace().eq(expected.split(' ')) {
            return Err(CheckError::because(format!(
                "it is for another problem; this one has `{expected}`"
            )));
        }
    }
    Ok(())
}

/// The holes marked 1, if no jump changes whether they hold an odd number of pegs.
fn colouring(shades: &[i32], board: &Board) -> Result<Position, CheckError> {
    let shaded: Position = board.holes().filter(|hole| shades[hole.index()] == 1).collect();
    if shades.iter().any(|shade| !(0..=1).contains(shade)) {
        Err(CheckError::because("a colouring has only 0 and 1"))
    } else if board.jumps().iter().any(|jump| (jump.holes() & shaded).len() % 2 == 1) {
        Err(CheckError::because(
            "this is no colouring: a line of three has an odd number of its holes",
        ))
    } else {
        Ok(shaded)
    }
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
