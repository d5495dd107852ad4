//! Writes the certificate of a bound on the moves.
//!
//! The checker makes a search of its own, so the certificate holds only what shortens that: regions,
//! symmetries and pagodas.

use std::io::Write;

use super::model::{MAX_STEP, Model, Packing, State};
use super::tuning::{CERTIFIED_PAGODAS, CERTIFY_PROGRAMS, CERTIFY_SAMPLE};
use crate::bitboard::bits_for;
use crate::check::{Claim, Item};
use crate::game::{Direction, Problem};
use crate::outcome::Outcome;
use crate::prune::{Classes, PagodaLearner, lp_cost};
use crate::runtime::{Budget, Limit, Limits};
use crate::solve::{CertifyError, certify, write_certificate};
use crate::word::{Word, with_word};

/// Writes a certificate for `outcome`, which [`shortest`](crate::shortest()) gave for `problem`. It proves
/// that the solution is optimal, that the problem is impossible or, after a limit, that the lower bound
/// holds. [`Certificate::verify_claim`](crate::check::Certificate::verify_claim) checks it.
///
/// The certificate of a bound takes a moment to write. A limit only leaves it with fewer pagodas.
pub fn certify_shortest(
    problem: &Problem,
    outcome: &Outcome,
    limits: &Limits,
    out: &mut dyn Write,
) -> Result<(), CertifyError> {
    if let Outcome::Impossible(refutation) = outcome {
        return certify(problem, refutation, limits, out);
    }
    let (bound, solution) =
        outcome.bound(|solution| solution.moves().count()).ok_or(CertifyError::NotRefuted)?;
    let (board, classes, budget) =
        (problem.board(), Classes::new(problem.board()), Budget::new(limits));
    let goals = classes.goals(problem);
    let Packing { regions, group } = Packing::of(problem, &goals);
    let mut items =
        Vec::from_iter(classes.separating(problem).iter().map(|&it| Item::colouring(it, board)));
    items.push(Item::Search { follows_survivor: problem.survivor().is_some() });
    items.extend(group[1..].iter().map(|symmetry| Item::symmetry(symmetry, board)));
    items.extend(regions.into_iter().map(Item::Region));
    with_word!(bits: bits_for(problem), W => {
        let model = Model::<W>::new(problem, &goals, &budget);
        let too_much = (0..).take_while(|&waste| model.moves(waste) < bound).count();
        for &side in model.sides().iter().filter(|_| too_much > 0) {
            let mut learner = model.learner(side, CERTIFIED_PAGODAS);
            // The proof holds with however few pagodas a limit leaves.
            let _ = learn(&mut learner, &model, side, too_much / model.sides().len());
            items.push(Item::Prune(side));
            items.extend(learner.cuts.iter().map(|cut| Item::Pagoda(cut.pagoda.weights().to_vec())));
        }
    });
    write_certificate(problem, Claim::Moves(bound), solution, out, &mut |out| {
        items.drain(..).try_for_each(out)
    })
}

/// Has `learner` learn from a random sample of the plays from `side` that waste at most `waste`.
fn learn<W: Word>(
    learner: &mut PagodaLearner<W>,
    model: &Model<W>,
    side: Direction,
    waste: usize,
) -> Result<(), Limit> {
    let programs = CERTIFY_PROGRAMS.div_ceil(lp_cost(model.layout.board())) as usize;
    let (mut sample, mut children) = (model.roots(side), Vec::<State<W>>::new());
    for depth in 0..model.jumps {
        let mut next = Vec::new();
        for &(state, wasted) in &sample {
            for step in (0..=MAX_STEP).filter(|step| wasted + step <= waste) {
                model.expand(side, &[state], step, &mut children);
                next.extend(children.iter().map(|&child| (child, wasted + step)));
            }
        }
        let oriented = |&([pegs, _], _): &(State<W>, usize)| model.oriented(side, pegs);
        next.sort_by_cached_key(|(state, _)| state[0].spread());
        next.dedup();
        let is_wide = next.len() > CERTIFY_SAMPLE;
        next.truncate(2 * CERTIFY_SAMPLE);
        // A narrow level is not worth a pagoda, and enough pagodas must be left for the later depths.
        if is_wide && learner.cuts.len() < CERTIFIED_PAGODAS * (depth + 1) * 3 / (2 * model.jumps) {
            learner.learn(&Vec::from_iter(next.iter().map(oriented)), programs)?;
        }
        model.budget.check()?;
        next.retain(|state| !learner.is_lost(oriented(state)));
        next.truncate(CERTIFY_SAMPLE);
        sample = next;
    }
    Ok(())
}
