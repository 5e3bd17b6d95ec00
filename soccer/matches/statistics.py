"""A team's statistics, from what the match loop counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Array


@dataclass(frozen=True)
class Style:
    """One team's way of playing, as means a match."""

    possession: float  # share of the time since either side took the ball that this one had it last
    passes: float
    pass_completion: float
    shots: float
    tackles: float
    saves: float
    pressing: float  # share of the balls it won that it won in the opponents' half
    spread: float  # mean distance of its bots from their centre at events, in sensor units
    forward_passes: float  # completed, to a bot at least a tenth of the pitch's length further up
    territory: float  # share of the time that the ball was in the opponents' half, of that in either
    press_height: float  # mean place of the balls it won, from 0 at its own goal line to 1 at the other
    time_to_shot: float  # seconds of possession for each shot; all of them if it had none


STATISTICS = "goals_for", "goals_against", *(field.name for field in fields(Style))


def style(counts: Iterable[Any]) -> Style:
    """From `Counts` by side, the team's first: of one match at a time, or of many."""
    own, both = Counter[str](), Counter[str]()
    for part in counts:
        own.update({name: part[name][..., 0].sum() for name in part.dtype.names})
        both.update(games=part.size // 2, owned=part["owned"].sum(), far=part["far"].sum())
    return Style(**{name: float(value) for name, value in _figures(own, both, both["games"]).items()})


def by_match(counts: Array) -> Array:
    """The same for each match alone, after its goals, as a structured array."""
    figures = {"goals_for": counts["goals"][..., 0], "goals_against": counts["goals"][..., 1]}
    figures |= _figures(counts[..., 0], {name: counts[name].sum(axis=-1) for name in ("owned", "far")}, 1)
    whole = ("goals_for", "goals_against", "passes", "shots", "tackles", "saves", "forward_passes")
    matches = np.empty(counts.shape[:-1], [(name, int if name in whole else float) for name in figures])
    for name, values in figures.items():
        matches[name] = values
    return matches


def _figures(own: Any, both: Any, games: int) -> dict[str, Any]:
    shares = {name: np.where(both[name], own[name] / np.maximum(both[name], 1), 0.5) for name in ("owned", "far")}
    return {
        "possession": shares["owned"],
        "passes": own["passes"] / games,
        "pass_completion": own["completed"] / np.maximum(own["passes"], 1),
        **{name: own[name] / games for name in ("shots", "tackles", "saves")},
        "pressing": own["won_high"] / np.maximum(own["won"], 1),
        "spread": own["spread"] / own["events"],
        "forward_passes": own["forward"] / games,
        "territory": shares["far"],
        "press_height": own["heights"] / np.maximum(own["won"], 1),
        "time_to_shot": own["owned"] / np.maximum(own["shots"], 1) / TICKS_PER_SECOND,
    }
