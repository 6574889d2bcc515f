"""The share of its ceiling that a curve must reach for the problem to count as learnt."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.per_class.scores.learnable import MIN_MARGIN
from textgauge.bench.statistics.groups import divide


def goal(threshold: float, ceiling: NDArray, chance: NDArray) -> NDArray:
    """max(threshold, (chance + margin) / ceiling), margin = min(0.10, (ceiling − chance) / 2).

    Guessing has an F1 of 0.67 on two even classes, which is 86% of a ceiling of 0.78. Without the
    second term, such a problem would count as learnt from its first two labels.
    """
    margin = np.minimum(MIN_MARGIN, (ceiling - chance) / 2)
    return np.fmax(threshold, divide(chance + margin, ceiling))
