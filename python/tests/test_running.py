"""A search beside the rest of a program: threads, signals, progress, bugs and forks."""

import multiprocessing
import signal
import sys
import threading
import time

import pytest

import pegsolve
from pegsolve import _native

# Nobody knows the fewest moves of this game, so only a stop ends the search. The limit keeps a failure from hanging.
ENDLESS = {"board": "12x12", "time_limit": 60, "memory_limit": "256M"}


class Enough(Exception):
    pass


def test_other_threads_run_during_a_search():
    searching, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(searching.wait()))
    other.start()

    def watch(_):
        # Neither of these calls gives the lock away, so the other thread can only run between reports.
        if ran:
            raise Enough
        searching.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(Enough):
            pegsolve.solve(**ENDLESS, shortest=True, progress=watch)
    finally:
        sys.setswitchinterval(interval)
    other.join()


@pytest.mark.parametrize(
    "search",
    [
        lambda: pegsolve.solve(**ENDLESS, shortest=True),
        lambda: pegsolve.survey(**ENDLESS, shortest=True),
        lambda: list(pegsolve.batch(["12x12"] * 4, shortest=True, time_limit=60, memory_limit="256M")),
        lambda: pegsolve.generate(count=10**9, time_limit=60),
    ],
)
def test_ctrl_c_stops_a_search_long_before_its_limit(search):
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    handler, began = signal.signal(signal.SIGINT, signal.default_int_handler), time.monotonic()
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        search()
    signal.signal(signal.SIGINT, handler)
    # Python would raise the exception anyway once the search had reached its limit.
    assert time.monotonic() - began < ENDLESS["time_limit"]
    assert pegsolve.solve("lamp").verdict == "solved"


def test_progress_has_the_best_solution_so_far_and_comes_on_the_calling_thread():
    seen = []

    def watch(progress):
        seen.append((progress, threading.current_thread()))
        if progress.jumps and progress.lower_bound:
            raise Enough

    with pytest.raises(Enough):
        pegsolve.solve(**ENDLESS, shortest=True, notation="algebraic", progress=watch)
    progress, thread = seen[-1]
    assert thread is threading.current_thread()
    assert pegsolve.verify("12x12", moves=progress.jumps).moves == progress.moves > progress.lower_bound
    assert progress.jumps[0].start[0].isalpha()
    assert progress.nodes > 0


@pytest.mark.skipif(not hasattr(_native, "_solve_with_bug"), reason="a release build cannot be made to fail")
@pytest.mark.parametrize("in_batch", [False, True])
def test_a_bug_in_the_solver_is_an_ordinary_exception(in_batch):
    with pytest.raises(pegsolve.InternalError, match="a bug") as caught:
        _native._solve_with_bug(pegsolve.Position()._puzzle, in_batch, (None, None, None, None))
    assert isinstance(caught.value, Exception)
    assert pegsolve.solve("lamp").verdict == "solved"


def ask(problem):
    return pegsolve.count(problem, what="solutions", threads=2).solutions, pegsolve.hint(problem).verdict


# Python warns of any thread at a fork, and the idle threads of a search may not quite have ended.
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_search_and_send_back_results_and_errors(method):
    problems = [pegsolve.Position("triangle6"), pegsolve.Position("lamp")]
    wanted = list(map(ask, problems))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(pegsolve.hint, problems).get(120)[1].winning_jumps == pegsolve.hint("lamp").winning_jumps
        assert pool.map_async(ask, problems).get(120) == wanted
        with pytest.raises(pegsolve.AmbiguousInputError) as caught:
            pool.apply_async(pegsolve.solve, ["xo/ox"]).get(120)
    assert len(caught.value.choices) == 2


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_forked_process_can_ask_its_parents_solved_game():
    game = pegsolve.SolvedGame("triangle6", threads=2)

    def draw():
        return game.wins(game.positions(sample=100_000, seed=1).pegs).sum()

    wanted = draw()
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(int(draw() != wanted)), daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
