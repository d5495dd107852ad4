"""Boards and positions. All their rules are the library's."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Self, TypeAlias, Unpack

from . import _native
from ._errors import InputError
from ._keywords import (
    BoardOptions,
    Keys,
    Lattice,
    Moves,
    Network,
    Path,
    as_keys,
    checked,
    is_graph,
    is_missing,
    to_json,
    written,
)

# NumPy takes longer to import than most puzzles take to solve, so it is imported only where it is used.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Jump(NamedTuple):
    """A jump, as the labels of the hole that the peg leaves and of the hole where it lands."""

    start: str
    end: str

    @property
    def over(self) -> str | None:
        """On a board with no lattice, where two jumps may have the same ends: the hole that it passes over."""
        return None

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


class JumpOver(Jump):
    """A jump on a board with no lattice. It is still a pair, but differs from one with another middle."""

    _over: str

    def __new__(cls, start: str, end: str, over: str) -> Self:
        jump = tuple.__new__(cls, (start, end))
        jump._over = over
        return jump

    @property
    def over(self) -> str:
        return self._over

    def __getnewargs__(self) -> tuple[str, str, str]:
        return self.start, self.end, self.over

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other if not isinstance(other, JumpOver) else str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __str__(self) -> str:
        return f"{self.start}-({self.over})-{self.end}"

    def __repr__(self) -> str:
        return f"Jump(start={self.start!r}, end={self.end!r}, over={self.over!r})"


def jump_of(holes: Sequence[str]) -> Jump:
    """The jump with these two ends, which may be followed by its middle."""
    return Jump(*holes) if len(holes) == 2 else JumpOver(*holes)


class HasPosition(Protocol):
    @property
    def position(self) -> "Position": ...


Problem: TypeAlias = "str | os.PathLike[str] | Position | Board | HasPosition | Mapping[str, Any]"
"""The name of a puzzle or a board, text in any format that pegsolve reads, a file, or the keys of a JSON problem.

A graph of networkx or SageMath is taken too.
"""


class Board:
    """A board, by its name (`english`, `triangle5`, `6x6`), as a diagram, from a file, or as a `graph` or `lines`.

    In every array, the holes come in the order of `holes` and the jumps in the order of `jumps`.
    """

    @checked
    def __init__(self, board: Path | None = None, **options: Unpack[BoardOptions]) -> None:
        if board is None and not has_network(options):
            board = "english"
        self._puzzle = read(None, {"board": board, **options}, may_be_full=True)

    @classmethod
    def _of(cls, puzzle: _native.Puzzle) -> Self:
        board = cls.__new__(cls)
        board._puzzle = puzzle
        return board

    @cached_property
    def _facts(self) -> Any:
        return json.loads(self._puzzle.board_facts())

    @property
    def name(self) -> str | None:
        """The name of its shape, if that has one."""
        name: str | None = self._facts["name"]
        return name

    @property
    def lattice(self) -> Lattice | Literal["none"]:
        """The directions of its jumps, or "none" for a graph or a list of lines."""
        lattice: Lattice | Literal["none"] = self._facts["lattice"]
        return lattice

    @cached_property
    def holes(self) -> tuple[str, ...]:
        """The labels of its holes, row by row from the top or, with no lattice, in the order of their names."""
        return tuple(self._facts["holes"])

    @cached_property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """The column and the row of each hole, from 0 at the top left. With no lattice they are ten to a row."""
        return tuple((column, row) for column, row in self._facts["cells"])

    @cached_property
    def points(self) -> tuple[tuple[float, float], ...]:
        """Where each hole is drawn, with `y` pointing down."""
        return tuple(self._puzzle.points())

    @cached_property
    def lines(self) -> tuple[tuple[int, int, int], ...]:
        """For each of `jumps`, the indices of the holes that the peg leaves, passes over and lands on."""
        return tuple((start, over, end) for start, over, end in self._facts["jumps"])

    @cached_property
    def jumps(self) -> tuple[Jump, ...]:
        """Every jump that it has room for."""
        known = 3 if self.lattice == "none" else 2
        return tuple(jump_of([self.holes[at] for at in (start, end, over)][:known]) for start, over, end in self.lines)

    @property
    def diagram(self) -> str:
        """Its shape, as a diagram with a peg in each hole."""
        start: str = json.loads(self._puzzle.to_json())["start"]
        return start.replace(".", "o")

    @cached_property
    def _keys(self) -> dict[str, Any]:
        """The keys that state it."""
        if self.lattice != "none":
            # The line break marks even a single row as a diagram.
            return {"board": self.name or self.diagram + "\n", "lattice": self.lattice}
        keys = json.loads(self._puzzle.to_json())
        return {key: keys[key] for key in ("board", *Network.__annotations__) if key in keys}

    def svg(self) -> str:
        """A picture of the board with its labels."""
        return self._puzzle.board_svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._puzzle.board_text().rstrip("\n")

    def __repr__(self) -> str:
        if self.lattice == "none":
            return f"Board({', '.join(f'{key}={value!r}' for key, value in self._keys.items())})"
        return f"Board({self.name or self.diagram!r}, lattice={self.lattice!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._puzzle.has_board_of(other._puzzle)

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), self._puzzle.saved(), self._puzzle.notation())


class Position:
    """A board with its pegs, its goal and the jumps that led to it. It never changes: `play` returns a new one.

    It is stated as the problem of any job is, and any job takes it as its problem. Two positions are equal if
    they have the same board, pegs and goal.
    """

    @checked
    def __init__(self, problem: "Problem | None" = None, **options: Unpack[Keys]) -> None:
        self._puzzle = read(problem, options)

    @classmethod
    def _of(cls, puzzle: _native.Puzzle) -> Self:
        position = cls.__new__(cls)
        position._puzzle = puzzle
        return position

    @cached_property
    def board(self) -> Board:
        """Its board."""
        return Board._of(self._puzzle)

    @property
    def name(self) -> str | None:
        """The name that results give it."""
        return self.to_dict().get("name")

    @property
    def pegs(self) -> tuple[str, ...]:
        """The labels of the holes that hold a peg."""
        return tuple(self._puzzle.pegs())

    @property
    def survivor(self) -> str | None:
        """Where the peg that must be the last now stands, if there is such a peg."""
        return self._puzzle.survivor()

    @property
    def goal(self) -> str:
        """How the game must end, in words."""
        return self._puzzle.goal()

    @property
    def played(self) -> tuple[Jump, ...]:
        """The jumps that led here."""
        return tuple(map(jump_of, self._puzzle.history()))

    @property
    def legal_jumps(self) -> tuple[Jump, ...]:
        """The jumps that can be played now."""
        return tuple(map(jump_of, self._puzzle.legal_jumps()))

    @property
    def is_won(self) -> bool:
        """Whether the goal is met now. To learn whether it can still be met, ask `solve` or `hint`."""
        return self._puzzle.is_won()

    def play(self, moves: Moves) -> Self:
        """The position after one jump, a list of jumps, or moves as text. Raises `IllegalJumpError` if one is illegal."""
        return self._of(self._puzzle.play(written(moves)))

    def undo(self, jumps: int = 1) -> Self:
        """The position as it was this many jumps ago."""
        return self._of(self._puzzle.undo(jumps))

    def with_pegs(self, pegs: "ArrayLike") -> Self:
        """A new game with the same board and goal, from a row that has a 0 or a 1 for each hole."""
        return self._of(self._puzzle.with_pegs(peg_rows(self.board, pegs, dimensions=1).tobytes()))

    def to_array(self) -> "NDArray[np.bool_]":
        """Whether each hole holds a peg."""
        import numpy as np

        return np.frombuffer(self._puzzle.row(), np.bool_)

    def to_json(self) -> str:
        """The line that `pegsolve show --json` prints, with the puzzle's title and source."""
        return self._puzzle.to_json().rstrip("\n")

    def to_dict(self) -> dict[str, Any]:
        """The keys of `to_json`."""
        return dict(json.loads(self.to_json()))

    def to_toml(self) -> str:
        """The text of a puzzle file."""
        return self._puzzle.to_toml()

    def to_pddl(self) -> str:
        """The text of a planning problem."""
        return self._puzzle.to_pddl()

    def svg(self) -> str:
        """A picture of the pegs and the goal."""
        return self._puzzle.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._puzzle.text().rstrip("\n")

    def __repr__(self) -> str:
        keys = json.loads(self._puzzle.statement())
        shown = (f"{key}={value!r}" for key, value in keys.items() if key not in ("notation", "symbols"))
        return f"Position({', '.join(shown)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._puzzle == other._puzzle

    def __hash__(self) -> int:
        return hash(self._puzzle)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), self._puzzle.saved(), self._puzzle.notation())


def _restored(kind: type[Board | Position], saved: str, notation: str) -> Board | Position:
    return kind._of(_native.Puzzle.restored(saved, notation))


def catalogue() -> dict[str, Position]:
    """The puzzles of the catalogue, by their names."""
    return {str(position.name): position for position in map(Position._of, _native.catalogue())}


def boards() -> dict[str, Board]:
    """The named boards, with one example of each family such as `triangle5`."""
    return {name: Board(name) for name in _native.boards()}


def is_board(problem: object) -> bool:
    """Whether `problem` is a board, a graph, or the name or the graph6 of one."""
    if isinstance(problem, str):
        return _native.is_board(problem) or _native.is_graph6(problem)
    return isinstance(problem, Board) or is_graph(problem)


def has_network(options: Mapping[str, Any]) -> bool:
    """Whether `options` state a graph or lines."""
    return any(options.get(key) is not None for key in Network.__annotations__ if key != "points")


def plain_path(path: Path) -> str:
    """`path` with its folder in front, so that it is not taken for standard input or for a name."""
    return os.fspath(path) if os.path.dirname(path) else os.path.join(os.curdir, path)


def file_of(problem: object) -> str | None:
    """The file that `problem` names, if it is a path, or a string that ends as a file of problems does."""
    if isinstance(problem, os.PathLike) or (isinstance(problem, str) and _native.is_file(problem)):
        return plain_path(problem)
    return None


def statement(options: Mapping[str, Any]) -> dict[str, Any]:
    """The keys among `options` that state a problem, in the form that the native half takes."""
    keys = as_keys({key: value for key, value in options.items() if key in Keys.__annotations__ and value is not None})
    for key in keys:
        if is_missing(keys[key]):
            raise InputError(f"`{key}` is NaN; give None to leave it out")
    board = keys.get("board")
    if isinstance(board, Board):
        if has_network(keys):
            raise InputError("give only one of a board, a graph and lines")
        del keys["board"]
        return {**board._keys, "notation": board._puzzle.notation(), **keys}
    return {key: plain_path(value) if isinstance(value, os.PathLike) else value for key, value in keys.items()}


def read(problem: "Problem | None", options: Mapping[str, Any], *, may_be_full: bool = False) -> _native.Puzzle:
    """Reads `problem`, as amended by the keys among `options`."""
    if is_graph(problem) or (isinstance(problem, str) and _native.is_graph6(problem)):
        problem = Board(graph=problem)
    if isinstance(problem, Board):
        if options.get("board") is not None:
            raise InputError("the problem is a board; give it without `board`")
        problem, options = None, {**options, "board": problem}
    keys, given = statement(options), getattr(problem, "position", problem)
    path = file_of(given)
    if isinstance(given, Position) or path is not None:
        for key in keys.keys() & {"vacant", "pegs", "start"}:
            raise InputError(f"the problem has its own start; give it without `{key}`")
    if isinstance(given, Position):
        return given._puzzle.amended(to_json(keys)) if keys else given._puzzle
    if problem is not None and path is None:
        keys = {"notation": notation_of(problem), **keys, "puzzle": text_of(problem)}
    return _native.Puzzle.read(to_json(keys), path, may_be_full)


def notation_of(problem: object) -> str | None:
    """The notation that `problem` brings with it, unless that is the default."""
    given = getattr(problem, "position", problem)
    if isinstance(given, Position | Board):
        notation = given._puzzle.notation()
    else:
        notation = given.get("notation", "") if isinstance(given, Mapping) else ""
    return notation if isinstance(notation, str) and notation not in ("", "cells") else None


def text_of(problem: object) -> str:
    """The text of a problem that is a string or a mapping."""
    if isinstance(problem, str):
        return problem
    if isinstance(problem, Mapping):
        return to_json(as_keys({key: value for key, value in problem.items() if not is_missing(value)}))
    advice = "a name, a text, a path, a mapping, a graph or a Position; a table of signs goes under `start`"
    raise TypeError(f"a problem cannot be of the type {type(problem).__name__}: give {advice}")


def peg_rows(board: Board, pegs: "ArrayLike", *, dimensions: int) -> "NDArray[np.bool_]":
    """Checks that `pegs` has these `dimensions`, and in its last one a 0 or a 1 for each hole of `board`."""
    import numpy as np

    rows, holes = np.asarray(pegs), len(board.holes)
    if rows.ndim != dimensions or rows.shape[-1] != holes:
        shape = f"({holes},)" if dimensions == 1 else f"(N, {holes})"
        raise InputError(f"`pegs` must have the shape {shape}, with a column for each hole, but has {rows.shape}")
    if rows.dtype.kind not in "biuf":
        raise InputError(f"`pegs` must hold booleans or numbers, but has the type {rows.dtype}")
    flags = rows.astype(np.bool_, copy=False)
    if flags is not rows and not (is_flag := flags == rows).all():
        place = tuple(np.argwhere(~is_flag)[0].tolist())
        raise InputError(f"`pegs` must hold only 0 and 1, but has {rows[place]} at {list(place)}")
    return flags
