"""A classifier against held-out labels. No other code of the whole task's curves sees those."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.learner import Classifier
from textgauge.bench.task.task import Task

CONFUSIONS_KEPT = 10  # for each class
_SCORES_AT_ONCE = 4_000_000


class Judgement(NamedTuple):
    counts: NDArray[np.int32]  # true positives, false positives and false negatives, by class
    squared_error: float
    mistakes: sparse.csr_array  # documents of a class (row) that were taken for another (column)


def judge(classifier: Classifier, task: Task, held_out: Indices) -> Judgement:
    classes = len(task.classes)
    counts, error = np.zeros((3, classes), np.int32), 0.0
    mistakes = sparse.csr_array((classes, classes), dtype=np.int32)
    for rows, scores in scores_in_blocks(classifier, task.features, held_out):
        truth, chosen = task.labels[rows].toarray(), classifier.decide(scores)
        wrong, missed = chosen & ~truth, truth & ~chosen
        counts += np.count_nonzero([truth & chosen, wrong, missed], axis=1)
        error += float(np.square(np.clip((scores + 1) / 2, 0, 1) - truth).sum())
        mistakes += sparse.csr_array(missed.T, dtype=np.int32) @ sparse.csr_array(wrong)
    return Judgement(counts, error, mistakes)


def pooled(draws: Sequence[Judgement]) -> Judgement:
    """Several classifiers on the same held-out documents, with their counts added up."""
    counts, errors, mistakes = zip(*draws, strict=True)
    return Judgement(np.sum(counts, 0, np.int32), float(np.mean(errors)), sum(mistakes))


def scores_in_blocks(
    classifier: Classifier, features: Features, rows: Indices
) -> Iterator[tuple[Indices, Floats]]:
    """Some rows at a time with their scores, so that many classes do not fill the memory."""
    size = max(1, _SCORES_AT_ONCE // classifier.weights.shape[1])
    for first in range(0, len(rows), size):
        block = rows[first : first + size]
        yield block, classifier.scores(features.take(block))


def commonest_mistakes(judgements: Sequence[Judgement]) -> NDArray[np.int32]:
    """Rows of (class, taken for, documents) over all folds, the most frequent first in a class."""
    total = sum(
        (judgement.mistakes for judgement in judgements[1:]), judgements[0].mistakes
    ).tocoo()
    rows = np.column_stack([total.row, total.col, total.data]).astype(np.int32)
    rows = rows[np.lexsort((rows[:, 1], -rows[:, 2], rows[:, 0]))]
    place = np.arange(len(rows)) - np.searchsorted(rows[:, 0], rows[:, 0])
    return rows[place < CONFUSIONS_KEPT]
