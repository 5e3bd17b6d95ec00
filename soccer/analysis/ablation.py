"""What explaining and pruning share: a rule set, and the field of opponents that it is measured against."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from soccer.contests.series import play_against
from soccer.game.arena import Arena, side_sizes
from soccer.game.vocabulary import mapped_role
from soccer.jit import Array, derive_seed, match_seed
from soccer.matches.sampling import decisions
from soccer.search.racing import for_each
from soccer.teams.built_in import scripted_teams, sparring_teams
from soccer.teams.program import Entrant
from soccer.teams.references import as_genome
from soccer.teams.rules.matcher import Rules
from soccer.workers.fixtures import count_fixtures, goals_in
from soccer.workers.pool import Workers


class Ablation:
    """The field is the arena's default opponents and the team itself. A team to play `against` is the whole field.

    A strong team beats the scripted ones even with a rule missing, so without sparring teams it is half of its field.
    """

    def __init__(self, team: Rules, arena: Arena, workers: Workers, seed: int, against: Entrant | None = None) -> None:
        self.team, self.arena, self.workers, self.seed, self.against = team, arena, workers, seed, against
        scripted, sparring = (list(map(as_genome, teams(arena))) for teams in (scripted_teams, sparring_teams))
        strong = [team, *sparring] if sparring else [team] * len(scripted)
        mixed = (member for pair in itertools.zip_longest(scripted, strong) for member in pair if member is not None)
        self.field: list[Entrant] = list(mixed) if against is None else [against]

    def goals(self, teams: Sequence[Rules], games: int, purpose: str) -> Array:
        """By team and game: about `games` games each against the field, the same seeds for all."""
        if self.against is not None:
            return play_against(self.workers, self.arena, teams, self.field, games, self.seed)[:, 0]
        each, seed = max(1, round(games / len(self.field) / 2)), derive_seed(purpose, self.seed)
        seeds = [match_seed(seed, number) for number in range(len(self.field) * each)]
        shared = [(0, len(teams) + n // each, own, side) for n, own in enumerate(seeds) for side in (0, 1)]
        counts = count_fixtures(
            self.workers, self.arena, [*teams, *self.field], for_each(len(teams), np.array(shared)), False
        )
        return goals_in(counts).reshape(len(teams), -1, 2)

    def decisions(self, matches: int) -> tuple[Array, Array]:
        """Its readings, with roles as the match numbers them, and its orders."""
        opponents = (self.field[number // 2 % len(self.field)] for number in range(matches))
        games = ((self.team, other, derive_seed("study", self.seed, n)) for n, other in enumerate(opponents))
        return decisions(self.arena, games, every=math.ceil(self.arena.match.seconds / 60))  # bounds the memory

    def own_roles(self, readings: Array) -> Array:
        """The readings with roles as the rules number them."""
        size, mapped = max(side_sizes(self.arena)), readings.copy()
        mapped["role"] = np.array([mapped_role(role, size, self.team.team_size) for role in range(size)])[
            readings["role"]
        ]
        return mapped
