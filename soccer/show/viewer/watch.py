"""Opening the viewer, or saying in one line why it cannot open."""

from typing import Any

from soccer.formats.errors import SoccerError, install_command, printable
from soccer.show.playlist import Playlist
from soccer.show.viewer.playback import Playback

_INSTEAD = "or use `soccer video`, which needs none"


def window() -> Any:
    try:
        import pyglet
    except ImportError:
        raise SoccerError(f"the viewer needs pyglet: run {install_command('viewer')}, or use `soccer video`") from None
    pyglet.options.debug_gl = False  # it would check for errors after every call
    pyglet.options.shadow_window = False
    try:
        from soccer.show.viewer.window import open_window

        return open_window()
    except Exception as error:  # a missing display, library or OpenGL version each raise their own, some on import
        if "Display" in type(error).__name__:
            raise SoccerError(f"the viewer needs a display: run it on a desktop, {_INSTEAD}") from error
        advice = "install a graphics driver (on Debian: libgl1 libgl1-mesa-dri libfontconfig1)"
        raise SoccerError(f"the viewer needs OpenGL 3.3 ({type(error).__name__}): {advice}, {_INSTEAD}") from error


def watch(playlist: Playlist) -> None:
    opened = window()
    from soccer.show.viewer.window import Viewer

    opened.set_caption(f"soccer: {printable(playlist.arena.name)}")
    try:
        Viewer(Playback(playlist), opened).run()
    finally:
        opened.close()
