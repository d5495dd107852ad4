//! The lists, labels and samples of solved games against a naive solver, one position at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::*;
use crate::count::{Wanted, count_within};
use crate::game::{Board, Lattice, MAX_SYMMETRIES, Target};
use crate::options::Options;
use crate::runtime::{Isa, Limit};
use crate::testing::{self, Random};
use crate::word::U256;
use PositionKind::*;

const KINDS: [PositionKind; 4] = [Reachable, Winning, Lost, DeadEnds];
/// Thresholds so low that a small problem has pagodas and threads.
const EAGER: Options = Options { effort_per_program: 1, batch_effort: 1, ..Options::DEFAULT };

fn everything() -> Contents {
    Contents { kinds: KINDS.into(), pegs: None, chance: true, solutions: true }
}

fn solved(problem: &Problem, contents: Contents) -> SolvedGame {
    SolvedGame::new(problem, contents, None, testing::budget(1, Options::DEFAULT)).unwrap()
}

/// Seeded problems on each lattice, and then some whose start has more symmetries than the target or the board more
/// than the start.
fn problems(seed: u64, count: usize) -> Vec<Problem> {
    let mut random = Random::new(seed);
    let mut all = Vec::from_iter((0..count).map(|_| random.problem(16)));
    for lattice in [Lattice::Square, Lattice::Triangular, Lattice::Diagonal] {
        let is_won = |it: &Problem| it.board().lattice() == lattice && testing::solvable(it);
        assert!(all.iter().any(is_won), "{lattice:?}");
    }
    for (start, target, lattice) in [
        ("./oo/ooo/oooo/ooooo", "any", Lattice::Triangular),
        ("./oo/ooo/oooo/ooooo", "o/../.../..../.....", Lattice::Triangular),
        ("./oo/ooo/oooo/ooooo", "./../.../o.../.....", Lattice::Triangular),
        ("./oo/ooo/oooo/ooooo", "./o./.../..../.....", Lattice::Triangular),
        ("o/oo/o.o/oooo/ooooo", "any", Lattice::Triangular),
        ("..o../.ooo./oo.oo/.ooo./..o..", "any", Lattice::Square),
        ("...../.ooo./.ooo./.ooo./.....", "...../...../....o/...../.....", Lattice::Square),
        ("o..o/.oo./.oo./o..o", ".o../..../..../....", Lattice::Diagonal),
        ("o.o", "o.o", Lattice::Square),
        ("o..", "oo.", Lattice::Square),
    ] {
        all.push(testing::problem(start, target, lattice));
    }
    let game = &all[count];
    let holes = Target::FinishOn(game.board().holes().skip(5).take(3).collect());
    all.push(testing::with_target(game, holes));
    all
}

/// The prospects of every reachable position.
fn naive(problem: &Problem) -> BTreeMap<Position, Prospects> {
    let mut reachable = Vec::from_iter(testing::reachable(problem));
    reachable.sort_by_key(|pegs| pegs.len());
    let mut all = BTreeMap::<Position, Prospects>::new();
    for pegs in reachable {
        let next = Vec::from_iter(problem.board().legal_jumps(pegs).map(|it| (it.0, &all[&it.1])));
        let mut winning_jumps =
            Vec::from_iter(next.iter().filter(|it| it.1.winning).map(|it| it.0));
        winning_jumps.sort();
        let mut chance = next.iter().map(|it| it.1.chance).sum::<f64>() / next.len().max(1) as f64;
        let mut solutions = next.iter().flat_map(|it| &it.1.solutions).sum();
        if problem.target().is_met_by(pegs) {
            (chance, solutions) = (1.0, Natural(1u8.into()));
        }
        let (winning, solutions) = (chance > 0.0, Some(solutions));
        all.insert(pegs, Prospects { winning, winning_jumps, chance, solutions });
    }
    all
}

fn naive_list(
    problem: &Problem,
    all: &BTreeMap<Position, Prospects>,
    selection: Selection,
) -> Vec<Position> {
    let board = problem.board();
    let is_selected = |&(&pegs, prospects): &(&Position, &Prospects)| {
        let is_symmetric = || board.symmetries()[1..].iter().any(|symmetry| symmetry.fixes(pegs));
        let is_of_kind = match selection.kind {
            Reachable => true,
            Winning => prospects.winning,
            Lost => !prospects.winning,
            DeadEnds => board.legal_jumps(pegs).next().is_none(),
        };
        is_of_kind
            && selection.pegs.is_none_or(|count| count == pegs.len())
            && (!selection.symmetric || is_symmetric())
    };
    let mut list = Vec::from_iter(all.iter().filter(is_selected).map(|(&pegs, _)| pegs));
    list.retain(|&pegs| least(problem, selection, pegs) == pegs);
    list
}

/// The one position that stands for all images of `pegs`, if `selection` counts them as one.
fn least(problem: &Problem, selection: Selection, pegs: Position) -> Position {
    let end = problem.target().holes().filter(|_| [Winning, Lost].contains(&selection.kind));
    let group = problem.board().symmetries().iter().filter(|symmetry| {
        selection.unique
            && symmetry.fixes(problem.start())
            && end.is_none_or(|it| symmetry.fixes(it))
    });
    group.map(|symmetry| symmetry.position(pegs)).min().unwrap_or(pegs)
}

fn list(game: &SolvedGame, selection: Selection, threads: usize) -> Vec<Position> {
    let budget = game.budget(&testing::threads(threads));
    let selected = Selected::new(game, selection, &budget).unwrap();
    selected.pick(&Vec::from_iter(0..selected.len()), &budget).unwrap()
}

#[track_caller]
fn assert_lists(game: &SolvedGame, all: &BTreeMap<Position, Prospects>, selection: Selection) {
    let (problem, found) = (game.problem(), list(game, selection, 2));
    assert!(found.is_sorted_by(|a, b| a.len() >= b.len()));
    let mut found = Vec::from_iter(found.into_iter().map(|it| least(problem, selection, it)));
    found.sort();
    assert_eq!(found, naive_list(problem, all, selection), "{selection:?}\n{}", problem.header());
}

#[track_caller]
fn assert_labels(found: &Prospects, expected: &Prospects) {
    assert!((found.chance - expected.chance).abs() <= 1e-12 * expected.chance);
    assert_eq!(Prospects { chance: expected.chance, ..found.clone() }, *expected);
}

/// Compares every list of `game` and the labels of all its positions.
#[track_caller]
fn assert_naive(game: &SolvedGame) {
    let all = naive(game.problem());
    for (kind, flags) in KINDS.into_iter().flat_map(|kind| (0..4).map(move |flags| (kind, flags))) {
        let (unique, symmetric) = (flags % 2 == 1, flags >= 2);
        assert_lists(game, &all, Selection { kind, pegs: None, unique, symmetric });
    }
    let found = game.look_up(&Vec::from_iter(all.keys().copied()), &testing::threads(2)).unwrap();
    for (found, expected) in found.iter().zip(all.values()) {
        assert_labels(found.as_ref().unwrap(), expected);
    }
}

#[test]
fn lists_and_labels_are_the_naive_ones_on_every_lattice_word_and_instruction_set() {
    let isas = Isa::available();
    for (round, problem) in problems(31, 150).iter().enumerate() {
        let options = [EAGER, Options { listed_from: 0, ..EAGER }, Options::DEFAULT][round / 2 % 3];
        let budget = Budget::with(&testing::threads(2), isas[round % isas.len()], options);
        let solve = if round % 5 == 0 { SolvedGame::with::<U256> } else { SolvedGame::with::<u64> };
        assert_naive(&solve(problem, everything(), None, budget).unwrap());
    }
}

#[test]
fn lists_and_labels_are_the_naive_ones_on_graphs_and_lists_of_lines() {
    let mut random = Random::new(38);
    random.has_networks = true;
    let has_few =
        |game: &Problem| game.board().group_fixing(Position::default(), MAX_SYMMETRIES).is_whole;
    for problem in (0..100).map(|_| random.problem(12)).filter(has_few) {
        assert_naive(&solved(&problem, everything()));
    }
}

#[test]
fn a_few_pegs_on_a_large_board_are_listed_and_labelled_as_they_are_naively() {
    for (side, lattice) in [(9, Lattice::Square), (12, Lattice::Square), (9, Lattice::Triangular)] {
        let board = Board::new((0..side * side).map(|i| (i % side, i / side)), lattice).unwrap();
        let cells = [(4, 2), (3, 3), (4, 3), (5, 3), (4, 4), (4, 5), (3, 5), (5, 5)];
        let start = cells.iter().flat_map(|&(x, y)| board.hole_at(x, y)).collect();
        assert_naive(&solved(&Problem::new(board, start, Target::Any).unwrap(), everything()));
    }
}

#[test]
fn a_game_that_keeps_one_kind_or_one_level_lists_and_labels_the_same() {
    let mut random = Random::new(32);
    for problem in problems(33, 40) {
        let all = naive(&problem);
        for kind in KINDS {
            let pegs = (random.below(3) > 0).then(|| random.below(problem.start().len() + 2));
            let game = solved(&problem, Contents { kinds: vec![kind], pegs, ..everything() });
            let selection = Selection { kind, pegs, unique: false, symmetric: false };
            assert_lists(&game, &all, selection);
            let (positions, budget) = (list(&game, selection, 1), game.budget(&Limits::default()));
            let selected = Selected::new(&game, selection, &budget).unwrap();
            for (found, pegs) in selected.label(&positions, &budget).unwrap().iter().zip(positions)
            {
                assert_labels(found, &all[&pegs]);
            }
        }
    }
}

#[test]
fn a_position_that_play_cannot_reach_gets_no_verdict() {
    let (mut random, mut solvable) = (Random::new(34), 0);
    for problem in problems(35, 40).iter().filter(|it| it.board().hole_count() <= 16) {
        // The one bit more makes pegs off the board.
        let every = (0..2 << problem.board().hole_count()).map(Position::from_low_limb);
        let (every, all) = (Vec::from_iter(every), naive(problem));
        let found = solved(problem, everything()).wins(&every, &Limits::default()).unwrap();
        for (pegs, found) in every.iter().zip(&found) {
            assert_eq!(
                *found,
                all.get(pegs).map(|it| it.winning),
                "{pegs:?}\n{}",
                problem.header()
            );
        }
        let other = every[1 + random.below(every.len() / 2 - 1)];
        let is_solvable = testing::solvable(&problem.continued_from(other));
        solvable += usize::from(is_solvable && !all.contains_key(&other));
    }
    assert!(solvable > 0, "some of those positions can be won, so `false` would be wrong");
}

#[test]
fn a_game_that_keeps_only_its_winning_positions_calls_none_lost() {
    let problem = testing::problem("./oo/ooo/oooo/ooooo", "any", Lattice::Triangular);
    let (all, contents) = (naive(&problem), Contents { kinds: vec![Winning], ..everything() });
    let positions = Vec::from_iter(all.keys().copied());
    let found = solved(&problem, contents).wins(&positions, &Limits::default()).unwrap();
    assert_eq!(found, Vec::from_iter(all.values().map(|it| it.winning.then_some(true))));
}

#[test]
fn counts_and_solved_games_resume_from_any_part_of_one_work_folder() {
    let mut random = Random::new(36);
    for target in ["o/../.../..../.....", "./../.../o.../.....", "./o./.../..../....."] {
        let problem = testing::problem("./oo/ooo/oooo/ooooo", target, Lattice::Triangular);
        let (folder, budget) = (tempfile::tempdir().unwrap(), || testing::budget(2, EAGER));
        let wanted = Wanted { dead_ends: true, games: true, ..Wanted::ALL };
        let counts = count_within(&problem, wanted, Some(folder.path()), &budget()).unwrap();
        let selection = Selection { kind: Lost, pegs: None, unique: false, symmetric: false };
        let in_memory = list(&solved(&problem, everything()), selection, 1);
        for _ in 0..3 {
            let game = SolvedGame::new(&problem, everything(), Some(folder.path()), budget());
            assert_naive(game.as_ref().unwrap());
            assert_eq!(list(&game.unwrap(), selection, 3), in_memory);
            for entry in fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()) {
                if entry.extension() == Some("level".as_ref()) && random.below(6) == 0 {
                    fs::remove_file(entry).unwrap();
                }
            }
            let again = count_within(&problem, wanted, Some(folder.path()), &budget());
            assert_eq!(again.unwrap(), counts);
        }
    }
}

#[test]
fn numbers_in_any_order_pick_the_positions_of_the_list() {
    let problem = testing::problem("..o../.ooo./oo.oo/.ooo./..o..", "any", Lattice::Square);
    let (game, mut random) = (solved(&problem, everything()), Random::new(37));
    let selection = Selection { kind: Reachable, pegs: None, unique: false, symmetric: false };
    let (all, budget) = (list(&game, selection, 1), game.budget(&testing::threads(3)));
    assert_eq!(BTreeSet::from_iter(all.iter().copied()), testing::reachable(&problem));
    let numbers = Vec::from_iter((0..20_000).map(|_| random.below(all.len()) as u64));
    let picked = Selected::new(&game, selection, &budget).unwrap().pick(&numbers, &budget).unwrap();
    assert_eq!(picked, Vec::from_iter(numbers.iter().map(|&number| all[number as usize])));
}

#[test]
fn the_levels_count_towards_the_memory_limit() {
    let problem = testing::problem("./oo/ooo/oooo/ooooo", "any", Lattice::Triangular);
    let bytes = solved(&problem, everything()).bytes();
    let limits = Limits { memory: Some(bytes / 2), threads: Some(1), ..Limits::default() };
    let made = SolvedGame::new(&problem, everything(), None, Budget::new(&limits));
    assert_eq!(made.unwrap_err(), Limit::Memory.into());
    let asked = solved(&problem, everything()).wins(&[problem.start()], &limits);
    assert_eq!(asked, Err(Limit::Memory.into()));
}
