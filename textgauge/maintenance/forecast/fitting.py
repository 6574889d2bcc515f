"""Fitting the forecast to pilots whose corpora's whole curves are known."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from textgauge.bench.task.forecast.model import (
    COVERAGE,
    Band,
    Continuation,
    Forecaster,
    Rise,
    Trait,
    Worth,
    shapes,
    sources_of_error,
    standard_traits,
    worth_traits,
)
from textgauge.bench.task.forecast.outlook import Outlook
from textgauge.bench.task.forecast.pilot import Pilot, as_random, log_odds
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.results import ACTIVE, RANDOM, TaskRun
from textgauge.maintenance.forecast.drawing import Draw

MULTIPLES = np.array([1, 2, 4, 8, 16])  # of the pilot's documents

_RIDGE = 0.01
_HUBER = 0.01  # an error in F1 above this counts by its size, not by its square
_ROUNDS = 8
_BAND_FOLDS = 5
_LOG_WORTHS = np.linspace(np.log(0.7), np.log(10), 28)


@dataclass(frozen=True, eq=False)
class Case:
    """A pilot, and what became of it."""

    corpus: str
    family: str  # corpora of one family are left out together
    kind: str  # of the whole corpus's labels
    draw: Draw
    run: TaskRun
    truth: Outlook  # the whole corpus's measured curve
    active: Outlook | None = None  # the same with chosen labels
    today: Today | None = None  # if the forecast starts from this, and not from `run`

    @cached_property
    def pilot(self) -> Pilot:
        return Pilot.of_today(self.today) if self.today else Pilot.of(self.run)

    @property
    def selection(self) -> str:
        """A project that has begun to choose its labels goes on so."""
        return ACTIVE if self.pilot.chosen else RANDOM

    @property
    def start(self) -> int:
        return self.today.labels if self.today and self.today.chosen else self.draw.documents

    @cached_property
    def labels(self) -> NDArray:
        """The multiples of the pilot at which the truth is known."""
        labels = MULTIPLES * self.start
        return labels[labels <= (self.most_chosen if self.pilot.chosen else self.truth.pool)]

    @property
    def most_chosen(self) -> int:
        """Past half of the corpus, there is too little left to choose from."""
        return min(self.active.pool, self.truth.pool // 2) if self.active else 0

    @cached_property
    def true_f1(self) -> NDArray:
        truth = self.active if self.active and self.pilot.chosen else self.truth
        return truth.f1_at(self.labels).value

    @cached_property
    def true_worth(self) -> tuple[float, float]:
        """The log of what a chosen label was worth after this pilot, and how clearly that shows.

        The active curve is taken up where it has the F1 of the pilot's random labels.
        """
        size = self.draw.documents
        new = (MULTIPLES[1:] * size)[MULTIPLES[1:] * size <= self.most_chosen] - size
        if not self.active or not len(new):
            return 0.0, 0.0
        caught_up = self.active.labels_for(float(self.truth.f1_at(size).value)).value
        reached = self.active.f1_at(np.fmin(np.maximum(caught_up, size / 8), size) + new).value
        worth = np.exp(_LOG_WORTHS)[:, None]
        tried = self.truth.f1_at(size + as_random(new, worth, self.truth.pool - size)).value
        best = np.abs(tried - reached).mean(axis=1).argmin()
        return float(_LOG_WORTHS[best]), float(np.ptp(log_odds(tried), axis=0).mean())


def kind_of(run: TaskRun) -> str:
    if run.multi_label:
        return "multi-label"
    classes = len(run.classes)
    return "two classes" if classes == 2 else "3 to 10 classes" if classes <= 10 else "many classes"


def fit(cases: Sequence[Case]) -> Forecaster:
    real = [case for case in cases if not case.draw.shuffled]
    from_curve, from_today = [c for c in real if not c.today], [c for c in real if c.today]
    worth = _fit_worth(from_curve)
    return Forecaster(
        _fit_continuation(from_curve, worth), _fit_continuation(from_today, worth), worth
    )


def without_families(cases: Sequence[Case], folds: int) -> Iterator[tuple[list[Case], list[Case]]]:
    """The other cases and those left out, for each of at most so many folds of the families."""
    families = sorted({case.family for case in cases})
    folds = min(folds, len(families))
    for left_out in (set(families[first::folds]) for first in range(folds)):
        yield (
            [case for case in cases if case.family not in left_out],
            [case for case in cases if case.family in left_out],
        )


def _fit_worth(cases: Sequence[Case]) -> Worth:
    """By least squares. On a flat curve any worth fits, so such a case counts for little."""
    x = np.array([worth_traits(case.pilot) * case.pilot.signal for case in cases])
    y, clearness = np.array([case.true_worth for case in cases]).T
    weights = np.linalg.lstsq(x * clearness[:, None], y * clearness)[0]
    errors = np.abs(y - np.maximum(x @ weights, 0))
    spread = np.quantile(errors, COVERAGE, weights=clearness**2 + 1e-9, method="inverted_cdf")
    return Worth(weights.tolist(), float(np.exp(spread)))


def _fit_continuation(cases: Sequence[Case], worth: Worth) -> Continuation:
    """The band is fitted to the errors on families that the rise was fitted without."""
    doublings = {
        case: case.pilot.doublings(case.labels, case.selection, float(worth.of(case.pilot).value))
        for case in cases
    }
    forecasts: dict[Case, NDArray] = {}
    for others, left_out in without_families(cases, _BAND_FOLDS):
        rise = _fit_rise(others, doublings)
        forecasts |= {case: rise.f1(case.pilot, doublings[case]) for case in left_out}
    return Continuation(_fit_rise(cases, doublings), _fit_band(forecasts, doublings))


def _fit_rise(cases: Sequence[Case], doublings: Mapping[Case, NDArray]) -> Rise:
    """Ridge regression with Huber's loss, by reweighting. Errors count as they would in F1."""
    traits = {
        name: _describe([c.pilot.traits[name] for c in cases]) for name in cases[0].pilot.traits
    }
    rows = [len(case.labels) for case in cases]
    standard = np.repeat(
        [standard_traits(traits, c.pilot) * c.pilot.signal for c in cases], rows, 0
    )
    shape = shapes(np.concatenate([doublings[case] for case in cases]))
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


def _fit_band(forecasts: dict[Case, NDArray], doublings: Mapping[Case, NDArray]) -> Band:
    """The size of an error is regressed on its sources. The band holds 80% of them, so scaled."""
    sources = np.vstack(
        [sources_of_error(c.pilot, doublings[c], f1) for c, f1 in forecasts.items()]
    )
    errors = np.concatenate([case.true_f1 - f1 for case, f1 in forecasts.items()])
    weights, _ = nnls(sources, np.abs(errors))
    # Again in relative terms, or the small pilots' large errors would decide every band.
    usual = np.maximum(sources @ weights, 1e-3)
    weights, _ = nnls(sources / usual[:, None], np.abs(errors) / usual)
    scaled = errors / np.maximum(sources @ weights, 1e-6)
    low, high = np.quantile(scaled, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return Band(weights.tolist(), max(-float(low), 0), max(float(high), 0))
