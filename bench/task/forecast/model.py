"""The forecast itself: a linear model for the rise in the log odds of macro F1.

    logit F(d) = logit F(0) + signal · max(0, traits · (offset + growth · 4 (1 − 2^(−d/4))))

after d doublings of the pilot's pool. The offset corrects the pilot's own reading, and the growth
slowly levels off. docs/forecast.md gives the reasons and the backtest.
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

REACH = 16  # times the pilot's documents

_GRID = np.linspace(0, np.log2(1.2 * REACH), 35)  # doublings of the pool, 90% of the documents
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
class Forecaster:
    rise: Rise
    band: Band

    def forecast(self, pilot: Pilot, labels: NDArray) -> Estimate:
        """Macro F1 with an 80% band, from the pilot's pool on. Past its reach it is flat."""
        f1 = self.rise.f1(pilot, _GRID)
        error = self.band.error(pilot, _GRID, f1)
        # True curves rise, so what is likely with fewer labels is at least as likely with more.
        low = np.maximum.accumulate(f1 - self.band.below * error)
        high = np.maximum.accumulate(f1 + self.band.above * error)
        doublings = np.log2(labels / pilot.pool)
        return Estimate(f1, low, high).clip().map(lambda edge: np.interp(doublings, _GRID, edge))

    @classmethod
    def from_numbers(cls, numbers: dict[str, Any]) -> "Forecaster":
        """The reverse of `dataclasses.asdict`."""
        traits = {name: Trait(**trait) for name, trait in numbers["rise"]["traits"].items()}
        return cls(Rise(traits, numbers["rise"]["weights"]), Band(**numbers["band"]))


@cache
def shipped_numbers() -> dict[str, Any]:
    """What `textgauge refit` wrote: the forecaster, and its backtest."""
    return dict(json.loads(Path(__file__).with_name("forecast.json").read_text(encoding="utf-8")))


def shipped_forecaster() -> Forecaster:
    return Forecaster.from_numbers(shipped_numbers()["forecaster"])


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
            doublings * room * max(pilot.traits["slope"], 0),
            doublings * (1 - pilot.signal),
        ]
    )
