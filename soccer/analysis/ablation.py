"""What explaining and pruning share: a rule set, and the field of opponents that it is measured against."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from soccer.contests.series import play_against
from soccer.game.arena import Arena, side_sizes
from soccer.game.vocabulary import mapped_role
from soccer.jit import Array, derive_seed
from soccer.matches.sampling import decisions
from soccer.teams.built_in import scripted_teams
from soccer.teams.program import Entrant
from soccer.teams.rules.matcher import Rules
from soccer.workers.pool import Workers


class Ablation:
    """Half the field is the team itself: a strong team beats the scripted teams even with a rule missing.

    Any `rivals` share that half with it. A team to play `against` is the whole field.
    """

    def __init__(
        self,
        team: Rules,
        arena: Arena,
        workers: Workers,
        seed: int,
        against: Entrant | None = None,
        rivals: Sequence[Entrant] = (),
    ) -> None:
        self.team, self.arena, self.workers, self.seed = team, arena, workers, seed
        self.against, self.scripted = against, list(scripted_teams(arena))
        self.strong: list[Entrant] = [team, *rivals]
        self.field = [member for pair in zip(self.scripted, itertools.cycle(self.strong)) for member in pair]
        if against is not None:
            self.field = [against]

    def goals(self, teams: Sequence[Rules], games: int, purpose: str) -> Array:
        """By team and game: about `games` games each against the field, the same seeds for all."""
        if self.against is not None:
            return play_against(self.workers, self.arena, teams, self.field, games, self.seed)[:, 0]
        each = max(2, 2 * round(games / len(self.field) / 2))
        seed = derive_seed(purpose, self.seed)
        scripted = play_against(self.workers, self.arena, teams, self.scripted, each, seed)
        each = 2 * math.ceil(each * len(self.scripted) / len(self.strong) / 2)
        strong = play_against(self.workers, self.arena, teams, self.strong, each, seed)
        return np.concatenate([part.reshape(len(teams), -1, 2) for part in (scripted, strong)], axis=1)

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
