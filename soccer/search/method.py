"""What every search method has: its settings, its state and one step. docs/architecture.md says how to add one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from soccer.jit import Array
from soccer.search.interfaces import Evaluator, Genome, Representation
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture
from soccer.teams.program import Entrant

_SAMPLED, _WATCHED = 4, 16  # matches: to guide mutation, and to find the rules that never fire


@dataclass(frozen=True)
class State:
    """All that a method carries between generations. A subclass's fields are checkpointed with these.

    A step makes a new one and leaves the old alone, so an interruption always finds a whole one.
    """

    generation: int = 0  # the run keeps these four
    matches: int = 0
    seconds: float = 0.0
    champion_generation: int = 0
    population: Population = field(default_factory=Population)
    champion: Genome = None
    champion_score: float = 0.0  # against the fixed opponents

    @property
    def fitness(self) -> list[float]:
        """Of the population that has just played, best first."""
        return self.population.scores

    @property
    def rating(self) -> float | None:
        """The champion's, if the method keeps one."""
        return None

    def playbook(self) -> list[tuple[Genome, float]]:
        """The teams to draw from for a match, with their weights."""
        return [(self.champion, 1.0)]


ItsSettings = TypeVar("ItsSettings", bound=Breeding)
ItsState = TypeVar("ItsState", bound=State)


@dataclass
class Method(Generic[ItsSettings, ItsState]):
    settings: ItsSettings
    representation: Representation
    evaluator: Evaluator
    opponents: Sequence[Entrant]  # the fixed ones

    settings_type: ClassVar[type[Breeding]] = Breeding  # a subclass's fields become keys of the config file
    state_type: ClassVar[type[State]] = State

    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        """For the settings that a config leaves out, where they differ from those of `settings_type`."""
        return {}

    def step(self, state: ItsState, rng: Random) -> ItsState:
        """One generation. It must name a champion, and take all its chance from `rng`."""
        raise NotImplementedError

    def restarted(self, state: ItsState) -> ItsState:
        """Without whatever only means something under the settings that it had."""
        return state

    def replayed(self, state: ItsState, rng: Random) -> ItsState:
        """With any results that it keeps played again, since the arena, the opponents or the game has changed."""
        return state

    def sample(self, members: Sequence[Genome], mixture: Mixture, rng: Random) -> Array | None:
        """Readings that the best members meet in play, if the representation has a use for them."""
        if not members or not self.representation.uses_readings:
            return None
        met = enumerate(rng.choices(mixture.opponents, mixture.weights, k=_SAMPLED))
        return self.evaluator.readings(
            [(members[n % len(members)], other, rng.getrandbits(62)) for n, other in met], 700
        )

    def tidied(self, team: Genome, mixture: Mixture, rng: Random) -> Genome:
        """Without what it never uses against these opponents, the fixed ones or itself."""
        if not self.representation.uses_readings:
            return team
        others = [team, *self.opponents[:6], *rng.choices(mixture.opponents, mixture.weights, k=_WATCHED)][:_WATCHED]
        readings = self.evaluator.readings([(team, other, rng.getrandbits(62)) for other in others], 10_000)
        return self.representation.tidied(team, readings)
