"""The size at which a curve first reaches a level: labels needed and features needed."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.grid import log_size
from textgauge.bench.statistics.groups import divide
from textgauge.bench.statistics.intervals import Estimate

ROUNDING = 1e-9  # a mean of equal numbers may fall this far short of them


def crossing(sizes: NDArray, band: Estimate, level: float | NDArray) -> tuple[Estimate, NDArray]:
    """Where each curve reaches `level`, and whether it does; if not, its last size.

    Between the last point under the level (a) and the first at or over it (b),
    log size = log a + (level − F_a) / (F_b − F_a) · log(b / a).

    The interval runs from where the band's upper edge crosses to where its lower edge does. A
    jackknife of the crossing itself covers too seldom, since on a flat curve the crossing jumps.
    """
    level = np.broadcast_to(level, len(sizes))
    edges = (band.value, band.high, band.low)
    reached = band.value.max(axis=1) >= level - ROUNDING
    return Estimate(*(_first_size(sizes, edge, level) for edge in edges)), reached


def _first_size(sizes: NDArray, curves: NDArray, level: NDArray) -> NDArray:
    over = curves >= level[:, None] - ROUNDING
    rows, b = np.arange(len(sizes)), over.argmax(axis=1)
    a = np.maximum(b - 1, 0)
    excess = divide(curves[rows, b] - level, curves[rows, b] - curves[rows, a])
    back = np.nan_to_num(excess).clip(0, 1) * (log_size(sizes[rows, b]) - log_size(sizes[rows, a]))
    size = np.where(over.any(axis=1), sizes[rows, b] / 2**back, sizes[:, -1])
    return np.where(np.isnan(curves[:, 0]), np.nan, size)
