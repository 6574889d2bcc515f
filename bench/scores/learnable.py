"""Which problems a linear classifier can learn. A low ceiling is reached early and looks easy."""

import numpy as np
from numpy.typing import NDArray

MIN_F1 = 0.75
MIN_MARGIN = 0.10


def beats_chance(max_f1: NDArray, chance: NDArray, chance_sd: NDArray, splits: NDArray) -> NDArray:
    """MaxF1 − chance ≥ max(0.10, 3 · chance_sd / √min(splits, 10)).

    The second term keeps out luck on a tiny held-out part. Ten splits hold out about every
    document once, so further ones bring no new evidence.
    """
    luck = 3 * chance_sd / np.sqrt(np.minimum(splits, 10))
    return max_f1 - chance >= np.maximum(MIN_MARGIN, luck)


def is_learnable(max_f1: NDArray, above_chance: NDArray) -> NDArray:
    """MaxF1 > 0.75, as in Madani, Raghavan & Jones (2009), and it `beats_chance`."""
    return (max_f1 > MIN_F1) & above_chance
