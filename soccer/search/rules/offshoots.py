"""Giving one role of a tuned team a new job. That costs about 0.3 in score until the whole team is tuned again."""

from random import Random

from soccer.game.vocabulary import CHANGE_DIR, CHARGE, SPOT
from soccer.search.rules.crossover import without_job
from soccer.search.rules.maker import RuleMaker
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import ROLE, TEAM_BALL

_ALIKE = 100  # thousandths along the pitch: a role with a spot this near has the job already


def offshoots(team: Rules, maker: RuleMaker, count: int, rng: Random) -> list[list[Rule]]:
    """One job, done by different roles in different ways: to mark, or to stand as deep as some role usually does.

    All have the same job, since among different ones a race would choose whichever changes least.
    """
    line = rng.randrange(maker.team_size + 1)
    found = []
    for _ in range(count):
        job = Rule(actions=CHARGE)
        if line < maker.team_size:
            job = maker.with_spot(Rule(actions=CHANGE_DIR).with_test(ROLE, line), rng, in_line=True)
        held = [rule.tests[ROLE] for rule in team.rules if _is_like(rule, job)]
        role = rng.choice([role for role in range(maker.team_size) if role not in held] or range(maker.team_size))
        rules, job = without_job(team, role), job.with_test(ROLE, role)
        end = len(rules) - bool(rules and not rules[-1].slots)  # before a rule for every reading
        halves = [job.with_test(TEAM_BALL, True), job] if job.toward == SPOT else [job]  # for tuning to part
        found.append([*rules[:end], *halves, *rules[end:]])
    return found


def _is_like(rule: Rule, job: Rule) -> bool:
    return (rule.actions, rule.toward) == (job.actions, job.toward) and abs(rule.spot[0] - job.spot[0]) < _ALIKE
