//! Random positions in every spelling that the manual supports. Each is read exactly, or gives a
//! question whose choices include it.

use fastrand::Rng;
use pegsolve::notation::{Labels, Notation, Puzzle, Statement, json_line};
use pegsolve::{Board, Error, Hole, Jump, Lattice, Position, Problem, Target, draw};
use serde_json::{Value, json};

const BOARDS: [&str; 13] = [
    "english",
    "french",
    "wiegleb",
    "asymmetric",
    "diamond41",
    "diamond25",
    "6x6",
    "7x7",
    "5x4",
    "triangle5",
    "triangle7",
    "hexagon3",
    "hoppers",
];

/// The signs for a peg, an empty hole and no hole.
const SIGNS: [[&str; 3]; 31] = [
    ["o", ".", "_"],
    ["o", ".", " "],
    ["o", ".", "#"],
    ["o", ".", "x"],
    ["o", ".", "."],
    ["o", "-", "-"],
    ["O", ".", "#"],
    ["o", "·", " "],
    ["X", ".", " "],
    ["x", "-", " "],
    ["X", "0", "-"],
    ["x", "o", "."],
    ["o", "x", " "],
    ["x", "o", "o"],
    ["*", "o", " "],
    ["*", ".", "-"],
    ["*", "#", "."],
    ["@", ".", "#"],
    ["+", ".", "#"],
    ["+", "-", " "],
    ["+", "o", " "],
    ["●", "○", "."],
    ["●", "·", " "],
    ["1", "0", "0"],
    ["1", "0", "2"],
    ["1", "0", "9"],
    ["1", "0", " "],
    ["1", "2", "0"],
    ["2", "1", "0"],
    ["P", "H", " "],
    ["P", "H", "."],
];

fn pick<T: Copy>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())]
}

/// A start with at least one peg and one empty hole. A third are nearly full, and a third nearly empty.
fn random_start(random: &mut Rng, board: &Board) -> Position {
    let (mut holes, count) = (Vec::from_iter(board.holes()), board.hole_count());
    random.shuffle(&mut holes);
    let pegs = [random.usize(1..4), random.usize(1..count), count - random.usize(1..4)];
    holes[..pick(random, &pegs)].iter().copied().collect()
}

/// Where people draw `hole`. Staggered rows have their columns in half cells.
fn place(board: &Board, hole: Hole, is_staggered: bool) -> (i32, i32) {
    match (board.cell(hole), board.lattice()) {
        ((x, y), Lattice::Triangular) if is_staggered => (2 * x - y, y),
        ((x, y), Lattice::Diagonal) => (x - y, x + y),
        (cell, _) => cell,
    }
}

/// The sign in each cell of the rectangle around the board.
fn table(board: &Board, pegs: Position, signs: [&str; 3], is_staggered: bool) -> Vec<Vec<String>> {
    let places = Vec::from_iter(board.holes().map(|hole| place(board, hole, is_staggered)));
    let span = |along: fn(&(i32, i32)) -> i32| {
        places.iter().map(along).min().unwrap()..=places.iter().map(along).max().unwrap()
    };
    let sign = |cell| match board.holes().zip(&places).find(|(_, place)| **place == cell) {
        Some((hole, _)) => signs[usize::from(!pegs.contains(hole))].to_owned(),
        None => signs[2].to_owned(),
    };
    span(|it| it.1).map(|y| span(|it| it.0).map(|x| sign((x, y))).collect()).collect()
}

/// `pegs` in a random spelling, or `None` if that spelling cannot show them.
fn spelled(random: &mut Rng, board: &Board, pegs: Position) -> Option<String> {
    let (signs, name) = (pick(random, &SIGNS), board.name().unwrap());
    let is_square = board.lattice() == Lattice::Square;
    let is_staggered = !is_square && (!name.starts_with("triangle") || random.bool());
    // With one sign for the corners and the empty holes, the pegs or the board's fame must show its shape.
    let is_famous = board.hole_count() >= 33 && is_square;
    let is_shown = name.starts_with("triangle") && 2 * pegs.len() >= board.hole_count();
    if signs[1] == signs[2] && !is_famous && !is_shown && name != "6x6" {
        return None;
    }
    // Where either sign may be the peg, a game that is already over is not a sensible reading.
    if signs[..2] == ["2", "1"] && pegs.len() == 1 {
        return None;
    }
    let rows = table(board, pegs, signs, is_staggered);
    let joined = |between: &str| Vec::from_iter(rows.iter().map(|row| row.join(between)));
    let lines = |between: &str| joined(between).join("\n") + "\n";
    let flat = || rows.concat().into_iter().filter(|sign| sign != signs[2]).collect::<String>();
    let (has_blanks, (width, height)) = (signs[2] == " ", (rows[0].len(), rows.len()));
    let drawing = match random.usize(..12) {
        // In this form, pegsolve's own signs mean exactly what they show.
        0 if signs[..2] != ["o", "."] => return Some(joined("").join("/")),
        1 if !has_blanks && random.bool() => return Some(joined(",").join(";")),
        1 if !has_blanks => return Some(joined("").join(pick(random, &[",", ", ", ";", " / "]))),
        2 if signs[1] != signs[2] => {
            return Some(name + pick(random, &[" ", ": ", "\n"]) + &flat());
        }
        3 if !has_blanks => return Some(json!(rows).to_string()),
        4 if !has_blanks => return Some(json!(joined("")).to_string()),
        5 => lines(pick(random, &[",", ";", ", "])),
        6 if !has_blanks => lines(pick(random, &["\t", " | "])),
        7 if is_square => {
            let ruler = String::from_iter((b'a'..).take(width).flat_map(|it| [' ', it.into()]));
            let rows = joined(" ").into_iter().zip(1..).map(|(row, y)| format!("{y} {row}\n"));
            format!(" {ruler}\n{}", String::from_iter(rows))
        }
        8 if has_blanks && (is_famous || !is_square) => {
            let flush = |row: &String| row.replace(' ', "") + "\n";
            joined("").iter().map(flush).collect()
        }
        _ => lines(pick(random, &["", " ", "  "])),
    };
    Some(match random.usize(..8) {
        0 => format!("Stuck here again\n\n{drawing}"),
        1 => format!("```\n{drawing}```\n"),
        2 => format!("{height} {width}\n{drawing}"),
        3 => format!("\u{feff}{}", drawing.replace('\n', "\r\n")),
        _ => drawing,
    })
}

fn read(keys: &Value) -> Result<Puzzle, Error> {
    serde_json::from_value::<Statement>(keys.clone()).unwrap().read()
}

/// What `keys` read as, and whether that took a question. Each choice must give a puzzle.
fn readings(keys: &Value) -> Result<(Vec<Puzzle>, bool), Error> {
    let question = match read(keys) {
        Ok(puzzle) => return Ok((vec![puzzle], false)),
        Err(error) if error.choices().is_empty() => return Err(error),
        Err(question) => question,
    };
    let chosen = question.choices().iter().map(|choice| {
        let mut keys = keys.clone();
        choice.keys.iter().for_each(|(key, value)| keys[key] = value.as_str().into());
        read(&keys).map_err(|error| error.at(format_args!("with {:?}", choice.keys)))
    });
    Ok((chosen.collect::<Result<_, _>>()?, true))
}

#[test]
fn a_position_in_any_spelling_is_read_exactly_or_is_among_the_choices() {
    let (mut random, mut faults, mut tally) = (Rng::with_seed(27), Vec::new(), [0, 0]);
    for _ in 0..3000 {
        let board = Board::named(pick(&mut random, &BOARDS)).unwrap();
        let pegs = random_start(&mut random, &board);
        let Some(text) = spelled(&mut random, &board, pegs) else { continue };
        let meant = Problem::new(board, pegs, Target::Any).unwrap();
        match readings(&json!({ "puzzle": text })) {
            Ok((all, asked)) if all.iter().any(|it| it.problem == meant) => {
                tally[usize::from(asked)] += 1
            }
            Ok((all, _)) => faults.push(format!("{text}\n{}", json!(all))),
            Err(error) => faults.push(format!("{text}\n{error}")),
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(40)].join("\n\n")
    );
    let [read, asked] = tally;
    assert!(read > 1000 && asked > 1000, "{read} were read, and {asked} asked about");
}

#[test]
fn what_pegsolve_writes_is_read_as_written() {
    let mut random = Rng::with_seed(28);
    for _ in 0..1500 {
        let named = Board::named(pick(&mut random, &BOARDS)).unwrap();
        let share = pick(&mut random, &[1.0, 1.0, 0.9, 0.5]);
        let cells = named.holes().filter(|it| it.index() < 2 || random.f64() < share);
        let cells = Vec::from_iter(cells.map(|hole| named.cell(hole)));
        let lattices = [named.lattice(), Lattice::Square, Lattice::Triangular, Lattice::Diagonal];
        let board = Board::new(cells, pick(&mut random, &lattices)).unwrap();
        let [start, target] = [(); 2].map(|()| match board.hole_count() {
            count if count < 5 || random.usize(..9) == 0 => board.full(),
            _ => random_start(&mut random, &board),
        });
        let puzzle =
            Puzzle::new(Problem::new(board.clone(), start, Target::Pattern(target)).unwrap());
        let json = json!(puzzle);
        let options = ["start", "target", "lattice"].map(|key| (key.into(), json[key].clone()));
        for keys in [
            json!({ "puzzle": puzzle.to_toml() }),
            json!({ "puzzle": json_line(&puzzle) }),
            json!(Statement::of(&puzzle)),
            Value::Object(options.into_iter().collect()),
        ] {
            assert_eq!(read(&keys).map(|it| it.problem), Ok(puzzle.problem.clone()), "{keys}");
        }
        if board == named && board.lattice() == Lattice::Square {
            let signs = pick(&mut random, &[["·", "●"], [".", "o"]]);
            let sign = |hole| signs[usize::from(start.contains(hole))].to_owned();
            let drawn =
                draw::with_rulers(&Labels::new(&board, Notation::Cells), sign, str::to_owned);
            let problem = read(&json!({ "puzzle": drawn })).expect(&drawn).problem;
            assert_eq!((problem.board(), problem.start()), (&board, start), "{drawn}");
        }
    }
}

/// `jump` in the spelling with the number `form`. On a card of Hoppers, directions are those of the card.
fn written(labels: &Labels, jump: Jump, form: usize, is_card: bool) -> String {
    let [from, over, to] = [jump.from, jump.over, jump.to].map(|hole| labels.hole(hole));
    let board = labels.board();
    let drawn = |hole| match board.lattice() {
        Lattice::Diagonal if !is_card => board.cell(hole),
        _ => place(board, hole, true),
    };
    let [(x, y), (to_x, to_y)] = [jump.from, jump.to].map(drawn);
    let way = |names: [&str; 4], between| {
        let steps = [to_y < y, to_y > y, to_x < x, to_x > x];
        Vec::from_iter(names.into_iter().zip(steps).filter(|it| it.1).map(|it| it.0)).join(between)
    };
    match form {
        0 => format!("{from}-{to}"),
        1 => format!("{from} -> {to}"),
        2 => format!("{from} to {to}"),
        3 => format!("{from}-{over}-{to}"),
        4 => format!("{from} over {over}"),
        5 => format!("Peg {from} jumps over {over} to {to}"),
        6 => format!("{from} {}", way(["up", "down", "left", "right"], "-")),
        7 => format!("{from} {}", way(["N", "S", "W", "E"], "")),
        _ => format!("{from}{}", way(["U", "D", "L", "R"], "")),
    }
}

#[test]
fn a_play_in_any_spelling_is_read_exactly() {
    let (mut random, mut faults) = (Rng::with_seed(29), Vec::new());
    for _ in 0..2000 {
        let board = Board::named(pick(&mut random, &BOARDS)).unwrap();
        let (name, notation) = pick(&mut random, Notation::ALL);
        let (labels, start) = (Labels::new(&board, notation), random_start(&mut random, &board));
        let (mut jumps, mut pegs) = (Vec::new(), start);
        while let Some((jump, next)) = random.choice(Vec::from_iter(board.legal_jumps(pegs))) {
            jumps.push(jump);
            pegs = next;
        }
        // A letter for a direction cannot be told from a letter for a hole.
        let form = random.usize(..if name == "letters" { 7 } else { 9 });
        let between =
            pick(&mut random, &[", ", "; ", "\n", " ", " > ", " >> ", " → ", " => ", " then "]);
        let text =
            Vec::from_iter(jumps.iter().map(|&jump| written(&labels, jump, form, name == "card")))
                .join(between);
        let read = labels.read_line(&text, start);
        if read != Ok(Ok((jumps, pegs))) {
            faults.push(format!(
                "{board}, {name}: {text}\n{:?}",
                read.map_err(|it| it.to_string())
                    .map(|it| it.map_err(|it| it.to_string()).map(|_| ()))
            ));
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(40)].join("\n\n")
    );
}
