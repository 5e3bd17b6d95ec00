"""What `tournament --out` writes: a page, a studio for its teams, the standings as CSV, and the final's replays."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from soccer.classroom.contest import AWARDED_GOALS, MOST_FORFEITS, Contest, Leg
from soccer.classroom.entries import STANDINGS_FILE, Entry
from soccer.classroom.standings import standings, standings_csv, unplaced
from soccer.contests.results import summarise
from soccer.contests.tie_breaks import TIE_BREAKS, against
from soccer.contests.tournament import Pairing
from soccer.exports.web import engine_data
from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, printable
from soccer.formats.outputs import check_outputs, same_file
from soccer.game.arena import Arena, side_sizes
from soccer.matches.replay_file import save_replay
from soccer.matches.statistics import style
from soccer.show import pages
from soccer.show.names import short_names
from soccer.show.player import packed, pitch_data, playable
from soccer.show.studio import studio_page
from soccer.teams.interface import Contestant
from soccer.teams.playbook import rule_sets
from soccer.teams.rules.logic import never_fires
from soccer.teams.rules.text.outline import grouped_sentences, precedence

PAGE_FILE, _STUDIO_FILE, _REPLAY_FILES = "index.html", "studio.html", ("final-1.replay", "final-2.replay")
_NAME_LETTERS = 18  # in the cross table
REPLAY_BYTES = 10_000_000  # of the page, for the pairings that it cannot play itself
_COUNTED = "goals", "shots", "saves", "passes", "completed", "tackles", "owned"

Kept = Mapping[Pairing, str | None]  # a packed replay, or None where the game was forfeited


class Paragraph(NamedTuple):
    """Words about a team, and the rules that follow them. `first` is where they start among all of the team's."""

    text: str
    groups: Mapping[str, Mapping[int, str]] = {}
    dead: Mapping[int, str] = {}
    first: int = 0


def check_results(folder: Path, entries: Iterable[Path], class_folders: Iterable[Path]) -> None:
    """Refuse a folder that cannot be written, or where results would replace or join what was handed in."""
    inputs, real = [path for path in entries if files.exists(path)], Path(os.path.realpath(folder))
    for path in (*class_folders, *inputs):
        if same_file(folder, path) or (path in inputs and path.resolve() in real.parents):
            raise SoccerError(f"--out {folder}: {path} is an input; give the results a folder of their own")
    inputs += [file for path in inputs if path.is_dir() for file in path.glob("*")]
    for name in (PAGE_FILE, _STUDIO_FILE, STANDINGS_FILE, *_REPLAY_FILES):
        check_outputs({"--out": folder / name}, inputs)


def write_results(folder: Path, contest: Contest, final: Sequence[Leg], kept: Kept, seed: int) -> None:
    files.write(folder / STANDINGS_FILE, standings_csv(contest))
    for number, name in enumerate(_REPLAY_FILES):
        if final and (replay := final[number].replay):
            save_replay(replay, folder / name)
        else:
            with files.writing(folder / name):
                (folder / name).unlink(missing_ok=True)  # an earlier tournament's
    files.write(folder / _STUDIO_FILE, studio_page(None, None, contest.arena, seed))
    pages.write_page(
        folder / PAGE_FILE,
        "tournament.html",
        **vars(contest),
        rows=standings(contest),
        unplaced=unplaced(contest),
        final=[(leg, leg.replay and playable(leg.replay)) for leg in final],
        sections=[_team_section(contest, number) for number in range(len(contest.entries))],
        short_names=short_names(contest.table.teams, _NAME_LETTERS),
        data=_script_data(contest, kept, seed),
        tie_breaks=TIE_BREAKS,
        studio=_STUDIO_FILE,
        file_name=lambda file: Path(file).name,
        most_forfeits=MOST_FORFEITS,
        awarded=AWARDED_GOALS,
    )


def not_live(contest: Contest) -> list[int]:
    """The entries that a page cannot play, and for which it keeps a replay."""
    return [number for number, entry in enumerate(contest.entries) if not rule_sets(_team(entry))]


def kept_replays(games: Iterable[tuple[Pairing, Leg]]) -> Kept:
    """As many of the first as fit the page."""
    kept, size = dict[Pairing, str | None](), 0
    for pairing, leg in games:
        text = packed(leg.replay) if leg.replay else None
        if (size := size + len(text or "")) > REPLAY_BYTES:
            break
        kept[pairing] = text
    return kept


def _team(entry: Entry) -> Contestant:
    assert entry.team is not None  # or it would not have played
    return entry.team


def _team_section(contest: Contest, number: int) -> dict[str, Any]:
    team, counts = _team(contest.entries[number]), list(against(contest.counts, number).values())
    return {
        "results": {other: summarise(own, contest.arena) for other, own in against(contest.goals, number).items()},
        "style": style([np.concatenate(counts)]) if any(map(len, counts)) else None,
        "words": _in_words(team, contest.arena),
        "live": bool(rule_sets(team)),
        "editable": bool(team.rule_set),
    }


def _script_data(contest: Contest, kept: Kept, seed: int) -> dict[str, Any]:
    """For web/tournament.js."""
    arena = contest.arena
    entries = [
        {
            "name": printable(entry.name),
            "team": json.loads(documents.to_json(team.document("a page"))) if rule_sets(team) else None,
            "editable": bool(team.rule_set),
            "roleNames": [list(map(printable, team.role_names(size))) for size in side_sizes(arena)],
        }
        for entry in contest.entries
        for team in [_team(entry)]
    ]
    return {
        "entries": entries,
        "pitch": pitch_data(arena),
        "engine": engine_data(arena, seed) if any(entry["team"] for entry in entries) else None,
        "pairings": {f"{a} {b}": _pairing(contest, (a, b), kept) for a, b in contest.goals},
        "counted": _COUNTED,
        "replayBytes": REPLAY_BYTES,
        "studio": _STUDIO_FILE,
    }


def _pairing(contest: Contest, pairing: Pairing, kept: Kept) -> dict[str, Any]:
    """The first team's record, and both sides' totals over the `games` that were counted."""
    result, counts = summarise(contest.goals[pairing], contest.arena), contest.counts[pairing]
    totals = [counts[name].sum(axis=0).tolist() for name in _COUNTED]
    figures = {"record": [result.wins, result.draws, result.losses], "games": len(counts), "totals": totals}
    return figures | ({"replay": kept[pairing]} if pairing in kept else {})


def _in_words(team: Contestant, arena: Arena) -> list[Paragraph]:
    if rules := team.rule_set:
        text = precedence(rules.genome()) if rules.rules else "It has no rules."
        return [Paragraph(text, grouped_sentences(rules, arena), never_fires(rules.genome()))]
    if not team.members:
        return [Paragraph(f"It is {team.about(arena)}, and has no rules to read.")]
    paragraphs, first = [Paragraph(f"It {team.about(arena)}.")], 0
    for number, (member, _) in enumerate(team.members):
        for own in _in_words(member, arena):
            paragraphs.append(own._replace(text=f"Team {number}, {member.name}. {own.text}", first=first))
        first += sum(len(own.rules) for own in rule_sets(member))
    return paragraphs
