"""The pymunk bodies and shapes of an arena."""

import math
from typing import NamedTuple

import pymunk

from soccer.game.arena import Arena, boxes, side_sizes
from soccer.game.parameters import TICK
from soccer.game.physics.contacts import SLOP
from soccer.game.physics.dynamics import LEFT_OVERLAP
from soccer.game.physics.spaces import TIME_SCALE, Space

COLLISION_BIAS = LEFT_OVERLAP ** (TIME_SCALE / TICK)  # share of an overlap left after a pymunk second


class Bodies(NamedTuple):
    ground: pymunk.Body
    moving: list[pymunk.Body]  # the bots, then the ball
    shapes: list[pymunk.Shape]
    slop: float  # the overlap that pymunk leaves alone


def build_bodies(arena: Arena, space: Space) -> Bodies:
    """The net mouths are walls too: bots stay out, and the ball scores as it touches one."""
    ground = pymunk.Body(body_type=pymunk.Body.STATIC)
    shapes: list[pymunk.Shape] = [*_walls(arena, ground)]
    for x, y, across, along in boxes(arena):
        corners = [(x - across, y - along), (x + across, y - along), (x + across, y + along), (x - across, y + along)]
        shapes.append(pymunk.Poly(ground, corners))
    for shape in shapes:
        shape.elasticity = space.wall_bounce
    moving = []
    bot, ball = (1.0, arena.bots.radius, space.bot_bounce), (space.ball_mass, arena.ball.radius, 1.0)
    for mass, radius, elasticity in [*[bot] * sum(side_sizes(arena)), ball]:
        moving.append(pymunk.Body(mass, math.inf))
        shapes.append(pymunk.Circle(moving[-1], radius))
        shapes[-1].elasticity = elasticity
    return Bodies(ground, moving, shapes, SLOP * arena.bots.radius)


def _walls(arena: Arena, ground: pymunk.Body) -> list[pymunk.Segment]:
    radius = 2 * arena.bots.radius
    x, y = arena.pitch.width / 2 + radius, arena.pitch.length / 2 + radius
    lines = [((-x, -y), (x, -y)), ((x, -y), (x, y)), ((x, y), (-x, y)), ((-x, y), (-x, -y))]
    if arena.pitch.corner:
        cut = arena.pitch.corner + radius * (2 - math.sqrt(2))
        lines += [((i * (x - cut), j * y), (i * x, j * (y - cut))) for i in (-1, 1) for j in (-1, 1)]
    return [pymunk.Segment(ground, start, end, radius) for start, end in lines]
