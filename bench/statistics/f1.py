"""Plain F1, at the learner's own threshold, and its averages over categories."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups


def plain_f1(hits: NDArray, errors: NDArray) -> NDArray:
    """2a / (2a + b + c), for a true positives and b + c false positives and false negatives."""
    return 2 * hits / np.maximum(2 * hits + errors, 1)


def micro_f1(categories: Groups, hits: NDArray, errors: NDArray) -> NDArray:
    """The F1 of the summed counts. Bednár, section 3."""
    return plain_f1(categories.sum(hits), categories.sum(errors))


def macro_f1(categories: Groups, hits: NDArray, errors: NDArray) -> NDArray:
    """The mean of the categories' F1."""
    return categories.mean(plain_f1(hits, errors))
