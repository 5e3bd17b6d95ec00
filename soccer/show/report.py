"""A run's report: one HTML page that needs nothing else, and its gallery's teams as files."""

from pathlib import Path

from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from soccer.analysis.story import Story
from soccer.runs.styles import write_styles
from soccer.show import pages
from soccer.show.scout_page import KIT

REPORT_FILE = "report.html"


def write_report(story: Story, folder: Path) -> Path:
    teams = [
        (one.headline, one.team.document("report").model_copy(update={"arena": story.bred_on})) for one in story.styles
    ]
    paths = [path.relative_to(folder).as_posix() for path in write_styles(folder, teams)]
    curve = _curve(story) if len(story.milestones) > 1 else None
    pages.write_page(folder / REPORT_FILE, "report.html", **vars(story), kit=KIT, curve=curve, paths=paths)
    return folder / REPORT_FILE


def _curve(story: Story) -> str:
    """The scale may be logarithmic, so a founder stands at half of the first generation's matches."""
    figure, axes = pages.chart("matches played", "score")
    first, last = max(1, story.history[0].matches / 2), story.history[-1].matches
    points = [(max(first, one.matches), (one.result.score, *one.result.interval)) for one in story.milestones]
    pages.curve(axes, 0, *zip(*points, strict=True))
    axes.hlines(points[-1][1][0], points[-1][0], last, linestyles=":")
    for number, found in enumerate(story.discoveries, 1):
        badge = {"boxstyle": "circle,pad=0.2", "facecolor": "#f0e442", "linewidth": 0}
        place = found.later.matches, found.later.result.score
        axes.annotate(str(number), place, (0, 9), textcoords="offset points", ha="center", size=9, bbox=badge)
    if last > 10 * first:
        axes.set_xscale("log")
        ticks = LogLocator(subs=(1, 3) if last < 300 * first else (1,))
        axes.xaxis.set(major_locator=ticks, major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())
    return pages.inline(figure)
