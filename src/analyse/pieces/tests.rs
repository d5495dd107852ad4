use num_bigint::BigUint;
use serde_json::{Value, json};

use super::*;
use crate::count::Natural;
use crate::error::{Error, Result};
use crate::game::{Lattice, Problem};
use crate::runtime::Limits;
use crate::testing::{self, CENTRAL, Random};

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
        (vec![changed("/piece/format", 2.into())], "format 2"),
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
