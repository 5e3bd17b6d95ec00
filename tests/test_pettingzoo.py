import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import soccer
from soccer.pettingzoo import parallel_env, to_action, to_reading


@pytest.mark.parametrize("options", [{}, {"opponent": "champion", "arena": "noisy"}, {"arena": "two-on-one"}])
def test_pettingzoos_own_tests(options):
    parallel_api_test(parallel_env(**options), num_cycles=700)
    parallel_seed_test(lambda: parallel_env(**options))


@pytest.mark.parametrize("opponent", [None, "rusher"])
def test_a_rule_team_plays_the_same_matches_as_in_play(opponent):
    env, goals = parallel_env(opponent=opponent), [0, 0]
    teams = {"home": soccer.load_team("champion"), "away": soccer.load_team("rusher")}
    for seed in (7, None, None):
        seen, _ = env.reset(seed)
        while env.agents:
            actions = {agent: to_action(teams[agent[:4]].decide(to_reading(seen[agent]))) for agent in env.agents}
            seen, rewards, terminated, truncated, _ = env.step(actions)
            goals = [goals[0] + (rewards["home_0"] > 0), goals[1] + (rewards["home_0"] < 0)]
        assert all(truncated.values()) and not any(terminated.values())
        assert all(actions[a] in env.action_space(a) and seen[a] in env.observation_space(a) for a in actions)
    result = soccer.play("champion", "rusher", games=3, seed=7, swap=False)
    assert goals == [result.goals_for, result.goals_against]


def test_rendering_and_bad_actions():
    env = parallel_env(render_mode="rgb_array")
    env.reset(0)
    first = env.render()
    for _ in range(5):
        env.step({"home_0": soccer.Order({"intercept"})})
    assert first.shape[1:] == (640, 3) and not np.array_equal(first, env.render())
    for actions in ({"home_0": 3}, {"home_0": to_action(soccer.Order(())) | {"toward": 50}}, {"home_9": None}):
        with pytest.raises(soccer.SoccerError, match="home_"):
            env.step(actions)
