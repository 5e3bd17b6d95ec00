"""Which bodies touch, and the fast solver: sequential impulses for discs without friction, as pymunk does them."""

from soccer.game.geometry import TINY, length, signed
from soccer.game.parameters import Pitch
from soccer.game.physics.walls import DIAGONAL, nearest_block
from soccer.game.world import GROUND, PARTNERS, Body, Contact, World
from soccer.jit import Floats, Mask, helper, some, subroutine, where

ITERATIONS = 4  # more are slower and play no better
SLOP = 0.05  # of a bot's radius: the overlap that is left alone


@subroutine
def find_contacts(world: World, pitch: Pitch, index: int, radius: float, bot_radius: float, lanes: Mask) -> None:
    """Between one body and the walls, the blocks and the bots before it."""
    body, apart = world.bodies[index], radius + bot_radius
    x, y = body.x, body.y
    for other in range(index):
        off_x, off_y = world.bodies[other].x - x, world.bodies[other].y - y
        touch = lanes & (off_x * off_x + off_y * off_y < apart * apart)
        if some(touch):
            distance = length(off_x, off_y)
            scale = 1.0 / max(distance, TINY)
            _add(world, index, other, touch, where(distance > 0.0, off_x * scale, 1.0), off_y * scale, apart - distance)
    across, along, nought = pitch.half_width - abs(x), pitch.half_length - abs(y), 0.0 * x
    cut = (across + along - pitch.corner) * DIAGONAL
    if some(lanes & (min(min(across, along), cut) < radius)):
        east, north = signed(1.0, x), signed(1.0, y)
        _add(world, index, GROUND, lanes & (across < radius), east, nought, radius - across)
        _add(world, index, GROUND + 1, lanes & (along < radius), nought, north, radius - along)
        _add(world, index, GROUND + 2, lanes & (cut < radius), east * DIAGONAL, north * DIAGONAL, radius - cut)
    if pitch.block_count:
        gap, to_x, to_y = nearest_block(pitch, x, y, nought + radius, nought, nought)
        _add(world, index, GROUND + 3, lanes & (gap < radius), to_x, to_y, radius - gap)


@subroutine
def _add(world: World, index: int, partner: int, touch: Mask, x: Floats, y: Floats, overlap: Floats) -> None:
    if not some(touch):
        return
    world.found[world.count], contact = index * PARTNERS + partner, world.contacts[index * PARTNERS + partner]
    contact.first, contact.second = index, min(partner, GROUND)
    first, second = world.bodies[index], world.bodies[contact.second]
    contact.x, contact.y, contact.overlap, contact.push = where(touch, x, 0.0), where(touch, y, 0.0), overlap, 0.0
    contact.mass = where(touch, 1.0 / (first.per_mass + second.per_mass), 0.0)
    contact.rebound = ((first.vx - second.vx) * x + (first.vy - second.vy) * y) * first.bounce * second.bounce
    contact.impulse = where(touch & (contact.step == world.step - 1), contact.impulse, 0.0)
    world.touching |= where(touch, 1 << index | 1 << contact.second, 0)
    world.count, contact.step = world.count + 1, world.step


@subroutine
def solve(world: World, parting: Floats, slop: float) -> None:
    """Change the velocities. A lasting contact starts from its last impulse, so that a scrum holds firm."""
    for number in range(world.count):
        contact = world.contacts[world.found[number]]
        _exchange(world.bodies[contact.first], world.bodies[contact.second], contact, contact.impulse)
    for _ in range(ITERATIONS):
        for number in range(world.count):
            contact = world.contacts[world.found[number]]
            first, second, x, y = world.bodies[contact.first], world.bodies[contact.second], contact.x, contact.y
            short = contact.rebound + (first.vx - second.vx) * x + (first.vy - second.vy) * y
            change = max(short * contact.mass, -contact.impulse)
            short = parting * max(contact.overlap - slop, 0.0)
            short += (first.push_x - second.push_x) * x + (first.push_y - second.push_y) * y
            push = max(short * contact.mass, -contact.push)
            contact.impulse, contact.push = contact.impulse + change, contact.push + push
            _exchange(first, second, contact, change)
            ours, theirs = push * first.per_mass, push * second.per_mass
            first.push_x, first.push_y = first.push_x - x * ours, first.push_y - y * ours
            second.push_x, second.push_y = second.push_x + x * theirs, second.push_y + y * theirs


@helper
def _exchange(first: Body, second: Body, contact: Contact, impulse: Floats) -> None:
    ours, theirs, x, y = impulse * first.per_mass, impulse * second.per_mass, contact.x, contact.y
    first.vx, first.vy = first.vx - x * ours, first.vy - y * ours
    second.vx, second.vy = second.vx + x * theirs, second.vy + y * theirs
