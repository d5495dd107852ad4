//! `--finish-on`, `--reach`, `--survivor` and `--most-pegs`, in each command.

use crate::{run, run_in, run_with};

/// The option for a board with so many `empty` rows above so many `full` ones.
fn army(width: usize, empty: usize, full: usize) -> String {
    let rows = [vec![".".repeat(width); empty], vec!["o".repeat(width); full]];
    format!("--start {}", rows.concat().join("/"))
}

/// The jumps of a result, as `--moves` takes them.
fn moves(result: &serde_json::Value) -> String {
    format!("--moves '{}'", result["jumps"])
}

#[test]
fn a_line_to_each_goal_is_valid_for_it_and_not_for_a_harder_one() {
    let fourth_row = army(11, 5, 6);
    for (start, goal, harder) in [
        ("", "--finish-on 14,55", "--finish-on 47,55"),
        ("", "--survivor 42 --target 44", "--survivor 46 --target 44"),
        ("--board triangle5", "--survivor 4 --finish-on 1,2", "--survivor 6 --finish-on 1,2"),
        (&fourth_row, "--reach 6:10", "--reach 6:10,1:10"),
        ("", "--clear 37,47,57", "--clear 37,47,57,31,13,73,15,75"),
    ] {
        let line = moves(&run(&format!("solve {start} {goal} --json")).exits(0).json());
        run(&format!("verify {start} {goal} {line}")).exits(0);
        run(&format!("verify {start} {harder} {line}")).exits(1);
    }
    run("verify --survivor 45 --moves 46-44").exits(1).says("it takes the survivor");
}

#[test]
fn each_impossible_goal_has_a_certificate_that_is_for_it_alone() {
    let (folder, fifth_row) = (tempfile::tempdir().unwrap(), army(15, 6, 10));
    for (start, goal, kind, other) in [
        ("", "--finish-on 45,55", "class", "--finish-on 44,45,55"),
        ("", "--survivor 45", "class", "--survivor 46"),
        ("--start o/oo/ooo/oo.o/ooooo --lattice triangular", "--survivor 7", "search", ""),
        (&fifth_row, "--reach 8:15", "pagoda", "--reach 8:14"),
        ("--start oo.o.", "--reach 51,21", "pagoda", "--reach 51"),
        ("--start oo.o.", "--clear 21,31,41,51", "search", "--clear 21,31,41"),
        ("--start oo.o.", "--clear 11,21,31,41,51", "search", "--clear 21,31,41"),
    ] {
        let solve = format!("solve {start} {goal} --proof proof.txt --json");
        assert_eq!(run_in(&folder, &solve).exits(1).json()["proof"]["kind"], kind, "{goal}");
        run_in(&folder, &format!("verify {start} {goal} --proof proof.txt")).exits(0);
        run_in(&folder, &format!("verify {start} {other} --proof proof.txt")).exits(1);
        std::fs::remove_file(folder.path().join("proof.txt")).unwrap();
    }
}

#[test]
fn the_fewest_moves_depend_on_the_goal() {
    let fewest = |problem: &str| {
        let result = run(&format!("solve --shortest --json {problem}")).exits(0).json();
        assert_eq!(result["optimal"], true);
        result["moves"].as_u64().unwrap()
    };
    assert_eq!(fewest(&format!("{} --reach 34", army(5, 2, 2))), 2);
    assert_eq!(fewest("--start oo.o. --clear 11,21,31,41"), 1);
    assert_eq!(fewest("--start oo.o. --finish-on 21,51"), 1);
    assert_eq!(fewest("--start oo.o. --survivor 41"), 2);
}

#[test]
fn hints_follow_the_survivor_and_offer_no_jump_that_takes_it() {
    let hints =
        |problem: &str| run(&format!("hint --json {problem}")).exits(0).json()["hints"].clone();
    let only = |from, to| serde_json::json!([{ "jump": [from, to], "verdict": "winning" }]);
    assert_eq!(hints("--start oo.o. --after 11-31 --survivor 11"), only("31", "51"));
    assert_eq!(hints("--start oo.o. --after 11-31 --survivor 41"), only("41", "21"));
    run("hint --start oo.o. --reach 51 --after '11-31 41-21'")
        .exits(1)
        .says("31→51 would have won");
}

#[test]
fn files_and_batches_state_each_goal_as_the_options_do() {
    for (keys, options) in [
        (r#""finish_on":[14,55]"#, "--finish-on 14,55"),
        (r#""finish-on":"45","survivor":47"#, "--finish-on 45 --survivor 47"),
        (r#""reach":"44 45""#, "--reach 44,45"),
        (r#""clear":[46,45]"#, "--clear 46,45"),
        (r#""survivor":"d2","after":"46-44""#, "--survivor 46 --after 46-44"),
    ] {
        let (line, options) =
            (format!(r#"{{"vacant":44,{keys}}}"#), format!("--vacant 44 {options}"));
        let shown = run(&format!("show {options} --json")).exits(0);
        let file = run(&format!("show {options} --format toml")).exits(0).says("format = 2").out;
        for text in [&line, &shown.out, &file] {
            assert_eq!(
                run_with(text.clone(), "show - --json").exits(0).json(),
                shown.json(),
                "{text}"
            );
        }
        let verdict = run(&format!("solve {options} --json")).json()["verdict"].clone();
        assert_eq!(run_with(line, "batch - --json").exits(0).json()["verdict"], verdict);
    }
    let batch = |option| {
        run_with(r#"{"start":"oo.o."}"#, &format!("batch - --json {option}")).exits(0).json()
    };
    assert_eq!(batch("--finish-on 11,31")["verdict"], "impossible");
    assert_eq!(batch("--reach 31")["pegs_left"], 2);
    assert_eq!(batch("--survivor 41")["jumps"][1][0], "41");
}

#[test]
fn a_journal_of_one_goal_is_not_resumed_for_another() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "batch lamp --finish-on 44 -o out.jsonl").exits(0);
    run_in(&folder, "batch lamp --finish-on 44 -o out.jsonl --resume").exits(0);
    for other in ["--reach 44", "--finish-on 45", "--most-pegs", ""] {
        let resumed = run_in(&folder, &format!("batch lamp {other} -o out.jsonl --resume"));
        assert!(resumed.exits(2).err.contains("other options"));
    }
}

#[test]
fn fools_solitaire_leaves_26_pegs() {
    let line = run_with(r#"{"vacant":44,"most_pegs":true}"#, "batch - --json");
    for result in [run("solve --most-pegs --json"), line].map(|run| run.exits(0).json()) {
        assert_eq!((&result["pegs_left"], &result["optimal"]), (&26.into(), &true.into()));
    }
}

#[test]
fn a_goal_that_cannot_be_taken_is_refused_with_the_reason() {
    for (arguments, message) in [
        ("solve --survivor 44", "--survivor: no peg starts on this hole"),
        ("solve --survivor 45,46", "only one peg can be the last"),
        ("solve --survivor 46 --target 44,45", "must leave exactly one"),
        ("solve --board 16x16 --survivor 1:1", "the limit is 248"),
        ("solve --reach any", "list the holes"),
        ("solve --clear any", "list the holes that must be empty"),
        ("solve --clear 44 --reach 45", "cannot be used with"),
        ("count --clear 45", "count cannot take the goal `clear`"),
        ("solve --finish-on 11", "--finish-on: `11`"),
        ("solve --reach 44 --target 44", "cannot be used with"),
        ("solve --reach 44 --survivor 46", "cannot be used with"),
        ("solve --most-pegs --finish-on 44", "cannot be used with"),
        ("split --reach 44", "split cannot take the goal `reach`"),
        ("split --survivor 46", "split cannot take the goal `survivor`"),
        ("show --finish-on 44,47 --format pddl", "PDDL"),
    ] {
        run(arguments).refuses(message);
    }
    for (line, options, message) in [
        (r#"{"start":"oo.","target":"31","reach":"31"}"#, "", "give only one"),
        (r#"{"start":"oo.","survivor":"11"}"#, "--fewest-pegs", "cannot take the goal `survivor`"),
        (r#"{"start":"oo.","reach":"31"}"#, "--what solutions", "cannot take the goal `reach`"),
        (r#"{"start":"oo.","most_pegs":true}"#, "--shortest", "not both"),
    ] {
        run_with(line, &format!("batch - --json {options}")).exits(2).says(message);
    }
}
