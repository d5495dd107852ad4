//! Ctrl-C and SIGTERM.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::solve::ENDLESS;
use crate::{command, run, run_in, shell_command};

const SHORTEST: &str = "solve --board wiegleb --shortest --time-limit 60";

/// Starts a child that can be interrupted, even if the tests run as a background job, which ignores Ctrl-C. A child
/// inherits an ignored signal but not a handler, so the tests take a handler that does what the default would.
fn start(command: &mut Command) -> Child {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    command.stdout(Stdio::piped()).spawn().unwrap()
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Starts a search for the fewest moves, and waits until it has logged a line and a bound.
fn searching(mut command: Command) -> Child {
    let mut child = start(command.stderr(Stdio::piped()));
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(log.any(|line| line.starts_with("best so far")));
    assert!(log.any(|line| line.starts_with("lower bound")));
    child
}

/// Starts a run whose output nobody reads, and gives it time to fill the pipe.
fn blocked() -> Child {
    let mut child = start(&mut command("solve --all"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    sleep(Duration::from_secs(1));
    child
}

/// How `child` ends, unless it hangs.
fn ending(mut child: Child) -> Option<ExitStatus> {
    let poll = |_| {
        sleep(Duration::from_millis(50));
        child.try_wait().unwrap()
    };
    let status = (0..200).find_map(poll);
    child.kill().unwrap();
    status
}

#[test]
fn a_stopped_search_for_the_shortest_ends_with_its_best() {
    for (name, expected) in [("INT", (Some(130), None)), ("TERM", (None, Some(SIGTERM)))] {
        let child = searching(command(SHORTEST));
        signal(&child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.status.signal()), expected);
        assert!(String::from_utf8_lossy(&output.stdout).contains("The best line so far"));
    }
}

#[test]
fn a_second_ctrl_c_ends_a_blocked_run() {
    let child = blocked();
    for _ in 0..2 {
        signal(&child, "INT");
        sleep(Duration::from_millis(300));
    }
    assert_eq!(ending(child).unwrap().code(), Some(130));
}

#[test]
fn one_sigterm_ends_a_blocked_run() {
    let child = blocked();
    signal(&child, "TERM");
    assert_eq!(ending(child).unwrap().signal(), Some(SIGTERM));
}

#[test]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    let mut child = searching(shell_command(&format!("trap '' INT; exec pegsolve {SHORTEST}")));
    signal(&child, "INT");
    sleep(Duration::from_millis(500));
    signal(&child, "KILL");
    assert_eq!(child.wait().unwrap().signal(), Some(9));
}

#[test]
fn a_batch_that_is_terminated_while_it_resumes_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hard"), run(&format!("show {ENDLESS} --json")).out).unwrap();
    let batch = "batch lamp hard lamp --json --output out --resume --time-limit";
    let before = run_in(&folder, &format!("{batch} 0.3")).exits(3).out;
    let mut resume = command(&format!("{batch} 60"));
    resume.current_dir(&folder);
    let mut child = start(resume.stderr(Stdio::null()));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    let after = std::fs::read_to_string(folder.path().join("out")).unwrap();
    assert_eq!(
        after.lines().skip(1).collect::<Vec<_>>(),
        before.lines().skip(1).collect::<Vec<_>>()
    );
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}
