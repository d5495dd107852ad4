//! `solve`, `show`, `list` and `bench`.

use crate::{run, run_with};

/// A cross with long arms, from the tip of one to that tip: far too hard to decide within a test.
pub const ENDLESS: &str = "--start \
    ______o.o_____/______ooo_____/______ooo_____/______ooo_____/oooooooooooooo/\
    oooooooooooooo/oooooooooooooo/______ooo_____/______ooo_____/______ooo_____/______ooo_____ \
    --target 8:11";

#[test]
fn bare_solve_is_the_central_game_and_is_perfect() {
    run("solve").exits(0).says("english board of 33 holes").says("→44").says("A perfect game");
    let result = run("solve --json").exits(0).json();
    assert_eq!(result["jumps"].as_array().unwrap().len(), 31);
    assert_eq!((&result["format"], &result["optimal"]), (&1.into(), &false.into()));
}

#[test]
fn the_central_game_is_tidy_on_any_number_of_threads() {
    for threads in [1, 2, 8] {
        let result = run(&format!("solve --json --threads {threads}")).exits(0).json();
        assert!(result["moves"].as_u64().unwrap() <= 24, "{result}");
    }
}

#[test]
fn impossible_comes_with_a_way_on() {
    run("solve --board triangle5 --vacant 5 --target 5")
        .exits(1)
        .says("It can be won from the vacancy 13: try `--vacant 13`.")
        .says("The best try leaves one peg, but on 13.");
    run("solve --board triangle3").exits(1).says("No other vacancy can be won either.");
    run("solve --start oo...o").exits(1).says("leaves 2 pegs, the fewest possible");
    run("solve --start o.o").exits(1).says("No jump is possible.");
}

#[test]
fn the_central_game_cannot_end_on_45() {
    run("solve --vacant 44 --target 45").exits(1).says("Impossible").says("47, 14, 44, 74 or 41");
    assert_eq!(
        run("solve --vacant 44 --target 45 --json").exits(1).json()["proof"]["kind"],
        "class"
    );
}

#[test]
fn without_a_target_the_centre_is_tried_first() {
    for pegs in ["24,34", "54,64", "45,46", "42,43"] {
        run(&format!("solve --pegs {pegs}")).exits(0).says("A perfect game");
    }
    run("solve --pegs 37,47").exits(0).says("The last peg stands on 57");
}

#[test]
fn steps_draw_the_board_after_each_move() {
    let steps = run("solve --start oo.o --steps --ascii --notation algebraic --target b1").exits(0);
    steps.says("1. a1-c1\n   a b c d\n1  . . o o\n").says("2. d1-b1\n   a b c d\n1  . o . .\n");
}

#[test]
fn the_triangle_takes_ten_moves_from_its_corner_to_its_corner() {
    let result = run("solve --board cracker-barrel --target 1 --shortest --json").exits(0).json();
    assert_eq!((&result["moves"], &result["optimal"]), (&10.into(), &true.into()));
}

#[test]
fn fewest_pegs_is_solved_however_many_are_left() {
    let result = run("solve --start oo...o --fewest-pegs --json").exits(0).json();
    assert_eq!((&result["pegs_left"], &result["optimal"]), (&2.into(), &true.into()));
    run("solve --fewest-pegs --target 44").refuses("--target");
}

#[test]
fn the_tip_of_wieglebs_board_is_refuted_by_counts_with_a_certificate() {
    let (folder, lost) = (tempfile::tempdir().unwrap(), "--board wiegleb --vacant 15 --target 15");
    let result = run(&format!("solve {lost} --threads 1 --json")).exits(1).json();
    assert_eq!(result["proof"], serde_json::json!({ "kind": "counts" }));
    crate::run_in(&folder, &format!("solve {lost} --formal --proof proof --svg why.svg"))
        .exits(1)
        .says("Count how often each jump is made")
        .says("marked #");
    let picture = std::fs::read_to_string(folder.path().join("why.svg")).unwrap();
    assert!(picture.contains("however often each jump is made"));
    let checked = crate::run_in(&folder, &format!("verify {lost} --proof proof --json"));
    assert!(checked.exits(0).json()["cases"].as_u64() > Some(1));
}

#[test]
fn a_game_of_a_few_pegs_on_a_large_board_is_searched_little_further_than_it_reaches() {
    let game = "--board triangle22 --pegs 9,13,14,33,42,44,75,65,76 --json";
    assert_eq!(run(&format!("count {game} --what reachable")).exits(0).json()["reachable"], 267);
    for (question, status) in [("solve", 1), ("solve --fewest-pegs", 0)] {
        let result = run(&format!("{question} {game}")).exits(status).json();
        assert!(result["nodes"].as_u64().unwrap() < 1000, "{result}");
    }
}

#[test]
fn a_limit_gives_unknown_and_never_no_solution() {
    let result = run(&format!("solve {ENDLESS} --time-limit 0.05 --json")).exits(3).json();
    assert_eq!((&result["verdict"], &result["reason"]), (&"unknown".into(), &"time limit".into()));
    run(&format!("solve {ENDLESS} --time-limit 0.05")).exits(3).says("Not decided");
    let result = run("solve --board wiegleb --shortest --time-limit 0.3 --json").exits(3).json();
    assert!(result["lower_bound"].is_u64() && result["optimal"] == false, "{result}");
}

#[test]
fn after_plays_its_moves_first() {
    let result = run("solve latin-cross --after '45-25, 43-45' --json").exits(0).json();
    assert_eq!(result["jumps"].as_array().unwrap().len(), 3);
    run("solve --after '46-44, 46-44'").refuses("--after: jump 2, 46-44, is illegal");
}

#[test]
fn a_pddl_problem_gets_a_plan_in_its_own_names() {
    let problem = run("show --start oo.o. --target 21 --format pddl")
        .exits(0)
        .out
        .replace("pos-0-", "cell_4_1");
    let plan = "(jump-new-move cell_4_10 cell_4_11 cell_4_12)\n(end-move cell_4_12)\n\
                (jump-new-move cell_4_13 cell_4_12 cell_4_11)\n(end-move cell_4_11)\n\
                ; cost = 2 (general cost)\n";
    assert_eq!(run_with(problem, "solve - --format pddl").exits(0).out, plan);
}

#[test]
fn list_and_show_give_the_catalogue_as_batch_reads_it() {
    run("list").exits(0).says("12 Guards").says("cracker-barrel");
    run("show 'Football Team'").exits(0).says("Fireplace").says("15 25 35 45 55 65 75");
    let listed = run("list --json").exits(0);
    assert_eq!(listed.json_lines()[6], run("show 'the lamp' --json").json());
    run_with(listed.out, "batch -").exits(0).says("18 solved");
    let shown = run("show --board triangle3 --target 4 --json").json();
    assert_eq!(
        [&shown["start"], &shown["target"], &shown["lattice"]],
        ["./oo/ooo", "./../o..", "triangular"]
    );
}

/// A change that alters this total has altered the search, and its commit should say so.
#[test]
fn bench_repeats_its_node_total_on_one_thread() {
    let runs = [(); 2].map(|()| {
        crate::command("bench --json").stdout(std::process::Stdio::piped()).spawn().unwrap()
    });
    let [first, second] =
        runs.map(|run| crate::Run::from(run.wait_with_output().unwrap()).exits(0).json());
    assert_eq!(first["nodes"], 76_250);
    assert_eq!(first["nodes"], second["nodes"]);
}
