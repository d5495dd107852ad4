use std::io::Cursor;

use super::*;
use crate::game::{Board, Jump, Lattice, Position, Problem, Target};
use crate::testing::{self, CENTRAL, Random};

fn english() -> Labels {
    Labels::new(&Board::named("english").unwrap(), Notation::Cells)
}

fn central() -> Position {
    testing::problem(CENTRAL, "any", Lattice::Square).start()
}

/// A problem with a pattern for its target, on a board of up to 14 rows and columns.
fn random_puzzle(random: &mut Random) -> Puzzle {
    let board = random.board(14, 196);
    let mut pegs =
        || board.holes().filter(|hole| hole.index() == 0 || random.below(3) == 0).collect();
    Puzzle::new(Problem::new(board.clone(), pegs(), Target::Pattern(pegs())).unwrap())
}

#[test]
fn named_boards_have_their_holes_and_know_their_names() {
    for (name, own, holes) in [
        ("Hi-Q", "english", 33),
        ("Solo Noble", "english", 33),
        ("European", "french", 37),
        ("Wiegleb", "wiegleb", 45),
        ("diamond41", "diamond41", 41),
        ("6 × 4", "6x4", 24),
        ("Cracker Barrel", "triangle5", 15),
        ("hexagon3", "hexagon3", 19),
        ("3-3-2-2", "asymmetric", 39),
        ("triangle22", "triangle22", 253),
        ("16x16", "16x16", 256),
    ] {
        let board = Board::named(name).unwrap();
        assert_eq!((board.name().unwrap().as_str(), board.hole_count()), (own, holes));
    }
    for (name, reason) in [
        ("englsh", "did you mean `english`"),
        ("17x17", "limit is 256"),
        ("0x4", "no holes"),
        ("99999999999999999999x2", "limit of 256"),
        ("diamond40", "a diamond has"),
        ("2.5x3", "no board"),
        ("-3x3", "no board"),
    ] {
        assert!(Board::named(name).unwrap_err().to_string().contains(reason), "{name}");
    }
}

#[test]
fn names_and_labels_are_those_of_the_command_line() {
    let (cross, board) = (Problem::named("Latin Cross").unwrap(), Board::named("hi-q").unwrap());
    assert_eq!(cross.board(), &board);
    assert_eq!(cross.start(), board.read_cells("46, 35 45 55 d4 d5").unwrap());
    let [from, over, to] = [1, 2, 3].map(|row| board.hole_at(3, row).unwrap());
    assert_eq!(board.label(over), "45");
    assert_eq!(board.write_moves(&[Jump { from, over, to }]), "46→44");
}

#[test]
fn hole_46_is_d2_and_wide_boards_take_a_colon() {
    let hole = english().read("D2").unwrap();
    assert_eq!((english().hole(hole).as_str(), english().read("4:6")), ("46", Ok(hole)));
    let wide = Labels::new(&Board::named("30x2").unwrap(), Notation::Cells);
    assert_eq!(wide.hole(wide.read("ab1").unwrap()), "28:2");
    assert!(wide.read("11").is_err() && english().read("11").is_err());
}

#[test]
fn cell_lists_take_any_usual_separator() {
    let holes = english().read_list("13,15", "pegs").unwrap();
    for list in ["13 15", "15; 13", "[13, 15]", "A5 and a3.", "\u{feff}13\r\n\r\n15\r\n"] {
        assert_eq!(english().read_list(list, "pegs"), Ok(holes), "{list}");
    }
    assert!(
        ["", "13,13", "1315", "13-15"]
            .iter()
            .all(|list| english().read_list(list, "pegs").is_err())
    );
}

#[test]
fn move_lists_take_any_usual_arrow_separator_and_numbering() {
    let line = |text: &str| {
        let moves = MoveList::read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        english().line(&moves.play(&english(), central()).unwrap().0)
    };
    for text in [
        "46-44 65-45 44-46",
        "46->44; 65 TO 45; 44 => 46.",
        "D2–D4, f3 — d3 / d4→d2",
        "\u{feff}My game of 24 December\r\n\r\n1. 46 → 44\r\n2) 65 → 45 # forced?\r\n3: 44 →\r\n46\r\n",
        "1. 46-44 2. 65-45 3. 44-46",
        "- 46-44\n- 65-45\n- 44-46",
        "46 44, 65 45, 44 46",
        "from,to\n46,44\n65,45\n44,46",
        "(46,44), (65,45), (44,46)",
        r#"{"verdict":"solved","jumps":[["46","44"],["65","45"],["44","46"]]}"#,
    ] {
        assert_eq!(line(text), "46→44, 65→45, 44→46", "{text}");
    }
    for text in ["46-", "46-44, 65", "46-44 oops", "First 46-44\n65-45", "nonsense", "4644"] {
        assert!(MoveList::read(text).is_err(), "{text}");
    }
}

#[test]
fn an_illegal_jump_is_named_with_its_reason() {
    for (text, reason) in [
        ("46-44, 46-44", "jump 2, 46-44, is illegal: there is no peg on 46"),
        ("d2-d4, d4-d2", "no peg on d3 to jump over"),
        ("47-45", "45 is not empty"),
        ("26-44", "`26` is not a hole"),
        ("35-53", "not in line"),
    ] {
        let illegal = MoveList::read(text).unwrap().play(&english(), central()).unwrap_err();
        assert!(illegal.to_string().contains(reason), "{illegal}");
    }
}

#[test]
fn labels_and_lines_read_back_on_any_board() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let problem = random_puzzle(&mut random).problem;
        let (mut position, mut jumps) = (problem.start(), Vec::new());
        while let Some((jump, next)) = problem.board().legal_jumps(position).last() {
            jumps.push(jump);
            position = next;
        }
        for notation in [Notation::Cells, Notation::Algebraic] {
            let labels = Labels::new(problem.board(), notation);
            assert_eq!(
                labels.read_list(&labels.holes(problem.start()), "pegs"),
                Ok(problem.start())
            );
            let moves = MoveList::read(&labels.line(&jumps)).unwrap();
            assert_eq!(moves.play(&labels, problem.start()), Ok((jumps.clone(), position)));
        }
    }
}

#[test]
fn puzzles_read_back_from_each_format() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let title = Some("a \"title\"\n\u{1b}[31m\u{7f} é".to_owned());
        let puzzle = Puzzle { title, other_names: vec!["\\".into()], ..random_puzzle(&mut random) };
        let read = |text: &str| {
            Puzzle::read(text, Reading::default()).unwrap_or_else(|e| panic!("{e}\n{text}"))
        };
        assert_eq!(read(&puzzle.to_toml()), puzzle);
        assert_eq!(Statement::of(&puzzle).read().unwrap().problem, puzzle.problem);
        assert_eq!(read(&json::write(&puzzle.problem).to_string()).problem, puzzle.problem);
        // A board too small for a slanting jump may come back on another lattice.
        let (ours, theirs) = (&puzzle.problem, read(&puzzle.to_pddl().unwrap()).problem);
        assert_eq!((theirs.start(), theirs.target()), (ours.start(), ours.target()));
        assert_eq!(theirs.board().jumps(), ours.board().jumps());
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    let pddl = Puzzle::new(testing::problem("oo.", "..o", Lattice::Square)).to_pddl().unwrap();
    for (text, reason) in [
        ("vacant = 44\ntraget = 44", "line 2: unknown field `traget`"),
        ("format = 4\nvacant = 44", "format 4"),
        ("[\n {\"start\": \"oo.\"}]", "JSON array"),
        ("format = 4\nshape = 1", "format 4"),
        ("title = \"Empty\"", "no start"),
        ("vacant = 44\npegs = 45", "only one of"),
        ("board = \"french\"\nstart = \"oo.\"", "start: the diagram has 3 holes and the board 37"),
        (r#"{"start":"oo.","Target":"31"}"#, "must be written `target`"),
        (r#"{"start":"oo.","lattice":"cubic"}"#, "lattice: `cubic`"),
        (&pddl[..pddl.len() - 3], "cut short"),
        (&pddl.replace("(in-line pos-0-0 pos-0-1 pos-0-2)", ""), "not the jumps of any lattice"),
        (&pddl.replace("(free pos-0-0)", ""), ":goal must call `pos-0-0`"),
        (&pddl.replace("(free pos-0-0)", "(not (free pos-0-0))"), "`not` is not supported"),
        ("(define (domain pegs))", "PDDL domain"),
    ] {
        let error = Puzzle::read(text, Reading::default()).unwrap_err().to_string();
        assert!(error.contains(reason), "{reason}: {error}");
    }
}

#[test]
fn the_catalogue_holds_every_file_and_knows_each_spelling() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")).unwrap();
    assert_eq!(catalogue::all().len(), files.count());
    for (asked, name) in [
        ("The Lamp", "lamp"),
        ("football team", "fireplace"),
        ("12 Guards", "twelve-guards"),
        ("LATIN_CROSS", "latin-cross"),
    ] {
        assert_eq!(catalogue::find(asked).unwrap().name.unwrap(), name);
    }
    for puzzle in catalogue::all() {
        for name in puzzle.title.iter().chain(&puzzle.other_names) {
            assert_eq!(catalogue::find(name).unwrap(), puzzle);
        }
    }
    assert!(catalogue::find("firepalce").unwrap_err().to_string().contains("did you mean"));
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for bytes in [
        "one\n\ntwé".as_bytes().to_vec(),
        "\u{feff}one\r\n\r\ntwé\r\n".into(),
        "one\r\rtwé\r".into(),
        utf16("\u{feff}one\r\n\r\ntwé", u16::to_le_bytes),
        utf16("\u{feff}one\n\ntwé\n", u16::to_be_bytes),
    ] {
        assert_eq!(read_text(&bytes[..]).unwrap().trim_end(), "one\n\ntwé");
        let lines: Vec<_> =
            TextLines::new(Cursor::new(bytes)).map(|(_, line)| line.unwrap()).collect();
        assert_eq!(lines, ["one", "", "twé"]);
    }
    for bytes in [b"tw\xe9".into(), utf16("oo.", u16::to_le_bytes)] {
        assert!(read_text(&bytes[..]).unwrap_err().to_string().contains("save it as UTF-8"));
    }
}

#[test]
fn pasting_changes_neither_a_puzzle_nor_its_name() {
    let name = "\u{1f468}\u{200d}\u{1f3a8}\u{a0}\"a\u{2028}b";
    let quoted = name.replace('"', "\\\"");
    for pasted in [
        format!("```toml\nname\u{a0}= \"{quoted}\"\n\u{200b}start = \"o\u{a0}o\u{a0}.\"\n```\n"),
        format!("{{\"name\":\"{quoted}\",\u{a0}\"start\":\"oo.\"}}"),
    ] {
        let puzzle =
            Puzzle::read(&text::decode(pasted.as_bytes()).unwrap(), Reading::default()).unwrap();
        assert_eq!(puzzle.name.unwrap(), name);
        assert_eq!(puzzle.problem, testing::problem("oo.", "any", Lattice::Square));
    }
}

#[test]
fn endless_or_overlong_input_is_refused() {
    assert!(read_text(std::io::repeat(b'o')).unwrap_err().to_string().contains("4 MiB"));
    assert!(TextLines::new(std::io::repeat(0)).all(|(_, line)| line.is_err()));
    let lines: Vec<_> = TextLines::new(Cursor::new("o".repeat(3 << 20) + "\nnext")).collect();
    assert!(lines[0].1.is_err());
    assert_eq!(lines[1..], [(2, Ok("next".into()))]);
}

fn statement(json: &str) -> Statement {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_statement_names_a_puzzle_or_a_board_or_holds_a_text() {
    let read = |json: &str| statement(json).read().unwrap_or_else(|e| panic!("{json}: {e}"));
    let cross = read(r#"{"puzzle": "Latin Cross", "after": "45-25", "name": "mine"}"#);
    assert_eq!(cross.whole_game(), Problem::named("latin-cross").unwrap());
    assert_eq!((cross.played.len(), cross.name.as_deref()), (1, Some("mine")));
    assert_eq!(
        read(r#"{"puzzle": "french", "vacant": 13}"#),
        read(r#"{"board": "french", "vacant": "13"}"#)
    );
    assert_eq!(
        read(r#"{"puzzle": "start = 'oo.'", "finish-on": [31]}"#),
        read(r#"{"puzzle": "xxo", "symbols": "xo", "finish_on": "31"}"#)
    );
    assert!(serde_json::from_str::<Statement>(r#"{"traget": 44}"#).is_err());
    assert!(Notation::ALL.iter().all(|(name, notation)| notation.name() == *name));
}

#[test]
fn files_have_no_key_for_another_puzzle() {
    let read = |text| Puzzle::read(text, Reading::default());
    assert_eq!(read(r#"{"start": "oo.", "puzzle": "lamp"}"#), read(r#"{"start": "oo."}"#));
    assert!(read("start = 'oo.'\npuzzle = 'lamp'").unwrap_err().to_string().contains("unknown"));
}

#[test]
fn the_keys_of_a_puzzle_on_a_named_board_are_short() {
    let keys = r#"{"board":"english","vacant":"44","target":"44","after":"46-44,65-45"}"#;
    let short = Statement::of(&statement(keys).read().unwrap());
    assert_eq!(serde_json::to_string(&short).unwrap(), keys);
}

#[test]
fn an_error_has_its_kind_its_field_and_its_line() {
    use crate::ErrorKind::*;
    for (json, kind, field, line) in [
        (r#"{"vacant": 99}"#, Invalid, "vacant", None),
        (r#"{"finish_on": 99}"#, Invalid, "finish_on", None),
        (r#"{"board": "nowhere"}"#, UnknownName, "board", None),
        (r#"{"board": "17x17"}"#, TooLarge, "board", None),
        (r#"{"board": "start = 'o?'\n"}"#, Ambiguous, "board", Some(1)),
        (r#"{"after": "47-45"}"#, IllegalJump, "after", None),
        (r#"{"after": "46-44\n65-"}"#, Invalid, "after", Some(2)),
        (r#"{"start": "oo.", "symbols": "x"}"#, Invalid, "symbols", None),
        (r#"{"start": "oo.\no?o"}"#, Ambiguous, "start", Some(2)),
        (r#"{"puzzle": "vacant = 44\ntraget = 44"}"#, Invalid, "puzzle", Some(2)),
        (r#"{"puzzle": "lamp", "target": 99}"#, Invalid, "target", None),
        (r#"{"puzzle": "lamp", "vacant": 44}"#, Invalid, "puzzle", None),
    ] {
        let error = statement(json).read().expect_err(json);
        let found = (error.kind(), error.field(), error.place().and_then(|place| place.line));
        assert_eq!(found, (kind, Some(field), line), "{json}: {error}");
    }
}

#[test]
fn each_choice_settles_its_ambiguity() {
    for (key, text) in [
        ("start", "x x o\nx x x"),
        ("start", "./oo/oo."),
        ("start", "ooo\no o\nooo"),
        ("after", "5-17, 12-10, 3-11, 18-6"),
    ] {
        let mut keys = serde_json::json!({ key: text });
        let error = statement(&keys.to_string()).read().expect_err(text);
        assert!(!error.choices().is_empty(), "{error}");
        for choice in error.choices() {
            choice.keys.iter().for_each(|(key, value)| keys[key] = value.as_str().into());
            assert!(statement(&keys.to_string()).read().is_ok(), "{keys}");
        }
    }
    let error = serde_json::json!(statement(r#"{"start": "xxo"}"#).read().unwrap_err());
    assert_eq!((&error["kind"], &error["field"]), (&"ambiguous".into(), &"start".into()));
    let meaning = "`x` is a peg and `o` an empty hole";
    let choice = serde_json::json!({ "keys": { "symbols": "xo" }, "meaning": meaning });
    assert_eq!(error["choices"][0], choice);
}
