//! The plain reason for a lost game, and its best try.

use serde_json::json;

use crate::{run, run_in, run_with};

/// The peg on 21 is alone, and the others can be played down to one.
const STRANDED: &str = "--start .o...oo.o --target 61";

#[test]
fn the_reason_is_in_the_json_only_on_request_and_can_be_checked() {
    for command in ["solve", "solve --all", "hint"] {
        let plain = run(&format!("{command} {STRANDED} --json")).exits(1).json();
        assert!(plain["why"].is_null() && plain["best_try"].is_null(), "{plain}");
        let told = run(&format!("{command} {STRANDED} --json --why")).exits(1).json();
        assert_eq!(
            (&told["why"]["kind"], &told["why"]["holes"]),
            (&json!("cannot-clear"), &json!(["21"]))
        );
        assert_eq!(told["best_try"]["jumps"], json!([["61", "81"], ["91", "71"]]));
        assert_eq!(
            (&told["best_try"]["pegs_left"], &told["best_try"]["optimal"]),
            (&json!(2), &json!(true))
        );
    }
    run("solve --start .o...oo.o --clear 21").exits(1);
    assert!(run("solve --start oo. --json --why").exits(0).json()["why"].is_null());
    for options in ["", "--hint"] {
        let told = run_with(r#"{"start":"o.o"}"#, &format!("batch - --json --why {options}"))
            .exits(0)
            .json();
        assert_eq!(told["why"]["kind"], "no-jump");
    }
}

#[test]
fn each_kind_of_reason_comes_first_in_the_text_and_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for (problem, kind, words, rings) in [
        ("--start o.o", "no-jump", "No jump is possible.", 0),
        ("--start oo.. --target 31,41", "too-few-pegs", "There are too few pegs.", 0),
        ("--survivor 45 --target 44", "survivor-cannot-end", "The marked peg cannot end on 44.", 8),
        ("--target 45", "colouring", "The last peg cannot end on 45.", 0),
        ("--board french", "colouring", "No play can leave just one peg.", 0),
        ("--target 44,45", "colouring", "The pegs cannot end in this pattern.", 0),
        (STRANDED, "cannot-clear", "The peg on 21 can never jump or be taken.", 1),
        ("--start oo... --reach 51", "cannot-fill", "No peg can ever reach 51.", 1),
        ("--start .o...oo.o", "stuck-peg", "The peg on 21 can never jump or be taken.", 1),
        ("--start oo......oo", "two-groups", "Two separate groups of holes each keep a peg.", 4),
        (
            "--start oo. --survivor 21 --target 21",
            "no-jump",
            "No jump is possible that spares the marked peg.",
            0,
        ),
    ] {
        assert_eq!(
            run(&format!("solve {problem} --json --why")).json()["why"]["kind"],
            kind,
            "{problem}"
        );
        run_in(&folder, &format!("solve {problem} --svg why.svg"))
            .exits(1)
            .says(&format!("proof).\n{words}\n"));
        let picture = std::fs::read_to_string(folder.path().join("why.svg")).unwrap();
        let count = |class: &str| picture.matches(&format!("<circle class=\"{class}\"")).count();
        assert_eq!(count("shaded") + count("catalyst"), rings, "{problem}");
        run(&format!("hint {problem}")).exits(1).says(&format!("from here.\n{words}\n"));
    }
}

#[test]
fn the_holes_are_marked_on_the_board_and_the_formal_proof_is_one_option_away() {
    let plain =
        run("solve --start oo......oo --ascii").exits(1).says("o  X  x  .  .  .  .  y  Y  o");
    assert!(!plain.out.contains("pagoda"));
    run("solve --target 45").exits(1).says("4  A B C a B C A\n");
    run("solve --start oo... --reach 51 --formal").exits(1).says("a pagoda");
}

#[test]
fn the_hints_of_a_lost_game_lead_to_the_fewest_pegs() {
    let (game, mut played) = ("--board triangle5 --vacant 1", String::from("4-1 6-4 13-6"));
    let fewest =
        run(&format!("solve {game} --after '{played}' --fewest-pegs --json")).json()["pegs_left"]
            .clone();
    for _ in fewest.as_u64().unwrap()..11 {
        let hint = run(&format!("hint {game} --after '{played}' --target 2 --first --why --json"))
            .exits(1)
            .json();
        let [from, to] = [0, 1].map(|end| hint["best_try"]["jumps"][0][end].as_str().unwrap());
        assert_eq!(hint["best_try"]["pegs_left"], fewest);
        played += &format!(" {from}-{to}");
    }
    run(&format!("hint {STRANDED}"))
        .exits(1)
        .says("61→81  loses, but is the best try\n")
        .says("The best try leaves 2 pegs, the fewest possible.\nPlay 61→81, 91→71\n");
}
