"""Whether one corpus carries a figure that pools the problems of several."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups, divide

FEWEST_CORPORA = 3  # of two, leaving one out leaves nothing pooled to compare with


def carrier(pooled: float, without_each: NDArray) -> int | None:
    """The corpus without which the figure falls to under half, or changes its sign, if any."""
    if len(without_each) < FEWEST_CORPORA:
        return None
    kept = np.nan_to_num(divide(without_each * np.sign(pooled), np.abs(pooled)), nan=np.inf)
    return int(kept.argmin()) if kept.min() < 0.5 else None


def pearson_without_each(x: NDArray, y: NDArray, corpora: Groups) -> NDArray:
    """Pearson's r over all points but one corpus's, for each. NaN if under 4 points are left."""
    x, y = x - x.mean(), y - y.mean()
    sums = corpora.sum(np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y]))
    n, sx, sy, sxx, syy, sxy = (sums.sum(axis=0) - sums).T
    spread = (n * sxx - sx**2).round(9) * (n * syy - sy**2).round(9)
    return np.where(n >= 4, divide(n * sxy - sx * sy, np.sqrt(np.maximum(spread, 0))), np.nan)
