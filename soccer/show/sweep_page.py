"""A sweep's page: a curve for each combination of settings, with its interval over seeds."""

from pathlib import Path

from soccer.analysis.sweep_curves import Mean
from soccer.runs.sweep import Sweep
from soccer.show import pages

PAGE_FILE = "sweep.html"


def write_sweep_page(sweep: Sweep, means: dict[str, list[Mean]], out: Path) -> Path:
    figure, axes = pages.chart("matches played", "score against the common opponents")
    lines = [
        (label, *pages.curve(axes, number, [mean.matches for mean in steps], [mean[1:] for mean in steps]))
        for number, (label, steps) in enumerate(means.items())
    ]
    pages.write_page(out / PAGE_FILE, "sweep.html", sweep=sweep, chart=pages.inline(figure), lines=lines, means=means)
    return out / PAGE_FILE
