"""A classifier against held-out labels. No other code of the whole task's curves sees those."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.models.protocol import Flags
from textgauge.bench.task.task import Task

CONFUSIONS_KEPT = 10  # for each class


class Judgement(NamedTuple):
    # True positives, false positives and false negatives, by fold and class. A document counts in
    # its fold of the first repeat, so that no document is in the counts of two folds.
    counts: NDArray[np.int32]
    squared_error: float
    documents: int  # that were judged, once for each repeat

    def plus(self, other: "Judgement") -> "Judgement":
        return Judgement(*map(operator.add, self, other))


def judge(task: Task, rows: Indices, scores: Floats, chosen: Flags) -> Judgement:
    classes, labels = len(task.classes), task.labels[rows]
    # Cells of the documents-by-classes table, by their flat positions: few are true or chosen.
    true = np.repeat(np.arange(len(rows)) * classes, np.diff(labels.indptr)) + labels.indices
    folds = task.repeats[0][rows]

    def count(cells: Indices) -> Indices:
        row, label = np.divmod(cells, classes)
        return np.bincount(folds[row] * classes + label, minlength=FOLDS * classes)

    hits = count(true[np.take(chosen, true)])
    counts = np.array([hits, count(np.flatnonzero(chosen)) - hits, count(true) - hits], np.int32)
    # A score stands for the chance (score + 1) / 2. These are twice that chance's errors.
    errors = np.clip(scores, -1, 1).ravel()
    errors += 1
    errors[true] -= 2
    error = float(np.square(errors, out=errors).sum()) / 4
    return Judgement(counts.reshape(3, FOLDS, classes), error, len(rows))


def mistakes(task: Task, rows: Indices, chosen: Flags) -> sparse.csr_array:
    """How many documents of a class (row) were taken for another (column)."""
    truth, decided = task.labels[rows], sparse.csr_array(chosen)
    return (truth > decided).T.astype(np.int32) @ (decided > truth)


def commonest_mistakes(of_folds: Sequence[sparse.csr_array]) -> NDArray[np.int32]:
    """Rows of (class, taken for, times) over all folds, the most frequent first in a class."""
    total = sparse.coo_array(sum(of_folds))
    rows = np.column_stack([total.row, total.col, total.data]).astype(np.int32)
    rows = rows[np.lexsort((rows[:, 1], -rows[:, 2], rows[:, 0]))]
    place = np.arange(len(rows)) - np.searchsorted(rows[:, 0], rows[:, 0])
    return rows[place < CONFUSIONS_KEPT]


def summed_mistakes(parts: Sequence[NDArray[np.int32]], classes: int) -> NDArray[np.int32]:
    """The `commonest_mistakes` of folds, from those of each."""
    label, taken_for, times = np.concatenate(parts).T
    return commonest_mistakes([sparse.csr_array((times, (label, taken_for)), (classes, classes))])
