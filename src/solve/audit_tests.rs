//! Soundness at each step: under any schedule, a search never gives up a position that wins.
//!
//! A false cut seldom changes a verdict, since most games have other solutions. These tests catch it at
//! the moment that it is made, and favour games in which one cut would be enough.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::tests::{BARE, COMPLETE};
use super::*;
use crate::game::{Board, Direction, Jump, Lattice, Marked};
use crate::options::Options;
use crate::runtime::Audit;
use crate::testing::{self, Random};

/// Solves `game` under an audit, with the options and the schedule that `seed` draws.
fn audit(game: &Problem, winning: &BTreeSet<Marked>, seed: u64) {
    let mut random = Random::new(seed);
    let options = Options {
        frontiers: random.below(8) > 0,
        counts: random.below(16) == 0,
        beams: random.below(32) == 0,
        direction: [None, Some(Direction::Forward), Some(Direction::Backward)][random.below(3)],
        perimeter: 1 << random.below(5),
        table: [256, usize::MAX][random.below(2)],
        cached: [0, usize::MAX][random.below(2)],
        first_round: 50 << random.below(6),
        patience: 1 + random.below(3) as u64,
        ..COMPLETE
    };
    let mut budget = testing::budget(if random.below(16) == 0 { 3 } else { 1 }, options);
    let schedule = Mutex::new(fastrand::Rng::with_seed(seed));
    budget.audit = Some(Audit { winning: winning.clone(), schedule });
    let is_solved = matches!(solve_within(game, &budget), Outcome::Solved(_));
    assert_eq!(is_solved, winning.contains(&game.marked_start()), "seed {seed}: {game:?}");
}

/// A game with very few solutions. Jumps are taken back from a few pegs, each across a hole of the one
/// before so that their order is forced, and the board keeps only the holes that they use.
fn chain(random: &mut Random, jumps: usize) -> Option<Problem> {
    let board = random.board(8, 64);
    let holes = Vec::from_iter(board.holes());
    let goal: Position = (0..=random.below(4)).map(|_| holes[random.below(holes.len())]).collect();
    let (mut gaps, mut used, mut last) = (board.full() ^ goal, goal, goal);
    for _ in 0..jumps {
        let mut undone = Vec::from_iter(board.legal_jumps(gaps));
        undone.retain(|(jump, _)| !(jump.holes() & last).is_empty());
        let &(jump, before) = undone.get(random.below(undone.len().max(1)))?;
        (gaps, used, last) = (before, used | jump.holes(), jump.holes());
    }
    let cut = match board.network() {
        None => Board::new(used.iter().map(|hole| board.cell(hole)), board.lattice()).unwrap(),
        Some(_) => {
            let inside = board.lines().filter(|line| line.holes().without(used).is_empty());
            let names = |line: Jump| [line.from, line.over, line.to].map(|hole| board.label(hole));
            Board::of_lines(&Vec::from_iter(inside.map(names)))
                .ok()
                .filter(|it| it.hole_count() == used.len())?
        }
    };
    let on_cut = |pegs: Position| {
        cut.holes()
            .zip(used.iter())
            .filter(|&(_, old)| pegs.contains(old))
            .map(|pair| pair.0)
            .collect()
    };
    Problem::new(cut.clone(), on_cut(board.full() ^ gaps), Target::Pattern(on_cut(goal))).ok()
}

/// Such a game in which at least half of the levels hold a single winning position, and all that win.
fn bottleneck(random: &mut Random) -> (Problem, BTreeSet<Marked>) {
    loop {
        let jumps = if random.has_networks { 6 } else { 9 } + random.below(5);
        let Some(game) = chain(random, jumps) else { continue };
        let winning = testing::winning_marked(&game);
        let width = |pegs| winning.iter().filter(|position| position.pegs.len() == pegs).count();
        if 2 * (1..=game.start().len()).filter(|&pegs| width(pegs) == 1).count() > jumps {
            return (game, winning);
        }
    }
}

#[test]
fn no_schedule_loses_the_only_way_through_a_game() {
    let mut random = Random::new(40);
    for round in 0..90 {
        random.has_networks = round >= 60;
        let (game, winning) = bottleneck(&mut random);
        (0..100).for_each(|schedule| audit(&game, &winning, 100 * round + schedule));
    }
}

#[test]
fn no_schedule_gives_up_a_winning_position_whatever_the_goal() {
    let mut random = Random::new(41);
    for round in 0..900 {
        random.has_networks = round >= 600;
        let game = if round % 2 == 0 { random.problem(18) } else { random.question(16) };
        // A survivor is at first treated like any other peg.
        let mut winning = testing::winning_marked(&game);
        winning.extend(testing::winning_marked(&game.without_survivor()));
        (0..8).for_each(|schedule| audit(&game, &winning, 8 * round + schedule));
    }
}

#[test]
#[should_panic(expected = "wins, but was given up")]
fn an_audit_notices_when_one_of_its_positions_is_given_up() {
    let lost = testing::problem("oo..o", "any", Lattice::Square);
    let (mut budget, schedule) =
        (testing::budget(1, BARE), Mutex::new(fastrand::Rng::with_seed(0)));
    budget.audit = Some(Audit { winning: [lost.marked_start()].into(), schedule });
    solve_within(&lost, &budget);
}
