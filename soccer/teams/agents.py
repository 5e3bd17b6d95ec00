"""What an evolved net sees and may choose, for agents that decide outside the match loop."""

import functools

import numpy as np

from soccer.game.senses import SENSES
from soccer.game.sides import Side
from soccer.jit import Array, address, as_array, dtype_of, kernel, new, record_at, size_of
from soccer.teams.choices import fill_choices, is_open, standard_choices
from soccer.teams.codec import encode_order
from soccer.teams.nets.network import Layer, Shape, fill_senses, input_count, present
from soccer.teams.players import SideView

_SENSES = tuple(SENSES)[: tuple(SENSES).index("kick_off")]  # trained agents depend on their number
INPUTS = input_count(_SENSES)
COMMANDS = tuple(encode_order(choice.order()) for choice in standard_choices(full=True))


def net_view(view: SideView, size: int) -> tuple[Array, Array]:
    """A row for each of a side's bots: a net's inputs, and 1 for each of `COMMANDS` that is open to it."""
    layers, masks = np.empty(size, dtype_of(Layer)), np.empty((size, len(COMMANDS)), np.int8)
    _fill(_shape(size)[1], view.addresses[0], address(layers), masks)
    return layers["values"][:, :INPUTS].copy(), masks


@functools.cache
def _shape(size: int) -> tuple[Shape, int]:
    """With its address, which is good while the cache holds it."""
    shape = new(Shape)
    shape.team_size = size
    fill_senses(shape, _SENSES)
    fill_choices(shape.choices, standard_choices(full=True))
    return shape, address(as_array(shape))


@kernel
def _fill(shape_address: int, side_address: int, layers_address: int, masks: Array) -> None:
    shape = record_at(shape_address, Shape)
    side = record_at(side_address, Side)
    for role in range(shape.team_size):
        present(shape, side.readings[role], record_at(layers_address + role * size_of(Layer), Layer))
        for choice in range(shape.choices.count):
            masks[role, choice] = is_open(shape.choices, choice, side.readings[role])
