"""An evolution strategy for a team's numbers: mirrored samples on shared games, and Adam along their differences."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

import numpy as np

from soccer.jit import Array
from soccer.search.interfaces import Genome, Representation
from soccer.search.racing import Mixture, fixtures, generator
from soccer.search.scheduler import Results, Search, play
from soccer.search.trials import Trial, switches

_SPREAD = 0.3  # of the samples, in steps
_MOMENTUM, _SMOOTHING, _AVERAGING = 0.8, 0.95, 0.9  # the shares that a generation keeps
_BOLD = 2.5  # times the rate, for the numbers of a part on trial, which plays in only half of the samples


@dataclass(frozen=True)
class Strategy:
    """The numbers of one structure. The `average` of the recent means plays better than the last.

    The structure holds the parts of all its trials too. A part's gate is 0 if it always plays, a trial's slot if it
    plays only while that is on, and minus the slot if only while it is off.
    """

    structure: Genome
    mean: tuple[float, ...]
    average: tuple[float, ...]
    momentum: tuple[float, ...]
    gates: tuple[int, ...] = ()
    trials: tuple[Trial, ...] = ()
    square: float = 0.0  # of the gradient, smoothed
    generations: int = 0

    @classmethod
    def of(cls, team: Genome, representation: Representation) -> Self:
        values = tuple(representation.numbers(team).values.tolist())
        return cls(team, values, values, (0.0,) * len(values), (0,) * len(representation.parts(team)))

    def team(self, representation: Representation) -> Genome:
        """As it stands, with no trial on."""
        return self._gated(self._averaged(representation), representation, [0, *[-1] * max(map(abs, (0, *self.gates)))])

    def concluded(self, representation: Representation) -> Self:
        """With the trials that pay made part of it, the best first in case there is no room for all."""
        strategy = self
        for trial in sorted(self.trials, key=lambda trial: -trial.effect):
            strategy = strategy._settled(trial.slot, trial.pays, representation)
        return strategy

    def adopting(self, team: Genome, representation: Representation) -> Self:
        """With the structure of a team that differs little from its own. Rounding would undo a slow drift."""
        tried = self.trying(team, representation)
        return tried._settled(tried.trials[-1].slot, True, representation) if tried is not self else self

    def trying(self, mutant: Genome, representation: Representation) -> Self:
        """With the change from its team to `mutant` on trial, unless that touches a part that is on trial already."""
        tuned = representation.parts(self._averaged(representation))
        playing, wanted = [n for n, gate in enumerate(self.gates) if gate <= 0], representation.parts(mutant)
        slot = min(set(range(1, len(self.trials) + 2)) - {trial.slot for trial in self.trials})
        layout: list[tuple[Any, int, int | None]] = [*self._layout(representation)]
        steps = difflib.SequenceMatcher(None, [tuned[n] for n in playing], wanted, autojunk=False).get_opcodes()
        if not (changes := [step[1:] for step in reversed(steps) if step[0] != "equal"]):
            return self
        for first, end, start, stop in changes:
            if any(self.gates[n] for n in playing[first:end]):
                return self
            for n in playing[first:end]:
                layout[n] = layout[n][0], -slot, n
            place = playing[first] if first < len(playing) else len(self.gates)
            layout[place:place] = [(part, slot, None) for part in wanted[start:stop]]
        before, after = representation.penalties([self.team(representation), mutant]).tolist()
        return replace(self._rebuilt(layout, representation), trials=(*self.trials, Trial(slot, after - before)))

    def step(
        self, representation: Representation, mixture: Mixture, pairs: int, games: int, rate: float, rng: Random
    ) -> Search[tuple[Self, list[int], Results]]:
        """Also the opponent of each pair of samples, and the results by sign, pair and game."""
        numbers, mean, chance = representation.numbers(self.structure), np.array(self.mean), generator(rng)
        rates = rate * (np.where(np.array(self.gates)[numbers.parts] > 0, _BOLD, 1) if self.trials else 1)
        noise, met = chance.standard_normal((pairs, len(mean))), mixture.draw(pairs, rng)
        signs = switches(max((trial.slot for trial in self.trials), default=0), pairs, chance)
        samples = representation.with_numbers(
            self.structure, mean + _SPREAD * numbers.steps * np.vstack([noise, -noise])
        )
        if self.trials:
            on = np.vstack([signs, -signs]).tolist()
            samples = [self._gated(sample, representation, row) for sample, row in zip(samples, on, strict=True)]
        rows = np.stack([fixtures(met, games, rng)] * 2)
        rows[..., 0] = np.arange(2 * pairs).reshape(2, pairs, 1)
        results = yield from play(samples, mixture.opponents, rows)
        strategy, gains = self._judged(results.fitness[0] - results.fitness[1], signs)
        strategy = strategy._moved(
            (gains[:, None] * noise).mean(axis=0), rates * numbers.steps, numbers.lows, numbers.highs
        )
        deviation = float(results.fitness.std(axis=2).mean())
        for trial in strategy.trials:
            if (kept := trial.verdict(deviation)) is not None:
                strategy = strategy._settled(trial.slot, kept, representation)
        return strategy, met, results

    def _judged(self, differences: Array, signs: Array) -> tuple[Self, Array]:
        """With each trial told its effect. What the trials leave of each pair's gain is due to the numbers."""
        gains, columns = differences.mean(axis=1), signs[:, [trial.slot for trial in self.trials]]
        effects = (gains[:, None] * columns).mean(axis=0)  # not BLAS, whose sums vary with its threads
        variance = float(((gains - (columns * effects).sum(axis=1)) ** 2).sum()) / (len(gains) - len(effects))
        trials = tuple(t.told(e, variance / len(gains)) for t, e in zip(self.trials, effects.tolist(), strict=True))
        known = np.array([trial.effect if abs(trial.effect) > 2 * trial.error else 0.0 for trial in trials])
        return replace(self, trials=trials), gains - (columns * known).sum(axis=1)

    def _moved(self, gradient: Array, rates: Array, lows: Array, highs: Array) -> Self:
        momentum = _MOMENTUM * np.array(self.momentum) + (1 - _MOMENTUM) * gradient
        square = _SMOOTHING * self.square + (1 - _SMOOTHING) * float((gradient**2).sum()) / max(len(gradient), 1)
        size = (square / (1 - _SMOOTHING ** (self.generations + 1))) ** 0.5 + 1e-12
        mean = np.clip(self.mean + rates * momentum / size, lows, highs)
        average = _AVERAGING * np.array(self.average) + (1 - _AVERAGING) * mean
        moved = {"mean": _kept(mean), "average": _kept(average), "momentum": _kept(momentum)}
        return replace(self, **moved, square=square, generations=self.generations + 1)  # type: ignore[arg-type]

    def _settled(self, slot: int, kept: bool, representation: Representation) -> Self:
        if kept and sum(gate == slot or -slot != gate <= 0 for gate in self.gates) > representation.most_parts:
            kept = self.gates.count(slot) <= self.gates.count(-slot)
        staying = [entry for entry in self._layout(representation) if entry[1] != (-slot if kept else slot)]
        rebuilt = self._rebuilt([(part, gate * (abs(gate) != slot), n) for part, gate, n in staying], representation)
        return replace(rebuilt, trials=tuple(trial for trial in self.trials if trial.slot != slot))

    def _averaged(self, representation: Representation) -> Genome:
        return representation.with_numbers(self.structure, np.array([self.average]))[0]

    def _gated(self, genome: Genome, representation: Representation, signs: Sequence[int]) -> Genome:
        parts = zip(representation.parts(genome), self.gates, strict=True)
        playing = [part for part, gate in parts if gate * signs[abs(gate)] >= 0]
        return representation.conformed(representation.with_parts(genome, playing))

    def _layout(self, representation: Representation) -> list[tuple[Any, int, int]]:
        return list(zip(representation.parts(self.structure), self.gates, range(len(self.gates)), strict=True))

    def _rebuilt(self, layout: Sequence[tuple[Any, int, int | None]], representation: Representation) -> Self:
        """From each part, its gate, and its place until now. One that had a place keeps what was learned of it."""
        parts, gates, places = zip(*layout, strict=True) if layout else ((), (), ())
        structure = representation.with_parts(self.structure, parts)
        old, new = representation.numbers(self.structure), representation.numbers(structure)
        arrays = np.array([new.values, new.values, 0 * new.values])
        kept = [place for place in places if place is not None]
        learned = np.array([self.mean, self.average, self.momentum])[:, np.isin(old.parts, kept)]
        arrays[:, np.isin(new.parts, [n for n, place in enumerate(places) if place is not None])] = learned
        mean, average, momentum = map(_kept, arrays)
        return replace(self, structure=structure, gates=gates, mean=mean, average=average, momentum=momentum)


def _kept(values: Array) -> tuple[float, ...]:
    return tuple(values.round(6).tolist())
