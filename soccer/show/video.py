"""A replay as an MP4, a GIF or a PNG still."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from soccer.formats import files
from soccer.formats.errors import SoccerError, import_extra, warn
from soccer.game.events import Event
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.matches.replay import Replay
from soccer.show.moments import GOAL_SECONDS, Shot, goal_shot, goals
from soccer.show.painter import Painter

_FRAMES_A_SECOND = {".mp4": 30.0, ".gif": 12.5}  # a GIF's delays are whole hundredths of a second
_WIDTHS = {".mp4": 960, ".gif": 640, ".png": 1280}
_GOAL_BUILD_UP, _BUILD_UP, _AFTERMATH = 40, 20, 10  # ticks kept round a highlight
_GIF_PIXELS = 400_000_000  # Pillow holds every frame in memory


def check_output(path: Path) -> None:
    if path.suffix.lower() not in _WIDTHS:
        raise SoccerError(f"--out {path}: end the name with .mp4, .gif or .png")
    if path.suffix.lower() == ".mp4":
        import_extra("av", "video")


def highlight_events(replay: Replay) -> list[Event]:
    """The goals and then the saves or, in a match without either, the most salient events that it has."""
    played = [event for event in replay.events if event.kind not in ("kick_off", "full_time")]
    most = max((event.salience for event in played), default=0)
    best = goals(replay) + [event for event in played if event.kind == "save"]
    return best or [event for event in played if event.salience == most] or [replay.events[-1]]


def shots(replay: Replay, first: float, rate: float, highlights: bool) -> list[Shot]:
    """What each frame shows, from the tick `first`, at `rate` frames a second."""
    times = np.arange(first, replay.ticks + _AFTERMATH, TICKS_PER_SECOND / rate)
    kept = np.full(len(times), not highlights) | (times == times[-1])
    for event in highlight_events(replay):
        before, after = (_GOAL_BUILD_UP, 0) if event.kind == "goal" else (_BUILD_UP, _AFTERMATH)
        kept |= (event.tick - before <= times) & (times < event.tick + after)
    scored = [goal.tick for goal in goals(replay) if goal.tick >= first]
    stretches = [(time, [Shot(time)]) for time in times[kept].tolist() if int(time) not in scored]
    seconds = np.arange(0, GOAL_SECONDS, 1 / rate).tolist()
    stretches += [(tick, [goal_shot(replay, tick, second) for second in seconds]) for tick in scored]
    return [shot for _, stretch in sorted(stretches) for shot in stretch]


def write_video(
    replay: Replay, path: Path, highlights: bool, width: int | None, start: float | None, seconds: float | None
) -> None:
    """A still shows the moment `start`, or else the first highlight."""
    check_output(path)
    suffix, length = path.suffix.lower(), replay.ticks / TICKS_PER_SECOND
    if start is not None and not 0 <= start <= length:
        raise SoccerError(f"--start {start:g}: the match lasts {length:g} seconds")
    painter, first = Painter(replay.arena, width or _WIDTHS[suffix]), (start or 0) * TICKS_PER_SECOND
    if suffix == ".png":
        time = max(0, highlight_events(replay)[0].tick - 1) if start is None else first
        with files.replacing(path) as scratch:
            painter.frame(replay, Shot(time)).save(scratch, "PNG")
        return
    film = shots(replay, first, _FRAMES_A_SECOND[suffix], highlights)
    if seconds is not None:
        film = film[: max(1, round(min(len(film), seconds * _FRAMES_A_SECOND[suffix])))]
    with files.replacing(path) as scratch:
        (_write_gif if suffix == ".gif" else _write_mp4)(painter, replay, film, scratch)


def _write_gif(painter: Painter, replay: Replay, film: Sequence[Shot], path: Path) -> None:
    held = [(shot, len(list(alike))) for shot, alike in itertools.groupby(film)]  # a pause is one long frame
    most = _GIF_PIXELS // (painter.size[0] * painter.size[1])
    if len(held) > most >= len(live := [(shot, count) for shot, count in held if shot.replayed is None]):
        warn("The slow replays are left out, or the GIF would be too large; a smaller --width or .mp4 keeps them.")
        held = live
    if len(held) > most:
        raise SoccerError("that GIF would be too large; use --highlights, --seconds, a smaller --width, or .mp4")
    banners = [Shot(event.tick) for event in highlight_events(replay)[:3]]
    samples = [painter.frame(replay, shot) for shot in (film[len(film) // 2], *banners)]
    sheet = Image.fromarray(np.concatenate([np.asarray(sample) for sample in samples]))
    palette = sheet.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)  # one palette: quicker, and no flicker
    frames = (painter.frame(replay, shot).quantize(palette=palette, dither=Image.Dither.NONE) for shot, _ in held)
    delays = [count * round(1000 / _FRAMES_A_SECOND[".gif"]) for _, count in held]
    next(frames).save(path, "GIF", save_all=True, append_images=frames, duration=delays, loop=0, optimize=False)


def _write_mp4(painter: Painter, replay: Replay, film: Sequence[Shot], path: Path) -> None:
    av = import_extra("av", "video")
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", rate=int(_FRAMES_A_SECOND[".mp4"]), options={"preset": "veryfast"})
        (stream.width, stream.height), stream.pix_fmt = painter.size, "yuv420p"
        for shot in film:
            container.mux(stream.encode(av.VideoFrame.from_image(painter.frame(replay, shot))))
        container.mux(stream.encode())
