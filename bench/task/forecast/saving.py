"""What choosing labels actively, in one queue, saves: measured, not forecast."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook
from textgauge.bench.task.results import TaskRun

_POINTS = 3
_FIRST_LABELS = 32  # before that, the active queue is its random start
_FACTORS = 2 ** np.linspace(-3, 3, 121)


class Saving(NamedTuple):
    factor: Estimate  # random labels that one actively chosen label is worth, with a 95% interval
    labels: tuple[int, int]  # the stretch of the active curve that it was measured on


def active_saving(
    random: Sequence[TaskRun], active: Sequence[TaskRun], outlook: Outlook
) -> Saving | None:
    """The factor by which random labels must grow to gain what active choice gains in F1.

    It is taken at the last three doublings up to half the pool. Later the queue runs short of
    documents to choose from, and at the whole pool the two curves meet. None if there is no such
    point, or if a group has no active curve yet.
    """
    if len(active) != len(random):
        return None
    most = min(min(r.sizes[-1] // 2, a.sizes[-1]) for r, a in zip(random, active, strict=True))
    labels = np.array([_FIRST_LABELS << step for step in range(20)])
    if not len(labels := labels[labels <= most][-_POINTS:]):
        return None
    gain = scores.mean_of_groups(
        [_gain(*runs, labels) for runs in zip(random, active, strict=True)]
    )
    grown = outlook.f1_at(_FACTORS[:, None] * labels).value - outlook.f1_at(labels).value
    gains = _rising_through_zero(grown.mean(axis=1))
    factor = gain.map(lambda edge: 2 ** np.interp(edge, gains, np.log2(_FACTORS)))
    return Saving(factor, (int(labels[0]), int(labels[-1])))


def _gain(random: TaskRun, active: TaskRun, labels: NDArray) -> Estimate:
    """Active less random macro F1, as a mean over these points. The folds are paired."""
    found = []
    for run in (active, random):
        points = np.searchsorted(run.sizes, labels)
        found.append([part[points].mean(axis=0) for part in scores.macro_f1_by_fold(run)])
    return scores.jackknife_over_folds(*(a - r for a, r in zip(*found, strict=True)))


def _rising_through_zero(gains: NDArray) -> NDArray:
    """A noisy curve's gains made to rise strictly, outwards from the factor 1 in the middle."""
    middle = len(gains) // 2
    below, above = np.minimum.accumulate(gains[middle::-1]), np.maximum.accumulate(gains[middle:])
    return np.concatenate([below[:0:-1], above]) + 1e-9 * np.log2(_FACTORS)
