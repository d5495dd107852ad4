//! Limits on memory, stated and inherited.

use std::io::Read;
use std::process::Stdio;

use crate::{command, shell};

#[test]
fn a_limit_on_addresses_gives_an_answer_or_unknown_but_never_an_abort() {
    for limit in ["-v 30000", "-v 150000", "-v 220000", "-d 12000"] {
        for options in ["--threads 2", "--threads 16 --memory-limit 8G"] {
            let solve = "solve --shortest --board french --vacant 37 --time-limit 1";
            let run = shell(".", &format!("ulimit {limit}; pegsolve {solve} {options} --json"));
            assert_eq!(run.exits(3).json()["verdict"], "unknown", "{limit} {options}");
        }
    }
    shell(".", "ulimit -v 150000; pegsolve solve --shortest --threads 2").exits(0).says("18 moves");
}

#[test]
fn a_large_survey_keeps_to_its_memory() {
    let mut survey = command("survey --board 16x16 --threads 2 --memory-limit 16M --json");
    let mut child = survey.args(["--time-limit", "20"]).stdout(Stdio::piped()).spawn().unwrap();
    // Its output is larger than a pipe, so it is still there to be measured.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait_with_output().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    // The program itself is not counted in the limit.
    assert!(peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() < 32 << 10, "{peak}");
}
