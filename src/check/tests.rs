//! The checker accepts a bound exactly if it holds, and rejects each way to cheat on one.

use std::collections::BTreeSet;

use super::*;
use crate::game::{Direction, Hole, Lattice, Position, Problem};
use crate::options::Options;
use crate::outcome::{Outcome, Solution};
use crate::prune::Oracle;
use crate::runtime::{Limit, Limits};
use crate::shortest::certify_shortest;
use crate::solve::{certify_fewest_pegs, fewest_pegs};
use crate::testing::{self, Random};

fn verified(game: &Problem, text: &str) -> Result<Summary, CheckError> {
    Certificate::open(text.as_bytes())?.verify_claim(game, &testing::threads(1))
}

/// The reason why `text` does not prove its claim about `game`, if it does not.
fn rejection(game: &Problem, text: &str) -> Option<String> {
    match verified(game, text) {
        Ok(_) => None,
        Err(CheckError::Rejected { reason, .. }) => Some(reason),
        Err(other) => panic!("{other}"),
    }
}

/// `text` with another `claim`, and without its line, so that only the proof can tell if that is false.
fn claiming(claim: Claim, text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("jumps"));
    let line =
        |line: &str| if line.starts_with("at-least") { claim.to_string() } else { line.into() };
    lines.map(|it| line(it) + "\n").collect()
}

/// The certificate for a lower bound of so many `moves`, true or not.
fn bound_on_moves(game: &Problem, moves: usize) -> String {
    let (mut outcome, mut text) = (Outcome::from(Limit::Time), Vec::new());
    if let Outcome::Unknown(undecided) = &mut outcome {
        undecided.lower_bound = Some(moves);
    }
    certify_shortest(game, &outcome, &Limits::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// `text` with a few pagodas for each side. The games of these tests are too small to get any.
fn with_pagodas(game: &Problem, text: &str) -> String {
    let (board, full, isa) = (game.board(), game.board().full(), crate::runtime::Isa::chosen());
    let mut lines = String::new();
    for side in Direction::BOTH.into_iter().take(if game.spare().is_empty() { 2 } else { 1 }) {
        let (goals, turned) = match side {
            Direction::Forward => (game.goals(), Position::default()),
            Direction::Backward => (vec![full ^ game.start()], full),
        };
        let mut oracle = Oracle::new(board, &goals, game.spare(), isa);
        let near = testing::reachable(game).into_iter().step_by(3).take(40);
        let moved = near.map(|pegs| pegs ^ board.jumps()[0].holes() ^ turned);
        lines += &format!("{}\n", Item::Prune(side));
        for cut in moved.filter_map(|pegs| oracle.refute(pegs)) {
            lines += &format!("{}\n", Item::Pagoda(cut.pagoda.weights().to_vec()));
        }
    }
    text.replace("\nend\n", &format!("\n{lines}end\n"))
}

#[test]
fn a_bound_on_the_moves_passes_exactly_if_a_naive_search_agrees() {
    let (mut random, mut tried) = (Random::new(50), 0);
    while tried < 600 {
        random.has_networks = tried >= 400;
        let game = if tried % 2 == 0 { random.problem(17) } else { random.question(15) };
        let mut ends = testing::fewest_moves(&game);
        ends.retain(|&end, _| testing::is_won(&game, end) && !game.board().jumps().is_empty());
        let Some(moves) = ends.into_values().min() else { continue };
        tried += 1;
        let game = testing::widened(&game, [0, 0, 0, 70, 200][tried % 5]);
        let text = bound_on_moves(&game, moves);
        let is_aid = |line: &&str| line.starts_with("region") || line.starts_with("symmetry");
        let bare: String = text.split_inclusive('\n').filter(|line| !is_aid(line)).collect();
        for text in [with_pagodas(&game, &text), text, bare] {
            for bound in moves.saturating_sub(1)..=moves + 2 {
                let rejection = rejection(&game, &claiming(Claim::Moves(bound), &text));
                assert_eq!(rejection.is_some(), bound > moves, "{bound}: {rejection:?}\n{text}");
            }
        }
    }
}

#[test]
fn the_central_game_cannot_be_won_in_17_moves_but_can_in_18() {
    let centre = "__...__/__...__/......./...o.../......./__...__/__...__";
    let game = testing::problem(testing::CENTRAL, centre, Lattice::Square);
    assert_eq!(rejection(&game, &bound_on_moves(&game, 18)), None);
    assert!(rejection(&game, &bound_on_moves(&game, 19)).unwrap().contains("has fewer moves"));
}

#[test]
fn a_bound_on_the_pegs_passes_for_the_fewest_and_for_no_more() {
    let (mut random, mut kinds) = (Random::new(51), BTreeSet::new());
    for round in 0..600 {
        random.has_networks = round >= 400;
        let game = testing::widened(&random.problem(16), [0, 0, 20, 60][round % 4]);
        let fewest = testing::reachable(&game).into_iter().map(Position::len).min().unwrap();
        let (outcome, mut text) = (fewest_pegs(&game, &testing::threads(1)), Vec::new());
        assert!(outcome.check().unwrap().has_passed());
        certify_fewest_pegs(&game, &outcome, &Limits::default(), &mut text).unwrap();
        let certificate = Certificate::open(&text[..]).unwrap();
        assert_eq!(certificate.claim(), Claim::Pegs(fewest));
        assert!(certificate.verify_claim(&game, &Limits::default()).unwrap().optimal);
        let text = String::from_utf8(text).unwrap();
        for bound in fewest + 1..fewest + 4 {
            assert!(rejection(&game, &claiming(Claim::Pegs(bound), &text)).is_some(), "{text}");
        }
        kinds.insert((text.contains("goals"), text.contains("level")));
    }
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

#[test]
fn a_line_that_is_not_optimal_gets_no_certificate() {
    let game = testing::problem("oo.o", "any", Lattice::Square);
    for optimal in [false, true] {
        let jumps = game.legal_jumps();
        let outcome = Outcome::Solved(Solution { jumps, optimal, check: None });
        assert!(certify_fewest_pegs(&game, &outcome, &Limits::default(), &mut Vec::new()).is_err());
    }
}

#[test]
fn false_bounds_regions_and_lines_are_rejected() {
    // It is won in two moves, 0→2 and 3→1.
    let game = testing::problem("oo.o", "any", Lattice::Square);
    let text = |body: &str| format!("{MAGIC}4\n{}\nat-least {body}\nend\n", game.header());
    for (body, reason) in [
        ("2 laps", "at-least N moves"),
        ("257 moves", "at-least N moves"),
        ("2 moves", "not ruled out"),
        ("3 moves\nsearch", "has fewer moves"),
        ("3 moves\njumps 0 2 3 1\nsearch", "beat the bound"),
        ("1 moves\njumps 0 2\nsearch", "do not reach"),
        ("2 moves\njumps 3 1 0 2\nsearch", "illegal"),
        ("2 moves\njumps 0 2 3\nsearch", "both ends"),
        ("3 moves\nsearch\nregion 2", "no region"),
        ("3 moves\nsearch\nregion 0", "no region"),
        ("3 moves\nsearch\nregion 1\nregion 3", "overlaps"),
        ("3 moves\nsearch\nregion 10", "this board's holes"),
        ("3 moves\nsearch\nsymmetry 3 2 1 0", "does not keep"),
        ("3 moves\nsearch\npagoda 0 1 1 0", "out of place"),
        ("3 moves\nsearch\nprune forward\npagoda 0 0 1 1", "no pagoda"),
        ("3 moves\nsearch\nprune forward\npagoda 268435456 0 268435456 0", "too large"),
        ("3 moves\nsearch\nlevel forward", "out of place"),
        ("3 moves\ngoals", "listed already"),
        ("2 pegs", "not ruled out"),
        ("4 pegs", "fewer pegs than the bound"),
        ("2 pegs\njumps 0 2 3 1", "beat the bound"),
        ("2 pegs\ngoals", "not ruled out"),
        ("2 pegs\ncolouring 1 1 0 1\ngoals", "not ruled out"),
        ("2 pegs\npagoda 0 1 1 0", "goals to be listed"),
        ("2 pegs\nsearch", "both ends are open"),
        ("2 pegs\nsearch\nlevel backward", "out of place"),
        ("2 pegs\nsearch\ncounts", "out of place"),
        ("2 pegs\nsearch\nregion 1", "out of place"),
        ("2 pegs\nsearch\nlevel forward\npagoda 0 1 1 0", "goals to be listed"),
        ("2 pegs\nsearch\nlevel forward\nc\nlevel forward\n2", "both ends are open"),
        (&format!("2 pegs{}", "\ncolouring 0 0 0 0".repeat(5)), "more colourings"),
    ] {
        let rejection = rejection(&game, &text(body)).unwrap_or_else(|| panic!("{body}"));
        assert!(rejection.contains(reason), "{body}: {rejection}");
    }
    let is_optimal = |body| verified(&game, &text(body)).unwrap().optimal;
    let bodies = [
        "2 moves\njumps 0 2 3 1\nsearch",
        "1 moves\njumps 0 2 3 1\nsearch",
        "2 moves\nsearch",
        "1 pegs\njumps 0 2",
    ];
    assert_eq!(bodies.map(is_optimal), [true, false, false, false]);
}

fn reaching_hole_2() -> Problem {
    let row = testing::problem("oo.o", "any", Lattice::Square);
    testing::with_target(&row, crate::Target::Reach(Hole::new(2).into()))
}

#[test]
fn a_proof_about_holes_to_clear_must_respect_those_holes() {
    // The start is symmetric, and 1→3 clears holes 0 and 1. Its mirror image, 2→0, does not.
    let row = testing::problem(".oo.", "any", Lattice::Square);
    let game = testing::with_target(&row, crate::Target::Clear(Position::from_low_limb(0b0011)));
    for (body, reason) in [
        ("search\nsymmetry 3 2 1 0\nlevel forward\n1\nlevel forward", "does not keep"),
        ("search\nlevel forward\n1\n8\nlevel forward", "the game is won"),
        ("pagoda 0 0 -1 -1", "negative weight"),
        ("colouring 1 1 0 1", "left over"),
    ] {
        let text = format!("{MAGIC}4\n{}\nimpossible\n{body}\nend\n", game.header());
        let rejection = rejection(&game, &text).unwrap_or_else(|| panic!("{body}"));
        assert!(rejection.contains(reason), "{body}: {rejection}");
    }
}

#[test]
fn regions_and_symmetries_must_fit_each_other_and_the_goal() {
    let ring = testing::problem("ooo/o.o/ooo", "any", Lattice::Square);
    let (reach, wide) = (reaching_hole_2(), testing::widened(&ring, 60));
    for (game, body, reason) in [
        (&ring, "9 moves\nsearch\nsymmetry 2 1 0 5 4 3 8 7 6\nregion 1", "keep the regions"),
        (&ring, "9 moves\nsearch\nsymmetry 2 5 8 1 4 7 0 3 6", "not a group"),
        (&reach, "2 moves\nsearch\nregion 1", "needs a hole to clear"),
        (&reach, "2 moves\ncolouring 0 1 1 0", "left over"),
        (&wide, "8 pegs\ngoals", "too many goals"),
    ] {
        let text = format!("{MAGIC}4\n{}\nat-least {body}\nend\n", game.header());
        let rejection = rejection(game, &text).unwrap_or_else(|| panic!("{body}"));
        assert!(rejection.contains(reason), "{body}: {rejection}");
    }
}

#[test]
fn the_certificate_of_a_bound_does_not_pass_for_one_of_impossibility() {
    let game = testing::problem("oo.o", "any", Lattice::Square);
    let fault = verify(&game, bound_on_moves(&game, 2).as_bytes(), &Limits::default());
    assert!(fault.unwrap_err().to_string().contains("claims a bound"));
}

#[test]
fn a_winning_position_gets_past_the_pieces_exactly_if_none_stands_in_its_way() {
    let (mut random, budget, mut gaps) = (Random::new(52), testing::budget(1, Options::DEFAULT), 0);
    for _ in 0..600 {
        let game = random.problem(14);
        let (board, goals, winning) = (game.board(), game.goals(), testing::winning(&game));
        let pegs = game.start().len().saturating_sub(1 + random.below(3)).max(game.target().pegs());
        let mut pieces =
            Vec::from_iter(testing::reachable(&game).into_iter().filter(|it| it.len() == pegs));
        let dropped = pieces.split_off(pieces.len().saturating_sub(random.below(3)));
        let group = board.symmetries_keeping(&goals);
        let items = Vec::from_iter(group[1..].iter().map(|it| Item::symmetry(it, board)));
        let mut oracle = Oracle::new(board, &goals, Position::default(), budget.isa);
        // Every other pagoda is a true one that proves nothing about the position.
        let mut propose = |pegs| match random.below(2) {
            0 => oracle.refute(pegs).map(|cut| cut.pagoda.weights().to_vec()),
            _ => Some(vec![0; board.hole_count()]),
        };
        let past = uncovered(&game, &items, &pieces, &mut propose, &budget).unwrap();
        let is_piece = |pegs: Position| group.iter().any(|it| pieces.contains(&it.position(pegs)));
        let has_gap = dropped.iter().any(|&pegs| winning.contains(&pegs) && !is_piece(pegs));
        let wins = |&pegs: &Position| testing::solvable(&game.continued_from(pegs));
        assert_eq!(past.iter().any(wins), has_gap, "{game:?}");
        gaps += usize::from(has_gap);
    }
    assert!(gaps > 30, "{gaps}");
}

#[test]
fn a_search_for_holes_to_reach_may_not_play_on_past_a_win() {
    // The first jump brings a peg to hole 2. The second takes it, and then no jump is left.
    let game = reaching_hole_2();
    let text =
        format!("{MAGIC}3\n{}\nsearch\nlevel forward\nc\nlevel forward\n2\nend\n", game.header());
    assert_eq!(Certificate::open(text.as_bytes()).unwrap().problem().unwrap(), game);
    assert!(rejection(&game, &text).unwrap().contains("is won at c"));
}
