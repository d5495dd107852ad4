"""Positions, the ways to state them, and the errors for bad input."""

import math
import pickle
from datetime import timedelta
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import pegsolve
from pegsolve import AmbiguousInputError, Board, IllegalJumpError, InputError, Position


def test_a_problem_can_be_stated_in_many_ways():
    wanted = Position(board="triangle5", vacant="1,2")
    Path("puzzle.toml").write_text(wanted.to_toml())
    Path("-").write_text(wanted.to_json())
    for other in [
        Position("triangle5", vacant=[1, 2]),
        Position(Board("triangle5"), vacant={2, 1}),
        Position(board=Board("o/oo/ooo/oooo/ooooo", lattice="triangular"), vacant=np.array([1, 2])),
        Position(board=Path("puzzle.toml"), pegs=range(3, 16)),
        Position({"board": "triangle5", "vacant": [1, 2]}),
        Position(start="./.o/ooo/oooo/ooooo", lattice="triangular", target=None),
        Position("puzzle.toml"),
        Position(Path("-")),
        Position(wanted.to_dict()),
        eval(repr(wanted)),
    ]:
        assert (other, hash(other)) == (wanted, hash(wanted))
    assert Position(wanted, target=1) != wanted
    assert Position("puzzle.toml", name="mine").name == Position(wanted, name="mine").name == "mine"


def test_jumps_are_played_and_undone_and_the_first_position_stays():
    start = Position()
    assert start.legal_jumps == (("46", "44"), ("24", "44"), ("64", "44"), ("42", "44"))
    later = start.play(start.legal_jumps[0]).play("65-45")
    assert later == start.play([(46, 44), (65, 45)]) == start.play(["46-44", "65-45"]) == Position(after=later.played)
    assert (len(start.pegs), len(later.pegs), later.undo(2)) == (32, 30, start)
    end = start.play(pegsolve.solve(start).jumps)
    assert (start.is_won, end.is_won, end.pegs, end.legal_jumps) == (False, True, ("44",), ())
    with pytest.raises(IllegalJumpError, match="there is no peg on 44"):
        start.play("44-46")
    with pytest.raises(InputError, match="cannot undo 3 of 2 jumps"):
        later.undo(3)


def test_the_survivor_is_followed_and_never_taken():
    game = Position(start=".oo.o", survivor=21)
    assert game.legal_jumps == (("21", "41"),)
    assert game.play("21-41").survivor == "41"
    with pytest.raises(IllegalJumpError):
        game.play("31-11")


@pytest.mark.parametrize("notation", ["algebraic", "numbers0", "row-column", "column-row0", "letters", "chess"])
def test_a_position_keeps_its_notation(notation):
    position = Position(notation=notation)
    jumps = pegsolve.solve(position).jumps
    assert jumps[0] in position.legal_jumps
    assert set(jumps) <= set(position.board.jumps) != set(Board().jumps)
    assert position.play(jumps).played == jumps
    assert pegsolve.verify(position, moves=jumps)


def test_a_pickle_keeps_all_that_a_position_has():
    positions = [
        *pegsolve.catalogue().values(),
        Position(after="46-44", notation="algebraic"),
        Position(board="hoppers"),
        Position(board="16x16", clear="1:1"),
        Position(start=".oo.o", survivor=21, after="21-41"),
        Position(Position("lamp").to_pddl().replace("pos-", "hole-")),
        Position().with_pegs([1] * 33),
    ]
    for position in positions:
        copy = pickle.loads(pickle.dumps(position))
        assert (copy, copy.played, copy.to_toml()) == (position, position.played, position.to_toml())
    planning = positions[-2]
    assert pickle.loads(pickle.dumps(pegsolve.solve(planning))).to_pddl().count("hole-") > 0
    for board in [*pegsolve.boards().values(), Board("ooo"), Board("_o/oo", lattice="diagonal")]:
        assert pickle.loads(pickle.dumps(board)) == board == Position(board, pegs=board.holes[0]).board


def test_a_row_of_an_array_has_the_holes_in_reading_order():
    position = Position(pegs=[37, 44], target=44)
    assert np.flatnonzero(position.to_array()).tolist() == [0, 16]
    assert Position().with_pegs(position.to_array().astype(float)) == position
    board = position.board
    assert (board.holes[16], board.cells[16]) == ("44", (3, 3))
    assert board.lines[board.jumps.index(("46", "44"))] == (4, 9, 16)


def test_pictures_are_valid_and_keep_a_name_as_text():
    name = "<script>alert(1)</script>"
    position = Position("lamp").to_dict() | {"name": name, "title": None}
    for drawn in [Position(position), pegsolve.solve(position), pegsolve.hint(position)]:
        assert ElementTree.fromstring(drawn._repr_svg_())[0].text == name
    assert ">44<" in Board()._repr_svg_()


def test_each_choice_of_an_ambiguous_input_settles_it():
    with pytest.raises(AmbiguousInputError, match='give `symbols="xo"` if') as caught:
        Position(start="xo/ox")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.kind, error.field, str(error)) == (
        AmbiguousInputError,
        "ambiguous",
        "start",
        str(caught.value),
    )
    assert {Position(start="xo/ox", **choice.keywords).pegs for choice in error.choices} == {("12", "21"), ("22", "11")}


def test_an_error_gives_its_place():
    with pytest.raises(InputError) as caught:
        Position("oo.\no?o\n")
    assert (caught.value.field, caught.value.line, caught.value.column) == ("problem", 2, 2)


@pytest.mark.parametrize(
    ("job", "keywords", "message"),
    [
        ("solve", {"problem": "latin crosss"}, "did you mean `latin-cross`"),
        ("solve", {"problem": "absent.toml"}, "absent.toml: "),
        ("solve", {"problem": Position(), "vacant": 11}, "without `vacant`"),
        ("solve", {"finish_on": 99}, "`finish_on`: "),
        ("solve", {"vacant": True}, "`vacant`: "),
        ("solve", {"shortest": True, "most_pegs": True}, "only one of `shortest` and `most_pegs`"),
        ("solve", {"fewest_pegs": True, "target": 44}, "only one of `fewest_pegs` and `target`"),
        ("solve", {"work_dir": "levels"}, "`work_dir` needs `shortest`"),
        ("solve", {"proof": "."}, "not a plain file"),
        ("solve", {"proof": "absent/proof.txt"}, "does not exist"),
        ("solve", {"threads": 0}, "`threads`: "),
        ("solve", {"time_limit": float("nan")}, "`time_limit`: "),
        ("solve", {"memory_limit": 512}, "`memory_limit`: give a unit"),
        ("count", {"what": "game"}, "`what`: .*`games`"),
        ("count", {"reach": 44}, "cannot take the goal `reach`"),
        ("verify", {}, "give `moves` or `proof`"),
        ("verify", {"moves": "what?"}, "`moves`: "),
        ("batch", {"first": True}, "`first` needs `hint`"),
        ("batch", {"shard": (3, 2)}, "`shard`: "),
        ("split", {"pieces": 0}, "`pieces`: "),
        ("split", {"by": "rows"}, "`by`: "),
        ("generate", {"seed": -1}, "`seed`: "),
        ("generate", {"difficulty": "brutal"}, "`difficulty`: "),
        ("positions", {"seed": 0}, "`seed` needs `sample`"),
        ("positions", {"board": "triangle4", "vacant": 1, "what": "winning", "sample": 1}, "no winning position"),
    ],
)
def test_bad_input_is_refused_in_terms_of_keywords(job, keywords, message):
    with pytest.raises(InputError, match=message) as caught:
        getattr(pegsolve, job)(**keywords)
    assert "--" not in str(caught.value)


def test_a_wrong_keyword_or_type_is_a_type_error():
    with pytest.raises(TypeError, match=r"solve\(\) got an unexpected keyword argument 'taget'; did you mean 'target'"):
        pegsolve.solve(taget=44)
    for call in [
        lambda: Position(threads=1),
        lambda: pegsolve.survey(target=44),
        lambda: pegsolve.solve(44),
        lambda: pegsolve.solve(vacant=object()),
        lambda: pegsolve.solve(progress=True),
    ]:
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize("time", [0.001, "1ms", timedelta(milliseconds=1)])
def test_a_limit_gives_unknown(time):
    result = pegsolve.solve("9x9", shortest=True, time_limit=time, memory_limit=64 << 20)
    assert (result.verdict, result.reason) == ("unknown", "time limit")


def test_the_floats_and_gaps_of_a_table_are_read_as_they_are_meant():
    row = {"board": "triangle5", "notation": "numbers0", "vacant": 0.0, "target": np.float64(12), "after": math.nan}
    assert Position(row) == Position("triangle5", vacant=1, target=13)
    assert next(pegsolve.batch([row])).verdict == "solved"
    with pytest.raises(InputError, match="`target` is NaN"):
        Position(target=math.nan)
    with pytest.raises(InputError, match=r"`sample`: .* expected an int"):
        pegsolve.positions("lamp", sample=1e3)


def test_a_table_is_read_by_its_cells_and_not_by_its_headings():
    class Table:
        def __array__(self, dtype=None, copy=None):
            return np.array([[1, 1], [0, 0], [1, 1]])

        def __iter__(self):
            return iter([0, 1])

    assert Position(start=Table()) == Position("oo/../oo")
    triangle = Position("triangle5")
    assert Position(board="triangle5", start=triangle.to_array()) == triangle


@pytest.mark.parametrize("pair", [(5, 3), [(5, 3)], np.array([[5, 3]])])
def test_coordinates_are_not_taken_for_two_numbered_holes(pair):
    with pytest.raises(pegsolve.AmbiguousInputError) as caught:
        Position("triangle5", target=pair)
    assert {"target": "13"} in [choice.keywords for choice in caught.value.choices]
    assert Position("triangle5", target=pair, notation="row-column") == Position("triangle5", target=13)


def test_a_goal_is_read_in_the_notation_of_its_problem():
    keys = {"board": "triangle5", "vacant": 0, "notation": "numbers0"}
    position = Position(keys)
    for problem in keys, position:
        assert pegsolve.solve(problem, target=12).verdict == "solved"
        assert next(pegsolve.batch([problem], target=12)).jumps[-1].end == "12"
    with pytest.raises(InputError, match="different notations"):
        pegsolve.batch([position, "triangle5"], target=12)


@pytest.mark.parametrize("notation", ["cells", "algebraic", "chess", "numbers0", "row-column", "letters"])
def test_a_position_plays_its_own_jumps(notation):
    position = Position(notation=notation)
    while position.legal_jumps:
        played = [position.play(jump) for jump in position.legal_jumps]
        assert tuple(it.played[-1] for it in played) == position.legal_jumps
        position = played[0]


def test_a_list_of_positions_is_not_taken_for_the_start_of_its_game():
    lost = pegsolve.positions("triangle5", what="lost", sample=5, seed=1, labels=True)
    with pytest.raises(TypeError, match="Positions"):
        pegsolve.solve(lost)
    assert [result.verdict for result in pegsolve.batch(lost[1:3])] == ["impossible"] * 2
    assert list(lost[~lost.winning]) == list(lost)
