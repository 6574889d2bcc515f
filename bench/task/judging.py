"""A classifier against held-out labels. No other code of the whole task's curves sees those."""

import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.learner import Classifier
from textgauge.bench.task.task import Task

CONFUSIONS_KEPT = 10  # for each class
_SCORES_AT_ONCE = 4_000_000


class Judgement(NamedTuple):
    # True positives, false positives and false negatives, by fold and class. A document counts in
    # its fold of the first repeat, so that no document is in the counts of two folds.
    counts: NDArray[np.int32]
    squared_error: float
    documents: int  # that were judged, once for each repeat

    def plus(self, other: "Judgement") -> "Judgement":
        return Judgement(*map(operator.add, self, other))


def judge(classifier: Classifier, task: Task, held_out: Indices) -> Judgement:
    counts, error = np.zeros((3, FOLDS, len(task.classes)), np.int32), 0.0
    for rows, scores in scores_in_blocks(classifier, task.features, held_out):
        truth, chosen = task.labels[rows].toarray(), classifier.decide(scores)
        outcome, row, label = np.nonzero([truth & chosen, chosen & ~truth, truth & ~chosen])
        np.add.at(counts, (outcome, task.repeats[0][rows[row]], label), 1)
        error += float(np.square(np.clip((scores + 1) / 2, 0, 1) - truth).sum())
    return Judgement(counts, error, len(held_out))


def mistakes(classifier: Classifier, task: Task, held_out: Indices) -> sparse.csr_array:
    """How many documents of a class (row) were taken for another (column)."""
    blocks = scores_in_blocks(classifier, task.features, held_out)
    chosen = sparse.vstack([sparse.csr_array(classifier.decide(scores)) for _, scores in blocks])
    truth = task.labels[held_out]
    return (truth > chosen).T.astype(np.int32) @ (chosen > truth)


def scores_in_blocks(
    classifier: Classifier, features: Features, rows: Indices
) -> Iterator[tuple[Indices, Floats]]:
    """Some rows at a time with their scores, so that many classes do not fill the memory."""
    size = max(1, _SCORES_AT_ONCE // classifier.weights.shape[1])
    for first in range(0, len(rows), size):
        block = rows[first : first + size]
        yield block, classifier.scores(features.take(block))


def commonest_mistakes(of_folds: Sequence[sparse.csr_array]) -> NDArray[np.int32]:
    """Rows of (class, taken for, times) over all folds, the most frequent first in a class."""
    total = sparse.coo_array(sum(of_folds))
    rows = np.column_stack([total.row, total.col, total.data]).astype(np.int32)
    rows = rows[np.lexsort((rows[:, 1], -rows[:, 2], rows[:, 0]))]
    place = np.arange(len(rows)) - np.searchsorted(rows[:, 0], rows[:, 0])
    return rows[place < CONFUSIONS_KEPT]
