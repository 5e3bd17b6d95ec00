"""Who is champion: the play-off among a population's leaders, the trial, and the champion's records."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from soccer.base.records import Array
from soccer.training.brains import Genome
from soccer.training.opposition import Opposition
from soccer.training.race import Field, Race, Steward
from soccer.training.standing import Standing

_MEMORY = 0.33  # of a record, the share that older games make up


class Judge:
    """For one generation. `games` is what each candidate plays in the first round of a play-off."""

    def __init__(
        self, steward: Steward, opposition: Opposition, handicaps: Callable[[Sequence[Genome]], Array], games: int
    ) -> None:
        self._steward, self._opposition, self._handicaps, self._games = steward, opposition, handicaps, games

    def play_off(self, leaders: Sequence[Genome], field: Field) -> Genome:
        """The best of them: a race is too short to say, and its winner was picked for luck as well as strength."""
        play_off = Race(leaders, self._handicaps(leaders), field)
        self._steward.run(play_off, self._games)
        return play_off.ranking()[0][0]

    def trial(self, standing: Standing, contender: Genome) -> Standing:
        if contender == standing.champion:
            return standing
        if standing.champion is not None:
            pair, field = [contender, standing.champion], self._opposition.for_title(standing, self.records(contender))
            if not self._steward.first_beats_second(Race(pair, self._handicaps(pair), field), self._games):
                return standing
        return replace(standing, champion=contender, crowned=standing.generation)

    def records(self, team: Genome) -> tuple[float, ...]:
        """Its scores against the fixed opponents."""
        return tuple(self._steward.scores(team, self._opposition.fixed, 2 * self._games).tolist())

    def beats_the_champions(self, standing: Standing, team: Genome) -> bool:
        """Whether it scores over a half against the champion and the former ones."""
        champions = [standing.champion, *standing.former_champions]
        games = 2 * max(1, 8 * self._games // len(champions))
        return bool(self._steward.scores(team, champions, games).mean() > 0.5)

    def with_records(self, standing: Standing) -> Standing:
        """The champion plays everyone."""
        scores = self._steward.scores(standing.champion, self._opposition.fixed, 3 * self._games)
        records = scores + _MEMORY * (standing.records - scores) if standing.records else scores
        in_hall = self._steward.scores(standing.champion, [famous.genome for famous in standing.hall], self._games)
        hall = [
            replace(famous, record=score + _MEMORY * (famous.record - score))
            for famous, score in zip(standing.hall, in_hall.tolist(), strict=True)
        ]
        score = float(scores.mean()) if standing.crowned == standing.generation else standing.champion_score
        return replace(standing, records=tuple(records.tolist()), hall=tuple(hall), champion_score=score)
