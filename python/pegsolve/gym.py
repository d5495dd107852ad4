"""Peg solitaire as a Gymnasium environment. It needs the extra `pegsolve[gymnasium]`.

Importing this module registers it, so `gymnasium.make("pegsolve.gym:PegSolitaire-v0")` needs no other import.
"""

import contextlib
from typing import Any, Literal, TypeAlias, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._errors import InputError, LimitError
from ._game import SolvedGame
from ._jobs import hint
from ._keywords import Keys, Limits, checked
from ._position import Jump, Position, Problem, read
from ._results import Outlook

__all__ = ["PegSolitaireEnv"]

Array: TypeAlias = NDArray[np.int8]

# A game whose board has room for up to this many jumps is solved whole within seconds. The English board has 76.
_MOST_JUMPS_TO_SOLVE = 90
# The default for the seconds that solving the game may take, and then each hint.
_TIME_LIMIT = 10


class Options(Keys, Limits, total=False):
    pass


class PegSolitaireEnv(gymnasium.Env[Array, np.int64 | int]):
    """One problem of peg solitaire, stated as for `pegsolve.solve`.

    An observation has an entry for each of `board.holes`: 0 if it is empty, 1 for a peg, and 2 for the survivor. An
    action is an index into `board.jumps`. The jump that meets the goal earns 1, and all others 0. An episode ends
    there, or when no jump is legal. An illegal action changes nothing.

    `info` has `action_mask`, the legal actions; `verdict`, which is "winning" or "losing", or "unknown" if a limit
    came first; and `winning_actions`, a mask of the actions that are proved to win. After a step it has `illegal` too.

    Args:
        oracle: Where the verdicts come from. `game` solves the whole game once, `hint` searches at each step, and
            `first` is `hint` that stops at one winning action. `auto` is `game` where that is quick, and otherwise
            `hint`. With `None` there are no verdicts.
        time_limit: For solving the game, and for each hint. The default is 10 seconds, and none for `oracle="game"`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    position: Position
    """The game as it stands."""

    @checked
    def __init__(
        self,
        problem: "Problem | None" = None,
        *,
        oracle: Literal["auto", "game", "hint", "first"] | None = "auto",
        render_mode: Literal["ansi"] | None = None,
        **options: Unpack[Options],
    ) -> None:
        if oracle not in ("auto", "game", "hint", "first", None):
            raise InputError("`oracle` must be 'auto', 'game', 'hint', 'first' or None")
        if render_mode not in ("ansi", None):
            raise InputError("`render_mode` must be 'ansi' or None")
        self._start = self.position = Position._of(read(problem, options))
        self.board, self.render_mode, self._oracle = self.position.board, render_mode, oracle
        if not self.board.jumps:
            raise InputError("the board has no room for a jump")
        self.action_space = spaces.Discrete(len(self.board.jumps))
        self.observation_space = spaces.Box(0, 2 if self._start.survivor else 1, (len(self.board.holes),), np.int8)
        self._actions = {jump: action for action, jump in enumerate(self.board.jumps)}
        self._limits: Limits = {
            "threads": options.get("threads"),
            "memory_limit": options.get("memory_limit"),
            "time_limit": options.get("time_limit", None if oracle == "game" else _TIME_LIMIT),
        }
        self._game: SolvedGame | None = None
        is_small = len(self.board.jumps) <= _MOST_JUMPS_TO_SOLVE and self._start._puzzle.has_listed_goals()
        if oracle == "game" or (oracle == "auto" and is_small):
            with contextlib.suppress(LimitError) if oracle == "auto" else contextlib.nullcontext():
                self._game = SolvedGame(self._start, what="winning", **self._limits)
        self._is_in_game = True

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """Starts again. With `options={"position": ...}` it starts from another `Position` with this board and goal."""
        super().reset(seed=seed)
        for key in (options or {}).keys() - {"position"}:
            raise InputError(f"the only option of a reset is `position`, not {key!r}")
        position = (options or {}).get("position", self._start)
        if not (isinstance(position, Position) and position._puzzle.has_goal_of(self._start._puzzle)):
            raise InputError("`position` must be a Position with the board and the goal of the environment")
        self.position = Position(position, notation=self._start._puzzle.notation())
        self._is_in_game = position == self._start or (self._game is not None and self._game.knows(position))
        return self._observation(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Plays the jump with this index, if it is legal."""
        if not 0 <= action < len(self.board.jumps):
            raise InputError(f"an action must be from 0 to {len(self.board.jumps) - 1}, not {action}")
        jump = self.board.jumps[action]
        is_legal = jump in self._legal_jumps()
        if is_legal:
            self.position = self.position.play(jump)
        reward, info = float(is_legal and self.position.is_won), self._info() | {"illegal": not is_legal}
        return self._observation(), reward, not self._legal_jumps(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that libraries for masked policies look for."""
        return self._mask(self._legal_jumps()).astype(np.bool_)

    def render(self) -> Any:
        """The board as text, if the render mode is "ansi"."""
        return str(self.position) if self.render_mode else None

    def _legal_jumps(self) -> tuple[Jump, ...]:
        return () if self.position.is_won else self.position.legal_jumps

    def _mask(self, jumps: tuple[Jump, ...]) -> Array:
        mask = np.zeros(len(self._actions), np.int8)
        mask[[self._actions[jump] for jump in jumps]] = 1
        return mask

    def _observation(self) -> Array:
        pegs = self.position.to_array().astype(np.int8)
        if self.position.survivor is not None:
            pegs[self.board.holes.index(self.position.survivor)] = 2
        return pegs

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self._mask(self._legal_jumps())}
        if self._oracle is not None:
            verdict, jumps = self._judge()
            info |= {"verdict": verdict, "winning_actions": self._mask(jumps)}
        return info

    def _judge(self) -> tuple[Outlook, tuple[Jump, ...]]:
        """The verdict on the position, and the jumps that are proved to win."""
        if self.position.is_won:
            return "winning", ()
        if self._game is not None and self._is_in_game:
            # The game keeps all the winning positions that play can reach, so any other is lost.
            found = self._game._find(self.position)
            return ("winning", found.winning_jumps) if found and found.winning else ("losing", ())
        # With the jumps that were played, a hint would also search for the one that lost the game.
        rest = Position._of(self.position._puzzle.without_history())
        advice = hint(rest, first=self._oracle == "first", **self._limits)
        return advice.verdict, advice.winning_jumps


gymnasium.register("PegSolitaire-v0", entry_point=f"{__name__}:PegSolitaireEnv")
