"""A corpus's measured curve and its forecast as one line, and the labels that a target takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from textgauge.bench.statistics.crossing import ROUNDING, crossing
from textgauge.bench.statistics.intervals import UPPER_TAIL, Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import COVERAGE, REACH, Forecaster, shipped_forecaster
from textgauge.bench.task.forecast.pilot import Pilot, labelled_documents
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.results import RANDOM, TaskRun

MIN_DOCUMENTS = 100
UNLIKELY_BELOW = 0.1  # the chance of reaching a target
_NEAR_ENOUGH, _SURE_ENOUGH = 0.02, 0.9  # to stop labelling: the shortfall in F1, and its chance
_POINTS_PER_DOUBLING = 4
_TAILS = 5  # degrees of freedom of the t distribution that the forecast's errors resemble


@dataclass(frozen=True, eq=False)
class Outlook:
    """Macro F1 against labels. In a grouped corpus, labels are those of each group."""

    labels: NDArray[np.float64]  # rising
    f1: Estimate  # with 95% intervals where it is measured, and then an 80% band
    pool: int  # the labels at the last measured point

    @property
    def has_forecast(self) -> bool:
        return bool(self.labels[-1] > self.pool)

    @property
    def now(self) -> Estimate:
        return self.f1_at(self.pool)

    def f1_at(self, labels: ArrayLike) -> Estimate:
        """Between points, straight on a log scale of labels. Past either end, that end's value."""
        return self.f1.map(lambda edge: np.interp(np.log(labels), np.log(self.labels), edge))

    def labels_for(self, target: float) -> Estimate:
        """The labels from which F1 stays at the target or above, or NaN if it does not get there.

        The range runs from where the band's upper edge gets there to where its lower edge does.
        One lucky point does not count, and a higher target never needs fewer labels.
        """
        edges = self.f1.map(lambda edge: np.minimum.accumulate(edge[::-1])[::-1])
        found, _ = crossing(self.labels[None], edges.map(lambda edge: edge[None]), target)
        value, low, high = (
            np.where(edge[-1] >= target - ROUNDING, size[0], np.nan)
            for size, edge in zip(found, (edges.value, edges.high, edges.low), strict=True)
        )
        # What the pilot did not reach is not put down to its labels, however wide their interval.
        return Estimate(value, low if value <= self.pool else np.maximum(low, self.pool), high)

    def chance_of(self, target: float, labels: float) -> float:
        """That macro F1 is at least the target with so many labels, or where the forecast ends."""
        value, low, high = self.f1_at(labels)
        # The lower side is the one that an F1 of 1 never cuts short.
        reach = value - low if target < value or high >= 1 else high - value
        lead = (value - target) / max(reach, ROUNDING)
        if labels <= self.pool or not self.has_forecast:
            return float(ndtr(lead * ndtri(UPPER_TAIL)))
        if target >= 1 > self.now.value:  # a classifier that errs today will not become flawless
            return 0.0
        return float(stdtr(_TAILS, lead * stdtrit(_TAILS, (1 + COVERAGE) / 2)))

    def has_reached(self, target: float) -> bool:
        """Whether labelling can stop: F1 is at the target, and luck cannot account for much."""
        is_there = self.now.value >= target - ROUNDING
        return bool(is_there and self.chance_of(target - _NEAR_ENOUGH, self.pool) >= _SURE_ENOUGH)


def measured_outlook(runs: Sequence[TaskRun]) -> Outlook:
    """The numbers of labels that all groups have, and last the mean of their whole pools."""
    common = min(len(run.sizes) for run in runs) - 1
    pool = round(float(np.mean([run.sizes[-1] for run in runs])))
    sizes = np.array([*runs[0].sizes[:common], pool], float)
    curves = [scores.macro_f1(run) for run in runs]
    measured = scores.mean_of_groups(
        [curve.map(lambda edge: edge[[*range(common), -1]]) for curve in curves]
    )
    return Outlook(sizes, measured, pool)


def outlook(
    runs: Sequence[TaskRun], selection: str = RANDOM, forecaster: Forecaster | None = None
) -> Outlook:
    """From the random curve of each group. A pilot that is too small gets no forecast."""
    measured = measured_outlook(runs)
    if is_too_small(runs):
        return measured
    labels = _labels_to_forecast(measured.pool, [labelled_documents(run) for run in runs])
    return _continued(measured, labels, expected_f1(runs, labels, selection, forecaster))


def outlook_from_today(
    todays: Sequence[Today],
    runs: Sequence[TaskRun] = (),
    selection: str = RANDOM,
    forecaster: Forecaster | None = None,
) -> Outlook:
    """From each group's F1 of today. `runs` are the curves of random labels that led up to it."""
    pilots, forecaster = list(map(Pilot.of_today, todays)), forecaster or shipped_forecaster()
    pool = round(float(np.mean([today.labels for today in todays])))
    now = scores.mean_of_groups([today.interval for today in todays])
    measured = Outlook(np.array([pool], float), now.map(np.atleast_1d), pool)
    if runs:
        curve = measured_outlook(runs)
        early = curve.labels < pool
        before = Outlook(curve.labels[early], curve.f1.map(lambda edge: edge[early]), pool)
        measured = _joined(before, measured.labels, measured.f1)
    labels = _labels_to_forecast(pool, [pool])
    # Each group grows by the same factor.
    groups = [forecaster.forecast(p, labels * p.labels / pool, selection) for p in pilots]
    return _continued(measured, labels, Estimate(*np.mean(groups, axis=0)))


def is_too_small(runs: Sequence[TaskRun]) -> bool:
    return bool(np.median([labelled_documents(run) for run in runs]) < MIN_DOCUMENTS)


def expected_f1(
    runs: Sequence[TaskRun],
    labels: NDArray,
    selection: str = RANDOM,
    forecaster: Forecaster | None = None,
) -> Estimate:
    """The mean of the groups, each forecast unless it has so many labels.

    The forecast errs alike in all groups, so their bands are averaged and do not narrow.
    """
    groups = [_go_on(run, labels, selection, forecaster or shipped_forecaster()) for run in runs]
    return Estimate(*np.mean(groups, axis=0))


def _continued(measured: Outlook, labels: NDArray, forecast: Estimate) -> Outlook:
    value = np.maximum.accumulate(np.maximum(forecast.value, measured.now.value))  # uneven groups
    return _joined(
        measured, labels, Estimate(value, forecast.low, np.maximum(forecast.high, value))
    )


def _joined(first: Outlook, labels: NDArray, f1: Estimate) -> Outlook:
    edges = (np.concatenate(parts) for parts in zip(first.f1, f1, strict=True))
    return Outlook(np.concatenate([first.labels, labels]), Estimate(*edges), first.pool)


def _labels_to_forecast(pool: int, labelled: Sequence[int]) -> NDArray[np.float64]:
    """They include the powers of two and 1,000, and end with a round number."""
    last = float(f"{REACH * np.mean(labelled):.2g}")
    steps = np.arange(_POINTS_PER_DOUBLING * np.log2(last)) / _POINTS_PER_DOUBLING
    labels = np.unique([*np.round(2**steps), scores.DIFFICULTY_LABELS, last])
    return labels[labels > pool]


def _go_on(run: TaskRun, labels: NDArray, selection: str, forecaster: Forecaster) -> Estimate:
    pool = int(run.sizes[-1])
    forecast = forecaster.forecast(Pilot.of(run), np.maximum(labels, pool), selection)
    if labels.min() > pool:
        return forecast
    measured = Outlook(run.sizes.astype(float), scores.macro_f1(run), pool).f1_at(labels)
    return Estimate(*np.where(labels <= pool, measured, forecast))
