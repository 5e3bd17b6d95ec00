"""A small net in compiled code: its inputs, its forward pass and one step of learning."""

import math
from typing import Annotated

import numpy as np

from soccer.base import limits
from soccer.base.compiled import floats_at, helper, subroutine
from soccer.base.geometry import COSINE, SINE
from soccer.base.records import Array, Single
from soccer.base.vocabulary import BALL, SENSES
from soccer.controllers.menu import Menu, line_of
from soccer.game.state import SENSE_COUNT, Sensed

INPUTS = (
    *("team_ball", "ball_free", "has_ball", "back", "middle", "front"),
    *(f"{sense}_{part}" for sense in SENSES for part in ("nearness", "right", "ahead")),
)
INPUT_COUNT = len(INPUTS)
_FLAGS = INPUT_COUNT - 3 * SENSE_COUNT
_HALF_NEAR = np.array([15, 20, 10, 40, 40, 20], np.float64)  # by SENSES: the distance whose nearness is 0
_MOST_LAYERS = limits.LAYERS + 2


class Shape:
    """A layer's weights are a row of biases, then a row for each input; layers follow one another."""

    layers: int  # counting inputs and outputs
    sizes: Annotated[list[int], _MOST_LAYERS]
    offsets: Annotated[list[int], _MOST_LAYERS]  # of the weights into each layer, in bytes
    team_size: int
    menu: Menu


class Layer:
    values: Annotated[list[Single], limits.LAYER_WIDTH]
    errors: Annotated[list[Single], limits.LAYER_WIDTH]


class Workspace:
    layers: Annotated[list[Layer], _MOST_LAYERS]


@helper
def present(shape: Shape, reading: Sensed, inputs: Layer) -> None:
    """Flags are 1 or -1, and nearness falls from 1 towards -1 with distance."""
    values, line = inputs.values, line_of(reading.role, shape.team_size)
    values[0], values[1], values[2] = 2 * reading.team_ball - 1, 2 * reading.ball_free - 1, reading.distance[BALL] == 0
    values[3], values[4], values[5] = line == 0, line == 1, line == 2
    for sense in range(SENSE_COUNT):
        distance, direction, first = reading.distance[sense], reading.direction[sense], _FLAGS + 3 * sense
        seen = distance > 0
        values[first] = 2.0 * _HALF_NEAR[sense] / (_HALF_NEAR[sense] + distance) * (seen or sense == BALL) - 1.0
        values[first + 1], values[first + 2] = SINE[direction] * seen, COSINE[direction] * seen


@helper
def _matrix(shape: Shape, weights: int, layer: int) -> Array:
    return floats_at(weights + shape.offsets[layer], (shape.sizes[layer - 1] + 1, shape.sizes[layer]))


@subroutine
def forward(shape: Shape, weights: int, reading: Sensed, space: Workspace) -> None:
    """ReLU inside. The last layer keeps its sums: squashing them would not change which is highest."""
    present(shape, reading, space.layers[0])
    for layer in range(1, shape.layers):
        matrix, inputs, outputs = _matrix(shape, weights, layer), space.layers[layer - 1].values, space.layers[layer].values
        count, floor = shape.sizes[layer], np.float32(0 if layer < shape.layers - 1 else -np.inf)
        for first in range(0, count, 4):  # four sums at a time stay in registers; the last four may overlap
            one, two, three, four = first, min(first + 1, count - 1), min(first + 2, count - 1), min(first + 3, count - 1)
            a, b, c, d = matrix[0, one], matrix[0, two], matrix[0, three], matrix[0, four]
            for source in range(shape.sizes[layer - 1]):
                value, row = inputs[source], source + 1
                a, b = a + value * matrix[row, one], b + value * matrix[row, two]
                c, d = c + value * matrix[row, three], d + value * matrix[row, four]
            outputs[one], outputs[two], outputs[three], outputs[four] = max(a, floor), max(b, floor), max(c, floor), max(d, floor)


@helper
def highest(shape: Shape, space: Workspace, open_bits: int) -> int:
    """The highest-rated open choice, or -1."""
    ratings, best, top = space.layers[shape.layers - 1].values, -1, -math.inf
    for choice in range(shape.menu.count):
        rating = ratings[choice] if open_bits >> choice & 1 else -math.inf
        best = choice if rating > top else best
        top = rating if rating > top else top
    return best


@subroutine
def share_out(shape: Shape, space: Workspace, open_bits: int) -> None:
    """Turn the ratings of the open choices into shares that add up to 1 (a softmax)."""
    ratings, total = space.layers[shape.layers - 1].values, 0.0
    top = ratings[highest(shape, space, open_bits)]
    for choice in range(shape.menu.count):
        ratings[choice] = math.exp(ratings[choice] - top) if open_bits >> choice & 1 else 0.0
        total += ratings[choice]
    for choice in range(shape.menu.count):
        ratings[choice] /= total


@subroutine
def backward(shape: Shape, weights: int, space: Workspace) -> None:
    """Move the weights along the last layer's `errors`, which already hold the learning rate."""
    for layer in range(shape.layers - 1, 0, -1):
        matrix, below, errors = _matrix(shape, weights, layer), space.layers[layer - 1], space.layers[layer].errors
        for target in range(shape.sizes[layer]):
            matrix[0, target] += errors[target]
        for source in range(shape.sizes[layer - 1]):
            value, passed = below.values[source], np.float32(0)
            if value != 0:
                for target in range(shape.sizes[layer]):
                    passed += matrix[source + 1, target] * errors[target]
                    matrix[source + 1, target] += value * errors[target]
            below.errors[source] = passed
