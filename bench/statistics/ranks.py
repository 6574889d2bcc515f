"""Ranks by score, and the ranks that the intervals leave open."""

import numpy as np

from textgauge.bench.statistics.crossing import ROUNDING
from textgauge.bench.statistics.intervals import Estimate


def ranks(scores: Estimate) -> Estimate:
    """1 + the number of lower scores, with the lowest and highest rank that cannot be ruled out.

    Only an interval wholly below or above a score's own is clearly ahead of it or behind it.
    A score without an interval counts as a point.
    """
    low, high = (np.where(np.isnan(end), scores.value, end) for end in scores[1:])
    return Estimate(
        1 + np.searchsorted(np.sort(scores.value), scores.value - ROUNDING),
        1 + np.searchsorted(np.sort(high), low - ROUNDING),
        np.searchsorted(np.sort(low), high + ROUNDING),
    )
