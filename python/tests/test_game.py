"""The solved game and lists of positions, against a naive solver."""

import functools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pegsolve
from pegsolve import Board, InputError, LimitError, Position, SolvedGame


def naive(start):
    """For each position that play reaches: its winning jumps, its chance under random play, and its solutions."""
    table = {}

    @functools.cache
    def judge(position):
        after = {jump: judge(position.play(jump)) for jump in position.legal_jumps}
        if position.is_won:
            table[position] = set(), 1.0, 1
        else:
            chance = sum(it[1] for it in after.values()) / max(len(after), 1)
            table[position] = {jump for jump, it in after.items() if it[2]}, chance, sum(it[2] for it in after.values())
        return table[position]

    judge(start)
    return table


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "board", [Board("english"), Board("triangle5"), Board("4x4", lattice="diagonal"), Board("9x9")], ids=repr
)
def test_lists_and_labels_agree_with_a_naive_solver(board, seed):
    [puzzle] = pegsolve.generate(board=board, pegs=8, seed=seed)
    table, game = naive(puzzle.position), SolvedGame(puzzle)
    positions = random.Random(seed).sample(list(table), len(table))
    rows = np.array([position.to_array() for position in positions])
    found, counts = game.look_up(rows), game.solutions(rows)
    assert game.wins(rows).tolist() == found.winning.tolist() == [table[it][2] > 0 for it in positions]
    for position, mask, chance, count in zip(positions, found.winning_jumps, found.chance, counts, strict=True):
        wanted, alone = table[position], game.look_up(position)
        assert ({board.jumps[it] for it in np.flatnonzero(mask)}, pytest.approx(chance), count) == wanted
        assert (set(alone.winning_jumps), alone.chance, alone.solutions) == (wanted[0], chance, count)
    kinds = {
        "reachable": set(table),
        "winning": {it for it in table if table[it][2]},
        "lost": {it for it in table if not table[it][2]},
        "dead_ends": {it for it in table if not it.legal_jumps},
    }
    for what, wanted in kinds.items():
        for listed in [game.positions(what=what), pegsolve.positions(puzzle, what=what)]:
            assert (set(listed), len(listed)) == (wanted, len(wanted))


def test_the_arrays_are_those_of_the_commands_file(command):
    asked = {"board": "triangle6", "sample": 300_000, "seed": 5, "labels": True}
    command.lines("positions", **asked, output="sample.npz")
    sample, game = pegsolve.positions(**asked), SolvedGame("triangle6")
    parts = list(pegsolve.iter_positions(**asked))
    assert len(parts) > 1
    with np.load("sample.npz") as file:
        for name in ["pegs", "winning", "winning_jumps", "chance"]:
            wanted = file[name]
            for found in [sample, pickle.loads(pickle.dumps(sample)), game.look_up(file["pegs"])]:
                np.testing.assert_array_equal(getattr(found, name), wanted, strict=True)
            np.testing.assert_array_equal(np.concatenate([getattr(part, name) for part in parts]), wanted)
        board = sample.start.board
        for name, wanted in [("holes", board.holes), ("cells", board.cells), ("jumps", board.lines)]:
            np.testing.assert_array_equal(file[name], wanted)
        assert Position({key: str(file[key]) for key in ["start", "target", "lattice"]}) == sample.start


def test_a_sample_tells_its_seed():
    game = SolvedGame("triangle5")
    sample = game.positions(sample=20, with_pegs=7)
    assert sample.winning is None
    assert {len(position.pegs) for position in sample} == {7}
    assert list(sample) == list(game.positions(sample=20, with_pegs=7, seed=sample.seed))


def test_a_position_that_play_cannot_reach_is_never_called_lost():
    game, other = SolvedGame("triangle5", vacant=1), Position("triangle5", vacant=2)
    assert pegsolve.solve(other).verdict == "solved"
    rows = np.array([game.position.to_array()] * 300_000 + [other.to_array()])
    assert (game.knows(other), np.flatnonzero(~game.knows(rows)).tolist()) == (False, [300_000])
    for ask in [game.wins, game.look_up, game.solutions]:
        with pytest.raises(InputError, match=r"row 300000: .* no verdict"):
            ask(rows)
        with pytest.raises(InputError, match="no verdict"):
            ask(other)
        with pytest.raises(InputError, match="another goal"):
            ask(Position(game.position, target=1))


def test_arrays_of_any_type_and_order_are_read_and_wrong_ones_refused():
    game = SolvedGame("triangle5")
    listed = game.positions(labels=True)
    for rows in [listed.pegs.astype(np.float32), np.asfortranarray(listed.pegs), listed.pegs.astype(int).tolist()]:
        assert (game.wins(rows) == listed.winning).all()
    assert (game.wins(listed.pegs[::-3]) == listed.winning[::-3]).all()
    assert game.look_up(listed.pegs[:0]).winning_jumps.shape == (0, 36)
    for rows, message in [
        (listed.pegs.T, r"shape \(N, 15\)"),
        (listed.pegs[0], r"has \(15,\)"),
        (listed.pegs * 2, r"has 2 at \[0, 1\]"),
        (listed.pegs * np.nan, "has nan"),
        (listed.pegs.astype(str), "booleans or numbers"),
    ]:
        with pytest.raises(InputError, match=message):
            game.wins(rows)


def test_a_game_can_be_shared_pickled_and_kept_in_a_folder():
    game = SolvedGame("triangle5", work_dir="levels")
    rows = game.positions().pegs
    with ThreadPoolExecutor(4) as pool:
        games = [game, game, pickle.loads(pickle.dumps(game))]
        assert [wins.sum() for wins in pool.map(lambda it: it.wins(rows), games)] == [769] * 3


def test_what_does_not_fit_in_memory_is_a_limit():
    with pytest.raises(LimitError, match="memory limit"):
        SolvedGame(memory_limit="1M")
    with pytest.raises(LimitError, match="iter_positions"):
        pegsolve.positions("triangle5", sample=10**15)
    assert len(next(pegsolve.iter_positions("triangle5", sample=10**15))) > 0
