"""A recorded match."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from soccer.formats import limits
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import Event, decode_event
from soccer.game.senses import ALL_CUES, Reading
from soccer.game.sides import MOST_EVENTS, RawOrder, RawReading
from soccer.game.vocabulary import Order
from soccer.jit import Array, dtype_of
from soccer.matches.match import Match
from soccer.teams.codec import decode_order, decode_readings
from soccer.teams.players import name_of
from soccer.teams.program import Entrant
from soccer.teams.rules.schema import RuleSet


@dataclass(frozen=True)
class Replay:
    """Arrays have a row for each decision and one for full time. Bots are the home side's, then the away side's."""

    arena: Arena
    names: tuple[str, str]
    rule_sets: tuple[RuleSet | None, RuleSet | None]  # of the teams that have one, to explain their orders
    ball: Array  # x, y
    holder: Array
    bots: Array  # by bot: x, y
    readings: Array  # by bot: RawReading
    orders: Array  # by bot: RawOrder
    events: tuple[Event, ...]
    open_friend: Array  # the bot that the holder's open pass would go to, or NOBODY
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

    def score(self, tick: float) -> tuple[int, int]:
        scorers = [event.side for event in self.events if event.kind == "goal" and event.tick <= tick]
        return scorers.count("home"), scorers.count("away")

    def reading(self, tick: int, bot: int) -> Reading:
        return decode_readings(self.readings[tick, bot : bot + 1], self.cues)[0]

    def order(self, tick: int, bot: int) -> Order:
        return decode_order(self.orders[tick, bot].item())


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
    home, away = (team if isinstance(team, RuleSet) else None for team in teams)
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
        headings=np.degrees(np.arctan2(bots["heading_x"], bots["heading_y"])).round() % 360 if arena.wheels else None,
    )
