"""How a run went, measured on fresh seeds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from soccer.analysis.duels import Duels
from soccer.analysis.explain import Explanation, explain
from soccer.analysis.league_figures import LeagueFigures, league_state, measure_league
from soccer.analysis.rule_changes import Changes, changes, latest_changes
from soccer.analysis.trend import Trend, measure_trend, unjudged
from soccer.analysis.worst_cases import WorstCases, worst_cases
from soccer.contests.results import Result, summarise
from soccer.contests.series import count_pairings, play_against
from soccer.contests.tournament import distinct
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, side_sizes
from soccer.game.vocabulary import mapped_role
from soccer.jit import WIDTH, Array, derive_seed
from soccer.matches.lanes import PYMUNK
from soccer.matches.match import Match
from soccer.matches.replay import Replay, from_tape, record
from soccer.matches.sampling import tapes
from soccer.matches.statistics import Style, style
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.settings import Settings
from soccer.teams.built_in import scripted_teams
from soccer.teams.players import name_of
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.references import entrant, team_document
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.outline import name_roles
from soccer.teams.rules.text.places import role_names
from soccer.workers.fixtures import goals_in
from soccer.workers.pool import Workers

_MILESTONES, _MOST_OPPONENTS = 6, 8
_STANDARD_WORK = 6 * 60  # bots times seconds in a standard match
_GAMES = 1024  # behind a verdict
_FEWEST = 96  # behind any verdict or statistic, however short the run
_FULL_EFFORT = 50_000  # matches: a shorter run's report plays fewer games, in proportion, as on a large arena


@dataclass(frozen=True)
class RunFigures:
    champion: TeamFile
    settings: Settings
    arena: Arena
    last: Generation
    generations: list[int]  # of the champions measured
    progress: dict[str, list[Result]]  # theirs, by opponent
    confirmed: list[Result]  # the champion's on pymunk, by opponent
    trend: Trend
    league: LeagueFigures | None  # None without a table of results
    worst_cases: WorstCases | None
    changes: dict[int, Changes]  # of the latest champions
    since_start: Changes | None  # from the one rule set that the run started from
    champion_count: int
    places: Array  # where the champion's bots were, by tick and role
    roles: list[str]  # their names
    style: Style  # in the games of `results`
    explanation: Explanation | None
    match: Replay  # against its hardest opponent

    @property
    def results(self) -> list[tuple[str, Result]]:
        """The champion's, by opponent."""
        return [(name, results[-1]) for name, results in self.progress.items()]


def measure_run(path: Path, workers: Workers, arena: Arena | None = None, seed: int = 0) -> RunFigures:
    folder = RunFolder(path)
    settings, history = folder.settings(), folder.read_history()
    champion, arena = team_document(folder.path, "report"), arena or folder.arena()
    workers = workers.on(settings.physics)
    if not history:
        raise SoccerError(f"{folder.history}: it has no generations yet; let the run finish one")
    opponents = (folder.stored_opponents() or list(scripted_teams(arena)))[:_MOST_OPPONENTS]
    names = distinct([name_of(opponent) for opponent in opponents])
    work = max(1, sum(side_sizes(arena)) * arena.match.seconds / _STANDARD_WORK)
    effort = min(1, history[-1].matches / _FULL_EFFORT) / max(1, work / 2)

    def games(full: float, fewest: int = _FEWEST) -> int:
        """Whole groups of lanes."""
        return max(fewest, WIDTH * math.ceil(full * effort / WIDTH))

    seed = derive_seed("report", seed)
    past = _milestones(champions := folder.past_champions())
    teams: list[Entrant] = [entrant(file) for file in list(past.values())[:-1]]
    earlier: Iterable[Array] = play_against(workers, arena, teams, opponents, games(128), seed) if teams else []
    match, duels = Match(arena, settings.physics), Duels(workers, arena, games(_GAMES), seed)

    def counts_of(team: TeamFile, each: int) -> Array:
        pairings = [(0, 1 + number) for number in range(len(opponents))]
        return np.concatenate(list(count_pairings(workers, arena, [team, *opponents], pairings, each, seed)), axis=1)

    def placed(team: TeamFile, count: int) -> Array:
        played = [((team, opponents[n % len(opponents)]), seed + n) for n in range(count)]
        taped = zip(played, tapes(match, played), strict=True)
        return np.concatenate([from_tape(arena, pair, tape).own_places(0) for (pair, _), tape in taped])

    counts, places = counts_of(champion, games(_GAMES)), placed(champion, games(64, 32))
    confirmed = play_against(workers.on(PYMUNK), arena, [champion], opponents, games(96, 32), seed)[0]
    rows = (*earlier, goals_in(counts))
    progress = {name: [summarise(row[n], arena) for row in rows] for n, name in enumerate(names)}
    hardest = opponents[min(range(len(names)), key=lambda n: progress[names[n]][-1].score)]
    explanation = None
    if isinstance(champion, RuleSet):
        explanation = explain(champion, arena, workers, games(_GAMES / 2 * 20 / max(len(champion.rules), 20)), seed)
    own_style, roles = style([counts]), explanation.roles if explanation else _roles(champion, places, arena)
    state, founders = league_state(folder), folder.founders()

    def survey(team: TeamFile) -> tuple[Style, list[str]]:
        if state and team == state.champion:  # so that the page has one set of figures for it
            return own_style, roles
        return style([counts_of(team, games(_GAMES / 8))]), _roles(team, placed(team, 32), arena)

    start = founders[0] if len(founders) == 1 else None
    return RunFigures(
        champion=champion,
        settings=settings,
        arena=arena,
        last=history[-1],
        generations=list(past) or [history[-1].generation],
        progress=progress,
        confirmed=[summarise(goals, arena) for goals in confirmed],
        trend=unjudged(own) if (own := settings.own_fitness) else measure_trend(champion, champions, history, duels),
        league=measure_league(state, history, champions, duels, survey) if state else None,
        worst_cases=worst_cases(state, entrant(folder.playbook), duels) if state and not own else None,
        changes=latest_changes(champions, arena),
        since_start=changes(start, champion, arena)
        if isinstance(start, RuleSet) and isinstance(champion, RuleSet)
        else None,
        champion_count=len(champions),
        places=places,
        roles=roles,
        style=own_style,
        explanation=explanation,
        match=record(match, champion, hardest, seed),
    )


def _roles(team: TeamFile, places: Array, arena: Arena) -> list[str]:
    """Each bot's name, from where it was by tick."""
    means = places.mean(axis=0)
    if isinstance(team, RuleSet):
        names = name_roles(team.genome(), arena, means)
        return [names[mapped_role(bot, len(means), team.team_size)] for bot in range(len(means))]
    names = role_names(dict(enumerate(means.tolist())), arena)
    return [names[bot] for bot in range(len(means))]


def _milestones(champions: dict[int, Path]) -> dict[int, Path]:
    """The champions reigning at generations that double or more, since progress slows, and the last."""
    if not champions:
        return {}
    born = list(champions)
    marks = np.geomspace(max(born[0], born[-1] / 100), born[-1], _MILESTONES)
    chosen = {max(g for g in born if g <= mark + 0.5) for mark in marks}
    return {generation: champions[generation] for generation in sorted(chosen)}
