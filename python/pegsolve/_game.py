"""Positions in bulk, and the solved game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, TypedDict, Unpack, overload

from . import _native
from ._errors import InputError
from ._keywords import Path, checked, needs, to_json, words
from ._position import Position, Problem, jump_of, peg_rows, read
from ._results import Prospects
from ._search import Search, Watched, run

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Kind: TypeAlias = Literal["reachable", "winning", "lost", "dead_ends", "dead-ends"]


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Positions as arrays with a row for each. An index gives one of them as a `Position`, and a slice gives some."""

    start: Position
    """The start of their game. Its `board` says which hole or jump each column stands for."""
    pegs: "NDArray[np.bool_]"
    """Whether each hole holds a peg."""
    winning: "NDArray[np.bool_] | None" = None
    """With labels: whether the game can be won."""
    winning_jumps: "NDArray[np.bool_] | None" = None
    """With labels: whether each jump of the board is legal and wins."""
    chance: "NDArray[np.float64] | None" = None
    """With labels: the chance that random play wins."""
    seed: int | None = None
    """For a sample: the seed that draws it again."""

    def __len__(self) -> int:
        return len(self.pegs)

    @overload
    def __getitem__(self, index: "int | np.integer[Any]") -> Position: ...
    @overload
    def __getitem__(self, index: "slice | NDArray[Any]") -> Self: ...
    def __getitem__(self, index: Any) -> Position | Self:
        if self.pegs[index].ndim == 1:
            return self.start.with_pegs(self.pegs[index])
        arrays = {name: getattr(self, name) for name in ("pegs", "winning", "winning_jumps", "chance")}
        return replace(self, seed=None, **{name: it[index] for name, it in arrays.items() if it is not None})

    def __iter__(self) -> Iterator[Position]:
        return map(self.start.with_pegs, self.pegs)

    def __repr__(self) -> str:
        return f"<{len(self):,} positions {'without' if self.winning is None else 'with'} labels>"


class Selection(TypedDict, total=False):
    """Which positions to list or to draw."""

    what: Kind | None
    with_pegs: int | None
    unique: bool
    symmetric: bool
    sample: int | None
    seed: int | None
    labels: bool


class GameSelection(Selection, Watched, total=False):
    pass


class ProblemSelection(Selection, Search, total=False):
    work_dir: Path | None


@checked
def positions(problem: "Problem | None" = None, **options: Unpack[ProblemSelection]) -> Positions:
    """Lists or draws positions of a game. A list has those with the most pegs first.

    Args:
        what: `reachable` (the default), `winning`, `lost` or `dead_ends`.
        with_pegs: Only those with this many pegs.
        unique: Only one from each set of turned or mirrored images.
        symmetric: Only those that a turn or a reflection of the board leaves unchanged.
        sample: Draw this many, each uniformly and independently.
        seed: The same seed and options give the same sample, as they do on the command line.
        labels: Add whether each wins, its winning jumps, and its chance under random play.
        work_dir: Keep the levels in this folder, and resume from it.

    Raises:
        LimitError: A limit came first, or the arrays would not fit in the memory limit.
    """
    return _Listing(Position._of(read(problem, options)), None, options, held=True).whole()


@checked
def iter_positions(problem: "Problem | None" = None, **options: Unpack[ProblemSelection]) -> Iterator[Positions]:
    """Gives what `positions` does, in parts of up to 262,144, so that a list can be larger than the memory."""
    return _Listing(Position._of(read(problem, options)), None, options, held=False).parts()


class _Listing:
    def __init__(self, position: Position, game: _native.Game | None, options: Mapping[str, Any], held: bool) -> None:
        asked = {key: options[key] for key in Selection.__annotations__ if options.get(key) is not None}
        needs("`sample`", "sample" in asked, seed=asked.get("seed"))
        if "what" in asked:
            asked["what"] = ",".join(words(asked["what"]))
        self.position, self.has_labels = position, asked.get("labels", False)
        self.native = _native.Listing(
            position._puzzle, game, to_json(asked), options.get("work_dir"), held, run(options)
        )

    def parts(self) -> Iterator[Positions]:
        import numpy as np

        for pegs, labels in iter(self.native.next, None):
            rows = np.frombuffer(pegs, np.bool_).reshape(-1, len(self.position.board.holes))
            yield _labelled(self.position, rows, labels if self.has_labels else None, self.native.seed())

    def whole(self) -> Positions:
        import numpy as np

        size, board = self.native.size(), self.position.board
        arrays: dict[str, Any] = {"pegs": np.empty((size, len(board.holes)), np.bool_)}
        if self.has_labels:
            arrays["winning"] = np.empty(size, np.bool_)
            arrays["winning_jumps"] = np.empty((size, len(board.jumps)), np.bool_)
            arrays["chance"] = np.empty(size, np.float64)
        done = 0
        for part in self.parts():
            for name, array in arrays.items():
                array[done : done + len(part)] = getattr(part, name)
            done += len(part)
        return Positions(self.position, **arrays, seed=self.native.seed())


def _labelled(
    position: Position,
    rows: "NDArray[np.bool_]",
    labels: tuple[bytearray, bytearray, bytearray] | None,
    seed: int | None = None,
) -> Positions:
    import numpy as np

    if labels is None:
        return Positions(position, rows, seed=seed)
    jumps = np.frombuffer(labels[1], np.bool_).reshape(len(rows), len(position.board.jumps))
    return Positions(position, rows, np.frombuffer(labels[0], np.bool_), jumps, np.frombuffer(labels[2]), seed)


class SolvedGame:
    """Every position of a game, worked out once so that questions need no search. Threads can share it.

    A question is about one `Position`, or about an array with a row for each position and a column for each hole.
    The game has no verdict on a position that play cannot reach from its start, which may well be solvable. To ask
    about one raises `InputError`.

    A pickle holds only the problem, and loading it solves the game again.

    Args:
        what: The kinds of position to keep, by default all. With only `winning`, the game takes less time and
            memory, and has no verdict on any other position.
        work_dir: Keep the levels in this folder, and resume from it.

    Raises:
        LimitError: A limit came first. The threads and the memory limit also hold for each later question.
    """

    position: Position
    """The start of the game."""

    @checked
    def __init__(
        self,
        problem: "Problem | None" = None,
        *,
        what: str | Iterable[Kind] = (),
        work_dir: Path | None = None,
        **options: Unpack[Search],
    ) -> None:
        self.position, self._what = Position._of(read(problem, options)), words(what)
        self._limits = {"threads": options.get("threads"), "memory_limit": options.get("memory_limit")}
        self._game = _native.Game(self.position._puzzle, to_json({"what": self._what}), work_dir, run(options))

    @overload
    def knows(self, pegs: Position) -> bool: ...
    @overload
    def knows(self, pegs: "ArrayLike") -> "NDArray[np.bool_]": ...
    def knows(self, pegs: "Position | ArrayLike") -> "bool | NDArray[np.bool_]":
        """Whether the game has a verdict on each position."""
        if isinstance(pegs, Position):
            return pegs._puzzle.has_goal_of(self.position._puzzle) and self._find(pegs) is not None
        import numpy as np

        return np.frombuffer(self._game.knows(self._rows(pegs).tobytes(), run(self._limits)), np.bool_)

    @overload
    def wins(self, pegs: Position) -> bool: ...
    @overload
    def wins(self, pegs: "ArrayLike") -> "NDArray[np.bool_]": ...
    def wins(self, pegs: "Position | ArrayLike") -> "bool | NDArray[np.bool_]":
        """Whether the game can be won from each position."""
        if isinstance(pegs, Position):
            return self.look_up(pegs).winning
        import numpy as np

        return np.frombuffer(self._game.wins(self._rows(pegs).tobytes(), run(self._limits)), np.bool_)

    @overload
    def look_up(self, pegs: Position) -> Prospects: ...
    @overload
    def look_up(self, pegs: "ArrayLike") -> Positions: ...
    def look_up(self, pegs: "Position | ArrayLike") -> Prospects | Positions:
        """Whether each position wins, by which jumps, and with what chance under random play."""
        if not isinstance(pegs, Position):
            rows = self._rows(pegs)
            return _labelled(self.position, rows, self._game.labels(rows.tobytes(), run(self._limits)))
        if not pegs._puzzle.has_goal_of(self.position._puzzle):
            raise InputError("the position has another board or another goal than the game")
        found = self._find(pegs)
        if found is None:
            raise InputError("the position is not among those that the game keeps, so it has no verdict on it")
        return found

    @overload
    def solutions(self, pegs: Position) -> int: ...
    @overload
    def solutions(self, pegs: "ArrayLike") -> list[int]: ...
    def solutions(self, pegs: "Position | ArrayLike") -> int | list[int]:
        """The number of solutions from each position. It can outgrow NumPy's integers, so an array gets a list."""
        if isinstance(pegs, Position):
            return self.look_up(pegs).solutions
        return list(map(int, self._game.solutions(self._rows(pegs).tobytes(), run(self._limits))))

    @checked
    def positions(self, **options: Unpack[GameSelection]) -> Positions:
        """Gives what `pegsolve.positions` does, without solving the game again."""
        return _Listing(self.position, self._game, {**self._limits, **options}, held=True).whole()

    @checked
    def iter_positions(self, **options: Unpack[GameSelection]) -> Iterator[Positions]:
        """Gives what `pegsolve.iter_positions` does, without solving the game again."""
        return _Listing(self.position, self._game, {**self._limits, **options}, held=False).parts()

    def _rows(self, pegs: "ArrayLike") -> "NDArray[np.bool_]":
        if isinstance(pegs, Positions) or (isinstance(pegs, list) and any(isinstance(it, Position) for it in pegs)):
            raise InputError("give one Position, or an array such as `positions.pegs`; `to_array()` makes a row")
        return peg_rows(self.position.board, pegs, dimensions=2)

    def _find(self, position: Position) -> Prospects | None:
        found = self._game.look_up(position._puzzle, run(self._limits))
        if found is None:
            return None
        winning, jumps, chance, solutions = found
        return Prospects(
            winning=winning, winning_jumps=tuple(map(jump_of, jumps)), chance=chance, solutions=int(solutions)
        )

    def __repr__(self) -> str:
        return f"SolvedGame({self.position!r})"

    def __deepcopy__(self, memo: object) -> Self:
        """A game never changes, so a copy can share it."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _solved_again, (self.position, {"what": self._what, **self._limits})


def _solved_again(position: Position, options: dict[str, Any]) -> SolvedGame:
    return SolvedGame(position, **options)
