//! `generate`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::{Run, command, run, run_in, run_with};

/// The one peg that `jumps` leave of `start`, by the rules alone, on a board of up to 9 by 9.
fn last_peg(start: &str, jumps: &Value) -> (i32, i32) {
    let rows = start.split('/').rev().zip(1..);
    let cells = rows.flat_map(|(row, y)| row.chars().zip(1..).map(move |(sign, x)| ((x, y), sign)));
    let holes: BTreeSet<_> = cells.clone().filter(|cell| cell.1 != '_').map(|c| c.0).collect();
    let mut pegs: BTreeSet<_> = cells.filter(|cell| cell.1 == 'o').map(|cell| cell.0).collect();
    for jump in jumps.as_array().unwrap() {
        let [from, to] = [0, 1].map(|end| jump[end].as_str().unwrap().parse::<i32>().unwrap());
        assert!([2, 20].contains(&from.abs_diff(to)));
        let [from, over, to] = [from, (from + to) / 2, to].map(|label| (label / 10, label % 10));
        assert!(pegs.remove(&from) && pegs.remove(&over) && holes.contains(&to) && pegs.insert(to));
    }
    assert_eq!(pegs.len(), 1);
    pegs.pop_first().unwrap()
}

#[test]
fn a_thousand_puzzles_differ_and_all_solve() {
    let folder = tempfile::tempdir().unwrap();
    let made = run_in(&folder, "generate -n 1000 --seed 5 --target 44 -o book --json").exits(0);
    let made = made.json_lines();
    let solved = run_in(&folder, "batch book --json").exits(0).json_lines();
    let starts: BTreeSet<_> = made.iter().map(|puzzle| puzzle["start"].as_str()).collect();
    assert_eq!((starts.len(), solved.len()), (1000, 1000));
    for (puzzle, result) in made.iter().zip(&solved) {
        assert_eq!(puzzle["name"], result["name"]);
        for jumps in [&puzzle["jumps"], &result["jumps"]] {
            assert_eq!(last_peg(puzzle["start"].as_str().unwrap(), jumps), (4, 4));
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_vector_code() {
    for options in ["--pegs 9 --unique --difficulty hard", "--pegs 19 --symmetry mirror"] {
        let make = |more: &str, isa: &str| {
            let mut command = command(&format!("generate --json {options} {more}"));
            Run::from(command.env("PEGSOLVE_ISA", isa).output().unwrap()).exits(0).out
        };
        let puzzles = make("-n 6 --seed 3 --threads 1", "portable");
        assert_eq!(make("-n 6 --seed 3 --threads 5", ""), puzzles);
        assert!(puzzles.starts_with(&make("-n 2 --seed 3", "")));
        assert_ne!(make("-n 6 --seed 4", ""), puzzles);
    }
}

#[test]
fn count_confirms_the_difficulty() {
    let boards = ["--board hexagon3", "--board 5x5 --lattice diagonal", "--start ..../..../_..."];
    for board in boards {
        let options = format!("generate {board} --pegs 7 --difficulty medium --seed 2");
        let chance = run(&format!("{options} --json")).exits(0).json()["chance"].as_f64().unwrap();
        let counted = run_with(run(&options).out, "count - --what chance --json").exits(0).json();
        assert!((0.01..0.1).contains(&chance));
        assert!((counted["chance"].as_f64().unwrap() - chance).abs() < 1e-9, "{counted}");
    }
}

#[test]
fn batch_reads_one_puzzle_or_several_from_a_pipe() {
    for count in [1, 3] {
        let puzzles = run(&format!("generate --count {count} --seed 1")).exits(0).out;
        let results = run_with(puzzles, "batch - --json").exits(0).json_lines();
        assert_eq!(results.iter().filter(|result| result["verdict"] == "solved").count(), count);
    }
}

#[test]
fn only_the_holes_of_a_diagram_matter() {
    let make = |start| run(&format!("generate --seed 1 --start {start}")).exits(0).out;
    let puzzle = make("..../..../_...");
    for start in ["oooo/oooo/_ooo", "XXXX/XX.X/_XXX", "pqqq/qqqq/zqqq --symbols pqz"] {
        assert_eq!(make(start), puzzle, "{start}");
    }
}

#[test]
fn a_file_that_was_edited_is_not_replaced() {
    let (folder, options) = (tempfile::tempdir().unwrap(), "generate --seed 1 --output .");
    run_in(&folder, options).exits(0);
    run_in(&folder, options).exits(0).says("Wrote 1 puzzle");
    let path = folder.path().join("seed1-0001.toml");
    fs::write(&path, "mine").unwrap();
    run_in(&folder, options).refuses("seed1-0001.toml: exists and differs");
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
}

/// The text of `page` from each `opening` to the next `closing`.
fn parts<'a>(page: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split(closing).next().unwrap()).collect()
}

#[test]
fn a_booklet_rises_in_difficulty_and_its_answers_solve_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let options = "generate -n 10 --difficulty expert,easy,hard,medium --target 44 --seed 1";
    let made = run_in(&folder, &format!("{options} --book b.html --json")).exits(0).json_lines();
    let initials = made.iter().map(|puzzle| &puzzle["difficulty"].as_str().unwrap()[..2]);
    assert_eq!(initials.collect::<Vec<_>>().join(" "), "ea ea ea me me me ha ha ex ex");
    assert!(made.is_sorted_by(|a, b| a["chance"].as_f64() >= b["chance"].as_f64()));
    let page = fs::read_to_string(folder.path().join("b.html")).unwrap();
    assert!(["http", "src=", "url(", "<script"].iter().all(|outside| !page.contains(outside)));
    let (front, back) = page.split_once("<h2>Answers").unwrap();
    let pictures = parts(front, "<div class=\"puzzle\"", "</div>");
    let answers = parts(back, "<div class=\"answer\"", "</div>");
    assert_eq!([pictures.len(), answers.len()], [10, 10]);
    for ((picture, answer), puzzle) in pictures.iter().zip(answers).zip(&made) {
        let pegs = parts(picture, "light\"", "</text>");
        let pegs: Vec<_> = pegs.iter().map(|text| text.split_once('>').unwrap().1).collect();
        let (pegs, moves) = (pegs.join(","), parts(answer, "<span>", "</span>").join(" "));
        run(&format!("verify --pegs {pegs} --target 44 --moves '{moves}'")).exits(0);
        assert!(answer.contains(puzzle["name"].as_str().unwrap()));
    }
}

#[test]
fn a_booklet_keeps_its_title_as_text_and_replaces_no_file() {
    let (folder, options) = (tempfile::tempdir().unwrap(), "generate --book b.html");
    let titled = format!("{options} --seed 1 --title '<b>Tom & Jo'");
    run_in(&folder, &titled).exits(0).says("Wrote 1 puzzle to b.html");
    let read = || fs::read_to_string(folder.path().join("b.html")).unwrap();
    let page = read();
    assert!(page.contains("<h1>&lt;b>Tom &amp; Jo</h1>"));
    run_in(&folder, &titled).exits(0);
    run_in(&folder, options).refuses("b.html: exists");
    run_in(&folder, &format!("{options} --seed 2")).refuses("b.html: exists and differs");
    assert_eq!(read(), page);
    run_in(&folder, "generate --book none/b.html").refuses("folder does not exist");
    run_in(&folder, "generate --book c.html -n 1001").refuses("at most 1,000");
    run_in(&folder, "generate --book c.html --time-limit 0").exits(3);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn grades_with_one_seed_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let make = |more: &str| {
        let files = run_in(&folder, &format!("generate --seed 1 -o . {more}"));
        files.exits(0);
        fs::read_dir(&folder).unwrap().count()
    };
    let runs =
        ["-n 3 --difficulty easy", "-n 3 --difficulty hard", "-n 8 --difficulty easy,hard", ""];
    assert_eq!(runs.map(make), [3, 6, 8, 9]);
    assert!(folder.path().join("seed1-hard-0004.toml").exists());
}

#[test]
fn no_puzzle_is_an_image_of_one_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    // The triangle has four puzzles with one vacancy.
    write("mine.jsonl", r#"{"board": "triangle5", "vacant": "15"}"#);
    write("other.json", r#"{"board": "english", "vacant": "44"}"#);
    write("notes.toml", "colour = 'red'");
    let options = "generate --board triangle5 --pegs 14 -o . --json";
    let first = run_in(&folder, &format!("{options} --seed 1")).exits(0);
    assert!(first.err.contains("notes.toml"), "{first:?}");
    assert_eq!(run_in(&folder, &format!("{options} --seed 3 -n 4")).exits(3).json_lines().len(), 2);
    assert_eq!(run_in(&folder, &format!("{options} --seed 1")).exits(0).out, first.out);
}

#[test]
fn puzzles_may_finish_on_any_of_some_holes_and_other_goals_are_refused() {
    let made = run("generate -n 12 --finish-on 37,44 --seed 1").exits(0);
    let solved = run_with(made.out.clone(), "batch - --json").exits(0).json_lines();
    let end = |(puzzle, result): (&Value, &Value)| {
        last_peg(puzzle["start"].as_str().unwrap(), &result["jumps"])
    };
    let ends: BTreeSet<_> = made.json_lines().iter().zip(&solved).map(end).collect();
    assert_eq!(ends, [(3, 7), (4, 4)].into());
    for option in ["--reach", "--survivor"] {
        run(&format!("generate {option} 44")).refuses(&format!("{option}: generate cannot"));
    }
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    run("generate --pegs 33").refuses("2 to 32 pegs");
    run("generate --pegs 14-10").refuses("a range such as 10-14");
    run("generate --symmetry full --pegs 10").refuses("try 9");
    run("generate --symmetry mirror --target 37").refuses("class");
    run("generate --board triangle5 --symmetry flip").refuses("it has mirror, diagonal, rotation");
    run("generate --board 2x2").refuses("no jump");
    let few = run("generate --board 3x1 --pegs 2 --count 2 --json").exits(3);
    assert!(few.json_lines().len() == 1 && few.err.contains("stopped after 1 of 2"), "{few:?}");
    assert!(run("generate --time-limit 0").exits(3).err.contains("time limit"));
}
