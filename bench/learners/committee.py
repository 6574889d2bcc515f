"""The committee of perceptrons as a learner, its ceiling, and its curves."""

from math import e, factorial

import numpy as np

from textgauge.bench.kernels.committee import BIAS_SQUARED, MEMBERS, Repeats, ask_and_teach, teach
from textgauge.bench.kernels.lanes import aligned_zeros
from textgauge.bench.kernels.rows import Floats, Indices, Rows, add_rows, dot_rows
from textgauge.bench.learners.batches import ask_in_batches, learn_along
from textgauge.bench.learners.features import narrowing_curve
from textgauge.bench.study.judge import Models
from textgauge.bench.study.results import Curve
from textgauge.bench.study.trial import LABEL_CAP, Trial

PATIENCE = 32  # queries that cause no update
GROWTH = 1 / 6  # a batch, as a share of the labels so far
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

    def start_asking(self, labels: int, patience: int) -> None:
        """From the starting pair, ask one at a time. See `ask_and_teach`."""
        trial, gram = self._trial, self._trial.dataset.gram()
        labels = min(labels, trial.within_reach())
        self.documents, self.coefficients = ask_and_teach(
            self._x, gram, trial.y, self._repeats, trial.pair, self._members, labels, patience
        )

    def score(self, documents: Indices) -> Floats:
        news, self._in_sum = slice(self._in_sum, None), len(self.documents)
        add_rows(self._x, self.documents[news], self.coefficients[news], self._summed)
        return dot_rows(self._x, documents, self._summed) + BIAS_SQUARED * self._members[-1].sum()

    def curve(self) -> Curve:
        sizes, erred = self._trial.label_counts(), np.flatnonzero(self.coefficients)
        so_far = self.coefficients[erred, None] * (erred[:, None] < sizes)
        judge = self._trial.judge
        return judge.curve(
            sizes, judge.scores(Models(self.documents[erred], so_far, float(BIAS_SQUARED)))
        )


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
    elif trial.dataset.approximate:
        learner.start_asking(LABEL_CAP, PATIENCE)
        ends = [len(learner.documents)]
        while ends[-1] < size:
            ends.append(min(size, ends[-1] + 1 + int(GROWTH * ends[-1])))
        pool = np.setdiff1d(trial.split.pool, learner.documents, assume_unique=True)
        list(ask_in_batches(learner, pool, np.diff(ends)))
    else:
        learner.start_asking(size, size)
    return learner


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    return select(trial).curve() if active else trial.once(random_curve)


def feature_curve(trial: Trial, order: Indices, sizes: Indices) -> Curve:
    """One pass in random order for each size."""
    y, repeats = trial.y[trial.order], trial.once(draw_repeats)[trial.order]
    everyone = np.arange(len(y))

    def fit(x: Rows) -> Floats:
        return teach(x, y, repeats, everyone, aligned_zeros(x.width + 1))

    fewer, parts = sizes[sizes < len(order)], []
    if len(fewer):
        parts.append(narrowing_curve(trial, order, fewer, fit, float(BIAS_SQUARED)))
    if len(fewer) < len(sizes):  # the pass with all the features has given the ceiling
        parts.append(trial.once(random_curve).point(-1, len(order)))
    return Curve.joined(parts)
