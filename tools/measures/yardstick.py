"""The reference for speed: pymunk's public API moving seven bodies, with no sensors, rules or referee.

Each tenth of a second it reads every position, reads and writes every velocity, and takes two steps.
"""

import itertools
import math
import random
import time

import pymunk

_SECONDS = 60
_RADII = (1, *[2] * 6)
_CORNERS = ((-64, -44), (64, -44), (64, 44), (-64, 44), (-64, -44))


def _space(rng: random.Random) -> tuple[pymunk.Space, list[pymunk.Body]]:
    space = pymunk.Space()
    space.iterations = 4
    walls = [pymunk.Segment(space.static_body, a, b, radius=4) for a, b in itertools.pairwise(_CORNERS)]
    bodies = [pymunk.Body(mass=10, moment=math.inf) for _ in _RADII]
    circles = [pymunk.Circle(body, radius) for body, radius in zip(bodies, _RADII, strict=True)]
    for body in bodies:
        x, y, vx, vy = (rng.uniform(-bound, bound) for bound in (35, 35, 10, 10))
        body.position, body.velocity = (x, y), (vx, vy)
    for shape in (*walls, *circles):
        shape.elasticity = 0.8 if shape in walls else 0.2
    space.add(*walls, *bodies, *circles)
    return space, bodies


def rate(matches: int) -> float:
    """Simulated seconds a CPU second."""
    began = time.process_time()
    for seed in range(matches):
        space, bodies = _space(random.Random(seed))
        for _tick in range(10 * _SECONDS):
            for body in bodies:
                _ = body.position
                body.velocity = body.velocity
            space.step(0.05)
            space.step(0.05)
    return matches * _SECONDS / (time.process_time() - began)
