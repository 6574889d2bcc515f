"""95% intervals over splits. They show the noise of the procedure on this corpus."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from textgauge.bench.statistics.groups import Groups, divide

MIN_SPLITS = 5
UPPER_TAIL = 0.975  # of a two-sided 95% interval


class Estimate(NamedTuple):
    """Values and their intervals, which are NaN where there are too few splits."""

    value: NDArray
    low: NDArray
    high: NDArray

    def map(self, rising: Callable[[NDArray], NDArray]) -> "Estimate":
        return Estimate(*map(rising, self))

    def clip(self) -> "Estimate":
        return self.map(lambda values: np.clip(values, 0.0, 1.0))


def mean_interval(splits: Groups, rows: NDArray) -> Estimate:
    """mean ± t · sd / √n."""
    return _around(splits, splits.mean(rows), splits.sd(rows) / np.sqrt(splits.counts_for(rows)))


def jackknife(splits: Groups, value: NDArray, left_out: NDArray) -> Estimate:
    """value ± t · (n − 1) / √n · sd(left_out), given the statistic without each split in turn.

    This suits smooth statistics. A crossing point gets its interval in `crossing`.
    """
    n = splits.counts_for(value)
    return _around(splits, value, splits.sd(left_out) * (n - 1) / np.sqrt(n))


def mean_of(problems: Groups, each: Estimate) -> Estimate:
    """The mean of independent estimates, whose margins add in quadrature on each side.

    low = mean − √Σ (value − low)² / n, and likewise high (Zou & Donner's MOVER). A mean of one
    problem has that problem's interval.
    """
    mean, n = problems.mean(each.value), problems.counts_for(each.value)
    below, above = (np.sqrt(problems.sum((end - each.value) ** 2)) / n for end in each[1:])
    return Estimate(mean, mean - below, mean + above)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """a − b for independent estimates, with margins added as in `mean_of`."""
    value = a.value - b.value
    below = np.hypot(a.value - a.low, b.high - b.value)
    above = np.hypot(a.high - a.value, b.value - b.low)
    return Estimate(value, value - below, value + above)


def ratio(a: Estimate, b: Estimate) -> Estimate:
    """a / b for independent positive estimates: the ratios c at which a − c·b may be 0."""
    product = a.value * b.value
    a_low, a_high, b_low, b_high = (end * (2 * e.value - end) for e in (a, b) for end in e[1:])
    low = divide(a_low, product + np.sqrt(np.maximum(product**2 - a_low * b_high, 0)))
    high = divide(product + np.sqrt(np.maximum(product**2 - a_high * b_low, 0)), b_low)
    return Estimate(divide(a.value, b.value), low, high)


def _around(splits: Groups, value: NDArray, error: NDArray) -> Estimate:
    n = splits.counts_for(value)
    margin = np.where(n >= MIN_SPLITS, stdtrit(n - 1, UPPER_TAIL), np.nan) * error
    return Estimate(value, value - margin, value + margin)
