//! `batch`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::{command, run, run_in, run_with};

/// `count` problems named 0, 1, 2, ..., of which the odd ones are impossible.
fn problems(count: usize) -> String {
    let line =
        |i| format!("{{\"name\":{i},\"start\":\"{}\",\"extra\":[]}}\n", ["oo.", "o.o"][i % 2]);
    (0..count).map(line).collect()
}

fn column(results: &[Value], key: &str) -> Vec<String> {
    results.iter().map(|result| result[key].as_str().unwrap_or("-").into()).collect()
}

#[test]
fn the_catalogue_is_solved_by_search() {
    run("batch").exits(0).says("twelve-guards").says("18 problems").says("18 solved");
}

#[test]
fn results_keep_the_order_of_the_input_on_any_number_of_threads() {
    for threads in [1, 8] {
        let results = run_with(problems(2000), &format!("batch - --json --threads {threads}"))
            .exits(0)
            .json_lines();
        assert_eq!(column(&results, "name"), (0..2000).map(|i| i.to_string()).collect::<Vec<_>>());
        assert_eq!(column(&results, "verdict"), ["solved", "impossible"].repeat(1000));
    }
}

#[test]
fn a_result_comes_out_before_the_input_ends() {
    let mut child =
        command("batch - --json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(problems(1).as_bytes()).unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.contains("solved") && child.wait().unwrap().success());
}

#[test]
fn a_bad_line_is_an_error_result_and_the_others_still_run() {
    let endless = run(&format!("show {} --json", crate::solve::ENDLESS)).out;
    let input = format!(
        "\u{feff}nonsense\r\n\r\n{}{{\"name\":\"odd\",\"start\":\"o?\"}}\n{endless}",
        problems(1)
    );
    let run = run_with(input, "batch - --json --time-limit 0.05").exits(2);
    assert_eq!(column(&run.json_lines(), "verdict"), ["-", "solved", "-", "unknown"]);
    assert!(column(&run.json_lines(), "error")[2].starts_with("standard input, line 4: start"));
    assert!(run.err.contains("line 1: bad JSON"));
    run_with(endless, "batch - --time-limit 0.05").exits(3).says("time limit");
    run_with("", "batch -").refuses("no problem");
    let array = run_with(format!("[\n{}]", problems(1)), "batch - --json").exits(2).json();
    assert!(array["error"].as_str().unwrap().contains("JSON array"));
}

#[test]
fn folders_hold_files_of_every_kind() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    for (name, text) in [
        ("a.txt", "o o ."),
        ("b.toml", "pegs = 44"),
        ("more/c.jsonl", &problems(2)),
        ("notes.md", "words"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let results = run_in(&folder, "batch . lamp --json").exits(0).json_lines();
    assert_eq!(column(&results, "name"), ["a", "b", "0", "1", "lamp"]);
    run_in(&folder, "batch absent.jsonl a.txt").exits(2).says("1 solved, 1 error");
}

#[test]
fn it_counts_and_finds_the_best_too() {
    let counts = run("batch latin-cross --what solutions,reachable --json").exits(0).json();
    assert_eq!((&counts["solutions"], &counts["reachable"]), (&"2".into(), &24.into()));
    assert_eq!(run("batch small-pyramid --shortest --json").exits(0).json()["moves"], 5);
    assert_eq!(run_with("o.o", "batch - --fewest-pegs --json").exits(0).json()["pegs_left"], 2);
}

#[test]
fn only_an_undecided_problem_keeps_its_work_folder() {
    let folder = tempfile::tempdir().unwrap();
    let kept = || fs::read_dir(folder.path().join("work")).unwrap().count();
    let counts =
        run_in(&folder, "batch latin-cross latin-cross --what solutions --work-dir work --json");
    assert_eq!(column(&counts.exits(0).json_lines(), "solutions"), ["2", "2"]);
    assert_eq!(kept(), 0);
    run_in(&folder, "batch normal --shortest --work-dir work --time-limit 0").exits(3);
    assert_eq!(kept(), 1);
    run_in(&folder, "batch lamp --work-dir work").refuses("--shortest");
}

#[test]
fn shards_share_out_every_problem_once() {
    let shard = |shard| {
        column(
            &run_with(problems(5), &format!("batch - --json --shard {shard}"))
                .exits(0)
                .json_lines(),
            "name",
        )
        .concat()
    };
    assert_eq!(["1/3", "2/3", "3/3", "7/7"].map(shard), ["03", "14", "2", ""]);
    run("batch --shard 0/3").refuses("from 1 to N");
}

#[test]
fn the_output_file_is_completed_though_nobody_reads_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), problems(2000)).unwrap();
    let (_, writer) = std::io::pipe().unwrap();
    let batch = command("batch in --output out").current_dir(&folder).stdout(writer).status();
    assert!(batch.unwrap().success());
    assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap().lines().count(), 2000);
}

#[test]
fn resume_keeps_what_is_decided_and_runs_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(folder.path().join("in"), problems(4)).unwrap();
    run_in(&folder, "batch in --output out --resume").exits(0);
    // The first result is marked, the second undecided, and the third cut off.
    let lines: Vec<_> = fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let (kept, undecided) =
        (lines[0].replace("\"0\"", "\"kept\""), lines[1].replace("impossible", "unknown"));
    let stopped = format!("{kept}\n{undecided}\n{}", &lines[2][..20]);
    fs::write(&path, &stopped).unwrap();
    run_in(&folder, "batch in --output out").refuses("--resume");
    run_in(&folder, "batch in --output out --resume --shortest").refuses("other options");
    run_in(&folder, "batch lamp --output out --resume").refuses("other input");
    run_in(&folder, "batch in --output in --resume").refuses("both an input");
    assert_eq!(fs::read_to_string(&path).unwrap(), stopped);
    let resumed = run_in(&folder, "batch in --output out --resume --json").exits(0);
    assert_eq!(column(&resumed.json_lines(), "name"), ["kept", "1", "2", "3"]);
    assert_eq!(column(&resumed.json_lines(), "verdict"), ["solved", "impossible"].repeat(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), resumed.out);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn keys_in_stored_results_and_work_folders_stay_as_they_are() {
    for (options, key) in [
        ("", "6c61ae7a"),
        ("--shortest", "abe8839e"),
        ("--what solutions", "ff7ee0ef"),
        ("--notation numbers", "a1a397cf"),
        ("--target any --lattice square", "db71b429"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.jsonl"), r#"{"start":"oo."}"#).unwrap();
        let result = run_in(&folder, &format!("batch in.jsonl --output out --json {options}"));
        assert_eq!(result.json()["key"], key, "{options}");
    }
}
