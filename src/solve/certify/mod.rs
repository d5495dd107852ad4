//! Writes the certificate for a refutation.
//!
//! The depth-first search forgets positions and pagodas as it goes, so its proof is made again here,
//! level by level, with few enough pagodas to list.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::bfs::{Bidirectional, Frontier, WholeGame};
use super::task::Task;
use crate::bitboard::{Layout, bits_for};
use crate::check::{CheckError, Item, MAGIC, Proof, first_version};
use crate::game::{Direction, Problem, Symmetry};
use crate::outcome::{Reason, Refutation};
use crate::prune::Classes;
use crate::runtime::{Budget, Limit, Limits};
use crate::word::{Word, with_word};

/// Both ends advance while an edge is this small. After that one does, so that the checker can weigh
/// all of the other's edge for each pagoda.
const SMALL: usize = 64;
/// Positions written between two looks at the clock.
const BATCH: usize = 4096;

/// Why a certificate is not complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertifyError {
    /// The refutation does not hold for this problem.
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
    let (board, classes) = (problem.board(), Classes::new(problem.board()));
    let version = first_version(problem, matches!(refutation.reason(), Reason::Counts(_)));
    writeln!(out, "{MAGIC}{version}\n{}", problem.header())?;
    for shaded in classes.separating(problem) {
        let shades = board.holes().map(|hole| shaded.contains(hole).into());
        writeln!(out, "{}", Item::Colouring(shades.collect()))?;
    }
    let (goals, budget) = (classes.goals(problem), &Budget::new(limits));
    let mut write_checked =
        |items: &[Item]| match Proof::of(problem, budget).with_goals(goals.clone()).finish(items) {
            Ok(()) => Ok(items.iter().try_for_each(|item| writeln!(out, "{item}"))?),
            Err(CheckError::Limit(limit)) => Err(limit.into()),
            Err(_) => Err(CertifyError::NotRefuted),
        };
    match refutation.reason() {
        Reason::Pagoda(proofs) => {
            write_checked(&Vec::from_iter(proofs.iter().map(|p| Item::Pagoda(p.weights.clone()))))?;
        }
        _ if goals.is_empty() => {}
        Reason::Counts(proof) => write_checked(&proof.0)?,
        Reason::Class { .. } => return Err(CertifyError::NotRefuted),
        _ if problem.target().is_met_by(problem.start()) => return Err(CertifyError::NotRefuted),
        &Reason::Search { direction, positions, takes_survivor } => {
            let problem =
                &if takes_survivor { problem.clone() } else { problem.without_survivor() };
            with_word!(bits: bits_for(problem), W => {
                let layout = Layout::<W>::following(problem);
                let task = Task::forward(&layout, problem, goals, budget);
                match WholeGame::within(&task, positions)? {
                    Some(game) => write_listing(&task, &game, out),
                    None => write_search(task.clone(), direction, out),
                }
            })?;
        }
    }
    Ok(writeln!(out, "{}", Item::End)?)
}

/// The lines that begin a search.
fn write_opening<W: Word>(
    task: &Task<W>,
    symmetries: &[Symmetry],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", Item::Search { follows_survivor: task.layout.follows_survivor() })?;
    symmetries.iter().try_for_each(|map| writeln!(out, "{}", Item::symmetry(map, task.board())))
}

fn write_listing<W: Word>(
    task: &Task<W>,
    game: &WholeGame<W>,
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    if game.solutions().next().is_some() {
        return Err(CertifyError::NotRefuted);
    }
    write_opening(task, &[], out)?;
    for mut level in game.levels().skip(1) {
        task.budget.check()?;
        writeln!(out, "{}", Item::Level(Direction::Forward))?;
        let position = |pegs| Item::Position(task.layout.unpack_marked(pegs));
        level.try_for_each(|pegs| writeln!(out, "{}", position(pegs)))?;
    }
    Ok(())
}

fn write_search<W: Word>(
    mut task: Task<W>,
    direction: Direction,
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    for pagoda in task.strike_goals(&|| true)? {
        writeln!(out, "{}", Item::Pagoda(pagoda.weights))?;
    }
    if task.goals.is_empty() {
        return Ok(());
    }
    task.budget.monitor().status(|status| status.stage = "writing the certificate".into());
    let group = task.symmetries_of_both_ends();
    write_opening(&task, &group[1..], out)?;
    if task.is_open_ended() {
        return write_from_start(&task, &group, out);
    }
    let tasks = [task.clone(), task.reversed()];
    let (mut bfs, mut written) = (Bidirectional::new(&tasks)?, [0, 0]);
    while !bfs.is_over() {
        let side = bfs.smaller();
        let side = if bfs.frontier(side).edge().len() <= SMALL { side } else { direction };
        bfs.advance(side)?;
        bfs.drop_old_levels();
        write_level(&tasks[side as usize], bfs.frontier(side), &mut written[side as usize], out)?;
    }
    bfs.meeting().map_or(Ok(()), |_| Err(CertifyError::NotRefuted))
}

/// The levels of a task that has no other end to search from.
fn write_from_start<W: Word>(
    task: &Task<W>,
    group: &[Symmetry],
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    let (mut frontier, mut written) = (Frontier::new(task, group)?, 0);
    while !frontier.is_complete() {
        frontier.advance()?;
        frontier.drop_old_levels();
        write_level(task, &frontier, &mut written, out)?;
        if frontier.winners().next().is_some() {
            return Err(CertifyError::NotRefuted);
        }
    }
    Ok(())
}

/// The edge of `frontier`, after its pagodas but for the first so many, which are `written`.
fn write_level<W: Word>(
    task: &Task<W>,
    frontier: &Frontier<W>,
    written: &mut usize,
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    writeln!(out, "{}", Item::Level(task.direction))?;
    for cut in &frontier.learner.cuts()[*written..] {
        writeln!(out, "{}", Item::Pagoda(cut.pagoda.weights().to_vec()))?;
    }
    *written = frontier.learner.cuts().len();
    let complement = task.layout.full() & task.direction.flip();
    for (index, &pegs) in frontier.edge().iter().enumerate() {
        writeln!(out, "{}", Item::Position(task.layout.unpack_marked(pegs ^ complement)))?;
        if index % BATCH == 0 {
            task.budget.check()?;
        }
    }
    Ok(())
}
