"""What feature feedback adds to active learning."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.intervals import Estimate

LABELS = np.array([2, 4, 8, 16, 32])
MIN_GAIN = 0.02


def early_profile(sizes: NDArray, f1: NDArray, best_f1: NDArray) -> NDArray:
    """p = mean F1 at 2, 4, 8, 16 and 32 labels / the SVM's MaxF1 on everything, for each curve.

    The gain is p_ifs − p_al: with feedback less without. A pool under 32 gives fewer points.
    Madani, Raghavan & Jones (2009), section 6.1.
    """
    counted = np.isin(sizes, LABELS) & (np.diff(sizes, prepend=0) > 0)
    return (f1 * counted).sum(axis=1) / counted.sum(axis=1) / best_f1


def verdict(gain: Estimate) -> NDArray:
    """A gain counts if its paired interval excludes 0 and it passes ±0.02. None without one."""
    words = np.full(len(gain.value), "no clear effect", dtype=object)
    words[(gain.low > 0) & (gain.value > MIN_GAIN)] = "helps"
    words[(gain.high < 0) & (gain.value < -MIN_GAIN)] = "hurts"
    words[np.isnan(gain.low)] = None
    return words
