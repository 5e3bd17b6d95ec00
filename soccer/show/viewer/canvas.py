"""Shapes to OpenGL with pyglet. Its objects are slow to make, so they are kept and moved."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable
from typing import Any

import pyglet

from soccer.show.shapes import FONT_NAME, Box, Disc, Line, Ring, Shape, Text, Triangle

_SPARE_LABELS = 200


class Canvas:
    def __init__(self, height: int) -> None:
        self._height, self.batch = height, pyglet.graphics.Batch()
        self._groups: dict[int, pyglet.graphics.Group] = {}
        self._figures: dict[tuple[type, int], list[tuple[Shape, Any]]] = {}
        self._labels: dict[tuple[Any, ...], tuple[Text, Any]] = {}
        self._spare: OrderedDict[tuple[Any, ...], tuple[Text, Any]] = OrderedDict()  # hidden, oldest first

    def show(self, shapes: Iterable[Shape]) -> None:
        """Make the batch hold exactly these shapes."""
        wanted: dict[tuple[type, int], list[Shape]] = defaultdict(list, {kind: [] for kind in self._figures})
        texts: list[Text] = []
        for shape in shapes:
            if isinstance(shape, Text):
                texts.append(shape)
            else:
                wanted[type(shape), shape.layer].append(shape)
        for kind, group in wanted.items():
            held = self._figures.setdefault(kind, [])
            for _, figure in held[len(group) :]:
                figure.delete()
            held[:] = [
                (shape, self._figure(shape, *(held[n] if n < len(held) else ()))) for n, shape in enumerate(group)
            ]
        self._show_texts(texts)

    def clear(self) -> None:
        self.show([])
        for _, label in self._spare.values():
            label.delete()
        self._spare.clear()

    def _group(self, layer: int) -> pyglet.graphics.Group:
        if layer not in self._groups:
            self._groups[layer] = pyglet.graphics.Group(order=layer)
        return self._groups[layer]

    def _figure(self, shape: Shape, before: Any = None, figure: Any = None) -> Any:
        """The pyglet shape for `shape`: the one that showed `before`, if only its place or colour differs."""
        if shape == before:
            return figure
        if before is not None and isinstance(shape, Box | Disc | Ring) and shape[4:] == before[4:]:
            figure.position = shape.x, self._height - shape.y - (shape.height if isinstance(shape, Box) else 0)
        elif before is not None and isinstance(shape, Line) and shape.thickness == before.thickness:
            figure.position = shape.x, self._height - shape.y
            figure.x2, figure.y2 = shape.x2, self._height - shape.y2
        elif before is not None and isinstance(shape, Triangle):
            a, b, c = ((x, self._height - y) for x, y in shape.corners)
            figure.position, (figure.x2, figure.y2), (figure.x3, figure.y3) = a, b, c
        else:
            if figure is not None:
                figure.delete()
            return self._new_figure(shape)
        if shape.colour != before.colour:
            figure.color = (*shape.colour, 255)[:4]
        return figure

    def _new_figure(self, shape: Shape) -> Any:
        top, make = self._height, pyglet.shapes
        common: dict[str, Any] = {"color": shape.colour, "batch": self.batch, "group": self._group(shape.layer)}
        match shape:
            case Box(_, _, x, y, width, height):
                return make.Rectangle(x, top - y - height, width, height, **common)
            case Disc(_, _, x, y, radius):
                return make.Circle(x, top - y, radius, segments=32, **common)
            case Ring(_, _, x, y, radius, thickness):
                return make.Arc(x, top - y, radius, segments=96 if radius > 40 else 32, thickness=thickness, **common)
            case Line(_, _, x, y, x2, y2, thickness):
                return make.Line(x, top - y, x2, top - y2, thickness, **common)
            case Triangle(_, _, (a, b, c)):
                return make.Triangle(a[0], top - a[1], b[0], top - b[1], c[0], top - c[1], **common)

    def _show_texts(self, texts: Iterable[Text]) -> None:
        """A label is found by what it says, since laying out text is the dearest thing in a frame."""
        shown, self._labels = self._labels, {}
        for text in texts:
            key: tuple[Any, ...] = (*text[:2], *text[4:], 0)
            while key in self._labels:
                key = (*key[:-1], key[-1] + 1)
            found = shown.pop(key, None) or self._spare.pop(key, None)
            before, label = found or (text, self._new_label(text))
            if before != text:
                label.position = round(text.x), round(self._height - text.y), 0
            if not label.visible:
                label.visible = True
            self._labels[key] = text, label
        for key, (text, label) in shown.items():
            label.visible, self._spare[key] = False, (text, label)
        while len(self._spare) > _SPARE_LABELS:
            self._spare.popitem(last=False)[1][1].delete()

    def _new_label(self, text: Text) -> Any:
        return pyglet.text.Label(
            text.text,
            round(text.x),
            round(self._height - text.y),
            font_name=FONT_NAME,
            font_size=text.size,
            dpi=72,  # makes a point a pixel
            color=text.colour,
            anchor_x=text.anchor,
            anchor_y="center",
            batch=self.batch,
            group=self._group(text.layer),
        )
