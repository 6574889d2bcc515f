"""The four measures that one kind of curve gives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.per_class.scores.combined import combined_complexity
from textgauge.bench.per_class.scores.profile import profile_complexity
from textgauge.bench.per_class.scores.shares import Shares
from textgauge.bench.per_class.scores.size import size_complexity
from textgauge.bench.statistics.crossing import crossing
from textgauge.bench.statistics.grid import interpolate, log_size
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import Estimate

VAGUE_BEYOND = 4  # times the start of its interval


class Complexity(NamedTuple):
    needed: Estimate
    profile: Estimate
    size: Estimate
    combined: Estimate
    at_least: NDArray  # all but the profile are lower bounds


def at_doublings(splits: Groups, sizes: NDArray, rows: NDArray) -> tuple[NDArray, NDArray]:
    """The sizes 2, 4, 8, … and the last, and the curves' values there."""
    last = sizes[:, -1:]
    steps = np.arange(1, np.ceil(log_size(last.max(initial=2))) + 1)
    doublings = np.minimum(2**steps, last)
    if np.array_equal(doublings, sizes):
        return sizes, rows
    return doublings, interpolate(splits, sizes, rows, doublings)


def complexity(
    doublings: NDArray, shares: Shares, goal: float | NDArray, pool: NDArray | None = None
) -> Complexity:
    """Measure curves given `at_doublings`. Instance curves come with their `pool`.

    A curve is still rising if it never crosses, or crosses only after half of its pool: with more
    documents the ceiling would be higher, and further away. One that `is_vague` has levelled off
    long before, so its crossing is no lower bound.
    """
    last = doublings[:, -1]
    needed, reached = crossing(doublings, shares.band, goal)
    rising = ~reached if pool is None else ~reached | (needed.value > pool / 2)
    profile, size = profile_complexity(shares, last), size_complexity(needed, last)
    combined = combined_complexity(profile, size)
    at_least = rising & ~np.isnan(needed.value) & ~is_vague(needed)
    return Complexity(needed, profile, size, combined, at_least)


def is_vague(needed: Estimate) -> NDArray:
    """Whether a curve lies within its noise of the goal for over two doublings before crossing."""
    return needed.value > VAGUE_BEYOND * needed.low
