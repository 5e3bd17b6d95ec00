"""A scout's pictures, as inline SVG on the arena's own pitch. The team attacks to the right."""

import itertools
import math
from collections.abc import Iterable, Mapping

import numpy as np
from markupsafe import Markup

from soccer.analysis.footage import THEM, US, Footage
from soccer.game.arena import Arena
from soccer.game.events import NOBODY
from soccer.jit import Array
from soccer.show.colours import CHALK, GRASS, INK, NIGHT, STONE, TEAM_COLOURS, YELLOW

THIRDS = "our third", "the middle", "their third"
SHOTS_DRAWN = 250
_SIZE = 200  # of the pitch's longer side, in the picture's units
_FEWEST = 20  # frames behind a shape
_LINK = 0.02  # of all passes: a rarer link is not drawn
_OURS, _THEIRS, _CHALK, _GRASS, _INK, _NIGHT, _STONE, _YELLOW = (
    "#{:02x}{:02x}{:02x}".format(*colour) for colour in (*TEAM_COLOURS, CHALK, GRASS, INK, NIGHT, STONE, YELLOW)
)


def _tag(name: str, inside: str = "", /, **attributes: float | str) -> str:
    """Nothing here is a user's text."""
    pairs = (
        f'{key.replace("_", "-")}="{v if isinstance(v, str) else round(float(v), 2)}"' for key, v in attributes.items()
    )
    return f"<{name} {' '.join(pairs)}>{inside}</{name}>"


class _Pitch:
    """Points are complex numbers, from the centre spot."""

    def __init__(self, arena: Arena) -> None:
        self.arena, self.scale = arena, _SIZE / max(arena.pitch.length, arena.pitch.width)
        self.half = self.at((arena.pitch.width / 2, arena.pitch.length / 2))
        self.radius = 6.5 if arena.teams.size < 8 else 4.5

    def at(self, place: Iterable[float]) -> complex:
        x, y = place
        return complex(y, x) * self.scale

    def bot(self, point: complex, number: int, size: float = 1) -> str:
        radius = self.radius * size
        label = _tag("text", str(number), x=point.real, y=point.imag + 0.45 * radius, font_size=1.3 * radius, fill=_INK)
        return _disc(point, radius, fill=_OURS, stroke=_INK, stroke_width=0.6) + label

    def picture(self, label: str, parts: Iterable[str]) -> Markup:
        arena, (x, y) = self.arena, (self.half.real, self.half.imag)
        cut, post = arena.pitch.corner * self.scale, arena.pitch.goal_width * self.scale / 2
        quarter = [(x - cut, y), (x, y - cut), (x, cut - y), (x - cut, -y)]
        outline = " ".join(f"{way * a:.1f},{way * b:.1f}" for way in (1, -1) for a, b in quarter)
        lines = f"M0 {-y:.1f}V{y:.1f}" + "".join(
            f"M{w * x:.1f} {-post:.1f}h{w * 4}v{2 * post:.1f}h{-w * 4}" for w in (1, -1)
        )
        if arena.keeper:
            area = arena.keeper.area * self.scale
            lines += "".join(
                f"M{w * x:.1f} {w * area:.1f}a{area:.1f} {area:.1f} 0 0 1 0 {-2 * w * area:.1f}" for w in (1, -1)
            )
        marks = _tag("polygon", points=outline, fill=_GRASS) + _tag("path", d=lines) + _disc(0j, 0.26 * min(x, y))
        for block in arena.blocks:
            corner, size = (
                self.at((block.x - block.width / 2, block.y - block.length / 2)),
                self.at((block.width, block.length)),
            )
            marks += _tag("rect", x=corner.real, y=corner.imag, width=size.real, height=size.imag, fill=_STONE)
        ground = _tag("g", marks, fill="none", stroke=_CHALK, stroke_opacity=0.5, stroke_width=0.7)
        box = f"{-x - 7:.1f} {-y - 5:.1f} {2 * x + 14:.1f} {2 * y + 10:.1f}"
        style = f"background:{_NIGHT};border-radius:8px;font-weight:700;display:block;width:100%"
        described = {"role": "img", "aria_label": label, "viewBox": box, "text_anchor": "middle", "style": style}
        return Markup(_tag("svg", ground + "".join(parts), **described))


def _disc(point: complex, radius: float, **look: float | str) -> str:
    return _tag("circle", cx=point.real, cy=point.imag, r=radius, **look)


def _arrow(start: complex, end: complex, width: float, opacity: float = 1) -> str:
    way, head = (end - start) / (abs(end - start) or 1), min(3 + width, abs(end - start))
    neck, side = end - way * head, way * 1j
    left = [start + side * width / 2, neck + side * width / 2, neck + side * (width / 2 + 1.6)]
    right = [neck - side * (width / 2 + 1.6), neck - side * width / 2, start - side * width / 2]
    points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in (*left, end, *right))
    return _tag("polygon", points=points, fill="#fff", opacity=opacity)


def shape(seen: Footage, owner: int, third: int | None = None) -> Markup:
    """Each bot's mean place and standard deviation while a side has the ball, in one third or anywhere."""
    pitch, when, parts = _Pitch(seen.arena), seen.owner == owner, []
    if third is not None:
        when = when & (np.clip((seen.ball[..., 1] / seen.arena.pitch.length + 0.5) * 3 // 1, 0, 2) == third)
        x, y = pitch.half.real, pitch.half.imag
        parts.append(
            _tag("rect", x=x * (2 * third / 3 - 1), y=-y, width=2 * x / 3, height=2 * y, fill="#fff", opacity=0.1)
        )
    if when.sum() >= _FEWEST:
        ours = seen.ours[when].astype(float)
        means = list(map(pitch.at, ours.mean(axis=0)))
        for mean, spread in zip(means, map(pitch.at, ours.std(axis=0)), strict=True):
            parts.append(
                _tag("ellipse", cx=mean.real, cy=mean.imag, rx=spread.real, ry=spread.imag, fill=_OURS, opacity=0.2)
            )
        parts += [pitch.bot(mean, number, 1.2) for number, mean in enumerate(means)]
    where = "" if third is None else f" in {THIRDS[third]}"
    return pitch.picture(f"Its shape when {'it has' if owner == US else 'they have'} the ball{where}", parts)


def pass_network(seen: Footage) -> Markup:
    """Bots stand where they are in possession, and grow with their passes. An arrow's width is its share of all."""
    pitch, size, when = _Pitch(seen.arena), seen.ours.shape[2], seen.owner == US
    passes = seen.passes[(seen.passes["side"] == US) & (seen.passes["receiver"] != NOBODY)]
    shares = np.bincount(passes["role"] * size + passes["receiver"], minlength=size**2).reshape(size, size) / max(
        len(passes), 1
    )
    places = [pitch.at(p) for p in (seen.ours[when] if when.any() else seen.ours[0]).mean(axis=0, dtype=float)]
    sizes, parts = 0.8 + 0.7 * np.sqrt(shares.sum(axis=0) + shares.sum(axis=1)), []
    for a, b in itertools.permutations(range(size), 2):
        gap, width = places[b] - places[a], 0.4 + 5 * shares[a, b] / max(shares.max(), 0.2)
        if shares[a, b] >= _LINK * 5 / max(size, 5) and abs(gap) > pitch.radius * (sizes[a] + sizes[b]):
            way = gap / abs(gap)
            aside = way * 1j * (width / 2 + 0.8)
            start, end = places[a] + way * pitch.radius * sizes[a], places[b] - way * pitch.radius * sizes[b]
            parts.append(
                _arrow(start + aside, end + aside, width, 0.35 + 0.65 * math.sqrt(shares[a, b] / shares.max()))
            )
    parts += [pitch.bot(place, number, sizes[number]) for number, place in enumerate(places)]
    return pitch.picture("Its pass network", parts)


def shot_map(seen: Footage) -> Markup:
    """The shots of the first matches, its own in blue and those against it in orange. Goals are filled."""
    pitch, parts, shots = _Pitch(seen.arena), [], seen.shots[seen.shots["match"] < shot_matches(seen)]
    for shot in np.sort(shots, order="scored"):
        colour, point = _THEIRS if shot["side"] == THEM else _OURS, pitch.at((shot["x"], shot["y"]))
        look = {"fill": colour, "stroke": _INK} if shot["scored"] else {"fill": "none", "stroke": colour}
        parts.append(_disc(point, 2 if shot["scored"] else 1.4, **look))
    return pitch.picture("Its shots, and those against it", [_tag("g", "".join(parts), stroke_width=0.5)])


def shot_matches(seen: Footage) -> int:
    """As many as a map can hold."""
    return int(seen.shots["match"][SHOTS_DRAWN]) + 1 if len(seen.shots) > SHOTS_DRAWN else len(seen.games)


def ball_wins(seen: Footage) -> Markup:
    """The share of the balls that it wins in each of fifteen zones."""
    pitch, won = _Pitch(seen.arena), seen.spells[(seen.spells["side"] == US) & (seen.spells["won_by"] != NOBODY)]
    x, y, parts = pitch.half.real, pitch.half.imag, []
    zones: Array = np.histogram2d(won["y"] * pitch.scale, won["x"] * pitch.scale, (5, 3), [(-x, x), (-y, y)])[0]
    for (along, across), count in np.ndenumerate(zones):
        left, top, width, height = x * (2 * along / 5 - 1), y * (2 * across / 3 - 1), 2 * x / 5, 2 * y / 3
        if count >= max(1, 0.005 * len(won)):
            heat = count / zones.max()
            parts.append(_tag("rect", x=left, y=top, width=width, height=height, fill=_YELLOW, opacity=0.85 * heat))
            look: dict[str, float | str] = {"font_size": 9, "fill": _INK if heat > 0.5 else "#fff"}
            parts.append(_tag("text", f"{count / len(won):.0%}", x=left + width / 2, y=top + height / 2 + 3, **look))
    return pitch.picture("Where it wins the ball", parts)


def spots(arena: Arena, ranges: Mapping[int, tuple[Iterable[float], Iterable[float]]]) -> Markup:
    """Each bot stands on its spot for the ball in our third, and its arrow ends on that for the ball in theirs."""
    pitch = _Pitch(arena)
    points = {bot: (pitch.at(back), pitch.at(front)) for bot, (back, front) in ranges.items()}
    arrows = [_arrow(back, front, 1.6) for back, front in points.values() if abs(front - back) > pitch.radius + 2]
    return pitch.picture("Its spots", [*arrows, *(pitch.bot(back, bot) for bot, (back, _) in points.items())])
