"""What a league's checkpoint tells: its ratings, its exploiters, and the styles in its archive."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from soccer.analysis.duels import Duels, beats, fresh_games
from soccer.contests.results import Result
from soccer.formats.words import counted
from soccer.matches.statistics import Style
from soccer.runs.checkpoint import DamagedError, read_checkpoint
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.plan import CHECKPOINT_FILE
from soccer.search.archive import Archive
from soccer.search.league import EXPLOITERS, LeagueState
from soccer.search.registry import METHODS
from soccer.teams.program import TeamFile
from soccer.teams.references import entrant

_EXPLOITERS, _STYLES = 4, 4  # shown; a larger playbook is shown whole
_LINES = "keeper", "defender", "midfielder", "forward"


Survey = Callable[[TeamFile], tuple[Style, list[str]]]  # how a team plays, and the name of each of its bots


@dataclass(frozen=True)
class Exploit:
    generation: int
    target: int  # the generation of the champion that it was bred against
    then: Result | None  # against that champion, if its file is kept
    today: Result


@dataclass(frozen=True)
class StyledTeam:
    letter: str
    generation: int
    is_champion: bool
    member: int | None  # its number in the playbook
    weight: float
    words: str
    style: Style
    scores: list[Result | None]  # against each of the teams shown
    beats: list[str]


@dataclass(frozen=True)
class LeagueFigures:
    ratings: list[tuple[int, float]]  # the champion's, by matches played
    exploits: list[Exploit]  # the latest first
    exploits_verdict: str
    styles: list[StyledTeam]
    styles_verdict: str


def league_state(folder: RunFolder) -> LeagueState | None:
    """With team files for genomes. None unless the checkpoint is whole and has a table."""
    if METHODS[folder.settings().method].state_type is not LeagueState:
        return None
    try:
        checkpoint = read_checkpoint(folder.path / CHECKPOINT_FILE)
    except DamagedError:
        return None
    state = checkpoint.state(LeagueState, lambda team: team, str(folder.path))
    return state if isinstance(state, LeagueState) and state.archive and state.archive[0].played else None


def measure_league(
    state: LeagueState, history: Sequence[Generation], champions: dict[int, Path], duels: Duels, survey: Survey
) -> LeagueFigures:
    rows = {row.generation: row for row in history}
    exploits, styles = _exploits(state, rows, champions, duels), _styles(state, duels, survey)
    return LeagueFigures(
        [
            (rows[m.generation].matches, m.rating or 0.0)
            for m in state.archive
            if m.was_champion and m.generation in rows
        ],
        exploits,
        exploits_verdict(exploits, state.champion_generation),
        styles,
        _styles_verdict(styles),
    )


def _exploits(
    state: LeagueState, rows: dict[int, Generation], champions: dict[int, Path], duels: Duels
) -> list[Exploit]:
    """The latest exploiters that the archive still holds."""
    teams = {
        member.generation: member.team
        for member in state.archive
        if member.family == EXPLOITERS and member.team != state.champion
    }
    turns = [member.generation for member in reversed(state.archive) if member.family == EXPLOITERS]
    latest = [born for born in turns if born in teams and born - 1 in rows][:_EXPLOITERS]
    targets = {born: rows[born - 1].champion_generation for born in latest}
    today = dict(zip(latest, duels.play([(teams[born], state.champion) for born in latest]), strict=True))
    past = [born for born, target in targets.items() if target != state.champion_generation and target in champions]
    then = {born: today[born] for born, target in targets.items() if target == state.champion_generation}
    pairs = [(teams[born], entrant(champions[targets[born]])) for born in past]
    then.update(zip(past, duels.first_look(pairs), strict=True))
    return [Exploit(born, targets[born], then.get(born), today[born]) for born in latest]


def exploits_verdict(exploits: Sequence[Exploit], champion: int) -> str:
    if not exploits:
        return "The archive holds no exploiter yet, so nothing shows how hard the champion is to beat."
    results = [exploit.today for exploit in exploits]
    best = max(filter(beats, results), key=lambda result: result.score, default=None)
    start = "Yes: an exploiter beats today's champion" if best else "No exploiter clearly beats today's champion"
    score = (best or max(results, key=lambda result: result.score)).score
    untried = "" if any(exploit.target == champion for exploit in exploits) else " None of them was bred against it."
    which = f"The best of the latest {len(exploits)}" if len(exploits) > 1 else "The only one"
    return f"{start}. {which} scores {score:.2f} ({fresh_games(results)}).{untried}"


def _styles(state: LeagueState, duels: Duels, survey: Survey) -> list[StyledTeam]:
    table = state.table()
    champion = table.teams.index(state.champion)
    playbook = {table.teams.index(team): (number, weight) for number, (team, weight) in enumerate(state.playbook())}
    rows, teams = _notable(table, list(dict.fromkeys([champion, *playbook]))), []
    pairs = list(itertools.combinations(rows, 2))
    meetings, own = [(table.teams[a], table.teams[b]) for a, b in pairs], len(rows) - 1  # the verdict is the champion's
    results = dict(zip(pairs, duels.play(meetings[:own]) + duels.first_look(meetings[own:]), strict=True))
    results |= {(b, a): _opposite(result) for (a, b), result in results.items()}
    for letter, row in zip(ascii_uppercase, rows, strict=False):
        scores = [results.get((row, other)) for other in rows]
        beaten = [other for other, score in zip(ascii_uppercase, scores, strict=False) if score and beats(score)]
        played, roles = survey(table.teams[row])
        born = state.champion_generation if row == champion else table.members[row].generation
        member, weight = playbook.get(row, (None, 0.0))
        words = described(played, roles)
        teams.append(StyledTeam(letter, born, row == champion, member, weight, words, played, scores, beaten))
    return teams


def _opposite(result: Result) -> Result:
    """The same games from the other team's view."""
    low, high = result.interval
    turned = replace(
        result, wins=result.losses, losses=result.wins, score=1 - result.score, interval=(1 - high, 1 - low)
    )
    return replace(turned, goals_for=result.goals_against, goals_against=result.goals_for)


def _notable(table: Archive, rows: list[int]) -> list[int]:
    """These rows, then those of the stronger half whose results are least like any chosen so far."""
    scores, values = table.scores, table.scores.mean(axis=1)
    others = [row for row in range(len(values)) if row not in rows and values[row] >= np.median(values)]
    while others and len(rows) < _STYLES:
        unlike = [np.abs(scores[rows] - scores[row]).sum(axis=1).min() for row in others]
        rows = [*rows, others.pop(int(np.argmax(unlike)))]
    return rows


def described(played: Style, roles: Sequence[str]) -> str:
    """For example: "Passing game, pressing high: 1 keeper, 2 forwards"."""
    if played.passes > max(played.shots, 1):
        attack = "Passing game" if played.pass_completion >= 0.5 else "Loose passing"
    else:
        attack = "Direct play" if played.shots >= 1 else "Rarely shoots"
    press = "pressing high" if played.pressing > 0.55 else "sitting deep" if played.pressing < 0.3 else ""
    ball = "keeping the ball" if played.possession > 0.6 else "giving up the ball" if played.possession < 0.4 else ""
    lines = Counter(word for role in roles for word in role.lower().split() if word in _LINES)
    shape = ", ".join(counted(lines[line], line) for line in _LINES if lines[line])
    return f"{', '.join(filter(None, (attack, press, ball)))}: {shape}"


def _styles_verdict(teams: Sequence[StyledTeam]) -> str:
    champion, *others = teams
    if not others:
        return "Only the champion stands out so far."
    stronger = [team.letter for team in others if champion.letter in team.beats]
    unclear = [team.letter for team in others if team.letter not in (*champion.beats, *stronger)]
    parts = {"beats": champion.beats, "loses to": stronger, "is not clearly better or worse than": unclear}
    said = [f"{verb} {', '.join(letters)}" for verb, letters in parts.items() if letters]
    return f"The champion, {champion.letter}, {'; it '.join(said)} ({fresh_games([s for s in champion.scores if s])})."
