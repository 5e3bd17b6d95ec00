"""What a bot does: an order, and the table of skills.

Records, files, mutation, tuning, sentences, the studio, PettingZoo, replays and exports all derive from that table.
It is append-only, and so are a skill's weights: whatever a stored file or replay lacks is 0.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol

from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.game.senses import OBSTACLES, Reading

TICKS_PER_SECOND = 10

ACTIONS = ("shoot", "pass", "carry", "change_dir", "intercept", "charge")
SHOOT, PASS, CARRY, CHANGE_DIR, INTERCEPT, CHARGE = (1 << place for place in range(len(ACTIONS)))

TOWARD = (*OBSTACLES, "north")
NORTH = TOWARD.index("north")
SPOT = len(TOWARD)  # in place of a heading
STEPS = 1000  # spots and powers are kept in thousandths
PASS_TO = ("nearest", "open", "best")
BEST = PASS_TO.index("best")
AIMS = ("anywhere", "open")
HEAVIEST, WEIGHT_BITS = 4, 3  # a skill's weights are whole numbers from 0 to 4
MOST_WEIGHTS = 5  # of a skill: they share a word, which has 16 bits in a replay and on a small robot
NO_HEADING = -1
NO_RULE = -1
MIN_POWER, MAX_POWER = 0.1, 1.0
SPOT_BOUNDS = {"along": 0.5, "across": 0.5, "follow_along": 1, "follow_across": 1}
_MUCH = "a little", "quite a bit", "a lot", "a great deal"
_QUARTERS = "a little way", "half way", "most of the way", "all the way"


@dataclass(frozen=True, slots=True)
class Heading:
    """Where `change_dir` goes: the direction of `toward` plus `turn` degrees clockwise."""

    toward: str
    turn: int = 0

    def __post_init__(self) -> None:
        if self.toward not in TOWARD:
            raise SoccerError(f"unknown heading {quoted(self.toward)}; {suggestion(str(self.toward), TOWARD)}")
        if isinstance(self.turn, bool) or not isinstance(self.turn, Integral) or self.turn % 45:
            raise SoccerError(f"a turn is a whole multiple of 45, not {quoted(self.turn)}")
        object.__setattr__(self, "turn", int(self.turn) % 360)


class Weight(NamedTuple):
    """A weight in words."""

    phrase: str  # a step takes the place of `{}`
    steps: tuple[str, str, str, str] = _MUCH  # for the weights 1 to 4; 0 goes unsaid
    listed: bool = True  # among its skill's words; or else the sentence has a place of its own for it


class Weights:
    """A skill's weights, as users' code gives them."""

    __slots__ = ()
    _words: ClassVar[dict[str, Weight]]

    def __init_subclass__(cls) -> None:
        hints = {name: hint for name, hint in cls.__annotations__.items() if name not in SPOT_BOUNDS}
        if not 0 < len(hints) <= MOST_WEIGHTS or not all(hasattr(hint, "__metadata__") for hint in hints.values()):
            raise TypeError(f"{cls.__name__} must have 1 to {MOST_WEIGHTS} weights, each annotated with its Weight")
        cls._words = {name: hint.__metadata__[0] for name, hint in hints.items()}

    def __post_init__(self) -> None:
        for name in self._words:
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) <= HEAVIEST:
                raise SoccerError(f"{name} is a whole number from 0 to {HEAVIEST}, not {quoted(value)}")


@dataclass(frozen=True, kw_only=True, slots=True)
class Passing(Weights):
    """How a pass to the `best` friend is weighed."""

    forward: Annotated[int, Weight("{} about getting forward")] = 0
    safe: Annotated[int, Weight("{} about a safe pass")] = 0
    space: Annotated[int, Weight("{} about the friend having room")] = 0
    picky: Annotated[int, Weight("that gains {}", ("anything", *_MUCH[1:]), listed=False)] = 0


@dataclass(frozen=True, kw_only=True, slots=True)
class Dribble(Weights):
    """How `carry` bends its way to the net."""

    avoid: Annotated[int, Weight("{} away from opponents")] = 0
    sidestep: Annotated[int, Weight("{} round opponents in its way")] = 0
    wide: Annotated[int, Weight("{} towards the nearer wing")] = 0
    inside: Annotated[int, Weight("{} away from the side walls")] = 0


@dataclass(frozen=True, kw_only=True, slots=True)
class Spot(Weights):
    """Where `change_dir` stands: a point in shares of the pitch from its centre, plus shares of where the ball is."""

    along: float = 0.0  # from -0.5 at its own net to 0.5 at the other
    across: float = 0.0  # from -0.5 on the left to 0.5 on the right
    follow_along: float = 0.0
    follow_across: float = 0.0
    mark: Annotated[int, Weight("{} to mark the opponent nearest there (goal side)", _QUARTERS)] = 0
    block: Annotated[int, Weight("{} to block passes to the opponent nearest there", _QUARTERS)] = 0
    cover: Annotated[int, Weight("{} to get between the ball and our net", _QUARTERS)] = 0
    space: Annotated[int, Weight("aside {} to be free for a pass")] = 0

    def __post_init__(self) -> None:
        Weights.__post_init__(self)
        for name, bound in SPOT_BOUNDS.items():
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Real) or not abs(float(value)) <= bound:
                raise SoccerError(f"a spot's {name} lies between {-bound} and {bound}, not {quoted(value)}")
            object.__setattr__(self, name, round(float(value) * STEPS) / STEPS)


@dataclass(frozen=True)
class Skill:
    """Weights that shape one action. Kernels find them packed into the field of a `RawOrder` that has its name."""

    name: str
    kind: type[Weights]
    action: str
    words: str  # they follow the action's in a sentence, with the weights' phrases for `{}`
    need: str  # what a robot without the driver must be able to do
    only_if: tuple[str, int] | None = None  # a field of the order, and the value without which the skill is idle
    joint: str | None = None  # between its phrases; by default they are a list with "and"

    @functools.cached_property
    def key(self) -> str:
        """Where its weights stand in an `Order` and in a file."""
        return "spot" if self.kind is Spot else self.name

    @property
    def weights(self) -> dict[str, Weight]:
        return self.kind._words

    @functools.cached_property
    def flag(self) -> int:
        return action_flags([self.action])

    def applies(self, order: Any, actions: int) -> bool:
        """Whether it has a part in these actions of a `Rule`."""
        return bool(actions & self.flag) and (not self.only_if or getattr(order, self.only_if[0]) == self.only_if[1])

    def places(self, *names: str) -> list[int]:
        """For its kernel, which must name every weight: one that it did not read would do nothing."""
        if set(names) != set(self.weights):
            raise TypeError(f"the kernel of '{self.name}' must read its weights, {', '.join(self.weights)}")
        return list(map(list(self.weights).index, names))


SKILLS = {
    skill.name: skill
    for skill in (
        Skill("passing", Passing, "pass", " (caring {})", "the weights of a pass", ("pass_to", BEST)),
        Skill("dribble", Dribble, "carry", ", steering {}", "dribbling by weights"),
        Skill(
            "pulls", Spot, "change_dir", ", but from there move {}", "the pulls on a spot", ("toward", SPOT), ", then "
        ),
    )
}
WEIGHTS = {name: tuple(skill.weights) for name, skill in SKILLS.items()}


@dataclass(frozen=True, init=False, slots=True)
class Order:
    """What one bot does until its next decision. `rule` is the index of the rule behind it, if any."""

    actions: frozenset[str]
    heading: Heading | None
    power: float
    rule: int | None
    spot: Spot | None
    pass_to: str
    aim: str
    passing: Passing | None
    dribble: Dribble | None

    def __init__(
        self,
        actions: Iterable[str],
        heading: Heading | None = None,
        power: float = 1.0,
        *,
        rule: int | None = None,
        pass_to: str = "nearest",
        aim: str = "anywhere",
        **skills: Weights | None,
    ) -> None:
        """`skills` are the fields that hold weights: `spot`, `passing` and the rest."""
        names = frozenset([actions] if isinstance(actions, str) else actions)
        for name in names.difference(ACTIONS):
            raise SoccerError(f"unknown action {quoted(name)}; {suggestion(str(name), ACTIONS)}")
        if heading is not None and not isinstance(heading, Heading):
            raise SoccerError(f"a heading is a Heading or None, not {quoted(heading)}")
        if isinstance(power, bool) or not isinstance(power, Real) or not MIN_POWER <= float(power) <= MAX_POWER:
            raise SoccerError(f"power lies between {MIN_POWER} and {MAX_POWER}, not {quoted(power)}")
        if rule is not None and not (isinstance(rule, Integral) and 0 <= rule < 2**15):
            raise SoccerError(f"rule is an index from 0 to {2**15 - 1} or None, not {quoted(rule)}")
        if heading is not None and skills.get("spot") is not None:
            raise SoccerError("a spot takes the place of a heading; give one of them")
        if pass_to not in PASS_TO:
            raise SoccerError(f"pass_to is 'nearest', 'open' or 'best', not {quoted(pass_to)}")
        if aim not in AIMS:
            raise SoccerError(f"aim is 'anywhere' or 'open', not {quoted(aim)}")
        put = functools.partial(object.__setattr__, self)
        for skill in SKILLS.values():
            put(skill.key, weights := skills.pop(skill.key, None))
            if weights is not None and not isinstance(weights, skill.kind):
                raise SoccerError(f"{skill.key} is a {skill.kind.__name__} or None, not {quoted(weights)}")
        for key in skills:
            raise TypeError(f"an Order has no '{key}'; {suggestion(key, self.__slots__)}")
        given = {
            "actions": names,
            "heading": heading,
            "power": float(power),
            "rule": rule,
            "pass_to": pass_to,
            "aim": aim,
        }
        for key, value in given.items():
            put(key, value)


class Team(Protocol):
    """Any object with `decide` is a team."""

    def decide(self, reading: Reading, /) -> Order: ...


def action_flags(names: Iterable[str]) -> int:
    return sum(1 << ACTIONS.index(name) for name in set(names))


def packed(weights: Iterable[int]) -> int:
    return sum(int(weight) << WEIGHT_BITS * place for place, weight in enumerate(weights))


def unpacked(skill: str, word: int) -> dict[str, int]:
    return {name: word >> WEIGHT_BITS * place & (1 << WEIGHT_BITS) - 1 for place, name in enumerate(WEIGHTS[skill])}


def action_names(flags: int) -> tuple[str, ...]:
    return tuple(name for place, name in enumerate(ACTIONS) if flags >> place & 1)


def mapped_role(role: int, match_size: int, team_size: int | None) -> int:
    """The role that a bot plays in a team written for another size. A lone bot plays the front."""
    if team_size is None:
        return role
    if match_size == 1:
        return team_size - 1
    nearest = (2 * role * (team_size - 1) + match_size - 1) // (2 * (match_size - 1))
    if team_size > 2 and 0 < role < match_size - 1:
        return max(nearest, 1)  # one keeper is enough
    return nearest
