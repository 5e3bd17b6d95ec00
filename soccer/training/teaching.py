"""Teaching a new adaptive net to copy a teacher."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from soccer.base.arena import Arena, side_sizes
from soccer.base.chance import derive_seed
from soccer.base.records import Array
from soccer.base.vocabulary import BALL, CHANGE_DIR, CHARGE, INTERCEPT, NO_HEADING, PASS, SHOOT, TOWARD, action_names
from soccer.controllers.menu import MOST_CHOICES, Choice, standard_choices
from soccer.controllers.nets.adaptive import agreement, taught
from soccer.controllers.nets.network import INPUT_COUNT
from soccer.controllers.nets.schema import Weights
from soccer.game.skills import possible_actions
from soccer.matches.match import Entrant
from soccer.matches.registry import SCRIPTED, entrant
from soccer.matches.sampling import decisions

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
    net = Weights((INPUT_COUNT, *_HIDDEN, len(choices)), b"", choices, max(side_sizes(arena))).randomised(rng)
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
    opponents = [entrant(name) for name in SCRIPTED]
    matches = max(2, round(count / (10 * arena.match.seconds * max(side_sizes(arena)))))
    games = ((teacher, opponents[number // 2 % len(opponents)], seed + number) for number in range(matches))
    readings, orders = decisions(arena, games)
    holds = readings["distance"][:, BALL] == 0
    actions = orders["actions"] & np.where(
        holds, possible_actions(True, True, True), possible_actions(False, True, True)
    )
    keys = list(
        zip(holds.tolist(), actions.tolist(), *(orders[f].tolist() for f in ("toward", "turn", "power")), strict=True)
    )
    known = {key: _as_choice(*key) for key in set(keys)}
    return readings, [known[key] for key in keys]


def _as_choice(with_ball: bool, actions: int, toward: int, turn: int, power: float) -> Choice:
    steers = actions & (CHANGE_DIR | INTERCEPT | CHARGE) == CHANGE_DIR and toward != NO_HEADING
    heading = {"toward": TOWARD[toward], "turn": turn or None} if steers else None
    kick = round(power, 2) if actions & (SHOOT | PASS) and power != 1 else None
    return Choice.model_validate(
        {"with_ball": with_ball, "actions": action_names(actions), "heading": heading, "power": kick}
    )


def _numbered(made: list[Choice], choices: tuple[Choice, ...]) -> Array:
    """-2, which a net never answers, stands for an order that is not among its choices."""
    numbers = {
        id(choice): choices.index(choice) if choice in choices else -2 for choice in {id(c): c for c in made}.values()
    }
    return np.array([numbers[id(choice)] for choice in made])
