"""How fast matches go. A machine's speed drifts, so each figure is the median ratio of alternating timings."""

import functools
import statistics
import time
from collections.abc import Callable, Sequence
from random import Random

from measures import yardstick
from soccer.contests.series import play_pairings
from soccer.game.arena import Arena, load_arena, match_seconds, physics_steps
from soccer.game.senses import CUES
from soccer.search.rules.classic import ClassicRepresentation
from soccer.search.rules.representation import RuleRepresentation
from soccer.teams.program import Entrant
from soccer.teams.references import entrant, rule_set
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleTable
from soccer.workers.pool import Workers

STANDARD = Arena()


def padded(name: str, count: int) -> Rules:
    """A scripted team that plays a real match, with random rules above it that each fire now and then."""
    team, representation, rng = rule_set(name, "bench").genome(), RuleRepresentation(STANDARD, count, 0), Random(name)
    extra = [representation.maker.draw_rule(rng) for _ in range(count - len(team.rules))]
    for _ in range(6):
        extra = [representation.maker.add_test(rule, rng) for rule in extra]
    return team._replace(rules=(*extra[:24], *team.rules, *extra[24:]))


def rate(teams: Sequence[Entrant], games: int = 1600, arena: Arena = STANDARD) -> float:
    """Simulated seconds a CPU second, in this process, with all set-up counted."""
    began = time.process_time()
    play_pairings(Workers(1), arena, teams, [(0, 1)], games, 0)
    return games * match_seconds(arena) / (time.process_time() - began)


def ratio(first: Callable[[], float], second: Callable[[], float], rounds: int = 7) -> str:
    first(), second()
    pairs = [(first(), second()) for _ in range(rounds)]
    ratios = sorted(a / b for a, b in pairs)
    rates = " / ".join(f"{statistics.median(column):,.0f}" for column in zip(*pairs, strict=True))
    return f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}; {rates})"


def _standard_teams() -> list[Entrant]:
    return [padded("positional", 32), padded("passer", 32)]


def one_core() -> None:
    representation, rng = ClassicRepresentation(STANDARD, 32, 0), Random(0)
    classic: list[Entrant] = [Rules(tuple(representation.maker.draw_rule(rng) for _ in range(32)), 3, 50) for _ in "ab"]
    for label, teams in (("two 32-rule teams", _standard_teams()), ("two teams of 32 classic rules", classic)):
        print(f"{label}, times the yardstick:", ratio(lambda: rate(teams), lambda: yardstick.rate(25)))  # noqa: B023


def two_workers() -> None:
    teams = _standard_teams()

    def wall_rate(workers: Workers, games: int) -> float:
        began = time.perf_counter()
        play_pairings(workers, STANDARD, teams, [(0, 1)], games, 0)
        return games / (time.perf_counter() - began)

    with Workers(2) as two:
        print("two threads, times one:", ratio(lambda: wall_rate(two, 16_000), lambda: wall_rate(Workers(1), 8000), 9))
        alone, both = (lambda: yardstick.rate(40)), (lambda: sum(two.map(yardstick.rate, [40, 40])))
        print("the machine's own limit, two yardsticks times one:", ratio(both, alone))


def kinds() -> None:
    rules = [entrant("champion")] * 2
    for name in ("neural", "adaptive", "table", "planner"):
        teams = [entrant(name)] * 2
        print(f"{name}, times rules:", ratio(lambda: rate(teams, 320), lambda: rate(rules, 1600), 3))  # noqa: B023


def words() -> None:
    """The cost of a match with every cue computed for both sides, times that of the very same match with none."""
    never = {"team_ball": False, "ball": {"distance": 0}, "actions": ["shoot"]}  # a holder's team has the ball
    plain, cued = (
        [team._replace(rules=(*team.rules, RuleTable.model_validate(rule).genome())) for team in _scripted_teams()]
        for rule in (never, never | dict.fromkeys(CUES, True))
    )
    for name in ("standard", "futsal"):
        arena = load_arena(name)
        goals = [play_pairings(Workers(1), arena, teams, [(0, 1)], 20, 0).tolist() for teams in (plain, cued)]
        assert goals[0] == goals[1], "the added rule fired"
        timers = (functools.partial(rate, list(teams), 320, arena) for teams in (plain, cued))
        print(f"all cues on {name}, times none:", ratio(next(timers), next(timers), 41))


def _scripted_teams() -> list[Rules]:
    return [rule_set(name, "bench").genome() for name in ("positional", "passer")]


def growth() -> None:
    """The cost of a match when the work grows."""
    base = _standard_teams()
    long = Arena.model_validate({"match": {"seconds": 600}})
    many: list[Entrant] = [padded("positional", 320), padded("passer", 320)]
    eleven = load_arena("eleven")
    print("ten times the rules:", ratio(lambda: rate(base, 800), lambda: rate(many, 800), 3))
    print("ten times the length:", ratio(lambda: 10 * rate(base, 800), lambda: rate(base, 80, long), 3))
    print(
        "11 v 11 against 3 v 3 (3.7 times the bots):",
        ratio(lambda: rate(base, 800), lambda: rate(base, 160, eleven), 3),
    )


def robots() -> None:
    """Beside `standard` with bots fast enough to need as many physics steps."""
    teams = [entrant("pusher"), entrant("positional")]
    for name in ("vmas", "vss-real"):
        arena = load_arena(name)
        plain = load_arena({"bots": {"speed": STANDARD.bots.speed * physics_steps(arena)}})
        assert physics_steps(plain) == physics_steps(arena)
        timers = (functools.partial(rate, teams, 160, pitch) for pitch in (arena, plain))
        print(f"{name}, times standard at {physics_steps(arena)} steps:", ratio(next(timers), next(timers), 9))
