"""Teams, results, tournaments and runs as HTML for a notebook. The markup is in templates/notebook.html."""

import functools
from collections.abc import Callable

from soccer.contests.first_match import first_match
from soccer.contests.results import Result
from soccer.contests.tournament import Tournament
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, load_arena
from soccer.runs.evolve import Run
from soccer.show import pages
from soccer.show.player import playable
from soccer.teams.arena_choice import choose_arena
from soccer.teams.players import name_of
from soccer.teams.program import TeamFile
from soccer.teams.rules.text.outline import grouped_sentences, precedence
from soccer.teams.stored import StoredTeam, document_of

_macro: Callable[..., str] = functools.partial(pages.macro, "notebook.html")


@functools.singledispatch
def html(thing: object) -> str:
    raise TypeError(f"a notebook has no view of {type(thing).__name__}")


@html.register
def _team(team: StoredTeam) -> str:
    try:
        arena = choose_arena(None, [team])
    except SoccerError:  # its arena file has gone, which changes only the lengths in its sentences
        arena = load_arena()
    return _macro("team", _described(document_of(team), arena))


def _described(team: TeamFile, arena: Arena) -> dict[str, object]:
    rules, members = team.rule_set, [(share, _described(one, arena)) for one, share in team.members]
    groups = grouped_sentences(rules, arena) if rules else {}
    order = precedence(rules.genome()) if rules and len(rules.rules) > 1 else ""
    return {"name": team.name, "words": team.about(arena), "precedence": order, "groups": groups, "members": members}


@html.register
def _result(result: Result) -> str:
    names, match, fault = None, None, None
    if first := first_match(result):
        names = name_of(first.home), name_of(first.away)
        try:
            match = playable(first.replay())
        except SoccerError as error:
            fault = str(error)
    return _macro("result", result, names, match, fault)


@html.register
def _tournament(table: Tournament) -> str:
    return _macro("tournament", table, [table.teams.index(rating.name) for rating in table.ratings])


@html.register
def _run(run: Run) -> str:
    try:
        rows = [row for row in run.history if row.generation <= run.generation]  # it may have been resumed since
    except SoccerError:
        rows = []
    if not rows:
        return _macro("run", run, None, None)
    figure, axes = pages.chart("generation", "the champion's score")
    generations, scores = [row.generation for row in rows], [row.champion_score for row in rows]
    axes.step(generations, scores, where="post", marker="o", markersize=3, markevery=[-1])
    return _macro("run", run, rows[-1], pages.inline(figure))
