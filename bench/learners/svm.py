"""The SVM as a learner, its ceiling, and its curves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.oracle import Oracle
from textgauge.bench.kernels.rows import Floats, Indices, Rows, Signs, dot_rows
from textgauge.bench.kernels.svm import fit_svm
from textgauge.bench.kernels.svm_sampling import FEEDBACK_SCALE, sample_with_svm
from textgauge.bench.learners.batches import learn_along
from textgauge.bench.learners.features import narrowing_curve
from textgauge.bench.study.judge import Models, Scaling
from textgauge.bench.study.results import Curve
from textgauge.bench.study.splits import Split
from textgauge.bench.study.trial import LABEL_CAP, Trial, up_to

# liblinear's default tolerance serves large sets. With few labels most scores lie within 0.1 of
# each other, and a tight solution is cheap.
LOOSE, TIGHT = 0.1, 0.002
_LOOSE_FROM = 5000
_TIGHT_QUERIES = 64


class Svm:
    """Each fit starts from the last one's solution."""

    def __init__(self, x: Rows, y: Signs) -> None:
        self._x, self._y = x, y
        self._w = np.zeros(x.width + 1, np.float32)
        self.documents, self.alpha = np.empty(0, np.int64), np.empty(0)

    def learn(self, documents: Indices) -> None:
        self.documents = np.concatenate([self.documents, documents])
        self.alpha = np.concatenate([self.alpha, np.zeros(len(documents))])
        tolerance = min(LOOSE, max(TIGHT, LOOSE * len(self.documents) / _LOOSE_FROM))
        fit_svm(self._x, self._y, self.documents, self.alpha, self._w, tolerance)

    def score(self, documents: Indices) -> Floats:
        return dot_rows(self._x, documents, self._w) + self._w[-1]

    def score_all(self, x: Rows) -> Floats:
        return dot_rows(x, np.arange(len(x.starts) - 1), self._w) + self._w[-1]


class FullFit(NamedTuple):
    support_vectors: int
    scores: Floats  # of the held-out documents
    curve: Curve  # of one point


def fit_full(split: Split) -> FullFit:
    svm = Svm(split.dataset.x, split.y)
    svm.learn(split.pool)
    scores = svm.score_all(split.judge.x)
    curve = split.judge.curve(np.array([len(split.pool)]), scores[:, None])
    return FullFit(int(np.count_nonzero(svm.alpha)), scores, curve)


def ceiling(trial: Trial) -> float:
    return float(trial.split.once(fit_full).curve.max_f1[0])


def feature_curve(trial: Trial, order: Indices, sizes: Indices) -> Curve:
    y = trial.y[trial.order]

    def fit(x: Rows) -> Floats:
        svm = Svm(x, y)
        svm.learn(np.arange(len(y)))
        return (svm.alpha * y).astype(np.float32)

    return narrowing_curve(trial, order, sizes, fit, 1.0)


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    """It asks for the pool document nearest its hyperplane, or under `bednar` for a batch."""
    sizes = trial.label_counts(LABEL_CAP)
    if active and not trial.dataset.protocol.own_split:
        return sample_one_by_one(trial, sizes).curve
    svm = Svm(trial.dataset.x, trial.y)
    steps = learn_along(svm, trial.order, sizes, active=active)
    return trial.judge.curve(sizes, np.column_stack([svm.score_all(trial.judge.x) for _ in steps]))


class Sampled(NamedTuple):
    curve: Curve
    documents: Indices  # in the order asked
    accepted: Indices  # features, in the order accepted


def sample_one_by_one(
    trial: Trial, sizes: Indices, relevant: NDArray[np.bool_] | None = None, questions: int = 0
) -> Sampled:
    """Uncertainty sampling, asking with each query whether some features are `relevant`."""
    x, gram = trial.dataset.x, trial.dataset.gram()
    sizes = up_to(sizes, min(sizes[-1], trial.within_reach()))
    tolerances = np.where(np.arange(sizes[-1] + 1) <= _TIGHT_QUERIES, TIGHT, LOOSE)
    oracle = Oracle.of(np.zeros(0, np.bool_) if relevant is None else relevant, questions)
    documents, coefficients, accepted, accepted_at = sample_with_svm(
        x, gram, trial.y, trial.pair, sizes, tolerances, oracle
    )
    # The scale applies to the training documents and to the one being scored.
    scaling = Scaling(accepted, accepted_at, 1.0, FEEDBACK_SCALE**2)
    scores = trial.judge.scores(Models(documents, coefficients, 1.0, scaling))
    return Sampled(trial.judge.curve(sizes, scores), documents, accepted)
