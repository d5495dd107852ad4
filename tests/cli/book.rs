//! `book`, and what any booklet says of other solutions.

use std::fs;

use crate::{run, run_in, run_with};

#[test]
fn a_booklet_takes_puzzles_of_any_board_and_goal() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        r#"{"name":"corner","board":"triangle5","vacant":1,"survivor":4}"#,
        r#"{"name":"scout","start":"...../ooooo/ooooo","reach":"33"}"#,
        r#"{"name":"sweeper","start":"oo.o.","clear":"11,41"}"#,
    ];
    fs::create_dir(folder.path().join("own")).unwrap();
    fs::write(folder.path().join("own/three.jsonl"), lines.join("\n")).unwrap();
    fs::write(folder.path().join("own/row.toml"), "title = '<Row>'\nstart = 'oo.o'").unwrap();
    for _ in 0..2 {
        run_in(&folder, "book own latin-cross -o b.html")
            .exits(0)
            .says("Wrote 5 puzzles to b.html");
    }
    let page = fs::read_to_string(folder.path().join("b.html")).unwrap();
    for words in [
        "Various boards: 5 puzzles",
        "<i>Triangular</i> is left, right or along a slanting row",
        "14 pegs. Leave one, anywhere.<br>The peg on 4 must be the last.<br>Jumps: triangular.",
        "10 pegs. Fill every ring.<br>Jumps: square.",
        "3 pegs. Empty every ring.",
        "<span>11→31",
        "<i>&lt;Row></i>",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(page.matches("class=\"answer\"").count(), 5);
    run_in(&folder, "book own -o b.html").refuses("b.html: exists and differs");
}

#[test]
fn a_puzzle_without_an_answer_is_named_and_no_booklet_is_written() {
    let lost = run_with("{\"start\":\"oo.\"}\n{\"start\":\"o.o\"}\n", "book - -o -").exits(1);
    assert!(lost.err.contains("line 2: this puzzle is impossible") && lost.out.is_empty());
    run_with(r#"{"start":"o.."}"#, "book - -o -").refuses("solved already");
    assert!(run("book lamp -o - --time-limit 0").exits(3).err.contains("no booklet was written"));
    run("book no-such-file.toml -o -").refuses("no-such-file.toml");
}

#[test]
fn other_solutions_are_mentioned_only_if_there_may_be_some() {
    let unique = run("generate -n 3 --pegs 7 --unique --seed 1 --book -").exits(0).out;
    assert_eq!(unique.matches("This is the only solution").count(), 3);
    assert!(!unique.contains("may work too"));
    let row = run_with(r#"{"start":"oo.o","target":"21"}"#, "book - -o -").exits(0);
    assert!(!row.says("This is the only solution.").out.contains("may work too"));
    let many = run("book normal -o -").exits(0).says("Other solutions may work too.");
    assert!(!many.out.contains("only solution"));
}
