//! Users' files and text.

use std::fs;

use crate::{run, run_in, run_with};

#[test]
fn bad_input_names_its_cause_and_place() {
    for (arguments, message) in [
        ("solve firepalce", "did you mean"),
        ("solve french", "use --board"),
        ("solve absent.toml", "absent.toml: "),
        ("solve --board frnech", "--board: no board is called `frnech`; did you mean `french`?"),
        ("solve --board 20x20", "the limit is 256"),
        ("solve --vacant 11", "--vacant: `11` is not a hole"),
        ("solve --vacant 44 --pegs 45", "only one of"),
        ("solve --target oo./...", "--target: the diagram has 6 holes and the board 33"),
        ("solve --start ...", "the start has no pegs"),
        ("solve --start ./oo/ooo", "--lattice"),
        ("solve --start 'oo?'", "--start: line 1, column 3"),
        ("solve lamp --board french", "the puzzle has its own board"),
        ("solve --threads 0", "--threads"),
        ("solve --memory-limit 512", "give a unit"),
        ("solve --time-limit soon", "--time-limit"),
    ] {
        run(arguments).refuses(message);
    }
}

#[test]
fn a_diagram_reads_alike_from_a_file_standard_input_and_an_option() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<_> =
        "\u{feff}Mine\r\n  x o\r\nx x x\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("mine.txt"), &utf16).unwrap();
    run_in(&folder, "show mine.txt").refuses("mine.txt: either of `x` and `o`");
    for shown in [
        run_in(&folder, "show mine.txt --symbols xo --json"),
        run_with(utf16, "show - --symbols xo --json"),
        run("show --start '  o ./o o o' --json"),
        run("show --start 3x2:OPHPPP --json"),
    ] {
        assert_eq!(shown.exits(0).json()["start"], "_o./ooo");
    }
}

#[test]
fn a_puzzle_file_works_like_the_catalogue_and_options_amend_it() {
    let file = "title = 'Mine'\nboard = 'triangle5'\nvacant = 1\ntarget = [13]\n";
    run_with(file, "solve -").exits(0).says("Mine").says("stands on 13");
    run_with(file, "solve - --target 7").exits(0).says("stands on 7");
    let written = run("show lamp --lattice diagonal --format toml").exits(0).out;
    assert_eq!(
        run_with(written, "show - --json").json(),
        run("show lamp --lattice diagonal --json").json()
    );
}

#[test]
fn a_file_in_another_encoding_is_refused_with_what_to_do() {
    for command in ["solve -", "batch -", "verify --moves-file -"] {
        for bytes in [&b"\xd7\xd7\xb7\n"[..], b"o\0o\0.\0\n\0"] {
            let run = run_with(bytes, command).exits(2);
            assert!((run.out + &run.err).contains("save it as UTF-8"), "{command}");
        }
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let file = r#"{"name":"\u001b[2J\u009b\u202e\r","start":"oo."}"#;
    let bad = r#"{"start":"oo\u001b[2J"}"#;
    for (input, arguments) in [
        (file, "solve -"),
        (file, "show - --json"),
        (file, "show - --format toml"),
        (file, "batch -"),
        (file, "batch - --json"),
        (bad, "batch -"),
    ] {
        let run = run_with(input, arguments);
        assert!(
            !(run.out + &run.err).contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']),
            "{arguments}"
        );
    }
    assert_eq!(run_with(file, "solve - --json").json()["name"], "\u{1b}[2J\u{9b}\u{202e}\r");
}
