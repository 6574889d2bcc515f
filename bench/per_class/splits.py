"""Divide a problem's documents into a pool and a held-out part."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from textgauge.bench.corpora.documents import Mask, own_parts
from textgauge.bench.kernels.rows import Indices, Signs
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.feature_order import GainOrder, order_by_gain
from textgauge.bench.per_class.judge import Judge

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


class Siblings(NamedTuple):
    """Splits of one problem that are run at about the same time."""

    positives: Indices
    numbers: tuple[int, ...]


@dataclass(eq=False)
class Split(Sharing):
    """Learners see `y`, in which held-out labels are blank. Only the judge knows those."""

    dataset: Dataset
    y: Signs  # +1 or -1 in the pool, else 0
    judge: Judge
    seed: tuple[int, ...]  # ends with the split's number
    siblings: Siblings | None = None  # this split is among them

    def __post_init__(self) -> None:
        self.pool = np.flatnonzero(self.y)
        self.capped: set[str] = set()

    def note_solver(self, solver: str, converged: bool) -> None:
        """Remember a solver that stopped at its limit of steps, so that the user is told."""
        if not converged:
            self.capped.add(solver)

    def with_siblings(self, work: Callable[[Dataset, Sequence[Signs]], list[Shared]]) -> Shared:
        """This split's result of `work`, which gets the `y` of all the siblings, once for all."""
        if self.siblings is None:
            return work(self.dataset, [self.y])[0]
        dataset, (positives, numbers) = self.dataset, self.siblings
        results = dataset.once(
            (work, positives.tobytes(), numbers),
            lambda: work(dataset, [_divide(dataset, positives, number).y for number in numbers]),
        )
        return results[numbers.index(self.seed[-1])]


def make_split(
    dataset: Dataset, positives: Indices, number: int, siblings: tuple[int, ...] = ()
) -> Split:
    y, held_out, positive, seed = _divide(dataset, positives, number)
    judge = Judge(dataset, np.flatnonzero(held_out), positive[held_out])
    return Split(dataset, y, judge, seed, Siblings(positives, siblings) if siblings else None)


class _Division(NamedTuple):
    y: Signs
    held_out: Mask
    positive: Mask
    seed: tuple[int, ...]


def _divide(dataset: Dataset, positives: Indices, number: int) -> _Division:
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
    return _Division(y, held_out, positive, seed)


def _hold_out(cluster: Indices, positive: Mask, rng: np.random.Generator) -> Mask:
    """A tenth of the clusters of positives, of negatives, and of those with both.

    Ten distinct documents of a class put at least five in one stratum, and so one is held out.
    """
    stratum = np.zeros(cluster.max() + 1, np.int8)
    stratum[cluster[positive]] += 1
    stratum[cluster[~positive]] += 2
    chosen = np.zeros(len(stratum), np.bool_)
    for kind in (1, 2, 3):
        members = np.flatnonzero(stratum == kind)
        chosen[rng.choice(members, int(HELD_OUT_SHARE * len(members) + 0.5), replace=False)] = True
    return chosen[cluster]


def training_gains(split: Split) -> GainOrder:
    return order_by_gain(split.dataset, split.y)


def training_order(split: Split) -> Indices:
    return split.once(training_gains).order
