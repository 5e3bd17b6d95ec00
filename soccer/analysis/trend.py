"""Whether a run is still improving: fresh games of its champion against those of earlier in the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from soccer.analysis.duels import CLEAR, Duels, beats, fresh_games
from soccer.contests.results import Result
from soccer.formats.words import time_span
from soccer.runs.history import Generation
from soccer.teams.program import TeamFile
from soccer.teams.references import entrant

_LONG_RUN = 2_000_000  # matches: a shorter run may stall and still have far to go
_WIDE = 0.1  # an interval wider than this cannot show that two teams are level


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


def measure_trend(champion: TeamFile, champions: dict[int, Path], history: Sequence[Generation], duels: Duels) -> Trend:
    """Against the champions at half and at a quarter of the run's matches."""
    reigning = {}
    for when, part in (("half", 2), ("a quarter", 4)):
        rows = [row for row in history if row.matches * part <= history[-1].matches]
        if rows and (born := [born for born in champions if born <= rows[-1].generation]):
            reigning[when] = rows[-1].matches, born[-1]
    rivals = sorted({born for _, born in reigning.values()} - {max(champions, default=0)})
    results = dict(zip(rivals, duels.play([(champion, entrant(champions[born])) for born in rivals]), strict=True))
    earlier = [Earlier(when, matches, born, results.get(born)) for when, (matches, born) in reigning.items()]
    return Trend(verdict([entry.result for entry in earlier], history[-1].matches, history[-1].seconds), earlier)


def unjudged(fitness: str) -> Trend:
    """A run keeps only the name of a user's fitness, and wins are no measure of it."""
    scores = "Scores here count wins, so they cannot tell whether it is still improving"
    return Trend(f"This run evolves for your fitness '{fitness}'. {scores}: see `best` and `mean` in history.csv.", [])


def verdict(results: Sequence[Result | None], matches: int, seconds: float) -> str:
    """From the results against the champions at half and at a quarter: None where that is still the champion."""
    if not results:
        return "Too early to tell: there is no champion from half way to compare with. Run it for longer."
    half, oldest, more = results[0], results[-1], f"another {time_span(seconds)}"
    seen = "its champion has not changed since half way"
    if half:
        seen = f"it scores {half.score:.2f} against its half-way champion, in {fresh_games([half])}"
    if half and beats(half):
        if oldest and oldest.score < CLEAR:
            older = f"only {oldest.score:.2f} against an older one, in {oldest.games:,}"
            return f"Going in circles: {seen}, but {older}. Running for {more} may not pay."
        return f"Still improving: {seen}. Running for {more} is likely to pay."
    if half and half.interval[1] > CLEAR and half.interval[1] - half.interval[0] > _WIDE:
        return f"These games cannot tell whether it is still improving: {seen}."
    if matches < _LONG_RUN:
        return f"Too early to tell: {seen}, but short runs often stall for a while. Run it for longer."
    return f"Levelled off: {seen}. Running for {more} is unlikely to gain much."
