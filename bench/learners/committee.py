"""The committee of perceptrons as a learner, its ceiling, and its instance curves."""

from math import e, factorial

import numpy as np

from bench.judge import Models
from bench.kernels.committee import BIAS_SQUARED, MEMBERS, Repeats, teach
from bench.kernels.lanes import aligned_zeros
from bench.kernels.rows import Floats, Indices, add_rows, dot_rows
from bench.results import Curve
from bench.trial import Trial

_POISSON_CDF = np.cumsum([1 / (e * factorial(k)) for k in range(12)])
_POISSON = np.searchsorted(_POISSON_CDF, (np.arange(2**16) + 0.5) / 2**16).astype(np.uint8)


def draw_repeats(trial: Trial) -> Repeats:
    """How often each member sees each document: Poisson(1), and the starting pair once."""
    bits = trial.rng("repeats").bit_generator.random_raw(len(trial.y) * MEMBERS // 4)
    repeats = _POISSON.take(bits.view("<u2")).reshape(-1, MEMBERS)
    repeats[trial.pair] = 1
    return repeats


class Committee:
    """For selection in batches. `documents` and `coefficients` record what it has been shown."""

    def __init__(self, trial: Trial) -> None:
        self._x, self._y, self._repeats = trial.dataset.x, trial.y, trial.once(draw_repeats)
        self._members = aligned_zeros(self._x.width + 1)
        self._summed = np.zeros(self._x.width, np.float32)
        self.documents: list[Indices] = []
        self.coefficients: list[Floats] = []

    def learn(self, documents: Indices) -> None:
        coefficients = teach(self._x, self._y, self._repeats, documents, self._members)
        add_rows(self._x, documents, coefficients, self._summed)
        self.documents.append(documents)
        self.coefficients.append(coefficients)

    def score(self, documents: Indices) -> Floats:
        return dot_rows(self._x, documents, self._summed) + BIAS_SQUARED * self._members[-1].sum()


def instance_curve(trial: Trial, documents: Indices, coefficients: Floats) -> Curve:
    """The committee's curve, from the documents in the order shown and their coefficients."""
    sizes, erred = trial.label_counts(), np.flatnonzero(coefficients)
    so_far = coefficients[erred, None] * (erred[:, None] < sizes)
    scores = trial.judge.scores(Models(documents[erred], so_far, float(BIAS_SQUARED)))
    return trial.judge.curve(sizes, scores)


def random_curve(trial: Trial) -> Curve:
    x, repeats = trial.dataset.x, trial.once(draw_repeats)
    coefficients = teach(x, trial.y, repeats, trial.order, aligned_zeros(x.width + 1))
    return instance_curve(trial, trial.order, coefficients)


def ceiling(trial: Trial) -> float:
    """MaxF1 after all training documents in random order."""
    return float(trial.once(random_curve).max_f1[-1])
