"""The strong teams of a run that play most differently. Strength is by the run's own table, never the benchmark."""

from dataclasses import replace

from soccer.analysis.field import FEWEST, Field
from soccer.analysis.paragraph import distance
from soccer.analysis.scouting import Scouting, describe, figures_of
from soccer.runs.checkpoint import DamagedError, read_checkpoint
from soccer.runs.folder import RunFolder
from soccer.runs.plan import CHECKPOINT_FILE
from soccer.search.league import LeagueState
from soccer.search.registry import METHODS
from soccer.teams.program import Origin, TeamFile
from soccer.teams.references import as_genome

_MOST, _CANDIDATES = 8, 14
_WATCHED, _SCORED = 80, 384  # games
_STRONG = 0.25  # of score in the run's table, behind the best
_DIFFERENT = 0.55  # in `distance`: a nearer team is the same style


def candidates(folder: RunFolder) -> list[TeamFile]:
    """The archive's strong teams but the champion: the best of each line first. None without a table of results."""
    settings = folder.settings()
    if METHODS[settings.method].state_type is not LeagueState:
        return []
    try:
        state = read_checkpoint(folder.path / CHECKPOINT_FILE).state(LeagueState, lambda team: team, str(folder.path))
    except DamagedError:
        return []
    if not (isinstance(state, LeagueState) and state.archive and state.archive[0].played):
        return []
    means = state.table().scores.mean(axis=1)
    if settings.own_fitness:  # the table counts wins, which it was not bred for, so the later half stands in
        members = [m for m in reversed(state.archive) if 2 * m.generation >= state.generation]
    else:
        members = [state.archive[row] for row in (-means).argsort(kind="stable") if means[row] >= means.max() - _STRONG]
    families = [member.family for member in members]
    ranked = sorted(range(len(members)), key=lambda n: families[:n].count(families[n]))
    return [
        member.team.model_copy(update={"origin": Origin(seed=settings.seed, generation=member.generation)})
        for member in (members[n] for n in ranked)
        if member.team != state.champion
    ]


def gallery(champion: Scouting, teams: list[TeamFile], field: Field, effort: float) -> list[Scouting]:
    """The champion, and then whichever is least like any chosen so far."""
    seen = [
        field.track(team, field.affordable(_WATCHED * effort)) for team in teams[: max(3, round(_CANDIDATES * effort))]
    ]
    figures = [figures_of(one, field) for one in seen]
    apart, chosen = {n: distance(champion.figures, own) for n, own in enumerate(figures)}, list[int]()
    while len(chosen) < _MOST - 1 and apart and max(apart.values()) >= _DIFFERENT:
        chosen.append(max(apart, key=apart.__getitem__))
        apart = {n: min(far, distance(figures[chosen[-1]], figures[n])) for n, far in apart.items()}
    results = field.scores([as_genome(teams[n]) for n in chosen], field.affordable(_SCORED * effort, FEWEST))
    styles = [champion]
    for n, result in zip(chosen, results, strict=True):
        style = describe(teams[n].renamed(f"style-{len(styles) + 1}"), seen[n], result, field)
        styles += _told_apart(style, [other for other in styles if other.headline.startswith(style.headline)])
    return styles


def _told_apart(style: Scouting, namesakes: list[Scouting]) -> list[Scouting]:
    """A headline that is taken gains a clause which the others lack. With no such clause, it is no new style."""
    said = {clause.words for other in namesakes for clause in other.clauses}
    own = [clause.words for clause in style.clauses if clause.words not in said]
    return [replace(style, headline=f"{style.headline}, {words}") for words in own[:1]] if namesakes else [style]
