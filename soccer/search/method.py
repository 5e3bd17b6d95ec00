"""What every search method has: its settings, its state and one step. docs/architecture.md says how to add one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from soccer.search.interfaces import Genome, Representation
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture
from soccer.search.scheduler import Search, watch
from soccer.teams.program import Entrant

_WATCHED = 16  # matches, to find the rules that never fire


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
    opponents: Sequence[Entrant]  # the fixed ones

    settings_type: ClassVar[type[Breeding]] = Breeding  # a subclass's fields become keys of the config file
    state_type: ClassVar[type[State]] = State

    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        """For the settings that a config leaves out, where they differ from those of `settings_type`."""
        return {}

    def step(self, state: ItsState, rng: Random) -> Search[ItsState]:
        """One generation. It must name a champion, and take all its chance from `rng`."""
        raise NotImplementedError

    def restarted(self, state: ItsState) -> ItsState:
        """Without whatever only means something under the settings that it had."""
        return state

    def replayed(self, state: ItsState, rng: Random) -> Search[ItsState]:
        """With any results that it keeps played again, since the arena, the opponents or the game has changed."""
        yield from ()
        return state

    def tidied(self, team: Genome, mixture: Mixture, rng: Random) -> Search[Genome]:
        """Without what it never uses against these opponents, the first fixed ones or itself."""
        if not self.representation.uses_readings:
            return team
        others = [team, *self.opponents[:3], *rng.choices(mixture.opponents, mixture.weights, k=_WATCHED)][:_WATCHED]
        readings = yield from watch([(team, other, rng.getrandbits(62)) for other in others], 10_000)
        return self.representation.tidied(team, readings)
