"""Boards that are stated as graphs or as lines."""

import pickle
from pathlib import Path

import gymnasium
import networkx as nx
import pytest

import pegsolve
from pegsolve import Board, InputError, Position


def naive_ends(graph, vacant):
    """The numbers of pegs in the positions with no legal jump that play can reach."""
    ends, layer = set(), {frozenset(graph) - {vacant}}
    while layer:
        later = {
            pegs: {pegs - {a, b} | {c} for a in pegs for b in graph[a] if b in pegs for c in graph[b] if c not in pegs}
            for pegs in layer
        }
        ends |= {len(pegs) for pegs, children in later.items() if not children}
        layer = set().union(*later.values())
    return ends


def test_a_graph_is_one_board_however_it_is_given():
    graph = nx.petersen_graph()
    nx.write_edgelist(graph, "petersen.edges")
    nx.write_graph6(graph, "petersen.g6")
    board = Board(graph=graph)
    for keys in [
        {"graph": nx.to_graph6_bytes(graph)},
        {"graph6": nx.to_sparse6_bytes(graph, header=False).decode()},
        {"edges": graph.edges},
        {"edges": list(graph.edges(data=True))},
        {"edges": nx.to_dict_of_lists(graph)},
        {"graph": Path("petersen.edges")},
        {"graph": "petersen.g6"},
        {"lines": [[board.holes[at] for at in line] for line in board.lines]},
    ]:
        assert sorted(Board(**keys).lines) == sorted(board.lines), keys
    assert (board.lattice, len(board.holes), len(board.jumps)) == ("none", 10, 60)
    assert Position(graph, vacant=3) == Position(board=board, vacant=3) == Position("IheA@GUAo", vacant=3)
    assert Position(Path("petersen.g6")).board == board != Board(graph=nx.cycle_graph(10))


def test_vertices_keep_their_names_and_a_lone_one_is_kept():
    grid = nx.grid_2d_graph(2, 3)
    grid.add_node("far")
    assert Board(graph=grid).holes == ("0:0", "0:1", "0:2", "1:0", "1:1", "1:2", "far")
    assert pegsolve.solve(grid, vacant="0:0").verdict == "impossible"


def test_a_survey_of_many_graphs_agrees_with_a_naive_search():
    graphs = [nx.gnp_random_graph(3 + seed % 7, 0.4, seed=seed) for seed in range(60)]
    results = pegsolve.batch(graphs, survey=True, fewest_pegs=True, most_pegs=True)
    for graph, result in zip(graphs, results, strict=True):
        ends = [naive_ends(graph, vacant) for vacant in graph]
        assert [(it.fewest_pegs, it.most_pegs) for it in result.starts] == [(min(it), max(it)) for it in ends]


def test_a_survey_gives_the_answers_of_the_command(command):
    result = pegsolve.survey("triangle5", fewest_pegs=True, most_pegs=True)
    (printed,) = command.lines("survey", board="triangle5", fewest_pegs=True, most_pegs=True)
    assert result.to_dict()["starts"] == printed["starts"]
    assert (result.starts[0].vacant, result.starts[0].fewest_pegs, result.starts[4].most_pegs) == ("1", 1, 10)


def test_two_jumps_with_the_same_ends_stay_apart():
    position = Position(edges="a-b b-c c-d d-a", vacant="c")
    one, other = position.legal_jumps
    assert (tuple(one), tuple(other), one.over, other.over) == (("a", "c"), ("a", "c"), "b", "d")
    assert one != other
    assert [position.play(jump).pegs for jump in (one, other)] == [("c", "d"), ("b", "c")]
    assert pickle.loads(pickle.dumps(position.play(other))).played == (other,)
    assert pegsolve.hint(position).winning_jumps == (one, other)
    assert pegsolve.verify(position, moves=pegsolve.solve(position).jumps)
    with pytest.raises(InputError, match="is unclear"):
        position.play("a-c")


def test_points_are_kept_and_drawn():
    graph = nx.path_graph(4)
    board = Board(graph=graph, points=nx.circular_layout(graph))
    right, top, left, bottom = Position(board).board.points
    assert left[0] < top[0] < right[0]
    assert top[1] < left[1] < bottom[1]
    assert board.svg().startswith("<svg")


def test_the_bulk_questions_and_the_environment_take_a_graph():
    game = pegsolve.SolvedGame("star", vacant=6)
    assert game.look_up(game.position).solutions == pegsolve.count("star", vacant=6, what="solutions").solutions > 0
    env = gymnasium.make("pegsolve.gym:PegSolitaire-v0", graph=nx.complete_bipartite_graph(3, 4), vacant=0)
    _, info = env.reset(seed=1)
    terminated = False
    while not terminated:
        observation, reward, terminated, _, info = env.step(env.action_space.sample(info["winning_actions"]))
    assert (reward, observation.sum()) == (1, 1)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"graph": nx.DiGraph([(0, 1), (1, 2)])}, "directed"),
        ({"graph": nx.Graph([(0, 1), (1, 1)])}, "loop"),
        ({"graph": nx.Graph([(0, 1), ("1", 2)])}, "written alike"),
        ({"graph": nx.path_graph(300)}, "limit is 256"),
        ({"graph": "IheA@GUA"}, "damaged graph6"),
        ({"lines": [("a", "b", "a")]}, "twice"),
        ({"edges": [(0, 1), (1, 2)], "vacant": 7}, "`7`"),
        ({"edges": [(0, 1), (1, 2)], "board": Board()}, "only one"),
        ({"board": "star", "teach": True}, "lattice"),
    ],
)
def test_bad_input_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        pegsolve.solve(**keys)
