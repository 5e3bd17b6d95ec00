"""What a league's checkpoint tells: its ratings, its exploiters, and the styles in its archive."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from soccer.analysis.explain import mean_places
from soccer.contests.results import score_interval
from soccer.game.arena import Arena
from soccer.matches.replay import Replay
from soccer.matches.statistics import Style, style
from soccer.runs.checkpoint import DamagedError, read_checkpoint
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.plan import CHECKPOINT_FILE
from soccer.search.archive import Archive
from soccer.search.league import LeagueState
from soccer.search.registry import METHODS
from soccer.teams.program import TeamFile
from soccer.teams.rules.outline import name_roles
from soccer.teams.rules.places import role_names
from soccer.teams.rules.schema import RuleSet

_EXPLOITERS, _STYLES = 6, 5  # shown; a larger playbook is shown whole
_LINES = "keeper", "defender", "midfielder", "forward"


class Score(NamedTuple):
    """From the run's own games, with its 95% interval."""

    score: float
    interval: tuple[float, float]
    games: int

    @classmethod
    def of(cls, won: float, games: int) -> "Score":
        """The table keeps only totals, so the games count as wins and losses, which vary the most."""
        return cls(won / games, score_interval(np.clip(won - np.arange(games), 0, 1)), games)

    @property
    def wins(self) -> bool:
        return self.interval[0] > 0.5


@dataclass(frozen=True)
class Exploit:
    generation: int
    target: int  # the generation of the champion that it met
    result: Score


@dataclass(frozen=True)
class StyledTeam:
    letter: str
    generation: int
    is_champion: bool
    member: int | None  # its number in the playbook
    weight: float
    words: str
    style: Style
    scores: list[Score | None]  # against each of the teams shown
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
    state: LeagueState, history: Sequence[Generation], arena: Arena, watch: Callable[[TeamFile], list[Replay]]
) -> LeagueFigures:
    """`watch` gives a few matches of a team at home."""
    rows = {row.generation: row for row in history}
    exploits = [
        Exploit(
            epoch.generation,
            rows[epoch.generation - 1].champion_generation,
            Score.of(round(2 * epoch.against_champion * (games + 1) - 1) / 2, games),  # less the table's prior draw
        )
        for epoch in reversed(state.epochs)
        if epoch.exploiter and (games := epoch.champion_games) and epoch.generation - 1 in rows
    ][:_EXPLOITERS]
    styles = _styles(state, arena, watch)
    return LeagueFigures(
        [(rows[epoch.generation].matches, epoch.rating) for epoch in state.epochs if epoch.generation in rows],
        exploits,
        exploits_verdict(exploits, state.champion_generation),
        styles,
        _styles_verdict(styles),
    )


def exploits_verdict(exploits: Sequence[Exploit], champion: int) -> str:
    if not exploits:
        return "No exploiter has played yet, so nothing shows how hard the champion is to beat."
    wins = sum(exploit.result.wins for exploit in exploits)
    faced = [exploit.result for exploit in exploits if exploit.target == champion]
    if not faced:
        today = "None has met today's champion."
    elif any(result.wins for result in faced):
        today = "Today's champion has been beaten."
    elif all(result.interval[1] < 0.5 for result in faced):
        today = "Today's champion beat all that it met."
    else:
        today = "The games cannot tell whether any beats today's champion."
    return f"{wins or 'None'} of the latest {len(exploits)} clearly beat the champion of the time. {today}"


def _styles(state: LeagueState, arena: Arena, watch: Callable[[TeamFile], list[Replay]]) -> list[StyledTeam]:
    table = state.table()
    champion = table.teams.index(state.champion)
    playbook = {table.teams.index(team): (number, weight) for number, (team, weight) in enumerate(state.playbook())}
    rows, teams = _notable(table, list(dict.fromkeys([champion, *playbook]))), []
    for letter, row in zip(ascii_uppercase, rows, strict=False):
        cells = [(table.won[row, table.fixed + other], table.played[row, table.fixed + other]) for other in rows]
        scores = [Score.of(float(won), int(games)) if games else None for won, games in cells]
        beats = [other for other, score in zip(ascii_uppercase, scores, strict=False) if score and score.wins]
        replays = watch(table.teams[row])
        played = style(replay.counts for replay in replays)
        words = described(played, _roles(table.teams[row], replays, arena))
        born, (member, weight) = table.members[row].generation, playbook.get(row, (None, 0.0))
        teams.append(StyledTeam(letter, born, row == champion, member, weight, words, played, scores, beats))
    return teams


def _roles(team: TeamFile, replays: Sequence[Replay], arena: Arena) -> list[str]:
    places = np.mean([mean_places(replay, 0) for replay in replays], axis=0)
    if isinstance(team, RuleSet):
        return list(name_roles(team.genome(), arena, places).values())
    return list(role_names(dict(enumerate(places.tolist())), arena).values())


def _notable(table: Archive, rows: list[int]) -> list[int]:
    """These rows, then those of the stronger half whose results are least like any chosen so far."""
    scores, values = table.scores, table.values()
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
    shape = ", ".join(f"{lines[line]} {line}{'s' * (lines[line] > 1)}" for line in _LINES if lines[line])
    return f"{', '.join(filter(None, (attack, press, ball)))}: {shape}"


def _styles_verdict(teams: Sequence[StyledTeam]) -> str:
    champion, *others = teams
    if not others:
        return "Only the champion stands out so far."
    stronger = [team.letter for team in others if champion.letter in team.beats]
    unclear = [team.letter for team in others if team.letter not in (*champion.beats, *stronger)]
    parts = {"beats": champion.beats, "loses to": stronger, "has no clear result against": unclear}
    said = [f"{verb} {', '.join(letters)}" for verb, letters in parts.items() if letters]
    return f"The champion, {champion.letter}, {'; it '.join(said)}."
