"""How a run went, measured on fresh seeds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from soccer.analysis.explain import Explanation, explain
from soccer.analysis.league_figures import LeagueFigures, league_state, measure_league
from soccer.analysis.playbook import WorstCases, worst_cases
from soccer.analysis.rule_changes import Changes, changes, latest_changes
from soccer.analysis.trend import FULL_RUN, Trend, measure_trend
from soccer.contests.results import Result, summarise
from soccer.contests.series import play_against
from soccer.contests.tournament import distinct
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, side_sizes
from soccer.jit import Array, derive_seed
from soccer.matches.lanes import PYMUNK
from soccer.matches.match import Match
from soccer.matches.replay import Replay, record
from soccer.matches.statistics import Style, style
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.settings import Settings
from soccer.teams.built_in import scripted_teams
from soccer.teams.players import name_of
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.references import entrant, team_document
from soccer.teams.rules.schema import RuleSet
from soccer.workers.pool import Workers

_MILESTONES, _MOST_OPPONENTS = 6, 8
_STANDARD_WORK = 6 * 60  # bots times seconds in a standard match
_TREND_GAMES = 1200, 100  # for a full run, and for any: with fewer, luck decides which champion looks better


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
    style: Style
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
    work = sum(side_sizes(arena)) * arena.match.seconds / _STANDARD_WORK
    effort = min(1, history[-1].matches / FULL_RUN) / max(work, 1)  # so a report is never longer than its run

    def games(full: int) -> int:
        return 2 * math.ceil(full * effort / 2)

    seed = derive_seed("report", seed)
    past = _milestones(champions := folder.past_champions())
    teams: list[Entrant] = [*(entrant(file) for file in list(past.values())[:-1]), champion]
    earlier: Iterable[Array] = (
        play_against(workers, arena, teams[:-1], opponents, games(50), seed) if teams[:-1] else []
    )
    final, confirmed = (
        play_against(pool, arena, [champion], opponents, max(games(200), min(20, games(2000))), seed)[0]
        for pool in (workers, workers.on(PYMUNK))
    )
    progress = {name: [summarise(row[n], arena) for row in (*earlier, final)] for n, name in enumerate(names)}
    hardest = opponents[min(range(len(names)), key=lambda n: progress[names[n]][-1].score)]
    match, counts, places, explanation = Match(arena), [], [], None
    for number in range(max(2, games(36))):
        replay = record(match, champion, opponents[number % len(opponents)], seed + number)
        counts.append(replay.counts)
        places.append(replay.own_places(0))
    if isinstance(champion, RuleSet):
        explanation = explain(champion, arena, workers, round(games(144) * 20 / max(len(champion.rules), 20)), seed)
    # A run with few champions has had few chances to improve, and gets fewer games.
    pairs = math.comb(len(past), 2)
    trend_games = min(max(games(_TREND_GAMES[0]), _TREND_GAMES[1]), 80 * pairs)

    def watch(team: TeamFile) -> list[Replay]:
        count = min(games(12), 1 + 2 * pairs)
        return [record(match, team, opponents[n % len(opponents)], seed + n) for n in range(count)]

    state, founders = league_state(folder), folder.founders()
    start = founders[0] if len(founders) == 1 else None
    return RunFigures(
        champion=champion,
        settings=settings,
        arena=arena,
        last=history[-1],
        generations=list(past) or [history[-1].generation],
        progress=progress,
        confirmed=[summarise(goals, arena) for goals in confirmed],
        trend=measure_trend(champion, champions, history, arena, workers, trend_games, seed),
        league=measure_league(state, history, arena, watch) if state else None,
        worst_cases=worst_cases(state, entrant(folder.playbook), arena, workers, games(600), seed) if state else None,
        changes=latest_changes(champions, arena),
        since_start=changes(start, champion, arena)
        if isinstance(start, RuleSet) and isinstance(champion, RuleSet)
        else None,
        champion_count=len(champions),
        places=np.concatenate(places),
        style=style(counts),
        explanation=explanation,
        match=record(match, champion, hardest, seed),
    )


def _milestones(champions: dict[int, Path]) -> dict[int, Path]:
    """The champions reigning at generations that double or more, since progress slows, and the last."""
    if not champions:
        return {}
    born = list(champions)
    marks = np.geomspace(max(born[0], born[-1] / 100), born[-1], _MILESTONES)
    chosen = {max(g for g in born if g <= mark + 0.5) for mark in marks}
    return {generation: champions[generation] for generation in sorted(chosen)}
