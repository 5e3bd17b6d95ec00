"""A small net in compiled code: its inputs, its forward pass and one step of learning."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from soccer.formats import limits
from soccer.game.geometry import clamp, cosine, sine
from soccer.game.senses import BALL, GAUGES, SENSES, SIGHTINGS, Flag, Gauge, Role, Sighting
from soccer.game.sides import RawReading
from soccer.jit import Floats, Ints, Record, Single, helper, record_at, subroutine, where
from soccer.teams.choices import ChoiceTable, is_open, line_of

_INPUTS = {Flag: 1, Role: 4, Sighting: 3, Gauge: 1}  # for each kind of sense
_FLAG, _ROLE, _SIGHTING, _GAUGE = range(len(_INPUTS))
_USUAL = np.array([row.usual for row in GAUGES.values()], np.float64)
_HALF_NEAR = np.array([row.half_near for row in SIGHTINGS.values()], np.float64)
_MOST_LAYERS = limits.LAYERS + 2


class Shape(Record):
    """A layer's weights are a row of biases, then a row for each input; layers follow one another."""

    layers: int  # counting inputs and outputs
    sizes: Annotated[list[int], _MOST_LAYERS]
    offsets: Annotated[list[int], _MOST_LAYERS]  # of the weights into each layer
    team_size: int
    sense_count: int
    widths: Annotated[list[int], len(SENSES)]  # each sense's inputs
    kinds: Annotated[list[int], len(SENSES)]
    places: Annotated[list[int], len(SENSES)]  # and where a reading has it
    choices: ChoiceTable


class Layer(Record):
    values: Annotated[list[Floats], limits.LAYER_WIDTH]
    errors: Annotated[list[Single], limits.LAYER_WIDTH]


class Workspace(Record):
    layers: Annotated[list[Layer], _MOST_LAYERS]


class _Weights(Record):
    values: Annotated[list[Single], _MOST_LAYERS * (limits.LAYER_WIDTH + 1) * limits.LAYER_WIDTH]  # at most


def input_count(senses: Sequence[str]) -> int:
    return sum(_INPUTS[type(SENSES[name])] for name in senses)


def fill_senses(shape: Shape, senses: Sequence[str]) -> None:
    shape.sense_count = len(senses)
    for index, name in enumerate(senses):
        shape.widths[index] = input_count([name])
        shape.kinds[index] = list(_INPUTS).index(type(SENSES[name]))
        shape.places[index] = [other for other in SENSES if type(SENSES[other]) is type(SENSES[name])].index(name)


@helper
def present(shape: Shape, reading: RawReading, inputs: Layer) -> None:
    """Flags are 1 or -1, and nearness falls from 1 towards -1 with distance."""
    values, first = inputs.values, 0
    for index in range(shape.sense_count):
        place = shape.places[index]
        if shape.kinds[index] == _FLAG:
            values[first] = 2 * (reading.truths >> place & 1) - 1
        elif shape.kinds[index] == _GAUGE:
            low, high = _USUAL[place, 0], _USUAL[place, 1]
            values[first] = clamp((2 * reading.gauges[place] - low - high) / (high - low), 1.0)
        elif shape.kinds[index] == _ROLE:
            line = line_of(reading.role, shape.team_size)
            values[first], values[first + 1] = reading.distance[BALL] == 0, line == 0
            values[first + 2], values[first + 3] = line == 1, line == 2
        else:
            distance, direction = reading.distance[place], reading.direction[place]
            seen = distance > 0
            values[first] = (
                where(seen | (place == BALL), 2.0 * _HALF_NEAR[place] / (_HALF_NEAR[place] + distance), 0.0) - 1.0
            )
            values[first + 1], values[first + 2] = (
                where(seen, sine(direction), 0.0),
                where(seen, cosine(direction), 0.0),
            )
        first += shape.widths[index]


@subroutine
def forward(shape: Shape, weights_address: int, reading: RawReading, space: Workspace) -> None:
    """ReLU inside. The last layer keeps its sums: squashing them would not change which is highest."""
    weights = record_at(weights_address, _Weights).values
    present(shape, reading, space.layers[0])
    for layer in range(1, shape.layers):
        inputs, outputs = space.layers[layer - 1].values, space.layers[layer].values
        width, height = shape.sizes[layer], shape.sizes[layer - 1]
        row = shape.offsets[layer]
        for target in range(width):
            outputs[target] = weights[row + target]
        fours = height - height % 4
        for source in range(0, fours, 4):  # four rows a pass: one alone is too short to pay for its loop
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
        for target in range(width if layer < shape.layers - 1 else 0):
            outputs[target] = max(outputs[target], 0.0)


@helper
def highest(shape: Shape, space: Workspace, reading: RawReading) -> Ints:
    """The highest-rated open choice, or -1."""
    ratings, best, top = space.layers[shape.layers - 1].values, -1, -math.inf
    for choice in range(shape.choices.count):
        better = is_open(shape.choices, choice, reading) & (ratings[choice] > top)
        best, top = where(better, choice, best), where(better, ratings[choice], top)
    return best


@subroutine
def share_out(shape: Shape, space: Workspace, reading: RawReading) -> None:
    """Turn the ratings of the open choices into shares that add up to 1 (a softmax)."""
    ratings, total = space.layers[shape.layers - 1].values, 0.0
    top = ratings[max(highest(shape, space, reading), 0)]
    for choice in range(shape.choices.count):
        ratings[choice] = math.exp(ratings[choice] - top) if is_open(shape.choices, choice, reading) else 0.0
        total += ratings[choice]
    for choice in range(shape.choices.count):
        ratings[choice] /= total


@subroutine
def backward(shape: Shape, weights_address: int, space: Workspace) -> None:
    """Move the weights along the last layer's `errors`, which already hold the learning rate."""
    weights = record_at(weights_address, _Weights).values
    for layer in range(shape.layers - 1, 0, -1):
        below, errors = space.layers[layer - 1], space.layers[layer].errors
        row, width = shape.offsets[layer], shape.sizes[layer]
        for target in range(width):
            weights[row + target] += errors[target]
        for source in range(shape.sizes[layer - 1]):
            row, value, passed = row + width, below.values[source], np.float32(0)
            if value != 0:
                for target in range(width if layer > 1 else 0):
                    passed += weights[row + target] * errors[target]
                for target in range(width):
                    weights[row + target] += value * errors[target]
            below.errors[source] = passed
