"""A series played with the tape running, for `play --record`, `--trace`, `--pairs` and `--stats`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

import numpy as np

from soccer.contests.results import Result, summarise
from soccer.contests.series import warn_of_odd_games
from soccer.formats import files
from soccer.game.arena import Arena
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import save_replay
from soccer.matches.statistics import Style, style
from soccer.matches.traces import PAIRS_COLUMNS, pair_lines, trace_lines
from soccer.teams.program import Entrant
from soccer.workers.fixtures import series


def recorded_series(
    teams: Sequence[Entrant],
    arena: Arena,
    physics: str,
    games: int,
    seed: int,
    swap: bool,
    replay_path: Path | None,
    trace: tuple[Path | None, int],
    pairs_path: Path | None,
) -> tuple[Result, list[Style]]:
    """The same matches as `play`. The replay is the first; `trace` is a path and the least salience to write."""
    match = Match(arena, physics)
    players = [[match.player(team, side) for side in (0, 1)] for team in teams]
    counts = np.zeros((games, 2), match.counts.dtype)
    warn_of_odd_games(arena, games, swap)
    with ExitStack() as stack:

        def opened(path: Path | None) -> TextIO | None:
            if path is None:
                return None
            scratch = stack.enter_context(files.replacing(path))
            return stack.enter_context(scratch.open("w", encoding="utf-8", newline=""))

        trace_file, pairs_file = opened(trace[0]), opened(pairs_path)
        if pairs_file:
            print(",".join(PAIRS_COLUMNS), file=pairs_file)
        for game in range(games):
            _, _, its_seed, side = series(0, 1, seed, [game], swap)[0]
            if not (trace_file or pairs_file or (replay_path and game == 0)):
                match.run((players[side][0], players[1 - side][1]), its_seed)
                counts[game] = match.counts[:: 1 - 2 * side]
                continue
            replay = record(match, teams[side], teams[1 - side], its_seed)
            counts[game] = match.counts[:: 1 - 2 * side]
            if game == 0 and replay_path:
                save_replay(replay, replay_path)
            if trace_file:
                trace_file.writelines(f"{line}\n" for line in trace_lines(replay, game, trace[1]))
            if pairs_file:
                pairs_file.writelines(f"{line}\n" for line in pair_lines(replay, game, side))
    return summarise(counts["goals"], arena, swap), [style([counts]), style([counts[:, ::-1]])]
