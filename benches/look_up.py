"""Times a million look-ups in the solved central game, from a NumPy array. It needs the Python package.

python benches/look_up.py [THREADS]
"""

import sys
import timeit
from collections.abc import Callable

import pegsolve

POSITIONS = 1_000_000


def report(name: str, work: Callable[[], object]) -> None:
    print(f"{name:<40}{min(timeit.repeat(work, number=1, repeat=3)):.3f} s")


def time_look_ups(game: pegsolve.SolvedGame, kind: str, sample: pegsolve.Positions) -> None:
    report(f"wins, {kind} positions", lambda: game.wins(sample.pegs))
    report(f"look_up, {kind} positions", lambda: game.look_up(sample.pegs))


def main() -> None:
    threads = int(sys.argv[1]) if len(sys.argv) > 1 else None
    report("solving the game", lambda: pegsolve.SolvedGame(threads=threads))
    game = pegsolve.SolvedGame(threads=threads)
    report("drawing a sample with labels", lambda: game.positions(sample=POSITIONS, labels=True))
    time_look_ups(game, "reachable", game.positions(sample=POSITIONS, seed=1))
    time_look_ups(game, "winning", game.positions(what="winning", sample=POSITIONS, seed=1))


if __name__ == "__main__":
    main()
