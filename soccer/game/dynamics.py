"""How bodies really move in one match. An arena's variation draws it, and skills do not know it."""

from soccer.game.draws import VARIATION
from soccer.game.laws import Laws, Span
from soccer.jit import Floats, Record, Seed, helper, subroutine, uniform

LEFT_OVERLAP = 0.3  # the share of an overlap that a tick leaves


class Dynamics(Record):
    pace: Floats  # the speed that a bot reaches, as a share of what it asks for
    acceleration: Floats
    grip: Floats  # the most that the ground can speed up a bot
    coast: Floats  # share of its speed that a bot keeps over a physics step
    roll: Floats  # and the ball
    top_speed: Floats  # of the ball
    shot_speed: Floats
    pass_speed: Floats
    delay: Floats  # physics steps
    ball_mass: Floats  # in a bot's
    wall_bounce: Floats  # two bodies' bounces are multiplied, and the ball's is 1
    bot_bounce: Floats
    parting: Floats  # the speed at which bodies part, for each unit that they overlap


@subroutine
def draw_dynamics(dynamics: Dynamics, laws: Laws, seed: Seed) -> None:
    spans = laws.variation
    speed, dynamics.acceleration = _drawn(spans.speed, seed, 0), _drawn(spans.acceleration, seed, 1)
    dynamics.pace, dynamics.delay = speed / laws.speed, _drawn(spans.delay, seed, 2) / laws.step_seconds
    dynamics.grip = dynamics.acceleration * (2.0 if laws.wheeled else 1.0)
    if laws.grip > 0.0:
        dynamics.grip = laws.grip
    dynamics.coast, dynamics.roll = 1.0 - laws.bot_drag, 1.0 - _drawn(spans.ball_drag, seed, 3)
    dynamics.coast, dynamics.roll = _root(dynamics.coast, laws.steps), _root(dynamics.roll, laws.steps)
    dynamics.parting = LEFT_OVERLAP
    dynamics.parting = (1.0 - _root(dynamics.parting, laws.steps)) / laws.step_seconds
    dynamics.shot_speed, dynamics.pass_speed = _drawn(spans.shot_speed, seed, 4), _drawn(spans.pass_speed, seed, 5)
    dynamics.top_speed = max(max(dynamics.shot_speed, dynamics.pass_speed), 2.0 * speed)
    if laws.pushing:
        dynamics.top_speed = min(laws.top_speed, 3.0 * speed)  # a squeezed ball flies off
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
