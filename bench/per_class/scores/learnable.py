"""Which problems a linear classifier can learn. A low ceiling is reached early and looks easy."""

import numpy as np
from numpy.typing import NDArray

MIN_F1 = 0.75
MIN_MARGIN = 0.10


def beats_chance(max_f1: NDArray, chance: NDArray, chance_sd: NDArray, splits: NDArray) -> NDArray:
    """MaxF1 − chance ≥ max(0.10, k · chance_sd / √min(splits, 10)), k = 4, or 3 if MaxF1 is 1.

    The second term keeps out luck on a tiny held-out part. Splits share their documents, hence
    the large k; and ten hold out about every document once, so more bring no new evidence.
    """
    luck = np.where(max_f1 < 1, 4, 3) * chance_sd / np.sqrt(np.minimum(splits, 10))
    return max_f1 - chance >= np.maximum(MIN_MARGIN, luck)


def is_learnable(max_f1: NDArray, above_chance: NDArray) -> NDArray:
    """MaxF1 > 0.75, as in Madani, Raghavan & Jones (2009), and it `beats_chance`."""
    return (max_f1 > MIN_F1) & above_chance
