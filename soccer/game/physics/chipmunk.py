"""The fast binding: compiled code that calls pymunk's C library. All use of pymunk's internals is in this file."""

import ctypes
import functools
import math
from typing import Annotated, Any, cast

import numpy as np
import pymunk

from soccer.formats import limits
from soccer.game.parameters import MOST_BOTS
from soccer.game.physics.bodies import COLLISION_BIAS, Bodies
from soccer.game.physics.contacts import ITERATIONS
from soccer.game.physics.spaces import Space
from soccer.jit import (
    Record,
    address,
    as_array,
    call,
    call_for_address,
    dtype_of,
    entry_address,
    helper,
    new,
    record_at,
)


class _Body(Record):
    """How a cpBody begins. `internals` checks it."""

    velocity_function: int
    position_function: int
    mass: float
    per_mass: float
    moment_and_centre: Annotated[list[float], 4]
    x: float
    y: float
    vx: float
    vy: float
    force_x: float
    force_y: float
    angle_and_spin: Annotated[list[float], 2]
    seconds: float  # its torque, which a body that cannot turn ignores, brings our functions the length of a step
    rotation: Annotated[list[float], 4]
    shape_x: float
    shape_y: float
    user_data: int
    push_x: float  # the extra velocity that takes it out of an overlap
    push_y: float


class _Library(Record):
    """Addresses of C functions. All take pointers and scalars only, which every platform passes alike."""

    cpSpaceNew: int
    cpSpaceFree: int
    cpSpaceSetIterations: int
    cpSpaceSetCollisionBias: int
    cpSpaceSetCollisionSlop: int
    cpSpaceSetDamping: int
    cpSpaceAddBody: int
    cpSpaceAddShape: int
    cpSpaceRemoveBody: int
    cpSpaceRemoveShape: int
    cpSpaceStep: int
    cpBodyUpdatePosition: int
    cpBodySetMass: int
    cpShapeSetElasticity: int


class _Binding(Record):
    lib: _Library
    moved: int  # our functions for a body, or 0 to keep pymunk's
    accelerate: int
    slop: float
    space: int
    ground: int
    bodies: Annotated[list[int], MOST_BOTS + 1]
    shape_count: int
    shapes: Annotated[list[int], MOST_BOTS + 1 + 8 + limits.BLOCKS]


@helper
def _move(body: _Body) -> None:
    """pymunk's sum for a body that cannot turn, which needs no sine or cosine."""
    body.x = body.shape_x = body.x + (body.vx + body.push_x) * body.seconds
    body.y = body.shape_y = body.y + (body.vy + body.push_y) * body.seconds
    body.push_x = body.push_y = 0.0


@helper
def _accelerate(body: _Body) -> None:
    """And with no gravity or damping. Adding 0 turns -0 into 0, as adding gravity does."""
    body.vx += (body.force_x * body.per_mass + 0.0) * body.seconds
    body.vy += (body.force_y * body.per_mass + 0.0) * body.seconds


def _moved_entry(body_address: int) -> None:
    """Moving is the first thing that a step does, so `_step` has done it while it was writing the body."""


def _accelerate_entry(body_address: int) -> None:
    _accelerate(record_at(body_address, _Body))


def _open(world_address: int) -> None:
    world = record_at(world_address, Space)
    binding = record_at(world.binding, _Binding)
    lib = binding.lib
    space = binding.space = call_for_address(lib.cpSpaceNew, ())
    call(lib.cpSpaceSetIterations, (space, np.int32(ITERATIONS)))
    call(lib.cpSpaceSetCollisionBias, (space, COLLISION_BIAS))
    call(lib.cpSpaceSetCollisionSlop, (space, binding.slop))
    call(lib.cpSpaceAddBody, (space, binding.ground))
    if binding.moved:
        call(lib.cpSpaceSetDamping, (space, 0.0))  # ours ignores it, and a power of 0 is quick to take
    for index in range(world.count):
        body = record_at(binding.bodies[index], _Body)
        body.x = body.y = body.vx = body.vy = 0.0
        if binding.moved:
            body.position_function, body.velocity_function = binding.moved, binding.accelerate
        call(lib.cpBodyUpdatePosition, (binding.bodies[index], 0.0))  # forgets the last match's push
        call(lib.cpSpaceAddBody, (space, binding.bodies[index]))
    call(lib.cpBodySetMass, (binding.bodies[world.count - 1], world.ball_mass))
    for index in range(binding.shape_count - 1):  # the walls and blocks, then the bots
        is_bot = index >= binding.shape_count - world.count
        call(lib.cpShapeSetElasticity, (binding.shapes[index], world.bot_bounce if is_bot else world.wall_bounce))
    for index in range(binding.shape_count):
        call(lib.cpSpaceAddShape, (space, binding.shapes[index]))


def _step(world_address: int) -> None:
    world = record_at(world_address, Space)
    binding = record_at(world.binding, _Binding)
    for index in range(world.count):
        motion, body = world.bodies[index], record_at(binding.bodies[index], _Body)
        body.x, body.y, body.vx, body.vy = motion.x, motion.y, motion.vx, motion.vy
        body.force_x, body.force_y, body.seconds = motion.force_x, motion.force_y, world.seconds
        if binding.moved:
            _move(body)
    call(binding.lib.cpSpaceStep, (binding.space, world.seconds))
    for index in range(world.count):
        motion, body = world.bodies[index], record_at(binding.bodies[index], _Body)
        motion.x, motion.y, motion.vx, motion.vy = body.x, body.y, body.vx, body.vy


def _close(world_address: int) -> None:
    world = record_at(world_address, Space)
    binding = record_at(world.binding, _Binding)
    if binding.space == 0:
        return
    for index in range(binding.shape_count):
        call(binding.lib.cpSpaceRemoveShape, (binding.space, binding.shapes[index]))
    for index in range(world.count):
        call(binding.lib.cpSpaceRemoveBody, (binding.space, binding.bodies[index]))
    call(binding.lib.cpSpaceRemoveBody, (binding.space, binding.ground))
    call(binding.lib.cpSpaceFree, (binding.space,))
    binding.space = 0


def _pointer(handle: Any) -> int:
    from pymunk._chipmunk_cffi import ffi

    return int(ffi.cast("intptr_t", handle))


def _fields(body: pymunk.Body) -> _Body:
    """A view of its memory."""
    memory = (ctypes.c_char * dtype_of(_Body).itemsize).from_address(_pointer(body._body))
    return cast(_Body, np.frombuffer(memoryview(memory), dtype_of(_Body))[0])


def _check_layout() -> None:
    """Set fields and look. Only the push cannot be set by pymunk; it follows the user data, if that is in place."""
    from pymunk._chipmunk_cffi import lib

    body = pymunk.Body(4, 1)
    body.position, body.velocity, body.force, body.torque = (1, 2), (3, 4), (5, 6), 7
    seen = _fields(body)
    numbers = seen.x, seen.y, seen.vx, seen.vy, seen.force_x, seen.force_y, seen.seconds
    others = seen.per_mass, seen.shape_x, seen.shape_y, seen.user_data
    if numbers != (1, 2, 3, 4, 5, 6, 7) or others != (0.25, 1, 2, _pointer(lib.cpBodyGetUserData(body._body))):
        raise ValueError("a body has other fields")
    seen.push_x, seen.push_y = 10, 20
    pymunk.Body.update_position(body, 1)
    if body.position != (14, 26):
        raise ValueError("a body moves in another way")
    _pointer(pymunk.Circle(body, 1)._shape)


def _rounds_alike() -> bool:
    """Whether our sums are pymunk's to the last bit. They are not where its compiler fused a product and a sum."""
    theirs, ours = bodies = pymunk.Body(3, math.inf), pymunk.Body(3, math.inf)
    for number in range(1, 17):
        seconds = _fields(ours).seconds = 1 / (number + 0.1)
        for body in bodies:
            body.position, body.velocity, body.force = (0.1, -0.7), (0.3, 1 / number), (-number, 0.9)
        pymunk.Body.update_position(theirs, seconds)
        pymunk.Body.update_velocity(theirs, (0, 0), 1, seconds)
        _move(_fields(ours))
        _accelerate(_fields(ours))
        if (theirs.position, theirs.velocity) != (ours.position, ours.velocity):
            return False
    return True


@functools.cache
def internals() -> Any:
    """Find the functions. Raises if pymunk has changed."""
    from pymunk._chipmunk_cffi import ffi, lib

    binding = new(_Binding)
    for name in _Library.__annotations__:
        setattr(binding.lib, name, _pointer(ffi.addressof(lib, name)))
    _check_layout()
    if _rounds_alike():
        binding.moved, binding.accelerate = entry_address(_moved_entry), entry_address(_accelerate_entry)
    return binding


def connect(world: Space, bodies: Bodies) -> object:
    """Make `world` drive these bodies. Returns what must stay alive for as long as it does."""
    memory = as_array(internals()).copy()
    binding: _Binding = memory[0]
    binding.slop, binding.ground, binding.shape_count = bodies.slop, _pointer(bodies.ground._body), len(bodies.shapes)
    binding.bodies[: len(bodies.moving)] = [_pointer(body._body) for body in bodies.moving]
    binding.shapes[: len(bodies.shapes)] = [_pointer(shape._shape) for shape in bodies.shapes]
    world.open, world.step, world.close = entry_address(_open), entry_address(_step), entry_address(_close)
    world.binding = address(memory)
    return memory, bodies
