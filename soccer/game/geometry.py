"""Vectors and compass directions. x runs east, y north; directions are degrees clockwise from north.

Polynomials stand in for trigonometry, whose last bits differ between maths libraries.
"""

from soccer.jit import Floats, Ints, Mask, helper, sqrt, subroutine, where, whole

NEVER = 2.0  # as a share of one step: later than its end
FAR = 1e6  # beyond every sensor's range
TINY = 1e-9  # keeps a divisor from 0


@helper
def length(x: Floats, y: Floats) -> Floats:
    return sqrt(x * x + y * y)


@helper
def unit(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    scale = 1.0 / max(sqrt(x * x + y * y), TINY)
    return x * scale, y * scale


@helper
def clamp(value: Floats, bound: Floats) -> Floats:
    return min(max(value, -bound), bound)


@helper
def signed(size: Floats, sign: Floats) -> Floats:
    return where(sign < 0.0, -size, size)


@subroutine
def turned(x: Floats, y: Floats, radians: Floats) -> tuple[Floats, Floats]:
    """The vector turned clockwise, by way of the tangent of a quarter of the angle."""
    quarter = 0.25 * radians
    tangent = quarter * (1.0 + quarter * quarter * (0.3333 + 0.17 * quarter * quarter))
    scale = 1.0 / (1.0 + tangent * tangent)
    across, along = 2.0 * tangent * scale, (1.0 - tangent * tangent) * scale
    sin, cos = 2.0 * across * along, along * along - across * across
    return x * cos + y * sin, y * cos - x * sin


@helper
def bearing(x: Floats, y: Floats) -> Ints:
    """The direction of a vector in whole degrees, good to 0.001 of one before it is rounded."""
    across, along = abs(x), abs(y)
    ratio = min(across, along) / (max(across, along) + TINY)
    square = ratio * ratio
    angle = ratio * (57.288102 + square * (square * (10.321319 + square * (square * 1.193763 - 4.877762)) - 18.924767))
    angle = where(across > along, 90.0 - angle, angle)
    angle = where(y < 0.0, 180.0 - angle, angle)
    angle = where(x < 0.0, 360.0 - angle, angle)
    return whole(where(angle < 359.5, angle + 0.5, 0.0))


@helper
def sine(degrees: Ints) -> Floats:
    """Of 0 to 450 degrees, good to 0.0001."""
    share = where(degrees > 270, degrees - 360, min(degrees, 180 - degrees)) * (1.0 / 90.0)
    return share * (1.570268 + share * share * (0.071554 * share * share - 0.641822))


@helper
def cosine(degrees: Ints) -> Floats:
    return sine(degrees + 90)


@helper
def compass_point(degrees: Ints) -> Ints:
    """The nearest multiple of 45, from 0 to 315."""
    return ((degrees + 22) // 45 & 7) * 45


@helper
def angle_between(first: Ints, second: Ints) -> Ints:
    apart = abs(first - second)
    return min(apart, 360 - apart)


@helper
def may_enter(x: Floats, y: Floats, move_x: Floats, move_y: Floats, radius: Floats) -> Mask:
    """A quick test that holds wherever `entry_time` is at most 1."""
    closing, outside = -(x * move_x + y * move_y), x * x + y * y - radius * radius
    return (outside <= 2.0 * closing) & (closing * closing >= (move_x * move_x + move_y * move_y) * outside)


@helper
def entry_time(x: Floats, y: Floats, move_x: Floats, move_y: Floats, radius: Floats) -> Floats:
    """After how many of its moves a point is inside the circle round the origin and heading in, or FAR."""
    closing, outside = -(x * move_x + y * move_y), max(x * x + y * y - radius * radius, 0.0)
    discriminant = closing * closing - (move_x * move_x + move_y * move_y) * outside
    time = outside / max(closing + sqrt(max(discriminant, 0.0)), TINY)
    return where((closing > 0.0) & (discriminant >= 0.0), time, FAR)
