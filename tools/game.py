#!/usr/bin/env python3
"""Is the game worth evolving for? Fairness, what pays, tricks, and every built-in arena."""

import argparse

import environment

environment.enter()

from measures.football import looks

import soccer
from soccer.contests.results import summarise
from soccer.contests.series import play_pairings
from soccer.game.arena import built_in_arenas, load_arena
from soccer.game.vocabulary import CARRY, CHARGE, INTERCEPT, PASS, SHOOT
from soccer.teams.program import Entrant
from soccer.teams.references import entrant, rule_set
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import BALL_DISTANCE
from soccer.workers.pool import Workers

SHOOT_ALWAYS, CHASE = {"actions": ["shoot"]}, {"actions": ["intercept", "charge"]}
TRICKS = {
    "shooting from kick-off": [SHOOT_ALWAYS, {"role": 2, **CHASE}, {"actions": ["change_dir"]}],
    "parking in the net": [
        SHOOT_ALWAYS,
        {"ball": {"distance": [1, 8]}, **CHASE},
        {"own_net": {"distance": [6, 1000]}, "actions": ["change_dir"], "heading": {"toward": "own_net"}},
    ],
    "a wall of spots in the net": [
        SHOOT_ALWAYS,
        {"nearest_to_ball": True, "ball": {"distance": [1, 12]}, **CHASE},
        *(
            {"role": role, "actions": ["change_dir"], "spot": {"along": -0.47, "across": across}}
            for role, across in enumerate((0, -0.07, 0.07, -0.14, 0.14))
        ),
    ],
    "pinning the ball to a wall": [
        {"ball": {"distance": 0}, "actions": ["change_dir"], "heading": {"toward": "north", "turn": 90}},
        CHASE,
    ],
}


class SitsOnALead:
    """The champion until it is ahead; then it only passes or runs away with the ball, or its keeper holds it."""

    def __init__(self, by_keeper: bool) -> None:
        self.by_keeper = by_keeper

    def start(self, info: soccer.MatchInfo) -> "SitsOnALead":
        playing = SitsOnALead(self.by_keeper)
        playing.side, playing.lead, playing.team = info.side, 0, soccer.load_team(options.champion).start(info)
        return playing

    side: str
    lead: int
    ticks = 0
    team: object

    def observe(self, events: list[soccer.Event]) -> None:
        self.lead += sum(1 if event.side == self.side else -1 for event in events if event.kind == "goal")

    def decide(self, reading: soccer.Reading) -> soccer.Order:
        self.ticks += reading.role == 0
        if self.lead > 0 and reading.ball.distance == 0:
            if self.by_keeper and reading.role == 0:  # it paces its area, so that the ball is not called stuck
                side = 0.1 if self.ticks // 20 % 2 else -0.1
                return soccer.Order({"change_dir"}, spot=soccer.Spot(along=-0.46, across=side))
            if self.by_keeper:
                return soccer.Order(
                    {"pass" if reading.own_net.distance < 25 else "change_dir"}, soccer.Heading("own_net")
                )
            pressed = 0 < reading.opponent.distance < 10
            return soccer.Order({"pass", "change_dir"} if pressed else {"change_dir"}, soccer.Heading("opponent", 180))
        return self.team.decide(reading)  # type: ignore[attr-defined, no-any-return]


def carrying_for(team: Rules, action: int) -> Rules:
    swapped = (r._replace(actions=r.actions & ~action | CARRY) if r.actions & action else r for r in team.rules)
    return team._replace(rules=tuple(swapped))


def show(label: str, a: Entrant, b: Entrant, games: int, swap: bool = True, arena: str | None = None) -> None:
    pitch = load_arena(arena or options.arena)
    result = summarise(play_pairings(workers, pitch, [a, b], [(0, 1)], games, 2024, swap)[0], pitch, swap)
    goals = (result.goals_for + result.goals_against) / games
    print(
        f"{label}: {result.score:.3f} ({result.interval[0]:.3f} to {result.interval[1]:.3f}), {goals:.1f} goals a match"
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--champion", default="champion")
parser.add_argument("--arena", default="standard")
parser.add_argument("--games", type=int, default=1000)
options = parser.parse_args()
champion, games = rule_set(options.champion, "this").genome(), options.games
with Workers() as workers:
    show("positional against itself, at home", entrant("positional"), entrant("positional"), 4 * games, False)
    show("champion against itself, at home", champion, champion, games, False)
    for name in ("positional", "passer"):
        for swarm in ("rusher", "chaser"):
            show(f"{name} against {swarm}", entrant(name), entrant(swarm), games)
    show("positional against passer", entrant("positional"), entrant("passer"), games)
    show("champion against itself with carry for pass", champion, carrying_for(champion, PASS), games)
    show("champion against itself with carry for shoot", champion, carrying_for(champion, SHOOT), games)
    chasing = Rule(actions=INTERCEPT | CHARGE).with_test(BALL_DISTANCE, (1, 1000))
    show("champion against itself all chasing", champion, champion._replace(rules=(chasing, *champion.rules)), games)
    for trick, rules in TRICKS.items():
        show(f"{trick}, against champion", RuleSet.model_validate({"rules": rules}), champion, games // 2)
    show("sitting on a lead, against champion", entrant(SitsOnALead(False)), champion, games // 5)
    show("its keeper holding on to a lead, against champion", entrant(SitsOnALead(True)), champion, games // 5)
    for figure, value in looks(champion, load_arena(options.arena), games // 5).items():
        print(f"champion against itself, {figure}: {value:.2f}")
    for name in built_in_arenas() if options.arena == "standard" else ():
        positional = entrant("positional")
        show(f"{name}: positional against itself", positional, positional, games // 4, False, name)
