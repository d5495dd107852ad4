use num_bigint::BigUint;
use serde_json::{Value, json};

use super::*;
use crate::check::{CountsCase, Item, Proof};
use crate::count::Natural;
use crate::error::{Error, Result};
use crate::game::{Lattice, Problem};
use crate::notation::{Labels, Notation};
use crate::outcome::Outcome;
use crate::report::Report;
use crate::runtime::Limits;
use crate::testing::{self, CENTRAL, Random, tip_to_tip};

/// The result of counting each piece.
fn counted(problem: &Problem, wanted: usize) -> Vec<Value> {
    let result = |piece: Piece| {
        let count = testing::ways(&piece.problem()).0.to_string();
        json!({ "solutions": count, "piece": piece.tag() })
    };
    split(problem, wanted, &Limits::default()).unwrap().pieces().map(result).collect()
}

fn merged(results: &[Value]) -> Result<Merged> {
    let mut merger = Merger::default();
    for result in results {
        merger.add(&result.to_string(), "here").map_err(Error::new)?;
    }
    merger.finish()
}

fn triangle() -> Problem {
    testing::problem("./oo/ooo/oooo/ooooo", "any", Lattice::Triangular)
}

#[test]
fn the_pieces_of_any_problem_add_up_to_its_count() {
    let (mut random, mut several) = (Random::new(8), 0);
    for round in 0..550 {
        random.has_networks = round >= 400;
        let problem = random.problem(16);
        let results = counted(&problem, 1 + random.below(24));
        several += usize::from(results.len() > 3);
        let count = Natural(testing::ways(&problem).0.into());
        assert_eq!(merged(&results).unwrap().solutions, Some(count), "{problem:?}");
    }
    assert!(several > 40);
}

#[test]
fn the_four_openings_of_the_central_game_are_one_and_then_three() {
    let central = testing::problem(CENTRAL, "any", Lattice::Square);
    let pieces = split(&central, 2, &Limits::default()).unwrap();
    let lines: Vec<_> = pieces.pieces().map(|piece| (piece.jumps.len(), piece.plays.0)).collect();
    assert_eq!(lines.iter().map(|(_, lines)| lines).sum::<BigUint>(), 12u8.into());
    assert!(lines.len() == 2 && lines.iter().all(|&(depth, _)| depth == 2));
}

#[test]
fn a_piece_that_ran_twice_counts_once_and_a_gap_gives_no_count() {
    let mut results = counted(&triangle(), 8);
    let stopped = json!({ "verdict": "unknown", "piece": results[2]["piece"] });
    results.extend([results[0].clone(), stopped]);
    assert_eq!(merged(&results).unwrap().solutions, Some(Natural(29_760u32.into())));
    results.drain(1..3);
    let Merged { solutions, missing, undecided, .. } = merged(&results).unwrap();
    assert_eq!((solutions, missing, undecided), (None, vec![2], vec![3]));
}

#[test]
fn foreign_altered_and_contradictory_results_are_refused() {
    let results = counted(&triangle(), 8);
    let changed = |pointer: &str, value: Value| {
        let mut result = results[0].clone();
        *result.pointer_mut(pointer).unwrap() = value;
        result
    };
    let other = testing::problem("o/.o/ooo/oooo/ooooo", "any", Lattice::Triangular);
    let claimed = json!({ "verdict": "solved", "jumps": [], "piece": results[0]["piece"] });
    for (first, reason) in [
        (vec![counted(&other, 8).remove(0)], "another problem"),
        (vec![counted(&triangle(), 20).remove(0)], "another split"),
        (vec![changed("/piece/lines", "77".into())], "altered"),
        (vec![changed("/piece/number", 99.into())], "damaged"),
        (vec![changed("/piece/format", 3.into())], "format 3"),
        (vec![changed("/piece/format", 2.into())], "case is damaged"),
        (vec![changed("/solutions", "7".into()), results[0].clone()], "contradict"),
        (vec![claimed], "do not solve it"),
    ] {
        let error = merged(&[&first, &results[1..]].concat()).unwrap_err().to_string();
        assert!(error.contains(reason), "{reason}: {error}");
    }
}

#[test]
fn pieces_that_leave_a_solution_out_are_refused_even_if_their_checksum_fits() {
    let mut pieces = Vec::from_iter(split(&triangle(), 8, &Limits::default()).unwrap().pieces());
    let all = pieces.len();
    pieces.retain(|piece| !testing::solvable(&piece.problem()));
    assert!((1..all).contains(&pieces.len()));
    let (of, split) =
        (pieces.len(), piece::checksum(&triangle(), pieces.iter().map(Piece::fingerprint)));
    let result = |(piece, number)| {
        let tag = Piece { split, number, of, ..piece }.tag();
        json!({ "verdict": "impossible", "checked": true, "piece": tag })
    };
    let error = merged(&Vec::from_iter(pieces.into_iter().zip(1..).map(result))).unwrap_err();
    assert!(error.to_string().contains("do not cover the game"), "{error}");
}

/// The result of deciding each of `pieces`, after it has been written out and read back.
fn decided(pieces: impl IntoIterator<Item = Piece>) -> Vec<Value> {
    let result = |written: Piece| {
        let piece = Piece::read(&json!(written).to_string()).unwrap().unwrap();
        assert_eq!(piece, written);
        let (problem, outcome) = (piece.problem(), piece.solve(&testing::threads(1)));
        let mut report =
            Report::of_outcome(&problem, &outcome, &Labels::new(problem.board(), Notation::Cells));
        report.tag(&piece);
        json!(report)
    };
    pieces.into_iter().map(result).collect()
}

fn cases(problem: &Problem, wanted: usize) -> Vec<Piece> {
    split_by(problem, wanted, SplitBy::Cases, &Limits::default()).unwrap().pieces().collect()
}

#[test]
fn the_cases_of_any_problem_add_up_to_the_naive_verdict() {
    let (mut random, mut several) = (Random::new(9), [0; 2]);
    for round in 0..900 {
        random.has_networks = round >= 700;
        let problem = random.problem(20);
        let (pieces, is_solvable) =
            (cases(&problem, 1 + random.below(12)), testing::solvable(&problem));
        several[usize::from(is_solvable)] += usize::from(pieces.len() > 1 && pieces[0].is_case());
        let Merged { line, checked, .. } = merged(&decided(pieces)).unwrap();
        assert_eq!((line.is_some(), checked), (is_solvable, !is_solvable), "{problem:?}");
    }
    assert!(several.iter().all(|&problems| problems >= 3), "{several:?}");
}

#[test]
fn cases_that_are_not_a_whole_tree_are_refused_even_if_their_checksum_fits() {
    let (whole, pieces) = (tip_to_tip(), cases(&tip_to_tip(), 6));
    assert!(pieces.len() > 3 && merged(&decided(pieces.clone())).unwrap().checked);
    let changes: [fn(&mut Vec<Piece>); 3] = [
        |pieces| _ = pieces.remove(1),
        |pieces| pieces[1].cube.as_mut().unwrap().case.length -= 1,
        |pieces| pieces[1].cube.as_mut().unwrap().case.bounds[0].count += 1,
    ];
    for change in changes {
        let mut pieces = pieces.clone();
        change(&mut pieces);
        let (of, split) =
            (pieces.len(), piece::checksum(&whole, pieces.iter().map(Piece::fingerprint)));
        let result = |(piece, number)| {
            let tag = Piece { split, number, of, ..piece }.tag();
            json!({ "verdict": "impossible", "checked": true, "piece": tag })
        };
        let error = merged(&Vec::from_iter(pieces.into_iter().zip(1..).map(result))).unwrap_err();
        assert!(error.to_string().contains("do not cover the game"), "{error}");
    }
}

#[test]
fn the_proof_of_a_case_passes_for_neither_the_whole_problem_nor_another_length() {
    let piece = cases(&tip_to_tip(), 8).pop().unwrap();
    let (problem, case) = (piece.problem(), piece.cube.clone().unwrap().case);
    let Outcome::Impossible(why) = piece.solve(&testing::threads(2)) else { panic!("it is lost") };
    let crate::Reason::Counts(tree) = why.reason() else { panic!("{why:?}") };
    let budget = testing::budget(1, crate::options::Options::DEFAULT);
    let passes = |case: &CountsCase| {
        let mut proof = Proof::of_case(&problem, case, &budget);
        tree.0.iter().cloned().chain([Item::End]).all(|item| proof.take(item).is_ok())
    };
    assert!(passes(&case));
    assert!(!passes(&CountsCase { bounds: Vec::new(), ..case.clone() }));
    assert!(!passes(&CountsCase { length: case.length + 1, ..case }));
}

#[test]
fn only_a_problem_that_a_short_search_leaves_open_is_split_into_cases() {
    let start =
        "o.ooo..oo/o...o..../oo......./.oo..o.oo/..o....oo/oo.o..ooo/o......oo/oo.o..o.o/o.ooooooo";
    let centre =
        "........./........./........./........./....o..../........./........./........./.........";
    for (problem, is_hard) in
        [(triangle(), false), (testing::problem(start, centre, Lattice::Square), true)]
    {
        let split = split_by(&problem, 4, SplitBy::Auto, &Limits::default()).unwrap();
        assert!(
            split.pieces().len() >= 4 && split.pieces().all(|piece| piece.is_case() == is_hard)
        );
    }
}
