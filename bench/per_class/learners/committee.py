"""The committee of perceptrons as a learner, its ceiling, and its curves."""

from collections.abc import Iterator
from math import e, factorial

import numpy as np

from textgauge.bench.kernels.lanes import aligned_zeros
from textgauge.bench.kernels.rows import Floats, Indices, Rows, add_rows, dot_rows
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.judge import Models
from textgauge.bench.per_class.kernels.committee import (
    BIAS_SQUARED,
    MEMBERS,
    Repeats,
    ask_and_teach,
    summed_scores,
    teach,
)
from textgauge.bench.per_class.learners.batches import ask_in_batches, learn_along
from textgauge.bench.per_class.learners.features import narrowing_curve
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.trial import Trial

BATCH_UPDATES = 1 / 24  # what a batch should cause, as a share of the updates so far
BATCH_LABELS = 1 / 6  # the largest batch, as a share of the labels so far
_POISSON_CDF = np.cumsum([1 / (e * factorial(k)) for k in range(12)])
_POISSON = np.searchsorted(_POISSON_CDF, (np.arange(2**16) + 0.5) / 2**16).astype(np.uint8)


def draw_repeats(trial: Trial) -> Repeats:
    """How often each member sees each document: Poisson(1), and the starting pair once."""
    bits = trial.rng("repeats").bit_generator.random_raw(len(trial.y) * MEMBERS // 4)
    repeats = _POISSON.take(bits.view("<u2")).reshape(-1, MEMBERS)
    repeats[trial.pair] = 1
    return repeats


class Committee:
    """`documents` and `coefficients` record what it has been shown."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._x, self._repeats = trial, trial.dataset.x, trial.once(draw_repeats)
        self._members = aligned_zeros(self._x.width + 1)
        self._summed = np.zeros(self._x.width, np.float32)
        self._in_sum = 0
        self.documents, self.coefficients = np.empty(0, np.int64), np.empty(0, np.float32)

    def learn(self, documents: Indices) -> None:
        coefficients = teach(self._x, self._trial.y, self._repeats, documents, self._members)
        self.documents = np.concatenate([self.documents, documents])
        self.coefficients = np.concatenate([self.coefficients, coefficients])

    def start_asking(self, updates: int) -> None:
        """From the starting pair, ask one at a time until so many labels have caused an update."""
        trial, gram = self._trial, self._trial.dataset.gram(compact=True)
        labels = len(trial.order)
        self.documents, self.coefficients = ask_and_teach(
            self._x, gram, trial.y, self._repeats, trial.pair, self._members, labels, updates
        )

    def score(self, documents: Indices) -> Floats:
        news, self._in_sum = slice(self._in_sum, None), len(self.documents)
        add_rows(self._x, self.documents[news], self.coefficients[news], self._summed)
        return dot_rows(self._x, documents, self._summed) + BIAS_SQUARED * self._members[-1].sum()

    def curve(self) -> Curve:
        sizes, erred = self._trial.label_counts(), np.flatnonzero(self.coefficients)
        so_far = self.coefficients[erred, None] * (erred[:, None] < sizes)
        models = Models(self.documents[erred], so_far, float(BIAS_SQUARED))
        return self._trial.judge.curve(sizes, self._trial.judge.scores(models))


def random_curve(trial: Trial) -> Curve:
    committee = Committee(trial)
    committee.learn(trial.order)
    return committee.curve()


def ceiling(trial: Trial) -> float:
    """MaxF1 after all training documents in random order."""
    return float(trial.once(random_curve).max_f1[-1])


def select(trial: Trial) -> Committee:
    """A committee that has asked for the whole pool, always for what it is least sure of."""
    learner, size = Committee(trial), len(trial.order)
    if trial.dataset.protocol.own_split:
        list(learn_along(learner, trial.order, trial.label_counts(), active=True))
        return learner
    learner.start_asking(affordable_updates(trial.dataset))
    if len(learner.documents) < size:
        pool = np.setdiff1d(trial.split.pool, learner.documents, assume_unique=True)
        list(ask_in_batches(learner, pool, _batch_sizes(learner, size)))
    return learner


def _batch_sizes(learner: Committee, pool: int) -> Iterator[int]:
    """Small while the labels still cause updates, since each update makes the scores staler."""
    size = 1 + int(BATCH_UPDATES * np.count_nonzero(learner.coefficients))
    while (labels := len(learner.documents)) < pool:
        size = min(size, 1 + int(BATCH_LABELS * labels), pool - labels)
        yield size
        wanted = BATCH_UPDATES * np.count_nonzero(learner.coefficients)
        caused = np.count_nonzero(learner.coefficients[labels:])
        size = 1 + int(size * wanted / max(caused, wanted / 2))


def affordable_updates(dataset: Dataset) -> int:
    """How many updates the committee makes one label at a time, before it asks in batches.

    Each update moves the score of every document, so with no limit the time would be quadratic.
    """
    if not dataset.approximate:
        return len(dataset)
    limit = dataset.protocol.exact_up_to
    return max(limit // 16, limit * limit // (4 * len(dataset)))


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    return select(trial).curve() if active else trial.once(random_curve)


def feature_curve(trial: Trial, order: Indices, sizes: Indices) -> Curve:
    """One pass in random order for each size."""
    y, repeats = trial.y[trial.order], trial.once(draw_repeats).take(trial.order, axis=0)
    everyone = np.arange(len(y))

    def fit_and_score(pool: Rows, held_out: Rows) -> Floats:
        teach(pool, y, repeats, everyone, members := aligned_zeros(pool.width + 1))
        return summed_scores(held_out, members)

    fewer, parts = sizes[sizes < len(order)], []
    if len(fewer):
        parts.append(narrowing_curve(trial, order, fewer, fit_and_score))
    if len(fewer) < len(sizes):  # the pass with all the features has given the ceiling
        parts.append(trial.once(random_curve).point(-1, len(order)))
    return Curve.joined(parts)
