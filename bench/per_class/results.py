"""What a study yields. These are the stored facts; every score is derived from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Problem:
    """One class against the rest, within one group of the corpus."""

    name: str  # the label, or "group / label"
    group: str | None
    label: str
    documents: int
    features: int
    positives: int
    negatives: int
    skip_reason: str | None  # why it is not scored
    provisional: bool  # few distinct positives or negatives
    approximate: bool  # too many documents for exact active selection
    top_words: tuple[str, ...]  # those that most point to the class, best first


class RunKey(NamedTuple):
    """A run's coordinates within one corpus and protocol."""

    problem: str
    method: str
    version: int
    split: int
    start: int


@dataclass(frozen=True, eq=False)
class Curve:
    """Held-out performance at rising numbers of labels or features.

    The last size is the pool or the vocabulary, or the method's cap if that is smaller.
    The counts are those at the learner's own threshold, and give plain F1.
    """

    sizes: NDArray[np.int32]
    max_f1: NDArray[np.float64]
    true_positives: NDArray[np.int32]
    false_positives: NDArray[np.int32]
    false_negatives: NDArray[np.int32]

    def point(self, position: int, size: int) -> "Curve":
        """One of the points, as a curve at another size."""
        values = [column[[position]] for column in vars(self).values()]
        return Curve(np.array([size], np.int32), *values[1:])

    @staticmethod
    def joined(parts: Sequence["Curve"]) -> "Curve":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Curve(*map(np.concatenate, columns))


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one method finds on one split from one start."""

    curves: dict[str, Curve]  # by the names in `Method.curves`
    ceiling: float  # MaxF1 of the method's learner on all training documents and features
    support_vectors: int | None = None
    outlier_count: int | None = None
    fisher_ratio: float | None = None
    confused_with: dict[str, int] = field(default_factory=dict)  # label: high-scoring negatives
    accepted_words: tuple[str, ...] = ()  # by the feedback oracle, in the order asked


@dataclass(frozen=True, eq=False)
class Run:
    key: RunKey
    pool: int  # training documents
    held_out: int
    chance: float  # mean MaxF1 of random scores on this held-out part
    chance_sd: float  # and its standard deviation
    outcome: Outcome
    capped: tuple[str, ...] = ()  # solvers that stopped at their limit of steps on this split
