"""How a goal is shown, in the browser, in videos and in the viewer alike."""

from typing import NamedTuple

from soccer.game.events import SIDES, Event
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.matches.replay import Replay

IN_THE_NET = 0.99  # ticks after a goal: the ball rolls into the net during the tick before the kick-off


class Cut(NamedTuple):
    """A stretch of play, in ticks from the goal, and how long it takes to show."""

    start: float
    end: float
    seconds: float
    replayed: bool


GOAL_CUTS = (
    Cut(0, IN_THE_NET, 0.25, False),
    Cut(IN_THE_NET, IN_THE_NET, 1.35, False),
    Cut(-1.2 * TICKS_PER_SECOND, 0, 2.4, True),
    Cut(0, IN_THE_NET, 0.5, True),
    Cut(IN_THE_NET, IN_THE_NET, 0.3, True),
)
GOAL_SECONDS = sum(cut.seconds for cut in GOAL_CUTS)


class Shot(NamedTuple):
    """What a frame shows: a time in ticks, and in a slow replay the tick of its goal."""

    time: float
    replayed: int | None = None


def goals(replay: Replay) -> list[Event]:
    return [event for event in replay.events if event.kind == "goal"]


def goal_shot(replay: Replay, goal: int, seconds: float) -> Shot:
    """So many seconds into the showing of the goal at a tick. A replay goes back no further than the kick-off."""
    kick_off = max((e.tick for e in replay.events if e.kind == "kick_off" and e.tick <= goal), default=0)
    for cut in GOAL_CUTS:
        if seconds < cut.seconds:
            time = max(kick_off, goal + cut.start + (cut.end - cut.start) * seconds / cut.seconds)
            return Shot(time, goal if cut.replayed else None)
        seconds -= cut.seconds
    return Shot(goal + IN_THE_NET)


def side_role_names(replay: Replay, side: int) -> list[str]:
    team = replay.rule_sets[side]
    return team.role_names(sum(own == side for own, _ in replay.line_up)) if team else []


def scorer(replay: Replay, goal: Event) -> str:
    if goal.side is None or goal.role is None:
        return "An own goal"
    name = dict(enumerate(side_role_names(replay, SIDES.index(goal.side)))).get(goal.role)
    return f"Scored by {name} (bot {goal.role})" if name else f"Scored by bot {goal.role}"
