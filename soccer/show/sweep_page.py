"""A sweep's page: the best combination of settings, its lead over the others, and a curve for each."""

from pathlib import Path

from soccer.analysis.sweep_curves import Mean, Ranking
from soccer.runs.sweep import Sweep
from soccer.show import pages

PAGE_FILE = "sweep.html"


def write_sweep_page(sweep: Sweep, means: dict[str, list[Mean]], ranked: Ranking, where: str, out: Path) -> Path:
    """`where` names the arenas and the opponents."""
    figure, axes = pages.chart("matches played", "score")
    lines = [
        (label, *pages.curve(axes, number, [mean.matches for mean in steps], [mean[1:4] for mean in steps]))
        for number, (label, steps) in enumerate(means.items())
    ]
    values = {"sweep": sweep, "lines": lines, "means": means, "ranked": ranked, "where": where}
    pages.write_page(out / PAGE_FILE, "sweep.html", chart=pages.inline(figure), **values)
    return out / PAGE_FILE
