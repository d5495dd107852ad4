//! Sets out a proof item by item: for the independent checker, or as the text of a certificate.

mod search;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::task::Task;
use crate::bitboard::{Layout, bits_for};
use crate::check::{CheckError, Claim, CountsCase, Item, MAGIC, Proof, VERSION};
use crate::game::Problem;
use crate::outcome::{Check, Reason, Refutation, Solution};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Limits};
use crate::word::{Word, with_word};

/// Takes the items of a proof, one after another.
pub type Sink<'s> = &'s mut dyn FnMut(Item) -> Result<(), CertifyError>;
/// Hands all the items of a proof to a sink, except the closing [`Item::End`].
type Source<'s> = &'s mut dyn FnMut(Sink) -> Result<(), CertifyError>;

/// Why a certificate is not complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertifyError {
    /// The refutation, or the bound, does not hold for this problem.
    #[error("the refutation does not hold for this problem")]
    NotRefuted,
    /// Making it takes more than the limits allow.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// It could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a certificate for `refutation`, which [`solve`](crate::solve()) gave for `problem`.
/// [`verify`](crate::check::verify) checks it.
pub fn certify(
    problem: &Problem,
    refutation: &Refutation,
    limits: &Limits,
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    let (reason, budget) = (refutation.reason(), &Budget::new(limits));
    write_certificate(problem, Claim::Impossible, None, out, &mut |out| {
        // A stored proof may be for another problem. A search is made afresh, and so would notice that.
        if !matches!(reason, Reason::Search { .. }) {
            check(Proof::of(problem, budget), &mut |out| refute(problem, reason, budget, out)).0?;
        }
        refute(problem, reason, budget, out)
    })
}

/// Writes the certificate of a `claim`: the best known `play`, if any, then the proof from `source`.
pub fn write_certificate(
    problem: &Problem,
    claim: Claim,
    play: Option<&Solution>,
    out: &mut dyn Write,
    source: Source,
) -> Result<(), CertifyError> {
    writeln!(out, "{MAGIC}{VERSION}\n{}\n{claim}", problem.header())?;
    play.map_or(Ok(()), |play| Item::Jumps(play.jumps.clone()).write(problem.board(), out))?;
    source(&mut |item| Ok(item.write(problem.board(), out)?))?;
    Ok(writeln!(out, "{}", Item::End)?)
}

/// Has the independent checker go through the `reason` why `problem` is impossible.
pub fn confirm(problem: &Problem, reason: &Reason, budget: &Budget) -> Check {
    checked(problem, Proof::of(problem, budget), &mut |sink| refute(problem, reason, budget, sink))
}

/// Has the independent checker go through the `reason` why no solution of `problem` belongs to `case`.
pub fn confirm_case(
    problem: &Problem,
    case: &CountsCase,
    reason: &Reason,
    budget: &Budget,
) -> Check {
    let proof = Proof::of_case(problem, case, budget);
    checked(problem, proof, &mut |sink| refute(problem, reason, budget, sink))
}

/// Feeds the items from `source` to the checker `proof`. A rejection is an internal error, and panics.
pub fn checked(problem: &Problem, proof: Proof, source: Source) -> Check {
    match check(proof, source) {
        (Ok(()), _) => Check::Passed,
        (Err(CertifyError::Limit(limit)), _) => Check::CutShort(limit),
        (_, Some(fault)) => problem.internal_error(format!("the checker rejects a proof: {fault}")),
        (_, None) => problem.internal_error("the check of a proof has found a solution"),
    }
}

/// Returns how the check ended, and the checker's objection if it has one.
fn check(mut proof: Proof, source: Source) -> (Result<(), CertifyError>, Option<String>) {
    let mut objection = None;
    let mut take = |item| match proof.take(item) {
        Ok(()) => Ok(()),
        Err(CheckError::Limit(limit)) => Err(limit.into()),
        Err(fault) => {
            objection = Some(fault.to_string());
            Err(CertifyError::NotRefuted)
        }
    };
    (source(&mut take).and_then(|()| take(Item::End)), objection)
}

/// Sets out the `reason` why `problem` is impossible.
fn refute(
    problem: &Problem,
    reason: &Reason,
    budget: &Budget,
    out: Sink,
) -> Result<(), CertifyError> {
    let board = problem.board();
    if let Reason::Class { colourings } = reason {
        return colourings.iter().try_for_each(|&shaded| out(Item::colouring(shaded, board)));
    }
    let mut goals = problem.goals();
    if budget.options.class {
        let classes = Classes::new(board);
        goals = classes.goals(problem);
        classes.separating(problem).iter().try_for_each(|&it| out(Item::colouring(it, board)))?;
    }
    let problem = &match *reason {
        Reason::Search { .. } if goals.is_empty() => return Ok(()),
        Reason::Search { .. } if problem.target().is_met_by(problem.start()) => {
            return Err(CertifyError::NotRefuted);
        }
        Reason::Search { takes_survivor: false, .. } => problem.without_survivor(),
        _ => problem.clone(),
    };
    with_word!(bits: bits_for(problem), W => {
        prove(Task::forward(&Layout::<W>::following(problem), problem, goals, budget), reason, out)
    })
}

/// Sets out the `reason` why a forward `task` reaches none of its goals.
pub fn prove<W: Word>(task: Task<W>, reason: &Reason, out: Sink) -> Result<(), CertifyError> {
    match reason {
        &Reason::Search { positions, direction, .. } => {
            search::write(task, positions, direction, out)
        }
        Reason::Pagoda(all) => all.iter().try_for_each(|it| out(Item::Pagoda(it.weights.clone()))),
        Reason::Counts(tree) => tree.0.iter().cloned().try_for_each(out),
        Reason::Class { .. } => Ok(()),
    }
}
