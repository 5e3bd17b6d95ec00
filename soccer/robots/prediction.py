"""How far the game's physics strays from clips of a log. The bodies that are not judged follow the log."""

from collections.abc import Mapping

import numpy as np

from soccer.game.arena import Arena
from soccer.game.arena_tables import Variation
from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, TINY, clamp, length
from soccer.game.loop import move
from soccer.game.physics.dynamics import draw_dynamics
from soccer.game.physics.stepping import reset_bodies
from soccer.game.state import Game, set_up
from soccer.jit import WIDTH, Floats, Record, address, as_array, helper, kernel, lanes_at, new, where, zeros
from soccer.robots.clips import LONGEST_DELAY, Clips, X

_FLOAT_BYTES = 4


class _Track(Record):
    """The columns of a clip, and then whether the body is judged, and its error so far."""

    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    heading_x: Floats
    heading_y: Floats
    turning: Floats  # radians a second, clockwise
    left: Floats
    right: Floats
    judged: Floats
    error: Floats


_TRACK_BYTES = len(_Track.__annotations__) * WIDTH * _FLOAT_BYTES


class Prediction:
    def __init__(self, arena: Arena, clips: Clips) -> None:
        self._game = new(Game, wide=True)
        set_up(self._game, arena.model_copy(update={"variation": Variation(delay=(0, LONGEST_DELAY))}))
        self._game.lane[:], self._game.remote = range(WIDTH), 3
        count, self._steps, bodies, columns = clips.tracks.shape
        self._batches, self._lead, self._judged = -(-count // WIDTH), clips.lead, int(clips.judged.sum())
        self._of_bots = not clips.judged[:, -1].any()
        tracks = np.zeros((self._batches * WIDTH, self._steps, bodies, columns + 2))
        tracks[..., X] = 10 * arena.pitch.width * (1 + np.arange(bodies))  # whatever was not seen waits off the pitch
        tracks[:count, ..., :columns] = np.where(np.isnan(clips.tracks), tracks[:count, ..., :columns], clips.tracks)
        tracks[:count, ..., columns] = clips.judged[:, None]
        by_lane = np.moveaxis(tracks.reshape(self._batches, WIDTH, *tracks.shape[1:]), 1, -1)
        self._tracks = zeros(by_lane.size * _FLOAT_BYTES).view(np.float32).reshape(by_lane.shape)
        self._tracks[:] = by_lane

    def error(self, numbers: Mapping[str, float]) -> float:
        """The mean distance from the log, in sensor units. Numbers are named as in `Variation` or in `Parameters`."""
        params = self._game.params
        for name, value in numbers.items():
            if name in Variation.model_fields:
                getattr(params.variation, name).least = getattr(params.variation, name).most = value
            elif name != "limit":
                setattr(params, name, value)
        shape = self._batches, self._steps, self._lead, self._of_bots
        _predict(address(as_array(self._game)), address(self._tracks), *shape, float(numbers.get("limit", FAR)))
        return float(self._tracks[..., -1, :].sum(dtype=float) / self._judged / (self._steps - self._lead - 1))


@kernel
def _predict(game_address: int, tracks: int, batches: int, steps: int, lead: int, of_bots: bool, limit: float) -> None:
    """`limit` is the fastest that a wheel can be told to go."""
    game = lanes_at(game_address, Game)
    draw_dynamics(game.dynamics, game.params, game.seed)
    if not of_bots:
        game.dynamics.grip = TINY  # or motors would brake the bots that follow the log
    for _ in range(batches):
        reset_bodies(game)
        for step in range(steps):
            for index in range(game.params.bot_count):
                _follow_bot(game, index, lanes_at(tracks + index * _TRACK_BYTES, _Track), step > lead, limit)
            _follow_ball(game, lanes_at(tracks + game.params.bot_count * _TRACK_BYTES, _Track), step > lead)
            tracks += (game.params.bot_count + 1) * _TRACK_BYTES
            move(game, 0)


@helper
def _follow_bot(game: Game, index: int, track: _Track, begun: bool, limit: float) -> None:
    bot, free = game.play.bots[index], (track.judged > 0.0) & begun
    bot.x, bot.y = where(free, bot.x, track.x), where(free, bot.y, track.y)
    bot.vx, bot.vy = where(free, bot.vx, track.vx), where(free, bot.vy, track.vy)
    bot.heading_x, bot.heading_y = (
        where(free, bot.heading_x, track.heading_x),
        where(free, bot.heading_y, track.heading_y),
    )
    bot.spin = where(free, bot.spin, 0.5 * game.params.track * track.turning)
    bot.left, bot.right = clamp(track.left, limit), clamp(track.right, limit)
    turned = length(bot.heading_x - track.heading_x, bot.heading_y - track.heading_y) * game.params.bot_radius
    track.error = length(bot.x - track.x, bot.y - track.y) + turned


@helper
def _follow_ball(game: Game, track: _Track, begun: bool) -> None:
    ball, free = game.play.ball, (track.judged > 0.0) & begun
    ball.x, ball.y = where(free, ball.x, track.x), where(free, ball.y, track.y)
    ball.vx, ball.vy = where(free, ball.vx, track.vx), where(free, ball.vy, track.vy)
    ball.scorer = where(track.judged > 0.0, NOBODY, 0)  # a ball in a net touches nothing
    track.error = length(ball.x - track.x, ball.y - track.y)
