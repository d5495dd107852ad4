//! `survey`.

use std::fs;

use serde_json::json;

use crate::{run, run_in, run_with};

#[test]
fn each_pair_of_the_triangle_takes_the_moves_that_solve_proves() {
    let survey = run("survey --board triangle5 --shortest --json").exits(0).json();
    assert_eq!([&survey["solvable"], &survey["unproved"]], [12, 0]);
    let problems = survey["problems"].as_array().unwrap();
    let solved: Vec<_> = problems.iter().filter(|pair| pair["verdict"] == "solved").collect();
    let line = |pair: &&serde_json::Value| {
        format!(
            "{}\n",
            json!({ "board": "triangle5", "vacant": pair["vacant"], "target": pair["target"] })
        )
    };
    let lines: String = solved.iter().map(line).collect();
    let results = run_with(lines, "batch - --shortest --json").exits(0).json_lines();
    assert_eq!(results.len(), 12);
    for (pair, result) in solved.iter().zip(results) {
        assert_eq!([&pair["moves"], &pair["optimal"]], [&result["moves"], &json!(true)]);
    }
}

#[test]
fn the_fewest_moves_are_in_the_text_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let survey = run_in(&folder, "survey --board triangle5 --vacant 5 --shortest --svg map.svg");
    survey.exits(0).says("Can finish on: 13 in 11\n").says("proved to be the fewest");
    let picture = fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(picture.contains(">11</text>") && picture.contains("Vacancy 5: best 11"));
    run("survey --start .o. --shortest").exits(0).says("Can finish on: 21 in 0\n");
}

#[test]
fn at_a_limit_a_pair_has_bounds_and_is_not_optimal() {
    let options = "survey --vacant 44 --shortest --threads 1 --memory-limit 200K";
    let survey = run(&format!("{options} --json")).exits(3).json();
    let problems = survey["problems"].as_array().unwrap();
    let open: Vec<_> = problems.iter().filter(|pair| pair["optimal"] == false).collect();
    assert!(!open.is_empty() && survey["unproved"] == open.len());
    assert_eq!(survey["reason"], "memory limit");
    for pair in open {
        assert_eq!(pair["verdict"], "unknown");
        assert!(pair["lower_bound"].as_u64().unwrap() < pair["moves"].as_u64().unwrap());
    }
}

#[test]
fn a_survey_refuses_the_goals_that_it_would_ignore() {
    for option in ["--finish-on", "--reach", "--survivor"] {
        run(&format!("survey {option} 46")).refuses(&format!("{option}: a survey"));
    }
    let file = |goal: &str| format!(r#"{{"start": "oo.o.", "{goal}": "11"}}"#);
    for goal in ["reach", "survivor"] {
        run_with(file(goal), "survey -").refuses(&format!("cannot take the goal `{goal}`"));
    }
    let [listed, single] = ["finish_on", "target"].map(|goal| run_with(file(goal), "survey -"));
    assert_eq!(listed.exits(0).says("Can finish on: 21, 51").out, single.out);
}
