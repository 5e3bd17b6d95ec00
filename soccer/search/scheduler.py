"""Ask and tell. A search only proposes matches and learns from their results; whoever runs it plays them.

A search is a generator that yields a list of requests and is sent their answers, so it reads from top to bottom.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from soccer.jit import Array
from soccer.teams.program import Entrant

Outcome = TypeVar("Outcome")


class Matches(NamedTuple):
    """The last axis of `fixtures` is a team's index, an opponent's, a seed, and the team's side."""

    teams: Sequence[Entrant]
    opponents: Sequence[Entrant]
    fixtures: Array


class Results(NamedTuple):
    """The answer to `Matches`. `fitness` is what selection goes by; `scores` count a win 1 and a draw 0.5."""

    fitness: Array
    scores: Array


class Readings(NamedTuple):
    """What the first of each (team, opponent, seed) senses: up to `most` with the ball, and twice that without."""

    games: Sequence[tuple[Entrant, Entrant, int]]
    most: int


Request = Matches | Readings
Search = Generator[list[Request], list[Any], Outcome]


class Scheduler(Generic[Outcome]):
    """`ask` for requests and `tell` their answers, until there are none; then `outcome` is set."""

    outcome: Outcome

    def __init__(self, search: Search[Outcome]) -> None:
        self._search, self._requests = search, list[Request]()
        self._resume(None)

    def ask(self) -> list[Request]:
        return self._requests

    def tell(self, answers: list[Any]) -> None:
        self._resume(answers)

    def _resume(self, answers: Any) -> None:
        try:
            self._requests = self._search.send(answers)
        except StopIteration as end:
            self._requests, self.outcome = [], end.value


def run(search: Search[Outcome], answer: Callable[[list[Request]], list[Any]]) -> Outcome:
    scheduler = Scheduler(search)
    while requests := scheduler.ask():
        scheduler.tell(answer(requests))
    return scheduler.outcome


def together(searches: Sequence[Search[Outcome]]) -> Search[list[Outcome]]:
    """Several searches in step, so that their matches are played as one batch."""
    schedulers = list(map(Scheduler, searches))
    while waiting := [scheduler for scheduler in schedulers if scheduler.ask()]:
        answers = iter((yield [request for scheduler in waiting for request in scheduler.ask()]))
        for scheduler in waiting:
            scheduler.tell([next(answers) for _ in scheduler.ask()])
    return [scheduler.outcome for scheduler in schedulers]


def play(teams: Sequence[Entrant], opponents: Sequence[Entrant], fixtures: Array) -> Search[Results]:
    results: Results = (yield [Matches(teams, opponents, fixtures)])[0]
    return results


def watch(games: Sequence[tuple[Entrant, Entrant, int]], most: int) -> Search[Array]:
    readings: Array = (yield [Readings(games, most)])[0]
    return readings
