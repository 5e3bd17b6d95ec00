"""A small net in compiled code: its inputs, its forward pass and one step of learning."""

import math
from typing import Annotated

import numpy as np

from soccer.base import limits
from soccer.base.compiled import helper, record_at, subroutine
from soccer.base.geometry import COSINE, SINE
from soccer.base.records import Single, dtype_of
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
    offsets: Annotated[list[int], _MOST_LAYERS]  # of the weights into each layer
    team_size: int
    menu: Menu


class Layer:
    values: Annotated[list[Single], limits.LAYER_WIDTH]
    errors: Annotated[list[Single], limits.LAYER_WIDTH]


class Workspace:
    layers: Annotated[list[Layer], _MOST_LAYERS]


class _Weights:
    values: Annotated[list[Single], _MOST_LAYERS * (limits.LAYER_WIDTH + 1) * limits.LAYER_WIDTH]  # at most


_WEIGHTS = dtype_of(_Weights)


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


@subroutine
def forward(shape: Shape, weights_address: int, reading: Sensed, space: Workspace) -> None:
    """ReLU inside. The last layer keeps its sums: squashing them would not change which is highest."""
    weights = record_at(weights_address, _WEIGHTS).values
    present(shape, reading, space.layers[0])
    for layer in range(1, shape.layers):
        inputs, outputs = space.layers[layer - 1].values, space.layers[layer].values
        width, height = np.uint64(shape.sizes[layer]), np.uint64(shape.sizes[layer - 1])  # unsigned indices are faster
        row = np.uint64(shape.offsets[layer])
        for target in range(width):
            outputs[target] = weights[row + target]
        fours = height - height % np.uint64(4)
        for source in range(0, int(fours), 4):  # four rows a pass: one alone is too short to pay for its loop
            a, b, c, d = inputs[source], inputs[source + 1], inputs[source + 2], inputs[source + 3]
            one, two, three = row + width, row + width + width, row + width + width + width
            row = three + width
            for target in range(width):
                total = outputs[target] + a * weights[one + target] + b * weights[two + target]
                outputs[target] = total + c * weights[three + target] + d * weights[row + target]
        for source in range(fours, height):
            row, value = row + width, inputs[source]
            for target in range(width):
                outputs[target] += value * weights[row + target]
        for target in range(width if layer < shape.layers - 1 else np.uint64(0)):
            outputs[target] = outputs[target] if outputs[target] > 0 else np.float32(0)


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
def backward(shape: Shape, weights_address: int, space: Workspace) -> None:
    """Move the weights along the last layer's `errors`, which already hold the learning rate."""
    weights = record_at(weights_address, _WEIGHTS).values
    for layer in range(shape.layers - 1, 0, -1):
        below, errors = space.layers[layer - 1], space.layers[layer].errors
        row, width = np.uint64(shape.offsets[layer]), np.uint64(shape.sizes[layer])
        for target in range(width):
            weights[row + target] += errors[target]
        for source in range(shape.sizes[layer - 1]):
            row, value, passed = row + width, below.values[source], np.float32(0)
            if value != 0:
                for target in range(width if layer > 1 else np.uint64(0)):
                    passed += weights[row + target] * errors[target]
                for target in range(width):
                    weights[row + target] += value * errors[target]
            below.errors[source] = passed
