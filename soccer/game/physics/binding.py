"""pymunk's spaces for an arena, on the compiled binding or, if pymunk's internals have moved, on its public API."""

import ctypes
import functools
import os
import weakref
from collections.abc import Callable
from typing import NoReturn

import numpy as np
import pymunk

from soccer.formats.errors import warn
from soccer.game.arena import Arena, physics_steps, side_sizes
from soccer.game.parameters import TICK
from soccer.game.physics import chipmunk
from soccer.game.physics.bodies import COLLISION_BIAS, build_bodies
from soccer.game.physics.contacts import ITERATIONS
from soccer.game.physics.spaces import TIME_SCALE, Space
from soccer.jit import WIDTH, Array, address, new_array

_CALLBACK = ctypes.CFUNCTYPE(None, ctypes.c_ssize_t)


class PymunkSpaces:
    """Owns everything that the addresses in `spaces` point at."""

    def __init__(self, arena: Arena) -> None:
        self.spaces, self._arena = new_array(Space, WIDTH), arena
        self.spaces["seconds"] = TICK / TIME_SCALE / physics_steps(arena)
        self.spaces["count"], self.spaces["ball_mass"] = sum(side_sizes(arena)) + 1, 1
        self._interruptions: list[BaseException] = []
        self._bindings: list[object] = []
        weakref.finalize(self, _release, self.spaces, self._bindings).atexit = False

    def provide(self, lanes: int) -> None:
        for lane in range(len(self._bindings), lanes):
            space = self.spaces[lane]
            if os.environ.get("SOCCER_PYMUNK") != "public" and _internals_found():
                self._bindings.append(chipmunk.connect(space, build_bodies(self._arena, space)))
            else:
                self._bindings.append(_PublicBinding(space, self._arena, self._interruptions))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a pymunk space cannot be copied exactly; copy the Match")

    def raise_interruption(self) -> None:
        """An exception such as Ctrl-C cannot cross compiled code, so the public binding leaves it here."""
        if self._interruptions:
            raise self._interruptions.pop()


def _release(spaces: Array, bindings: list[object]) -> None:
    """End the last matches' spaces while their bodies, in `bindings`, are still alive."""
    for lane in range(len(bindings)):
        _CALLBACK(int(spaces["close"][lane]))(address(spaces[lane:]))


@functools.cache
def _internals_found() -> bool:
    try:
        chipmunk.internals()
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        warn(f"pymunk {pymunk.version} has moved its internals ({error}). Its public API plays the same, but slower.")
        return False
    return True


class _PublicBinding:
    def __init__(self, world: Space, arena: Arena, interruptions: list[BaseException]) -> None:
        self._world, self._arena, self._seconds, self._interruptions = world, arena, float(world.seconds), interruptions
        self._motions = np.asarray(world.bodies).view("f8").reshape(len(world.bodies), -1)
        self._callbacks = [self._callback(action) for action in (self._open, self._step, lambda: None)]
        world.open, world.step, world.close = (ctypes.cast(c, ctypes.c_void_p).value or 0 for c in self._callbacks)

    def _callback(self, action: Callable[[], None]) -> "ctypes._CFunctionType":
        def guarded(_: int) -> None:
            try:
                if not self._interruptions:
                    action()
            except BaseException as error:
                self._interruptions.append(error)

        return _CALLBACK(guarded)

    def _open(self) -> None:
        self._bodies = bodies = build_bodies(self._arena, self._world)
        self._space = space = pymunk.Space()
        space.iterations, space.collision_bias, space.collision_slop = ITERATIONS, COLLISION_BIAS, bodies.slop
        space.add(bodies.ground, *bodies.moving, *bodies.shapes)

    def _step(self) -> None:
        moving = self._bodies.moving
        for body, (x, y, vx, vy, force_x, force_y) in zip(moving, self._motions.tolist(), strict=False):
            body.position, body.velocity, body.force = (x, y), (vx, vy), (force_x, force_y)
        self._space.step(self._seconds)
        self._motions[: len(moving), :4] = [(*body.position, *body.velocity) for body in moving]
