"""Divide a problem's documents into a pool and a held-out part."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from textgauge.bench.kernels.rows import Indices, Signs
from textgauge.bench.study.dataset import Dataset
from textgauge.bench.study.documents import Mask, own_parts
from textgauge.bench.study.judge import Judge
from textgauge.bench.study.ranking import Ranking, rank_features

HELD_OUT_SHARE = 0.1
Shared = TypeVar("Shared")


@dataclass(eq=False)
class Sharing:
    """Lets the methods on one split, or from one start, do a piece of work only once."""

    _done: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False)

    def once(self, work: Callable[[Any], Shared]) -> Shared:
        if work not in self._done:
            self._done[work] = work(self)
        return self._done[work]


@dataclass(eq=False)
class Split(Sharing):
    """Learners see `y`, in which held-out labels are blank. Only the judge knows those."""

    dataset: Dataset
    y: Signs  # +1 or -1 in the pool, else 0
    judge: Judge
    seed: tuple[int, ...]

    def __post_init__(self) -> None:
        self.pool = np.flatnonzero(self.y)


def make_split(dataset: Dataset, positives: Indices, number: int) -> Split:
    positive = np.zeros(len(dataset), np.bool_)
    positive[positives] = True
    # The seed follows from the documents, so renaming a class or a corpus changes no result.
    seed = dataset.protocol.seed, zlib.crc32(positive.tobytes()), number
    if dataset.parts is None:
        held_out = _hold_out(dataset.cluster, positive, np.random.default_rng(seed))
        training = ~held_out
    else:
        training, held_out = own_parts(dataset.parts)
    y = (np.where(positive, 1, -1) * training).astype(np.int8)
    return Split(dataset, y, Judge(dataset, np.flatnonzero(held_out), positive[held_out]), seed)


def _hold_out(cluster: Indices, positive: Mask, rng: np.random.Generator) -> Mask:
    """A tenth of the clusters of positives, of negatives, and of those with both.

    Ten distinct documents of a class put at least five in one stratum, and so one is held out.
    """
    stratum = np.zeros(cluster[-1] + 1, np.int8)
    stratum[cluster[positive]] += 1
    stratum[cluster[~positive]] += 2
    chosen = np.zeros(len(stratum), np.bool_)
    for kind in (1, 2, 3):
        members = np.flatnonzero(stratum == kind)
        chosen[rng.choice(members, int(HELD_OUT_SHARE * len(members) + 0.5), replace=False)] = True
    return chosen[cluster]


def training_ranking(split: Split) -> Ranking:
    return rank_features(split.dataset, split.y)


def training_order(split: Split) -> Indices:
    return split.once(training_ranking).order
