//! A program written against the API of release 0.1.0. It must compile and pass as it stands.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;
use std::panic::UnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use pegsolve::{
    Board, Error, Hole, Jump, Lattice, Limit, Limits, Monitor, Outcome, Position, Problem,
    Refutation, Solution, Target, Undecided, fewest_pegs, shortest, solve,
};

fn solved(outcome: Outcome) -> Solution {
    // No wildcard: a new kind of outcome would break this match.
    match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Impossible(refutation) => panic!("{}", refutation.kind()),
        Outcome::Unknown(Undecided { limit, .. }) => panic!("{limit}"),
    }
}

#[test]
fn boards_positions_and_jumps() -> Result<(), Error> {
    let row = Board::new([(5, 2), (6, 2), (7, 2)], Lattice::default())?;
    assert_eq!((row.size(), row.hole_count(), row.lattice().name()), ((3, 1), 3, "square"));
    let [from, over, to]: [Hole; 3] = [0, 1, 2].map(|column| row.hole_at(column, 0).unwrap());
    let jump = Jump { from, over, to };
    assert_eq!((row.jumps()[0], row.cell(to), to.index()), (jump, (2, 0), 2));
    let start: Position = row.holes().take(2).collect();
    assert_eq!(start.play(jump), Some(Position::from(to)));
    assert_eq!((start | to.into(), start ^ row.full()), (row.full(), to.into()));
    assert!((start & Position::default()).is_empty() && start.contains(over) && start.len() == 2);
    assert_eq!(start.iter().collect::<BTreeSet<_>>(), BTreeSet::from([from, over]));
    assert_eq!(HashSet::from([(start, jump, Target::Any, Lattice::Diagonal)]).len(), 1);
    assert_eq!((row.label(to), row.write_moves(&[jump])), ("31".into(), "11→31".into()));
    assert_eq!(row.read_cells("a1 21")?, start);
    let error = Board::named("nowhere").unwrap_err().at("here");
    assert!(error.to_string().starts_with("here: no board") && error == error.clone());
    Ok(())
}

#[test]
fn the_three_searches() -> Result<(), Box<dyn std::error::Error>> {
    let (limits, cross) = (Limits::default(), Problem::named("latin cross")?);
    let Solution { jumps, optimal, .. } = solved(solve(&cross, &limits));
    let end = jumps.iter().try_fold(cross.start(), |pegs, &jump| pegs.play(jump));
    assert!(cross.target().is_met_by(end.unwrap()) && !optimal && limits.monitor.nodes() > 0);

    let triangle = Problem::read("./oo/ooo/oooo/ooooo", Some(Lattice::Triangular))?;
    let best = solved(shortest(&triangle, &limits));
    assert_eq!(
        (best.moves().count(), best.moves().flatten().count(), best.optimal),
        (10, 13, true)
    );
    assert_eq!(solved(fewest_pegs(&triangle, &limits)).jumps.len(), 13);

    let aside = Target::Pattern(cross.board().read_cells("45")?);
    let lost = Problem::new(cross.board().clone(), cross.start(), aside)?;
    assert!(matches!(solve(&lost, &limits), Outcome::Impossible(why) if why.kind() == "class"));
    Ok(())
}

#[test]
fn limits_and_monitors() -> Result<(), Error> {
    let (game, mut limits) = (Problem::named("normal")?, Limits::default());
    (limits.threads, limits.memory, limits.time) = (Some(1), Some(1 << 20), Some(Duration::ZERO));
    let Outcome::Unknown(undecided) = shortest(&game, &limits) else { panic!() };
    assert_eq!((undecided.limit, undecided.best), (Limit::Time, None));
    assert_eq!(limits.monitor.status(|status| status.lower_bound), undecided.lower_bound);

    limits.monitor = Monitor::stopped_by(Arc::new(AtomicBool::new(false)));
    limits.monitor.clone().stop();
    assert!(limits.monitor.is_stopped());
    let stopped = solve(&game, &limits);
    assert!(matches!(stopped, Outcome::Unknown(Undecided { limit: Limit::Interrupted, .. })));
    assert!(matches!(Outcome::from(Limit::Memory), Outcome::Unknown(_)));
    Ok(())
}

/// The types keep the traits that programs rely on without naming them.
const _: () = {
    const fn shared<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + 'static>() {}
    shared::<(Board, Problem, Target, Position, Error, Limits, Limit, Monitor)>();
    shared::<(Outcome, Solution, Refutation, Undecided)>();
};
