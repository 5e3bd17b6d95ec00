"""Rules whose parts only pay together, so that drawing a condition at a time would hardly ever find them.

Every distance, angle and role in a pattern is drawn at random.
"""

from random import Random

from soccer.formats import limits
from soccer.game.senses import BALL, FRIEND, NET, OPPONENT, OWN_NET
from soccer.game.vocabulary import BEST, CARRY, CHANGE_DIR, CHARGE, INTERCEPT, NORTH, PASS, SHOOT, SPOT, STEPS
from soccer.search.genes import BOOLEAN
from soccer.search.rules.maker import RuleMaker
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE, BALL_FREE, DIRECTIONS, DISTANCES, ROLE, SLOT_SENSES, TEAM_BALL

_NEAREST, _SHOT_OPEN, _PASS_OPEN, _SHOT_GAP, _CLOCK = map(
    SLOT_SENSES.index, ("nearest_to_ball", "shot_open", "pass_open", "shot_gap", "shot_clock")
)
_CHASE = Rule(actions=INTERCEPT | CHARGE)
_MARKING = 0.4  # share of formations in which one role has no spot, and stays with its nearest opponent


def post(maker: RuleMaker, role: int, rng: Random) -> Rule:
    """A place to make for, at some distance from a net, unless the ball is near."""
    toward, turn = rng.choice((NET, OWN_NET)), rng.choice((0, 0, 0, 0, 45, 315))
    rule = maker.keeping_distance(Rule(actions=CHANGE_DIR, toward=toward), rng)._replace(turn=turn)
    rule = rule.with_test(ROLE, role).with_test(BALL_DISTANCE, (_near(maker, rng), limits.DISTANCE))
    return rule.with_test(TEAM_BALL, BOOLEAN.draw(rng)) if rng.random() < 0.3 else rule


def run(maker: RuleMaker, role: int, rng: Random) -> Rule:
    """A break into space, when the team has the ball or a friend is close."""
    toward, turn = rng.choice((NET, NET, NORTH)), rng.choice((0, 0, 45, 315))
    rule = Rule(actions=CHANGE_DIR, toward=toward, turn=turn).with_test(ROLE, role)
    rule = rule.with_test(BALL_DISTANCE, (rng.choice((1, _near(maker, rng))), limits.DISTANCE))
    if rng.random() < 0.5:
        return rule.with_test(DISTANCES + FRIEND, (1, maker.distances[FRIEND].fit(_near(maker, rng))))
    if toward == NET and rng.random() < 0.7:
        rule = maker.keeping_distance(rule._replace(turn=0), rng)._replace(turn=turn)
    return rule.with_test(TEAM_BALL, True)


def pounce(maker: RuleMaker, role: int, rng: Random) -> Rule:
    """Going for a ball that is near, when it is loose or the other team's."""
    rule = Rule(actions=INTERCEPT | CHARGE).with_test(ROLE, role).with_test(BALL_DISTANCE, (1, _near(maker, rng)))
    return rule.with_test(*rng.choice(((BALL_FREE, True), (TEAM_BALL, False))))


_DUTIES = (post, post, run, run, pounce)  # with the basic senses, as often as each is drawn


def station(maker: RuleMaker, role: int, rng: Random) -> Rule:
    """A spot to stand on, unless it is the one to go for the ball."""
    rule, luck = maker.with_spot(Rule(actions=CHANGE_DIR).with_test(ROLE, role), rng), rng.random()
    rule = rule.with_test(_NEAREST, False) if luck < 0.7 else rule
    rule = rule.with_test(BALL_DISTANCE, (_near(maker, rng), limits.DISTANCE)) if luck > 0.5 else rule
    return rule.with_test(TEAM_BALL, BOOLEAN.draw(rng)) if rng.random() < 0.2 else rule


def recovery(maker: RuleMaker, rng: Random) -> Rule:
    """Where bots push: one that has been passed by the ball runs back to a spot behind it."""
    width, shares = rng.randint(30, 70), (-rng.randint(8, 22), 0, rng.randint(85, 100), rng.randint(60, 95))
    rule = Rule(actions=CHANGE_DIR).heading_for(SPOT, 0, tuple(share * STEPS // 100 for share in shares))
    rule = rule.with_test(DIRECTIONS + BALL, (180 - width, 180 + width))
    rule = rule.with_test(BALL_DISTANCE, (_near(maker, rng) // 3 + 2, limits.DISTANCE))
    return rule.with_test(_NEAREST, False) if rng.random() < 0.7 else rule


def shot(maker: RuleMaker, rng: Random, near: bool = False) -> Rule:
    """From `near` whatever is in the way; or else from near enough, and mostly only if it is open."""
    gene, rule = maker.distances[NET], Rule().with_test(BALL_DISTANCE, 0)
    rule = maker.with_actions(rule, SHOOT, rng)._replace(actions=rng.choice((SHOOT, SHOOT | CHANGE_DIR)))
    rule = rule.with_test(DISTANCES + NET, (1, gene.fit(round(gene.high * rng.uniform(0.1, 0.18 if near else 0.35)))))
    if near or not maker.full or rng.random() < 0.1:
        return rule
    return (
        rule.with_test(_SHOT_GAP, (rng.randint(1, 5), 99))
        if "aim" in maker.skills
        else rule.with_test(_SHOT_OPEN, True)
    )


def long_shot(maker: RuleMaker, rng: Random) -> Rule:
    """From far: when the shot clock is about to take the ball away, or else when the net stands wide open."""
    gene, rule = maker.distances[NET], maker.with_actions(Rule().with_test(BALL_DISTANCE, 0), SHOOT, rng)
    rule = rule.with_test(DISTANCES + NET, (1, gene.fit(round(gene.high * rng.uniform(0.28, 0.38)))))
    if maker.has_clock and rng.random() < 0.6:
        return rule.with_test(_CLOCK, (0, rng.randint(1, 3)))
    return rule.with_test(_SHOT_GAP, (rng.randint(6, 14), 99)) if "aim" in maker.skills else shot(maker, rng)


def forward_pass(maker: RuleMaker, rng: Random) -> Rule:
    if maker.full:  # mostly when it is pressed
        rule = maker.with_actions(Rule().with_test(BALL_DISTANCE, 0), PASS | CARRY, rng)
        rule = rule if rule.pass_to == BEST else rule._replace(pass_to=1).with_test(_PASS_OPEN, True)
        pressed = 1, maker.distances[OPPONENT].fit(_near(maker, rng) // 2 + 4)
        return rule.with_test(DISTANCES + OPPONENT, pressed) if rng.random() < 0.8 else maker.add_test(rule, rng)
    rule = Rule().with_test(BALL_DISTANCE, 0)
    rule = rule.with_test(DIRECTIONS + FRIEND, (360 - rng.randint(30, 100), rng.randint(30, 100)))
    rule = maker.with_actions(rule, rng.choice((PASS, PASS | CHANGE_DIR)), rng)
    return maker.add_test(rule, rng) if rng.random() < 0.3 else rule


def any_rule(maker: RuleMaker, rng: Random) -> Rule:
    if maker.pushing and maker.full and rng.random() < 0.3:
        return maker.add_test(recovery(maker, rng), rng)
    if rng.random() < 0.3:
        return rng.choice((shot, forward_pass, long_shot))(maker, rng)
    return rng.choice((station, station, station, pounce) if maker.full else _DUTIES)(maker, maker.roles.draw(rng), rng)


def team(maker: RuleMaker, most: int, rng: Random) -> list[Rule]:
    """What to do with the ball, and then without it. The last rule of each has no conditions, so no bot stands idle."""
    held = Rule().with_test(BALL_DISTANCE, 0)
    if maker.pushing and maker.full and rng.random() < 0.5:  # numbers win a scrum, so few formations beat all chasing
        back = [recovery(maker, rng).with_test(ROLE, role) for role in range(maker.team_size)]
        return [maker.with_actions(held, SHOOT, rng), *[*back, recovery(maker, rng)][: max(most - 2, 0)], _CHASE]
    rules = [shot(maker, rng), forward_pass(maker, rng), *[shot(maker, rng, near=True)][: rng.randrange(3)]]
    rules[1:1] = [long_shot(maker, rng)] if maker.full and not maker.pushing and rng.random() < 0.7 else []
    rules.append(
        maker.with_actions(held, PASS | CARRY if "passing" in maker.skills else rng.choice((CARRY, CHANGE_DIR)), rng)
    )
    rules[-1] = rules[-1] if rules[-1].pass_to == BEST else rules[-1].with_only(rules[-1].actions & ~PASS)
    if maker.full:
        return [*rules, *_formation(maker, most - len(rules), rng)]
    duties = [
        duty(maker, role, rng) for role in range(maker.team_size) for duty in rng.sample(_DUTIES, rng.randrange(3))
    ]
    return [*rules, *duties[: max(most - len(rules) - 1, 0)], _CHASE]


def _formation(maker: RuleMaker, most: int, rng: Random) -> list[Rule]:
    """Each role has a spot, and if there is room another for when we have the ball. It leaves it when it is nearest."""
    keeper, *stations = (
        maker.with_spot(Rule(actions=CHANGE_DIR).with_test(ROLE, role), rng, in_line=True)
        for role in range(maker.team_size)
    )
    chase = _CHASE.with_test(_NEAREST, True)
    pressing = chase.with_test(TEAM_BALL, False).with_test(BALL_DISTANCE, (1, 2 * _near(maker, rng)))
    if not stations:
        return [pressing, chase]
    close = _CHASE.with_test(TEAM_BALL, False).with_test(BALL_DISTANCE, (1, _near(maker, rng) // 2 + 2))
    rules = [
        chase.with_test(BALL_FREE, True),
        keeper.with_test(BALL_DISTANCE, (_near(maker, rng) // 3 + 2, limits.DISTANCE)),
    ]
    rules += [pressing, close][: rng.randint(1, 2)]
    attacking = [
        rule._replace(spot=(min(rule.spot[0] + 200, 400), *rule.spot[1:])).with_test(TEAM_BALL, True)
        for rule in stations
    ]
    if not maker.pushing and rng.random() < _MARKING:
        marker = rng.randrange(len(stations))
        stations[marker] = Rule(actions=CHARGE).with_test(ROLE, marker + 1)
        del attacking[marker]
    return [*rules, *attacking[::-1][: max(most - len(rules) - len(stations), 0)], *stations]


def _near(maker: RuleMaker, rng: Random) -> int:
    gene = maker.distances[BALL]
    return gene.fit(round(gene.high * rng.uniform(0.03, 0.25)))
