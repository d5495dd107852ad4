"""Each job gives what its command gives."""

import dataclasses
import inspect
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pegsolve
from pegsolve import InputError, LimitError, Position

LOST = "24-44, 54-34, 46-44, 34-54"
QUESTIONS = [
    ("solve", None, {}),
    ("solve", "latin cross", {"notation": "algebraic"}),
    ("solve", "fireplace", {"teach": True}),
    ("solve", None, {"vacant": 44, "target": 45, "why": True}),
    ("solve", None, {"board": "triangle5", "vacant": 5, "target": 5}),
    ("solve", None, {"board": "triangle5", "shortest": True}),
    ("solve", None, {"board": "4x4", "vacant": 11, "fewest_pegs": True}),
    ("solve", None, {"board": "triangle5", "most_pegs": True}),
    ("solve", None, {"start": "oo.o.", "finish_on": "21,51", "survivor": 41}),
    ("solve", None, {"board": "wiegleb", "shortest": True, "time_limit": 0}),
    ("hint", "latin cross", {}),
    ("hint", None, {"start": ".oo.o.", "after": "31-11"}),
    ("count", None, {"board": "triangle5", "by_pegs": True}),
    ("count", None, {"board": "triangle5", "what": "games,dead_ends,distinct", "by_pegs": True}),
    ("count", None, {"board": "triangle5", "what": "plays,shortest", "by_pegs": True}),
    ("count", None, {"board": "french", "memory_limit": "1M"}),
    ("survey", None, {"board": "triangle4", "shortest": True}),
    ("survey", "latin cross", {}),
    ("verify", "latin cross", {"moves": "45-25, 43-45, 55-35, 25-45, 46-44"}),
    ("verify", "latin cross", {"moves": "45-25, 46-44"}),
]


def steady(keys):
    """`keys` without those that differ from run to run."""
    return {key: value for key, value in keys.items() if key not in ("seconds", "nodes")}


def on_new_thread(ask):
    """Returns the answer of `ask` on a thread that remembers no earlier hints."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(ask).result()


def assert_holds(typed, plain):
    """Checks that a typed result has each value of the JSON, under the same name."""
    if isinstance(plain, dict):
        for key in plain.keys() - {"format"}:
            assert_holds(getattr(typed, key), plain[key])
    elif isinstance(plain, list):
        assert isinstance(typed, tuple)
        for pair in zip(typed, plain, strict=True):
            assert_holds(*pair)
    else:
        assert typed == plain or (type(typed) is int and str(typed) == plain)


@pytest.mark.parametrize(("job", "problem", "keywords"), QUESTIONS)
def test_a_job_answers_as_its_command_does(command, job, problem, keywords):
    result = on_new_thread(lambda: getattr(pegsolve, job)(problem, threads=1, **keywords))
    [printed] = command.lines(job, problem, threads=1, **keywords)
    assert steady(result.to_dict()) == steady(printed)
    assert_holds(result, steady(printed))
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy.to_json()) == (result, result.to_json())


# These options only say how to print a result or where to save it. Python has the result itself.
PRINTING = {"json", "ascii", "format", "svg", "animate", "steps", "formal", "output", "resume", "book", "help"}
ELSEWHERE = {"solve": {"all", "limit"}, "verify": {"moves_file"}, "generate": {"title", "start"}}


def test_each_command_has_a_function_with_its_options(command):
    commands = re.findall(r"^  ([a-z]+)  ", command.run("--help").stdout, re.MULTILINE)
    jobs = set(commands) - {"list", "play", "completions", "man", "help"}
    assert {"solve", "positions"} < jobs
    for job in jobs:
        options = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command.run(job, "--help").stdout, re.MULTILINE)
        wanted = {option.replace("-", "_") for option in options} - PRINTING - ELSEWHERE.get(job, set())
        function = Position if job == "show" else getattr(pegsolve, job)
        assert wanted <= inspect.signature(function).parameters.keys(), job


def test_counts_are_whole_numbers_of_any_size():
    assert pegsolve.count(what="solutions").solutions == 40_861_647_040_079_968


def test_every_solution_is_listed_once():
    listed = [result.jumps for result in pegsolve.solutions(board="triangle4", vacant=2)]
    assert len(set(listed)) == len(listed) == 14
    assert all(pegsolve.verify(board="triangle4", vacant=2, moves=jumps) for jumps in listed)
    assert len(list(pegsolve.solutions(limit=3))) == 3
    assert list(pegsolve.solutions(vacant=44, target=45)) == []


def test_a_list_of_solutions_that_is_cut_short_says_so():
    with pytest.raises(LimitError, match="time limit"):
        list(pegsolve.solutions(time_limit=0.05))


def test_a_certificate_is_written_and_checked():
    problem = {"board": "triangle5", "vacant": 5, "target": 5}
    assert pegsolve.solve(**problem, proof="proof.txt").verdict == "impossible"
    alone = pegsolve.verify(proof="proof.txt")
    assert (alone.verdict, alone.claim, alone.position) == ("valid", "impossible", Position(**problem))
    assert pegsolve.verify(**problem, proof="proof.txt")
    assert not pegsolve.verify(board="triangle5", vacant=1, proof="proof.txt")
    assert not pegsolve.verify(proof="proof.txt", shortest=True)

    text = Path("proof.txt").read_text()
    pegsolve.solve("latin cross", proof="proof.txt")
    assert Path("proof.txt").read_text() == text
    pegsolve.solve("latin cross", shortest=True, proof="proof.txt")
    assert pegsolve.verify(proof="proof.txt", shortest=True).lower_bound == 5
    assert [path.name for path in Path().iterdir()] == ["proof.txt"]


def test_a_certificate_replaces_no_other_file():
    puzzle, text = Path("puzzle.toml"), Position("triangle5", vacant=5, target=5).to_toml()
    puzzle.write_text(text)
    with pytest.raises(InputError, match="is not a certificate"):
        pegsolve.solve(puzzle, proof=puzzle)
    assert puzzle.read_text() == text


def test_a_known_line_is_beaten_and_a_wrong_one_refused():
    known = pegsolve.solve("triangle5").jumps
    assert pegsolve.solve("triangle5", shortest=True, known_line=known, work_dir="levels").moves == 10
    with pytest.raises(InputError, match="`known_line`: the line does not reach the target"):
        pegsolve.solve("triangle5", shortest=True, known_line=known[:2])


def test_hints_are_remembered_and_find_the_mistake():
    lost = pegsolve.hint(after=LOST, why=True)
    assert (lost.verdict, lost.mistake.number, lost.mistake.jump) == ("losing", 4, ("34", "54"))
    assert_holds(lost, lost.to_dict())
    first, second = on_new_thread(lambda: [pegsolve.hint("lamp").nodes for _ in range(2)])
    assert first > second == 0


def test_a_board_alone_is_surveyed_from_each_vacancy():
    for board in ["triangle5", pegsolve.Board("triangle5"), {"board": "triangle5"}]:
        assert pegsolve.survey(board).solvable == 12
    assert [start.vacant for start in pegsolve.survey("triangle5", vacant=5).starts] == ["5"]


def test_the_longest_sweep_is_found_by_a_solve_a_batch_and_a_survey():
    problem = {"board": "triangle5", "vacant": 13}
    result = pegsolve.solve(problem, longest_sweep=True)
    assert (result.sweep, result.optimal) == (5, True)
    assert "proved best" not in result.svg()
    assert [it.sweep for it in pegsolve.batch([problem], longest_sweep=True)] == [5]
    survey = pegsolve.survey("triangle6", longest_sweep=True)
    assert_holds(survey, survey.to_dict())
    longest = max(survey.finishes, key=lambda finish: finish.sweep)
    assert (survey.sweep, longest.sweep) == (9, 9)
    assert pegsolve.verify(board="triangle6", vacant=longest.vacant, target=longest.target, moves=longest.jumps)
    with pytest.raises(InputError, match="only one of `shortest` and `longest_sweep`"):
        pegsolve.survey("triangle5", shortest=True, longest_sweep=True)


def test_a_survey_takes_a_shard_and_goes_on_from_its_work_folder():
    asked = {"board": "triangle5", "shortest": True, "work_dir": "work"}
    shares = [pegsolve.survey(**asked, shard=(number, 2)) for number in (1, 2)]
    assert (shares[0].shard, sum(share.solvable for share in shares)) == ("1/2", 12)
    whole = pegsolve.survey(**asked, overall=True, time_limit=0)
    assert (whole.overall.moves, whole.overall.optimal) == (9, True)


def test_the_shortest_solutions_can_be_listed():
    listed = list(pegsolve.solutions(board="triangle5", vacant=13, target=1, shortest=True))
    assert (len(listed), {result.moves for result in listed}) == (94, {9})


def test_a_batch_takes_every_form_of_problem_and_keeps_their_order():
    Path("folder").mkdir()
    Path("folder/two.jsonl").write_text('{"start":"oo."}\n{"start":"o.o"}\n')
    lost = Position(after=LOST, name="lost")
    problems = ["lamp", "triangle5", "xo/ox", {"start": "oo."}, lost, Path("folder"), "absent.toml"]
    results = list(pegsolve.batch(iter(problems)))
    verdicts = ["solved", "solved", "error", "solved", "impossible", "solved", "impossible", "error"]
    assert [result.verdict for result in results] == verdicts
    assert (results[0].name, results[4].name, results[7].error.kind) == ("lamp", "lost", "io")
    assert str(results[2].error).startswith("problem 3: ")
    assert pickle.loads(pickle.dumps(results[2])).error.choices[0].keywords == {"symbols": "xo"}
    [hinted] = pegsolve.batch(lost, hint=True, notation="algebraic")
    assert hinted.mistake.jump == ("c4", "e4")


def test_the_signs_and_labels_of_a_batch_do_not_change_a_position():
    shapes = [Position(start="oo./.__"), Position(pegs="44,45", target=46)]
    results = pegsolve.batch(shapes, symbols=".o", notation="numbers")
    assert [result.jumps for result in results] == [(("1", "3"),), (("17", "5"),)]


@pytest.mark.parametrize("keywords", [{}, {"shard": "2/5", "shortest": True}, {"what": "solutions", "shard": "3/18"}])
def test_a_batch_of_the_catalogue_answers_as_the_command_does(command, keywords):
    def summary(keys):
        return keys["name"], keys.get("verdict"), keys.get("solutions"), keys.get("optimal")

    results = [summary(result.to_dict()) for result in pegsolve.batch(**keywords)]
    assert results == list(map(summary, command.lines("batch", **keywords))) != []


def test_pieces_merge_into_the_whole():
    pieces = pegsolve.split("triangle5", pieces=8)
    counts = list(pegsolve.batch(pieces, what="solutions"))
    assert pegsolve.merge(counts).solutions == 29760
    short = pegsolve.merge(counts[1:])
    assert (short.verdict, short.solutions, short.missing) == ("unknown", None, (1,))

    Path("results.jsonl").write_text("".join(result.to_json() + "\n" for result in pegsolve.batch(pieces)))
    assert pegsolve.verify("triangle5", moves=pegsolve.merge("results.jsonl").jumps)
    lost = list(pegsolve.batch(pegsolve.split("triangle5", vacant=5, target=5, pieces=4)))
    assert (pegsolve.merge(lost).verdict, pegsolve.merge(lost).checked) == ("impossible", True)
    with pytest.raises(InputError, match=f"result {len(counts) + 1}: "):
        pegsolve.merge(counts + lost)


def test_the_cases_of_a_proof_merge_into_its_verdict():
    results = list(pegsolve.batch(pegsolve.split(board="wiegleb", vacant=15, target=15, pieces=4, by="cases")))
    assert {result.to_dict()["proof"]["kind"] for result in results} == {"case"}
    assert (pegsolve.merge(results).verdict, pegsolve.merge(results).checked) == ("impossible", True)


def test_a_seed_gives_the_puzzles_and_the_booklet_of_the_command(command):
    recipe = {"count": 3, "difficulty": "easy,medium", "symmetry": "mirror", "seed": 7}
    puzzles = pegsolve.generate(**recipe)
    assert [puzzle.to_dict() for puzzle in puzzles] == command.lines("generate", **recipe)
    assert all(pegsolve.verify(puzzle, moves=puzzle.jumps) for puzzle in puzzles)
    others = pegsolve.generate(**recipe, avoid=puzzles)
    assert {it.position for it in others}.isdisjoint(it.position for it in puzzles)
    assert all(puzzle.name in pegsolve.book(puzzles) for puzzle in puzzles)

    printed = command.run("book", "lamp", "fireplace", "--title", "<Two>", "--output", "-").stdout
    assert pegsolve.book(["lamp", "fireplace"], title="<Two>") == printed
    with pytest.raises(InputError, match="problem 2: this puzzle is impossible"):
        pegsolve.book(["lamp", "o.o"])


def test_too_few_new_puzzles_are_an_error_that_holds_those_made():
    with pytest.raises(LimitError, match=r"stopped after \d of 50") as caught:
        pegsolve.generate(board="triangle3", pegs=2, count=50, seed=1)
    assert {puzzle.pegs for puzzle in pickle.loads(pickle.dumps(caught.value)).partial} == {2}


def test_the_benchmark_searches_as_the_command_does(command):
    assert pegsolve.bench().nodes == command.lines("bench")[0]["nodes"]


@pytest.mark.parametrize(
    ("job", "keywords"),
    [
        ("solve", {"board": "triangle5", "shortest": True}),
        ("solve", {"board": "triangle5", "most_pegs": True}),
        ("solve", {"board": "triangle5", "teach": True}),
        ("solve", {"vacant": 44, "target": 45, "why": True}),
        ("hint", {"board": "triangle5"}),
        ("survey", {"board": "triangle5"}),
    ],
)
def test_a_result_draws_the_picture_of_the_command_even_after_pickling(command, job, keywords):
    command.lines(job, **keywords, threads=1, svg="picture.svg")
    result = pickle.loads(pickle.dumps(on_new_thread(lambda: getattr(pegsolve, job)(**keywords, threads=1))))
    assert result._repr_svg_() == Path("picture.svg").read_text(encoding="utf-8")


def test_a_solution_can_be_animated_or_written_as_a_plan(command):
    result = pegsolve.solve("latin cross", threads=1)
    assert ElementTree.fromstring(result.svg(animate=True)).tag.endswith("svg")
    assert result.svg(animate=True) != result.svg()
    assert result.to_pddl() == command.run("solve", "latin cross", "--format=pddl", "--threads=1").stdout
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.verdict = "impossible"
