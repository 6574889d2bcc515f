"""Fitting the forecast to pilots whose corpora's whole curves are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from textgauge.bench.task.forecast.model import (
    Band,
    Forecaster,
    Rise,
    Trait,
    shapes,
    sources_of_error,
    standard_traits,
)
from textgauge.bench.task.forecast.outlook import Outlook
from textgauge.bench.task.forecast.pilot import Pilot, log_odds
from textgauge.bench.task.results import TaskRun
from textgauge.maintenance.forecast.drawing import Draw

MULTIPLES = np.array([1, 2, 4, 8, 16])  # of the pilot's documents
COVERAGE = 0.8

_RIDGE = 0.01
_HUBER = 0.01  # an error in F1 above this counts by its size, not by its square
_ROUNDS = 8
_BAND_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Case:
    """A pilot, and what became of it."""

    corpus: str
    family: str  # corpora of one family are left out together
    kind: str  # of the whole corpus's labels
    draw: Draw
    run: TaskRun
    truth: Outlook  # the whole corpus's measured curve

    @cached_property
    def pilot(self) -> Pilot:
        return Pilot.of(self.run)

    @cached_property
    def labels(self) -> NDArray:
        """The multiples of the pilot at which the truth is known."""
        labels = MULTIPLES * self.draw.documents
        return labels[labels <= self.truth.pool]

    @cached_property
    def doublings(self) -> NDArray:
        return np.log2(self.labels / self.pilot.pool)

    @cached_property
    def true_f1(self) -> NDArray:
        return self.truth.f1_at(self.labels).value


def kind_of(run: TaskRun) -> str:
    if run.multi_label:
        return "multi-label"
    classes = len(run.classes)
    return "two classes" if classes == 2 else "3 to 10 classes" if classes <= 10 else "many classes"


def fit(cases: Sequence[Case]) -> Forecaster:
    """The band is fitted to the errors on families that the rise was fitted without."""
    cases = [case for case in cases if not case.draw.shuffled]
    forecasts: dict[Case, NDArray] = {}
    for others, left_out in without_families(cases, _BAND_FOLDS):
        rise = _fit_rise(others)
        forecasts |= {case: rise.f1(case.pilot, case.doublings) for case in left_out}
    return Forecaster(_fit_rise(cases), _fit_band(forecasts))


def without_families(
    cases: Sequence[Case], folds: int | None = None
) -> Iterator[tuple[list[Case], list[Case]]]:
    """The other cases and those left out: for each family, or for each of some folds of them."""
    families = sorted({case.family for case in cases})
    folds = min(folds or len(families), len(families))
    for left_out in (set(families[first::folds]) for first in range(folds)):
        yield (
            [case for case in cases if case.family not in left_out],
            [case for case in cases if case.family in left_out],
        )


def _fit_rise(cases: Sequence[Case]) -> Rise:
    """Ridge regression with Huber's loss, by reweighting. Errors count as they would in F1."""
    traits = {
        name: _describe([c.pilot.traits[name] for c in cases]) for name in cases[0].pilot.traits
    }
    rows = [len(case.labels) for case in cases]
    standard = np.repeat(
        [standard_traits(traits, c.pilot) * c.pilot.signal for c in cases], rows, 0
    )
    shape = shapes(np.concatenate([case.doublings for case in cases]))
    x = (standard[:, :, None] * shape[:, None, :]).reshape(len(shape), -1)
    f1 = np.concatenate([case.true_f1 for case in cases])
    y = log_odds(f1) - np.repeat(log_odds([case.pilot.f1 for case in cases]), rows)
    f1_per_odds = np.maximum(f1 * (1 - f1), 0.02)
    penalty = np.diag(np.where(np.arange(x.shape[1]) < shape.shape[1], 1e-9, _RIDGE))
    trust = np.ones(len(y))
    for _ in range(_ROUNDS):
        weight = trust * f1_per_odds**2 / np.sum(trust * f1_per_odds**2)
        weights = np.linalg.solve(x.T * weight @ x + penalty, x.T * weight @ y)
        trust = _HUBER / np.maximum(np.abs(y - x @ weights) * f1_per_odds, _HUBER)
    return Rise(traits, weights.reshape(-1, shape.shape[1]).tolist())


def _describe(values: list[float]) -> Trait:
    return Trait(float(np.mean(values)), float(np.std(values)) or 1.0, min(values), max(values))


def _fit_band(forecasts: dict[Case, NDArray]) -> Band:
    """The size of an error is regressed on its sources. The band holds 80% of them, so scaled."""
    sources = np.vstack([sources_of_error(c.pilot, c.doublings, f1) for c, f1 in forecasts.items()])
    errors = np.concatenate([case.true_f1 - f1 for case, f1 in forecasts.items()])
    weights, _ = nnls(sources, np.abs(errors))
    # Again in relative terms, or the small pilots' large errors would decide every band.
    usual = np.maximum(sources @ weights, 1e-3)
    weights, _ = nnls(sources / usual[:, None], np.abs(errors) / usual)
    scaled = errors / np.maximum(sources @ weights, 1e-6)
    low, high = np.quantile(scaled, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return Band(weights.tolist(), max(-float(low), 0), max(float(high), 0))
