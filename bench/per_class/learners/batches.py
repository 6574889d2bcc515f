"""Active selection in batches, for any learner."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Protocol

import numpy as np

from textgauge.bench.kernels.rows import Floats, Indices


class BatchLearner(Protocol):
    def learn(self, documents: Indices) -> None:
        """Take in further labelled documents."""

    def score(self, documents: Indices) -> Floats:
        """Positive for the class; nearer 0 is less sure."""


def nearest_zero(scores: Floats, count: int) -> Indices:
    """Positions of the `count` scores of least magnitude, in that order; ties by position."""
    keys = np.abs(scores).view(np.int32).astype(np.int64) << 32 | np.arange(len(scores))
    return np.sort(np.partition(keys, count - 1)[:count]) & 0xFFFFFFFF


def ask_in_batches(
    learner: BatchLearner,
    pool: Indices,
    counts: Iterable[int],
    ties: np.random.Generator | None = None,
) -> Iterator[Indices]:
    """For each count, teach the learner the documents it is least sure of, and yield them."""
    for count in counts:
        if ties:
            pool = ties.permutation(pool)
        chosen = nearest_zero(learner.score(pool), count)
        batch, pool = pool[chosen], np.delete(pool, chosen)
        learner.learn(batch)
        yield batch


def learn_along(
    learner: BatchLearner,
    order: Indices,
    sizes: Indices,
    *,
    active: bool,
    ties: np.random.Generator | None = None,
) -> Iterator[int]:
    """Yield each size once the learner has that many labels.

    It begins with the first two of `order`; the rest come in that order, or as it asks for them.
    """
    learner.learn(order[:2])
    yield 2
    if active:
        batches = ask_in_batches(learner, np.sort(order[2:]), np.diff(sizes), ties)
        yield from (int(size) for size, _ in zip(sizes[1:], batches, strict=True))
    else:
        for begin, end in pairwise(sizes):
            learner.learn(order[begin:end])
            yield int(end)
