"""A run's story, measured on fresh games: what it was given, what it found, and whether more time would pay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from soccer.analysis.discoveries import Discovery, Milestone, discoveries
from soccer.analysis.field import FEWEST, Field, gain
from soccer.analysis.gallery import candidates, gallery
from soccer.analysis.rule_changes import Changes, changes
from soccer.analysis.scouting import WATCHED, Scouting, describe
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.formats.words import counted, time_span
from soccer.game.arena import Arena
from soccer.matches.lanes import PYMUNK
from soccer.runs.benchmark import GAIN, Benchmark, benchmark_teams, no_benchmark
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.settings import Settings
from soccer.teams.program import TeamFile
from soccer.teams.references import as_genome, team_document
from soccer.workers.pool import Workers

_MILESTONES = 9
_VERDICT, _MILESTONE, _FIXED, _ON_PYMUNK, _WITHOUT_A_RULE = 4096, 768, 1536, 384, 192  # games
_FULL_EFFORT = 200_000  # matches: a shorter run's report plays fewer games, in proportion
_LONG_RUN = 2_000_000  # matches: a shorter run may stall and still have far to go


@dataclass(frozen=True)
class Story:
    settings: Settings
    arena: Arena
    history: list[Generation]
    champion: Scouting
    has_benchmark: bool
    on_pymunk: Benchmark | None
    fixed: Benchmark | None  # against the run's fixed opponents
    founders: int  # how many teams it started from
    start: Scouting | None  # the first of them, or its first champion; None if that is still the champion
    since_start: Changes | None  # from the one rule set that it started from
    yardstick: str  # what progress is measured against
    milestones: list[Milestone]
    outlook: tuple[str, str]  # whether more time would pay, and why
    discoveries: list[Discovery]
    playbook: str | None
    styles: list[Scouting]
    bred_on: Arena

    @property
    def strength(self) -> str:
        result, name = self.champion.result, self.champion.against
        low, high = result.interval
        score = f"{result.score:.2f} ({low:.2f} to {high:.2f}, {counted(result.games, 'game')})"
        confirmed = f"; on pymunk {self.on_pymunk.score:.2f}" if self.on_pymunk else ""
        return f"Against {name}: {score}{confirmed}." + ("" if self.has_benchmark else f" {no_benchmark(self.arena)}.")


def measure_run(path: Path, workers: Workers, arena: Arena | None = None, seed: int = 0) -> Story:
    folder = RunFolder(path)
    settings, history, founders = folder.settings(), folder.read_history(), folder.founders()
    champion, arena = team_document(folder.path, "report"), arena or folder.arena()
    if not history:
        raise SoccerError(f"{folder.history}: it has no generations yet; let the run finish one")
    field, effort = Field.of(workers.on(settings.physics), arena, seed), min(1, history[-1].matches / _FULL_EFFORT)
    by_wins, has_benchmark = not settings.own_fitness, bool(benchmark_teams(arena))

    def games(full: int, fewest: int = FEWEST) -> int:
        return field.affordable(full * effort, fewest)

    def score(on: Field, team: TeamFile, full: int) -> Benchmark:
        return on.scores([as_genome(team)], games(full))[0]

    past, half_way = _past(folder, history, champion, founders)
    own = tuple(team for team, _, _ in past)  # the default opponents alone are soon beaten every time
    within = replace(field, name="the default opponents and the run's own champions", opponents=field.opponents + own)
    yardstick, result = field if has_benchmark else within, score(field, champion, _VERDICT)
    latest = result if has_benchmark else score(yardstick, champion, _VERDICT)
    results = [*yardstick.scores([as_genome(team) for team in own[:-1]], games(_MILESTONE)), latest]
    milestones = [Milestone(*entry, scored) for entry, scored in zip(past, results, strict=True)]
    scouted = describe(
        champion, field.track(champion, games(WATCHED, 32)), result, field, games(_WITHOUT_A_RULE, 0) // 32 * 32
    )
    start = None
    if len(own) > 1:
        began = results[0] if has_benchmark else score(field, own[0], _MILESTONE)
        start = describe(own[0], field.track(own[0], games(WATCHED // 2, 32)), began, field)
    if by_wins:
        earlier = latest if half_way is champion else score(yardstick, half_way, _VERDICT) if half_way else None
        outlook = more_time(earlier, latest, history[-1], yardstick.name)
    else:
        why = f"This run evolves for your fitness '{settings.own_fitness}'. Scores here count wins, so they cannot tell"
        outlook = "No verdict", f"{why} whether it is still improving: see `best` and `mean` in history.csv."
    playbook = team_document(folder.playbook, "report") if by_wins and files.exists(folder.playbook) else None
    opponents, given = tuple(folder.stored_opponents()), founders[0].rule_set if len(founders) == 1 else None
    on_pymunk = replace(field, workers=workers.on(PYMUNK))
    return Story(
        settings=settings,
        arena=arena,
        history=history,
        champion=scouted,
        has_benchmark=has_benchmark,
        on_pymunk=None if settings.physics == PYMUNK else score(on_pymunk, champion, _ON_PYMUNK),
        fixed=score(replace(field, opponents=opponents), champion, _FIXED) if opponents else None,
        founders=len(founders),
        start=start,
        since_start=changes(given, champion.rule_set, arena) if given and champion.rule_set else None,
        yardstick=yardstick.name,
        milestones=milestones,
        outlook=outlook,
        discoveries=discoveries(milestones, yardstick, field, effort) if by_wins else [],
        playbook=_compared(playbook, score(yardstick, playbook, _VERDICT), latest, yardstick.name)
        if playbook and len(playbook.members) > 1
        else None,
        styles=gallery(scouted, candidates(folder), field, effort),
        bred_on=folder.arena(),
    )


def _past(
    folder: RunFolder, history: Sequence[Generation], champion: TeamFile, founders: Sequence[TeamFile]
) -> tuple[list[tuple[TeamFile, int, int]], TeamFile | None]:
    """Milestones with their generations and matches, from the founder to the champion; and the champion at half way.

    They are spaced evenly on a log scale, since progress slows.
    """
    last, matches = history[-1], {row.generation: row.matches for row in history}
    paths = {born: path for born, path in folder.past_champions().items() if born in matches}

    def reigning(played: float) -> int | None:
        return max((born for born in paths if matches[born] <= played), default=None)

    def team(born: int) -> TeamFile:
        return champion if born >= last.champion_generation else team_document(paths[born], "report")

    marks = np.geomspace(max(1, min((matches[born] for born in paths), default=1)), max(1, last.matches), _MILESTONES)
    chosen = sorted({born for mark in marks if (born := reigning(mark + 0.5)) and born < last.champion_generation})
    past = [*((first, 0, 0) for first in founders[:1]), *((team(born), born, matches[born]) for born in chosen)]
    past.append((champion, last.champion_generation, matches.get(last.champion_generation, last.matches)))
    half = reigning(last.matches / 2)
    return past, team(half) if half else None


def more_time(half_way: Benchmark | None, now: Benchmark, last: Generation, against: str) -> tuple[str, str]:
    """A verdict and its reason, from the scores of the champion at half of the matches and of today's."""
    if half_way is None:
        return "Too early to tell", "There is no champion from half way to compare with. Run it for longer."
    (size, margin), more = gain(half_way, now), f"Another {time_span(last.seconds)}"
    seen = f"In the run's second half its score against {against} went from {half_way.score:.2f} to {now.score:.2f}"
    is_precise = half_way is now or margin <= 1.5 * GAIN
    seen = "Its champion has not changed since half way" if half_way is now else seen
    if size >= (GAIN if is_precise else margin):
        return "Still improving", f"{seen}. {more} is likely to pay."
    if last.matches < _LONG_RUN:
        return "Too early to tell", f"{seen}, but short runs often stall for a while. Run it for longer."
    if not is_precise and size + margin > GAIN:
        return "These games cannot tell", f"{seen}, give or take {margin:.2f}."
    return "Levelled off", f"{seen}. {more} pays only if it finds a better style, which comes as a jump."


def _compared(playbook: TeamFile, mixed: Benchmark, alone: Benchmark, against: str) -> str:
    return (
        f"The playbook draws one of {len(playbook.members)} teams at each kick-off, to be hard to exploit. Against "
        f"{against} it scores {mixed.score:.2f} to the champion's {alone.score:.2f} (give or take "
        f"{gain(alone, mixed)[1]:.2f}), and in its worst pairing {mixed.worst[1]:.2f} to {alone.worst[1]:.2f} "
        f"({counted(alone.games // len(alone.scores), 'game')} a pairing)."
    )
