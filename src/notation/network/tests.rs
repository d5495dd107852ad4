use super::*;
use crate::game::{Problem, Target};
use crate::notation::{Labels, Notation, Puzzle, Reading, Statement, json_line};
use crate::testing::{self, Random};

fn written(key: &str, text: &str) -> String {
    read(key, text).unwrap_or_else(|error| panic!("{text}: {error}")).written_links().unwrap().1
}

#[test]
fn a_graph_is_the_same_as_each_program_writes_it() {
    for text in [
        "Cx",
        ">>graph6<<Cx\n",
        "b'>>graph6<<Cx\\n'",
        "'Cx'",
        ":CcM",
        "# a triangle with a tail\r\nCx\r\n",
        "0-1 0-2 1-2 2-3",
        "3–2, 2–1; 2--0, 1 - 0, 0-1",
        "0 1, 0 2, 1 2, 2 3",
        "0 1\n0 2\n1 2\n2 3\n",
        "0\t1\r\n0\t2\r\n\r\n1\t2 # the third\r\n2\t3",
        "0 1 {}\n0 2 {'weight': 3}\n1 2 {}\n2 3 {}\n",
        "0 1 1.0\n0 2 2.5\n1 2 1.0\n2 3 0.5\n",
        "source,target\n0,1\n0,2\n1,2\n2,3\n",
        "\"0\";\"1\"\n\"0\";\"2\"\n\"1\";\"2\"\n\"2\";\"3\"\n",
        "Id,Target,Source,Edge weight\n7,1,0,3\n8,2,0,\n9,2.0,1.0,very high\n10,3,2,1,,\n",
        "[(0, 1), (0, 2), (1, 2), (2, 3)]",
        "EdgeView([(0, 1), (0, 2), (1, 2), (2, 3)])",
        "[(0, 1, None), (0, 2, None),\n (1, 2, None), (2, 3, None)]",
        "[(0, 1, {}), (0, 2, {'weight': 2}), (1, 2, {}), (2, 3, {})]",
        "[[0,1],[0,2],[1,2],[2,3]]",
        "[\n[\"0\", \"1\"],\n[\"0\", \"2\"],\n[\"1\", \"2\"],\n[\"2\", \"3\"]\n]",
        "[\"0-1\", \"0-2\", \"1-2\", \"2-3\"]",
        "{0: [1, 2], 1: [2], 2: [3]}",
        "{0: {1: {}, 2: {}}, 1: {0: {}, 2: {}}, 2: {0: {}, 1: {}, 3: {}}, 3: {2: {}}}",
        "\nGraph 1, order 4.\n  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n  3 : 2;\n",
        "\nGraph 1, order 4.\n4 4\n0 1  0 2  1 2  2 3\n",
    ] {
        assert_eq!(written("graph", text), "0-1 0-2 1-2 2-3", "{text}");
    }
}

#[test]
fn names_tuples_and_lone_holes_are_kept() {
    for (key, text, expected) in [
        ("edges", "a10-a2 a2-B Zoë-B", "B-Zoë B-a2 a2-a10"),
        ("edges", "[((0, 0), (0, 1)), ((0, 1), (1, 1))]", "0:0-0:1 0:1-1:1"),
        ("edges", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}", "0:0-0:1 0:1-1:1"),
        ("edges", "[[0, 1], [2]]", "0-1 [2]"),
        ("edges", "{a: [b], c: []}", "a-b [c]"),
        ("edges", "Graph 1, order 3.\n3 1\n0 2", "0-2 [1]"),
        ("graph6", "BO", "0-2 [1]"),
        ("lines", "c-b-a, b-c-d a-b-c", "a-b-c b-c-d"),
        ("lines", "from,over,to\na,b,c\nb,c,d", "a-b-c b-c-d"),
        ("lines", "from\tto\tover\na\tc\tb\nb\td\tc", "a-b-c b-c-d"),
        ("edges", "start end\nend a", "a-end end-start"),
        ("lines", "a b c; b c d", "a-b-c b-c-d"),
        ("lines", "[[1, 2, 3], [2, 1, 3]]", "1-2-3 2-1-3"),
    ] {
        assert_eq!(written(key, text), expected, "{text}");
    }
}

#[test]
fn what_is_damaged_or_could_mean_two_boards_is_refused_with_its_place() {
    let star = Vec::from_iter((1..100).map(|leaf| format!("0-{leaf}"))).join(" ");
    let path = Vec::from_iter((0..256).map(|at| format!("{at}-{}", at + 1))).join(" ");
    for (key, text, message) in [
        ("graph", "0-1 1-1", "entry 2: the edge `1-1` is a loop"),
        ("graph", ":An~", "character 3"),
        ("graph", ":@N", "is a loop"),
        ("graph", "IheA@GUA", "10 vertices take 9 characters, and it has 8"),
        ("graph", "Ihe3@GUAo", "character 4, `3`,"),
        ("graph", "B~", "bits that stand for no edge"),
        ("graph", "~?", "ends within its number"),
        ("graph", "~~~~~~~~", "the limit is 256"),
        ("graph", "?", "no holes"),
        ("graph", "&DI?AO?", "directed"),
        ("graph", "Cx\nC~", "holds 2 graphs"),
        ("graph", "0->1 1->2", "no direction"),
        ("graph", "0-1 2", "`2` stands alone"),
        ("graph", "0-1 2-", "a dash lacks a hole"),
        ("graph", "0-1-2", "three parts"),
        ("graph", "0 1\n1 2 3", "line 2: `1-2-3` has three parts"),
        ("graph", "0 1 1 2", "has 4 parts"),
        ("graph", "4 3\n0 1\n1 2\n2 3", "may count the vertices and the edges"),
        ("graph", "source,target\n0,1\n,2", "line 3: there must be one hole under `source`"),
        ("graph", "source,target\n0,1,2", "line 2: this row has more cells"),
        ("graph", "source,target", "no edge is listed"),
        ("graph", "from,over,to\na,b,c", "three parts"),
        ("graph", "0,1\n#REF!,2", "line 2: a cell holds the error of a spreadsheet"),
        ("graph", "0,1\nNaN,2", "missing value"),
        ("graph", "0-1 ０-2", "`０` has no meaning here"),
        ("graph", "u v\n0 1\n1 2", "may be headings"),
        ("graph", "(0, 1) (0, 2)\n(0, 2) (1, 2)", "two edges, or one edge"),
        ("graph", "[(0, 1), (1, 2)", "not closed"),
        ("graph", "[[[[[[[[[[0, 1]]]]]]]]]]", "nested"),
        ("graph", "[[\"New York\", \"Boston\"]]", "`New York` cannot name a hole"),
        ("graph", "[[\"<b>\", \"\u{1b}\"]]", "cannot name a hole"),
        ("graph", "any-b", "no hole can be called `any`"),
        ("graph", "", "no edge is listed"),
        ("graph", &star, "4851 lines of three holes; the limit is 4096"),
        ("graph", &path, "257 holes; the limit is 256"),
        ("lines", "a-b-c\nb-c-b", "line 2: the line `b-c-b` has the hole `b` twice"),
        ("lines", "a-b", "is no line"),
        ("lines", "[[1, 2, 3, 4]]", "has 4 holes"),
    ] {
        let error = read(key, text).expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn points_are_read_in_each_form_and_must_fit_the_holes() {
    let board = read("edges", "0-1 1-2").unwrap();
    for text in [
        "0 0 0, 1 1 -0.5, 2 2e0 0",
        "hole,x,y\n2,2,0\n0,0,0\n1,1,-.5",
        r#"{"0": [0, 0], "1": [1, -0.5], "2": [2, 0]}"#,
        "{0: array([0., 0.]), 1: array([ 1. , -0.5]), 2: array([2., 0.])}",
        "[[0, 0], [1, -0.5], [2, 0]]",
        "[[2, 2, 0], [0, 0, 0], [1, 1, -0.5]]",
    ] {
        let drawn = with_points(&board, text).unwrap();
        assert_eq!(write_points(&drawn).unwrap(), "0 0 0, 1 1 -0.5, 2 2 0", "{text}");
        let [left, low, right] = Vec::from_iter(drawn.holes().map(|it| drawn.point(it)))[..] else {
            panic!()
        };
        assert!(left.0 < low.0 && low.0 < right.0 && low.1 > left.1);
    }
    for (text, message) in [
        ("0 0 0, 1 1 0", "`2` has no point"),
        ("0 0 0, 1 1 0, 3 2 0", "`3` is not a hole"),
        ("0 0 0, 1 1 0, 1 2 0", "`1` has two points"),
        ("0 0 0, 1 1 0, 2 1 0", "`1` and `2` are too close"),
        ("0 0 0, 1 1 0, 2 inf 0", "not two finite numbers"),
        ("0 0 0, 1 1 0, 2 2", "not two numbers"),
    ] {
        let error = with_points(&board, text).expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_computed_layout_keeps_all_holes_apart_and_within_bounds() {
    let mut random = Random::new(4);
    for round in 0..200 {
        let board = random.network(4 + round % 20);
        let points = Vec::from_iter(board.holes().map(|hole| board.point(hole)));
        for (at, a) in points.iter().enumerate() {
            let is_apart = |b: &(f64, f64)| (1.3..60.0).contains(&(a.0 - b.0).hypot(a.1 - b.1));
            assert!(points[..at].iter().all(is_apart), "{board:?}");
        }
    }
}

#[test]
fn a_game_comes_back_from_each_form_in_which_it_is_written() {
    let mut random = Random::new(3);
    random.has_networks = true;
    for round in 0..300 {
        let mut game = if round % 2 == 0 { random.problem(12) } else { random.question(10) };
        if round % 3 == 0 && game.survivor().is_none() {
            let points =
                Vec::from_iter(game.board().holes().map(|it| (it.index() as f64 / 3.0, -1.0)));
            game = Problem::new(
                game.board().with_points(&points).unwrap(),
                game.start(),
                game.target(),
            )
            .unwrap();
        }
        let (labels, mut puzzle) =
            (Labels::new(game.board(), Notation::Cells), Puzzle::new(game.clone()));
        while let steps @ [_, ..] =
            &testing::steps(&puzzle.problem, puzzle.problem.marked_start())[..]
            && random.below(8) > 0
        {
            let (jump, next) = steps[random.below(steps.len())];
            puzzle.problem = game.continued_from(next);
            puzzle.played.push(jump);
        }
        let result = serde_json::json!({ "jumps": labels.pairs(&puzzle.played), "over": labels.middles(&puzzle.played) });
        let bare = labels.line(&puzzle.played).replace(['(', ')'], "");
        for text in [labels.line(&puzzle.played), bare, result.to_string()] {
            assert_eq!(
                labels.read_line(&text, game.start()).unwrap().unwrap().0,
                puzzle.played,
                "{text}"
            );
        }
        let from = |text: &str| {
            Puzzle::read(text, Reading::default()).unwrap_or_else(|it| panic!("{text}: {it}"))
        };
        for back in [
            from(&puzzle.to_toml()),
            from(&json_line(&puzzle)),
            Statement::of(&puzzle).read().unwrap(),
        ] {
            assert_eq!(back.problem, puzzle.problem);
            assert_eq!(write_points(back.problem.board()), write_points(game.board()));
        }
    }
}

#[test]
fn a_jump_needs_its_middle_only_if_the_position_leaves_a_choice() {
    let board = read("edges", "to-up up-x to-over over-x x-y y-z").unwrap();
    let labels = Labels::new(&board, Notation::Cells);
    let play = |pegs: &str, text: &str| {
        let played =
            labels.read_line(text, board.read_cells(pegs).unwrap()).map_err(|it| it.to_string())?;
        played.map(|(jumps, _)| labels.line(&jumps)).map_err(|it| it.to_string())
    };
    for text in [
        "to-x-z",
        "to-up-x-y-z",
        "1. to→(up)→x\n2. x->z",
        "(to, up, x), (x, y, z)",
        "to-x, x via y",
    ] {
        assert_eq!(play("to up y", text).as_deref(), Ok("to→(up)→x→(y)→z"), "{text}");
    }
    for (pegs, text, message) in [
        ("to up over", "to-x", "is unclear: it may be to-(over)-x or to-(up)-x"),
        ("to up", "to-(over)-x", "there is no peg on over to jump over"),
        ("to up", "to-(up)-z", "no line of the board"),
        ("to up", "to-X", "did you mean `x`?"),
    ] {
        let error = play(pegs, text).expect_err(text);
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn the_families_have_their_holes_and_lines() {
    for (name, holes, lines) in [
        ("cycle12", 12, 12),
        ("torus3x5", 15, 30),
        ("cube", 27, 27),
        ("2x3x12", 72, 84),
        ("star", 10, 10),
        ("cross3-2-2-1", 33, 38),
    ] {
        let board = Board::named(name).unwrap();
        assert_eq!((board.hole_count(), board.lines().len()), (holes, lines), "{name}");
        let game = Puzzle::new(Problem::new(board.clone(), board.full(), Target::Any).unwrap());
        assert_eq!(
            Statement { may_be_full: true, ..Statement::of(&game) }.read().unwrap().problem,
            game.problem
        );
    }
    assert_eq!(Board::named("cross3-3-2-2"), Board::named("asymmetric"));
    for name in
        ["cycle2", "torus2x9", "torus20x20", "cuboid2x2x2", "cuboid0x3x3", "cross2-2", "cube99"]
    {
        assert!(Board::named(name).is_err(), "{name}");
    }
}
