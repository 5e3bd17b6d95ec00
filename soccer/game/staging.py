"""From an arena file to the records that a match runs on."""

import math

from soccer.game.arena import Arena, boxes, in_ticks, physics_steps, sensor_ranges, side_sizes, starting_spots
from soccer.game.physique import fill_physique, stated_values
from soccer.game.senses import SIGHTINGS
from soccer.game.state import MOST_BOTS, TICK, Game, Laws, Pitch
from soccer.jit import new

_ARRIVAL_RADII = 1.5
# The fields of `Technique` for omnidirectional and for wheeled bots, from tools/skills.py on `vmas` and `vss-real`.
_TECHNIQUES = {
    "inertia": (0.6, 0.31),
    "exit_speed": (1.8, 0.81),
    "slack": (0.24, 1.2),
    "corner": (0.24, 0.35),
    "centring": (0.31, 0.3),
    "cut": (0.78, 2.1),
    "curve": (0.24, 0.36),
    "berth": (0.71, 0.83),
    "orbit": (2.6, 1.5),
    "braking": (3.1, 1.3),
    "drift": (0.097, 0.058),
    "turning": (0.75, 0.94),
    "straightening": (0.46, 0.29),
}


def new_game(arena: Arena) -> Game:
    """A game on this arena, waiting for `referee.begin`."""
    game = new(Game)
    fill_pitch(game.pitch, arena)
    _fill_laws(game.laws, arena)
    _fill_robots(game.laws, arena)
    _fill_sensors(game, arena)
    fill_physique(game.physique, arena, stated_values(arena))
    for technique in game.techniques:
        for name, values in _TECHNIQUES.items():
            setattr(technique, name, values[bool(arena.wheels)])
    index = 0
    for side, size in enumerate(side_sizes(arena)):
        game.play.sides[side].index, game.play.sides[side].bots = side, size
        spots = starting_spots(arena, side)
        jitter = arena.start.jitter
        if size > 1 and (arena.start.home, arena.start.away)[side] is None:
            jitter = min(jitter, 0.2 * abs(spots[1][1] - spots[0][1]))  # so that roles stay in order
        for role, (x, y) in enumerate(spots):
            bot, spot = game.play.bots[index], game.laws.spots[index]
            bot.side, bot.role = side, role
            spot.x, spot.y, spot.jitter = x, y, jitter
            index += 1
    return game


def fill_pitch(pitch: Pitch, arena: Arena) -> None:
    pitch.half_width, pitch.half_length = arena.pitch.width / 2, arena.pitch.length / 2
    pitch.half_goal, pitch.corner = arena.pitch.goal_width / 2, arena.pitch.corner
    pitch.block_count = len(arena.blocks)
    for block, box in zip(pitch.blocks, boxes(arena), strict=False):
        block.x, block.y, block.half_width, block.half_length = box


def _fill_laws(laws: Laws, arena: Arena) -> None:
    bots, ball, kicks, tackles = arena.bots, arena.ball, arena.kicks, arena.tackles
    laws.bot_count, laws.home_size = sum(side_sizes(arena)), arena.teams.size
    laws.ticks, laws.stuck_ticks = in_ticks(arena.match.seconds), in_ticks(arena.match.stuck_seconds)
    laws.steps = physics_steps(arena)
    laws.step_seconds = TICK / laws.steps
    laws.bot_radius, laws.speed, laws.acceleration = bots.radius, bots.speed, bots.acceleration
    laws.carry_pace, laws.reach, laws.recovery = bots.carry_pace, bots.reach, max(1, in_ticks(bots.recovery))
    laws.keeper_area, laws.keeper_reach = (arena.keeper.area, arena.keeper.reach) if arena.keeper else (0, 0)
    laws.sensor_range, laws.conceder_kicks_off = arena.sensors.range, arena.start.kick_off == "conceder"
    laws.ball_radius, laws.bounce, laws.catch_speed = ball.radius, ball.bounce, kicks.catch_speed
    laws.roll, laws.windup, laws.shot_spread = 1 - ball.drag, in_ticks(kicks.shot_windup), kicks.shot_spread
    laws.shot_error, laws.pass_error = math.radians(kicks.shot_error), math.radians(kicks.pass_error)
    laws.tackle_reach, laws.grace = tackles.reach, in_ticks(tackles.grace)
    laws.charge_chance, laws.passive_chance = tackles.charge_chance, tackles.passive_chance
    (laws.ball_spot.x, laws.ball_spot.y), laws.ball_spot.jitter = arena.start.ball, 0.0
    laws.mirror_home, laws.mirror_away = (s is None and not arena.blocks for s in (arena.start.home, arena.start.away))


def _fill_robots(laws: Laws, arena: Arena) -> None:
    bots, pushing, wheels = arena.bots, arena.pushing, arena.wheels
    laws.pushing, laws.wheeled, laws.delay = bool(pushing), bool(wheels), bots.delay or 0
    laws.realistic = bool(pushing or wheels or arena.variation or bots.drag or bots.delay)
    laws.track = (wheels and wheels.track) or 2 * bots.radius
    laws.ramp, laws.ramp_acceleration = (pushing.ramp, pushing.ramp_acceleration) if pushing else (0, 0)
    stopping = bots.speed * (0.7 * bots.speed / bots.acceleration + 2 * laws.delay)
    laws.arrival = max(_ARRIVAL_RADII * bots.radius, stopping if laws.realistic else 0)


def _fill_sensors(game: Game, arena: Arena) -> None:
    laws = game.laws
    ranges = sensor_ranges(arena) * MOST_BOTS
    game.sight.range[: len(ranges)] = ranges
    for index, row in enumerate(SIGHTINGS.values()):
        laws.distance_noise[index] = getattr(arena.noise, f"{row.noise}distance")
        laws.direction_noise[index] = math.radians(getattr(arena.noise, f"{row.noise}direction"))
    laws.noisy = any(laws.distance_noise) or any(laws.direction_noise)
