use super::*;
use crate::check::{CheckError, verify};
use crate::game::{Direction, Lattice, Position, Target};
use crate::options::Options;
use crate::outcome::Outcome;
use crate::solve::{solve, solve_within};
use crate::testing::{self, Random};

/// The certificate. For a solvable problem: what is written before the refusal, and `end`.
fn certificate(game: &Problem, reason: Reason) -> String {
    let refutation = Refutation { reason, check: Check::Passed };
    let mut bytes = Vec::new();
    match certify(game, &refutation, &Limits::default(), &mut bytes) {
        Err(CertifyError::NotRefuted) if testing::solvable(game) => bytes.extend(b"end\n"),
        written => assert!(written.is_ok() && !testing::solvable(game), "{written:?}"),
    }
    String::from_utf8(bytes).unwrap()
}

fn searched(game: &Problem, direction: Direction) -> String {
    certificate(game, Reason::Search { positions: 0, direction, takes_survivor: true })
}

fn rejection(game: &Problem, text: &str) -> Option<String> {
    match verify(game, text.as_bytes(), &Limits::default()) {
        Ok(_) => None,
        Err(CheckError::Rejected { reason, .. }) => Some(reason),
        Err(other) => panic!("{other}"),
    }
}

/// A problem that no pagoda decides at the root, and that has symmetries.
fn hard() -> Problem {
    testing::problem("o/oo/o.o/oooo/ooooo", "./../.o./..../.....", Lattice::Triangular)
}

#[test]
fn every_kind_of_refutation_has_a_certificate_that_passes() {
    let (mut random, mut kinds) = (Random::new(20), Vec::new());
    for round in 0..1800 {
        random.has_networks = round >= 1200;
        let game = if round % 1200 < 600 && round < 1500 {
            random.problem(18)
        } else {
            random.question(16)
        };
        let Outcome::Impossible(refutation) = solve(&game, &Limits::default()) else {
            continue;
        };
        kinds.push(refutation.kind());
        assert_eq!(rejection(&game, &certificate(&game, refutation.reason)), None);
        for direction in [Direction::Forward, Direction::Backward] {
            assert_eq!(rejection(&game, &searched(&game, direction)), None);
        }
    }
    assert!(["class", "pagoda", "search"].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn counts_and_listed_games_have_certificates_that_pass_and_fit_no_solvable_problem() {
    let counted = Options { head_start: 0, counts_delay: 0, frontiers: false, ..Options::DEFAULT };
    let (mut random, mut counts, mut listed) = (Random::new(22), 0, 0);
    for round in 0..1500 {
        random.has_networks = round >= 1100;
        let game = if round % 1100 < 800 { random.problem(16) } else { random.question(15) };
        let outcome = solve_within(&game, &testing::budget(1, counted));
        if let Outcome::Impossible(Refutation { reason: reason @ Reason::Counts(_), .. }) = outcome
        {
            let text = certificate(&game, reason.clone());
            assert_eq!(rejection(&game, &text), None);
            if game.is_classic() {
                let older = text.replace("proof 4", "proof 1").replace("impossible\n", "");
                assert!(rejection(&game, &older).unwrap().contains("format 1 has no counts"));
            }
            let won = game.without_survivor().continued_from(game.goals()[0]);
            assert!(rejection(&won, &certificate(&won, reason)).is_some());
            counts += 1;
        }
        // Holes that no peg can reach make the board large enough for a listing.
        let game = testing::widened(&game, 60);
        if game.start().len() > game.target().pegs() {
            let reason = Reason::Search {
                positions: 1 << 20,
                direction: Direction::Forward,
                takes_survivor: true,
            };
            let text = certificate(&game, reason);
            assert_eq!(rejection(&game, &text).is_some(), testing::solvable(&game));
            listed += usize::from(text.contains("level") && !text.contains("backward"));
        }
    }
    assert!(counts > 30 && listed > 100, "{counts} {listed}");
}

#[test]
fn no_certificate_passes_for_a_solvable_problem() {
    let (mut random, mut tried) = (Random::new(21), 0);
    while tried < 300 {
        let game = if tried < 150 { random.problem(15) } else { random.question(15) };
        if game.target().is_met_by(game.start()) || !testing::solvable(&game) {
            continue;
        }
        tried += 1;
        for direction in [Direction::Forward, Direction::Backward] {
            let text = searched(&game, direction);
            let lines: Vec<_> = text.lines().collect();
            assert!(rejection(&game, &text).is_some());
            for _ in 0..10 {
                let mut fewer = lines.clone();
                let from = 5 + random.below(lines.len() - 6);
                fewer.drain(from..from + 1 + random.below(lines.len() - 1 - from));
                assert!(rejection(&game, &fewer.join("\n")).is_some());
            }
        }
    }
}

#[test]
fn the_proof_for_a_harder_goal_does_not_pass_for_an_easier_one() {
    let (mut random, mut tried) = (Random::new(23), [0; 3]);
    while tried.iter().any(|&count| count < 60) {
        let hard = random.question(15);
        let board = hard.board().clone();
        let (kind, lost, won) = match hard.target() {
            Target::Reach(pegs) => {
                (0, Problem::new(board, hard.start(), Target::Pattern(pegs)).unwrap(), hard)
            }
            Target::Clear(holes) => {
                let fewer = Position::from_iter(holes.iter().skip(1));
                let Ok(easier) = Problem::new(board, hard.start(), Target::Clear(fewer)) else {
                    continue;
                };
                (2, hard, easier)
            }
            target => (1, hard.clone(), Problem::new(board, hard.start(), target).unwrap()),
        };
        let Outcome::Impossible(why) = solve(&lost, &Limits::default()) else { continue };
        if !testing::solvable(&won) {
            continue;
        }
        tried[kind] += 1;
        let proofs = Direction::BOTH.map(|direction| searched(&lost, direction));
        for text in proofs.into_iter().chain([certificate(&lost, why.reason)]) {
            let body = text.split_once(&lost.header()).unwrap().1;
            let forged = format!("{MAGIC}{VERSION}\n{}{body}", won.header());
            assert!(verify(&won, forged.as_bytes(), &Limits::default()).is_err(), "{forged}");
        }
    }
}

#[test]
fn a_refutation_of_another_problem_gives_no_certificate() {
    let won = testing::problem("oo..", "..o.", Lattice::Square);
    for (start, target) in [("oo..", "...o"), ("o...", "...o"), ("o....", "...o.")] {
        let lost = testing::problem(start, target, Lattice::Square);
        let Outcome::Impossible(why) = solve(&lost, &Limits::default()) else { panic!() };
        let written = certify(&won, &why, &Limits::default(), &mut Vec::new());
        assert!(matches!(written, Err(CertifyError::NotRefuted)), "{why:?}");
    }
}

#[test]
fn a_certificate_is_rejected_when_cut_short_thinned_or_for_another_problem() {
    let (game, text) = (hard(), searched(&hard(), Direction::Forward));
    let lines: Vec<_> = text.lines().collect();
    for index in 0..lines.len() {
        assert!(rejection(&game, &lines[..index].join("\n")).unwrap().contains("cut short"));
    }
    // A position can be spared only if a pagoda rules it out too, which few are.
    let is_dead =
        |&at: &usize| matches!(Item::parse(lines[at], game.board()), Ok(Item::Position(_)));
    let dead: Vec<_> = (0..lines.len()).filter(is_dead).collect();
    let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().join("\n");
    let missed = dead.iter().filter(|&&at| rejection(&game, &without(at)).is_some()).count();
    assert!(2 * missed > dead.len(), "{missed} of {}", dead.len());
    let other = Problem::new(game.board().clone(), game.start(), Target::Any).unwrap();
    assert!(rejection(&other, &text).unwrap().contains("another problem"));
}

#[test]
fn false_colourings_pagodas_and_symmetries_are_rejected() {
    let game = testing::problem("oo..", "..o.", Lattice::Square);
    for (body, reason) in [
        ("colouring 0 0 1 0", "no colouring"),
        ("colouring 0 0 3 0", "only 0 and 1"),
        ("colouring 1 1 0 1", "not ruled out"),
        ("pagoda 0 0 1 1", "no pagoda"),
        ("pagoda 0 1 1 0", "not ruled out"),
        ("pagoda 1 1 1", "each of the 4 holes"),
        ("level forward", "out of place"),
        ("search", "both ends are open"),
        ("search\nlevel forward", "lacks 4"),
        ("search\nlevel forward\npagoda 0 1 1 0", "lacks 4"),
        ("search\nlevel forward\n4", "meet at 4"),
        ("search\nlevel forward\n4\nlevel forward", "no level can follow"),
        ("search\nlevel forward\n3", "wrong number of pegs"),
        ("search\nlevel forward\n14", "neither"),
        ("search\nlevel backward", "lacks 3"),
        ("search\nlevel backward\npagoda 0 1 1 0", "lacks 3"),
        ("search\nlevel backward\n3", "meet at 3"),
        ("search\nsymmetry 3 2 1 0", "does not keep"),
        ("search\nsymmetry 3 1 2 0", "no symmetry"),
        ("search\nsymmetry 0 0 2 3", "each hole once"),
    ] {
        let text = format!("{MAGIC}1\n{}\n{body}\nend\n", game.header());
        assert!(rejection(&game, &text).unwrap().contains(reason), "{body}");
    }
}

#[test]
fn false_constraints_branches_and_orders_are_rejected() {
    // It is won by 0→2 and then 3→1.
    let game = testing::problem("oo.o", ".o..", Lattice::Square);
    let fixed = "branch 0 2 1\nbranch 3 1 1";
    for (body, reason) in [
        ("", "still open"),
        ("sum 0 0 0 0", "no contradiction"),
        ("sum -1 -1 -1 -1", "no contradiction"),
        ("sum 0 0 0", "each of the 4 holes"),
        ("sum 0 0 0 0; exits 1 1", "no contradiction"),
        ("sum -1 -1 -1 -1; exits 3 1", "no contradiction"),
        ("sum 0 0 0 0; exits 4 -1", "multiplier of 0 or more"),
        ("sum 0 0 0 0; enters 4 1", "its kind"),
        ("sum 0 0 0 0; exits 10 1", "its holes"),
        ("sum 0 0 0 0; breaks f b 1", "no contradiction"),
        ("sum 0 0 0 0; breaks 0 0 1", "no contradiction"),
        ("sum 0 0 0 0; makes f 2 1", "no contradiction"),
        ("branch 0 3 1", "a jump of this board"),
        ("branch 0 2 0", "is empty"),
        ("branch 0 2 3", "is empty"),
        ("branch 2 0 1\nsum -1 0 0 0; exits 1 1", "no contradiction"),
        ("branch 0 2 2\nsum -1 0 -1 0", "no contradiction"),
        ("unordered f", "do not fix every count"),
        (&format!("{fixed}\nunordered"), "do not show"),
        (&format!("{fixed}\nunordered f f f"), "do not show"),
        (&format!("{fixed}\nunordered 4"), "not stubborn"),
        (&format!("{fixed}\nunordered 8"), "not stubborn"),
        ("branch 0 2 2\nunordered f f", "still open"),
        ("level forward", "out of place"),
    ] {
        let text = format!("{MAGIC}2\n{}\nsearch\ncounts\n{body}\nend\n", game.header());
        let rejection = rejection(&game, &text).unwrap();
        assert!(rejection.contains(reason), "{body}: {rejection}");
    }
    for (body, reason) in [
        ("counts", "out of place"),
        ("search\nlevel forward\ncounts", "lacks c"),
        ("search\nlevel forward\nc\n6\ncounts", "one start"),
        ("search\nlevel forward\nc\nlevel backward\nc\ncounts", "no jump lies between"),
    ] {
        let text = format!("{MAGIC}2\n{}\n{body}\nend\n", game.header());
        assert!(rejection(&game, &text).unwrap().contains(reason), "{body}");
    }
}

#[test]
fn symmetries_that_are_no_group_are_rejected() {
    let game = testing::problem("ooo/o.o/ooo", "any", Lattice::Square);
    let quarter_turn = "search\nsymmetry 2 5 8 1 4 7 0 3 6\nlevel forward\nend";
    let text = format!("{MAGIC}1\n{}\n{quarter_turn}", game.header());
    assert!(rejection(&game, &text).unwrap().contains("not a group"));
}

#[test]
fn the_way_that_an_editor_saves_a_certificate_does_not_matter() {
    let text = searched(&hard(), Direction::Backward);
    let saved = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    assert_eq!(rejection(&hard(), &saved), None);
    assert_eq!(rejection(&hard(), &text.replace('\n', "\r")), None);
    let newer = text.replace("proof 4", "proof 5");
    let fault = verify(&hard(), newer.as_bytes(), &Limits::default());
    assert!(matches!(fault, Err(CheckError::Newer(5))));
}

#[test]
fn a_false_reason_of_any_kind_is_an_internal_error() {
    let (won, budget) = (hard().with_any_finish(), || Budget::new(&Limits::default()));
    let weights = vec![0; won.board().hole_count()];
    for reason in [
        Reason::Class { colourings: Classes::new(won.board()).colourings() },
        Reason::Pagoda(vec![crate::PagodaProof { weights, goals: won.goals() }]),
        Reason::Counts(crate::CountsProof(
            [Item::Search { follows_survivor: false }, Item::Counts].into(),
        )),
        Reason::Search { positions: 0, direction: Direction::Forward, takes_survivor: false },
        Reason::Search { positions: 0, direction: Direction::Backward, takes_survivor: false },
    ] {
        let panic = std::panic::catch_unwind(|| confirm(&won, &reason, &budget())).unwrap_err();
        assert!(
            panic.downcast_ref::<String>().unwrap().starts_with("internal error"),
            "{reason:?}"
        );
    }
}

#[test]
fn a_limit_cuts_a_check_short() {
    let Outcome::Impossible(why) = solve(&hard(), &Limits::default()) else { panic!() };
    assert_eq!((why.kind(), why.check()), ("search", Check::Passed));
    let late = Limits { time: Some(std::time::Duration::ZERO), ..Limits::default() };
    let cramped = Limits { memory: Some(0), ..Limits::default() };
    for (limits, limit) in [(late, Limit::Time), (cramped, Limit::Memory)] {
        assert_eq!(confirm(&hard(), why.reason(), &Budget::new(&limits)), Check::CutShort(limit));
    }
}
