//! Where output files go, and that writing them destroys nothing.

use std::fs;
use std::os::unix::fs::symlink;

use crate::{run_in, shell};

/// Each way to write a file, with a word that the file then holds.
const WRITERS: [(&str, &str); 4] = [
    ("solve --target 45 --proof", "pegsolve proof"),
    ("show --svg", "<svg"),
    ("split --pieces 2 --output", "\"piece\""),
    ("batch lamp --output", "\"key\""),
];

#[test]
fn a_log_that_is_open_for_the_run_keeps_what_it_held() {
    for (writer, word) in WRITERS {
        for (file, redirection) in [
            ("/dev/stdout", ">> log"),
            ("/dev/stderr", "2>> log"),
            ("/dev/fd/3", "3>> log"),
            ("log", ">> log"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let script = format!("echo old > log; pegsolve {writer} {file} {redirection}; cat log");
            let log = shell(&folder, &script).out;
            assert!(log.contains("old\n") && log.contains(word), "{script}: {log}");
        }
    }
}

#[test]
fn the_result_the_certificate_and_what_follows_do_not_overwrite_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let script = "{ pegsolve solve --target 45 --proof /dev/stdout; echo after; } > log; cat log";
    let run = shell(&folder, script);
    run.says("Impossible").says("\npegsolve proof").says("\nend\nafter\n");
}

#[test]
fn links_and_named_pipes_are_written_through() {
    for (writer, word) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("one name"), "").unwrap();
        fs::hard_link(at("one name"), at("hard")).unwrap();
        symlink("to be made", at("dangling")).unwrap();
        for (link, file) in [("hard", "one name"), ("dangling", "to be made")] {
            run_in(&folder, &format!("{writer} {link}"));
            assert!(fs::read_to_string(at(file)).unwrap().contains(word), "{writer} {link}");
        }
        assert!(at("dangling").is_symlink());
        shell(&folder, &format!("mkfifo pipe; pegsolve {writer} pipe >&2 & cat pipe")).says(word);
    }
}

#[test]
fn a_resumed_batch_keeps_the_digits_and_the_other_names_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    run_in(&folder, "batch lamp --what chance --output out").exits(0);
    let numbers = "{\"mine\":[0.0009765625000000011,1.10,123456789012345678901234567890],";
    let edited = fs::read_to_string(&out).unwrap().replacen('{', numbers, 1);
    fs::write(&out, &edited).unwrap();
    fs::hard_link(&out, folder.path().join("copy")).unwrap();
    run_in(&folder, "batch lamp shrine --what chance --output out --resume").exits(0);
    let resumed = fs::read_to_string(folder.path().join("copy")).unwrap();
    assert!(resumed.starts_with(&edited) && resumed.lines().count() == 2, "{resumed}");
}

#[test]
fn a_run_waits_for_the_lock_of_one_that_is_dying() {
    let folder = tempfile::tempdir().unwrap();
    let count = "count lamp --work-dir .";
    run_in(&folder, count).exits(0);
    let lock = fs::File::create(folder.path().join("pegsolve-work.lock")).unwrap();
    lock.lock().unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        drop(lock);
    });
    run_in(&folder, count).exits(0);
}

#[test]
fn the_files_of_jobs_killed_before_any_result_are_not_decided() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("empty", ""), ("cut", "{\"name\":\"pie"), ("letter", "Dear Sir")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run_in(&folder, "merge empty").exits(3).says("Not decided");
    assert_eq!(run_in(&folder, "merge empty cut --json").exits(3).json()["verdict"], "unknown");
    run_in(&folder, "merge letter").refuses("no results");
}
