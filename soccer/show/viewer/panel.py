"""The side panel: the selected bot's rule, what it senses, and why its other rules did not fire."""

import functools
import re
from collections.abc import Iterator

from soccer.analysis.explain import mean_places
from soccer.formats.errors import printable
from soccer.game.arena import side_sizes
from soccer.game.senses import FLAGS, SIGHTINGS
from soccer.game.vocabulary import CARRY, CHANGE_DIR, CHARGE, INTERCEPT, PASS, SHOOT, mapped_role
from soccer.matches.replay import Replay
from soccer.show.colours import CHALK, GREY, PANEL, TEAM_COLOURS, WHITE, YELLOW, Colour
from soccer.show.scene import CAPTIONS, PANELS
from soccer.show.shapes import Box, Shape, Text, font
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.amounts import gauge_clauses
from soccer.teams.rules.text.outline import WITH, WITHOUT, grouped_sentences, name_roles, precedence, role_title
from soccer.teams.rules.text.places import bearing, metres
from soccer.teams.rules.text.wording import deed, verdicts

Row = tuple[str, Colour]
_LEADING = 1.32  # ems from one row to the next
_SLACK = 1.04  # the window rounds each letter's width, so its text can be wider than measured
_SMALLEST = 6  # pixels
_RULE_ROWS, _CUE_ROWS = 4, 3  # kept for these even when they need fewer, so that what follows stays still
_VERBS = {SHOOT: "Shoot", PASS: "Pass", INTERCEPT: "Chase", CHARGE: "Charge", CHANGE_DIR: "Move", CARRY: "Dribble"}
_ENOUGH_TICKS = 100  # to name roles by where they played


@functools.lru_cache(maxsize=4096)
def wrapped(text: str, size: int, width: float, indent: str = "") -> tuple[str, ...]:
    lines: list[str] = []
    for word in re.split(r" (?!m\b)", text):  # a number keeps its unit
        if lines and font(size).getlength(f"{lines[-1]} {word}") * _SLACK <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(indent + word if lines else word)
    return tuple(lines)


@functools.lru_cache(maxsize=4096)
def _one_line(text: str, size: int, width: float) -> str:
    if font(size).getlength(text) * _SLACK <= width:
        return text
    while text and font(size).getlength(f"{text}…") * _SLACK > width:
        text = text[: -max(1, len(text) // 20)]
    return f"{text}…"


class Panel:
    def __init__(self, left: float, width: float, height: float) -> None:
        self._box = Box(PANELS, PANEL, left, 0, width, height)
        self._size = max(_SMALLEST, round(min(height / 54, width / 29)))
        self._team: object = None
        self._side = 0
        self._rules: Rules | None = None
        self._names: dict[int, str] = {}
        self._groups: dict[str, dict[int, str]] = {}

    def shapes(self, replay: Replay, tick: int, bot: int, driven: bool) -> Iterator[Shape]:
        box, (side, role) = self._box, replay.line_up[bot]
        team, first = replay.playing(tick, side)
        self._learn(replay, side, team)
        fired = replay.order(tick, bot).rule
        fired = None if fired is None else fired - first
        own_role = mapped_role(role, side_sizes(replay.arena)[side], self._rules.team_size if self._rules else None)
        margin, width, large = self._size, box.width - 2 * self._size, round(1.25 * self._size)
        who = role_title({role: self._names[own_role]} if own_role in self._names else {}, role)
        member = "" if team is None or team is replay.rule_sets[side] else f": {team.name}"
        title = _one_line(f"{who}, {printable(replay.names[side] + member)}", large, width)
        yield box
        yield Text(CAPTIONS, TEAM_COLOURS[side], box.x + margin, 1.6 * margin, title, large)
        headline = self._headline(replay, tick, bot, fired, driven)
        for size in range(self._size, _SMALLEST - 1, -1):  # smaller only if the firing rule needs it
            room, lines = int((box.height - 3.6 * margin) / (_LEADING * size)), wrapped(headline, size, width)
            if len(lines) <= room:
                break
        rows = _padded(lines, YELLOW, _RULE_ROWS) + _senses(replay, tick, bot, size, width)
        if self._rules is not None and not driven:
            reading = replay.reading(tick, bot)
            why = verdicts(self._rules, reading, own_role, fired, replay.arena)
            own = {n: why[n] for n, rule in enumerate(self._rules.rules) if own_role in (rule.roles or [own_role])}
            rows += [(line, GREY) for line in wrapped(precedence(self._rules), size, width)]
            rows += self._reasons(self._rules, own, reading.ball.distance == 0, size, width, max(0, room - len(rows)))
        for place, (text, colour) in enumerate(rows[:room]):
            if text:
                yield Text(CAPTIONS, colour, box.x + margin, 3.6 * margin + _LEADING * size * place, text, size)

    def _learn(self, replay: Replay, side: int, team: RuleSet | None) -> None:
        """Once for a team, so that its roles keep their names from match to match."""
        if team is self._team and side == self._side:
            return
        self._team, self._side, self._rules, self._names, self._groups = team, side, None, {}, {}
        if team is not None:
            measured = mean_places(replay, side) if replay.ticks >= _ENOUGH_TICKS else None
            self._rules = team.genome()
            self._names = name_roles(self._rules, replay.arena, measured)
            self._groups = grouped_sentences(team, replay.arena, self._names, side_sizes(replay.arena)[side])

    def _headline(self, replay: Replay, tick: int, bot: int, fired: int | None, driven: bool) -> str:
        order = replay.order(tick, bot)
        if self._rules is None or driven:
            holds = replay.reading(tick, bot).ball.distance == 0
            return f"{'You' if driven else 'It chose to'} {deed(Rule.giving(order), holds, replay.arena)}."
        if fired is None:
            return "No rule fits, so it waits."
        group = next(group for group in self._groups.values() if fired in group)
        return f"Rule {fired}. {group[fired]}"

    def _reasons(self, rules: Rules, why: dict[int, str], holds: bool, size: int, width: float, room: int) -> list[Row]:
        """The rules in `why`: whole if all fit, or else each by its action, round the one that fired."""
        for whole in (True, False):
            rows: list[Row] = []
            for heading, group in self._groups.items():
                own = [index for index in group if index in why]
                if heading == (WITHOUT if holds else WITH):
                    rows.append((_one_line(f"{heading}: not now", size, width), GREY))
                    continue
                rows += [(_one_line(heading, size, width), TEAM_COLOURS[self._side])] if own else []
                for index in own:
                    colour = YELLOW if why[index] == "fired" else None
                    reason = why[index] if colour or why[index].startswith("fits") else f"not now: {why[index]}"
                    said = group[index] if whole else f"{_verb(rules.rules[index])} \N{EN DASH} {reason}"
                    rows += [(line, colour or WHITE) for line in wrapped(f"{index}. {said}", size, width, "    ")]
                    if whole:
                        rows += [(f"    {line}", colour or GREY) for line in wrapped(reason, size, width - 1.4 * size)]
            if len(rows) <= room:
                break
        fired = next((place for place, row in enumerate(rows) if row[1] == YELLOW), 0)
        first = max(0, min(fired - room // 2, len(rows) - room))
        return rows[first : first + room]


def _verb(rule: Rule) -> str:
    return next((verb for action, verb in _VERBS.items() if rule.actions & action), "Wait")


def _padded(lines: tuple[str, ...], colour: Colour, least: int) -> list[Row]:
    """With a blank row after."""
    return [(line, colour) for line in (*lines, *[""] * (max(0, least - len(lines)) + 1))]


def _senses(replay: Replay, tick: int, bot: int, size: int, width: float) -> list[Row]:
    reading, rows = replay.reading(tick, bot), list[Row]()
    for name, thing in SIGHTINGS.items():
        distance, direction = getattr(reading, name)
        seen = f"{thing.the.removeprefix('the ')}: {metres(distance, replay.arena)}, {bearing(direction)}"
        rows.append((_one_line(seen if distance else thing.if_zero, size, width), thing.colour))
    settled = "not_holding" if reading.ball.distance else "holding"  # such flags go without saying
    truths = [(row, getattr(reading, name)) for name, row in FLAGS.items() if getattr(row, settled) is None]
    clauses = [row.if_true if true else row.if_false for row, true in truths if true is not None]
    if reading.shot_gap:  # the other gauges can be seen on the pitch and the scoreboard
        clauses += gauge_clauses("shot_gap", reading.shot_gap, reading.shot_gap, replay.arena)
    if replay.mirrored[tick] >> replay.line_up[bot][0] & 1:
        clauses.append("its left and right are swapped")
    cues = "; ".join(clauses)
    return rows + _padded(wrapped(cues, size, width), CHALK, _CUE_ROWS)
