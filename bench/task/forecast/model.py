"""The forecast itself: a linear model for the rise in the log odds of macro F1.

    logit F(d) = logit F(0) + signal · max(0, traits · (offset + growth · 4 (1 − 2^(−d/4))))

after d doublings of the pilot's labels. The offset corrects the pilot's own reading, and the growth
slowly levels off. A chosen label counts as several random ones. docs/algorithms.md gives the
reasons, and docs/evidence.md the backtest.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task.forecast.pilot import Pilot, log_odds
from textgauge.bench.task.results import RANDOM

REACH = 16  # times the pilot's documents
COVERAGE = 0.8  # of the band

_MOST_WORTH = np.log(8)
_GRID = np.linspace(0, 7.5, 61)  # doublings: enough for the reach, with labels of the most worth
_JOIN = 1.0  # doublings over which the forecast leaves the measured curve


@dataclass(frozen=True)
class Trait:
    mean: float
    deviation: float
    lowest: float  # of the pilots fitted on; a value outside counts as the nearest inside
    highest: float

    def standard(self, value: float) -> float:
        return (min(max(value, self.lowest), self.highest) - self.mean) / self.deviation


@dataclass(frozen=True)
class Rise:
    """The forecast without its band."""

    traits: dict[str, Trait]
    weights: list[list[float]]  # offset and growth, for a constant and then for each trait

    def f1(self, pilot: Pilot, doublings: NDArray) -> NDArray:
        """It starts at the pilot's last F1, and never falls."""
        rise = shapes(_GRID) @ (standard_traits(self.traits, pilot) @ np.array(self.weights))
        rise = np.maximum.accumulate(np.maximum(rise, 0)) * pilot.signal
        rise *= np.minimum(_GRID / _JOIN, 1)
        start = log_odds(pilot.f1)
        gain = expit(start + np.interp(doublings, _GRID, rise)) - expit(start)
        return np.minimum(pilot.f1 + gain, 1)


@dataclass(frozen=True)
class Band:
    """It reaches from `below` to `above` times the error to be expected of the forecast."""

    weights: list[float]  # of `sources_of_error`
    below: float
    above: float

    def error(self, pilot: Pilot, doublings: NDArray, f1: NDArray) -> NDArray:
        return sources_of_error(pilot, doublings, f1) @ np.array(self.weights)


@dataclass(frozen=True)
class Continuation:
    """How a curve goes on from one kind of start."""

    rise: Rise
    band: Band

    def f1(self, pilot: Pilot, doublings: NDArray) -> Estimate:
        """Macro F1 with an 80% band. Past its reach it is flat."""
        f1 = self.rise.f1(pilot, _GRID)
        error = self.band.error(pilot, _GRID, f1)
        # True curves rise, so what is likely with fewer labels is at least as likely with more.
        low = np.maximum.accumulate(f1 - self.band.below * error)
        high = np.maximum.accumulate(f1 + self.band.above * error)
        return Estimate(f1, low, high).clip().map(lambda edge: np.interp(doublings, _GRID, edge))


@dataclass(frozen=True)
class Worth:
    """The random labels that teach as much as one that was chosen by its margin."""

    weights: list[float]  # of `worth_traits`, for the logarithm
    spread: float  # the factor, either way, that holds 80% of the truths

    def of(self, pilot: Pilot) -> Estimate:
        worth = np.exp(np.clip(worth_traits(pilot) @ self.weights * pilot.signal, 0, _MOST_WORTH))
        return Estimate(worth, worth / self.spread, worth * self.spread)


@dataclass(frozen=True)
class Forecaster:
    from_curve: Continuation  # of a pilot of random labels, with nothing else
    from_today: Continuation  # of a pilot whose F1 is known from its pool or its test part
    worth: Worth

    def forecast(self, pilot: Pilot, labels: NDArray, selection: str = RANDOM) -> Estimate:
        """From the pilot's own labels on. `selection` is how the new ones are picked."""
        doublings = pilot.doublings(labels, selection, float(self.worth.of(pilot).value))
        return (self.from_today if pilot.is_today else self.from_curve).f1(pilot, doublings)

    @classmethod
    def from_numbers(cls, numbers: dict[str, Any]) -> "Forecaster":
        """The reverse of `dataclasses.asdict`."""

        def continuation(rise: dict[str, Any], band: dict[str, Any]) -> Continuation:
            traits = {name: Trait(**trait) for name, trait in rise["traits"].items()}
            return Continuation(Rise(traits, rise["weights"]), Band(**band))

        curve, today = (continuation(**numbers[name]) for name in ("from_curve", "from_today"))
        return cls(curve, today, Worth(**numbers["worth"]))


@cache
def shipped_numbers() -> dict[str, Any]:
    """What `textgauge refit` wrote: the forecaster, and its backtest."""
    return dict(json.loads(Path(__file__).with_name("forecast.json").read_text(encoding="utf-8")))


@cache
def shipped_forecaster() -> Forecaster:
    return Forecaster.from_numbers(shipped_numbers()["forecaster"])


def worth_traits(pilot: Pilot) -> NDArray:
    """Choosing gains most where few documents are in doubt, and where some classes are rare."""
    return np.array([1, *(pilot.traits[name] for name in ("accuracy", "imbalance", "embeddings"))])


def standard_traits(traits: dict[str, Trait], pilot: Pilot) -> NDArray:
    return np.array([1, *(trait.standard(pilot.traits[name]) for name, trait in traits.items())])


def shapes(doublings: NDArray) -> NDArray:
    """What the offset and the growth are multiplied by."""
    return np.column_stack([np.ones(len(doublings)), 4 * (1 - 2 ** (-doublings / 4))])


def sources_of_error(pilot: Pilot, doublings: NDArray, f1: NDArray) -> NDArray:
    """The pilot's noise, the classes that it lacks, the rise, and the distance forecast.

    Distance costs more in the middle of the scale, on a steep curve, and without a signal.
    """
    ones, room = np.ones(len(doublings)), f1 * (1 - f1)
    return np.column_stack(
        [
            pilot.noise * ones,
            pilot.traits["left_out"] * ones,
            f1 - pilot.f1,
            doublings * room,
            doublings * room * max(pilot.traits.get("slope", 0), 0),
            doublings * (1 - pilot.signal),
        ]
    )
