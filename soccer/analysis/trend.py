"""Whether a run is still improving: fresh games of its champion against those of earlier in the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from soccer.contests.results import Result, summarise
from soccer.contests.series import play_against
from soccer.game.arena import Arena
from soccer.runs.history import Generation
from soccer.teams.program import TeamFile
from soccer.teams.references import entrant
from soccer.workers.pool import Workers

FULL_RUN = 100_000  # matches: a shorter run may stall and still have far to go
_GAIN = 0.56  # a score below this is too small a gain for doubling a run
_GAIN_TWICE = 0.62  # two such gains, added on the Elo scale


@dataclass(frozen=True)
class Earlier:
    """The champion of an earlier time, and today's result against it: None if it is still the champion."""

    when: str
    matches: int
    generation: int  # in which it became the champion
    result: Result | None


@dataclass(frozen=True)
class Trend:
    verdict: str
    earlier: list[Earlier]


def measure_trend(
    champion: TeamFile,
    champions: dict[int, Path],
    history: Sequence[Generation],
    arena: Arena,
    workers: Workers,
    games: int,
    seed: int,
) -> Trend:
    """`games` are shared between the champions at half and at a quarter of the run's matches."""
    reigning = {}
    for when, part in (("half", 2), ("a quarter", 4)):
        rows = [row for row in history if row.matches * part <= history[-1].matches]
        if rows and (born := [born for born in champions if born <= rows[-1].generation]):
            reigning[when] = rows[-1].matches, born[-1]
    rivals = sorted({born for _, born in reigning.values()} - {max(champions, default=0)})
    results = {}
    if rivals:
        teams, pairs = [entrant(champions[born]) for born in rivals], max(1, games // len(rivals) // 2)
        goals = play_against(workers, arena, [champion], teams, 2 * pairs, seed)[0]
        results = {born: summarise(played, arena) for born, played in zip(rivals, goals, strict=True)}
    earlier = [Earlier(when, matches, born, results.get(born)) for when, (matches, born) in reigning.items()]
    intervals = [entry.result.interval if entry.result else (0.5, 0.5) for entry in earlier]
    return Trend(verdict(intervals, history[-1].matches), earlier)


def verdict(intervals: Sequence[tuple[float, float]], matches: int) -> str:
    """From the champion's intervals against the champions at half and at a quarter, as far as there were any."""
    if not intervals:
        return "Too early to tell: there is no champion from half way to compare with. Run it for longer."
    low, high = intervals[0]
    if low > 0.5 and intervals[-1][1] < min(low, _GAIN_TWICE):
        return (
            "Going in circles: it beats its half-way champion, but an older one is harder. Another night may not pay."
        )
    if low > 0.5 and high >= _GAIN:
        return "Still improving: it beats its half-way champion. Another night is likely to pay."
    if high >= _GAIN:
        return "These games cannot tell whether it is still improving, or whether another night would pay."
    if matches < FULL_RUN:
        return "Too early to tell: its second half gained little or nothing, but short runs often stall for a while."
    return "Levelled off: its second half gained little or nothing. Another night is unlikely to pay."
