use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::unique::is_unique;
use super::*;
use crate::bitboard::Layout;
use crate::game::{Board, Jump, Lattice, Target};
use crate::testing::{self, Random};

fn recipe(board: &str, pegs: RangeInclusive<usize>) -> Recipe {
    Recipe { pegs: Some(pegs), ..Recipe::new(Board::named(board).unwrap(), Target::Any) }
}

fn make(recipe: &Recipe, count: usize) -> Vec<Generated> {
    let generator = Generator::new(&Recipe { count, ..recipe.clone() }, 1, &testing::threads(1));
    let made: Vec<_> = generator.unwrap().map(Result::unwrap).collect();
    for Generated { problem, solution, .. } in &made {
        assert!(testing::wins(problem, solution));
        assert!(recipe.pegs.as_ref().unwrap().contains(&problem.start().len()));
    }
    made
}

/// Every solution, in its playing order.
fn naive_solutions(problem: &Problem) -> Vec<Vec<Jump>> {
    let winning = testing::winning(problem);
    let mut lines = vec![(problem.start(), Vec::new())];
    for _ in problem.target().pegs()..problem.start().len() {
        let longer = lines.iter().flat_map(|(position, line)| {
            let next = problem.board().legal_jumps(*position);
            let next = next.filter(|(_, next)| winning.contains(next));
            next.map(move |(jump, next)| (next, [line.as_slice(), &[jump]].concat()))
        });
        lines = longer.collect();
    }
    lines.into_iter().map(|(_, line)| line).collect()
}

/// How many solutions differ by more than order or `group`. Two lines are reorderings of each other
/// if each hole sees the same jumps in the same order.
fn distinct_solutions(problem: &Problem, group: &[Symmetry]) -> usize {
    let story = |line: &[Jump], symmetry: &Symmetry| {
        let line: Vec<_> = line.iter().map(|&jump| symmetry.jump(jump)).collect();
        let at = |hole| line.iter().copied().filter(|j| j.holes().contains(hole)).collect();
        problem.board().holes().map(at).collect::<Vec<Vec<_>>>()
    };
    let least = |line: &Vec<Jump>| group.iter().map(|symmetry| story(line, symmetry)).min();
    naive_solutions(problem).iter().map(least).collect::<BTreeSet<_>>().len()
}

#[test]
fn the_test_for_one_solution_agrees_with_listing_them_all() {
    let (mut random, budget) = (Random::new(11), Budget::new(&testing::threads(1)));
    let mut problems: Vec<_> = (0..600).map(|_| random.problem(13)).collect();
    let mirrored = Recipe { symmetry: Some(StartSymmetry::Mirror), ..recipe("english", 5..=8) };
    problems.extend(make(&mirrored, 40).into_iter().map(|made| made.problem));
    let mut tally = [0; 3];
    for problem in problems.iter().filter(|p| p.start().len() <= 10 && testing::solvable(p)) {
        let (solution, group) =
            (&naive_solutions(problem)[0], problem.symmetries(&problem.goals()));
        let verdicts = [&group[..1], &group].map(|group| {
            let unique = is_unique(problem, solution, group, &budget).unwrap();
            assert_eq!(unique, distinct_solutions(problem, group) == 1, "{problem:?}");
            usize::from(unique)
        });
        tally[verdicts[0] + verdicts[1]] += 1;
    }
    assert!(tally.iter().all(|&cases| cases >= 5), "{tally:?}");
}

#[test]
fn puzzles_have_the_grade_and_the_one_solution_that_were_asked_for() {
    for (board, &(_, difficulty)) in
        ["triangle5", "english", "hexagon3", "6x6"].iter().zip(Difficulty::ALL)
    {
        let wanted = Recipe { difficulty: Some(difficulty), unique: true, ..recipe(board, 7..=10) };
        let made = make(&wanted, 3);
        assert_eq!(made.len(), 3);
        for Generated { problem, chance, .. } in made {
            let (truth, edge) = (testing::ways(&problem).1, 0.1f64.powi(difficulty as i32));
            assert!(chance.exact && (chance.value() - truth).abs() < 1e-12);
            assert!(truth <= edge && (difficulty == Difficulty::Expert || truth > 0.0999 * edge));
            assert_eq!(distinct_solutions(&problem, &problem.board().symmetries()[..1]), 1);
        }
    }
}

#[test]
fn a_sample_of_the_games_gives_about_the_true_chance() {
    let (budget, mut ratios) = (Budget::new(&testing::threads(1)), Vec::new());
    let medium = Recipe { difficulty: Some(Difficulty::Medium), ..recipe("english", 13..=13) };
    for Generated { problem, chance, .. } in make(&medium, 20) {
        let layout = Layout::<u64>::new(problem.board());
        let start = layout.pack(problem.start());
        let sampled = Chance::measure(&layout, start, Target::Any, 64, &budget).unwrap();
        ratios.extend((!sampled.exact).then(|| sampled.value() / chance.value()));
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() > 10 && (0.8..1.25).contains(&mean), "{ratios:?}");
}

#[test]
fn symmetric_starts_look_as_their_names_say() {
    type Map = fn((i32, i32)) -> (i32, i32);
    let maps: [(StartSymmetry, Map); 5] = [
        (StartSymmetry::Mirror, |(x, y)| (6 - x, y)),
        (StartSymmetry::Flip, |(x, y)| (x, 6 - y)),
        (StartSymmetry::HalfTurn, |(x, y)| (6 - x, 6 - y)),
        (StartSymmetry::Rotation, |(x, y)| (6 - y, x)),
        (StartSymmetry::Full, |(x, y)| (y, x)),
    ];
    for (kind, map) in maps {
        let made = make(&Recipe { symmetry: Some(kind), ..recipe("english", 9..=13) }, 2);
        assert_eq!(made.len(), 2);
        for Generated { problem, .. } in made {
            let cells: BTreeSet<_> =
                problem.start().iter().map(|h| problem.board().cell(h)).collect();
            assert_eq!(cells, cells.iter().copied().map(map).collect());
        }
    }
    let triangle = Board::named("triangle5").unwrap();
    let orders: Vec<_> = StartSymmetry::ALL
        .iter()
        .map(|(_, kind)| kind.group(&triangle).map_or(0, |group| group.len()))
        .collect();
    assert_eq!(orders, [2, 0, 2, 0, 3, 6]);
}

#[test]
fn a_long_game_with_many_solutions_is_turned_down_by_its_last_jumps() {
    // Counting the whole game would not fit in this memory.
    let limits = Limits { memory: Some(64 << 20), ..testing::threads(1) };
    let board = Board::named("wiegleb").unwrap();
    let start = board.full() ^ board.centre().unwrap().into();
    let problem = Problem::new(board.clone(), start, Target::Any).unwrap();
    let solution = crate::solve(&problem, &limits).best().unwrap().jumps.clone();
    let identity = &board.symmetries()[..1];
    assert_eq!(is_unique(&problem, &solution, identity, &Budget::new(&limits)), Ok(false));
}

#[test]
fn the_triangle_has_four_puzzles_with_one_vacancy() {
    assert_eq!(make(&recipe("triangle5", 14..=14), 5).len(), 4);
}

#[test]
fn puzzles_grow_on_wide_boards_and_towards_patterns() {
    let diagonal = Board::new((0..81).map(|i| (i % 9, i / 9)), Lattice::Diagonal).unwrap();
    for board in [diagonal, Board::named("15x15").unwrap()] {
        let centre = board.centre().unwrap();
        let target = Target::Pattern([centre, board.hole_at(2, 2).unwrap()].into_iter().collect());
        assert_eq!(make(&Recipe { board, target, ..recipe("english", 10..=10) }, 2).len(), 2);
    }
}

#[test]
fn puzzles_that_finish_on_some_holes_are_graded_by_those_holes() {
    let diagonal = Board::new((0..20).map(|i| (i % 5, i / 5)), Lattice::Diagonal).unwrap();
    for board in [Board::named("english").unwrap(), Board::named("triangle6").unwrap(), diagonal] {
        let holes = board.holes().step_by(4).collect();
        let wanted = Recipe {
            board,
            target: Target::FinishOn(holes),
            unique: true,
            ..recipe("english", 5..=7)
        };
        let made = make(&wanted, 5);
        assert_eq!(made.len(), 5);
        for Generated { problem, chance, .. } in made {
            assert!((chance.value() - testing::ways(&problem).1).abs() < 1e-12);
            assert_eq!(distinct_solutions(&problem, &problem.board().symmetries()[..1]), 1);
        }
        let reach = Recipe { target: Target::Reach(holes), ..wanted };
        assert!(Generator::new(&reach, 1, &testing::threads(1)).is_err());
    }
}

#[test]
fn a_puzzle_is_avoided_only_where_it_can_end_in_the_same_way() {
    let board = Board::named("triangle5").unwrap();
    let hole = |label| board.read_cells(label).unwrap();
    let wanted =
        Recipe { target: Target::Pattern(hole("1")), count: 9, ..recipe("triangle5", 14..=14) };
    let left_beside = |target| {
        let mut generator = Generator::new(&wanted, 1, &testing::threads(1)).unwrap();
        generator.avoid(&Problem::new(board.clone(), board.full() ^ hole("15"), target).unwrap());
        generator.count()
    };
    // Up to symmetry, three vacancies can finish on 1: a corner, and two on the edges.
    let targets = [Target::Pattern(hole("4")), Target::Pattern(hole("15")), Target::Any];
    assert_eq!(targets.map(left_beside), [3, 2, 2]);
}

#[test]
fn a_grade_that_runs_out_leaves_the_others_their_share() {
    // This board has one puzzle with one vacancy, and it is of medium difficulty.
    let wanted = Recipe { count: 3, ..recipe("4x4", 15..=15) };
    let grades = [Difficulty::Medium, Difficulty::Easy, Difficulty::Easy];
    let generator = Generator::graded(&wanted, &grades, 1, &testing::threads(1)).unwrap();
    assert_eq!(generator.recipes().iter().map(|recipe| recipe.count).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(generator.count(), 1);
}

#[test]
fn on_a_small_board_it_makes_every_puzzle_that_there_is() {
    let board = Board::named("4x3").unwrap();
    let least = |pegs| board.symmetries().iter().map(|it| it.position(pegs)).min().unwrap();
    let all = (1..(1 << 12) - 1).map(Position::from_low_limb).filter(|pegs| pegs.len() > 3);
    let all = all.map(|pegs| Problem::new(board.clone(), pegs, Target::Any).unwrap());
    let solvable = Vec::from_iter(all.filter(testing::solvable));
    let kinds = [(None, false), (None, true), (Some(StartSymmetry::Mirror), true)];
    for ((symmetry, unique), difficulty) in
        kinds.into_iter().flat_map(|kind| [(kind, Difficulty::Easy), (kind, Difficulty::Medium)])
    {
        let group =
            symmetry.map_or(board.symmetries()[..1].to_vec(), |it| it.group(&board).unwrap());
        let is_wanted = |problem: &&Problem| {
            let own = symmetry.map_or(group.clone(), |_| problem.symmetries(&problem.goals()));
            let chance = testing::ways(problem).1 + 1e-12;
            group.iter().all(|it| it.fixes(problem.start()))
                && (-chance.log10()).max(0.0) as usize == difficulty as usize
                && (!unique || distinct_solutions(problem, &own) == 1)
        };
        let expected =
            BTreeSet::from_iter(solvable.iter().filter(is_wanted).map(|it| least(it.start())));
        let wanted = Recipe {
            count: usize::MAX,
            difficulty: Some(difficulty),
            symmetry,
            unique,
            ..Recipe::new(board.clone(), Target::Any)
        };
        let generator = Generator::new(&wanted, 1, &testing::threads(2)).unwrap();
        assert!(generator.is_exhaustive && (symmetry.is_some() || !expected.is_empty()));
        let made = BTreeSet::from_iter(generator.map(|it| least(it.unwrap().problem.start())));
        assert_eq!(made, expected, "{wanted:?}");
    }
}

#[test]
fn on_a_larger_board_it_makes_every_symmetric_puzzle_that_there_is() {
    let board = Board::named("english").unwrap();
    let orbits = start_symmetry::orbits(&board, board.symmetries());
    let pattern = |bits: usize| {
        let chosen = orbits.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
        chosen.fold(Position::default(), |pegs, (_, &orbit)| pegs | orbit)
    };
    let is_solvable = |&pegs: &Position| {
        testing::solvable(&Problem::new(board.clone(), pegs, Target::Any).unwrap())
    };
    let patterns =
        (0..1 << orbits.len()).map(pattern).filter(|pegs| (4..=13).contains(&pegs.len()));
    let expected = BTreeSet::from_iter(patterns.filter(is_solvable));
    let made =
        make(&Recipe { symmetry: Some(StartSymmetry::Full), ..recipe("english", 4..=13) }, 1000);
    assert!(expected.len() > 1, "{expected:?}");
    assert_eq!(BTreeSet::from_iter(made.iter().map(|it| it.problem.start())), expected);
}
