"""Ranks that claim no more than the intervals show."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.scores.crossing import ROUNDING
from textgauge.bench.scores.intervals import Estimate


def tied_ranks(scores: Estimate) -> tuple[NDArray, NDArray]:
    """rank = 1 + the number whose interval lies wholly below this one's; and whether it is shared.

    A score without an interval counts as a point.
    """
    low, high = (np.where(np.isnan(end), scores.value, end) for end in scores[1:])
    ranks = 1 + np.searchsorted(np.sort(high), low - ROUNDING)
    return ranks, np.bincount(ranks)[ranks] > 1
