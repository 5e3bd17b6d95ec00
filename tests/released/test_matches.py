"""The built-in teams and arenas, and the matches that their seeds play, never change.

Run as a module, with the name of a release, this prints its hashes for the installed pymunk.
"""

import hashlib
import json
import platform
import sys
from importlib.metadata import version

import numpy as np
import pytest

import soccer
from soccer.game.arena import built_in_arenas
from soccer.teams.built_in import BUILT_IN
from tests.helpers import ROOT, tape

STORED = ROOT / "tests" / "stored"
RELEASE = STORED / "release-1"
PAIRINGS = (
    ("champion", "switcher"),
    ("neural", "table"),
    ("planner", "adaptive"),
    ("classic", "random"),
    ("python", "passer"),
)


def added(folder):
    """The built-in teams or arenas, each with the copy that its release stored."""
    return {path.stem: path for path in sorted(STORED.glob(f"release-*/{folder}/*"))}


TEAMS, ARENAS = added("teams"), added("arenas")
FIRST_TEAMS, FIRST_ARENAS = ([name for name in all_ if RELEASE in all_[name].parents] for all_ in (TEAMS, ARENAS))
LATER_PAIRINGS = (("champion-2", "diamond"), ("futsal-champion", "python"), ("vmas-champion", "pusher"))
MATCHES = {
    "release-1": [
        *((home, away, arena) for arena in FIRST_ARENAS for home, away in PAIRINGS),
        *((away, home, "standard") for home, away in PAIRINGS),
        *((team, "positional", "standard") for team in FIRST_TEAMS),
    ],
    "release-2": [
        *((*pair, arena) for arena in ("futsal", "vmas", "vss-real") for pair in PAIRINGS + LATER_PAIRINGS),
        *((*pair, arena) for arena in ("standard", "blocks", "noisy") for pair in LATER_PAIRINGS),
    ],
}


class Moody:
    """Its orders depend on all that a Python team is told: the seed, readings and events."""

    def start(self, info):
        self.mood = info.seed % 8
        return self

    def observe(self, events):
        self.mood += sum(event.salience for event in events)

    def decide(self, reading):
        if reading.ball.distance == 0:
            kick = "shoot" if reading.net.distance < 45 else ("carry", "pass")[self.mood % 2]
            return soccer.Order({kick}, power=0.75, rule=0)
        if reading.team_ball and not reading.ball_free:
            return soccer.Order({"change_dir"}, soccer.Heading("net", 45 * (self.mood + reading.role)))
        return soccer.Order({"intercept", "charge"})


def columns(frames, sizes):
    """By name, and only the places in use, so that the records are free to grow."""
    yield from (frames["goals"], frames["ball"]["holder"])
    for thing in (frames["ball"], frames["bots"][:, : sum(sizes)]):
        yield from (thing[name] for name in ("x", "y", "vx", "vy"))
    for side, size in enumerate(sizes):
        readings, orders = (frames["sides"][name][:, side, :size] for name in ("readings", "orders"))
        yield from (readings["truths"] & 1, readings["truths"] >> 1 & 1, readings["role"])
        yield from (readings[name][..., :6] for name in ("distance", "direction"))
        yield from (orders[name] for name in ("actions", "toward", "turn", "power", "rule"))
    counts, calls = frames["log"]["count"], frames["log"]["calls"]
    made = np.arange(calls.shape[1]) < counts[:, None]
    yield from (counts, *(calls[name][made] for name in ("kind", "side", "role")))


def match_hash(home, away, arena):
    others = {"python": Moody(), "classic": RELEASE / "classic.json"}
    pitch = soccer.load_arena(arena)
    frames = tape(others.get(home, home), others.get(away, away), 1, pitch)
    sizes = pitch.teams.size, pitch.teams.away_size or pitch.teams.size
    return hashlib.sha256(b"".join(column.astype("<f8").tobytes() for column in columns(frames, sizes))).hexdigest()[
        :16
    ]


def label(match):
    return "{} v {} on {}".format(*match)


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="pymunk's results differ across platforms"
)
@pytest.mark.parametrize(
    ("release", "match"),
    [pytest.param(release, match, id=label(match)) for release in MATCHES for match in MATCHES[release]],
)
def test_every_tick_is_as_released(release, match):
    """A pymunk that is not on record has to play each match as one of the others does."""
    recorded = json.loads((STORED / release / "matches.json").read_text())
    versions = [version("pymunk")] if version("pymunk") in recorded else recorded
    assert match_hash(*match) in {recorded[known][label(match)] for known in versions}


@pytest.mark.parametrize("name", sorted({*BUILT_IN, *TEAMS}))
def test_a_built_in_team_is_as_released(name):
    assert soccer.load_team(name).to_json() == soccer.load_team(TEAMS[name]).to_json()


@pytest.mark.parametrize("name", sorted({*built_in_arenas(), *ARENAS}))
def test_a_built_in_arena_is_as_released(name):
    """The copies spell out every value, so a changed default shows too."""
    assert soccer.load_arena(name) == soccer.load_arena(ARENAS[name])


def test_the_default_arena_and_opponents_are_as_released():
    standard = soccer.load_arena(RELEASE / "arenas" / "standard.toml")
    assert soccer.play("passer", "rusher") == soccer.play("passer", "rusher", games=100, seed=0, arena=standard)
    run = soccer.evolve({"population": 2}, out="run", generations=1, workers=1, report=False).path
    assert soccer.load_arena() == soccer.load_arena(run / "arena.toml") == standard
    opponents = [soccer.load_team(path).to_json() for path in sorted((run / "opponents").iterdir())]
    scripted = ("rusher", "chaser", "defender", "positional", "passer", "switcher")
    assert opponents == [soccer.load_team(name).to_json() for name in scripted]


if __name__ == "__main__":
    hashes = {label(match): match_hash(*match) for match in MATCHES[sys.argv[1]]}
    print(json.dumps({version("pymunk"): hashes}, indent=2))
