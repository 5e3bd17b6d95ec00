"""The figures of a team's style: what each is called, the coach's words for it, and how it is counted."""

import math
from typing import Any, NamedTuple

import numpy as np

from soccer.analysis.footage import THEM, US, Footage
from soccer.game.events import NOBODY, PASS_CUT_OUT, SHOT_CLOCK, TACKLE
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Array
from soccer.teams.rules.text.places import KEEPER

BUILDING, DEFENDING, SCORING, CONCEDING = "With the ball", "Without the ball", "In front of goal", "When it concedes"
SHARE, LENGTH, NUMBER = "share", "m", "number"
BREAK_SECONDS = 3
CLOSE, NEAR = 4, 7  # bot radii: from the opponent that a bot marks; from the ball, for a bot to be off it
_FEWEST = 16  # events behind a figure
_A_MATCH = "goals", "shots", "conceded"  # these stand on any number of matches


class Words(NamedTuple):
    """They follow "it". However unusual a figure is, it must also reach `bound` to deserve them."""

    words: str
    bound: float | None = None


class Trait(NamedTuple):
    topic: str
    unit: str
    label: str
    evidence: str  # the figure takes the place of `{}`
    high: Words | None
    low: Words | None = None
    kin: str = ""  # a paragraph has only one of those that share this


# Of figures that are very unusual, the earlier here is said first.
# fmt: off
TRAITS = {
    "passes_a_spell": Trait(BUILDING, NUMBER, "completed passes a possession", "{} passes a possession",
        Words("strings passes together", 2), Words("hardly passes", 0.5), "patience"),
    "keeper_passes": Trait(BUILDING, SHARE, "passes to or from the keeper", "{} of its passes go to or from the keeper",
        Words("builds through its keeper", 0.2), Words("bypasses its keeper", 0.08)),
    "forward_share": Trait(BUILDING, SHARE, "completed passes that go forward", "{} of its passes go forward",
        Words("plays direct", 0.7), Words("often passes back", 0.55)),
    "possession": Trait(BUILDING, SHARE, "possession", "it has the ball {} of the time",
        Words("keeps possession", 0.55), Words("gives up possession", 0.42), "patience"),
    "run_gain": Trait(BUILDING, LENGTH, "ground gained before a kick", "{} gained before each kick",
        Words("runs at the defence"), Words("lets the ball do the running")),
    "pass_length": Trait(BUILDING, LENGTH, "length of a completed pass", "{} a pass",
        Words("plays long passes"), Words("plays short passes")),
    "completion": Trait(BUILDING, SHARE, "passes that arrive", "{} of its passes arrive",
        Words("seldom wastes a pass", 0.85), Words("risks its passes", 0.7)),
    "width": Trait(BUILDING, LENGTH, "width in attack", "{} from wing to wing",
        Words("stretches the pitch"), Words("attacks on a narrow front")),
    "bots_forward": Trait(BUILDING, NUMBER, "bots in the far half in attack", "{} bots in the far half",
        Words("throws bots forward"), Words("holds bots back")),
    "clock_losses": Trait(BUILDING, SHARE, "possessions lost to the shot clock", "{} of possessions end that way",
        Words("runs out the shot clock", 0.05)),
    "marking": Trait(DEFENDING, SHARE, "opponents off the ball who are marked", "{} of opponents off the ball",
        Words("marks man to man", 0.45), Words("seldom marks", 0.25)),
    "won_high": Trait(DEFENDING, SHARE, "balls won in the far half", "{} of the balls it wins are in the far half",
        Words("presses high", 0.3), Words("waits in its own half", 0.2), "height"),
    "empty_net": Trait(DEFENDING, SHARE, "time with nobody at its net", "nobody is there {} of the time",
        Words("leaves its net empty", 0.4)),
    "line": Trait(DEFENDING, LENGTH, "last bot but one from its net", "its last bot but one is {} from its net",
        Words("holds a high line"), Words("sits deep"), "height"),
    "behind_ball": Trait(DEFENDING, NUMBER, "bots behind the ball", "{} bots behind the ball",
        Words("packs its defence"), Words("leaves bots upfield")),
    "pressure": Trait(DEFENDING, LENGTH, "nearest bot to their holder", "its nearest bot is {} from the holder",
        Words("stands off"), Words("closes down")),
    "defence_spread": Trait(DEFENDING, LENGTH, "spread in defence", "its bots are {} from their centre",
        Words("spreads itself thin"), Words("bunches together")),
    "tackles": Trait(DEFENDING, SHARE, "balls won in a tackle", "{} of the balls it wins",
        Words("lives on the tackle", 0.3), None, "winning"),
    "cut_outs": Trait(DEFENDING, SHARE, "balls won by cutting out a pass", "{} of the balls it wins",
        Words("cuts out passes", 0.25), None, "winning"),
    "goals": Trait(SCORING, NUMBER, "goals a match", "", None),
    "top_scorer": Trait(SCORING, SHARE, "goals by its top scorer", "{scorer} gets {} of its goals",
        Words("relies on one scorer", 0.65), Words("shares the goals round", 0.45)),
    "shot_distance": Trait(SCORING, LENGTH, "distance of a shot", "{} from the net",
        Words("shoots from far"), Words("works the ball in close")),
    "break_goals": Trait(SCORING, SHARE, f"goals within {BREAK_SECONDS} s of winning the ball",
        f"{{}} of its goals come within {BREAK_SECONDS} s of winning the ball",
        Words("strikes on the break", 0.3)),
    "solo_goals": Trait(SCORING, SHARE, "goals without a pass", "{} of its goals come without a pass",
        Words("goes it alone", 0.5), Words("scores from passing moves", 0.05), "patience"),
    "shots": Trait(SCORING, NUMBER, "shots a match", "{} shots a match",
        Words("shoots often"), Words("seldom shoots"), "shooting"),
    "conversion": Trait(SCORING, SHARE, "shots that score", "{} of its shots score",
        Words("takes its chances", 0.3), Words("wastes its shots", 0.2), "shooting"),
    "rebound_goals": Trait(SCORING, SHARE, "goals from a second shot", "{} of its goals come from a second shot",
        Words("follows up its shots", 0.2)),
    "conceded": Trait(CONCEDING, NUMBER, "goals conceded a match", "", None),
    "own_goals": Trait(CONCEDING, SHARE, "own goals", "{} of goals against", Words("scores own goals", 0.15)),
    "break_conceded": Trait(CONCEDING, SHARE, f"conceded within {BREAK_SECONDS} s of losing the ball",
        f"{{}} of goals against come within {BREAK_SECONDS} s of losing the ball",
        Words("is caught on the break", 0.3)),
    "lost_deep": Trait(CONCEDING, SHARE, "conceded after losing the ball in its half",
        "{} of goals against start there", Words("is robbed in its own half", 0.3)),
    "let_in": Trait(CONCEDING, SHARE, "shots against that score", "{} of shots against it score",
        Words("gives up easy chances", 0.35)),
    "passed_through": Trait(CONCEDING, SHARE, "conceded to three passes or more",
        "{} of goals against follow three passes or more", Words("is picked apart by passing", 0.35)),
    "conceded_distance": Trait(CONCEDING, LENGTH, "distance of a goal against", "goals against are shot from {}",
        Words("is beaten from far"), Words("is beaten from close in")),
}
# fmt: on


class Count(NamedTuple):
    value: float
    error: float  # standard


def top_scorer(seen: Footage) -> int:
    goals = seen.goals[(seen.goals["side"] == US) & (seen.goals["role"] != NOBODY)]
    return int(np.bincount(goals["role"], minlength=1).argmax())


def count_traits(seen: Footage) -> dict[str, Count]:
    """Lengths are in metres. One is left out if it means nothing here, or rests on too few events."""
    counts = {}
    for name, (totals, numbers) in (_from_frames(seen) | _from_events(seen)).items():
        if numbers.sum() >= (1 if name in _A_MATCH else _FEWEST):
            mean, scale = totals.sum() / numbers.sum(), seen.arena.unit if TRAITS[name].unit == LENGTH else 1
            error = math.sqrt(((totals - mean * numbers) ** 2).sum()) / numbers.sum()  # matches are the samples
            counts[name] = Count(float(mean * scale), float(error * scale))
    return {name: counts[name] for name in TRAITS if name in counts}


def _from_frames(seen: Footage) -> dict[str, tuple[Array, Array]]:
    """For each figure, its total and the number of cases, by match."""
    attack, defence, radius, length = (
        seen.owner == US,
        seen.owner == THEM,
        seen.arena.bots.radius,
        seen.arena.pitch.length,
    )
    ours, theirs, ball = (p[..., 0] + 1j * p[..., 1] for p in (seen.ours, seen.theirs, seen.ball[:, :, None]))

    def during(when: Array, values: Array) -> tuple[Array, Array]:
        return (values * when).sum(axis=1, dtype=float), when.sum(axis=1)

    found = {
        "possession": during(attack | defence, attack),
        "empty_net": during(defence, np.abs(ours + 0.5j * length).min(axis=2) > KEEPER * length),
    }
    holder = np.take_along_axis(theirs, np.maximum(seen.holder - ours.shape[2], 0)[..., None], axis=2)
    found["pressure"] = during(seen.holder >= ours.shape[2], np.abs(ours - holder).min(axis=2))
    if ours.shape[2] == 1:
        return found
    found |= {
        "width": during(attack, np.ptp(ours.real, axis=2)),
        "bots_forward": during(attack, (ours.imag > 0).sum(axis=2)),
        "line": during(defence, np.sort(ours.imag, axis=2)[..., 1] + length / 2),
        "behind_ball": during(defence, (ours.imag < ball.imag).sum(axis=2)),
        "defence_spread": during(defence, np.abs(ours - ours.mean(axis=2, keepdims=True)).mean(axis=2)),
    }
    free = (
        defence[..., None]
        & (np.abs(theirs - ball) > NEAR * radius)
        & (np.abs(theirs - 0.5j * length) > KEEPER * length)
    )
    marked = np.any([np.abs(theirs - ours[..., [role]]) < CLOSE * radius for role in range(ours.shape[2])], axis=0)
    return found | {"marking": ((marked & free).sum(axis=(1, 2)), free.sum(axis=(1, 2)))}


def _from_events(seen: Footage) -> dict[str, tuple[Array, Array]]:
    matches, size, half = len(seen.games), seen.ours.shape[2], seen.arena.pitch.length / 2

    def mean(rows: Array, values: Any) -> tuple[Array, Array]:
        return np.bincount(rows["match"], values, matches), np.bincount(rows["match"], minlength=matches)

    def a_match(rows: Array) -> tuple[Array, Array]:
        return np.bincount(rows["match"], minlength=matches), np.ones(matches)

    def on_the_break(goals: Array) -> Array:
        quick: Array = (goals["won_by"] != NOBODY) & (
            goals["tick"] - goals["began"] <= BREAK_SECONDS * TICKS_PER_SECOND
        )
        return quick

    tables = seen.passes, seen.shots, seen.runs, seen.spells, seen.goals
    passes, shots, runs, spells, goals = (table[table["side"] == US] for table in tables)
    faced, against = (table[table["side"] == THEM] for table in (seen.shots, seen.goals))
    done, won, shot_in = (
        passes[passes["receiver"] != NOBODY],
        spells[spells["won_by"] != NOBODY],
        faced[faced["scored"] > 0],
    )
    credited = goals[goals["role"] != NOBODY]
    found = {
        "won_high": mean(won, won["y"] > 0),
        "cut_outs": mean(won, won["won_by"] == PASS_CUT_OUT),
        "goals": a_match(goals),
        "shots": a_match(shots),
        "shot_distance": mean(shots, np.hypot(shots["x"], shots["y"] - half)),
        "conversion": mean(shots, shots["scored"]),
        "break_goals": mean(goals, on_the_break(goals)),
        "rebound_goals": mean(goals, goals["rebound"]),
        "conceded": a_match(against),
        "break_conceded": mean(against, on_the_break(against)),
        "lost_deep": mean(against, (against["won_by"] != NOBODY) & (against["from_y"] < 0)),
        "passed_through": mean(against, against["passes"] >= 3),
        "conceded_distance": mean(shot_in, np.hypot(shot_in["x"], shot_in["y"] + half)),
        "let_in": mean(faced, faced["scored"]),
        "own_goals": mean(against, against["role"] == NOBODY),
    }
    if seen.arena.match.shot_clock:
        found["clock_losses"] = mean(spells, spells["lost_by"] == SHOT_CLOCK)
    if not seen.arena.pushing:
        found |= {"run_gain": mean(runs, runs["gain"]), "tackles": mean(won, won["won_by"] == TACKLE)}
    if size > 1:
        found |= {
            "passes_a_spell": mean(spells, spells["passes"]),
            "pass_length": mean(done, np.hypot(done["to_x"] - done["x"], done["to_y"] - done["y"])),
            "forward_share": mean(done, done["to_y"] > done["y"]),
            "completion": mean(passes, passes["receiver"] != NOBODY),
            "top_scorer": mean(credited, credited["role"] == top_scorer(seen)),
            "solo_goals": mean(credited, credited["passes"] == 0),
        }
    depths = seen.ours[..., 1].mean(axis=(0, 1)) + half
    if size > 2 and depths.min() < KEEPER * 2 * half:
        found["keeper_passes"] = mean(done, (done["role"] == depths.argmin()) | (done["receiver"] == depths.argmin()))
    return found
