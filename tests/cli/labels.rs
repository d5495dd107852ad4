//! Lines of play in other labels, and in words.

use crate::{run, run_in, run_with};

/// The first three jumps of a game, `46→44, 65→45, 57→55`, in each notation.
const OPENINGS: [(&str, &str); 7] = [
    ("numbers", "5→17, 12→10, 3→11"),
    ("numbers0", "4→16, 11→9, 2→10"),
    ("row-column", "(2,4)→(4,4), (3,6)→(3,4), (1,5)→(3,5)"),
    ("row-column0", "(1,3)→(3,3), (2,5)→(2,3), (0,4)→(2,4)"),
    ("column-row", "(4,2)→(4,4), (6,3)→(4,3), (5,1)→(5,3)"),
    ("column-row0", "(3,1)→(3,3), (5,2)→(3,2), (4,0)→(4,2)"),
    ("letters", "e→x, l→j, c→k"),
];

#[track_caller]
fn start(arguments: &str) -> String {
    run(&format!("show --json {arguments}")).exits(0).json()["start"].to_string()
}

#[test]
fn each_notation_names_the_holes_that_it_should() {
    let expected = start("--after '46-44, 65-45, 57-55'");
    let others = [
        ("letters", "x:x=ex/lj/ck"),
        ("row-column0", "13-33, 25-23, 04-24"),
        ("row-column0", "1. 1,3 -> 3,3\n2) 2, 5 to 2, 3\n3: 0 4 - 2 4"),
        ("row-column0", "[[[1,3],[3,3]], [[2,5],[2,3]], [[0,4],[2,4]]]"),
        ("row-column0", "1,3,3,3\n2,5,2,3\n0,4,2,4"),
        ("numbers", "46-44, 65-45, 57-55"),
        ("cells", "46 → 44 → 65 → 45 → 57 → 55"),
        ("row-column0", "13D 25L 04D"),
        ("cells", "46: down\n65: left\n57: down"),
        ("cells", "46 v, 65 <, 57 v"),
        ("chess", "d6d4 f5d5 e7e5"),
    ];
    for (notation, line) in OPENINGS.into_iter().chain(others) {
        assert_eq!(start(&format!("--notation {notation} --after '{line}'")), expected, "{line}");
    }
    for (notation, centre) in [("numbers", "17"), ("row-column0", "3,3"), ("letters", "x")] {
        for label in [centre, "44", "d4"] {
            assert_eq!(start(&format!("--notation {notation} --vacant {label}")), start(""));
        }
    }
    assert_eq!(start("final-score --notation numbers"), start("final-score"));
    run("show --notation row-column0 --vacant 33").refuses("--vacant '(3,3)' if they are pairs");
    assert_eq!(start("--notation row-column0 --vacant 03"), start("--vacant 47"));
    run("show --vacant 17").refuses("--notation");
    run("solve --board 6x6 --notation letters").refuses("english and the french");
}

#[test]
fn what_is_printed_in_a_notation_verifies_in_it() {
    for (notation, _) in OPENINGS {
        let problem = format!("--board french --vacant c1 --notation {notation}");
        let solved = run(&format!("solve {problem} --json")).exits(0).out;
        let text = run(&format!("solve {problem}")).exits(0).out;
        let moves: Vec<_> = text.lines().filter(|line| line.contains('→')).collect();
        for line in [solved, moves.join("\n")] {
            run_with(line, &format!("verify {problem} --moves-file -")).exits(0);
        }
    }
}

#[test]
fn a_line_in_other_labels_is_not_rejected_but_its_option_is_named() {
    for (notation, line) in OPENINGS {
        run(&format!("verify --moves '{line}'")).refuses(&format!("--notation {notation}"));
        run(&format!("hint --after '{line}'")).refuses(&format!("--notation {notation}"));
    }
    run("verify --moves '5-17, 12-10, 3-12'").refuses("--notation numbers");
    run("verify --moves '13-33, 25-23, 45-25'").refuses("--notation row-column0");
    run("verify --board triangle5 --moves 3-0").refuses("--notation numbers0");
    run("verify --moves '46 44 65 45 65 45'").refuses("no arrows");
    run("verify --moves 31-33").exits(1).says("33 is not empty");
    run("verify --notation numbers --moves '5-17, 5-17'")
        .exits(1)
        .says("no peg on 10 to jump over");
}

#[test]
fn jumps_may_be_in_words_and_a_peg_that_is_named_is_checked() {
    let after = |line: &str| format!("--board triangle5 --after '{line}'");
    for line in [
        "Peg 4 jumps over 2 to land on 1.\nPeg 6 jumps over 5 and lands in hole 4.",
        "13 moves\nMove 1: 4 to 1, remove 2. Move 2: 6 to 4, remove 5.",
        "4 -> 1 (2 removed); 6 -> 4 (5 is taken)",
        "Jump from 4 to 1, then jump from 6 into 4",
        "4 over 2 to 1, 6 jumps 5, landing at 4",
        "4 1 takes 2\n6 4 takes 5",
        "4-2-1, 6-5-4",
        "from\tto\tover\n4\t1\t2\n6\t4\t5",
        "Move 1 - 4 to 1\nMove 2 - 6 to 4",
        "#1 4-1\n#2 6-4",
        "Peg #4 jumps to #1\nPeg #6 jumps to #4 # best",
        "From hole 1 to hole 13\n4-1, 6-4",
        "From 4 to 1\nFrom 6 to 4",
        "(4,2,1) (6,5,4)",
        "from,over,to\n4,2,1\n6,5,4",
        "4 over 2, 6 takes 5",
        "4 up right, 6 left",
        "4 ↗ 6 ←",
        "4 up-right to 1, then 6 to the left",
        "> 4 1 > 6 4",
    ] {
        assert_eq!(start(&after(line)), start(&after("4-1, 6-4")), "{line}");
    }
    for line in ["4 to 1, remove 3", "Peg 4 jumps over 3 to land on 1"] {
        run(&format!("verify --board triangle5 --moves '{line}'")).exits(1).says("over 2, not 3");
    }
    for line in [
        "4 takes",
        "4 upp\n6 left",
        "4 over 2 to 1 over 3",
        "4 vaults over 2 to 1\n6 to 4",
        "4 saute 2 vers 1\n6 to 4",
    ] {
        run(&format!("verify --board triangle5 --moves '{line}'")).refuses("line 1");
    }
}

#[test]
fn results_in_any_notation_merge() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "split --pieces 2 --output pieces").exits(0);
    let results = run_in(&folder, "batch pieces --json --notation row-column0").exits(0).out;
    run_with(results, "merge -").exits(0).says("Solved");
}

#[test]
fn a_wrong_jump_is_rejected_under_its_own_number_in_any_spelling() {
    for (line, reason) in [
        ("46-44 > 65-45 > 46-44 > 43-45", "jump 3, 46-44, is illegal"),
        ("46 down, 65 left, 37 up", "jump 3, 37-up, is illegal: no jump goes up from 37"),
        ("46 over 45, 65 over 55, 47 over 46", "jump 3, 47 over 46, is illegal"),
        ("46-44, 65-45, 44-46-48", "jump 4"),
    ] {
        run(&format!("verify --moves '{line}'")).exits(1).says(reason);
    }
    // The second jump is illegal and the third is legal, but the second is not an arrow between moves.
    for line in ["13-33-53-51", "13-33-53-51 > 71-51"] {
        run(&format!("show --start oo.oo.o/....o../....... --after '{line}'")).refuses("jump 2");
    }
    run("verify --board triangle5 --moves '4 up'").refuses("add `left` or `right`");
    run("verify --moves '46-44 (31 left)'").refuses("begin a remark with #");
    run("verify --pegs 45,35 --moves '(4,5)-(2,5)'").refuses("these pairs fit no notation");
    run("verify --board hoppers --notation card --pegs 1,2 --target 3 --moves '1 right'").exits(0);
    run("verify --moves '44 <- 46'").refuses("`<` is neither a hole nor an arrow");
    assert_eq!(start("--pegs 43,44,55 --after '43^ 45>'"), start("--pegs 65"));
    run("verify --pegs 46,45,54 --moves '46 DR'").refuses("no diagonal jumps");
    assert_eq!(start("--pegs 46,45,54 --after '46 down right'"), start("--pegs 64"));
}

#[test]
fn rows_may_be_counted_from_the_bottom() {
    let diagram = "3 o o .\n2 . . o\n1 . . .\n  a b c\n";
    let target =
        |options| run_with(diagram, &format!("show - --json {options}")).json()["target"].clone();
    assert_eq!([target("--target c1"), target("--target 31")], [".../.../..o"; 2]);
    run_with(diagram, "verify - --moves 'a3-c3, c3-c1'").exits(0);
    run_with(diagram, "solve - --notation algebraic").refuses("--notation chess");
    assert_eq!(
        run_with(diagram, "show --board - --vacant c1 --json").json()["start"],
        "ooo/ooo/oo."
    );
    run_with("  1 2 3\nA o o .\nB . . o\nC . . .\n", "solve - --target A3").refuses("rulers");
    let solved = run("solve --start oo./..o/... --notation chess").exits(0);
    solved.says("a3→c3→c1").says("1  · · ·\n   a b c");
    for (problem, line) in
        [("--start oo./..o/...", "a3c3 c3c1"), ("--start o/o/./o/. --target 11", "a5-a3-a1")]
    {
        run(&format!("verify {problem} --moves '{line}'")).refuses("--notation chess");
        run(&format!("verify {problem} --moves '{line}' --notation chess")).exits(0);
        run(&format!("verify {problem} --moves '{line}' --notation algebraic")).exits(1);
    }
    // This line is legal either way up, but meets the target only one way.
    run("verify --pegs 45,46,42,43 --reach 44 --after '' --moves d6-d4").exits(0);
    run("verify --pegs 45,46,42,43 --clear 45 --moves d6-d4").refuses("--notation chess");
}

#[test]
fn a_whole_number_with_a_decimal_point_is_one_hole() {
    let show =
        |rest: &str| run(&format!("show --board triangle5 --notation numbers0 --json {rest}"));
    let expected = show("--vacant 3,4 --target 12").exits(0).json();
    assert_eq!(show("--vacant '[3.0, 4.00]' --target 12.0").exits(0).json(), expected);
    assert_eq!(show("--vacant '3, 4.' --target 12.").exits(0).json(), expected);
    let line = r#"{"board":"triangle5","notation":"numbers0","vacant":0.0,"target":12.0}"#;
    assert_eq!(run_with(line, "batch - --json").exits(0).json()["verdict"], "solved");
    show("--vacant 1.5").refuses("`1.5` is not a hole");
}

#[test]
fn numbers_in_pairs_are_not_taken_for_single_holes_unasked() {
    for pairs in ["(5,3)", "[[5,3]]", "[(5, 3)]"] {
        run(&format!("solve --board triangle5 --target '{pairs}'")).refuses("--target 13");
    }
    let target = |rest: &str| run(&format!("show {rest} --json")).exits(0).json()["target"].clone();
    assert_eq!(
        target("--board triangle5 --target '[5,3]'"),
        target("--board triangle5 --target 3,5")
    );
    assert_eq!(target("--target '(13,15)'"), target("--target 13,15"));
    run("show --board 2x3 --vacant 0,0 --notation row-column0 --finish-on '[[0,1],[1,0],[1,1]]'")
        .refuses("may be pairs or a diagram");
}
