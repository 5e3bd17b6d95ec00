"""What a bot does, as users' code sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Protocol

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
NO_HEADING = -1
NO_RULE = -1
MIN_POWER, MAX_POWER = 0.1, 1.0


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


def _check_weights(skill: object, names: Iterable[str]) -> None:
    for name in names:
        value = getattr(skill, name)
        if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) <= HEAVIEST:
            raise SoccerError(f"{name} is a whole number from 0 to {HEAVIEST}, not {quoted(value)}")


@dataclass(frozen=True, kw_only=True, slots=True)
class Passing:
    """How a pass to the `best` friend is weighed."""

    forward: int = 0  # for a friend nearer their net
    safe: int = 0  # for a line that opponents are far from
    space: int = 0  # for a friend with more room than the passer
    picky: int = 0  # how much it must be worth; at 0 any open pass will do

    def __post_init__(self) -> None:
        _check_weights(self, WEIGHTS["passing"])


@dataclass(frozen=True, kw_only=True, slots=True)
class Dribble:
    """How `carry` bends its way to the net."""

    avoid: int = 0  # away from near opponents
    sidestep: int = 0  # round those ahead
    wide: int = 0  # towards the wing that it is on
    inside: int = 0  # away from the side walls

    def __post_init__(self) -> None:
        _check_weights(self, WEIGHTS["dribble"])


@dataclass(frozen=True, kw_only=True, slots=True)
class Spot:
    """Where `change_dir` stands: a point in shares of the pitch from its centre, plus shares of where the ball is."""

    along: float = 0.0  # from -0.5 at its own net to 0.5 at the other
    across: float = 0.0  # from -0.5 on the left to 0.5 on the right
    follow_along: float = 0.0
    follow_across: float = 0.0
    mark: int = 0  # pulls, in quarters of the way: to the nearest opponent, on the side of its own net
    block: int = 0  # to that opponent, on the ball's side
    cover: int = 0  # to the line from the ball to its own net
    space: int = 0  # aside, to where a pass can reach it

    def __post_init__(self) -> None:
        _check_weights(self, WEIGHTS["pulls"])
        for name, bound in SPOT_BOUNDS.items():
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Real) or not abs(float(value)) <= bound:
                raise SoccerError(f"a spot's {name} lies between {-bound} and {bound}, not {quoted(value)}")
            object.__setattr__(self, name, round(float(value) * STEPS) / STEPS)


SPOT_BOUNDS = {"along": 0.5, "across": 0.5, "follow_along": 1, "follow_across": 1}
WEIGHTS = {"passing": tuple(Passing.__annotations__), "dribble": tuple(Dribble.__annotations__)}
WEIGHTS["pulls"] = tuple(name for name in Spot.__annotations__ if name not in SPOT_BOUNDS)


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
        spot: Spot | None = None,
        pass_to: str = "nearest",
        aim: str = "anywhere",
        passing: Passing | None = None,
        dribble: Dribble | None = None,
    ) -> None:
        names = frozenset([actions] if isinstance(actions, str) else actions)
        for name in names.difference(ACTIONS):
            raise SoccerError(f"unknown action {quoted(name)}; {suggestion(str(name), ACTIONS)}")
        if heading is not None and not isinstance(heading, Heading):
            raise SoccerError(f"a heading is a Heading or None, not {quoted(heading)}")
        if isinstance(power, bool) or not isinstance(power, Real) or not MIN_POWER <= float(power) <= MAX_POWER:
            raise SoccerError(f"power lies between {MIN_POWER} and {MAX_POWER}, not {quoted(power)}")
        if rule is not None and not (isinstance(rule, Integral) and 0 <= rule < 2**15):
            raise SoccerError(f"rule is an index from 0 to {2**15 - 1} or None, not {quoted(rule)}")
        if spot is not None and (heading is not None or not isinstance(spot, Spot)):
            raise SoccerError("a spot is a Spot or None, and takes the place of a heading; give one of them")
        if pass_to not in PASS_TO:
            raise SoccerError(f"pass_to is 'nearest', 'open' or 'best', not {quoted(pass_to)}")
        if aim not in AIMS:
            raise SoccerError(f"aim is 'anywhere' or 'open', not {quoted(aim)}")
        if not (isinstance(passing, Passing | None) and isinstance(dribble, Dribble | None)):
            raise SoccerError("passing is a Passing or None, and dribble a Dribble or None")
        values = names, heading, float(power), rule, spot, pass_to, aim, passing, dribble
        for name, value in zip(self.__slots__, values, strict=True):
            object.__setattr__(self, name, value)


class Team(Protocol):
    """Any object with `decide` is a team."""

    def decide(self, reading: Reading, /) -> Order: ...


def action_flags(names: Iterable[str]) -> int:
    return sum(1 << ACTIONS.index(name) for name in set(names))


def packed(weights: Iterable[int]) -> int:
    return sum(int(weight) << WEIGHT_BITS * place for place, weight in enumerate(weights))


def unpacked(weights: int) -> tuple[int, ...]:
    return tuple(weights >> WEIGHT_BITS * place & (1 << WEIGHT_BITS) - 1 for place in range(4))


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
