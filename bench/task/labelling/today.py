"""What is known of the classifier that all the labels so far give. These are the stored facts."""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtri

from textgauge.bench.statistics.intervals import UPPER_TAIL, Estimate

POOL, TEST_PART = "pool", "test part"  # what today's F1 was judged on
_STRAYS, _A_LONG_TAIL = 0.012, 0.032  # classes that are left out, for each document


@dataclass(frozen=True)
class Today:
    """Of one group under one model."""

    labels: int  # that the classifier was trained on
    chosen: bool = False  # some of them were not drawn at random
    random_labels: int = 0  # if so, the documents that are known to be random
    pool_size: int = 0
    foreign_pool: bool = False  # its texts are unlike the labelled ones, so it was not used

    basis: str | None = None  # None if there is nothing to judge on; the rest is then unknown
    f1: float = math.nan  # macro F1 on new documents
    error: float = math.nan  # its standard error
    class_f1: dict[str, float] = field(default_factory=dict)
    left_out: int = 0  # classes with too few documents to count in the F1

    # What the forecast needs besides.
    micro_f1: float = math.nan
    guessing: float = math.nan  # macro F1 if the same decisions had nothing to do with the text
    cross_validated: float = math.nan  # macro F1 on the labelled documents, with the pool as basis
    rarity: float = math.nan  # the mean of 1 / √labels over the classes
    imbalance: float = math.nan  # of the classes among new documents; 0 if they are even
    words_alone: bool = True

    @property
    def interval(self) -> Estimate:
        margin = ndtri(UPPER_TAIL) * self.error
        return Estimate(*self.f1 + np.array([0, -margin, margin])).clip()


def left_out_share(left_out: int, classes: int, documents: int) -> float:
    """The share of classes that are too small to count, where they are the sign of a long tail.

    A few stray labels say nothing about the task, and give 0.
    """
    weight = np.interp(left_out / documents, [_STRAYS, _A_LONG_TAIL], [0, 1])
    return float(weight * left_out / (left_out + classes))
