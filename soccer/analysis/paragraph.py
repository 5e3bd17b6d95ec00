"""A team's figures beside the usual ones, and those that set it apart in a coach's words."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soccer.analysis.traits import BUILDING, CONCEDING, DEFENDING, LENGTH, SCORING, SHARE, TRAITS, Count, Trait
from soccer.contests.results import Z
from soccer.game.arena import Arena

_APART, _FAR_APART = 0.7, 2  # of the peers' standard deviation: unusual; so unusual that more makes no odds
_SURE = 3  # standard errors, since some thirty figures are tried
_PEERS = 3  # with fewer, nothing is usual
_CLAUSES = {BUILDING: 2, DEFENDING: 3, SCORING: 2, CONCEDING: 1}  # at most


@dataclass(frozen=True)
class Figure:
    """Lengths are in metres, and shares from 0 to 1. `usual` is the median of the peers, and `peers` their values."""

    name: str
    value: float
    margin: float  # its 95% interval reaches this far either way
    usual: float | None
    spread: float  # the peers' standard deviation, but no less than a difference that could be seen
    peers: tuple[float, ...]

    @property
    def trait(self) -> Trait:
        return TRAITS[self.name]

    @property
    def unusual(self) -> float:
        """In spreads from the usual, or 0 if chance could explain it."""
        gap = 0 if self.usual is None else self.value - self.usual
        return gap / self.spread if abs(gap) > _SURE * self.margin / Z else 0

    def spelt(self, value: float | None = None) -> str:
        value = self.value if value is None else value
        if self.trait.unit == LENGTH:
            return f"{value:z.{max(0, math.ceil(-math.log10(self.spread / 3)))}f} m"
        return f"{value:.0%}" if self.trait.unit == SHARE else f"{value:.1f}"


class Clause(NamedTuple):
    figure: str
    words: str
    evidence: str


def beside_the_usual(counts: Mapping[str, Count], usual: Mapping[str, list[float]], arena: Arena) -> dict[str, Figure]:
    least, figures = {SHARE: 0.06, LENGTH: arena.pitch.length * arena.unit / 30}, {}
    for name, (value, error) in counts.items():
        peers = usual[name] if len(usual[name]) >= _PEERS else []
        spread = max(statistics.pstdev(peers or [0]), least.get(TRAITS[name].unit, 0.4))
        figures[name] = Figure(
            name, value, Z * error, statistics.median(peers) if peers else None, spread, tuple(peers)
        )
    return figures


def clauses(figures: Mapping[str, Figure], scorer: str) -> list[Clause]:
    """The most unusual first."""
    chosen: list[Clause] = []
    for figure in sorted(figures.values(), key=lambda figure: -min(abs(figure.unusual), _FAR_APART)):
        trait, sign = figure.trait, math.copysign(1, figure.unusual)
        said = trait.high if sign > 0 else trait.low
        if abs(figure.unusual) < _APART or not said or (said.bound and sign * (figure.value - said.bound) < 0):
            continue
        others = [TRAITS[clause.figure] for clause in chosen]
        is_said = trait.kin and any(other.kin == trait.kin for other in others)
        if sum(other.topic == trait.topic for other in others) < _CLAUSES[trait.topic] and not is_said:
            evidence = f"{trait.evidence.format(figure.spelt(), scorer=scorer)}; usually {figure.spelt(figure.usual)}"
            chosen.append(Clause(figure.name, said.words, evidence))
    return chosen


def by_topic(chosen: Sequence[Clause]) -> dict[str, list[Clause]]:
    grouped = {topic: [clause for clause in chosen if TRAITS[clause.figure].topic == topic] for topic in _CLAUSES}
    return {topic: own for topic, own in grouped.items() if own}


def headline(chosen: Sequence[Clause]) -> str:
    """What marks it most with the ball and without; failing one of those, in front of goal."""
    firsts = [own[0] for topic, own in by_topic(chosen).items() if topic != CONCEDING]
    words = ", ".join(clause.words for clause in sorted(firsts[:2], key=chosen.index))
    return (words or "plays much like the rest").capitalize()


def contrasts(first: Mapping[str, Figure], second: Mapping[str, Figure]) -> list[tuple[Figure, Figure]]:
    """The figures in which two teams clearly differ, the largest difference first."""
    pairs = [(figure, second[name]) for name, figure in first.items() if name in second]
    clear = [
        (a, b)
        for a, b in pairs
        if abs(a.value - b.value) > max(_SURE * math.hypot(a.margin, b.margin) / Z, a.spread / 2)
    ]
    return sorted(clear, key=lambda pair: -abs(pair[0].value - pair[1].value) / pair[0].spread)


def distance(first: Mapping[str, Figure], second: Mapping[str, Figure]) -> float:
    """How differently they play, as the root mean square in spreads of what clearly differs. Results do not count."""
    pairs = [(a, b) for a, b in contrasts(first, second) if a.trait.high and a.trait.topic != CONCEDING]
    return math.sqrt(sum(min(abs(a.value - b.value) / a.spread, 3) ** 2 for a, b in pairs) / max(len(first), 1))
