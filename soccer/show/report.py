"""A run's report: one HTML page that needs nothing else."""

from pathlib import Path

import numpy as np

from soccer.analysis.duels import CLEAR, beats, loses
from soccer.analysis.run_figures import RunFigures
from soccer.show import pages
from soccer.show.player import playable
from soccer.teams.rules.text.outline import role_title
from soccer.teams.rules.text.places import metres

REPORT_FILE = "report.html"


def write_report(run: RunFigures, folder: Path) -> Path:
    figure, axes = pages.chart("generation", "score")
    lines = [
        (name, *pages.curve(axes, number, run.generations, [(result.score, *result.interval) for result in results]))
        for number, (name, results) in enumerate(run.progress.items())
    ]
    drawn = {
        "progress": pages.inline(figure),
        "ratings": _rating_chart(run) if run.league and len(run.league.ratings) > 1 else None,
        "heat": _heat_maps(run),
        "spread": metres(run.style.spread, run.arena, 2),
        "clear": CLEAR,
        "beats": beats,
        "loses": loses,
        "match": playable(run.match),
    }
    pages.write_page(folder / REPORT_FILE, "report.html", **vars(run) | drawn, results=run.results, lines=lines)
    return folder / REPORT_FILE


def _rating_chart(run: RunFigures) -> str:
    points = run.league.ratings if run.league else []
    figure, axes = pages.chart("matches played", "the champion's rating")
    axes.step(*zip(*points, (run.last.matches, points[-1][1]), strict=True), where="post")
    for earlier in run.trend.earlier:
        axes.axvline(earlier.matches, color="grey", linestyle=":")
    axes.autoscale(axis="y")
    return pages.inline(figure)


def _heat_maps(run: RunFigures) -> list[tuple[str, str]]:
    """A title and a picture for each bot."""
    names = dict(enumerate(run.roles))
    bounds = [(-side / 2, side / 2) for side in (run.arena.pitch.width, run.arena.pitch.length)]
    return [
        (role_title(names, role), pages.heat_map(np.sqrt(np.histogram2d(x, y, (24, 36), bounds)[0])))
        for role, (x, y) in enumerate(run.places.transpose(1, 2, 0))
    ]
