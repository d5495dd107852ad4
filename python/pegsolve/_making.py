"""New puzzles, and booklets."""

import random
from collections.abc import Iterable
from typing import Literal, Unpack

from . import _native
from ._batch import Problems, each, items
from ._errors import InputError, limit_error
from ._keywords import OnBoard, Reading, Target, checked, to_json, words
from ._position import Position, read, statement
from ._results import Difficulty, NewPuzzle
from ._search import Watched, run


class GenerateOptions(OnBoard, Target, Watched, total=False):
    pass


@checked
def generate(
    *,
    count: int | None = None,
    pegs: int | tuple[int, int] | None = None,
    difficulty: str | Iterable[Difficulty] | None = None,
    symmetry: Literal["mirror", "flip", "diagonal", "half-turn", "rotation", "full"] | None = None,
    unique: bool = False,
    seed: int | None = None,
    avoid: "Problems" = (),
    **options: Unpack[GenerateOptions],
) -> list[NewPuzzle]:
    """Makes new puzzles.

    Args:
        count: How many to make. The default is one of each difficulty asked for.
        pegs: How many pegs each starts with, or the fewest and the most. The default suits the difficulty.
        difficulty: `easy`, `medium`, `hard` or `expert`. Several share the count.
        symmetry: The symmetry that the start must have.
        unique: Make only puzzles with one solution, up to the order of independent jumps.
        seed: The same seed and options give the same puzzles, as they do on the command line.
        avoid: Puzzles not to make again, nor their mirror images.

    Raises:
        LimitError: A limit came first, or no more could be found. Its `partial` is the list of those made.
    """
    grades = words(difficulty or ())
    count = max(len(set(grades)), 1) if count is None else count
    if count < 1:
        raise InputError("`count` must be at least 1")
    asked = {
        "count": count,
        "pegs": pegs if pegs is None or isinstance(pegs, tuple | list) else (pegs, pegs),
        "difficulty": grades,
        "symmetry": symmetry and words(symmetry)[0],
        "unique": unique,
        "seed": random.SystemRandom().randrange(1_000_000) if seed is None else seed,
    }
    like = read(None, {**options, "board": options.get("board") or "english"}, may_be_full=True)
    made, shortfall = _native.generate(like, to_json(asked), [read(known, {}) for known in each(avoid)], run(options))
    puzzles = [NewPuzzle._of(line, position=Position._of(puzzle)) for line, puzzle in made]
    if shortfall is not None:
        raise limit_error(f"stopped after {len(puzzles)} of {count}: {shortfall}", puzzles)
    return puzzles


class BookOptions(Reading, Watched, total=False):
    pass


@checked
def book(problems: "Problems", *, title: str | None = None, **options: Unpack[BookOptions]) -> str:
    """Returns a booklet to print, as one HTML document: the puzzles from the easiest on, and then their answers.

    It takes its problems as `batch` does. One that is impossible raises `InputError`.
    """
    return _native.book(items(problems), to_json(statement(options)), title, run(options))
