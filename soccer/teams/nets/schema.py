"""What the files of both kinds of net hold, and the plain form that plays."""

from itertools import pairwise
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from soccer.formats import limits
from soccer.formats.fields import AS_NUMBER, MisplacedError, Table, TeamSize
from soccer.formats.words import counted
from soccer.game.senses import BASIC_SENSES
from soccer.jit import Array, as_array, new
from soccer.teams.choices import Choice, Choices, fill_choices
from soccer.teams.nets.network import Shape, fill_senses, input_count
from soccer.teams.program import Seat, SenseNames, TeamFile

DIGITS, HEAVIEST = 4, 100.0  # weights so rounded and bounded pass through float32 and JSON unchanged

Weight = Annotated[float, Field(ge=-HEAVIEST, le=HEAVIEST), AS_NUMBER]
Row = Annotated[tuple[Weight, ...], Field(min_length=1, max_length=limits.LAYER_WIDTH, fail_fast=True)]


class LayerTable(Table):
    biases: Row
    weights: Annotated[
        tuple[Row, ...],
        Field(max_length=limits.LAYER_WIDTH, fail_fast=True, description="A row for each neuron, a weight an input"),
    ]


class Weights(NamedTuple):
    """A net as plain values. `packed` is float32, laid out as `Shape` says."""

    sizes: tuple[int, ...]
    packed: bytes
    choices: tuple[Choice, ...]
    team_size: int
    senses: tuple[str, ...] = BASIC_SENSES

    @property
    def values(self) -> Array:
        return np.frombuffer(self.packed, np.float32)

    def with_values(self, values: Array) -> Self:
        tidy = np.nan_to_num(values.astype(np.float64)).clip(-HEAVIEST, HEAVIEST).round(DIGITS) + 0.0  # no -0.0
        return self._replace(packed=tidy.astype(np.float32).tobytes())

    def randomised(self, rng: np.random.Generator) -> Self:
        layers = [rng.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(self.sizes)]
        for layer in layers:
            layer[0] = 0
        return self.with_values(np.concatenate([layer.ravel() for layer in layers]))

    def shape(self, seat: Seat | None) -> Array:
        shape = new(Shape)
        shape.layers, shape.team_size = len(self.sizes), seat.size if seat else self.team_size
        shape.sizes[: shape.layers] = list(self.sizes)
        shape.offsets[1 : shape.layers] = self._starts()[:-1]
        fill_choices(shape.choices, self.choices)
        fill_senses(shape, self.senses)
        return as_array(shape)

    def _starts(self) -> list[int]:
        return [0, *np.cumsum([(inputs + 1) * outputs for inputs, outputs in pairwise(self.sizes)]).tolist()]

    def fields(self) -> dict[str, Any]:
        """As the fields of a `NetFile`."""
        parts = np.split(self.values.astype(np.float64).round(DIGITS), self._starts()[1:-1])
        matrices = (part.reshape(-1, outputs) for part, outputs in zip(parts, self.sizes[1:], strict=True))
        layers = tuple(
            LayerTable.model_construct(biases=tuple(m[0].tolist()), weights=tuple(map(tuple, m[1:].T.tolist())))
            for m in matrices
        )
        return {"team_size": self.team_size, "senses": self.senses, "choices": self.choices, "layers": layers}


class NetFile(TeamFile):
    """The last layer rates `choices`. docs/rivals.md lists the inputs of the first."""

    team_size: TeamSize = 3
    senses: SenseNames = Field(BASIC_SENSES, description="Its inputs, in order")
    choices: Choices
    layers: Annotated[tuple[LayerTable, ...], Field(min_length=1, max_length=limits.LAYERS + 1, fail_fast=True)]

    @model_validator(mode="after")
    def _layers_fit(self) -> Self:
        inputs = input_count(self.senses)
        for index, layer in enumerate(self.layers):
            if len(layer.weights) != len(layer.biases):
                rows = counted(len(layer.weights), "row")
                message = f"{rows} for {counted(len(layer.biases), 'bias')}; give a row for each"
                raise MisplacedError(message, "layers", index, "weights")
            for neuron, row in enumerate(layer.weights):
                if len(row) != inputs:
                    message = f"{counted(len(row), 'weight')} for {counted(inputs, 'input')}; give one for each"
                    raise MisplacedError(message, "layers", index, "weights", neuron)
            inputs = len(layer.biases)
        if inputs != len(self.choices):
            message = f"{inputs} outputs for {len(self.choices)} choices; give one for each"
            raise MisplacedError(message, "layers", len(self.layers) - 1)
        return self

    def genome(self) -> Weights:
        sizes = (input_count(self.senses), *(len(layer.biases) for layer in self.layers))
        parts = [np.vstack([layer.biases, np.transpose(layer.weights)]).ravel() for layer in self.layers]
        packed = np.concatenate(parts).astype(np.float32).tobytes()
        return Weights(sizes, packed, self.choices, self.team_size, self.senses)
