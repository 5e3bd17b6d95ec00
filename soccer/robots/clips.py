"""A log cut into short clips on the game's own clock and axes, sorted by what each can show."""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import median_filter

from soccer.game.arena import Arena, physics_steps
from soccer.game.parameters import TICK
from soccer.jit import Array
from soccer.robots.log import Log

LONGEST_DELAY, _CLIP, GAP = 0.2, 0.4, 0.11  # seconds: that a fit can find; that is simulated; that is bridged
_MOST_CLIPS, _SAMPLE = 1280, 320  # of a kind
_STEADY = 4  # steps either side of a clip's start, over which the ball's velocity is measured
_NEIGHBOURS = 5  # sightings whose median shows up a false one, or two in a row
_JITTER = 0.03  # of a bot's top speed: the camera's noise that its measured velocity may keep
_ROLLING = 0.1  # of a bot's top speed
X, Y, VX, VY, HEADING_X, HEADING_Y, TURNING, LEFT, RIGHT = range(9)


class Clips(NamedTuple):
    """Each begins with `lead` steps that only fill the radio's delay."""

    tracks: Array  # by clip, step, body (the bots, then the ball) and column
    judged: Array  # by clip and body: whether it is simulated, and compared with the log
    lead: int

    def part(self, rows: Array) -> "Clips":
        return Clips(self.tracks[rows], self.judged[rows], self.lead)

    def sample(self) -> "Clips":
        """Enough to compare guesses by, from all through the log."""
        return self.part(np.arange(0, len(self.tracks), len(self.tracks) // _SAMPLE + 1))


def clips_of(log: Log, arena: Arena) -> dict[str, Clips]:
    step = TICK / physics_steps(arena)
    lead, tracks = math.ceil(LONGEST_DELAY / step), _tracks(log, arena, step)
    size = lead + math.ceil(_CLIP / step) + 1
    tracks = np.concatenate([tracks, np.full((size, *tracks.shape[1:]), np.nan)])
    places, corner = tracks[..., X] + 1j * tracks[..., Y], 1.5 * arena.bots.radius
    apart = np.abs(places[:, :, None] - places[:, None, :-1])
    apart[:, range(apart.shape[2]), range(apart.shape[2])] = np.inf
    radii = np.array([corner] * apart.shape[2] + [1.5 * arena.ball.radius])
    across, along = arena.pitch.width / 2 - np.abs(places.real), arena.pitch.length / 2 - np.abs(places.imag)
    off_walls = np.minimum(np.minimum(across, along), (across + along - arena.pitch.corner) / math.sqrt(2)) > radii
    off_bots = ~np.asarray((apart < (radii + corner)[:, None]).any(axis=2))
    seen = np.asarray(np.isfinite(tracks[..., :LEFT]).all(axis=2))
    seen[:, -1] &= along[:, -1] > 0

    def throughout(holds: Array, first: int = lead, last: int = size) -> Array:
        return np.asarray(sliding_window_view(holds, size, axis=0)[..., first:last].all(axis=-1))

    is_ball = np.arange(len(radii)) == len(radii) - 1
    commanded = throughout(np.isfinite(tracks[..., LEFT]) & seen, 0)
    loose = is_ball & throughout(seen) & throughout(off_walls & off_bots, lead - _STEADY, lead + _STEADY + 1)
    rolling = throughout(np.hypot(tracks[..., VX], tracks[..., VY]) > _ROLLING * arena.bots.speed, lead, lead + 1)
    kinds = {
        "wheels": commanded & throughout(off_walls & off_bots),
        "scrums": commanded & throughout(off_walls & off_bots, lead, lead + 1) & ~throughout(off_walls & off_bots),
        "roll": loose & rolling & throughout(off_walls & off_bots),
        "walls": loose & rolling & throughout(off_bots) & ~throughout(off_walls, lead, size - _STEADY),
        "pushes": loose & throughout(off_walls) & ~throughout(off_bots, lead, size - _STEADY),
    }
    found = {}
    for kind, judged in kinds.items():
        starts = np.flatnonzero(judged.any(axis=1))
        starts = starts[:: max(_STEADY, math.ceil(len(starts) / _MOST_CLIPS))]
        found[kind] = Clips(tracks[starts[:, None] + np.arange(size)], judged[starts], lead)
    return found


def _false_sightings(pose: Array, period: float, arena: Arena) -> Array:
    """The frames in which a body is far from, or faces away from, where the sightings on either side put it."""
    frames = np.flatnonzero(np.isfinite(pose[:, 0]))
    x, y, angle = pose[frames].T
    path = np.column_stack([x, y, arena.bots.radius * np.cos(angle), arena.bots.radius * np.sin(angle)])
    off = np.linalg.norm(path - median_filter(path, (_NEIGHBOURS, 1), mode="nearest"), axis=1)
    return np.asarray(frames[off > arena.ball.radius + arena.bots.speed * period])


def _jumps(pose: Array, seconds: Array, arena: Arena) -> Array:
    """By frame, whether a body is further from its last sighting than it could have gone."""
    frames, jumps = np.flatnonzero(np.isfinite(pose[:, 0])), np.zeros(len(pose), bool)
    moved, passed = np.linalg.norm(np.diff(pose[frames, :2], axis=0), axis=1), np.abs(np.diff(seconds[frames]))
    jumps[frames[1:]] = moved > 3 * arena.bots.speed * passed + arena.bots.radius
    return jumps


def _reach(sightings: Array, step: float, arena: Arena) -> int:
    """Steps either side over which a bot's velocity is measured. Noise left in it would pass for quick motors."""
    wobble = np.abs(np.diff(sightings[:, :2], 3, axis=0))
    noise = float(np.median(wobble)) / 3 if wobble.size else 0.0  # for white noise, its standard deviation
    span = math.sqrt(2) * noise / (_JITTER * arena.bots.speed * step)
    return min(max(math.ceil((span + 1) / 2), 1), _STEADY)


def _tracks(log: Log, arena: Arena, step: float) -> Array:
    """By step, body and column. All is NaN round a stoppage or a long gap, and a body's own round its jump."""
    ball = np.pad(log.ball, ((0, 0), (0, 1)))[:, None]
    poses = np.concatenate([log.robots, ball], axis=1) / (arena.unit, arena.unit, 1)
    passed = np.diff(log.seconds, prepend=log.seconds[0])
    for pose in poses.transpose(1, 0, 2):
        pose[_false_sightings(pose, float(np.median(np.abs(passed))), arena)] = np.nan
    jumps = np.array([_jumps(pose, log.seconds, arena) for pose in poses.transpose(1, 0, 2)])
    broken = ~log.playing | (jumps.sum(axis=0) > 1) | (passed < 0) | (passed > GAP)  # several jump at a restart
    times = np.cumsum(np.where(broken, step, passed)) + 1e-9 * np.arange(len(passed))
    grid = np.arange(times[0], times[-1], step)
    whole = np.interp(grid, times, broken | np.roll(broken, -1)) == 0
    tracks = np.full((len(grid), poses.shape[1], RIGHT + 1), np.nan)
    for body, (pose, track) in enumerate(zip(poses.transpose(1, 0, 2), tracks.transpose(1, 0, 2), strict=True)):
        known = np.isfinite(pose[:, 0])
        if known.sum() < 2 or len(grid) < 2:
            continue
        gaps = np.diff(times[known], prepend=-np.inf, append=np.inf)
        gaps[:-1][jumps[body, known]] = np.inf
        gaps = gaps[np.searchsorted(times[known], grid)]
        columns = -pose[known, 1], pose[known, 0], np.unwrap(pose[known, 2])
        x, y, angle = (np.where(whole & (gaps < GAP), np.interp(grid, times[known], c), np.nan) for c in columns)
        reach = _STEADY if body == poses.shape[1] - 1 else _reach(pose[known], step, arena)
        # A step moves a body by the velocity that it began with, and turns it as it ends.
        vx, vy = ((np.roll(c, -reach) - np.roll(c, reach - 1)) / ((2 * reach - 1) * step) for c in (x, y))
        turning = (np.roll(angle, reach) - np.roll(angle, 1 - reach)) / ((2 * reach - 1) * step)
        track[:, :LEFT] = np.column_stack([x, y, vx, vy, -np.sin(angle), np.cos(angle), turning])
        for wheel in range(2 if body < log.wheels.shape[1] else 0):  # a command holds until the next
            rolled = np.cumsum(np.nan_to_num(log.wheels[:-1, body, wheel]) * np.diff(times)) / arena.unit
            track[:, LEFT + wheel] = np.diff(np.interp([*grid, grid[-1] + step], times, [0, *rolled])) / step
    tracks[:_STEADY] = tracks[-_STEADY:] = np.nan
    return tracks
