"""The SVM as a learner, its ceiling, and its instance curves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.judge import Models, Scaling
from bench.kernels.oracle import Oracle
from bench.kernels.rows import Floats, Indices, Rows, Signs, dot_rows
from bench.kernels.svm import fit_svm
from bench.kernels.svm_sampling import FEEDBACK_SCALE, sample_with_svm
from bench.learners.batches import learn_along
from bench.results import Curve
from bench.splits import Split
from bench.trial import Trial, up_to

LIBLINEAR_TOLERANCE = 0.1
_FULL_TOLERANCE = 0.05  # brings the count of support vectors within a few percent
_FEW_LABELS, _FEW_LABELS_TOLERANCE = 64, 0.002


def tolerance(labels: int) -> float:
    """With few labels most scores lie within 0.1 of each other, so the usual 0.1 is too loose."""
    return _FEW_LABELS_TOLERANCE if labels <= _FEW_LABELS else LIBLINEAR_TOLERANCE


class Svm:
    """Each fit starts from the last one's solution."""

    def __init__(self, x: Rows, y: Signs, loosest: float = LIBLINEAR_TOLERANCE) -> None:
        self._x, self._y, self._loosest = x, y, loosest
        self._w = np.zeros(x.width + 1, np.float32)
        self.documents, self.alpha = np.empty(0, np.int64), np.empty(0)

    def learn(self, documents: Indices) -> None:
        self.documents = np.concatenate([self.documents, documents])
        self.alpha = np.concatenate([self.alpha, np.zeros(len(documents))])
        within = min(self._loosest, tolerance(len(self.documents)))
        fit_svm(self._x, self._y, self.documents, self.alpha, self._w, within)

    def score(self, documents: Indices) -> Floats:
        return dot_rows(self._x, documents, self._w) + self._w[-1]

    def score_all(self, x: Rows) -> Floats:
        return dot_rows(x, np.arange(len(x.starts) - 1), self._w) + self._w[-1]


class FullFit(NamedTuple):
    support_vectors: int
    scores: Floats  # of the held-out documents
    curve: Curve  # of one point


def fit_full(split: Split) -> FullFit:
    svm = Svm(split.dataset.x, split.y, _FULL_TOLERANCE)
    svm.learn(split.pool)
    scores = svm.score_all(split.judge.x)
    curve = split.judge.curve(np.array([len(split.pool)]), scores[:, None])
    return FullFit(int(np.count_nonzero(svm.alpha)), scores, curve)


def ceiling(trial: Trial) -> float:
    return float(trial.split.once(fit_full).curve.max_f1[0])


def curve_in_batches(trial: Trial, sizes: Indices, *, active: bool) -> Curve:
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
    on_offer = 2 + int(np.count_nonzero(trial.order[2:] < gram.size))
    sizes = up_to(sizes, min(sizes[-1], on_offer))
    tolerances = np.array([tolerance(labels) for labels in range(sizes[-1] + 1)])
    oracle = Oracle.of(np.zeros(0, np.bool_) if relevant is None else relevant, questions)
    documents, coefficients, accepted, accepted_at = sample_with_svm(
        x, gram, trial.y, trial.pair, sizes, tolerances, oracle
    )
    # The scale applies to the training documents and to the one being scored.
    scaling = Scaling(accepted, accepted_at, 1.0, FEEDBACK_SCALE**2)
    scores = trial.judge.scores(Models(documents, coefficients, 1.0, scaling))
    return Sampled(trial.judge.curve(sizes, scores), documents, accepted)
