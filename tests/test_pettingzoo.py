from random import Random

import numpy as np
import pytest
from pettingzoo import test as their

import soccer
from soccer.jit import match_seed
from soccer.matches.match import Match
from soccer.pettingzoo import env, parallel_env, to_action, to_reading
from soccer.runs.settings import Settings
from soccer.teams.references import entrant
from tests.test_copies import COPIERS

NET = {"actions": "discrete", "observation": "scaled"}


@pytest.mark.parametrize(
    "options",
    [{}, {"opponent": "champion", "arena": "noisy"}, {"arena": "two-on-one"}, NET, NET | {"arena": "two-on-one"}],
)
@pytest.mark.filterwarnings("ignore:Action space for each agent", "ignore:Environment has not defined a render")
def test_pettingzoos_own_tests(options):
    their.parallel_api_test(parallel_env(**options), num_cycles=700)
    their.parallel_seed_test(lambda: parallel_env(**options))
    their.api_test(env(**options), num_cycles=700 if options == NET else 50)
    their.seed_test(lambda: env(**options), num_cycles=50)
    their.state_test(env(**options), parallel_env(**options), num_cycles=50)


@pytest.mark.parametrize(
    ("home", "arena", "opponent"),
    [("champion", "standard", None), ("diamond", "futsal", "rusher"), ("scholar", "futsal", None)],
)
def test_a_rule_team_plays_the_same_matches_as_in_play(home, arena, opponent):
    game, goals = parallel_env(arena, opponent), [0, 0]
    teams = {"home": soccer.load_team(home), "away": soccer.load_team("rusher")}
    for seed in (7, None):
        seen, _ = game.reset(seed)
        while game.agents:
            actions = {agent: to_action(teams[agent[:4]].decide(to_reading(seen[agent]))) for agent in game.agents}
            seen, rewards, terminated, truncated, _ = game.step(actions)
            goals = [goals[0] + (rewards["home_0"] > 0), goals[1] + (rewards["home_0"] < 0)]
        assert all(truncated.values()) and not any(terminated.values())
        assert all(seen[a] in game.observation_space(a) for a in actions)
        assert all({key: actions[a][key] for key in game.action_space(a)} in game.action_space(a) for a in actions)
    result = soccer.play(home, "rusher", arena=arena, games=2, seed=7, swap=False)
    assert goals == [result.goals_for, result.goals_against]


def test_cues_are_never_guessed():
    seen = parallel_env("futsal").reset(0)[0]["home_0"]
    assert seen.shape == (29,) and to_reading(seen).furthest_back is True and to_reading(seen).shot_open is False
    assert to_reading(seen).time_left == 60
    with pytest.raises(soccer.SoccerError, match='numbers of observation="raw", not 15'):
        to_reading(seen[:15])


def test_without_a_seed_every_environment_plays_its_own_match():
    games = [parallel_env(), parallel_env()]
    games += [copier(games[0]) for copier in COPIERS]
    for game in games:
        game.reset()
    assert len({game.state().tobytes() for game in games}) == len({game.np_random.random() for game in games}) == 5


def test_rendering_and_bad_actions():
    game = parallel_env(render_mode="rgb_array")
    game.reset(0)
    first = game.render()
    for _ in range(5):
        game.step({"home_0": soccer.Order({"intercept"})})
    assert first.shape[1:] == (640, 3) and not np.array_equal(first, game.render())
    faults = {"toward": 50}, {"aim": 2}, {"pass_to": 3}, {"pulls": [5, 0, 0, 0]}, {"dribble": [1]}, {"passing": 1}
    for actions in ({"home_0": 3}, {"home_9": None}, *({"home_0": to_action(soccer.Order(())) | f} for f in faults)):
        with pytest.raises(soccer.SoccerError, match="home_"):
            game.step(actions)


def net_like(arena):
    """A random net's file, and its ratings of the choices as a function of its inputs."""
    team = Settings(brain="neural", hidden=(8,)).resolved().representation(soccer.load_arena(arena))
    document = team.to_file(team.draw(Random(3)), "net", None).model_dump(mode="json", exclude_none=True)
    first, last = document["layers"]  # agents have the first 14 senses, and the first 14 choices
    del document["choices"][14:], last["weights"][14:], last["biases"][14:]
    document["senses"], first["weights"] = document["senses"][:14], [row[:29] for row in first["weights"]]
    (w1, b1), (w2, b2) = ((np.array(layer["weights"]), np.array(layer["biases"])) for layer in document["layers"])
    return document, lambda inputs: w2 @ np.maximum(w1 @ inputs + b1, 0) + b2


@pytest.mark.parametrize(("arena", "size"), [("standard", 3), ("five", 5)])
def test_a_net_plays_the_same_match_from_scaled_observations_and_discrete_actions(arena, size):
    document, ratings = net_like(arena)
    game, match = parallel_env(arena, "passer", **NET), Match(soccer.load_arena(arena))
    seen, infos = game.reset(4)
    taken = set()
    while game.agents:
        assert all(seen[agent] in game.observation_space(agent) for agent in game.agents)
        actions = {a: np.where(infos[a]["action_mask"], ratings(seen[a]), -np.inf).argmax() for a in game.agents}
        taken |= set(actions.values())
        seen, _, _, _, infos = game.step(actions)
    last = match.record(entrant(document), entrant("passer"), match_seed(4, 0))[-1]
    pitch, state = match.arena.pitch, game.state().reshape(-1, 5)
    places = [(thing["x"] / pitch.width, thing["y"] / pitch.length) for thing in (last["ball"], *last["bots"])]
    assert state[:, :2] == pytest.approx(np.array(places[: 1 + 2 * size]), abs=1e-6) and len(taken) > 2


def test_the_state_follows_the_ball_and_the_clock():
    game = parallel_env(opponent="idle")
    with pytest.raises(soccer.SoccerError, match="reset"):
        game.state()
    game.reset(0)
    held = 0
    for tick in range(1, 101):
        before = game.state().reshape(7, 5)
        seen, *_ = game.step({"home_2": soccer.Order({"intercept"})})
        state = game.state().reshape(7, 5)
        assert state[1:4, 4].tolist() == [to_reading(seen[agent]).ball.distance == 0 for agent in game.agents]
        assert state[0, 4] == pytest.approx(tick / 600)
        if tick == 3:
            assert (np.sign(state[3, 2:4]) == np.sign(state[3, :2] - before[3, :2])).all() and state[3, 3] > 0
        held += state[3, 4]
    assert 0 < held < 100


def test_a_choice_that_is_not_open_waits():
    idle, closed = (parallel_env(opponent="idle", actions="discrete") for _ in "ab")
    idle.reset(0)
    seen, infos = closed.reset(0)
    assert infos["home_0"]["action_mask"][:4].tolist() == [0, 0, 0, 1] and to_reading(seen["home_0"]).role == 0
    infos["home_0"]["action_mask"][:] = 1
    idle.step({}), closed.step({"home_0": 0})  # "shoot, or run at their net", without the ball
    assert np.array_equal(idle.state(), closed.state())
    idle.step({}), closed.step({"home_0": np.array(3)})
    assert not np.array_equal(idle.state(), closed.state())


def test_np_random_follows_the_seed_and_leaves_the_match_alone():
    first, second, turns = parallel_env(), parallel_env(), env()
    first.reset(5), second.reset(5), turns.reset(5)
    drawn = first.np_random.random()
    assert drawn == turns.np_random.random() != first.np_random.random()
    first.reset(), second.reset()
    assert np.array_equal(first.state(), second.state()) and second.np_random.random() == drawn


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
def test_a_copy_in_the_middle_of_a_turn(copier):
    def go_on(game, turns):
        seen = []
        for number, _ in enumerate(game.agent_iter(turns)):
            observation, reward, *_, info = game.last()
            game.step(np.flatnonzero(info["action_mask"])[number % 50 // 40])
            seen.append((observation.tolist(), reward, game.np_random.random()))
        return seen

    game = env("noisy", "switcher", **NET)
    game.reset(2)
    go_on(game, 301)
    assert go_on(copier(game), 600) == go_on(game, 600)


def test_bad_options_and_bad_choices():
    for options, advice in (({"actions": "discreet"}, "'discrete'"), ({"observation": ["scaled"]}, "scaled")):
        with pytest.raises(soccer.SoccerError, match=advice):
            env(**options)
    game = parallel_env(**NET)
    seen, _ = game.reset(0)
    for action in (-1, 14, 1.0, None, "3", np.array([1, 2]), to_action(soccer.Order(()))):
        with pytest.raises(soccer.SoccerError, match=r"home_0.* 0 to 13"):
            game.step({"home_0": action})
    with pytest.raises(soccer.SoccerError, match="raw"):
        to_reading(seen["home_0"])
