"""Profile complexity: I_pc of an instance curve, F_pc of a feature curve."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.per_class.scores.shares import Shares
from textgauge.bench.statistics.grid import log_size
from textgauge.bench.statistics.intervals import Estimate, jackknife


def profile_complexity(shares: Shares, size: NDArray) -> Estimate:
    """1 − mean r_t over t = 1 … ⌊log₂ size⌋, with r_t the share at 2^t, cut to 0..1.

    Madani, Raghavan & Jones (2009), equations 1 and 2.
    """
    last = np.maximum(np.floor(log_size(size)), 1)[:, None]
    weights = (np.arange(1, shares.value.shape[1] + 1) <= last) / last
    value = ((1 - shares.value.clip(0, 1)) * weights).sum(axis=1)
    left_out = ((1 - shares.left_out.clip(0, 1)) * shares.splits.spread(weights)).sum(axis=1)
    return jackknife(shares.splits, value, left_out).clip()
