"""What the HTML pages share: templates that escape everything, and charts as inline images."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path

import jinja2
import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from soccer.formats import files
from soccer.formats.errors import printable
from soccer.formats.words import counted, time_span
from soccer.show import scripts

# Okabe and Ito's colours, then the same with other dashes.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", ":", "-.")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("soccer.show"), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
)
_TEMPLATES.policies["json.dumps_kwargs"] = {}  # Jinja would sort the keys, and scripts speak in the tables' order
_TEMPLATES.filters |= {"printable": printable, "counted": counted, "time_span": time_span}
_TEMPLATES.globals |= {"script": scripts.script, "script_source": scripts.source}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def write_page(path: Path, template: str, **values: object) -> None:
    files.write(path, render(template, **values))


def macro(template: str, name: str, *arguments: object, **context: object) -> str:
    """A macro's HTML on its own, as for a notebook."""
    return str(getattr(_TEMPLATES.get_template(template).make_module(context), name)(*arguments))


def chart(x_label: str, y_label: str) -> tuple[Figure, Axes]:
    """Small, so that its text can be read on a phone."""
    figure = Figure(figsize=(4.4, 2.7), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=x_label, ylabel=y_label, ylim=(0, 1.02))
    axes.xaxis.set(major_locator=MaxNLocator(5, integer=True, min_n_ticks=1), major_formatter=EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return figure, axes


def curve(axes: Axes, number: int, x: Sequence[float], y: Sequence[tuple[float, float, float]]) -> tuple[str, str]:
    """Draw (value, low, high) points. Returns the line's CSS colour and style: the page's HTML has the legend."""
    colour, dash = _COLOURS[number % len(_COLOURS)], number // len(_COLOURS) % len(_DASHES)
    values, lows, highs = zip(*y, strict=True)
    axes.plot(x, values, _DASHES[dash], color=colour, marker="o", markersize=3)
    axes.fill_between(x, lows, highs, color=colour, alpha=0.13, linewidth=0)
    if len(x) == 1:
        axes.vlines(x, lows, highs, color=colour, alpha=0.4)
    return colour, ("solid", "dashed", "dotted", "double")[dash]


def inline(figure: Figure) -> str:
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "soccer"}):
        figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return "data:image/svg+xml;base64," + base64.b64encode(buffer.getvalue()).decode()
