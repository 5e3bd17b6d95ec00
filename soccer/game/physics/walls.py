"""Distance to the walls and blocks, which serves the wall sensor, the ball's sweep and keeping things inside."""

from soccer.game.geometry import FAR, TINY, clamp, entry_time, length, signed
from soccer.game.parameters import Block, Pitch
from soccer.jit import Floats, helper, some, subroutine, where

DIAGONAL = 0.7071067811865476
_PRESSING = 0.9  # of its radius: a circle stops this near a surface, with the overlap that makes a contact
_GRAZING = 1e-4  # the sine of an angle too small to count as heading for a surface


@subroutine
def nearest_wall(pitch: Pitch, x: Floats, y: Floats, frame: float) -> tuple[Floats, Floats, Floats]:
    """The gap to the nearest surface (negative inside one) and the unit vector towards it.

    `frame` (1 or -1) settles ties on the centre lines, so that both sides see the same picture.
    """
    east, north = where(x * frame < 0.0, -frame, frame), where(y * frame < 0.0, -frame, frame)
    across, along = pitch.half_width - abs(x), pitch.half_length - abs(y)
    gap, to_x, to_y = min(across, along), where(across < along, east, 0.0), where(across < along, 0.0, north)
    if pitch.corner > 0.0:
        cut = (across + along - pitch.corner) * DIAGONAL
        to_x, to_y = where(cut < gap, east * DIAGONAL, to_x), where(cut < gap, north * DIAGONAL, to_y)
        gap = min(cut, gap)
    if pitch.block_count:
        gap, to_x, to_y = nearest_block(pitch, x, y, gap, to_x, to_y)
    return gap, to_x, to_y


@subroutine
def nearest_block(
    pitch: Pitch, x: Floats, y: Floats, gap: Floats, to_x: Floats, to_y: Floats
) -> tuple[Floats, Floats, Floats]:
    """The last three, unless a block is nearer than that."""
    for index in range(pitch.block_count):
        block = pitch.blocks[index]
        out_x, out_y = abs(x - block.x) - block.half_width, abs(y - block.y) - block.half_length
        if some(max(out_x, out_y) < gap):
            at_corner = (out_x > 0.0) & (out_y > 0.0)
            apart = where(at_corner, max(length(out_x, out_y), TINY), max(out_x, out_y))
            scale = 1.0 / max(apart, TINY)
            across = where(at_corner, out_x * scale, where(out_x > out_y, 1.0, 0.0))
            along = where(at_corner, out_y * scale, 1.0 - across)
            nearer = (apart < gap) & (max(out_x, out_y) < gap)
            to_x, to_y = (
                where(nearer, signed(across, block.x - x), to_x),
                where(nearer, signed(along, block.y - y), to_y),
            )
            gap = where(nearer, apart, gap)
    return gap, to_x, to_y


@subroutine
def clear_of_walls(pitch: Pitch, x: Floats, y: Floats, margin: float) -> tuple[Floats, Floats]:
    """The point, moved until it is `margin` from every surface. Three pushes get it out of a corner."""
    x, y = clamp(x, pitch.half_width - margin), clamp(y, pitch.half_length - margin)
    for _ in range(3 if pitch.block_count else 1 if pitch.corner > 0.0 else 0):
        gap, to_x, to_y = nearest_wall(pitch, x, y, 1.0)
        x, y = x - to_x * max(margin - gap, 0.0), y - to_y * max(margin - gap, 0.0)
    return x, y


@subroutine
def free_run(
    pitch: Pitch, x: Floats, y: Floats, way_x: Floats, way_y: Floats, distance: Floats, radius: float
) -> Floats:
    """How far, up to `distance`, a circle can travel along a unit vector before it presses on a surface."""
    near = _PRESSING * radius
    across, along = pitch.half_width - signed(x, way_x), pitch.half_length - signed(y, way_y)
    run = min(distance, min(_to_line(across - near, abs(way_x)), _to_line(along - near, abs(way_y))))
    if pitch.corner > 0.0:
        gap = (pitch.half_width + pitch.half_length - pitch.corner) * DIAGONAL - near
        rising, falling = (way_x + way_y) * DIAGONAL, (way_x - way_y) * DIAGONAL
        run = min(run, _to_line(gap - signed(x + y, rising) * DIAGONAL, abs(rising)))
        run = min(run, _to_line(gap - signed(x - y, falling) * DIAGONAL, abs(falling)))
    for index in range(pitch.block_count):
        block = pitch.blocks[index]
        run = min(run, _to_block(block, x - block.x, y - block.y, way_x, way_y, near))
    return run


@helper
def _to_line(gap: Floats, closing: Floats) -> Floats:
    return where(closing > _GRAZING, max(gap, 0.0) / max(closing, _GRAZING), FAR)


@helper
def _to_block(block: Block, x: Floats, y: Floats, way_x: Floats, way_y: Floats, near: float) -> Floats:
    """Where the line enters the block's box, grown by `near`, it meets either a side or that corner's circle."""
    per_x, per_y = 1.0 / max(abs(way_x), TINY), 1.0 / max(abs(way_y), TINY)
    past_x, past_y, wide, long = signed(x, way_x), signed(y, way_y), block.half_width + near, block.half_length + near
    enters = max(max((-wide - past_x) * per_x, (-long - past_y) * per_y), 0.0)
    crosses = enters < min((wide - past_x) * per_x, (long - past_y) * per_y)
    at_x, at_y = x + way_x * enters, y + way_y * enters
    on_x, on_y = clamp(at_x, block.half_width), clamp(at_y, block.half_length)
    heads_in = (on_x - at_x) * way_x + (on_y - at_y) * way_y > _GRAZING * near
    run = where(heads_in, enters, FAR)
    run = where((on_x != at_x) & (on_y != at_y), entry_time(x - on_x, y - on_y, way_x, way_y, near), run)
    return where(crosses, run, FAR)
