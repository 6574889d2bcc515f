"""How much of the ceiling a mean curve has reached."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups, divide
from textgauge.bench.statistics.intervals import Estimate, jackknife

MIN_HEADROOM = 0.05


class Shares(NamedTuple):
    splits: Groups
    value: NDArray  # problems × points, not yet cut to 0..1
    left_out: NDArray  # the same without each split in turn

    @property
    def band(self) -> Estimate:
        return jackknife(self.splits, self.value, self.left_out)


def shares(
    splits: Groups, max_f1: NDArray, ceiling: NDArray, chance: NDArray | None = None
) -> Shares:
    """r = (F − F₀) / (ceiling − F₀), each averaged over splits first.

    F₀ is 0 unless `chance` is given; then r is NaN where the ceiling is within 0.05 of it.
    """
    least = 0.0
    if chance is not None:
        max_f1, ceiling, least = max_f1 - chance[:, None], ceiling - chance, MIN_HEADROOM
    headroom = splits.mean(ceiling)
    value = divide(splits.mean(max_f1), np.where(headroom > least, headroom, 0)[:, None])
    # One split may hold all the headroom; the floor then gives a wide band in place of none.
    others = np.maximum(splits.leave_one_out(ceiling), 1e-3)
    return Shares(splits, value, splits.leave_one_out(max_f1) / others[:, None])
