//! Boards with no lattice: graphs, lists of lines, and their families.

use std::fs;

use serde_json::{Value, json};

use crate::{run, run_in, run_with};

const PETERSEN: &str = "--graph 'IheA@GUAo'";
/// The 21 connected graphs on five vertices.
const ORDER_5: &str =
    "D?{ DCw DC{ DEw DEk DE{ DFw DF{ DQo DQw DQ{ DUW DUw DU{ DTw DT{ DV{ D]w D]{ D^{ D~{";

/// The English board as its 38 lines in a shuffled order. Its holes have names that sort in another order.
fn english_lines() -> String {
    let is_hole = |&(x, y): &(i32, i32)| {
        x.min(y) >= 1 && x.max(y) <= 7 && ((3..=5).contains(&x) || (3..=5).contains(&y))
    };
    let mut lines = Vec::new();
    for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
        for (dx, dy) in [(1, 0), (0, 1)] {
            let line = [(x - dx, y - dy), (x, y), (x + dx, y + dy)];
            lines.extend(
                line.iter().all(is_hole).then(|| line.map(|(x, y)| name(10 * x + y)).join("-")),
            );
        }
    }
    assert_eq!(lines.len(), 38);
    fastrand::Rng::with_seed(1).shuffle(&mut lines);
    format!("--lines '{}'", lines.join(" "))
}

fn name(cell: i32) -> String {
    format!("h{}", cell * 37 % 101)
}

#[test]
fn the_english_board_as_shuffled_lines_has_the_same_verdicts_and_counts() {
    let lines = english_lines();
    for (vacant, target) in [(44, 44), (44, 41), (44, 45), (33, 36), (37, 34), (46, 13), (35, 34)] {
        let own = run(&format!("solve --vacant {vacant} --target {target} --json"));
        let game = format!("{lines} --vacant {} --target {}", name(vacant), name(target));
        assert_eq!(run(&format!("solve {game} --json")).json()["verdict"], own.json()["verdict"]);
    }
    let central = format!("{lines} --vacant {0} --target {0} --json", name(44));
    let counts =
        |mut result: Value| result.as_object_mut().unwrap().remove("seconds").map(|_| result);
    assert_eq!(counts(run(&format!("count {central}")).json()), counts(run("count --json").json()));
    assert_eq!(run(&format!("solve --shortest {central}")).json()["moves"], 18);
    assert_eq!(run(&format!("survey {lines} --json")).json()["solvable"], 21);
}

#[test]
fn a_solution_names_its_middles_and_verifies_as_text_and_as_json() {
    let game = "--graph 'D~{' --vacant 0";
    let solved = run(&format!("solve {game} --json")).exits(0);
    assert_eq!(solved.json()["over"].as_array().unwrap().len(), 3);
    run_with(solved.out, &format!("verify {game} --moves-file -")).exits(0);
    run(&format!("verify {game} --moves '1-(2)-0-(3)-1, 4 over 1 to 2'")).exits(0);
    run(&format!("verify {game} --moves '1-(2)-0, 3-(2)-1'"))
        .exits(1)
        .says("no peg on 2 to jump over");
    run(&format!("verify {game} --moves 1-0")).refuses("it may be 1-(2)-0 or 1-(3)-0 or 1-(4)-0");
    let hint = run(&format!("hint {game} --json")).json();
    assert_eq!(hint["hints"][1], json!({ "jump": ["1", "0"], "over": "3", "verdict": "winning" }));
    assert!(run("solve --json").json().get("over").is_none());
}

#[test]
fn a_certificate_states_its_graph_and_fits_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = "--graph 'a-b b-c c-d d-e' --vacant b";
    run_in(&folder, &format!("solve {path} --proof p")).exits(1);
    run_in(&folder, "verify --graph 'e-d, d-c, b-a, c-b' --vacant b --proof p").exits(0);
    let own = run_in(&folder, "verify --proof p --json").exits(0).json();
    assert_eq!((&own["edges"], &own["start"]), (&json!("a-b b-c c-d d-e"), &json!("o.ooo")));
    run_in(&folder, "verify --graph 'a-b b-c c-d d-e e-a' --vacant b --proof p")
        .exits(1)
        .says("other edges");
    for optimum in ["--shortest", "--fewest-pegs"] {
        run_in(&folder, &format!("solve {PETERSEN} {optimum} --proof q")).exits(0);
        run_in(&folder, &format!("verify {optimum} --proof q")).exits(0).says("optimal");
    }
}

#[test]
fn a_board_is_the_same_in_options_files_and_json() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("g.g6", "Cx\r\n"),
        ("g.txt", "Cx"),
        ("g.edges", "0 1\n0 2\n1 2\n2 3\n"),
        ("g.toml", "edges = [[0, 1], [0, 2], [1, 2], [2, 3]]\n"),
        ("h.toml", "graph6 = 'Cx'\nvacant = 0\n"),
        ("g.json", r#"{"edges": [[0, 1], [0, 2], [1, 2], [2, 3]], "vacant": [0]}"#),
        ("h.json", r#"{"graph": {"0": [1, 2], "2": [1, 3]}}"#),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
        for arguments in [format!("show {file}"), format!("show --graph {file}")] {
            let shown = run_in(&folder, &(arguments + " --json")).exits(0).json();
            assert_eq!(
                (&shown["edges"], &shown["start"]),
                (&json!("0-1 0-2 1-2 2-3"), &json!(".ooo")),
                "{file}"
            );
        }
    }
    let results = run_in(&folder, "batch . --survey --fewest-pegs --json").exits(0).json_lines();
    assert_eq!(results.iter().filter(|it| it["starts"].as_array().unwrap().len() == 4).count(), 5);
    let toy = "lines = [['a', 'b', 'c'], ['b', 'c', 'd']]\nvacant = 'b'\n[points]\na = [0, 0]\nb = [1.5, 0]\nc = [3, 0]\nd = [4, 1]";
    let saved = run_with(toy, "show - --format toml").exits(0).says("format = 3").says("d 4 1");
    run_with(saved.out, "solve -").exits(0).says("d→(c)→b");
}

#[test]
fn keys_of_a_users_own_that_look_like_those_of_a_graph_are_still_ignored() {
    let line = r#"{"start": "oo.", "lines": 1, "points": [3, 4], "links": ["x"], "edges": 2, "shape": "star"}"#;
    run_with(line, "solve -").exits(0);
    run_with(r#"{"edge": [[0, 1], [1, 2]], "start": "oo."}"#, "solve -")
        .refuses("did you mean `edges`");
    run_with(r#"{"edges": "0-1 1-2", "vertices": [0, 1, 2, 3]}"#, "solve -")
        .refuses("gives 4 holes");
}

#[test]
fn a_census_comes_down_a_pipe_in_order_and_survives_a_damaged_line() {
    let graphs = ORDER_5.replace(' ', "\n");
    let census = "batch - --survey --fewest-pegs --most-pegs";
    run_with(graphs.clone(), census)
        .exits(0)
        .says("13 freely solvable, 5 partly solvable, 3 not solvable");
    run_with(graphs.clone(), "batch - --survey")
        .exits(0)
        .says("13 freely solvable, 5 partly solvable");
    // One start that wins says nothing of the board's other vacancies.
    run_with(r#"{"graph6":"CU","vacant":0}"#, census).exits(0).says(": 1 solvable");
    let many = format!(">>graph6<<{graphs}\nD~\n{}", format!("{graphs}\n").repeat(40));
    let results = run_with(many, &format!("{census} --json")).exits(2).json_lines();
    assert_eq!(results.len(), 41 * 21 + 1);
    assert_eq!(results[0]["name"], "D?{");
    assert_eq!(results[0]["starts"][4], json!({ "vacant": "4", "fewest_pegs": 4, "most_pegs": 4 }));
    assert!(results[21]["error"].as_str().unwrap().contains("line 22: `D~` is damaged graph6"));
    assert_eq!(results[22]["starts"], results[0]["starts"]);
    let tiny = run_with("@\nA_\nA?\n", &format!("{census} --json")).exits(0).json_lines();
    assert_eq!(Vec::from_iter(tiny.iter().map(|it| &it["starts"][0]["fewest_pegs"])), [0, 1, 1]);
}

#[test]
fn the_shortest_graphs_are_not_taken_for_rows_of_signs() {
    for graphs in
        ["A_\n", "A?\nA_\n", "BW\nBw\n", "Bw\n", "C~\n", "D~{\n", "CF\nCU\n", ":An\n", ":Bc\n"]
    {
        let results = run_with(graphs, "batch - --survey --fewest-pegs --json").exits(0);
        assert_eq!(
            results.out.matches(r#""starts":[{"vacant":"0""#).count(),
            graphs.lines().count()
        );
    }
}

#[test]
fn a_census_resumes_and_is_told_from_other_questions() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("5.g6"), ORDER_5.replace(' ', "\n")).unwrap();
    let census = "batch 5.g6 --survey --fewest-pegs --output r.jsonl --resume";
    run_in(&folder, &format!("{census} --time-limit 0")).exits(3).says("21 unknown");
    for _ in 0..2 {
        run_in(&folder, census).exits(0).says("13 freely solvable");
    }
    run_in(&folder, "batch 5.g6 --fewest-pegs --output r.jsonl --resume").refuses("cannot resume");
}

#[test]
fn a_lattice_board_is_surveyed_for_pegs_too() {
    let starts =
        &run("survey --board triangle5 --fewest-pegs --most-pegs --json").exits(0).json()["starts"];
    assert_eq!(starts[4], json!({ "vacant": "5", "fewest_pegs": 1, "most_pegs": 10 }));
    let central = run("survey --vacant 44 --fewest-pegs --most-pegs --json").exits(0).json();
    assert_eq!(central["starts"], json!([{ "vacant": "44", "fewest_pegs": 1, "most_pegs": 26 }]));
    run("survey --board cycle7 --fewest-pegs").exits(0).says("Not solvable");
    run("solve --fewest-pegs --most-pegs").refuses("except in a survey");
}

#[test]
fn counts_up_to_symmetry_use_the_whole_group_or_are_left_out() {
    // Of the Petersen graph's 120 symmetries, 12 fix the vacancy. The complete graph has 5,040.
    let counts = run(&format!("count {PETERSEN} --vacant 0 --by-pegs --json")).json();
    assert_eq!(
        (&counts["by_pegs"][1]["reachable"], &counts["by_pegs"][1]["reachable_unique"]),
        (&json!(6), &json!(1))
    );
    let complete = "--graph 'F~~~w'";
    let counts = run(&format!("count {complete} --by-pegs --json")).exits(0);
    assert!(counts.json()["reachable"].is_number() && !counts.out.contains("unique"));
    assert!(!run(&format!("count {complete}")).out.contains("symmetry"));
    run(&format!("positions {complete} --unique")).refuses("up to 48 symmetries");
    let survey = run(&format!("survey {complete} --json")).json();
    assert_eq!((&survey["solvable"], &survey["up_to_symmetry"]), (&json!(49), &json!(false)));
    assert_eq!(
        run(&format!("survey {PETERSEN} --json")).json()["problems"].as_array().unwrap().len(),
        3
    );
}

#[test]
fn what_needs_a_lattice_says_so() {
    for command in [
        "solve --teach",
        "solve --format pddl",
        "show --format pddl --target 1",
        "play",
        "generate --symmetry mirror",
        "generate --book never.html",
    ] {
        run(&format!("{command} {PETERSEN}")).refuses("needs a board on a lattice");
    }
    run(&format!("solve {PETERSEN} --notation numbers")).refuses("only for boards on a lattice");
    run(&format!("solve {PETERSEN} --lattice square")).refuses("has no lattice");
    run(&format!("solve {PETERSEN} --vacant 10")).refuses("--vacant: `10` is not a hole");
    run("solve --points '44 0 0'").refuses("has its own points");
    run("solve --start 'IheA@GUAo'").refuses("give it as --graph");
}

#[test]
fn new_puzzles_positions_and_pieces_of_a_graph_read_back() {
    for source in [
        "generate --count 3 --seed 1 --json",
        "positions --what winning --with-pegs 3 --labels",
        "split --pieces 4",
    ] {
        let problems = run(&format!("{source} {PETERSEN}")).exits(0).out;
        let results = run_with(problems, "batch - --json").exits(0);
        assert!(results.json_lines().iter().all(|it| it["verdict"] == "solved"), "{source}");
        if source.starts_with("split") {
            run_with(results.out, "merge -").exits(0);
        }
    }
}

#[test]
fn pictures_show_each_edge_and_each_name() {
    let folder = tempfile::tempdir().unwrap();
    for command in
        ["show", "solve", "solve --animate", "hint", "survey", "solve --target Zoë --formal"]
    {
        let game = "--graph 'Zoë-b b-c c-d d-Zoë d-e' --vacant Zoë";
        assert!(run_in(&folder, &format!("{command} {game} --svg p.svg")).status < 2);
        let text = fs::read_to_string(folder.path().join("p.svg")).unwrap();
        let picture = roxmltree::Document::parse(&text).unwrap();
        let links =
            picture.descendants().find(|it| it.attribute("class") == Some("links")).unwrap();
        assert_eq!(links.attribute("d").unwrap().matches('Q').count(), 5, "{command}");
        assert!(text.contains("Zoë") && !text.contains("NaN"), "{command}");
    }
}
