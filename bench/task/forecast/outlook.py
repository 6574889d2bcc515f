"""A corpus's measured curve and its forecast as one line, and the labels that a target takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from textgauge.bench.statistics.crossing import ROUNDING, crossing
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import REACH, Forecaster, shipped_forecaster
from textgauge.bench.task.forecast.pilot import Pilot, labelled_documents
from textgauge.bench.task.results import TaskRun

MIN_DOCUMENTS = 100
_POINTS_PER_DOUBLING = 4


@dataclass(frozen=True, eq=False)
class Outlook:
    """Macro F1 against random labels. In a grouped corpus, labels are those of each group."""

    labels: NDArray[np.float64]  # rising
    f1: Estimate  # with 95% intervals where it is measured, and then an 80% band
    pool: int  # the labels at the last measured point

    @property
    def has_forecast(self) -> bool:
        return bool(self.labels[-1] > self.pool)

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


def outlook(runs: Sequence[TaskRun], forecaster: Forecaster | None = None) -> Outlook:
    """From the random curve of each group. A pilot that is too small gets no forecast."""
    measured = measured_outlook(runs)
    if is_too_small(runs):
        return measured
    documents = float(np.mean([labelled_documents(run) for run in runs]))
    further = _labels_to_forecast(measured.pool, REACH * documents)
    value, low, high = expected_f1(runs, further, forecaster)
    value = np.maximum.accumulate(np.maximum(value, measured.f1.value[-1]))  # for uneven groups
    forecast = Estimate(value, low, np.maximum(high, value))
    joined = (np.concatenate(parts) for parts in zip(measured.f1, forecast, strict=True))
    return Outlook(np.concatenate([measured.labels, further]), Estimate(*joined), measured.pool)


def is_too_small(runs: Sequence[TaskRun]) -> bool:
    return bool(np.median([labelled_documents(run) for run in runs]) < MIN_DOCUMENTS)


def expected_f1(
    runs: Sequence[TaskRun], labels: NDArray, forecaster: Forecaster | None = None
) -> Estimate:
    """The mean of the groups, each forecast unless it has so many labels.

    The forecast errs alike in all groups, so their bands are averaged and do not narrow.
    """
    groups = [_go_on(run, labels, forecaster or shipped_forecaster()) for run in runs]
    return Estimate(*np.mean(groups, axis=0))


def _labels_to_forecast(pool: int, last: float) -> NDArray[np.float64]:
    """They include the powers of two and 1,000. A power of two just past `last` ends them."""
    steps = np.arange(_POINTS_PER_DOUBLING * np.log2(last)) / _POINTS_PER_DOUBLING
    power = 2 ** np.ceil(np.log2(last))
    end = power if power < 1.05 * last else round(last)
    labels = np.unique([*np.round(2**steps), scores.DIFFICULTY_LABELS, end])
    return labels[labels > pool]


def _go_on(run: TaskRun, labels: NDArray, forecaster: Forecaster) -> Estimate:
    pool = int(run.sizes[-1])
    forecast = forecaster.forecast(Pilot.of(run), np.maximum(labels, pool))
    if labels.min() > pool:
        return forecast
    measured = Outlook(run.sizes.astype(float), scores.macro_f1(run), pool).f1_at(labels)
    return Estimate(*np.where(labels <= pool, measured, forecast))
