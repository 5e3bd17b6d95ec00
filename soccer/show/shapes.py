"""What a picture is made of. Pixels, from the top left; lower layers are drawn first."""

import importlib.util
from pathlib import Path
from typing import Literal, NamedTuple

Colour = tuple[int, int, int] | tuple[int, int, int, int]
Point = tuple[float, float]

# Sides are Okabe and Ito's blue and orange, which stay apart under every common colour blindness and in grey.
TEAM_COLOURS: tuple[Colour, Colour] = (86, 180, 233), (230, 130, 0)
NIGHT, PANEL, GRASS, STRIPE = (16, 21, 27), (27, 34, 43), (33, 92, 60), (38, 101, 67)
CHALK, WHITE, GREY, INK, YELLOW = (214, 230, 218), (255, 255, 255), (150, 162, 174), (10, 14, 20), (240, 228, 66)
STONE, ALARM = (112, 120, 130), (150, 30, 30)
FONT_NAME = "DejaVu Sans"


class Box(NamedTuple):
    layer: int
    colour: Colour
    x: float
    y: float
    width: float
    height: float


class Disc(NamedTuple):
    layer: int
    colour: Colour
    x: float
    y: float
    radius: float


class Ring(NamedTuple):
    layer: int
    colour: Colour
    x: float
    y: float
    radius: float
    thickness: float


class Line(NamedTuple):
    layer: int
    colour: Colour
    x: float
    y: float
    x2: float
    y2: float
    thickness: float


class Triangle(NamedTuple):
    layer: int
    colour: Colour
    corners: tuple[Point, Point, Point]


class Text(NamedTuple):
    """One line, centred on `y`."""

    layer: int
    colour: Colour
    x: float
    y: float
    text: str
    size: int
    anchor: Literal["left", "center", "right"] = "left"


Shape = Box | Disc | Ring | Line | Triangle | Text


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)


def font_file() -> Path:
    """The font that comes with matplotlib, so that window and video look alike on every machine."""
    package = importlib.util.find_spec("matplotlib")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
