//! Soundness: whatever the rules, threads and memory, the verdict is the naive solver's.

use std::time::Duration;

use super::beam::BeamSearch;
use super::fewest_pegs::fewest_pegs_within;
use super::technique::{Finding, Technique};
use super::*;
use crate::game::{Board, Direction, Hole, Jump, Lattice, Network};
use crate::options::Options;
use crate::runtime::{Isa, Limit};
use crate::testing::{self, CENTRAL, Random, threads};
use crate::word::U256;

/// The bare depth-first search, with thresholds so low that small problems use every path.
pub(super) const BARE: Options = Options {
    class: false,
    pagodas: false,
    symmetry: false,
    sleep_sets: false,
    beams: false,
    frontiers: false,
    counts: false,
    listed_from: usize::MAX,
    direction: Some(Direction::Forward),
    level_part: 8,
    cached: 200,
    first_round: 500,
    head_start: 0,
    alone_until: 0,
    patience: 1,
    counts_delay: 0,
    helper_work: 100,
    ..Options::DEFAULT
};

pub(super) const COMPLETE: Options =
    Options { class: true, pagodas: true, symmetry: true, sleep_sets: true, ..BARE };

const LISTED: Options = Options { listed_from: 0, ..COMPLETE };

/// Each rule alone, each rule left out, and all of them; from either end.
fn rule_sets() -> Vec<Options> {
    let switches: [fn(&mut Options) -> &mut bool; 7] = [
        |options| &mut options.class,
        |options| &mut options.pagodas,
        |options| &mut options.symmetry,
        |options| &mut options.sleep_sets,
        |options| &mut options.beams,
        |options| &mut options.frontiers,
        |options| &mut options.counts,
    ];
    let mut sets = vec![BARE, COMPLETE, Options { table: 64, ..COMPLETE }, LISTED];
    for switch in switches {
        for mut options in [BARE, Options { frontiers: true, ..COMPLETE }] {
            *switch(&mut options) ^= true;
            sets.push(options);
        }
    }
    let backward = |&options: &Options| Options { direction: Some(Direction::Backward), ..options };
    sets.iter().flat_map(|set| [*set, backward(set)]).chain([Options::DEFAULT]).collect()
}

fn assert_verdict(game: &Problem, solvable: bool, budget: &Budget) {
    match solve_within(game, budget) {
        Outcome::Solved(solution) => assert!(testing::wins(game, &solution.jumps), "{game:?}"),
        Outcome::Impossible(_) => assert!(!solvable, "{:?} lost {game:?}", budget.options),
        Outcome::Unknown(undecided) => panic!("{undecided:?}"),
    }
}

/// Seeded problems with their naive verdicts: as many solvable as not, and all pass the class test.
/// After so many with a plain target come as many with the other goals.
fn problems(seed: u64, count: usize, holes: usize) -> Vec<(Problem, bool)> {
    problems_of(Random::new(seed), count, holes)
}

fn problems_of(mut random: Random, count: usize, holes: usize) -> Vec<(Problem, bool)> {
    let mut found = Vec::new();
    while found.len() < 2 * count {
        let game = if found.len() < count { random.problem(holes) } else { random.question(holes) };
        let wanted = found.len() % 2 == 0;
        if !Classes::new(game.board()).goals(&game).is_empty() && testing::solvable(&game) == wanted
        {
            found.push((game, wanted));
        }
    }
    found
}

#[test]
fn the_random_problems_have_each_goal_on_each_lattice_with_each_verdict() {
    let kind = |(game, solvable): &(Problem, bool)| {
        let goal = (std::mem::discriminant(&game.target()), game.survivor().is_some());
        (goal, game.board().lattice().name(), *solvable)
    };
    let kinds: std::collections::HashSet<_> = problems(10, 200, 15).iter().map(kind).collect();
    // Five targets, and two of them with a survivor too.
    assert_eq!(kinds.len(), 7 * 3 * 2, "{kinds:?}");
}

#[test]
fn no_rule_changes_a_verdict() {
    for (game, solvable) in problems(10, 200, 15) {
        for options in rule_sets() {
            assert_verdict(&game, solvable, &testing::budget(1, options));
        }
    }
}

#[test]
fn no_rule_changes_a_verdict_on_a_graph_or_a_list_of_lines() {
    let mut random = Random::new(30);
    random.has_networks = true;
    for (index, (game, solvable)) in problems_of(random, 200, 14).into_iter().enumerate() {
        let game = testing::widened(&game, [0, 0, 0, 0, 70, 200][index / 2 % 6]);
        for options in rule_sets().into_iter().step_by(1 + game.board().hole_count() / 16) {
            assert_verdict(&game, solvable, &testing::budget(1, options));
        }
    }
}

#[test]
fn no_rule_changes_a_verdict_where_a_set_of_lines_cannot_hold_them_all() {
    // A clique has most of the lines. A few holes hang from it in a chain, and make some targets impossible.
    let (mut random, mut verdicts) = (Random::new(31), [0; 2]);
    let clique = (3..12).flat_map(|b| (3..b).map(move |a| [a, b]));
    let edges = Vec::from_iter(
        clique.chain([[0, 1], [1, 2], [2, 11], [12, 11], [12, 13]]).map(|it| it.map(Hole::new)),
    );
    let board = Board::of_network(Network::numbered(14, edges)).unwrap();
    assert!(board.lines().len() > 256);
    while verdicts.iter().any(|&count| count < 15) {
        let [start, end] = [2, 5].map(|one_in| {
            board.holes().filter(|_| random.below(one_in) == 0).collect::<Position>()
        });
        let Ok(game) = Problem::new(board.clone(), start, Target::Pattern(end)) else { continue };
        let solvable = testing::solvable(&game);
        if start.len() > end.len() + 2 && verdicts[usize::from(solvable)] < 15 {
            verdicts[usize::from(solvable)] += 1;
            rule_sets()
                .into_iter()
                .for_each(|it| assert_verdict(&game, solvable, &testing::budget(1, it)));
        }
    }
}

#[test]
fn threads_instruction_sets_and_a_tiny_table_change_no_verdict() {
    let problems = problems(11, 60, 17);
    for (isa, count) in Isa::available().into_iter().cycle().zip([1, 2, 8]) {
        for (table, frontiers) in [(256, false), (usize::MAX, false), (256, true)] {
            let options =
                Options { table, frontiers, counts: frontiers, direction: None, ..COMPLETE };
            let budget = Budget::with(&threads(count), isa, options);
            problems.iter().for_each(|(game, solvable)| assert_verdict(game, *solvable, &budget));
        }
    }
}

#[test]
fn jump_counts_that_run_out_of_memory_leave_the_verdict_to_the_search() {
    let options = Options { counts: true, ..COMPLETE };
    for (index, (game, solvable)) in problems(14, 60, 17).into_iter().enumerate() {
        let limits =
            Limits { memory: Some(200_000 + 10_000 * (index % 60)), ..threads(1 + index % 2) };
        assert_verdict(&game, solvable, &Budget::with(&limits, Isa::chosen(), options));
    }
}

#[test]
fn holes_that_no_peg_can_reach_widen_the_word_and_change_no_verdict() {
    let budgets = [COMPLETE, Options::DEFAULT].map(|options| testing::budget(2, options));
    for (index, (game, solvable)) in problems(12, 60, 16).into_iter().enumerate() {
        let game = testing::widened(&game, [70, 200][index / 2 % 2]);
        budgets.iter().for_each(|budget| assert_verdict(&game, solvable, budget));
    }
}

#[test]
fn the_fewest_pegs_are_those_of_the_naive_solver() {
    let mut random = Random::new(13);
    for round in 0..500 {
        random.has_networks = round >= 300;
        let game = random.problem(15);
        let fewest = testing::reachable(&game).iter().map(|position| position.len()).min();
        let both_ends = Options { frontiers: true, direction: None, ..COMPLETE };
        let counted = Options { counts: true, ..COMPLETE };
        for options in [Options::DEFAULT, COMPLETE, both_ends, counted, LISTED] {
            let outcome = fewest_pegs_within(&game, &testing::budget(1, options));
            let Outcome::Solved(best) = outcome else { panic!("{outcome:?}") };
            let end = best.jumps.iter().try_fold(game.start(), |pegs, &jump| pegs.play(jump));
            assert_eq!((end.map(Position::len), best.optimal), (fewest, true), "{game:?}");
        }
    }
}

#[test]
fn the_most_pegs_are_those_of_the_naive_solver() {
    let mut random = Random::new(15);
    for round in 0..600 {
        random.has_networks = round >= 400;
        let game = testing::widened(&random.problem(17), [0, 0, 70, 200][round % 4]);
        let is_dead = |pegs: &Position| game.board().legal_jumps(*pegs).next().is_none();
        let most = testing::reachable(&game).into_iter().filter(is_dead).map(Position::len).max();
        // The search from the start alone, the dead ends from the first jump on, and the usual mixture.
        // With added holes the diagram would be huge, so it is given up early.
        let diagram_nodes = if game.board().hole_count() > 17 { 16 } else { 1 << 16 };
        let listed = Options { diagram_nodes, ..COMPLETE };
        for options in [Options { diagram_nodes: 0, ..COMPLETE }, listed, Options::DEFAULT] {
            let outcome = most_pegs_within(&game, &testing::budget(1 + round % 2, options));
            let Outcome::Solved(best) = outcome else { panic!("{outcome:?}") };
            let end = best.jumps.iter().try_fold(game.start(), |pegs, &jump| pegs.play(jump));
            assert_eq!(
                (end.filter(is_dead).map(Position::len), best.optimal),
                (most, true),
                "{game:?}"
            );
        }
    }
}

#[test]
fn dead_ends_give_the_same_most_pegs_as_the_search_from_the_start_in_longer_games() {
    for name in ["triangle6", "5x5", "6x4", "hexagon3"] {
        let board = Board::named(name).unwrap();
        for hole in board.holes().step_by(5) {
            let game =
                Problem::new(board.clone(), board.full() ^ hole.into(), Target::Any).unwrap();
            let [forward, backward] = [0, 1 << 20].map(|diagram_nodes| {
                let options = Options { diagram_nodes, ..Options::DEFAULT };
                most_pegs_within(&game, &testing::budget(2, options)).best().unwrap().jumps.len()
            });
            assert_eq!(forward, backward, "{game:?}");
        }
    }
}

#[test]
fn a_target_with_as_many_pegs_as_the_start_is_met_at_once_or_never() {
    let verdict = |start, target| {
        solve(&testing::problem(start, target, Lattice::Square), &Limits::default())
    };
    assert!(matches!(verdict("o...", "o..."), Outcome::Solved(line) if line.jumps.is_empty()));
    assert!(matches!(verdict("o...", "...o"), Outcome::Impossible(_)));
    assert!(matches!(verdict("o...", ".oo."), Outcome::Impossible(_)));
}

#[test]
fn the_central_game_is_solved_and_cannot_end_on_45() {
    let centre = "__...__/__...__/......./...o.../......./__...__/__...__";
    let game = testing::problem(CENTRAL, centre, Lattice::Square);
    assert_verdict(&game, true, &Budget::new(&Limits::default()));
    let above = "__...__/__...__/...o.../......./......./__...__/__...__";
    let outcome = solve(&testing::problem(CENTRAL, above, Lattice::Square), &Limits::default());
    assert!(matches!(outcome, Outcome::Impossible(why) if why.kind() == "class"));
}

#[test]
fn beams_alone_clear_large_boards_and_find_scattered_patterns() {
    let cleared = |name, vacant| {
        let board = Board::named(name).unwrap();
        let start = board.full() ^ board.read_cells(vacant).unwrap();
        Problem::new(board, start, Target::Any).unwrap()
    };
    let patterns = ["twelve guards", "lonely cross"].map(|name| Problem::named(name).unwrap());
    for game in patterns.into_iter().chain([cleared("12x12", "6:6"), cleared("triangle12", "1")]) {
        assert!(testing::wins(&game, &by_beams(&game, 100_000_000).unwrap()));
    }
}

/// A game that is won by construction: jumps are taken back at random from `pegs` pegs.
fn played_backwards(board: Board, pegs: usize, random: &mut Random) -> (Problem, Vec<Jump>) {
    let hole = |_| board.holes().nth(random.below(board.hole_count())).unwrap();
    let goal: Position = (0..pegs).map(hole).collect();
    let (mut gaps, mut line) = (board.full() ^ goal, Vec::new());
    while let undone @ [_, ..] = &Vec::from_iter(board.legal_jumps(gaps))[..] {
        let (jump, after) = undone[random.below(undone.len())];
        line.insert(0, jump);
        gaps = after;
    }
    (Problem::new(board.clone(), board.full() ^ gaps, Target::Pattern(goal)).unwrap(), line)
}

/// The line that beams find with so much `work` from each end.
fn by_beams(game: &Problem, work: u64) -> Option<Vec<Jump>> {
    let (budget, layout) = (Budget::new(&threads(1)), Layout::<U256>::following(game));
    let task = Task::forward(&layout, game, Classes::new(game.board()).goals(game), &budget);
    let tasks = [task.clone(), task.reversed()];
    let mut beams = BeamSearch::for_each_end(&tasks, 0, 0).into_iter();
    let finding = beams.find_map(|mut beam| beam.run(work, &|| true).unwrap())?;
    let Finding::Solution(jumps) = finding else { panic!("a beam proves nothing") };
    Some(jumps)
}

#[test]
fn repaired_beams_mostly_reach_scattered_pegs_on_the_largest_boards() {
    let (mut random, mut solved) = (Random::new(16), 0);
    for round in 0..24 {
        let board = std::iter::repeat_with(|| random.board(20, 256)).find(|b| b.hole_count() > 128);
        let (game, _) = played_backwards(board.unwrap(), 1 + round % 8, &mut random);
        let line = by_beams(&game, 100_000_000).inspect(|line| assert!(testing::wins(&game, line)));
        solved += usize::from(line.is_some());
    }
    assert!(solved >= 16, "{solved}");
}

#[test]
fn a_repair_keeps_track_of_the_survivor() {
    let mut random = Random::new(17);
    for _ in 0..24 {
        let board = std::iter::repeat_with(|| random.board(11, 100)).find(|b| b.hole_count() > 60);
        let (game, line) = played_backwards(board.unwrap(), 1, &mut random);
        let Some(last) = line.last() else { continue };
        let first =
            line.iter().rfold(last.to, |at, jump| if jump.to == at { jump.from } else { at });
        let game = game.with_survivor(first).unwrap();
        let line = by_beams(&game, 500_000_000).unwrap_or_else(|| panic!("{game:?}"));
        assert!(testing::wins(&game, &line));
    }
}

#[test]
fn a_limit_gives_unknown_and_never_impossible() {
    let game = testing::problem(CENTRAL, "any", Lattice::Square);
    let stopped = Limits::default();
    stopped.monitor.stop();
    let late = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let cramped = Limits { memory: Some(0), ..Limits::default() };
    for (limits, limit) in
        [(stopped, Limit::Interrupted), (late, Limit::Time), (cramped, Limit::Memory)]
    {
        for outcome in [solve, fewest_pegs, most_pegs].map(|search| search(&game, &limits)) {
            assert!(matches!(outcome, Outcome::Unknown(undecided) if undecided.limit == limit));
        }
    }
}

#[test]
fn a_game_with_six_solutions_is_solved_while_the_far_frontier_moves() {
    let start = "___ooooo/____oo__/__o_ooo_/__o_oo._/.oooooo./_______.";
    let target = "___...../____..__/__._o.._/__._..._/...o.o.o/_______.";
    let game = testing::problem(start, target, Lattice::Square);
    assert_verdict(&game, true, &Budget::new(&threads(1)));
}

#[test]
fn a_start_with_no_empty_hole_is_lost() {
    for game in [
        testing::problem("oooo", "any", Lattice::Square),
        testing::problem("o/oo/ooo/oooo", "any", Lattice::Triangular),
    ] {
        rule_sets()
            .iter()
            .for_each(|&options| assert_verdict(&game, false, &testing::budget(1, options)));
    }
}

#[test]
fn beams_that_have_room_for_a_whole_game_grow_no_wider() {
    let game = testing::problem(".oo..o", "any", Lattice::Square);
    let (budget, layout) = (Budget::new(&threads(1)), Layout::<u64>::new(game.board()));
    let task = Task::forward(&layout, &game, game.goals(), &budget);
    let mut beams = BeamSearch::new(&task, 0, 0);
    assert_eq!(beams.run(100_000, &|| true), Ok(None));
    assert_eq!(beams.beams, 1);
}
