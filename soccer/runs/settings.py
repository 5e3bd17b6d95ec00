"""The settings of a run: a config file."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, create_model, model_validator

from soccer.formats import limits
from soccer.formats.fields import AS_NUMBER, AS_WHOLE, Count, Document, MisplacedError, Share, Timespan, one_of
from soccer.game.arena import Arena, side_sizes
from soccer.matches.lanes import FAST, PHYSICS
from soccer.runs.reward import Reward
from soccer.search.interfaces import Representation
from soccer.search.nets import NetRepresentation, layer_sizes
from soccer.search.population import Breeding
from soccer.search.registry import METHODS
from soccer.search.rules.classic import ClassicRepresentation
from soccer.search.rules.maker import SKILLS
from soccer.search.rules.representation import RuleRepresentation
from soccer.teams.program import TeamFile

BUDGET = {"generations", "matches", "duration", "workers"}  # these do not affect the result, so are not stored
SOURCES = {"arena", "against", "start_from"}  # these name files, which a run copies
WINS, IN_PYTHON = "wins", "python:"  # a fitness: the usual one, or that and the name of a user's function

_BRAIN_DEFAULTS: dict[str, dict[str, Any]] = {
    "rules": {"mutation_rate": 0.02},
    "classic": {"max_rules": 32, "mutation_rate": 0.05},
    "neural": {"mutation_rate": 0.05},
}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else value


def _fitness(name: str) -> str:
    if name.lower() != WINS and not name.startswith(IN_PYTHON):
        raise ValueError(f'it is "{WINS}"; give any other as a function, in soccer.evolve(fitness=...)')
    return WINS if name.lower() == WINS else name


Reference = Annotated[str, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]
Layer = Annotated[int, Field(ge=1, le=limits.LAYER_WIDTH), AS_WHOLE]
References = Annotated[tuple[Reference, ...], Field(min_length=1, max_length=64)]
Teams = Annotated[References, BeforeValidator(_listed, References | Reference)]
Layers = Annotated[tuple[Layer, ...], Field(max_length=limits.LAYERS)]


class _Choices(Document):
    kind: Literal["config"] = "config"
    seed: Count = 0
    brain: Annotated[str, one_of(_BRAIN_DEFAULTS)] = "rules"
    method: Annotated[str, one_of(METHODS)] = "league"
    physics: Annotated[str, one_of(PHYSICS)] = FAST
    arena: Reference | None = None
    against: Teams | None = None
    start_from: Reference | None = None
    fitness: Annotated[Reference, AfterValidator(_fitness)] = WINS
    reward: Reward = Field(default_factory=Reward)

    @property
    def fitness_function(self) -> str | None:
        """Its name."""
        return None if self.fitness == WINS else self.fitness.removeprefix(IN_PYTHON)

    @property
    def own_fitness(self) -> str | None:
        """What the run evolves for, in words, unless that is wins alone. Then wins do not measure its progress."""
        name = self.fitness_function
        return str(self.reward).replace(WINS, name or WINS, 1) if self.reward else name


if TYPE_CHECKING:
    _MethodSettings = Breeding
else:
    _OWN = [method.settings_type for method in METHODS.values() if method.settings_type is not Breeding]
    _MethodSettings = create_model("_MethodSettings", __base__=tuple(_OWN[::-1]) or Breeding)


class Settings(_MethodSettings, _Choices):
    """docs/evolving.md explains each setting. One left out takes the default of the method and the brain."""

    other_spellings: ClassVar[Mapping[str, str]] = {"from": "start_from", "for": "duration"}

    start: Annotated[str, one_of(("patterns", "blank"))] = "patterns"
    senses: Annotated[str, one_of(("full", "basic"))] = "full"
    without: tuple[Annotated[str, one_of(SKILLS)], ...] = ()
    max_rules: Annotated[int, Field(ge=1, le=limits.RULES), AS_WHOLE] = 40
    brevity: Share = 0.00015

    hidden: Annotated[Layers, BeforeValidator(_listed, Layers | Layer)] = (20, 12)
    eta: Annotated[float, Field(ge=0, le=1000), AS_NUMBER] = 15
    sigma: Annotated[float, Field(gt=0, le=10), AS_NUMBER] = 0.3

    generations: Annotated[int, Field(ge=1, le=10**9), AS_WHOLE] | None = None
    matches: Annotated[int, Field(ge=1, le=10**15), AS_WHOLE] | None = None
    duration: Timespan | None = None
    workers: Annotated[int, Field(ge=1, le=limits.WORKERS), AS_WHOLE] | None = None

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _possible(self) -> Self:
        full = self.resolved()
        if full.elites >= full.population:
            message = f"elites leave no room for offspring in a population of {full.population}; lower it"
            raise MisplacedError(message, "elites")
        each, what, most = full.max_rules, "rules", limits.POPULATION_RULES
        if self.brain == "neural":
            sizes = layer_sizes(self.hidden, self.senses == "full")
            each, what, most = sum((a + 1) * b for a, b in pairwise(sizes)), "weights", limits.POPULATION_WEIGHTS
        if full.population * each > most:
            message = f"{full.population} teams of {each:,} {what} are more than the limit of {most:,}; lower either"
            raise MisplacedError(message, "population")
        return self

    def resolved(self) -> Self:
        """With the defaults of its method and brain."""
        population = self.population if "population" in self.model_fields_set else None
        defaults = _BRAIN_DEFAULTS[self.brain] | METHODS[self.method].defaults(self.brain, population)
        defaults["elites"] = min(self.elites, (population or defaults.get("population", self.population)) // 2)
        update = {key: defaults[key] for key in defaults.keys() - self.model_fields_set}
        return self.model_copy(update=update | ({"senses": "basic"} if self.brain == "classic" else {}))

    def in_use(self) -> dict[str, Any]:
        """Without the budget, or the defaults of other methods."""
        others = _MethodSettings.model_fields.keys() - METHODS[self.method].settings_type.model_fields.keys()
        unused = BUDGET | others - self.model_fields_set | (set() if self.reward else {"reward"})
        return self.model_dump(mode="json", exclude=unused, exclude_none=True)

    def representation(self, arena: Arena, founder: TeamFile | None = None) -> Representation:
        full = self.senses == "full"
        if self.brain == "neural":
            return NetRepresentation(
                max(side_sizes(arena)), self.hidden, self.mutation_rate, self.sigma, self.eta, full
            )
        kind = ClassicRepresentation if self.brain == "classic" else RuleRepresentation
        return kind(
            arena,
            self.max_rules,
            self.mutation_rate,
            self.brevity,
            full,
            frozenset(SKILLS) - set(self.without),
            founder,
            getattr(self, "tune", False),
            self.start == "blank",
        )
