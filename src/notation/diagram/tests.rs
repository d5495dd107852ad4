use super::*;
use crate::draw;
use crate::notation::{Labels, Notation};
use crate::testing::{CENTRAL, Random};

/// A board with no symmetry, so that a turned or shifted reading shows.
const NATIVE: &str = "_.oo_/oo.oo/ooo.o/_oo._";

fn read(text: &str, lattice: Option<Lattice>, symbols: Option<&str>) -> Result<Diagram> {
    super::read(text, Context { lattice, symbols, ..Context::default() })
}

fn native(text: &str) -> String {
    let diagram = read(text, None, None).unwrap_or_else(|error| panic!("{error}\n{text}"));
    write(&diagram.board, diagram.pegs)
}

fn refusal(text: &str) -> String {
    read(text, None, None).expect_err(text).to_string()
}

/// [`NATIVE`] in other signs, with `between` after each sign but the last of a row.
fn spelled([peg, hole, none]: [&str; 3], between: &str) -> String {
    let sign = |c| match c {
        'o' => peg,
        '.' => hole,
        _ => none,
    };
    let row = |row: &str| row.chars().map(sign).collect::<Vec<_>>().join(between) + "\n";
    NATIVE.split('/').map(row).collect()
}

#[test]
fn titles_rulers_borders_and_blank_lines_change_nothing() {
    let plain = spelled(["o", ".", " "], " ");
    for text in [
        format!("Stuck on 24/12 (again)\n====\n\n{plain}\n\n"),
        format!("\u{feff}{}", plain.replace('\n', " \r\n\r\n")),
        format!("```text\n{}```\n# from a forum", plain.replace(' ', "\u{a0}")),
        format!(
            "+---------+\n{}+---------+",
            plain.lines().map(|row| format!("|{row}|\n")).collect::<String>()
        ),
        "  abcde\n1  .oo  1\n2 oo.oo 2\n3 ooo.o 3\n4  oo.  4".into(),
        ",0,1,2,3,4\n0,,0.0,1.0,1.0,\n1,1,1,0,1,1\n2,1,1,1,0,1\n3,,1,1,0,\n,,,,,".into(),
        "|_|.|o|o|_|\n|---|---|---|---|---|\n|o|o|.|o|o|\n|o|o|o|.|o|\n|_|o|o|.|_|".into(),
        spelled(["1", "0", "-1"], " "),
        spelled(["1", "0", "-1"], "\t"),
        spelled(["⚫", "⚪", "  "], ""),
        spelled(["\"1\"", "\"0\"", "\"\""], ","),
        format!("Stuck\n-----\n{plain}# 1 jump from 2 pegs"),
        format!("Game 1 of 2\n{}", spelled(["1", "0", "2"], " ")),
        spelled(["1.0e+00", "0.0e+00", "-1.0e+00"], " "),
        spelled(["1E+00", "0.00", "2."], ","),
        "\t. o o\no o . o o\no o o . o\n\to o .".into(),
    ] {
        assert_eq!(native(&text), NATIVE);
    }
}

#[test]
fn lists_and_game_ids_read_as_the_same_board() {
    for text in [
        "[[2,0,1,1,2],[1,1,0,1,1],[1,1,1,0,1],[2,1,1,0,2]]",
        "int board[4][5] = {\n{-1,0,1,1,-1},\n{1,1,0,1,1},\n{1,1,1,0,1},\n{-1,1,1,0,-1},\n};",
        "[[null,0,1,1,null],[1,1,0,1,1],[1,1,1,0,1],[null,1,1,0,null]]",
        "[2 0 1 1 2; 1 1 0 1 1; 1 1 1 0 1; 2 1 1 0 2]",
        "board = np.array([[2.,0.,1.,1.,2.], # top\n[1.,1.,0.,1.,1.], // next\n[1,1,1,0,1],[2,1,1,0,2]])",
        "[' .oo ', 'oo.oo', 'ooo.o', ' oo. ']",
        "['  . o o', 'o o . o o', 'o o o . o', '  o o .']",
        "5x4:OHPPOPPHPPPPPHPOPPHO",
        "Game ID: 5x4:ohppopphpp\nppphpoppho\n",
        "pegs.html#5x4:OHPPOPPHPPPPPHPOPPHO",
    ] {
        assert_eq!(native(text), NATIVE);
    }
}

#[test]
fn a_centred_triangle_is_triangular_and_a_flush_one_needs_its_lattice() {
    let centred = read("  .\n o o\no o .", None, None).unwrap();
    assert_eq!(centred, read("./oo/oo.", Some(Lattice::Triangular), None).unwrap());
    assert!(refusal("./oo/oo.").contains("`lattice = \"triangular\"`"));
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let flush = CENTRAL.replace('_', "");
    for (text, reason) in [
        ("x x o\nx x x", "`symbols = \"xo\"`"),
        ("O O o\nO O O", "`symbols = \"Oo\"`"),
        ("o o .\no ? o", "line 2, column 3: `?`"),
        ("oo./o?o", "line 1, column 6: `?`"),
        ("oop\nooo\no.o", "line 1, column 3: `p`"),
        (",NaN,1,1\n1,1,0,1\n1,1,1,1", "line 1, column 2: `NaN`"),
        ("1,1,1\n#REF!,1,0\n1,1,1", "line 2, column 1: `#REF!`"),
        ("oo.\nooo\nThanks, all", "line 3 is not a row"),
        ("Cross\n*****\n  ***\n***.***", "line 2 may be a row, or may underline"),
        ("oo.\no0o\no.o", "line 2, column 2"),
        ("  o\n  o\no o o\n o . o\no o o\n  o\n  o", "line 4 sits between the columns"),
        ("o o o\n o . o\no o o", "line 2 sits between the columns"),
        ("o o o\no o o\no .o\no o o", "line 3 has signs that touch"),
        ("oo.\nooo\nooo\n\n...\n.oo\n...", "line 5 seems to begin a second diagram"),
        ("oooo\no.xo\noooo", "`symbols = \"o.x\"`"),
        ("0110\n1021\n0110", "`symbols = \"102\"`"),
        ("-o-\no-o\n-o-", "the corners may be"),
        (&flush, "the english board"),
        ("[o][o][.]", "rows, not cells"),
        ("[[1,1,0],[1,1", "not closed"),
        ("3x3:PPH", "needs 9 letters, but has 3"),
        ("4x1:PPHQ", "letter 4"),
        ("7x7cross#12345", "random seed"),
        ("\n\n", "no diagram"),
        (&format!("x{}x{}", " ".repeat(100_000), "\nx".repeat(50_000)), "more than 256 rows"),
        (&"o".repeat(257), "the limit is 256"),
        (&"o".repeat(1 << 19), "longer than the limit"),
        (&"1x1:".repeat(1 << 18), "longer than the limit"),
    ] {
        assert!(refusal(text).contains(reason), "{reason}: {}", refusal(text));
    }
}

#[test]
fn the_native_form_reads_as_it_would_without_its_shortcut() {
    let mut random = Random::new(7);
    for _ in 0..5000 {
        let length = random.below(24);
        let text: String =
            (0..length).map(|_| ['o', 'o', '.', '_', '/'][random.below(5)]).collect();
        for lattice in [None, Some(Lattice::Triangular)] {
            if let Ok(slow) = read_any(&text, Context { lattice, ..Context::default() }) {
                assert_eq!(read(&text, lattice, None), Ok(slow), "{text}");
            }
        }
    }
}

#[test]
fn symbols_settle_the_reading() {
    for (signs, symbols) in [
        (["x", "o", " "], "xo"),
        (["o", "X", "#"], "ox"),
        (["P", "H", "N"], "PHN"),
        (["o", "_", " "], "o_"),
    ] {
        let diagram = read(&spelled(signs, " "), None, Some(symbols)).unwrap();
        assert_eq!(write(&diagram.board, diagram.pegs), NATIVE);
    }
    for (text, symbols) in [("abc\nbbb\ncbb", "abc"), ("1 2 3\n2 2 2\n3 2 2", "123")] {
        let diagram = read(text, None, Some(symbols)).unwrap();
        assert_eq!(write(&diagram.board, diagram.pegs), "o._/.../_..");
    }
    assert!(read("xo.x", None, Some("xo")).unwrap_err().to_string().contains("column 3"));
    assert!(
        ["x", "xx", "xox", "xo._"].iter().all(|symbols| read("xo", None, Some(symbols)).is_err())
    );
}

#[test]
fn whatever_is_written_or_drawn_reads_back() {
    let mut random = Random::new(6);
    for _ in 0..2000 {
        let board = random.board(14, 196);
        let pegs: Position = board.holes().filter(|_| random.below(3) > 0).collect();
        let sign = |hole| if pegs.contains(hole) { "●" } else { "·" }.to_owned();
        let mut texts = vec![(write(&board, pegs), None)];
        // A drawing cannot show an empty row or column, nor its spacing unless two holes are neighbours.
        let rows_filled = (0..board.size().1).all(|y| board.holes().any(|h| board.cell(h).1 == y));
        let xs = || board.holes().map(|hole| board.point(hole).0);
        let columns_filled = xs().all(|x| {
            xs().all(|other| other <= x) || xs().any(|other| x < other && other <= x + 1.0)
        });
        if rows_filled
            && columns_filled
            && pegs != board.full()
            && board.size().0 > 3
            && board.size().1 > 2
        {
            texts.push((draw::board(&board, sign), Some("●·_")));
            if board.lattice() != Lattice::Triangular {
                let labels =
                    Labels::new(&board, [Notation::Cells, Notation::Algebraic][random.below(2)]);
                texts.push((draw::with_rulers(&labels, sign, str::to_owned), None));
            }
        }
        for (text, symbols) in texts {
            let diagram = read(&text, Some(board.lattice()), symbols)
                .unwrap_or_else(|e| panic!("{e}\n{text}"));
            assert_eq!((&diagram.board, diagram.pegs), (&board, pegs), "\n{text}");
        }
    }
}
