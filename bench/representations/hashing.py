"""Random numbers that depend only on the thing that they are drawn for."""

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]


def scramble(values: Hashes, salt: int = 0) -> Hashes:
    """SplitMix64's output function: unrelated numbers for each salt."""
    x = values + np.uint64(0x9E3779B97F4A7C15 * (salt + 1) % 2**64)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
