"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pegsolve
from pegsolve import InputError, Position

NAME = "pegsolve.gym:PegSolitaire-v0"
PROBLEMS = [
    {},
    {"problem": "lamp", "notation": "algebraic"},
    {"board": "triangle5", "oracle": "hint"},
    {"board": "hoppers"},
    {"board": "triangle5", "vacant": 1, "target": 1, "survivor": 4},
    {"board": "4x4", "vacant": 21, "clear": "11,44"},
    {"problem": "fireplace", "reach": 44},
    {"board": "9x9", "oracle": "first"},
]


@pytest.mark.parametrize("problem", PROBLEMS, ids=str)
def test_it_passes_gymnasiums_check_and_following_the_info_always_wins(problem):
    env = gymnasium.make(NAME, **problem)
    check_env(env.unwrapped)
    for seed in range(5):
        env.action_space.seed(seed)
        (observation, info), rewards, is_over = env.reset(), [], False
        while not is_over:
            assert info["verdict"] == "winning"
            assert (info["winning_actions"] <= info["action_mask"]).all()
            observation, reward, is_over, _, info = env.step(env.action_space.sample(info["winning_actions"]))
            assert observation in env.observation_space
            rewards.append(reward)
        assert (sum(rewards), rewards[-1], info["action_mask"].any()) == (1, 1, False)
        assert pegsolve.verify(env.unwrapped.position.undo(len(rewards)), moves=env.unwrapped.position.played)


def test_both_oracles_agree_throughout_random_games():
    envs = [gymnasium.make(NAME, board="triangle5", oracle=oracle) for oracle in ["game", "hint"]]
    envs[0].action_space.seed(1)
    verdicts = set()
    # Play from the environment's own start never reaches the second of these.
    for position in [Position("triangle5"), Position("triangle5", vacant=2)] * 10:
        infos, is_over = [env.reset(options={"position": position})[1] for env in envs], False
        while not is_over:
            np.testing.assert_equal(*infos)
            verdicts.add(infos[0]["verdict"])
            action = envs[0].action_space.sample(infos[0]["action_mask"])
            steps = [env.step(action) for env in envs]
            infos, is_over = [step[4] for step in steps], steps[0][2]
        assert steps[0][1] == (infos[0]["verdict"] == "winning") == (steps[0][0].sum() == 1)
    assert verdicts == {"winning", "losing"}


def test_an_illegal_action_changes_nothing():
    env = gymnasium.make(NAME, problem="lamp", oracle=None, render_mode="ansi").unwrapped
    before, info = env.reset()
    after, reward, is_over, _, info = env.step(info["action_mask"].argmin())
    assert ((after == before).all(), reward, is_over, info["illegal"]) == (True, 0, False, True)
    assert ("verdict" in info, env.render()) == (False, str(Position("lamp")))
    assert (env.action_masks() == info["action_mask"]).all()
    with pytest.raises(InputError, match="from 0 to 75"):
        env.step(-1)
    with pytest.raises(InputError, match="the board and the goal"):
        env.reset(options={"position": Position("triangle5")})
    with pytest.raises(InputError, match="not 'vacant'"):
        env.reset(options={"vacant": 5})


def test_a_limit_gives_unknown_and_not_losing():
    _, info = gymnasium.make(NAME, board="wiegleb", time_limit=0).reset()
    assert (info["verdict"], info["winning_actions"].any()) == ("unknown", False)


def test_environments_can_be_stacked():
    envs = gymnasium.make_vec(NAME, 3, board="triangle5")
    (_, info), rewards = envs.reset(seed=1), 0
    for _ in range(13):
        _, rewards, _, _, info = envs.step(info["winning_actions"].argmax(axis=1))
    assert rewards.tolist() == [1, 1, 1]
