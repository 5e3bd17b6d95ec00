"""Teams, results, tournaments and runs as HTML for a notebook. The markup is in templates/notebook.html."""

import functools
from collections.abc import Callable

from soccer.analysis.field import Field
from soccer.analysis.scouting import Scouting, scout
from soccer.contests.first_match import first_match
from soccer.contests.results import Result
from soccer.contests.tournament import Tournament
from soccer.formats.errors import SoccerError
from soccer.game.arena import load_arena
from soccer.matches.lanes import FAST
from soccer.runs.evolve import Run
from soccer.show import pages
from soccer.show.player import playable
from soccer.show.scout_page import KIT
from soccer.teams.arena_choice import FUTSAL, choose_arena
from soccer.teams.players import name_of
from soccer.teams.rules.text.outline import grouped_sentences, precedence
from soccer.teams.stored import StoredTeam, document_of
from soccer.workers.pool import Workers

_macro: Callable[..., str] = functools.partial(pages.macro, "notebook.html", kit=KIT)
_GLANCE = 48  # matches in which a team is watched for its view


@functools.singledispatch
def html(thing: object) -> str:
    raise TypeError(f"a notebook has no view of {type(thing).__name__}")


@html.register
def _team(team: StoredTeam) -> str:
    try:
        arena = choose_arena(None, [team], default=FUTSAL)
    except SoccerError:  # its arena file has gone
        arena = load_arena(FUTSAL)
    with Workers(None, physics=FAST) as workers:
        field = Field.of(workers, arena, 0)
        scouted = scout(document := document_of(team), field, field.affordable(_GLANCE), ablate=False)
    members = [
        (
            share,
            one,
            *((precedence(rules.genome()), grouped_sentences(rules, arena)) if (rules := one.rule_set) else ("", {})),
        )
        for one, share in document.members
    ]
    return _macro("team", scouted, members)


@html.register
def _scouting(scouted: Scouting) -> str:
    return _macro("team", scouted, None)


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
