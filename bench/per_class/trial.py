"""A trial: one split of one problem from one starting pair. Every method takes one."""

import zlib
from dataclasses import dataclass

import numpy as np

from textgauge.bench.kernels.rows import Indices
from textgauge.bench.per_class.splits import Sharing, Split

LABEL_CAP = 1024  # for learners that are trained again after each query


@dataclass(eq=False)
class Trial(Sharing):
    split: Split
    start: int

    def __post_init__(self) -> None:
        self.dataset, self.y, self.judge = self.split.dataset, self.split.y, self.split.judge
        shuffled = self.rng("order").permutation(self.split.pool)
        signs = self.y[shuffled]
        first = [signs.argmax(), signs.argmin()]
        self.pair = shuffled[first]  # a positive, then a negative
        self.order = np.concatenate([self.pair, np.delete(shuffled, first)])  # the random learner's

    def rng(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([*self.split.seed, self.start, zlib.crc32(purpose.encode())])

    def label_counts(self, cap: int | None = None) -> Indices:
        """The points of an instance curve. On a corpus's own split there is no cap."""
        pool = len(self.order)
        if self.dataset.protocol.own_split:
            return batch_ends(pool)
        return doublings(min(pool, cap or pool))


def up_to(points: Indices, last: int) -> Indices:
    return np.append(points[points < last], last)


def doublings(last: int) -> Indices:
    """2, 4, 8, ... and `last`."""
    return up_to(2 ** np.arange(1, last.bit_length()), last)


def batch_ends(last: int) -> Indices:
    """Bednár's steps: every 1 to 100, every 10 to 200, every 50 to 1,000, then every 200."""
    return up_to(np.r_[2:100, 100:200:10, 200:1000:50, 1000:last:200], last)
