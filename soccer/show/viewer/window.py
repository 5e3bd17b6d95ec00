"""The window: keys and clicks go to the playback, and its overlay goes to the canvas."""

import io
import itertools
import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyglet
from PIL import Image
from pyglet.window import key

from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.vocabulary import Heading, Order
from soccer.show.colours import NIGHT
from soccer.show.scene import backdrop
from soccer.show.shapes import font_file
from soccer.show.viewer.canvas import Canvas
from soccer.show.viewer.overlay import Overlay
from soccer.show.viewer.playback import Playback

_ACTION_KEYS = {key.S: {"shoot"}, key.A: {"pass"}, key.C: {"carry"}, key.D: {"intercept", "charge"}}
_TAP_TICKS = 2  # a tap counts for this long, or it could fall between two decisions


def window_size(screen: Any, platform: str, dpi_scaling: str) -> tuple[int, int]:
    """1280 by 800 points, or what fits, in the units that pyglet wants."""
    scale = screen.get_scale()
    if platform == "darwin":  # screens are in points there, and so are windows unless pyglet is set to "real"
        width, unit = min(1280, screen.width), scale if dpi_scaling == "real" else 1
    else:  # both are in pixels
        width, unit = min(1280 * scale, screen.width), 1
    return round(width * unit), round(min(width * 0.625, screen.height) * unit)


def open_window() -> Any:
    """Smooth edges where the graphics card has them."""
    settings: dict[str, Any] = {"caption": "soccer", "resizable": True}
    size = window_size(pyglet.display.get_display().get_default_screen(), sys.platform, pyglet.options.dpi_scaling)
    try:
        smooth = pyglet.gl.Config(double_buffer=True, sample_buffers=1, samples=4, major_version=3, minor_version=3)
        window = pyglet.window.Window(*size, config=smooth, **settings)
    except pyglet.window.NoSuchConfigException:
        window = pyglet.window.Window(*size, **settings)
    window.set_minimum_size(480, 320)
    pyglet.font.add_file(str(font_file()))
    return window


def show_picture(window: Any, picture: Image.Image) -> None:
    """Fill a window with a picture now, for callers that run their own loop."""
    window.switch_to()
    window.dispatch_events()
    window.clear()
    scale = min(window.width / picture.width, window.height / picture.height)
    pixels = pyglet.image.ImageData(*picture.size, "RGB", picture.tobytes(), -3 * picture.width)
    pixels.blit(0, 0, width=round(picture.width * scale), height=round(picture.height * scale))
    window.flip()


class Viewer:
    def __init__(self, playback: Playback, window: Any) -> None:
        self._playback, self._window = playback, window
        self._held: set[int] = set()
        self._tapped: dict[int, float] = {}  # key: the time of its last press
        self._scrubbing = self._picture_wanted = False
        self._canvases: list[Canvas] = []
        self._lay_out()
        window.push_handlers(self)

    def run(self) -> None:
        pyglet.clock.schedule_interval(self.update, 1 / 60)
        pyglet.app.run(1 / 60)

    def _lay_out(self) -> None:
        width, height = self._window.get_framebuffer_size()
        for canvas in self._canvases:
            canvas.clear()
        self._overlay, self._canvases = Overlay(self._playback, width, height), [Canvas(height), Canvas(height)]
        self._canvases[0].show(backdrop(self._overlay.stage))

    def update(self, seconds: float) -> None:
        playback = self._playback
        if playback.driving and playback.selected is not None:
            playback.order = self._keyboard_order(playback.replay.line_up[playback.selected][0])
        playback.update(0 if self._scrubbing else seconds)

    def compose(self) -> None:
        """All of a frame's work except the graphics card's."""
        if self._overlay.key != (*self._window.get_framebuffer_size(), self._playback.has_panel):
            self._lay_out()
        self._canvases[1].show(self._overlay.shapes())

    def on_draw(self) -> None:
        self.compose()
        width, height = self._window.get_framebuffer_size()
        self._window.projection = pyglet.math.Mat4.orthogonal_projection(0, max(width, 1), 0, max(height, 1), -255, 255)
        pyglet.gl.glClearColor(*(part / 255 for part in NIGHT), 1)
        self._window.clear()
        for canvas in self._canvases:
            canvas.batch.draw()
        if self._picture_wanted:
            self._picture_wanted = False
            self._save_picture()

    def _save_picture(self) -> None:
        path = next(path for number in itertools.count(1) if not (path := Path(f"soccer-{number}.png")).exists())
        pixels = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
        image = Image.frombytes("RGBA", (pixels.width, pixels.height), pixels.get_bytes("RGBA", pixels.width * 4))
        image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(content := io.BytesIO(), "PNG")
        try:
            files.write(path, content.getvalue())
            self._playback.say(f"Saved {path}")
        except SoccerError as error:
            self._playback.say(str(error))

    def _keyboard_order(self, side: int) -> Order:
        now = self._playback.time
        down = self._held | {symbol for symbol, time in self._tapped.items() if 0 <= now - time < _TAP_TICKS}
        actions = {action for symbol in down for action in _ACTION_KEYS.get(symbol, ())}
        right, lower = (key.RIGHT in down) - (key.LEFT in down), (key.DOWN in down) - (key.UP in down)
        if not (right or lower):
            return Order(actions)
        across = int(self._playback.replay.across(side)[-1])  # live play ends at the tick that this order is for
        turn = 45 * round(math.degrees(math.atan2(lower * across, right * (1 - 2 * side))) / 45)
        return Order({*actions, "change_dir"}, Heading("north", turn))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        playback = self._playback
        self._held.add(symbol)
        commands: dict[int, Callable[[], object]] = {
            key.SPACE: lambda: setattr(playback, "paused", not playback.paused),
            key.N: playback.next_match,
            key.P: lambda: setattr(self, "_picture_wanted", True),
            key.T: playback.toggle_driving,
            key.HOME: lambda: playback.seek(0),
            key.END: lambda: playback.seek(playback.length),
            key.Q: pyglet.app.exit,
            key.ESCAPE: self._back_out,
        }
        commands |= dict.fromkeys((key.F, key.F11), self._toggle_full_screen)
        commands |= dict.fromkeys((key.MINUS, key.NUM_SUBTRACT), lambda: playback.change_speed(-1))
        commands |= dict.fromkeys((key.PLUS, key.EQUAL, key.NUM_ADD), lambda: playback.change_speed(1))
        if playback.driving:
            self._tapped[symbol] = playback.time
        else:
            commands |= {key.UP: commands[key.PLUS], key.DOWN: commands[key.MINUS]}
        commands.get(symbol, lambda: None)()
        return True  # or pyglet would close the window on Esc

    def _toggle_full_screen(self) -> None:
        """Not at once: X11 makes a new window for it, and the old one is still handing out this key."""
        self._held.clear()
        pyglet.clock.schedule_once(lambda _: self._window.set_fullscreen(not self._window.fullscreen), 0)

    def _back_out(self) -> None:
        if self._playback.driving:
            self._playback.toggle_driving()
        elif self._playback.selected is not None:
            self._playback.select(None)
        elif self._window.fullscreen:
            self._toggle_full_screen()
        else:
            pyglet.app.exit()

    def on_text_motion(self, motion: int) -> None:
        """Unlike a key press, this repeats while the key is held."""
        if not self._playback.driving and motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            self._playback.step(1 if motion == key.MOTION_RIGHT else -1)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(symbol)

    def on_deactivate(self) -> None:
        self._held.clear()

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        ratio = self._overlay.width / self._window.width
        return x * ratio, self._overlay.height - y * ratio

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point = self._pixel(x, y)
        time = self._overlay.time_at(*point)
        self._scrubbing = time is not None
        if time is not None:
            self._playback.seek(time)
        elif point[0] < self._overlay.stage.width:
            self._playback.select(self._overlay.bot_at(*point))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if self._scrubbing:
            self._playback.seek(self._overlay.time_at(self._pixel(x, y)[0]) or 0)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._scrubbing = False
