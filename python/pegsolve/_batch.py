"""Many problems at once, and one problem as many."""

import pathlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._errors import InputError, input_error
from ._jobs import Quantity, chosen_objective
from ._keywords import (
    Goal,
    Limits,
    OnNamedBoard,
    Path,
    at_most_one,
    checked,
    is_graph,
    needs,
    shard_text,
    to_json,
    words,
)
from ._position import Position, Problem, file_of, is_board, notation_of, read, statement, text_of
from ._results import (
    CountResult,
    HintResult,
    MergeResult,
    PegSurveyResult,
    Piece,
    Result,
    SolveResult,
    SurveyResult,
    Unread,
)
from ._search import Search, run

Problems: TypeAlias = "Problem | Iterable[Problem]"


def each(given: object) -> list[Any]:
    """The members of `given` if it is a collection of problems or results, and otherwise just `given`."""
    is_one = isinstance(given, str | bytes | Mapping) or is_graph(given)
    return list(given) if isinstance(given, Iterable) and not is_one else [given]


def items(given: object, *, is_surveyed: bool = False) -> list[str | pathlib.Path]:
    """One problem or result, or many, in the form that the native half takes: each is a path or a text."""

    def item(one: object) -> str | pathlib.Path:
        path = file_of(one)
        if path is not None:
            return pathlib.Path(path).absolute()
        if isinstance(one, Result):
            return one.to_json()
        if is_graph(one):
            return text_of({"graph": one})
        if isinstance(one, str) and _native.is_graph6(one):
            return text_of({"name": one.strip(), "graph6": one})
        if is_board(one) and is_surveyed:
            # A start with no empty hole is surveyed from each vacancy.
            board = Position._of(read(one, {}, may_be_full=True))  # type: ignore[arg-type]
            one = board.with_pegs([1] * len(board.board.holes))
        elif is_board(one):
            one = Position(one)  # type: ignore[arg-type]
        return one._puzzle.statement() if isinstance(one, Position) else text_of(one)

    return [item(one) for one in each(given)]


class BatchOptions(OnNamedBoard, Goal, Limits, total=False):
    shard: str | tuple[int, int] | None
    work_dir: Path | None


@overload
def batch(
    problems: "Problems | None" = None,
    *,
    hint: Literal[True],
    first: bool = False,
    why: bool = False,
    **options: Unpack[BatchOptions],
) -> Iterator[HintResult | Unread]: ...
@overload
def batch(
    problems: "Problems | None" = None, *, what: str | Iterable[Quantity], **options: Unpack[BatchOptions]
) -> Iterator[CountResult | Unread]: ...
@overload
def batch(
    problems: "Problems | None" = None,
    *,
    survey: Literal[True],
    shortest: bool = False,
    fewest_pegs: bool = False,
    most_pegs: bool = False,
    **options: Unpack[BatchOptions],
) -> Iterator[SurveyResult | PegSurveyResult | Unread]: ...
@overload
def batch(
    problems: "Problems | None" = None,
    *,
    shortest: bool = False,
    fewest_pegs: bool = False,
    most_pegs: bool = False,
    longest_sweep: bool = False,
    why: bool = False,
    **options: Unpack[BatchOptions],
) -> Iterator[SolveResult | Unread]: ...
@checked
def batch(
    problems: "Problems | None" = None,
    *,
    what: str | Iterable[Quantity] = (),
    hint: bool = False,
    survey: bool = False,
    first: bool = False,
    shortest: bool = False,
    fewest_pegs: bool = False,
    most_pegs: bool = False,
    longest_sweep: bool = False,
    why: bool = False,
    **options: Unpack[BatchOptions],
) -> Iterator[Result]:
    """Solves many problems in parallel, and gives their results in order. By default it solves the catalogue.

    A file or a folder may hold many problems. One that cannot be read gives an `Unread`, and the others still run.
    The keys of a board or a goal apply to every problem, and so does the time limit. The work runs a little ahead
    of the iterator, and ends when that is dropped. The goal and the results are in one `notation`: by default that
    of the problems if they all have the same, and otherwise cells.

    Args:
        what: Count instead, as `count` does.
        hint: Give hints instead.
        survey: Survey instead, as `survey` does.
        shard: Run only every Nth problem from number I, given as `(I, N)` or `"I/N"`. The first is number 1.
        work_dir: With `shortest` or `what`: each problem has a work folder under this one until it is decided.
    """
    counts, work_dir = words(what), options.get("work_dir")
    switches = {
        "shortest": shortest,
        "fewest_pegs": fewest_pegs,
        "most_pegs": most_pegs,
        "longest_sweep": longest_sweep,
    }
    surveys_pegs = survey and (fewest_pegs or most_pegs)
    if survey:
        goals = {key: options.get(key) is not None for key in Goal.__annotations__}
        at_most_one(survey=survey, what=counts, hint=hint, why=why, work_dir=work_dir, **goals)
        at_most_one(survey=survey, longest_sweep=longest_sweep)
        at_most_one(shortest=shortest, **{"fewest_pegs" if fewest_pegs else "most_pegs": surveys_pegs})
    else:
        chosen_objective(options, **switches)
        at_most_one(what=counts, hint=hint, **switches)
    at_most_one(what=counts, why=why)
    needs("`hint`", hint, first=first)
    needs("`shortest` or `what`", shortest or counts, work_dir=work_dir)
    keys, listed = statement(options), None if problems is None else each(problems)
    notations = set(map(notation_of, listed or ()))
    if len(notations) == 1:
        keys.setdefault("notation", notations.pop())
    elif notations and "notation" not in keys and keys.keys() & Goal.__annotations__:
        raise InputError("the problems have different notations; say with `notation` which the goal is written in")
    asked = {"statement": keys, "what": counts, "hint": hint, "survey": survey, "first": first, "why": why, **switches}
    answers = _native.Batch(
        None if listed is None else items(listed, is_surveyed=survey),
        to_json({**asked, "work_dir": work_dir}),
        shard_text(options.get("shard")),
        run(options),
    )
    kinds: list[tuple[object, type[Result]]] = [
        (surveys_pegs, PegSurveyResult),
        (survey, SurveyResult),
        (hint, HintResult),
        (counts, CountResult),
    ]
    kind = next((kind for is_asked, kind in kinds if is_asked), SolveResult)
    return (
        kind._of(line) if error is None else Unread._of(line, error=input_error(error))
        for line, error in iter(answers.next, None)
    )


@checked
def split(
    problem: "Problem | None" = None, *, pieces: int = 64, by: str = "auto", **options: Unpack[Search]
) -> list[Piece]:
    """Cuts one problem into about this many independent `pieces`, for `batch` and `merge`.

    `by` is "cases" to share out a proof, or "positions" to count. "auto" picks cases for a hard problem.
    """
    return [Piece._of(line) for line in _native.split(read(problem, options), pieces, by, run(options))]


def merge(
    results: Path | Result | Iterable[Path | Result | Mapping[str, object]], *, notation: str | None = None
) -> MergeResult:
    """Puts together what `batch` has found for the pieces of one problem: its results, or files or folders of them."""
    line, puzzle = _native.merge(items(results), notation or "cells", run({}))
    return MergeResult._of(line, position=Position._of(puzzle))
