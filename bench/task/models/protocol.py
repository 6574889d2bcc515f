"""What a model has to do: learn from these documents, and score those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.execution.stopping import raise_if_stopped
from textgauge.bench.task.features import Features, Floats, Indices

Flags = NDArray[np.bool_]

UNSEEN = np.float32(-10)  # the score of a class that no training document has
_SCORES_AT_ONCE = 4_000_000
_FEW_CLASSES = 48  # NumPy is slow along rows as short as these, and quick down the columns


class Scorer(Protocol):
    def scores(self, documents: Features) -> Floats:
        """By document and class: about +1 inside a class and −1 outside."""


class Learner(Protocol):
    def fit(self, documents: Features, labels: sparse.csr_array) -> Scorer:
        """`labels` is documents by classes. Both come in the order of labelling."""


@dataclass(frozen=True, eq=False)
class SeenClasses:
    """Makes a `Scorer` of one that has columns only for the classes of its training documents."""

    scorer: Scorer
    seen: Indices  # rising
    class_count: int

    def scores(self, documents: Features) -> Floats:
        if len(self.seen) == self.class_count:
            return self.scorer.scores(documents)
        scores = np.full((len(documents), self.class_count), UNSEEN)
        scores[:, self.seen] = self.scorer.scores(documents)
        return scores


def decide(scores: Floats, multi_label: bool, always_labels: bool) -> Flags:
    """The one rule by which our models' scores become labels."""
    chosen = (scores > 0) if multi_label else np.zeros(scores.shape, np.bool_)
    if always_labels:
        chosen[np.arange(len(scores)), scores.argmax(axis=1)] = True
    return chosen


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model."""

    scorer: Scorer
    class_count: int
    multi_label: bool
    always_labels: bool  # every training document had a label

    @classmethod
    def train(
        cls, learner: Learner, documents: Features, labels: sparse.csr_array, multi_label: bool
    ) -> "Classifier":
        always_labels = bool(np.diff(labels.indptr).all())
        return cls(learner.fit(documents, labels), labels.shape[1], multi_label, always_labels)

    def scores(self, documents: Features) -> Floats:
        return self.scorer.scores(documents)

    def scores_in_blocks(
        self, documents: Features, rows: Indices
    ) -> Iterator[tuple[Indices, Floats]]:
        """Some rows at a time with their scores, so that many classes do not fill the memory."""
        size = max(1, _SCORES_AT_ONCE // self.class_count)
        for first in range(0, len(rows), size):
            raise_if_stopped()
            block = rows[first : first + size]
            yield block, self.scores(documents.take(block))

    def decide(self, scores: Floats) -> Flags:
        return decide(scores, self.multi_label, self.always_labels)

    def margins(self, scores: Floats) -> Floats:
        """How far each document is from getting other labels."""
        if self.multi_label:
            return np.abs(scores).min(axis=1)
        if scores.shape[1] <= _FEW_CLASSES:
            first, second = np.full((2, len(scores)), -np.inf, scores.dtype)
            for column in scores.T:
                second = np.maximum(second, np.minimum(first, column))
                first = np.maximum(first, column)
            return first - second
        others, best = scores.copy(), (np.arange(len(scores)), scores.argmax(axis=1))
        others[best] = -np.inf
        return scores[best] - others[best[0], others.argmax(axis=1)]

    def margins_of(self, documents: Features, rows: Indices) -> Floats:
        """The `margins` of these rows, without the work of scoring classes that were never seen."""
        narrow, scorer = self, self.scorer
        if isinstance(scorer, SeenClasses) and len(scorer.seen) > 1:
            narrow = replace(self, scorer=scorer.scorer, class_count=len(scorer.seen))
        if len(documents) <= min(2 * len(rows), _SCORES_AT_ONCE // narrow.class_count):
            return self.margins(narrow.scores(documents))[rows]  # quicker than copying the rows
        blocks = narrow.scores_in_blocks(documents, rows)
        return np.concatenate([self.margins(scores) for _, scores in blocks])
