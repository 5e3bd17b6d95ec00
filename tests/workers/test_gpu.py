"""The GPU's source and the code that drives it, with g++ standing in for the GPU."""

import shutil
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

import soccer
from soccer.game.arena import built_in_arenas
from soccer.teams.playbook import playbook
from soccer.teams.references import entrant
from soccer.workers import gpu
from soccer.workers.fixtures import count_fixtures, series
from soccer.workers.pool import Workers
from tests.helpers import TINY, random_rules, rule_set, run
from tests.workers.fake_cupy import FakeCupy

NEEDS_GXX = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


@pytest.fixture
def cupy(monkeypatch):
    cache = {}
    monkeypatch.setitem(sys.modules, "cupy", fake := FakeCupy())
    monkeypatch.setattr(gpu, "read_cached", cache.get)
    monkeypatch.setattr(gpu, "write_cached", cache.__setitem__)
    monkeypatch.setattr(gpu, "CHECKED", 16)
    gpu._trusted_kernel.cache_clear()
    yield fake
    gpu._trusted_kernel.cache_clear()


def shortened(name, seconds, **tables):
    arena = soccer.load_arena(name).to_dict()
    return soccer.load_arena(arena | {"match": arena["match"] | {"seconds": seconds}} | tables)


def on_both(arena, teams, fixtures, physics="fast"):
    found, wanted = (
        count_fixtures(Workers(1, None, physics, device), arena, teams, fixtures) for device in ("cuda", "cpu")
    )
    assert found.tobytes() == wanted.tobytes()
    return found


@NEEDS_GXX
@pytest.mark.parametrize("name", [*built_in_arenas(), "delayed"])
def test_it_plays_as_the_lanes_do_within_its_arrays(cupy, capfd, name):
    cupy.flags, rng = ("-fsanitize=bounds-strict",), Random(name)
    late = {"variation": {"delay": (0, 0.3)}, "noise": {"distance": 0.1, "direction": 5}, "wheels": {}}
    arena = shortened("futsal", 10, **late) if name == "delayed" else shortened(name, 10)
    wild = [rule_set(*random_rules(rng, count), {"actions": ["intercept", "shoot"]}, team_size=3) for count in (6, 30)]
    teams = [playbook([*wild, entrant("scholar")], [0.2, 0.3, 0.5], arena), entrant("futsal-champion")]
    assert on_both(arena, teams, series(0, 1, 5, range(8)))["owned"].any()
    assert list(map(len, cupy.launches)) == [16, 8] and "runtime error" not in capfd.readouterr().err


class Idle:
    def decide(self, reading):
        return soccer.Order(actions=[])


@NEEDS_GXX
def test_it_takes_what_it_can_play_in_launches_by_pairing(cupy, monkeypatch):
    monkeypatch.setattr(gpu, "LAUNCH", 70)
    arena, rules = shortened("duel", 5), [entrant(name) for name in ("rusher", "champion")]
    teams = [rules[0], rules[1].genome(), entrant("random"), playbook([entrant("neural")], [1], arena), entrant(Idle())]
    fixtures = [one for pair in ((0, 1), (1, 1), (2, 0), (0, 3)) for one in series(*pair, 1, range(40))]
    Random(0).shuffle(fixtures)
    assert on_both(arena, teams, fixtures)["shots"].any() and list(map(len, cupy.launches)) == [16, 70, 10]
    assert np.diff(np.concatenate(cupy.launches[1:])[:, :2], axis=0).any(axis=1).sum() == 3
    on_both(arena, teams, series(0, 4, 1, range(2)) + series(0, 1, 1, range(3)))
    on_both(arena, teams, series(0, 2, 1, range(2)))
    on_both(arena, teams, series(0, 1, 1, range(2)), "pymunk")
    assert list(map(len, cupy.launches[3:])) == [3]

    found, wanted = (soccer.evaluate(rules, "rusher", games=4, arena=arena, device=one) for one in ("cuda", "cpu"))
    assert found.tobytes() == wanted.tobytes() and len(cupy.launches[-1]) == 8
    gpu._trusted_kernel.cache_clear()  # as in a new process, which checks again but does not compile
    on_both(arena, teams, series(0, 1, 1, range(2)))
    assert cupy.builds == 1 and list(map(len, cupy.launches[-2:])) == [16, 2]


@NEEDS_GXX
def test_pruning_gives_the_same_team(cupy):
    Path("short.toml").write_text("match.seconds = 3\nteams.size = 1")
    command = "export", "rusher", "--prune", "--games", 4, "--workers", 1, "--arena", "short.toml"
    done = run(*command, "--device", "cuda")
    assert done.code == 0 and done.out == run(*command).out and len(cupy.launches) > 2


@NEEDS_GXX
def test_a_run_may_change_device(cupy):
    config, quiet = TINY | {"arena": shortened("standard", 3)}, {"workers": 1, "report": False}
    soccer.evolve(config, out="both", generations=5, device="cuda", **quiet)
    launched = len(cupy.launches)
    both, whole = (
        soccer.evolve(out="both", resume=True, generations=7, **quiet),
        soccer.evolve(config, generations=7, **quiet),
    )
    assert both.champion.to_json() == whole.champion.to_json() and len(cupy.launches) == launched > 5


def test_a_device_that_rounds_otherwise_is_refused(cupy, monkeypatch):
    source = gpu.cuda_source(arena := shortened("futsal", 5))
    monkeypatch.setattr(gpu, "cuda_source", lambda _: source.replace("sqrtf(", "1.0000001f * sqrtf("))
    with pytest.raises(
        soccer.SoccerError, match=r"\d+ of 16 matches on futsal differ from the CPU's; use the device cpu"
    ):
        soccer.evaluate("rusher", "rusher", games=2, arena=arena, device="cuda")
    assert len(cupy.launches) == 1


def test_without_a_gpu_it_says_so_before_any_work(cupy, monkeypatch):
    def no_device():
        raise RuntimeError("cudaErrorNoDevice: no CUDA-capable device is detected")

    cupy.cuda.Device = no_device
    for module, words in ((cupy, "no NVIDIA GPU can be used (cudaErrorNoDevice"), (None, '[cuda]"')):
        monkeypatch.setitem(sys.modules, "cupy", module)
        done = run("export", "rusher", "--prune", "--device", "cuda", "--out", "team.json")
        assert done.code == 2 and words in done.err and "Pruning" not in done.err and not Path("team.json").exists()
    assert "add --prune" in run("export", "rusher", "--device", "cuda").err
    with pytest.raises(soccer.SoccerError, match="did you mean 'cuda'"):
        soccer.evaluate("rusher", "rusher", device="cudaa")
