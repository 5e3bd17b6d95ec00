"""A scout's report on one team: how strong it is, how it plays, and its typical goals."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from soccer.analysis import paragraph
from soccer.analysis.ablation import Ablation
from soccer.analysis.field import FEWEST, Field
from soccer.analysis.footage import US, Footage
from soccer.analysis.paragraph import Clause, Figure
from soccer.analysis.situations import RulesInPlay, rules_in_play
from soccer.analysis.traits import SCORING, count_traits, top_scorer
from soccer.formats.errors import printable
from soccer.game.events import NOBODY
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.matches.replay import Replay
from soccer.runs.benchmark import Benchmark
from soccer.teams.interface import Contestant
from soccer.teams.python.team import any_in_python
from soccer.teams.references import as_genome
from soccer.teams.rules.text.amounts import listed
from soccer.teams.rules.text.places import role_names

WATCHED, MOST_WATCHED = 256, 4096  # matches
_SCORED, _WITHOUT_A_RULE = 16, 1.5  # games, for each that is watched
_A_PAIRING = 64  # games: with fewer, the worst pairing is mostly luck
_CLIP_SECONDS = 4, 10  # at least, at most


@dataclass(frozen=True, eq=False)
class Scouting:
    """What `scout` returns. `result` is its score against the field, and `figures` has each by name."""

    name: str
    headline: str
    result: Benchmark = field(repr=False)
    figures: dict[str, Figure] = field(repr=False)
    clauses: list[Clause] = field(repr=False)
    roles: list[str] = field(repr=False)  # each bot's name
    rules: RulesInPlay | None = field(repr=False)
    team: Contestant = field(repr=False)
    against: str = field(repr=False)
    peers: str = field(repr=False)
    seen: Footage = field(repr=False)

    @property
    def topics(self) -> dict[str, list[Clause]]:
        return paragraph.by_topic(self.clauses)

    @property
    def record(self) -> str:
        """The paragraph's last sentence."""
        figures, (name, score) = self.figures, self.result.worst
        words = "" if self.clauses else f"Nothing that was counted sets it apart from {self.peers}. "
        words += f"It scores {figures['goals'].spelt()} a match"
        if "top_scorer" in figures and SCORING not in self.topics:
            words += f", {figures['top_scorer'].spelt()} of them by {_scorer(self.seen, self.roles)},"
        words += f" and concedes {figures['conceded'].spelt()}"
        if 1 < len(self.result.scores) <= self.result.games / _A_PAIRING:
            words += f"; it fares worst against {printable(name)} ({score:.2f})"
        return f"{words}."

    @property
    def paragraph(self) -> str:
        said = (
            f"{topic} it {listed(f'{clause.words} ({clause.evidence})' for clause in clauses)}."
            for topic, clauses in self.topics.items()
        )
        return " ".join([*said, self.record])

    def to_dict(self) -> dict[str, Any]:
        """The fields of `scout --json`."""
        figures = {
            name: {
                "label": one.trait.label,
                "unit": one.trait.unit,
                "value": one.value,
                "margin": one.margin,
                "usual": one.usual,
            }
            for name, one in self.figures.items()
        }
        rules = self.rules and {
            key: value for key, value in asdict(self.rules).items() if key in ("uses", "gaps", "key")
        }
        words = {"headline": self.headline, "paragraph": self.paragraph, "clauses": [c._asdict() for c in self.clauses]}
        played = {"against": self.against, **asdict(self.result), "watched": len(self.seen.games)}
        return {"name": self.name, **played, **words, "roles": self.roles, "figures": figures, "rules": rules}

    def typical_goal(self, side: int) -> tuple[str, Replay] | None:
        """The one nearest the median in where and how the move began and ended. Its own is by its top scorer."""
        goals = self.seen.goals[self.seen.goals["side"] == side]
        if not len(goals):
            return None
        own = goals["role"] == NOBODY
        goals = goals[own if own.mean() > 0.5 else goals["role"] == top_scorer(self.seen) if side == US else ~own]
        parts = np.abs(goals["x"]), goals["y"], goals["from_y"], goals["passes"], goals["tick"] - goals["began"]
        moves = np.nan_to_num(np.column_stack(parts))  # a goal without a shot then lies far from the rest
        goal = goals[(np.abs(moves - np.median(moves, axis=0)) / (moves.std(axis=0) + 1e-9)).sum(axis=1).argmin()]
        least, most = (seconds * TICKS_PER_SECOND for seconds in _CLIP_SECONDS)
        same = self.seen.goals[(self.seen.goals["match"] == goal["match"]) & (self.seen.goals["tick"] < goal["tick"])]
        first = goal["tick"] - np.clip(goal["tick"] - goal["began"] + TICKS_PER_SECOND, least, most)
        clip = self.seen.clip(int(goal["match"]), int(max(first, *same["tick"] + 1, 0)), int(goal["tick"]))
        return (self._told(goal), clip) if clip else None

    def _told(self, goal: Any) -> str:
        if goal["role"] == NOBODY:
            return "An own goal, as most are."
        ours, arena = goal["side"] == US, self.seen.arena
        who = self.roles[goal["role"]] if ours else f"Their bot {goal['role']}"
        far = np.hypot(goal["x"], goal["y"] - (0.5 - goal["side"]) * arena.pitch.length) * arena.unit
        passes = {0: "no pass", 1: "one pass"}.get(goal["passes"], f"{goal['passes']} passes")
        move = f"{passes} in {(goal['tick'] - goal['began']) / TICKS_PER_SECOND:.1f}\N{NO-BREAK SPACE}s of possession"
        return f"{who} scores{'' if np.isnan(far) else f' from {far:.2g} m'}, after {move}."


def _scorer(seen: Footage, roles: list[str]) -> str:
    name = roles[top_scorer(seen)].lower()
    return name if name[-1].isdigit() else f"its {name}"


def figures_of(seen: Footage, field: Field) -> dict[str, Figure]:
    return paragraph.beside_the_usual(count_traits(seen), field.usual, field.arena)


def describe(team: Contestant, seen: Footage, result: Benchmark, field: Field, ablated: int = 0) -> Scouting:
    """`ablated` games are played without each of its rules."""
    figures, size = figures_of(seen, field), seen.ours.shape[2]
    placed = role_names(dict(enumerate(seen.ours.mean(axis=(0, 1), dtype=float).tolist())), field.arena)
    given = dict(enumerate(printable(name[:1].upper() + name[1:]) for name in team.role_names(size)))
    roles, rules = [given.get(bot) or placed[bot] for bot in range(size)], None
    if team.rule_set:
        only = as_genome(field.opponents[0]) if len(field.opponents) == 1 else None
        ablation = Ablation(team.rule_set.genome(), field.arena, field.workers, field.seed, only)
        rules = rules_in_play(team.rule_set, seen, roles, ablation, ablated)
    clauses = paragraph.clauses(figures, _scorer(seen, roles))
    headline = paragraph.headline(clauses)
    return Scouting(
        team.name, headline, result, figures, clauses, roles, rules, team, field.name, field.peers_name, seen
    )


def scout(team: Contestant, field: Field, watched: int | None = None, ablate: bool = True) -> Scouting:
    """Python teams are slow, so with one there are fewer games."""
    slow = any_in_python([team, *field.opponents])
    watched = watched or field.affordable(WATCHED / (8 if slow else 1))
    [result] = field.scores([as_genome(team)], watched if slow else max(FEWEST, _SCORED * watched))
    return describe(team, field.track(team, watched), result, field, ablate * 2 * round(_WITHOUT_A_RULE * watched / 2))
