"""A recorded match."""

import functools
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from soccer.formats import limits
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import NOBODY, SIDES, Event, decode_event
from soccer.game.keys import in_ticks
from soccer.game.senses import ALL_CUES, TEAM_BALL_BIT, Reading
from soccer.game.sides import MOST_EVENTS, RawOrder, RawReading
from soccer.game.vocabulary import NO_RULE, TICKS_PER_SECOND, Order
from soccer.jit import Array, dtype_of
from soccer.matches.match import Match
from soccer.teams.codec import decode_order, decode_readings
from soccer.teams.playbook import Playbook, rule_sets
from soccer.teams.players import name_of
from soccer.teams.program import Entrant
from soccer.teams.rules.schema import RuleSet

Ruled = RuleSet | Playbook | None  # a team with rules, or None for any other


class Kick(NamedTuple):
    """A pass or a shot. The ball leaves just after the tick before the event's, and runs until the tick `end`."""

    event: Event
    end: int
    receiver: int  # the bot that a pass was meant for, or NOBODY
    chance: int  # a shot's, in percent, or NOBODY


@dataclass(frozen=True)
class Replay:
    """Arrays have a row for each decision and one for full time. Bots are the home side's, then the away side's."""

    arena: Arena
    names: tuple[str, str]
    rule_sets: tuple[Ruled, Ruled]  # to explain their orders
    ball: Array  # x, y
    holder: Array
    bots: Array  # by bot: x, y
    readings: Array  # by bot: RawReading
    orders: Array  # by bot: RawOrder
    events: tuple[Event, ...]
    open_friend: Array  # the bot that the holder's open pass would go to, or NOBODY
    mirrored: Array  # a bit for each side that has left and right swapped
    kept: Array  # ticks for which a side has had the ball without a shot
    receiver: Array  # the bot that the pass on its way is meant for, or NOBODY
    chance: Array  # as `Ball` has it
    cues: int = ALL_CUES  # the bits of those that were recorded
    headings: Array | None = None  # by bot, if it has wheels: degrees clockwise from the way the home side attacks
    counts: Array | None = None  # by side; a file does not hold them

    @property
    def ticks(self) -> int:
        return len(self.ball) - 1

    @functools.cached_property
    def line_up(self) -> list[tuple[int, int]]:
        """The side and role of each bot."""
        return [(side, role) for side, size in enumerate(side_sizes(self.arena)) for role in range(size)]

    def bot_of(self, event: Event) -> int:
        """NOBODY if the event is no bot's."""
        who = event.side and SIDES.index(event.side), event.role
        return self.line_up.index(who) if who in self.line_up else NOBODY

    @functools.cached_property
    def kicks(self) -> list[Kick]:
        """Where a pass's receiver is not recorded, it is whoever completed it."""
        found = []
        for event, after in zip_longest(self.events, self.events[1:]):
            end = after.tick if after else self.ticks
            if event.kind == "shot":
                found.append(Kick(event, end, NOBODY, int(self.chance[end])))
            elif event.kind == "pass":
                taker = self.bot_of(after) if after and after.kind == "pass_completed" else NOBODY
                meant = int(self.receiver[event.tick])
                found.append(Kick(event, end, taker if meant == NOBODY else meant, NOBODY))
        return found

    def score(self, tick: float) -> tuple[int, int]:
        scorers = [event.side for event in self.events if event.kind == "goal" and event.tick <= tick]
        return scorers.count("home"), scorers.count("away")

    def reading(self, tick: int, bot: int) -> Reading:
        return decode_readings(self.readings[tick, bot : bot + 1], self.cues)[0]

    def order(self, tick: int, bot: int) -> Order:
        return decode_order(self.orders[tick, bot].item())

    def across(self, side: int) -> Array:
        """By tick, the factor between a side's right and the pitch's x."""
        return np.where(self.mirrored >> side & 1 == side, 1, -1)

    def own_places(self, side: int) -> Array:
        """By tick and role, how far its bots were to the right of the centre spot and ahead of it, as it saw them."""
        frames = np.column_stack([self.across(side), np.full(len(self.ball), 1 - 2 * side)])
        places: Array = self.bots[:, [s == side for s, _ in self.line_up]] * frames[:, None]
        return places

    def playing(self, tick: int, side: int) -> tuple[RuleSet | None, int]:
        """The rule set behind a side's orders, and the `rule` of its first. A playbook's shows only by firing."""
        team, first = self.rule_sets[side], 0
        if team is None or team.rule_set:
            return team.rule_set if team else None, first
        fired = self.orders["rule"][tick, [s == side for s, _ in self.line_up]].max()
        for member in rule_sets(team) if fired != NO_RULE else ():
            if fired < first + len(member.rules):
                return member, first
            first += len(member.rules)
        return None, 0

    def shot_clock(self, tick: int) -> tuple[int, int] | None:
        """The side that it is running for, and the seconds left, rounded up."""
        home, away = self.readings["truths"][tick, [0, -1]] & TEAM_BALL_BIT
        if self.arena.match.shot_clock is None or not (home or away):
            return None
        left = max(in_ticks(self.arena.match.shot_clock) - int(self.kept[tick]), 0)
        return 0 if home else 1, -(-left // TICKS_PER_SECOND)


def record(match: Match, home: Entrant, away: Entrant, seed: int) -> Replay:
    replay = from_tape(match.arena, (home, away), match.record(home, away, seed))
    return replace(replay, counts=match.counts.copy())


def from_tape(arena: Arena, teams: tuple[object, object], tape: Array) -> Replay:
    sizes = side_sizes(arena)

    def by_bot(field: str, struct: type) -> Array:
        joined = np.empty((len(tape), sum(sizes)), dtype_of(struct))
        joined[:, : sizes[0]], joined[:, sizes[0] :] = (tape["sides"][field][:, s, : sizes[s]] for s in (0, 1))
        return joined

    log, bots, ball = tape["log"], tape["bots"][:, : sum(sizes)], tape["ball"]
    called = np.arange(MOST_EVENTS) < log["count"][:, None]
    calls = zip(tape["tick"][np.nonzero(called)[0]].tolist(), log["events"][called].tolist(), strict=True)
    home, away = (team if isinstance(team, RuleSet | Playbook) and rule_sets(team) else None for team in teams)
    return Replay(
        arena=arena,
        names=(name_of(teams[0])[: limits.NAME_LENGTH], name_of(teams[1])[: limits.NAME_LENGTH]),
        rule_sets=(home, away),
        ball=np.stack([ball["x"], ball["y"]], axis=-1),
        holder=ball["holder"].copy(),
        bots=np.stack([bots["x"], bots["y"]], axis=-1),
        readings=by_bot("readings", RawReading),
        orders=by_bot("orders", RawOrder),
        events=tuple(decode_event(tick, *call) for tick, call in calls),
        open_friend=ball["open_friend"].copy(),
        mirrored=tape["kick_off"]["mirrored"].copy(),
        kept=ball["kept"].copy(),
        receiver=ball["receiver"].copy(),
        chance=ball["chance"].copy(),
        headings=np.degrees(np.arctan2(bots["heading_x"], bots["heading_y"])).round() % 360 if arena.wheels else None,
    )
