"""What holds at every tick of every match."""

import functools
from collections.abc import Iterator
from random import Random

import numpy as np
from pydantic import ValidationError

from soccer.formats import documents, limits
from soccer.game.arena import Arena, boxes, side_sizes
from soccer.game.events import GOAL
from soccer.game.senses import BALL
from soccer.game.sides import MOST_EVENTS
from soccer.jit.records import Array
from soccer.matches.lanes import PHYSICS
from soccer.matches.match import Match
from soccer.search.rules.classic import ClassicRepresentation
from soccer.search.rules.representation import RuleRepresentation
from soccer.teams.built_in import BUILT_IN
from soccer.teams.kinds import KINDS
from soccer.teams.program import Entrant
from soccer.teams.references import entrant

_built_in = functools.cache(entrant)


def random_arena(rng: Random) -> Arena:
    """Short matches, since kick-offs and crowds are where things go wrong."""
    while True:
        length, width, radius = rng.uniform(30, 200), rng.uniform(20, 120), rng.uniform(0.6, 4)
        ball, noise = radius * rng.uniform(0.1, 1), rng.choice((0, 0, 0.3))
        blocks = [
            {"x": rng.uniform(-width, width) / 2, "y": rng.uniform(-length, length) / 2}
            | {"width": rng.choice((0.1, 3, 15)), "length": rng.choice((0.1, 3, 15))}
            for _ in range(rng.choice((0, 0, 2, 8)))
        ]
        tables = {
            "pitch": {
                "length": length,
                "width": width,
                "goal_width": width * rng.random(),
                "corner": rng.choice((0, 6)),
            },
            "teams": {"size": rng.choice((1, 2, 3, 3, 5, 11)), "away_size": rng.choice((None, None, 1, 4))},
            "sensors": {"range": rng.choice((1, 30, 50, 1000)), "wall_range": rng.choice((1, 20, 1000))},
            "match": {"seconds": rng.choice((3, 10, 20)), "stuck_seconds": rng.choice((1, 5))},
            "bots": {"radius": radius, "speed": radius * rng.choice((3, 6, 6, 20))}
            | {"acceleration": rng.choice((10, 40, 5000)), "reach": (radius + ball) * rng.uniform(1.01, 2)},
            "ball": {"radius": ball, "drag": rng.choice((0.001, 0.15, 0.9)), "bounce": rng.choice((0, 0.7, 1))},
            "kicks": {"shot_speed": rng.choice((5, 110, 10_000)), "shot_windup": rng.choice((0, 0.7))},
            "tackles": {"reach": radius * rng.uniform(2.01, 4), "grace": rng.choice((0, 0.8))},
            "noise": {"distance": noise, "direction": 100 * noise, "net_distance": noise},
            "start": {"jitter": rng.choice((0, 4, 100)), "kick_off": rng.choice((None, "conceder"))},
            "keeper": rng.choice((None, {"area": length / 4, "reach": 5 * radius})),
            "pushing": rng.choice((None, None, {"ball_mass": rng.choice((0.01, 1)), "ramp": rng.choice((0, 5))})),
            "wheels": rng.choice((None, None, {}, {"track": 0.05, "grip": 10_000})),
            "variation": rng.choice((None, None, {"delay": (0, 0.5), "bot_bounce": (0, 1), "ball_drag": (0.001, 0.9)})),
            "blocks": blocks,
        }
        try:
            return Arena.model_validate(tables)
        except ValidationError:
            continue


def check_arena(matches: int, seed: int) -> list[str]:
    rng, faults = Random(seed), []
    match = Match(arena := random_arena(rng), PHYSICS[seed % 2])
    representation = rng.choice((RuleRepresentation(arena, 30, 0.5, full=True), ClassicRepresentation(arena, 30, 0.5)))
    drawn = representation.to_file(representation.mutate(representation.draw(rng), rng, None), "drawn", None)
    if documents.load_text(documents.to_json(drawn), "drawn.json", KINDS, "a team") != drawn:
        faults.append(f"arena {seed}: export then load changed a team")
    teams: list[Entrant] = [drawn, *(_built_in(name) for name in rng.sample(sorted(BUILT_IN), 3))]
    players, tape = [[match.player(team, side) for team in teams] for side in (0, 1)], match.new_tape()
    for number in range(matches):
        match.run([rng.choice(side) for side in players], number, tape)
        faults += [f"arena {seed}, match {number}: {fault}" for fault in _broken(arena, tape)]
    return faults


def _broken(arena: Arena, tape: Array) -> Iterator[str]:
    sizes, ball = side_sizes(arena), tape["ball"]
    bots = tape["bots"][:, : sum(sizes)]
    for name, things in (("the ball", ball), ("a bot", bots)):
        x, y = things["x"], things["y"]
        if not np.isfinite(x + y + things["vx"] + things["vy"]).all():
            yield f"{name} is not finite"
        across, along = arena.pitch.width / 2 - abs(x), arena.pitch.length / 2 - abs(y)
        if min(across.min(), along.min(), (across + along).min() - arena.pitch.corner) < 0:
            yield f"{name} left the pitch"
        if any(((abs(x - b.x) < b.half_width) & (abs(y - b.y) < b.half_length)).any() for b in boxes(arena)):
            yield f"{name} is inside a block"
    readings = tape["sides"]["readings"]
    distance, direction = (
        np.concatenate([readings[part][:, side, :size] for side, size in enumerate(sizes)], axis=1)
        for part in ("distance", "direction")
    )
    if not np.array_equal(distance[..., BALL] == 0, ball["holder"][:, None] == np.arange(sum(sizes))):
        yield "the bots that read the ball as held are not exactly its holder"
    furthest = [arena.sensors.range, arena.sensors.range, arena.sensors.wall_range, *[limits.DISTANCE] * 3]
    if (distance < [0, 0, 0, 1, 1, 0]).any() or (distance > furthest).any():
        yield "a distance is out of range"
    if direction.min() < 0 or direction.max() > 359 or direction[distance == 0].any():
        yield "a direction is out of range"
    calls = tape["log"]["events"][np.arange(MOST_EVENTS) < tape["log"]["count"][:, None]]
    if np.bincount(calls["side"][calls["kind"] == GOAL], minlength=2).tolist() != tape["goals"][-1].tolist():
        yield "the goals differ from the goal events"
