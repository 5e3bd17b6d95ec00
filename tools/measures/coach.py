"""What the studio's advice gains. The page's own race runs in Node, and its games on Python's wider lanes."""

import contextlib
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from soccer.contests.results import paired_gain, scores
from soccer.contests.series import play_against
from soccer.game.arena import load_arena
from soccer.search.rules import patterns
from soccer.search.rules.maker import RuleMaker
from soccer.show.scripts import _gather
from soccer.show.studio import _starter, studio_data
from soccer.teams.built_in import built_in_team
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet
from soccer.workers.fixtures import count_fixtures, series
from soccer.workers.pool import Workers

_ARENA = load_arena("futsal")
_CHECK_SEED, _CHECK_GAMES = 1, 2000  # the race plays seed 0
_WRITTEN = "chaser", "defender", "rusher", "passer", "positional", "diamond", "scholar"
_OPPONENTS = "chaser", "passer", "positional", "diamond", "scholar"
_TEAMS, _MOST_EDITS = 20, 20
# Prints each request for games, reads their outcomes, and at last prints what it found.
_DRIVER = """
const fs = require("fs"), buffer = Buffer.alloc(1 << 20);
function read() {
  let text = "";
  while (!text.endsWith("\\n")) text += buffer.toString("utf8", 0, fs.readSync(0, buffer) || process.exit());
  return JSON.parse(text);
}
const ask = (message) => (fs.writeFileSync(1, JSON.stringify(message) + "\\n"), read());
for (let team = read(); ;) {
  const adviser = new modules.advice.Adviser(team), search = adviser.search();
  let first;
  for (let step = search.next(); !step.done; step = search.next(ask(step.value)))
    if (adviser.offers.length) first ??= adviser.games;
  team = ask({ offers: adviser.offers, first: first ?? adviser.games });
}
"""


class Page:
    """The coach of a studio page, without its browser."""

    def __init__(self, node: "subprocess.Popen[str]", workers: Workers) -> None:
        self.node, self.workers = node, workers

    def advice(self, team: RuleSet, opponent: str) -> Any:
        assert self.node.stdin and self.node.stdout
        message: Any = team.model_dump(mode="json", exclude_none=True, exclude={"arena"})
        while True:
            print(json.dumps(message), file=self.node.stdin, flush=True)
            if not isinstance(requests := json.loads(self.node.stdout.readline()), list):
                return requests
            message = self._outcomes(requests, opponent)

    def _outcomes(self, requests: list[Any], opponent: str) -> list[list[dict[str, float]]]:
        teams = [RuleSet.model_validate(request["team"]).genome() for request in requests]
        rows = [row for n, request in enumerate(requests) for row in series(n, len(teams), 0, request["numbers"])]
        if not rows:
            return []
        counts = count_fixtures(self.workers, _ARENA, [*teams, built_in_team(opponent)], rows, False)
        leads = ((counts[name][:, 0] - counts[name][:, 1]).tolist() for name in ("goals", "luck", "threat"))
        games = (dict(zip(("margin", "luck", "threat"), row, strict=True)) for row in zip(*leads, strict=True))
        return [[next(games) for _ in request["numbers"]] for request in requests]

    def scores(self, team: RuleSet, opponent: str, games: int = _CHECK_GAMES) -> Any:
        """By game, on seeds that no search has seen."""
        return scores(play_against(self.workers, _ARENA, [team], [built_in_team(opponent)], games, _CHECK_SEED))[0, 0]


@contextlib.contextmanager
def opened() -> Iterator[Page]:
    modules, data = "".join(_gather("advice", {}).values()), json.dumps(studio_data(_ARENA))
    with tempfile.TemporaryDirectory() as scratch, Workers(None, None, "fast") as workers:
        script = Path(scratch, "page.js")
        script.write_text(
            f"const modules = {{}};{modules}Object.assign(modules.world.world, {data});{_DRIVER}", "utf-8"
        )
        with subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as node:
            yield Page(node, workers)


def _rule_set(name: str) -> RuleSet:
    team = built_in_team(name)
    assert isinstance(team, RuleSet)
    return team


def offers_hold() -> None:
    """The starter, the written teams, and teams drawn as a run's first are, each against an opponent in turn."""
    rng, maker = Random(0), RuleMaker(_ARENA, full=True)
    teams = [_starter(_ARENA), *map(_rule_set, _WRITTEN)]
    while len(teams) < _TEAMS:
        teams.append(RuleSet.of(Rules(tuple(patterns.team(maker, 12, rng)), 5, _ARENA.sensors.range), "drawn"))
    found, firsts = [], []
    with opened() as page:
        for number, team in enumerate(teams):
            advice = page.advice(team, opponent := _OPPONENTS[number % len(_OPPONENTS)])
            own = page.scores(team, opponent)
            for offer in advice["offers"]:
                again = page.scores(RuleSet.model_validate(offer["team"]), opponent)
                found.append((offer["gain"], *paired_gain(again - own)))
            firsts += [advice["first"]] * bool(advice["offers"])
    said, gains, margins = np.array(found).T
    print(
        f"{len(found)} offers to {len(firsts)} of {_TEAMS} teams; the first at a median {np.median(firsts):.0f} games"
    )
    print(f"  played again: a gain in {(gains > 0).sum()}, a clear loss in {(gains < -margins).sum()}")
    print(f"  their mean gain: {said.mean():+.3f} as offered, {gains.mean():+.3f} played again")


def top_offers() -> None:
    team, path = _starter(_ARENA), []
    with opened() as page:
        while True:
            path.append((own := page.scores(team, "diamond")).mean())
            lead, margin = paired_gain(own - 0.5)
            if lead > margin or len(path) > _MOST_EDITS or not (offers := page.advice(team, "diamond")["offers"]):
                break
            team = RuleSet.model_validate(offers[0]["team"])
    print(f"the starter against diamond, after each top offer: {', '.join(f'{score:.2f}' for score in path)}")
