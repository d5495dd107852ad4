//! Has the independent checker confirm that no solution of a split problem avoids its pieces.

use std::time::Duration;

use crate::check::{CheckError, CountsCase, Item, uncovered};
use crate::error::{Result, bail};
use crate::game::{Position, Problem};
use crate::outcome::{Check, Outcome};
use crate::prune::{Classes, Oracle};
use crate::runtime::{Budget, Limits};
use crate::solve::solve_within;

/// The total time for solving the positions that no piece covers and no pagoda rules out. Usually there are
/// none, but rounding errors can hide a pagoda that the split found.
const TIME_FOR_THE_REST: Duration = Duration::from_secs(10);

/// Fails if `whole` may have a solution that belongs to none of `pieces`, nor to an image of one. A piece is a
/// position, and perhaps one case of the game from there.
pub fn check_cover(whole: &Problem, pieces: &[(Position, Option<&CountsCase>)]) -> Result<Check> {
    let cases = Vec::from_iter(pieces.iter().filter_map(|piece| piece.1));
    let have_one_start = pieces.iter().all(|piece| piece.0 == pieces[0].0);
    if !(cases.is_empty() || have_one_start && CountsCase::cover_all(&cases)) {
        bail!("the pieces do not cover the game: their cases are not the leaves of one tree");
    }
    let pieces = &Vec::from_iter(pieces.iter().map(|piece| piece.0));
    let (board, classes) = (whole.board(), Classes::new(whole.board()));
    let (goals, budget) = (classes.goals(whole), Budget::new(&Limits::default()));
    let mut items =
        Vec::from_iter(classes.separating(whole).iter().map(|&it| Item::colouring(it, board)));
    items.extend(board.symmetries_keeping(&goals)[1..].iter().map(|it| Item::symmetry(it, board)));
    let mut oracle = Oracle::new(board, &goals, Position::default(), budget.isa);
    let mut propose = |pegs| oracle.refute(pegs).map(|cut| cut.pagoda.weights().to_vec());
    let rest = match uncovered(whole, &items, pieces, &mut propose, &budget) {
        Ok(rest) => rest,
        Err(CheckError::Limit(limit)) => return Ok(Check::CutShort(limit)),
        Err(fault) => whole.internal_error(format!("the checker rejects a proof: {fault}")),
    };
    let (budget, mut all) = (budget.part(1, Some(TIME_FOR_THE_REST)), Check::Passed);
    for pegs in rest {
        all = all.and(match solve_within(&whole.continued_from(pegs), &budget) {
            Outcome::Solved(_) => bail!(
                "the pieces do not cover the game: a solution avoids them all, by way of {}",
                board.rows(pegs)
            ),
            Outcome::Impossible(why) => why.check(),
            Outcome::Unknown(undecided) => Check::CutShort(undecided.limit),
        });
    }
    Ok(all)
}
