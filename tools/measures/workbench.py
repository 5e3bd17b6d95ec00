"""What another optimiser gets out of `soccer.evaluate`."""

import tempfile
import time
from random import Random

import soccer
from measures.simulation import ratio
from soccer.operators import mutate, random_team

_GAMES = 20  # for each team


def evaluate(teams: int = 128, generations: int = 5, rounds: int = 5, workers: int = 2) -> None:
    """Both keep their start-up off the clock. `evolve`'s rate includes its breeding; the dicts are made beforehand."""
    rng = Random(0)

    def by_evaluate() -> float:
        batches = [[mutate(random_team(rng), rng).to_dict() for _ in range(teams)] for _ in range(generations)]
        began = time.perf_counter()
        for batch in batches:
            soccer.evaluate(
                batch, ["positional", "passer"], games=_GAMES // 2, seed=rng.randrange(2**31), workers=workers
            )
        return generations * teams * _GAMES / (time.perf_counter() - began)

    def by_evolve() -> float:
        config = {"population": teams, "arena": "standard"}
        with tempfile.TemporaryDirectory() as folder:
            run = soccer.evolve(config, out=folder, generations=1 + generations, report=False, workers=workers)
            first, *_, last = run.history
        return (last.matches - first.matches) / (last.seconds - first.seconds)

    print("match rate, times evolve's (target 0.75):", ratio(by_evaluate, by_evolve, rounds))
