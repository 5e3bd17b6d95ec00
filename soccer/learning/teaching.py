"""Teaching a new adaptive net to copy a teacher."""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import ALL_CUES, BALL, BASIC_SENSES, SENSES
from soccer.game.sides import possible_actions
from soccer.game.vocabulary import CHANGE_DIR, CHARGE, INTERCEPT
from soccer.jit import Array, derive_seed
from soccer.matches.sampling import decisions
from soccer.teams.built_in import scripted_teams
from soccer.teams.choices import MOST_CHOICES, Choice, standard_choices
from soccer.teams.codec import OrderValues, decode_order
from soccer.teams.nets.adaptive import agreement, taught
from soccer.teams.nets.network import input_count
from soccer.teams.nets.schema import Weights
from soccer.teams.orders import order_keys
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.teams.rules.rule import Rule

_HIDDEN = 20, 12
_EXAMPLES, _EXAM = 280_000, 50_000  # decisions, about
_RATES = 0.02, 0.01, 0.01, 0.005, 0.002, 0.0005  # one for each pass over the examples
_ON_BALL_REPEATS = 3  # decisions with the ball are few, but decide matches


@dataclass(frozen=True)
class Taught:
    net: Weights
    agreement: float  # on readings from matches that it was not taught from
    readings: int


def teach(teacher: Entrant, arena: Arena, seed: int, show: Callable[[str, float], None]) -> Taught:
    """The net chooses among the standard orders and the teacher's commonest."""
    readings, made = _watched(teacher, arena, _EXAMPLES, derive_seed("lessons", seed))
    common = [choice for choice, _ in Counter(made).most_common()]
    choices = tuple(dict.fromkeys([*standard_choices(), *common]))[:MOST_CHOICES]
    rng = np.random.default_rng(seed)
    reads_cues = any_in_python([teacher]) or teacher.program(None).wanted & ALL_CUES
    senses = tuple(SENSES) if reads_cues else BASIC_SENSES
    sizes = input_count(senses), *_HIDDEN, len(choices)
    net = Weights(sizes, b"", choices, max(side_sizes(arena)), senses).randomised(rng)
    answers = _numbered(made, choices)
    examples = np.repeat(np.arange(len(readings)), np.where(readings["distance"][:, BALL] == 0, _ON_BALL_REPEATS, 1))
    for number, rate in enumerate(_RATES, 1):
        order = rng.permutation(examples)
        net = taught(net, readings[order], answers[order], rate)
        show(f"copying the teacher: pass {number} of {len(_RATES)}", number / (len(_RATES) + 1))
    readings, made = _watched(teacher, arena, _EXAM, derive_seed("exam", seed))
    return Taught(net, agreement(net, readings, _numbered(made, choices)), len(readings))


def _watched(teacher: Entrant, arena: Arena, count: int, seed: int) -> tuple[Array, list[Choice]]:
    """The teacher's readings against the scripted teams, and what it did at each."""
    opponents = scripted_teams(arena)
    matches = max(2, round(count / (10 * arena.match.seconds * max(side_sizes(arena)))))
    games = ((teacher, opponents[number // 2 % len(opponents)], seed + number) for number in range(matches))
    readings, orders = decisions(arena, games)
    return readings, list(map(_as_choice, (readings["distance"][:, BALL] == 0).tolist(), orders.tolist()))


@functools.lru_cache(maxsize=4096)
def _as_choice(with_ball: bool, command: OrderValues) -> Choice:
    rule = Rule.giving(decode_order(command))
    actions = rule.actions & possible_actions(with_ball, True, True)
    rule = rule._replace(power=round(rule.power, 2)).with_only(
        actions & ~CHANGE_DIR if actions & (INTERCEPT | CHARGE) else actions
    )
    return Choice(with_ball=with_ball, **order_keys(decode_order(rule._replace(actions=actions).command)))


def _numbered(made: list[Choice], choices: tuple[Choice, ...]) -> Array:
    """-2, which a net never answers, stands for an order that is not among its choices."""
    numbers = {choice: number for number, choice in enumerate(choices)}
    return np.array([numbers.get(choice, -2) for choice in made])
