"""Size complexity: n_i of an instance curve, n_f of a feature curve."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.statistics.grid import log_size
from textgauge.bench.statistics.intervals import Estimate


def size_complexity(needed: Estimate, size: NDArray) -> Estimate:
    """The first t at which 2^t labels or features reach the threshold, else log₂ size.

    n = min(⌈log₂ needed⌉, log₂ size). Madani, Raghavan & Jones (2009), sections 3.1 and 3.2.
    """
    return needed.map(lambda count: np.minimum(np.ceil(log_size(count)), log_size(size)))
