"""What the selected bot saw, drawn on the pitch. Lanes are open or closed as the recorded cues had them."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from soccer.game.arena import side_sizes
from soccer.game.events import NOBODY
from soccer.game.senses import SIGHTINGS
from soccer.game.skills.cues import SHOT_LINES
from soccer.game.skills.tactics import pulled
from soccer.game.vocabulary import packed
from soccer.matches.replay import Replay
from soccer.show import scene
from soccer.show.colours import CLOSED, NIGHT, OPEN, WHITE, YELLOW, faded
from soccer.show.scene import BOTS, NUMBERS, UNDER, Stage
from soccer.show.shapes import Box, Disc, Line, Point, Ring, Shape, Text, Triangle
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.text.places import spot_place


def sight(stage: Stage, replay: Replay, time: float, bot: int) -> Iterator[Shape]:
    arena, em, tick = stage.arena, stage.em, min(int(time), replay.ticks - 1)
    ball, bots = scene.positions(replay, time)
    places, radius = [stage.at(*place) for place in bots.tolist()], arena.bots.radius * stage.scale
    centre, side, reading = places[bot], replay.line_up[bot][0], replay.reading(tick, bot)
    facing, across, holds = 1 - 2 * side, int(replay.across(side)[tick]), replay.holder[tick] == bot
    yield Ring(UNDER, YELLOW, *centre, 1.5 * radius, em / 7)
    yield Ring(UNDER, faded(WHITE, 0.3), *centre, arena.sensors.range * stage.scale, em / 12)
    yield Ring(UNDER, faded(WHITE, 0.15), *centre, arena.sensors.wall_range * stage.scale, em / 12)
    for name, thing in SIGHTINGS.items():
        distance, direction = getattr(reading, name)
        end = scene.offset(centre, direction * facing * across + 180 * side, distance * stage.scale)
        yield Line(UNDER, faded(thing.colour, 0.5 if distance else 0), *centre, *end, em / 14)
        yield Disc(UNDER, faded(thing.colour, 1 if distance else 0), *end, em / 5)
    # Circles and lines end at the touchlines: the scoreboard and the timeline lie on these covers.
    top, bottom = (stage.at(edge * arena.pitch.width / 2, 0)[1] + edge * em / 9 for edge in (-1, 1))
    yield Box(BOTS, NIGHT, 0, 0, stage.width, top)
    yield Box(BOTS, NIGHT, 0, bottom, stage.width, stage.height - bottom)

    if holds and reading.shot_open is not None:
        half, line = arena.pitch.goal_width / 2, facing * arena.pitch.length / 2
        corners = centre, stage.at(-SHOT_LINES * half, line), stage.at(SHOT_LINES * half, line)
        yield Triangle(UNDER, faded(OPEN if reading.shot_open else CLOSED, 0.35), corners)
    friends = [other for other, (its_side, _) in enumerate(replay.line_up) if its_side == side and other != bot]
    friend = int(replay.open_friend[tick]) if holds else NOBODY
    for receiver in friends if holds else [bot]:
        if (is_open := replay.reading(tick, receiver).pass_open) is not None:
            is_open |= receiver == friend  # the holder looks from itself, its friends from the ball
            lane = *stage.at(*ball.tolist()), *places[receiver]
            yield Line(UNDER, faded(OPEN if is_open else CLOSED, 0.7), *lane, em / 4)
    if friend != NOBODY:
        yield Ring(UNDER, OPEN, *places[friend], 1.6 * radius, em / 5)
        yield _label(stage, "best pass", places[friend], radius)._replace(colour=OPEN)
    if (order := replay.order(tick, bot)).spot is not None:
        rule, (ball_x, ball_y) = Rule.giving(order), ball.tolist()
        x, y = spot_place(rule.spot, arena, (ball_x * across, ball_y * facing))
        game = _world(replay, bots.tolist())
        x, y = stage.at(*pulled(game, side, True, packed(rule.skill("pulls")), x * across, y * facing, ball_x, ball_y))
        yield Line(UNDER, YELLOW, *centre, x, y, em / 8)
        for lean in (-radius, radius):
            yield Line(UNDER, YELLOW, x - radius, y - lean, x + radius, y + lean, em / 6)
        yield _label(stage, "its spot", (x, y), radius)


def _world(replay: Replay, bots: list[list[float]]) -> Any:
    """As much of a `Game` as pulls look at, free of noise."""
    arena, (home, away) = replay.arena, side_sizes(replay.arena)
    return SimpleNamespace(
        params=SimpleNamespace(firsts=(0, home, home + away), bot_radius=arena.bots.radius),
        pitch=SimpleNamespace(half_length=arena.pitch.length / 2, half_width=arena.pitch.width / 2),
        model=[SimpleNamespace(x=x, y=y) for x, y in bots],
    )


def _label(stage: Stage, text: str, place: Point, radius: float) -> Text:
    """On the side nearer the middle of the pitch."""
    gap = (1.7 * radius + 0.6 * stage.em) * (1 if place[1] < stage.centre[1] else -1)
    return Text(NUMBERS, YELLOW, place[0], place[1] + gap, text, round(0.85 * stage.em), "center")
