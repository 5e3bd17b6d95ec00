"""A config's [reward]: weights on a match's statistics, whose sum is added to its result."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field, create_model, model_serializer

from soccer.formats.fields import AS_NUMBER, Table
from soccer.jit import Array
from soccer.matches.statistics import STATISTICS

if TYPE_CHECKING:
    _Weights = Table
else:
    _WEIGHT = Annotated[float, Field(ge=-1000, le=1000), AS_NUMBER], 0.0
    _Weights = create_model("_Weights", __base__=Table, **dict.fromkeys(STATISTICS, _WEIGHT))


class Reward(_Weights):
    """What one unit of each statistic is worth, where a draw is 0.5 and a win by one goal 0.7."""

    @model_serializer
    def weights(self) -> dict[str, float]:
        return {name: weight for name, weight in self if weight}

    def __bool__(self) -> bool:
        return bool(self.weights())

    def __str__(self) -> str:
        terms = (f"{'-' if weight < 0 else '+'} {abs(weight):g} {name}" for name, weight in self.weights().items())
        return " ".join(["wins", *terms])

    def of(self, matches: Array) -> Array | float:
        """For each of the matches that `by_match` describes."""
        return sum(weight * matches[name] for name, weight in self.weights().items())
