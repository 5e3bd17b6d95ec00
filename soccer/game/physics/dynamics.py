"""How bodies really move in one match. An arena's variation draws it, and skills do not know it."""

from soccer.game.draws import VARIATION
from soccer.game.parameters import Parameters, Span
from soccer.game.world import Dynamics
from soccer.jit import Floats, Seed, helper, subroutine, uniform

LEFT_OVERLAP = 0.3  # the share of an overlap that a tick leaves


@subroutine
def draw_dynamics(dynamics: Dynamics, params: Parameters, seed: Seed) -> None:
    spans = params.variation
    speed, dynamics.acceleration = _drawn(spans.speed, seed, 0), _drawn(spans.acceleration, seed, 1)
    dynamics.pace, dynamics.delay = speed / params.speed, _drawn(spans.delay, seed, 2) / params.step_seconds
    dynamics.grip = dynamics.acceleration * (2.0 if params.wheeled else 1.0)
    if params.grip > 0.0:
        dynamics.grip = params.grip
    dynamics.coast, dynamics.roll = 1.0 - params.bot_drag, 1.0 - _drawn(spans.ball_drag, seed, 3)
    dynamics.coast, dynamics.roll = _root(dynamics.coast, params.steps), _root(dynamics.roll, params.steps)
    dynamics.parting = LEFT_OVERLAP
    dynamics.parting = (1.0 - _root(dynamics.parting, params.steps)) / params.step_seconds
    dynamics.shot_speed, dynamics.pass_speed = _drawn(spans.shot_speed, seed, 4), _drawn(spans.pass_speed, seed, 5)
    dynamics.top_speed = max(max(dynamics.shot_speed, dynamics.pass_speed), 2.0 * speed)
    if params.pushing:
        dynamics.top_speed = min(params.top_speed, 3.0 * speed)  # a squeezed ball flies off
    dynamics.ball_mass, dynamics.bot_bounce = _drawn(spans.ball_mass, seed, 6), _drawn(spans.bot_bounce, seed, 7)
    dynamics.wall_bounce = _drawn(spans.ball_bounce, seed, 8)


@helper
def _drawn(span: Span, seed: Seed, number: int) -> Floats:
    return span.least + (span.most - span.least) * uniform(seed, VARIATION + number)


@subroutine
def _root(value: Floats, degree: int) -> Floats:
    """Of 0.1 to 1, by Newton's method."""
    root = 0.5 + 0.5 * value
    for _ in range(12):
        share = value
        for _power in range(1, degree):
            share = share / root
        root = root + (share - root) / degree
    return root
