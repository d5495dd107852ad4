//! Each reason is true, and no smaller group would do, by the naive solver.

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::draw::why::in_words;
use crate::game::Lattice;
use crate::notation::{Labels, Notation};
use crate::testing::{self, CENTRAL, Random};

/// The reason, with no time limit.
fn reason(problem: &Problem) -> Why {
    why_within(problem, &Budget::new(&testing::threads(1)))
}

/// Whether `holds` is true of some group of `size` of the holes `among`.
fn some_group(among: Position, size: usize, holds: &dyn Fn(Position) -> bool) -> bool {
    let Some(first) = among.iter().next().map(Position::from).filter(|_| size > 0) else {
        return size == 0 && holds(Position::default());
    };
    some_group(among ^ first, size - 1, &|rest| holds(rest | first))
        || some_group(among ^ first, size, holds)
}

fn assert_is_true(game: &Problem, why: &Why) {
    let (board, start, target) = (game.board(), game.start(), game.target());
    let reached: BTreeSet<_> = testing::reachable(&game.with_any_finish());
    let keeps = |group: Position, pegs| reached.iter().all(|&it| (it & group).len() >= pegs);
    let is_never_full = |group: Position| reached.iter().all(|&it| it & group != group);
    let (holes, named) = (why.holes(), target.holes().unwrap_or(board.full()));
    let to_clear = if matches!(target, Target::Clear(_)) { named } else { board.full() ^ named };
    let survivor_holes = || {
        let (mut seen, mut open) = (BTreeSet::new(), vec![game.marked_start()]);
        while let Some(position) = open.pop() {
            let next = testing::steps(game, position).into_iter().map(|step| step.1);
            open.extend(next.filter(|&next| seen.insert(next)));
        }
        Position::from_iter(seen.iter().filter_map(|it| it.survivor).chain(game.survivor()))
    };
    for stripes in &why.stripes {
        for pegs in &reached {
            let are_odd = stripes.counts(*pegs).map(|count| count % 2 == 1);
            assert_eq!(stripes.are_odd_with(pegs.len(), start), are_odd);
        }
    }
    let is_ruled_out = |end: Position| {
        let are_odd = |it: &Stripes| it.counts(end).map(|count| count % 2 == 1);
        why.stripes.iter().any(|it| it.are_odd_with(end.len(), start) != are_odd(it))
    };
    let is_true = match why.kind {
        WhyKind::NoJump => testing::steps(game, game.marked_start()).is_empty() && holes == start,
        WhyKind::TooFewPegs => start.len() - 1 < target.pegs(),
        WhyKind::SurvivorCannotEnd => {
            survivor_holes().without(holes).is_empty() && !holes.intersects(named)
        }
        WhyKind::Colouring => game.spare().is_empty() && game.goals().into_iter().all(is_ruled_out),
        WhyKind::CannotClear => {
            !matches!(target, Target::Reach(_))
                && holes & to_clear == holes
                && keeps(holes, 1)
                && !some_group(to_clear, holes.len() - 1, &|group| keeps(group, 1))
        }
        WhyKind::CannotFill => {
            game.goals().iter().all(|&goal| goal & holes == holes)
                && is_never_full(holes)
                && !some_group(named, holes.len() - 1, &is_never_full)
        }
        WhyKind::StuckPeg => target.is_one_peg() && holes.len() == 1 && keeps(holes, 1),
        WhyKind::TwoGroups => {
            let [first, second] = why.groups[..] else { panic!("{why:?}") };
            target.is_one_peg() && !first.intersects(second) && keeps(first, 1) && keeps(second, 1)
        }
        WhyKind::KeepsTwo => target.is_one_peg() && keeps(holes, 2),
        WhyKind::CannotEnd => {
            let ends = holes & named & game.survivor_holes();
            target.is_one_peg() && keeps(holes, 1) && ends.iter().all(|it| is_ruled_out(it.into()))
        }
        WhyKind::TakesSurvivor => {
            game.survivor().is_some() && reached.iter().any(|&end| testing::is_won(game, end))
        }
        WhyKind::NoShortReason => {
            let has_to_clear = !matches!(target, Target::Reach(_));
            !(has_to_clear
                && some_group(to_clear, to_clear.len().min(FEW_HOLES), &|it| keeps(it, 1)))
        }
    };
    assert!(is_true, "{why:?} for {}", game.header());
}

#[test]
fn each_reason_is_true_on_every_lattice_and_for_every_goal() {
    let (mut random, mut kinds, mut goals) = (Random::new(28), HashSet::new(), HashSet::new());
    for round in 0..6000 {
        random.has_networks = round >= 4000;
        let mut game = if round % 2 == 0 { random.problem(16) } else { random.question(16) };
        if round % 8 == 0 {
            // Few drawn patterns have too many pegs, or lie in another class.
            let pegs =
                game.board().holes().filter(|hole| hole.index() == 0 || random.below(3) == 0);
            game = testing::with_target(&game, Target::Pattern(pegs.collect()));
        }
        for _ in 0..random.below(5) {
            let steps = testing::steps(&game, game.marked_start());
            if !steps.is_empty() {
                game = game.continued_from(steps[random.below(steps.len())].1);
            }
        }
        if testing::solvable(&game) {
            continue;
        }
        let why = reason(&game);
        assert_is_true(&game, &why);
        let words = in_words(&game, &why, &Labels::new(game.board(), Notation::Cells));
        assert!(words.iter().all(|paragraph| paragraph.ends_with('.')), "{words:?}");
        kinds.insert(why.kind);
        if !matches!(why.kind, WhyKind::NoJump | WhyKind::NoShortReason) {
            let goal = (std::mem::discriminant(&game.target()), game.survivor().is_some());
            goals.insert((goal, game.board().lattice().name()));
        }
    }
    assert_eq!(kinds.len(), 12, "{kinds:?}");
    // Five targets, and two of them with a survivor too, on three lattices and on none.
    assert_eq!(goals.len(), 7 * 4, "{goals:?}");
}

#[test]
fn of_the_smallest_groups_the_one_that_lies_closest_together_is_given() {
    let (mut random, mut choices) = (Random::new(29), 0);
    for game in (0..1500).map(|_| random.problem(16)).filter(|game| !testing::solvable(game)) {
        let (why, board, reached) = (reason(&game), game.board(), testing::reachable(&game));
        let (WhyKind::CannotClear, Target::Pattern(end)) = (why.kind, game.target()) else {
            continue;
        };
        let spread = |group: Position| {
            let distances = board.squared_distances(group.iter());
            group.iter().map(|hole| distances[hole.index()]).sum::<f32>()
        };
        let has_group = |is_wanted: &dyn Fn(f32) -> bool| {
            some_group(board.full() ^ end, why.holes().len(), &|group| {
                is_wanted(spread(group) - spread(why.holes()))
                    && reached.iter().all(|it| it.intersects(group))
            })
        };
        assert!(!has_group(&|excess| excess < -0.1), "{why:?} for {}", game.header());
        choices += usize::from(has_group(&|excess| excess > 0.1));
    }
    assert!(choices > 10, "{choices}");
}

#[test]
fn with_no_time_no_group_is_claimed() {
    let game = testing::problem("oo.o..oo", "any", Lattice::Square);
    let game = testing::with_target(&game, Target::Clear(game.board().full()));
    assert_eq!(reason(&game).kind, WhyKind::CannotClear);
    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    assert_eq!(why(&game, &limits), Why::new(WhyKind::NoShortReason, &[]));
}

#[test]
fn the_stripes_are_carried_to_their_conclusion() {
    let central = testing::problem(CENTRAL, "any", Lattice::Square);
    let end = central.board().read_cells("45").unwrap();
    let game = testing::with_target(&central, Target::Pattern(end));
    let labels = Labels::new(game.board(), Notation::Cells);
    let text = in_words(&game, &reason(&game), &labels).join(" ");
    for step in [
        "The last peg cannot end on 45.",
        "10 pegs on A, 11 on B and 11 on C",
        "31 jumps",
        "odd on A, even on B and even on C",
        "must stand on A",
        "But 45 is on C.",
    ] {
        assert!(text.contains(step), "{text}");
    }
}
