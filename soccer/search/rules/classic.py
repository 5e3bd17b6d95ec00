"""Evolving classic GARules: eleven conditions, all points, and six flags."""

from random import Random

from soccer.game.senses import BALL, FRIEND, NET, OPPONENT, WALL
from soccer.game.vocabulary import ACTIONS, NO_HEADING
from soccer.jit import Array
from soccer.search.genes import BOOLEAN, DIRECTION
from soccer.search.rules.maker import OFF_BALL, ON_BALL, RuleMaker
from soccer.search.rules.representation import SELDOM, RuleRepresentation
from soccer.teams.program import TeamFile
from soccer.teams.rules.behaviour import firings
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE, DIRECTIONS, DISTANCES, TEAM_BALL

_SENSES = (OPPONENT, FRIEND, WALL, NET, BALL)
_SLOTS = [TEAM_BALL, *(first + sense for first in (DISTANCES, DIRECTIONS) for sense in _SENSES)]


def is_classic(rule: Rule) -> bool:
    points = all(isinstance(rule.tests[slot], int) for slot in rule.slots)
    return points and rule.slots == _SLOTS and rule.toward == NO_HEADING and rule.power == 1


class ClassicMaker(RuleMaker):
    def draw_rule(self, rng: Random, fitting: list[int] | None = None, on_ball: bool | None = None) -> Rule:
        if on_ball is None:
            on_ball = rng.random() < 0.4 if fitting is None else fitting[BALL_DISTANCE] == 0
        team_ball = (on_ball or BOOLEAN.draw(rng)) if fitting is None else bool(fitting[TEAM_BALL])
        rule = Rule(actions=(ON_BALL if on_ball else OFF_BALL).draw(rng)).with_test(TEAM_BALL, team_ball)
        for sense in _SENSES:
            if fitting is not None:
                distance, direction = fitting[DISTANCES + sense], fitting[DIRECTIONS + sense]
            elif on_ball if sense == BALL else sense != NET and rng.random() < 0.2:
                distance = direction = 0
            else:
                distance, direction = self.distances[sense].draw(rng), DIRECTION.draw(rng)
            rule = rule.with_test(DISTANCES + sense, distance).with_test(DIRECTIONS + sense, direction)
        return rule

    def change_rule(self, rule: Rule, rng: Random) -> Rule:
        if rng.random() < 0.25:
            return self.change_order(rule, rng)
        for slot in rng.sample(_SLOTS, rng.randint(1, 3)):
            rule = rule.with_test(slot, self.change_test(slot, rule.tests[slot], rng))
        return rule

    def change_order(self, rule: Rule, rng: Random) -> Rule:
        return rule._replace(actions=rule.actions ^ 1 << rng.randrange(len(ACTIONS)))

    def add_test(self, rule: Rule, rng: Random, fitting: list[int] | None = None) -> Rule:
        """It has them all already, so one changes."""
        slot = rng.choice(_SLOTS)
        return rule.with_test(slot, self.change_test(slot, rule.tests[slot], rng))


class ClassicRepresentation(RuleRepresentation):
    maker_kind = ClassicMaker
    allows = frozenset()

    def from_file(self, team: TeamFile) -> Rules | None:
        genome = super().from_file(team)
        return genome if genome is not None and all(map(is_classic, genome.rules)) else None

    def tidied(self, genome: Rules, readings: Array) -> Rules:
        """A classic rule keeps all of its flags."""
        uses = firings(genome.orders(readings), len(genome.rules))
        return self._set(self._with_founders([rule for rule, n in zip(genome.rules, uses, strict=True) if n >= SELDOM]))

    def draw(self, rng: Random) -> Rules:
        return self._fitted([self.maker.draw_rule(rng) for _ in range(rng.randint(4, 10))], rng, None)
