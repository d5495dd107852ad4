//! `positions`: lists, samples, labels and files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::{run, run_in, run_with};

const TRIANGLE: &str = "--board triangle5 --vacant 1";

fn starts(arguments: &str) -> Vec<String> {
    let lines = run(&format!("positions {arguments}")).exits(0).json_lines();
    lines.iter().map(|line| line["start"].as_str().unwrap().into()).collect()
}

#[test]
fn each_list_is_as_long_as_its_count_and_repeats_nothing() {
    for problem in [TRIANGLE, "--board triangle5 --vacant 1 --target 7", "--board 4x4 --vacant 21"]
    {
        let counts =
            run(&format!("count {problem} --what reachable,winning,dead-ends --json")).json();
        let count = |key: &str| counts[key].as_u64().unwrap() as usize;
        for (options, expected) in [
            ("", count("reachable")),
            ("--unique", count("reachable_unique")),
            ("--what winning", count("winning")),
            ("--what winning --unique", count("winning_unique")),
            ("--what dead-ends", count("dead_ends")),
            ("--what dead-ends --unique", count("dead_ends_unique")),
            ("--what lost", count("reachable") - count("winning")),
        ] {
            let list = starts(&format!("{problem} {options}"));
            assert_eq!(
                (list.len(), BTreeSet::from_iter(&list).len()),
                (expected, expected),
                "{options}"
            );
        }
    }
}

#[test]
fn a_line_states_its_problem_and_its_label() {
    let lines = run("positions --start oo.o --target 21 --what winning --labels").exits(0).out;
    let expected = r#"{"start":"oo.o","target":".o..","lattice":"square","winning":true,"winning_jumps":[["11","31"]],"chance":1.0,"format":1}
{"start":"..oo","target":".o..","lattice":"square","winning":true,"winning_jumps":[["41","21"]],"chance":1.0,"format":1}
{"start":".o..","target":".o..","lattice":"square","winning":true,"winning_jumps":[],"chance":1.0,"format":1}
"#;
    assert_eq!(lines, expected);
    let first = run("positions --start oo.o --with-pegs 3 --labels --notation algebraic").json();
    assert_eq!(first["winning_jumps"], json!([["a1", "c1"]]));
}

#[test]
fn batch_reads_the_lines_and_agrees_with_their_labels() {
    for problem in [
        "--board triangle5 --vacant 1 --target 1",
        "--board triangle4 --vacant 2",
        "--board 4x4 --vacant 21 --finish-on 34,13,24",
        "--start ooo/o.o/ooo/.o. --lattice diagonal",
        "--board 11x3 --pegs 1:2,2:2,4:2,5:1,6:2,7:2",
        "lamp",
    ] {
        let sample =
            |what| run(&format!("positions {problem} --what {what} --sample 40 --seed 1 --labels"));
        let lines = sample("reachable").exits(0).out + &sample("winning").out;
        let hints = run_with(lines.clone(), "batch - --hint --json").exits(0).json_lines();
        let counts = run_with(lines.clone(), "batch - --what chance --json").exits(0).json_lines();
        assert!(hints.len() >= 40 && hints.len() == lines.lines().count());
        for ((line, hint), count) in lines.lines().zip(hints).zip(counts) {
            let line: Value = serde_json::from_str(line).unwrap();
            assert_eq!(line["winning"], hint["verdict"] != "losing", "{line} {hint}");
            let wins =
                hint["hints"].as_array().unwrap().iter().filter(|it| it["verdict"] == "winning");
            assert_eq!(line["winning_jumps"], Value::from_iter(wins.map(|it| it["jump"].clone())));
            let [ours, counted] = [&line, &count].map(|it| it["chance"].as_f64().unwrap());
            assert!((ours - counted).abs() <= 1e-12 * counted);
        }
    }
}

/// Pearson's statistic for `sample` against equal chances for all of `list`, in standard deviations from its mean.
fn deviation(list: &[String], sample: &[String]) -> f64 {
    let mut seen = BTreeMap::from_iter(list.iter().map(|start| (start, 0.0)));
    sample.iter().for_each(|start| *seen.get_mut(start).expect("it is in the list") += 1.0);
    let (expected, freedom) = (sample.len() as f64 / list.len() as f64, list.len() as f64 - 1.0);
    let statistic: f64 = seen.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_are_uniform_also_where_positions_have_different_numbers_of_images() {
    for options in [
        "--with-pegs 26",
        "--with-pegs 26 --unique",
        "--with-pegs 26 --what lost --target 47",
        "--with-pegs 24 --symmetric",
        "--board triangle5 --vacant 1 --what winning",
        "--board triangle5 --vacant 1 --what dead-ends --unique",
        "--start ooo/o.o/ooo/.o. --lattice diagonal",
    ] {
        let list = starts(options);
        let sample = starts(&format!("{options} --sample 60000 --seed 7"));
        let deviation = deviation(&list, &sample);
        assert!(list.len() > 50 && deviation.abs() < 4.0, "{options}: {deviation}");
    }
    // The test notices a sampler that gives each set of images the same chance.
    let (list, unique) =
        (starts(TRIANGLE), starts(&format!("{TRIANGLE} --unique --sample 60000 --seed 7")));
    assert!(deviation(&list, &unique) > 4.0);
}

#[test]
fn a_seed_gives_one_sample_whatever_the_limits_and_the_labels() {
    let folder = tempfile::tempdir().unwrap();
    let sample = |rest: &str| starts(&format!("{TRIANGLE} --what lost --sample 20000 {rest}"));
    let first = sample("--seed 5 --threads 1");
    let work = format!("--seed 5 --work-dir '{}'", folder.path().display());
    for rest in ["--seed 5 --threads 3 --labels", "--seed 5 --memory-limit 2M", &work, &work] {
        assert_eq!(sample(rest), first, "{rest}");
    }
    assert_ne!(sample("--seed 6"), first);
    let unseeded = run(&format!("positions {TRIANGLE} --sample 9")).exits(0);
    let seed = unseeded.err.trim().strip_prefix("drawn with ").unwrap();
    assert_eq!(run(&format!("positions {TRIANGLE} --sample 9 {seed}")).out, unseeded.out);
}

#[test]
fn the_opening_of_a_game_that_is_too_large_to_count_can_be_listed() {
    assert_eq!(starts("--board 15x15 --vacant 8:8 --with-pegs 223").len(), 4);
}

#[test]
fn a_numpy_file_holds_what_the_lines_do() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("positions {TRIANGLE} --sample 3000 --seed 2 --labels --memory-limit 1M");
    let lines = run(&command).exits(0).json_lines();
    let wrote = run_in(&folder, &format!("{command} --output sample.npz")).exits(0);
    assert_eq!((&*wrote.out, &*wrote.err), ("", "wrote 3,000 positions to sample.npz\n"));
    let file = Cursor::new(fs::read(folder.path().join("sample.npz")).unwrap());
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut array = |name: &str, kind: &str, shape: &str| {
        let mut bytes = Vec::new();
        archive.by_name(&format!("{name}.npy")).unwrap().read_to_end(&mut bytes).unwrap();
        let header = format!("{{'descr':'{kind}','fortran_order':False,'shape':({shape})}}");
        assert_eq!(String::from_utf8_lossy(&bytes[10..128]).trim_end(), header);
        bytes.split_off(128)
    };
    let (pegs, winning) = (array("pegs", "|b1", "3000,15,"), array("winning", "|b1", "3000,"));
    let (jumps, wins) = (array("jumps", "<i4", "36,3,"), array("winning_jumps", "|b1", "3000,36,"));
    let chance = array("chance", "<f8", "3000,");
    assert_eq!(array("holes", "<U2", "15,")[..8], [b'1', 0, 0, 0, 0, 0, 0, 0]);
    for (row, line) in lines.iter().enumerate() {
        let signs = line["start"].as_str().unwrap().replace('/', "");
        assert_eq!(
            pegs[15 * row..][..15],
            Vec::from_iter(signs.chars().map(|it| u8::from(it == 'o')))
        );
        assert_eq!(line["winning"], winning[row] == 1);
        assert_eq!(line["chance"], f64::from_le_bytes(chance.as_chunks().0[row]));
        let columns = (0..36).filter(|column| wins[36 * row + column] == 1);
        let ends =
            BTreeSet::from_iter(columns.map(|at| [0, 8].map(|end| jumps[12 * at + end] + 1)));
        let labels = ends.iter().map(|ends| json!(ends.map(|label| label.to_string())));
        assert_eq!(line["winning_jumps"], Value::from_iter(labels));
    }
}

#[test]
fn only_a_file_of_positions_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str| run_in(&folder, &format!("positions lamp --labels --output {name}"));
    for name in ["all.jsonl", "all.npz"] {
        write(name).exits(0);
        write(name).exits(0);
    }
    let lines = fs::read_to_string(folder.path().join("all.jsonl")).unwrap();
    assert_eq!(lines, run("positions lamp --labels").out);
    let annotated = lines.clone() + &lines.replace(",\"format\"", ",\"guess\":1,\"format\"");
    for (name, text) in [("mine.jsonl", &annotated), ("mine.npz", &lines)] {
        fs::write(folder.path().join(name), text).unwrap();
        write(name).refuses("exists, and is not a file of positions");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text);
    }
    write("all.npy").refuses("must end in .npz");
}

#[test]
fn no_positions_make_an_empty_list_but_no_sample() {
    assert!(starts(&format!("{TRIANGLE} --target 2 --what winning")).is_empty());
    assert!(starts(&format!("{TRIANGLE} --with-pegs 15")).is_empty());
    run(&format!("positions {TRIANGLE} --what lost --with-pegs 14 --sample 1"))
        .refuses("there is no lost position with 14 pegs to draw");
    run("positions lamp --seed 1").refuses("--sample");
    run("positions lamp --reach 44").refuses("positions cannot take the goal `reach`");
}

#[test]
fn a_limit_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = run_in(&folder, "positions --memory-limit 1M --output all.npz").exits(3);
    assert!(stopped.err.contains("memory limit") && stopped.err.contains("--work-dir"));
    let endless = "positions lamp --sample 1000000000000 --seed 1 --time-limit 0.05 -o all.npz";
    assert!(run_in(&folder, endless).exits(3).err.contains("time limit"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
