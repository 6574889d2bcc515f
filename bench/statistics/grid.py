"""One grid of sizes for the curves that are averaged together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.groups import Groups, divide


class Grid(NamedTuple):
    """Sizes per group of curves. A short grid is filled up with its last point."""

    sizes: NDArray  # groups × points
    places: NDArray  # curves × points: where each point lies in the flat arrays

    @property
    def distinct(self) -> NDArray:
        """False for the filling."""
        return np.diff(self.sizes, prepend=-1) > 0


def align(groups: Groups, sizes: NDArray, firsts: NDArray, lengths: NDArray) -> Grid:
    """Align curves that lie end to end in `sizes`, each at `firsts` with `lengths` points.

    Curves of one method share their points, except that each ends at its own pool. So a group
    keeps the points that all of its curves pass, then joins their last points at the mean size.
    """
    shared = groups.min(lengths) - 1
    steps = np.arange(shared.max(initial=0) + 1)
    last = (firsts + lengths - 1)[:, None]
    places = np.where(steps < groups.spread(shared)[:, None], firsts[:, None] + steps, last)
    final = np.round(groups.mean(sizes[last]))
    return Grid(np.where(steps < shared[:, None], sizes[groups.first(places)], final), places)


def interpolate(groups: Groups, sizes: NDArray, rows: NDArray, at: NDArray) -> NDArray:
    """Each row's values at its group's sizes `at`: straight on the log axis, flat past the ends."""
    at = np.broadcast_to(at, (len(sizes), at.shape[-1]))
    left = np.maximum((sizes[:, None, :] <= at[:, :, None]).sum(axis=2) - 1, 0)
    right = np.minimum(left + 1, sizes.shape[1] - 1)
    lower, upper = (log_size(np.take_along_axis(sizes, side, 1)) for side in (left, right))
    weight = np.nan_to_num(divide(log_size(at) - lower, upper - lower)).clip(0, 1)
    values = np.take_along_axis(rows, groups.spread(left), 1)
    if weight.any():
        rise = np.take_along_axis(rows, groups.spread(right), 1) - values
        values = values + groups.spread(weight) * rise
    return values


def log_size(sizes: NDArray) -> NDArray:
    return np.log2(np.maximum(sizes, 1))
