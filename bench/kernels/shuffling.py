"""Shuffling inside kernels, from a state that the caller holds (SplitMix64)."""

import numpy as np

from textgauge.bench.kernels.compiling import inlined
from textgauge.bench.kernels.rows import Indices

STATE_STEP = np.uint64(0x9E3779B97F4A7C15)


@inlined
def random_bits(state: np.uint64) -> np.uint64:
    """32 of them, which are unrelated for any two states."""
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits >> np.uint64(32)


@inlined
def shuffle(items: Indices, size: int, state: np.uint64) -> np.uint64:
    """Shuffle the first `size` items, and return the next state."""
    for last in range(size - 1, 0, -1):
        state += STATE_STEP
        other = (random_bits(state) * np.uint64(last + 1)) >> np.uint64(32)
        items[last], items[other] = items[other], items[last]
    return state
