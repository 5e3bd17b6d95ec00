"""Shapes to pixels with Pillow, which needs no display."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from soccer.game.arena import Arena
from soccer.game.events import SIDES
from soccer.matches.replay import Replay
from soccer.show.colours import NIGHT
from soccer.show.moments import Shot
from soccer.show.scene import Stage, action, backdrop, picture_height, players, scoreboard, shot_clock
from soccer.show.shapes import Box, Disc, Line, Ring, Shape, Text, Triangle, font

_OVERSAMPLING = 2  # Pillow does not smooth edges, so pictures are drawn large and shrunk
_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


class Painter:
    def __init__(self, arena: Arena, width: int) -> None:
        self.size = width + width % 2, picture_height(arena, width)  # H.264 needs even sizes
        large = self.size[0] * _OVERSAMPLING, self.size[1] * _OVERSAMPLING
        self._stage = Stage(arena, *large)
        self._backdrop = _painted(Image.new("RGB", large, NIGHT), backdrop(self._stage))

    def frame(self, replay: Replay, shot: Shot) -> Image.Image:
        return self._picture(action(self._stage, replay, shot))

    def snapshot(self, moment: Replay, score: tuple[int, int], tick: int) -> Image.Image:
        """From a replay of one tick only, which cannot know the score."""
        board = [*scoreboard(self._stage, SIDES, score, tick), *shot_clock(self._stage, moment, 0)]
        return self._picture(players(self._stage, moment, 0) + board)

    def _picture(self, shapes: Iterable[Shape]) -> Image.Image:
        return _painted(self._backdrop.copy(), shapes).reduce(_OVERSAMPLING)


def _painted(image: Image.Image, shapes: Iterable[Shape]) -> Image.Image:
    draw = ImageDraw.Draw(image, "RGBA")
    for shape in sorted(shapes, key=lambda shape: shape.layer):
        match shape:
            case Box(_, colour, x, y, width, height):
                draw.rectangle((x, y, x + width, y + height), colour)
            case Disc(_, colour, x, y, radius):
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
            case Ring(_, colour, x, y, radius, thickness):
                outer = radius + thickness / 2
                draw.ellipse((x - outer, y - outer, x + outer, y + outer), None, colour, max(1, round(thickness)))
            case Line(_, colour, x, y, x2, y2, thickness):
                draw.line((x, y, x2, y2), colour, max(1, round(thickness)))
            case Triangle(_, colour, corners):
                draw.polygon(corners, colour)
            case Text(_, colour, x, y, text, size, anchor):
                draw.text((x, y), text, colour, font(size), _ANCHORS[anchor])
    return image
