"""What the window adds to the scene: the timeline, the keys, messages, and a selected bot's senses and reasons."""

import math
import textwrap
from collections.abc import Iterator

from soccer.formats.errors import printable
from soccer.game.events import SIDES
from soccer.show import scene
from soccer.show.colours import ALARM, GREY, PANEL, STONE, TEAM_COLOURS, WHITE
from soccer.show.scene import CAPTIONS, NUMBERS, PANELS, Stage
from soccer.show.shapes import Box, Disc, Shape, Text
from soccer.show.viewer.panel import Panel
from soccer.show.viewer.playback import Playback
from soccer.show.viewer.run_panel import run_panel
from soccer.show.viewer.sight import sight

_KEYS = (
    "Space pause   ← → step   ↑ ↓ speed   N next   P picture   F full screen   Click a bot: why   T drive   Esc leave",
    "Arrows run   S shoot   A pass   C carry   D chase and tackle   T hand back   Space pause   - + speed   N next",
)
_SWAPPED = "⇅ left and right swapped"
_PANEL_SHARE, _FOOTER_EMS = 0.34, 3.6
_LETTER = 0.56  # a typical letter's width, in ems


class Overlay:
    """The layout of a window of one size, with or without the side panel."""

    def __init__(self, playback: Playback, width: int, height: int) -> None:
        self._playback, self.key = playback, (width, height, playback.has_panel)
        self.width, self.height = width, height
        self.stage = Stage(playback.replay.arena, width * (1 - _PANEL_SHARE * self.key[2]), height, _FOOTER_EMS)
        self._em = self.stage.em
        self._bar = 1.5 * self._em, height - 2.6 * self._em, self.stage.width - 3 * self._em  # left, level, length
        self._side_panel = Panel(self.stage.width, width - self.stage.width, height)
        self._panel: tuple[object, list[Shape]] = None, []

    def time_at(self, x: float, y: float | None = None) -> float | None:
        """The time under a point of the timeline, or None if `y` is given and the point is not on it."""
        left, level, length = self._bar
        if y is not None and (abs(y - level) > self._em or x > self.stage.width):
            return None
        return (x - left) / length * self._playback.length

    def bot_at(self, x: float, y: float) -> int | None:
        bots = scene.positions(self._playback.replay, self._playback.shot.time)[1]
        apart = [math.dist((x, y), self.stage.at(*spot)) for spot in bots.tolist()]
        reach = self.stage.arena.bots.radius * self.stage.scale + 1.5 * self._em  # a running bot is hard to hit
        return apart.index(min(apart)) if min(apart) <= reach else None

    def shapes(self) -> list[Shape]:
        playback = self._playback
        shapes = [*scene.action(self.stage, playback.replay, playback.shot), *self._controls(), *self._swaps()]
        if playback.selected is not None:
            shapes += sight(self.stage, playback.replay, playback.shot.time, playback.selected)
            shapes += self._cached_panel(playback.selected)
        elif run := playback.playlist.run:
            if self._panel[0] != (key := (run.rows[-1:], run.seconds_left)):
                room = self.stage.width, self.width - self.stage.width, self.height
                self._panel = key, list(run_panel(*room, run.rows, run.seconds_left))
            shapes += self._panel[1]
        return shapes

    def _swaps(self) -> Iterator[Shape]:
        """Under the name of a side that is mirrored until the next kick-off."""
        em, mirrored = self._em, self._playback.replay.mirrored[self._playback.tick]
        for side in (side for side in (0, 1) if mirrored >> side & 1):
            place = self.stage.width / 2 + (8 * side - 4) * em, 2.85 * em
            yield Text(CAPTIONS, GREY, *place, _SWAPPED, round(0.75 * em), "left" if side else "right")

    def _controls(self) -> Iterator[Shape]:
        playback, em, (left, level, length) = self._playback, self._em, self._bar
        now = left + length * min(playback.time / playback.length, 1)
        yield Box(NUMBERS, STONE, left, level - em / 8, length, em / 4)
        yield Disc(CAPTIONS, WHITE, now, level, em / 2.2)
        for event in playback.replay.events:
            if event.kind == "goal" and event.side is not None:
                x = left + length * event.tick / playback.length
                yield Box(PANELS, TEAM_COLOURS[SIDES.index(event.side)], x - em / 6, level - 0.6 * em, em / 3, 1.2 * em)
        yield Text(
            CAPTIONS, GREY, self.stage.width / 2, self.height - em, _KEYS[playback.driving], round(0.85 * em), "center"
        )
        pace = "paused" if playback.paused else f"{playback.speed:g}\N{MULTIPLICATION SIGN}"
        yield Text(CAPTIONS, GREY, self.stage.width - em, 1.7 * em, pace, round(1.2 * em), "right")
        message = printable(playback.error or playback.notice)
        lines = textwrap.wrap(message, max(10, int(self.stage.width / (_LETTER * em)) - 8))[:6]
        if lines:
            top = level - (1.4 * len(lines) + 1.8) * em
            yield Box(PANELS, ALARM if playback.error else PANEL, left, top, length, (1.4 * len(lines) + 0.6) * em)
            yield from (
                Text(CAPTIONS, WHITE, left + em / 2, top + (1 + 1.4 * n) * em, t, em) for n, t in enumerate(lines)
            )

    def _cached_panel(self, bot: int) -> list[Shape]:
        """Laid out once a tick, and less often when ticks go by faster than anyone could read."""
        playback = self._playback
        tick = playback.tick if playback.paused else playback.tick - playback.tick % max(1, int(playback.speed))
        tick = min(tick, playback.replay.ticks - 1)  # nobody decides at the last moment recorded
        key = id(playback.replay), playback.number, tick, bot
        if self._panel[0] != key:
            driven = playback.driven_bot(tick) == bot
            self._panel = key, list(self._side_panel.shapes(playback.replay, tick, bot, driven))
        return self._panel[1]
