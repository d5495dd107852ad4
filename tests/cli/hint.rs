//! `hint`, and `batch --hint`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{command, run, run_in, run_with};

/// The first `count` of the `jumps` of a result, as `--after` takes them.
fn line(result: &Value, count: usize) -> String {
    let jumps: Vec<[String; 2]> = serde_json::from_value(result["jumps"].clone()).unwrap();
    jumps.iter().take(count).map(|ends| ends.join("-")).collect::<Vec<_>>().join(",")
}

#[test]
fn the_latin_cross_is_won_only_by_jumping_sideways() {
    let result = run("hint latin-cross --json").exits(0).json();
    let expected = json!([
        { "jump": ["45", "47"], "verdict": "losing" },
        { "jump": ["45", "25"], "verdict": "winning" },
        { "jump": ["45", "65"], "verdict": "winning" },
        { "jump": ["44", "42"], "verdict": "losing" },
    ]);
    assert_eq!((&result["verdict"], &result["hints"]), (&json!("winning"), &expected));
    run("hint latin-cross --ascii").exits(0).says("45-25  wins").says("by 2 of 4 jumps");
}

#[test]
fn the_central_game_can_be_lost_with_its_fourth_jump() {
    let opening = "24-44, 54-34, 46-44";
    let lost = format!("hint --after '{opening}, 34-54, 25-45, 42-44'");
    let result = run(&format!("{lost} --json")).exits(1).json();
    let mistake = &result["mistake"];
    assert_eq!((&mistake["number"], &mistake["jump"]), (&json!(4), &json!(["34", "54"])));
    assert!(result["hints"].as_array().unwrap().iter().all(|hint| hint["verdict"] == "losing"));
    let [from, to] = [0, 1].map(|end| mistake["better"][end].as_str().unwrap());
    run(&format!("solve --after '{opening}, {from}-{to}'")).exits(0);
    run(&lost).says("Jump 4, 34→54, lost the game");
}

#[test]
fn a_game_that_never_could_be_won_blames_no_jump() {
    let game = "hint --vacant 44 --target 45 --after 46-44";
    run(game).exits(1).says("could not be won from the start");
    let result = run(&format!("{game} --json")).json();
    assert_eq!((result.get("mistake"), &result["lost_after"]), (None, &json!(0)));
}

#[test]
fn finished_games_are_told_apart() {
    run("hint --start oo. --after 11-31").exits(0).says("The game is won");
    run("hint --start .oo.o --after 31-11")
        .exits(1)
        .says("No jump is possible")
        .says("21→41 would");
}

#[test]
fn a_jump_past_the_target_is_the_mistake() {
    let game = "hint --start oo.o. --target 31,41 --after '11-31, 41-21'";
    run(game).exits(1).says("Jump 2, 41→21, was one too many");
    let mistake = json!({ "number": 2, "jump": ["41", "21"], "better": null });
    assert_eq!(run(&format!("{game} --json")).json()["mistake"], mistake);
}

#[test]
fn a_limit_gives_unknown_and_no_guess() {
    let result = run("hint --time-limit 0 --json").exits(3).json();
    assert_eq!((&result["verdict"], &result["reason"]), (&json!("unknown"), &json!("time limit")));
    assert!(result["hints"].as_array().unwrap().iter().all(|hint| hint["verdict"] == "unknown"));
}

#[test]
fn a_winning_hint_has_a_whole_solution_that_begins_with_a_winning_jump() {
    for game in ["--after '46-44, 43-45'", "--board triangle5 --vacant 1", "fireplace"] {
        let [all, first] = ["", "--first"].map(|first| {
            let result = run(&format!("hint {game} {first} --json")).exits(0).json();
            run(&format!("verify {game} --moves {}", line(&result, usize::MAX))).exits(0);
            let hints = result["hints"].as_array().unwrap().clone();
            assert!(hints.contains(&json!({ "jump": result["jumps"][0], "verdict": "winning" })));
            hints.len()
        });
        assert!(first == 1 && all > 1);
    }
    assert_eq!(run("hint --start oo. --after 11-31 --first --json").json()["jumps"], json!([]));
    let lost = run("hint latin-cross --after 45-47 --first --json").exits(1).json();
    assert_eq!((&lost["verdict"], lost.get("jumps")), (&json!("losing"), None));
    run("hint --first --time-limit 0").exits(3).says("time limit");
}

#[test]
fn the_picture_marks_each_legal_jump() {
    let marks = |arguments: &str, status| {
        let folder = tempfile::tempdir().unwrap();
        run_in(&folder, &format!("hint {arguments} --svg h.svg")).exits(status);
        let picture = std::fs::read_to_string(folder.path().join("h.svg")).unwrap();
        let picture = roxmltree::Document::parse(&picture).unwrap();
        let classes = || picture.descendants().filter_map(|node| node.attribute("class"));
        ["winning", "losing", "unknown"].map(|mark| classes().filter(|&it| it == mark).count())
    };
    assert_eq!(marks("latin-cross", 0), [2, 2, 0]);
    assert_eq!(marks("latin-cross --first", 0), [1, 0, 3]);
    // A lost game gets the picture of its reason instead.
    assert_eq!(marks("--vacant 44 --target 45", 1), [0, 0, 0]);
    assert_eq!(marks("--time-limit 0", 3), [0, 0, 4]);
    run("hint --svg h.svg --animate").refuses("no animation");
}

#[test]
fn a_stream_answers_each_line_at_once_and_keeps_what_it_has_learnt() {
    let mut stream = command("batch --hint - --json --first");
    let mut child = stream.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |question: &str| -> Value {
        writeln!(questions, "{question}").unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    // The first line too, however short and bad it is.
    assert!(ask("?")["error"].as_str().unwrap().contains("line 1"));
    let game = |target, after: &str| json!({ "vacant": "44", "target": target, "after": after });
    let opening = ask(&game("44", "").to_string());
    assert!(opening["nodes"].as_u64().unwrap() > 0);
    assert_eq!(ask(&game("45", "").to_string())["verdict"], "losing");
    assert!(ask(&game("44", "44-46").to_string())["error"].is_string());
    for count in [1, 9, 20] {
        // The position alone is enough: it need not come with the game that led to it.
        let position = run(&format!("show --after {} --json", line(&opening, count))).out;
        let answer = ask(position.trim());
        assert_eq!((&answer["verdict"], &answer["nodes"]), (&json!("winning"), &json!(0)));
        assert_eq!(answer["jumps"].as_array().unwrap().len(), 31 - count);
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_stream_keeps_boards_lattices_and_targets_apart() {
    let lines = [
        (r#"{"start":"o../.o./..."}"#, "losing"),
        (r#"{"start":"o../.o./...","lattice":"diagonal"}"#, "winning"),
        (r#"{"start":"o../.o./...","lattice":"diagonal","target":"11"}"#, "losing"),
        (r#"{"start":"o../.o./.._","lattice":"diagonal"}"#, "losing"),
    ];
    let input = lines.map(|line| line.0).join("\r\n") + "\n\n";
    let results = run_with(input.repeat(2), "batch --hint - --json").exits(0).json_lines();
    let verdicts: Vec<_> = results.iter().map(|result| &result["verdict"]).collect();
    assert_eq!(verdicts, lines.map(|line| line.1).repeat(2));
}

#[test]
fn a_batch_of_hints_has_a_table_limits_and_a_journal() {
    let games = concat!(
        r#"{"name":"open","start":".oo.o.","first":true}"#,
        "\n",
        r#"{"name":"lost","start":".oo.o.","after":"31-11"}"#
    );
    let table = run_with(games, "batch --hint -").exits(0).says("1 winning, 1 losing");
    table.says("play 21→41").says("lost by jump 1, 31→11");
    run_with("", "batch --hint - --json").exits(0);
    run("batch --hint lamp --time-limit 0").exits(3).says("time limit");
    run("batch --first").refuses("--hint");
    run("batch --hint --shortest").refuses("--shortest");

    let folder = tempfile::tempdir().unwrap();
    let resume = |options| run_in(&folder, &format!("batch lamp --output o --resume {options}"));
    resume("--hint --time-limit 0").exits(3);
    let decided = resume("--hint --json").exits(0).out;
    assert_eq!(resume("--hint --json --time-limit 0").exits(0).out, decided);
    resume("--hint --first").refuses("other options");
    resume("").refuses("other options");
}
