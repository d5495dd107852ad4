//! Diagrams that could be taken for another problem than the one meant.

use std::fs;

use serde_json::Value;

use crate::{Run, run, run_in, run_with};

const CENTRAL: &str = "__ooo__/__ooo__/ooooooo/ooo.ooo/ooooooo/__ooo__/__ooo__";
const MIDGAME: &str = "__.oo__/__o.o__/oo..ooo/o.ooo.o/ooooooo/__ooo__/__oo.__";
const CENTRE: &str = "__...__/__...__/......./...o.../......./__...__/__...__";
const CROSS: &str = "__...__/__.o.__/..ooo../...o.../...o.../__...__/__...__";
const STAR: &str = "      o\n     o o\no o o o o o o\n o o o o o o\n  o o o o o\n \
                    o o o o o o\no o o o o o o\n     o o\n      o\n";

/// A `native` diagram on several lines, in the three `signs`, with `between` after each.
fn drawn(native: &str, signs: &str, between: &str) -> String {
    let sign = |c| signs.chars().nth("o._".find(c).unwrap()).unwrap().to_string();
    let row = |row: &str| row.chars().map(sign).collect::<Vec<_>>().join(between) + "\n";
    native.split('/').map(row).collect()
}

fn beside(left: &str, gap: &str, right: &str) -> String {
    left.lines().zip(right.lines()).map(|(left, right)| format!("{left}{gap}{right}\n")).collect()
}

/// The start and the target that `text` reads as, with a space between them.
#[track_caller]
fn shown(text: &str, options: &str) -> String {
    let run = run_with(text, &format!("show - --json {options}")).exits(0);
    assert_eq!(run.err, "");
    let puzzle = run.json();
    [&puzzle["start"], &puzzle["target"]].map(|it| it.as_str().unwrap()).join(" ")
}

/// The first `--symbols` that the refusal of `text` advises, as it stands in the message.
#[track_caller]
fn advice(text: &str) -> String {
    let err = run_with(text, "show -").exits(2).err;
    let rest = err.split_once("--symbols ").expect(&err).1;
    let closing = rest.match_indices('\'').nth(1).filter(|_| rest.starts_with('\''));
    let end = closing.map_or(rest.find(' ').unwrap(), |(at, _)| at + 1);
    format!("--symbols {}", &rest[..end])
}

fn verdicts(run: &Run) -> String {
    let verdict = |result: &Value| result["verdict"].as_str().unwrap_or("error").to_owned();
    run.json_lines().iter().map(verdict).collect::<Vec<_>>().join(" ")
}

#[test]
fn signs_used_both_ways_are_refused_if_only_the_other_way_has_a_jump() {
    for signs in ["210", "·o ", "·O#", ".O ", "012", "○● "] {
        let text = drawn(CENTRAL, signs, " ");
        assert_eq!(shown(&text, &advice(&text)), format!("{CENTRAL} any"), "{signs}");
    }
}

#[test]
fn signs_with_a_custom_are_read_in_silence_and_others_are_asked_about() {
    for (native, signs) in [(CROSS, "o· "), (CENTRAL, "120")] {
        assert_eq!(shown(&drawn(native, signs, " "), ""), format!("{native} any"));
    }
    let signed = drawn(MIDGAME, "1m0", " ").replace('m', "-1");
    assert_eq!(shown(&signed, ""), format!("{MIDGAME} any"));
    run_with(drawn(MIDGAME, "120", " "), "solve -").refuses("--symbols 120 if `1` is a peg");
    for lost in ["o..o", "●··●", "1001"] {
        assert_eq!(run_with(lost, "solve -").exits(1).err, "");
    }
}

#[test]
fn a_blank_is_never_silently_the_missing_vacancy() {
    for signs in ["*  ", "o _", "x #", "* .", "o ."] {
        for between in ["", " ", ","] {
            let text = drawn(CENTRAL, signs, between);
            run_with(text.clone(), "solve -").refuses("blank");
        }
    }
    let text = drawn(CENTRAL, "*  ", " ");
    assert_eq!(shown(&text, &advice(&text)), format!("{CENTRAL} any"));
    assert_eq!(advice(&drawn(CENTRAL, "x_-", "")), "--symbols x_-");
    assert_eq!(advice(&drawn(CENTRAL, "X_ ", " ")), "--symbols X_");
    run_with(text, "survey -").refuses("blank");
    assert_eq!(shown(&drawn(MIDGAME, "x #", ""), "--symbols 'x #'"), format!("{MIDGAME} any"));
    run_with("  o o\n o o o\no o o o", "solve -").refuses("blank");
    run_with("ooo \noooo\noooo", "solve -").refuses("blank");
    run_with("    o\n     o\n  o o o\n o o o o", "solve -").refuses("blank");
}

#[test]
fn each_advice_on_signs_can_be_pasted_into_a_shell() {
    for signs in ["#0 ", "PH ", "$& ", "201", "xo#", "Oo-"] {
        let text = drawn(MIDGAME, signs, " ");
        assert_eq!(shown(&text, &advice(&text)), format!("{MIDGAME} any"), "{signs}");
    }
}

#[test]
fn a_goal_beside_or_below_the_start_is_the_target() {
    for (signs, between) in [("o. ", ""), ("o. ", " "), ("10 ", ","), ("*.#", " ")] {
        let [start, centre, cross] = [MIDGAME, CENTRE, CROSS].map(|it| drawn(it, signs, between));
        let gaps: &[_] = if between == "," { &[",,"] } else { &["   ", "    ", " | ", "\t"] };
        for gap in gaps {
            assert_eq!(shown(&beside(&start, gap, &centre), ""), format!("{MIDGAME} {CENTRE}"));
            let (unnamed, goal) = (beside(&start, gap, &cross), "--target '46,35,45,55,44,43'");
            assert_eq!(shown(&unnamed, goal), format!("{MIDGAME} {CROSS}"));
            run_with(unnamed, "solve -").refuses(goal);
        }
        assert_eq!(shown(&format!("{start}\n{centre}"), ""), format!("{MIDGAME} {CENTRE}"));
        for named in [
            format!("Start:\n{start}Goal:\n{cross}"),
            format!("Start    Target\n{}", beside(&start, gaps[0], &cross)),
        ] {
            assert_eq!(shown(&named, ""), format!("{MIDGAME} {CROSS}"));
            assert_eq!(run_with(named, "batch - --json").json_lines().len(), 1);
        }
    }
    assert_eq!(shown("oo.o.  ->  ..o.o", ""), "oo.o. ..o.o");
    assert_eq!(shown("  .       o\n o o     . .\no o o   . . .", ""), "./oo/ooo o/../...");
    let framed = [MIDGAME, CENTRE].map(|it| drawn(it, "*.#", ""));
    run_with(beside(&framed[0], "#", &framed[1]), "solve -").refuses("--target");
}

#[test]
fn a_file_of_several_boards_runs_under_batch_and_solve_points_there() {
    let [won, lost, cross] =
        ["oo.o/..../....", "o.o./..../o...", CROSS].map(|it| drawn(it, "o.#", ""));
    for text in [
        format!("{won}\n{lost}\n{cross}"),
        format!("3\n{won}\n{lost}\n\n{won}"),
        format!("3\n{won}{lost}{won}"),
        format!("Level 1\n{won}Level 2\n{lost}\nLevel 3\n\n{cross}"),
        format!("# level 1\n{won}# level 2\n{lost}# level 3\n{won}"),
        format!("1.\n{won}2.\n{lost}3.\n{won}"),
        format!("{won}---\n{lost}---\n{won}"),
        format!("Start\n{won}\nStart\n{won}Goal\no...\n....\n....\n\nStart\n{won}"),
        format!("{won}====\n{lost}====\n{won}"),
        format!("{won}\n{lost}\n{won}").replace('\n', "\r\n\r\n"),
        "3\n---oo-------\n-o--o-oo----\n-oo-o-------\n".into(),
        "oo./...\no.o/...\noo./...\n".into(),
        "3x1:PPH\n3x1:PHP\n3:PPHHHHHHH\n".into(),
        "[[1,1,0],\n [0,0,0]]\n\n[[1,0,1]]\n\n[[0,1,1]]\n".into(),
    ] {
        assert_eq!(
            verdicts(&run_with(text.clone(), "batch - --json")),
            "solved impossible solved",
            "{text}"
        );
        run_with(text, "solve -").refuses("pegsolve batch");
    }
    run_with(cross.repeat(3), "solve -").refuses("more than one diagram");
    assert_eq!(shown(&format!("1\n{cross}"), ""), format!("{CROSS} any"));
    run_with(format!("3\n{won}\n{lost}"), "solve -").refuses("announces 3 boards, but there are 2");
    let bad = run_with(format!("Easy\n{won}\nHard\noo.\no?o\n"), "batch - --json").exits(2);
    assert!(bad.err.contains("board 2: line 8, column 2"), "{}", bad.err);
    assert_eq!(bad.json_lines()[0]["name"], "Easy");
}

#[test]
fn a_stray_blank_line_does_not_make_two_boards() {
    let plain = drawn(MIDGAME, "o. ", " ");
    for row in 1..7 {
        let mut lines: Vec<_> = plain.lines().collect();
        lines.insert(row, "");
        assert_eq!(shown(&lines.join("\n"), ""), format!("{MIDGAME} any"));
        assert_eq!(run_with(lines.join("\n"), "batch - --json").json_lines().len(), 1);
    }
}

#[test]
fn any_other_blank_line_parts_two_boards() {
    let text = "oo..\n\no..o\n....\n....\n";
    let batch = run_with(text, "batch - --json");
    assert_eq!((verdicts(&batch).as_str(), batch.err.as_str()), ("solved impossible", ""));
    run_with(text, "solve -").refuses("--board 4x4");
    assert_eq!(shown(text, "--board 4x4"), "oo../o..o/..../.... any");
    let rows = "oo..\n\no..o\n";
    assert_eq!(shown(rows, ""), "oo../o..o any");
    run_with(rows, "batch - --json").exits(2).says("--board 4x2 if this is one board");
    assert_eq!(verdicts(&run_with(rows, "batch - --json --board 4x1")), "solved impossible");
    assert_eq!(verdicts(&run_with(format!("2\n{rows}"), "batch - --json")), "solved impossible");
}

#[test]
fn a_capital_among_small_letters_may_mark_the_finish() {
    run_with("xoox\nooEo", "solve - --symbols oex").refuses("--target 31 if");
    run_with("oo.\noO.\no..", "solve -").refuses("--target any if");
    assert_eq!(shown("oo.\noO.\no..", "--target 22"), "oo./oo./o.. .../.o./...");
    assert_eq!(shown("ooe\noOe", "--symbols oe --target any"), "oo./oo. any");
    assert_eq!(shown("OOE\nOOE", "--symbols oe"), "oo./oo. any");
    assert_eq!(shown("OOo\nOOo", "--symbols Oo"), "oo./oo. any");
    run_with("ooe\nOOe", "solve - --symbols oe").refuses("--target '11,21'");
}

#[test]
fn a_frame_of_any_lines_changes_nothing() {
    for parts in ["┌─┐│└┘", "┏━┓┃┗┛", "╔═╗║╚╝", "╭┄╮┊╰╯", "+-+|++"]
    {
        let part = |at| parts.chars().nth(at).unwrap().to_string();
        let rows = drawn(MIDGAME, "●○ ", " ");
        let rows: String = rows.lines().map(|row| format!("{0} {row} {0}\n", part(3))).collect();
        let edge = |left, right| part(left) + &part(1).repeat(15) + &part(right) + "\n";
        assert_eq!(shown(&(edge(0, 2) + &rows + &edge(4, 5)), ""), format!("{MIDGAME} any"));
    }
    run_with("#######\n#o o .#\n#o o o#\n#######", "solve -").refuses("remove the frame");
    for outline in [
        "  ┌───┐\n┌─┘ o └─┐\n│ o . o │\n└───────┘",
        "    ┌───┐\n    │ o │\n┌───┼───┼───┐\n│ o │ . │ o │\n└───┴───┴───┘",
        "    o\n    │\no───.───o",
    ] {
        assert_eq!(shown(outline, ""), "_o_/o.o any", "{outline}");
    }
}

#[test]
fn games_of_tathams_pegs_read_in_each_form() {
    for id in ["3:OPOPPHPHP", "3cross:OPOPPHPHP", "pegs.html#3x3%3aOPOPPHPHP"] {
        assert_eq!(shown(id, ""), "_o_/oo./o.o any");
    }
    assert_eq!(shown("Level 2: Hoop\noo.\nooo", ""), "oo./ooo any");
    assert_eq!(shown("1:oo.\n2:ooo\n3:.oo", ""), "oo./ooo/.oo any");
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Pegs\n\
                 PARAMS  :9:5x2random\nCPARAMS :9:5x2random\nDESC    :10:OOOOOOPPHP\nNSTATES :1:3\n\
                 STATEPOS:1:2\nMOVE    :7:1,1-3,1\nMOVE    :7:4,1-2,1\n";
    assert_eq!(shown(saved, ""), "..oo any");
    run_with(saved.replace("4:Pegs", "3:Net"), "solve -").refuses("saved game of `Net`");
}

#[test]
fn a_board_may_be_drawn_and_a_full_one_is_surveyed_over_its_vacancies() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("star"), STAR).unwrap();
    for arguments in ["survey star", "survey --board star"] {
        let survey = run_in(&folder, &format!("{arguments} --json")).exits(0);
        let starts = survey.json()["starts"].as_array().unwrap().clone();
        let solvable = starts.iter().filter(|start| start["finishes"][0].is_string());
        assert_eq!((solvable.count(), starts.len(), survey.err.as_str()), (24, 37, ""));
    }
    for board in ["_.../....", "' ***/****'", "'#ooo/oo.o'", "4x2:OPHPPPPP"] {
        let shown = run(&format!("show --board {board} --vacant 11 --json")).exits(0);
        assert_eq!(shown.json()["start"], "_ooo/.ooo");
    }
    assert_eq!(run("show --board '#.#/.../#.#' --pegs 22 --json").json()["start"], "_._/.o./_._");
    run("show --board 010/111/010").refuses("--board diamond5");
    assert_eq!(run_with("French\n", "show --board - --json").json()["holes"], 37);
    run("show --board absent.txt").refuses("--board: absent.txt: ");
}

#[test]
fn generate_takes_the_shape_of_a_start_in_any_usual_signs() {
    let made = |start| run(&format!("generate --start {start} --seed 1 --pegs 4 --json")).exits(0);
    assert_eq!(
        made("XX.XX/XXXXX/XXXXX").json()["start"],
        made("...../...../.....").json()["start"]
    );
}

#[test]
fn no_symbols_are_advised_for_signs_that_are_words() {
    let text = "[[false,false,false,false],[false,true,false,false],[false,false,false,false]]";
    let shown = run_with(text, "show - --json").exits(0);
    assert_eq!((shown.json()["start"].as_str(), shown.err.as_str()), (Some("..../.o../...."), ""));
}

#[test]
fn corners_drawn_like_empty_holes_are_asked_about() {
    for (signs, between) in [("100", ""), ("100", ","), ("o..", " "), ("x--", "")] {
        let text = drawn(MIDGAME, signs, between);
        run_with(text.clone(), "solve -").refuses("corners may be empty holes, or no holes");
        assert_eq!(shown(&text, "--board english"), format!("{MIDGAME} any"));
        assert_eq!(shown(&text, "--board 7x7"), MIDGAME.replace('_', ".") + " any");
        let batch = run_with(text, "batch - --board english --json");
        assert_eq!(verdicts(&batch), verdicts(&run(&format!("solve --start {MIDGAME} --json"))));
    }
    let padded =
        drawn(&format!("_________/_{}_/_________", CENTRAL.replace('/', "_/_")), "100", "");
    assert_eq!(shown(&padded, "--board english"), format!("{CENTRAL} any"));
    run_with("01110\n11111\n11011\n11111\n01110", "solve -").refuses("--board _ooo_/ooooo/");
    run_with(drawn(CENTRAL, "100", ""), "solve - --board diamond25").refuses("49 holes");
    let dotted = drawn(CENTRAL, "xo.", "");
    assert_eq!(advice(&dotted), "--symbols xo.");
    assert_eq!(run_with(dotted, "solve -").err.matches("--symbols").count(), 2);
}

#[test]
fn a_size_may_come_first_and_must_be_right() {
    for signs in ["o. ", "102", "*.#"] {
        for size in ["7", "7 7", "7x7", "7, 7", "7 × 7"] {
            let text = format!("{size}\n{}", drawn(MIDGAME, signs, " "));
            assert_eq!(shown(&text, ""), format!("{MIDGAME} any"), "{text}");
        }
    }
    run_with(format!("7\n{}", drawn(CENTRAL, "100", " ")), "solve -").refuses("corners may be");
    for (size, height) in [("10 10", 10), ("1 10", 1), ("10", 1)] {
        let text = format!("{size}\n{}", "1111011111\n".repeat(height));
        assert_eq!(shown(&text, ""), vec!["oooo.ooooo"; height].join("/") + " any");
    }
    assert_eq!(shown("1\n00\n011", "--lattice triangular"), "o/../.oo any");
    assert_eq!(shown("2 4\noo.o\n....", ""), "oo.o/.... any");
    run_with("4 4\noo.o\n....", "solve -").refuses("line 1 gives the size");
    let sized = run_with("2\n1 3\noo.\n2 3\no.o\n...\n", "batch - --json");
    assert_eq!(verdicts(&sized), "solved impossible");
    let square = "3\noo.\no.o\n.oo\n";
    assert_eq!(shown(square, ""), "oo./o.o/.oo any");
    run_with(square, "batch - --json").exits(2).says("--board 3x1 if each row is a board");
    assert_eq!(
        verdicts(&run_with(square, "batch - --json --board 3x1")),
        "solved impossible solved"
    );
}

#[test]
fn one_row_of_signs_may_hold_a_whole_board() {
    let flat = MIDGAME.replace(['_', '/'], "");
    let [digits, square] = [&flat, &MIDGAME.replace('/', "")].map(|it| drawn(it, "100", ""));
    for row in [&flat, &digits, &square] {
        assert_eq!(shown(row, "--board english"), format!("{MIDGAME} any"));
    }
    assert_eq!(
        shown(&format!(r#"{{"board":"english","start":"{flat}"}}"#), ""),
        format!("{MIDGAME} any")
    );
    assert_eq!(shown("triangle5 011111111111111", ""), "./oo/ooo/oooo/ooooo any");
    run_with(format!("english\n{}", &flat[1..]), "solve -").refuses("32 holes and the board 33");
    assert_eq!(shown(&format!("Diamond\n{MIDGAME}"), ""), format!("{MIDGAME} any"));
    run_with(digits, "solve -").refuses("--board english");
    run_with(&flat[1..], "solve - --board english").refuses("32 holes and the board 33");
}

#[test]
fn a_position_given_as_a_board_is_asked_about() {
    run(&format!("solve --board {CROSS}")).refuses("--pegs '46,35,45,55,44,43' if the game starts");
    for options in [format!("{CROSS} --vacant 44"), CENTRAL.into(), CENTRAL.replace('o', ".")] {
        let shown = run(&format!("show --json --board {options}")).exits(0);
        assert_eq!((shown.json()["start"].as_str(), shown.err.as_str()), (Some(CENTRAL), ""));
    }
}

#[test]
fn dots_that_may_be_pegs_are_asked_about_unless_pegsolve_could_have_written_them() {
    let [start, goal] = [CENTRAL, CENTRE].map(|it| drawn(it, ".o ", " "));
    let both = format!("Before           After\n{}", beside(&start, "    ", &goal));
    assert_eq!(shown(&both, &advice(&both)), format!("{CENTRAL} {CENTRE}"));
    run_with(drawn(MIDGAME, ".o ", " "), &format!("solve - --target '{goal}'")).refuses("swapped");
    assert_eq!(shown(CENTRE, ""), format!("{CENTRE} any"));
    let won = serde_json::json!({ "start": Vec::from_iter(CENTRE.split('/')) });
    assert_eq!(shown(&won.to_string(), ""), format!("{CENTRE} any"));
    run_with(won.to_string().replace('o', "1").replace('.', "0"), "solve -").refuses("swapped");
    let hint = run_with(format!("{{\"start\":\"{CENTRE}\"}}\n"), "batch - --hint --json");
    assert_eq!((hint.json()["verdict"].as_str(), hint.err.as_str()), (Some("winning"), ""));
}

#[test]
fn a_card_of_hoppers_is_solved_on_its_own_board() {
    // The red frog, on 11, needs jumps in all four directions, so no triangular board has a solution.
    let card = "o   o   .\n  .   .\n.   o   o\n  o   .\no   .   .\n";
    run_with(card, "solve - --survivor 11").refuses("--board hoppers --notation card if");
    let options = "- --board hoppers --notation card --survivor 11";
    let solved = run_with(card, &format!("solve {options} --json")).exits(0).json();
    run_with(card, &format!("verify {options} --moves '{}'", solved["jumps"])).exits(0);
    let red = card.replace("o   .   .", "O   .   .");
    run_with(red, "solve -").refuses("--notation card --survivor 11 --target any if");
    run_with(card, "solve - --lattice triangular --survivor 11").exits(1);
    assert_eq!(shown(card, "--lattice diagonal"), "__.__/_o.o_/o.o../_.o._/__o__ any");
    let listed = run("show --json --board hoppers --notation card --pegs 1,2,7,8,9,11").json();
    assert_eq!(listed["start"], "__.__/_o.o_/o.o../_.o._/__o__");
}

#[test]
fn moves_and_names_are_not_taken_for_diagrams() {
    for (text, message) in [
        (
            "46-44, 65-45",
            "a list of moves, not a diagram; verify it, or play it first with --after",
        ),
        ("1. d2-d4\n2. f3-d3\n", "a list of moves"),
        ("46-44", "a list of moves"),
        ("english", "give it as --board"),
        ("Latin Cross", "the name of a puzzle"),
        ("englsh", "did you mean `english`?"),
        ("firepalce", "did you mean `fireplace`?"),
        ("44, 46", "--pegs or --vacant"),
    ] {
        run_with(text, "solve -").refuses(message);
        run(&format!("solve --start '{text}'")).refuses(message);
    }
}

#[test]
fn rows_that_lost_their_indentation_are_asked_about() {
    let plain = drawn(MIDGAME, "o. ", " ");
    for text in [plain.trim_start().into(), plain.replace("    ", "")] {
        run_with(text.clone(), "solve -").refuses("--board english if");
        assert_eq!(shown(&text, "--board english"), format!("{MIDGAME} any"));
    }
}
