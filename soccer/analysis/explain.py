"""What each rule of a team says, how often it fires, and what the team loses without it."""

from dataclasses import dataclass

import numpy as np

from soccer.analysis.ablation import Ablation
from soccer.analysis.advice import Advice, advise
from soccer.analysis.diagnosis import diagnose
from soccer.contests.results import paired_gain, scores
from soccer.game.arena import Arena, side_sizes
from soccer.game.vocabulary import mapped_role
from soccer.jit import Array, derive_seed
from soccer.matches.match import Match
from soccer.matches.replay import Replay, record
from soccer.matches.statistics import Style, style
from soccer.teams.players import name_of
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.teams.rules.logic import never_fires
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.outline import grouped_sentences, name_roles, precedence
from soccer.workers.pool import Workers

_WATCHED = 48  # matches in which firings are counted


@dataclass(frozen=True)
class ExplainedRule:
    index: int
    sentence: str
    share: float  # of all decisions
    by_role: list[float]  # of each bot's decisions
    loss: float  # in score, without it
    margin: float  # the loss's 95% interval reaches this far either way
    never: str | None  # why it can never fire


@dataclass(frozen=True)
class Explanation:
    name: str
    arena: str
    games: int
    score: float
    waiting: float  # share of decisions in which no rule fired
    style: Style
    rules: list[ExplainedRule]
    groups: dict[str, list[int]]  # the rules under each heading
    precedence: str  # which rule fires, in words
    roles: list[str]  # each bot's name
    against: str | None  # the one opponent, if it had only one
    diagnosis: str | None  # what was counted against that one
    advice: Advice | None  # the edits that did better against it


def explain(
    team: RuleSet, arena: Arena, workers: Workers, games: int, seed: int, against: Entrant | None = None
) -> Explanation:
    whole = team.genome()
    ablation, count, size = Ablation(whole, arena, workers, seed, against), len(whole.rules), max(side_sizes(arena))
    watched = max(4, min(_WATCHED, games // 2))
    readings, orders = ablation.decisions(watched)
    firings = np.zeros((count + 1, size))  # the last row is for no rule
    np.add.at(firings, (orders["rule"], readings["role"]), 1)
    tried = [index for index in range(count) if firings[index].any()]
    outcomes, losses = losses_without(ablation, tried, games)
    dead, shares = never_fires(whole), firings / np.maximum(firings.sum(axis=0), 1)
    match, field = Match(arena), ablation.field
    played = (record(match, whole, field[n % len(field)], derive_seed("style", seed, n)) for n in range(watched // 2))
    counts, each = zip(*((replay.counts, mean_places(replay, 0)) for replay in played), strict=True)
    places = np.mean(each, axis=0)
    names = name_roles(whole, arena, places)
    groups = grouped_sentences(team, arena, names)
    sentences = {index: words for group in groups.values() for index, words in group.items()}
    rules = [
        ExplainedRule(
            index,
            sentences[index],
            float(firings[index].sum() / firings.sum()),
            shares[index].tolist(),
            *losses.get(index, (0.0, 0.0)),
            dead.get(index),
        )
        for index in range(count)
    ]
    is_slow = against is not None and any_in_python([against])  # advice takes thousands of games
    return Explanation(
        name=team.name,
        arena=arena.name,
        games=len(outcomes),
        score=float(outcomes.mean()),
        waiting=float(firings[-1].sum() / firings.sum()),
        style=style(counts),
        rules=rules,
        groups={heading: list(group) for heading, group in groups.items()},
        precedence=precedence(whole),
        roles=[names.get(mapped_role(bot, len(places), whole.team_size), f"Bot {bot}") for bot in range(size)],
        against=None if against is None else name_of(against),
        diagnosis=None if against is None else diagnose(whole, against, arena, games, seed),
        advice=None if against is None or is_slow else advise(team, against, arena, workers, games, seed),
    )


def losses_without(ablation: Ablation, tried: list[int], games: int) -> tuple[Array, dict[int, tuple[float, float]]]:
    """The whole team's scores by game; and for each rule tried, the loss without it and that loss's margin."""
    whole = ablation.team
    without = [whole._replace(rules=whole.rules[:index] + whole.rules[index + 1 :]) for index in tried]
    own, *others = scores(ablation.goals([whole, *without], games, "explain"))
    return own, {index: paired_gain(own - row) for index, row in zip(tried, others, strict=True)}


def mean_places(replay: Replay, side: int) -> Array:
    """Where each bot of a side played, to the right of the centre spot and ahead of it."""
    places: Array = replay.own_places(side).mean(axis=0)
    return places
