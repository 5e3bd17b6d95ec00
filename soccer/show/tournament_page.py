"""What `tournament --out` writes: a page that needs nothing else, the standings as CSV, and the final's replays."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from soccer.contests.classroom import AWARDED_GOALS, MOST_FORFEITS, Contest, Leg
from soccer.contests.entries import STANDINGS_FILE
from soccer.contests.standings import standings, standings_csv, unplaced
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.formats.outputs import check_outputs, same_file
from soccer.game.arena import Arena
from soccer.matches.replay_file import save_replay
from soccer.show import pages
from soccer.show.player import playable
from soccer.teams.program import TeamFile
from soccer.teams.rules.outline import grouped_sentences, precedence
from soccer.teams.rules.schema import RuleSet
from soccer.teams.switcher import Switcher

PAGE_FILE, _REPLAY_FILES = "index.html", ("final-1.replay", "final-2.replay")


def check_results(folder: Path, entries: Iterable[Path], class_folders: Iterable[Path]) -> None:
    """Refuse a folder that cannot be written, or where results would replace or join what was handed in."""
    inputs, real = [path for path in entries if files.exists(path)], Path(os.path.realpath(folder))
    for path in (*class_folders, *inputs):
        if same_file(folder, path) or (path in inputs and path.resolve() in real.parents):
            raise SoccerError(f"--out {folder}: {path} is an input; give the results a folder of their own")
    inputs += [file for path in inputs if path.is_dir() for file in path.glob("*")]
    for name in (PAGE_FILE, STANDINGS_FILE, *_REPLAY_FILES):
        check_outputs({"--out": folder / name}, inputs)


def write_results(folder: Path, contest: Contest, final: Sequence[Leg]) -> None:
    files.write(folder / STANDINGS_FILE, standings_csv(contest))
    for number, name in enumerate(_REPLAY_FILES):
        if final and (replay := final[number].replay):
            save_replay(replay, folder / name)
        else:
            with files.writing(folder / name):
                (folder / name).unlink(missing_ok=True)  # an earlier tournament's
    pages.write_page(
        folder / PAGE_FILE,
        "tournament.html",
        **vars(contest),
        rows=standings(contest),
        unplaced=unplaced(contest),
        final=[(leg, leg.replay and playable(leg.replay)) for leg in final],
        words=[_in_words(entry.team, contest.arena) for entry in contest.entries],
        file_name=lambda file: Path(file).name,
        most_forfeits=MOST_FORFEITS,
        awarded=AWARDED_GOALS,
    )


def _in_words(team: object, arena: Arena) -> list[tuple[str, dict[str, dict[int, str]]]]:
    """Paragraphs, each with the sentences that follow it."""
    if isinstance(team, RuleSet):
        return [(precedence(team.genome()) if team.rules else "It has no rules.", grouped_sentences(team, arena))]
    if isinstance(team, Switcher):
        return [
            (f"It draws one of its {len(team.teams)} teams every {team.seconds:g} s.", {}),
            *(
                (f"Team {number}, {member.name}. {text}", groups)
                for number, member in enumerate(team.teams)
                for text, groups in _in_words(member, arena)
            ),
        ]
    kind = f"a team of kind '{team.kind}'" if isinstance(team, TeamFile) else "written in Python"
    return [(f"It is {kind}, and has no rules to read.", {})]
