"""A rule in few words, without its weights or where its spot is; and how two versions of one differ."""

from collections.abc import Iterator

from soccer.game.arena import Arena
from soccer.game.vocabulary import BEST, CARRY, CHANGE_DIR, CHARGE, INTERCEPT, PASS, SHOOT, SPOT, STEPS
from soccer.teams.rules.logic import cases
from soccer.teams.rules.rule import WEIGHT_NAMES, Rule
from soccer.teams.rules.text.amounts import listed
from soccer.teams.rules.text.places import metres, spot_place
from soccer.teams.rules.text.wording import condition_clauses, deed

_PULLS = {"mark": "mark", "block": "block passes", "cover": "get behind the ball", "space": "find space"}
_STRONG = 3  # a pull of this weight goes most of the way
_WEIGHTS = {
    ("passing", "forward"): "passing forward",
    ("passing", "safe"): "safe passes",
    ("passing", "space"): "passing to a friend with room",
    ("passing", "picky"): "waiting for a good pass",
    ("dribble", "avoid"): "keeping away from opponents",
    ("dribble", "sidestep"): "going round opponents",
    ("dribble", "wide"): "dribbling wide",
    ("dribble", "inside"): "keeping off the walls",
    ("pulls", "mark"): "marking",
    ("pulls", "block"): "blocking passes",
    ("pulls", "cover"): "covering the net",
    ("pulls", "space"): "finding space",
}
_FOLLOWS = 0.15  # of the ball's move: a smaller change goes unsaid


def verb(rule: Rule, sensor_range: int, arena: Arena, holds: bool) -> str:
    """What it has a bot do, with the ball or without."""
    acting = max((case.acting for case in cases(rule, sensor_range) if case.holds == holds), default=0)
    if holds:
        passing = "pass or dribble" if rule.pass_to == BEST and acting & (CARRY | CHANGE_DIR) else "pass"
        return "shoot" if acting & SHOOT else passing if acting & PASS else "dribble" if acting else "wait"
    if acting & INTERCEPT:
        return "go for the ball"
    if stands(rule, sensor_range):
        pulls = zip(_PULLS.values(), rule.skill("pulls"), strict=False)
        return listed([words for words, weight in pulls if weight >= _STRONG] or ["hold a spot"])
    return deed(rule.with_only(acting), False, arena)


def stands(rule: Rule, sensor_range: int) -> bool:
    """Whether it sends a bot without the ball to a spot."""
    acts = {case.acting for case in cases(rule, sensor_range) if not case.holds}
    return rule.toward == SPOT and any(acting & CHANGE_DIR and not acting & (INTERCEPT | CHARGE) for acting in acts)


def gist(rule: Rule, sensor_range: int, arena: Arena, who: str, holding: set[bool]) -> str:
    """As in "Forward: when we have possession, find space". `holding` says whether it fires with the ball, or not."""
    verbs = [verb(rule, sensor_range, arena, holds) for holds in sorted(holding or {False}, reverse=True)]
    clauses = condition_clauses(rule, sensor_range, arena, holding == {True})
    return f"{who}: {f'when {listed(clauses)}, ' if clauses else ''}{' if it has the ball, or else '.join(verbs)}"


def differences(old: Rule, new: Rule, sensor_range: int, arena: Arena) -> Iterator[str]:
    """Sentences about the new one, without their full stops."""
    before, after = (condition_clauses(rule, sensor_range, arena, False) for rule in (old, new))
    dropped, added = [c for c in before if c not in after], [c for c in after if c not in before]
    if dropped:
        yield f"{'The condition was' if added else 'It no longer asks'} that {listed(dropped)}"
    elif added:
        yield f"It now asks that {listed(added)}"
    if old.toward == new.toward == SPOT:
        (x, y), (to_x, to_y) = spot_place(old.spot, arena), spot_place(new.spot, arena)
        ways = (to_y - y, ("back", "forward")), (to_x - x, ("left", "right"))
        if moves := [f"{metres(abs(d), arena, 2)} {way[d > 0]}" for d, way in ways if abs(d) > arena.bots.radius]:
            yield f"Its spot moves {listed(moves)}"
        shifts = zip(old.spot[2:], new.spot[2:], ("up and down", "across"), strict=True)
        if follows := [f"{'more' if b > a else 'less'} {way}" for a, b, way in shifts if abs(b - a) > _FOLLOWS * STEPS]:
            yield f"It follows the ball {listed(follows)}"
    weights, cares = list(zip(WEIGHT_NAMES, old.weights, new.weights, strict=True)), []
    for sign, amount in ((1, "more"), (-1, "less")):
        if moved := [_WEIGHTS.get(key, key[1]) for key, was, now in weights if sign * (now - was) > 0]:
            cares.append(f"{amount} about {listed(moved)}")
    if cares:
        yield f"It cares {', and '.join(cares)}"
    if old.power != new.power:
        yield f"It kicks at {new.power:.0%} power, not {old.power:.0%}"
