//! `solve --teach`.

use serde_json::Value;

use crate::{run, run_in, run_with};

/// The result of a lesson, whose stages take all its jumps and whose line `verify` accepts.
fn lesson(problem: &str) -> Value {
    let taught = run(&format!("solve {problem} --teach --json --threads 1")).exits(0);
    let result = taught.json();
    run_with(taught.out, &format!("verify {problem} --moves-file -")).exits(0);
    let jumps: u64 = stages(&result).iter().map(|stage| stage["jumps"].as_u64().unwrap()).sum();
    assert_eq!(jumps as usize, result["jumps"].as_array().unwrap().len());
    result
}

fn stages(result: &Value) -> &[Value] {
    result["stages"].as_array().unwrap()
}

#[test]
fn the_usual_boards_take_a_few_stages_and_most_are_purges() {
    let boards = [("", 8), ("--board french --vacant 37", 14), ("--board wiegleb", 16)];
    for (problem, most) in boards.into_iter().chain([("--board triangle8", 10)]) {
        let result = lesson(problem);
        let is_purge = |stage: &&Value| stage["name"].as_str().unwrap().ends_with("purge");
        let (all, purges) =
            (stages(&result).len(), stages(&result).iter().filter(is_purge).count());
        assert!(all <= most && 3 * purges > 2 * all, "{result}");
    }
}

#[test]
fn a_stage_has_its_block_and_its_catalyst() {
    let problem = "--pegs 35,34,44,54 --target 35";
    let stage = serde_json::json!({
        "name": "3-purge", "jumps": 3, "block": ["34", "44", "54"], "catalyst": ["35", "33"], "filled": []
    });
    assert_eq!(stages(&lesson(problem)), [stage]);
    run(&format!("solve {problem} --teach --ascii"))
        .exits(0)
        .says("Stage 1: 3-purge in the middle\nClears 34, 44, 54.\n")
        .says("Catalyst: the peg on 35 and the empty hole 33.\n")
        .says("5  . . @ . . . .\n4  . . # # # . .\n3  . . + . . . .\n")
        .says("Play 35-33, 54-34, 33-35\n")
        .says("Solved in 1 stage, 3 moves (3 jumps)");
    run(&format!("solve {problem} --teach --steps")).exits(0).says("3. 33→35\n");
}

#[test]
fn a_lesson_says_what_a_catalyst_is_and_keeps_each_stage_on_one_sheet() {
    let (folder, meaning) = (tempfile::tempdir().unwrap(), "A catalyst is a helper");
    run_in(&folder, "solve --teach --svg lesson.svg").exits(0).says(meaning);
    let picture = std::fs::read_to_string(folder.path().join("lesson.svg")).unwrap();
    let texts = picture.split("class=\"note\"").filter_map(|it| it.split(['>', '<']).nth(1));
    assert!(texts.collect::<Vec<_>>().join(" ").contains(meaning));
    // The second of two numbers that follow `before`, such as the height of a size.
    let second = |text: &str, before: &str| -> f64 {
        let pair = text.split_once(before).unwrap().1;
        pair.split(' ').nth(1).unwrap().split(['p', ')']).next().unwrap().parse().unwrap()
    };
    let sheet = second(&picture, "@page{size:");
    let rows: Vec<_> = picture.split("\n<g ").collect();
    let tops = rows
        .iter()
        .filter(|row| row.contains("class=\"rule\""))
        .map(|row| second(row, "translate("));
    let tops = Vec::from_iter(tops);
    // A stage is at least as tall as its heading and the English board.
    assert!(tops.iter().all(|top| top % sheet + 340.0 <= sheet), "{tops:?} {sheet}");
    assert!(tops[tops.len() - 1] > 2.0 * sheet, "{tops:?} {sheet}");
}

#[test]
fn every_goal_can_be_taught() {
    for goal in ["--survivor 4", "--finish-on 7,13", "--reach 1,2 --vacant 1,2", "--clear 11,15"] {
        lesson(&format!("--board triangle5 {goal}"));
    }
    for (objective, key) in
        [("--shortest", "moves"), ("--fewest-pegs", "pegs_left"), ("--most-pegs", "pegs_left")]
    {
        let command = format!("solve --board triangle5 --json {objective}");
        let [plain, taught] = ["", "--teach"].map(|more| run(&format!("{command} {more}")).json());
        assert_eq!((&taught[key], &taught["optimal"]), (&plain[key], &true.into()));
        assert!(!stages(&taught).is_empty());
    }
    assert!(stages(&run("solve --pegs 44 --teach --json").exits(0).json()).is_empty());
}

#[test]
fn without_a_solution_there_are_no_stages() {
    for (problem, status) in [("--board french", 1), ("--time-limit 0", 3)] {
        assert!(
            run(&format!("solve {problem} --teach --json")).exits(status).json()["stages"]
                .is_null()
        );
    }
    run("solve --teach --all").refuses("--teach");
}
