//! Soundness: no row cuts off a real line, and verdicts, orders and programs are those of naive code.

use std::collections::BTreeSet;

use microlp::{ComparisonOp, OptimizationDirection};
use proptest::proptest;

use super::contradiction::Contradiction;
use super::order::{Order, order};
use super::simplex::Step;
use super::*;
use crate::bitboard::Layout;
use crate::check::{CheckError, Constraint, Proof};
use crate::game::{Board, Jump, Position, Problem, Symmetry, positions};
use crate::options::Options;
use crate::prune::Classes;
use crate::runtime::Isa;
use crate::testing::{self, Random};

/// Random jumps from the start of `game`, which may stop early.
fn random_line(game: &Problem, random: &mut Random) -> Vec<Jump> {
    let (mut pegs, mut line) = (game.start(), Vec::new());
    while let legal @ [_, ..] = &game.board().legal_jumps(pegs).collect::<Vec<_>>()[..]
        && (line.is_empty() || random.below(20) > 0)
    {
        let (jump, next) = legal[random.below(legal.len())];
        line.push(jump);
        pegs = next;
    }
    line
}

/// A constraint of any kind, on a small or a large region, with the pegs of `start` or of `end`.
fn random_constraint(
    board: &Board,
    [start, end]: [Position; 2],
    random: &mut Random,
) -> Constraint {
    let (jump, odds) = (board.jumps()[random.below(board.jumps().len())], 1 + random.below(6));
    let near = if random.below(2) == 0 { jump.holes() } else { board.full() };
    let region: Position = near.iter().filter(|_| random.below(odds + 1) > 0).collect();
    let pegs = region & [start, end][random.below(2)];
    [
        Constraint::Exits(region),
        Constraint::Breaks { region, pegs },
        Constraint::Makes { region, pegs },
    ][random.below(3)]
}

fn model(board: &Board, start: Position, goals: &[Position], width: usize) -> Model {
    let identity = [Symmetry::identity(board.hole_count())];
    Model::new(board, Edges::new(board, start, goals, &identity, [1, width], 1))
}

/// What the search finds by itself; nothing for a problem that needs no search or a long one.
fn counted(game: &Problem, budget: &Budget) -> Option<Finding> {
    let (layout, goals) =
        (Layout::<u64>::new(game.board()), Classes::new(game.board()).goals(game));
    (game.start().len() > game.target().pegs()).then_some(())?;
    let mut workers = vec![BranchAndCut::new(&Task::forward(&layout, game, goals, budget))?];
    workers.extend(Vec::from_iter((1..budget.threads()).map(|_| workers[0].helper())));
    // The workers take single steps in a random order, which tries many more schedules than real threads would. A
    // search that may give cases up can go on for ever.
    let mut random = Random::new(game.start().len() as u64);
    (0..if budget.options.order_steps == 1 { 300 } else { 30_000 }).find_map(|_| {
        let worker = &mut workers[random.below(budget.threads())];
        worker.credit = Credit::default();
        worker.run(1, &|| true).unwrap()
    })
}

fn is_accepted(game: &Problem, items: &[Item]) -> bool {
    let (board, budget) = (game.board(), testing::budget(1, Options::DEFAULT));
    let colourings =
        Classes::new(board).colourings().into_iter().map(|it| Item::colouring(it, board));
    let mut proof = Proof::of(game, &budget);
    match colourings.chain(items.to_vec()).chain([Item::End]).try_for_each(|item| proof.take(item))
    {
        Ok(()) => true,
        Err(CheckError::Rejected { .. }) => false,
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn every_row_holds_for_the_counts_of_random_lines() {
    let (mut random, mut tight) = (Random::new(30), [0; 3]);
    for round in 0..800 {
        random.has_networks = round >= 600;
        let game = random.problem(36);
        let (board, line) = (game.board(), random_line(&game, &mut random));
        let played = positions(game.start(), &line);
        if line.is_empty() {
            continue;
        }
        let model = model(board, game.start(), &played[line.len()..], [0, 4, 30][round % 3]);
        let (first, start) = (model.edges.start.1.len(), model.edges.start.0);
        let last = first + model.edges.length();
        assert_eq!(start, played[first]);
        let made = |jump| line[first..last].iter().filter(|&made| made == jump).count() as u8;
        let crossed = model.edges.ends.iter().map(|end| u8::from(end.0 == played[last]));
        let counts: Vec<_> = board.jumps().iter().map(made).chain(crossed).collect();
        assert!(model.is_met_by(&counts, &model.bounds()), "{game:?} {line:?}");
        let values: Vec<_> = counts.into_iter().map(f64::from).collect();
        for _ in 0..100 {
            let constraint = random_constraint(board, [start, played[last]], &mut random);
            let row = model.inequality(constraint);
            assert!(row.surplus(&values) >= 0.0, "{constraint} {game:?} {line:?}");
            let kind = match constraint {
                Constraint::Exits(_) => 0,
                Constraint::Breaks { .. } => 1,
                Constraint::Makes { .. } => 2,
            };
            tight[kind] += usize::from(row.floor > 0 && row.surplus(&values) == 0.0);
        }
    }
    assert!(tight.iter().all(|&rows| rows > 500), "{tight:?}");
}

#[test]
fn alone_it_gives_the_naive_verdict_with_a_proof_that_passes() {
    let (mut random, mut solved, mut words) = (Random::new(31), 0, String::new());
    let all = Isa::available();
    for round in 0..4500 {
        random.has_networks = round >= 3000;
        // Some are too large for the naive solver, and have the larger trees.
        let game = random.problem(if round % 5 == 0 { 36 } else { 18 });
        let (ends, order_steps) = ([[0, 0], [16, 4]][round % 2], [1, 3000, 3000][round % 3]);
        let options = Options { counted_ends: ends, order_steps, ..Options::DEFAULT };
        let budget = Budget::with(
            &testing::threads([1, 1, 2, 5][round / 7 % 4]),
            all[round / 6 % all.len()],
            options,
        );
        match counted(&game, &budget) {
            Some(Finding::Solution(line)) => {
                assert!(testing::wins(&game, &line), "{game:?}");
                solved += 1;
            }
            Some(Finding::Counted(items)) => {
                assert!(game.board().hole_count() > 18 || !testing::solvable(&game), "{game:?}");
                assert!(is_accepted(&game, &items), "{game:?}");
                for item in items {
                    let mut line = Vec::new();
                    item.write(game.board(), &mut line).unwrap();
                    let line = str::from_utf8(&line).unwrap().trim_end();
                    assert_eq!(Item::parse(line, game.board()).as_ref(), Ok(&item));
                    words += line;
                }
            }
            _ => {}
        }
    }
    assert!(solved > 500, "{solved}");
    for word in ["symmetry", "branch", "exits", "breaks", "makes", "unordered"] {
        assert!(words.contains(word), "no proof has `{word}`");
    }
}

#[test]
fn a_proof_passes_for_no_start_that_can_be_won() {
    let (mut random, mut tried) = (Random::new(32), 0);
    let budget =
        testing::budget(1, Options { counted_ends: [0, 0], symmetry: false, ..Options::DEFAULT });
    for _ in 0..1500 {
        let game = random.problem(15);
        let Some(Finding::Counted(items)) = counted(&game, &budget) else { continue };
        let lines = game.board().jumps().iter().map(|jump| jump.holes());
        for change in
            lines.clone().flat_map(|a| lines.clone().step_by(2).map(move |b| a ^ b)).step_by(5)
        {
            let start = game.start() ^ change;
            if start.len() == game.start().len() && testing::solvable(&game.continued_from(start)) {
                assert!(!is_accepted(&game.continued_from(start), &items), "{game:?} {start:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 300, "{tried}");
}

#[test]
fn a_proof_is_rejected_with_a_multiplier_altered_or_a_case_missing() {
    let game = testing::tip_to_tip();
    let board = game.board();
    let Some(Finding::Counted(items)) = counted(&game, &testing::budget(1, Options::DEFAULT))
    else {
        panic!("no counts fit")
    };
    assert!(is_accepted(&game, &items));
    let tree = items.iter().position(|item| *item == Item::Counts).unwrap() + 1;
    assert!(items.len() > tree + 10);
    for at in tree..items.len() {
        let with = |new: &[Item]| [&items[..at], new, &items[at + 1..]].concat();
        assert!(!is_accepted(&game, &with(&[])));
        assert!(!is_accepted(&game, &with(&[Item::Unordered(vec![board.full()])])));
        if let Item::Sum { weights, constraints } = &items[at] {
            let (mut heavier, mut stronger) = (weights.clone(), constraints.clone());
            heavier[22] = i32::MAX;
            stronger.push((Constraint::Exits(board.read_cells("55").unwrap()), u32::MAX));
            for (weights, constraints) in
                [(heavier, constraints.clone()), (weights.clone(), stronger)]
            {
                assert!(!is_accepted(&game, &with(&[Item::Sum { weights, constraints }])));
            }
        }
    }
}

#[test]
fn sixteen_threads_lose_no_case() {
    let game = testing::tip_to_tip();
    for helper_work in [1, 1000, 100_000] {
        let options = Options { helper_work, alone_until: 0, counts_delay: 0, ..Options::DEFAULT };
        let outcome = crate::solve::solve_within(&game, &testing::budget(16, options));
        assert!(matches!(outcome, crate::Outcome::Impossible(why) if why.check().has_passed()));
    }
}

#[test]
fn an_order_is_found_exactly_where_trying_all_of_them_finds_one() {
    fn has_order(pegs: Position, left: &[Jump], seen: &mut BTreeSet<Vec<Jump>>) -> bool {
        let mut first = |at: usize| {
            let rest = [&left[..at], &left[at + 1..]].concat();
            pegs.play(left[at])
                .is_some_and(|next| seen.insert(rest.clone()) && has_order(next, &rest, seen))
        };
        left.is_empty() || (0..left.len()).any(&mut first)
    }
    let (mut random, mut verdicts) = (Random::new(33), [0; 2]);
    let budget = testing::budget(1, Options::DEFAULT);
    for _ in 0..1500 {
        let game = random.problem(25);
        let (board, mut jumps) = (game.board(), random_line(&game, &mut random));
        if !jumps.is_empty() && random.below(2) == 0 {
            let at = random.below(jumps.len());
            jumps[at] = board.jumps()[random.below(board.jumps().len())];
        }
        jumps.sort_unstable();
        let expected = has_order(game.start(), &jumps, &mut BTreeSet::new());
        match order(board, game.start(), &jumps, usize::MAX, &budget).unwrap().0 {
            Order::Found(mut line) => {
                assert!(line.iter().try_fold(game.start(), |pegs, &j| pegs.play(j)).is_some());
                line.sort_unstable();
                assert_eq!(line, jumps);
            }
            Order::None(_) => assert!(!expected, "{game:?} {jumps:?}"),
            Order::Open => panic!("there was no limit"),
        }
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

proptest! {
    #![proptest_config(testing::seeded(150))]

    /// Rows and bounds come one at a time, so each program starts from the last one's basis.
    #[test]
    fn a_program_is_feasible_exactly_where_an_lp_library_says_so(game in testing::problems(25), seed: u64) {
        let (board, mut random) = (game.board(), Random::new(seed));
        let line = random_line(&game, &mut random);
        let ends = [game.start(), positions(game.start(), &line)[line.len()]];
        proptest::prop_assume!(!line.is_empty());
        let model = model(board, ends[0], &ends[1..], 4);
        let prices = Branching::new(&model, &ends[1..]).prices(&mut fastrand::Rng::with_seed(seed));
        let mut program = Program::new(prices, &model.equations, Isa::chosen());
        let mut bounds = model.bounds();
        for _ in 0..40 {
            let is_feasible = matches!(program.run(10_000).0, Step::Feasible);
            let mut lp = microlp::Problem::new(OptimizationDirection::Minimize);
            let variables: Vec<_> = bounds.iter().map(|b| lp.add_var(0.0, (b[0].into(), b[1].into()))).collect();
            for row in &program.rows {
                let terms = row.terms.iter().map(|&(v, entry)| (variables[v as usize], entry.into()));
                let sign = if row.constraint.is_some() { ComparisonOp::Ge } else { ComparisonOp::Eq };
                lp.add_constraint(terms, sign, row.floor.into());
            }
            assert_eq!(is_feasible, lp.solve().is_ok());
            if !is_feasible {
                assert!(Contradiction::new(&model, &program.rows, program.multipliers(), &bounds).is_some());
                break;
            }
            assert!(program.rows.iter().all(|row| row.surplus(program.values()) > -1e-5));
            program.drop_loose_rows();
            program.add(vec![model.inequality(random_constraint(board, ends, &mut random))]);
            let variable = random.below(bounds.len());
            let [least, most] = &mut bounds[variable];
            if random.below(4) == 0 { *least = (*least + 1).min(*most) } else { *most = *least }
            program.bound(variable, bounds[variable].map(f64::from));
        }
    }
}
