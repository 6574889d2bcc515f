"""The SVM as a learner, its ceiling, and its curves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.rows import Floats, Indices, Rows, Signs, dot_rows
from textgauge.bench.per_class.judge import Models, Scaling
from textgauge.bench.per_class.kernels.oracle import Oracle
from textgauge.bench.per_class.kernels.svm import fit_svm
from textgauge.bench.per_class.kernels.svm_sampling import FEEDBACK_SCALE, Limits, sample_with_svm
from textgauge.bench.per_class.learners import full_svm
from textgauge.bench.per_class.learners.batches import learn_along
from textgauge.bench.per_class.learners.features import narrowing_curve
from textgauge.bench.per_class.learners.full_svm import LOOSE, SOLVER, TIGHT, tolerance_for
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.splits import Split
from textgauge.bench.per_class.trial import LABEL_CAP, Trial, up_to

_TIGHT_QUERIES = 64
MAX_PASSES, MAX_UPDATES = 100_000, 1_000_000  # over all labels, and along one coordinate
SPARE_BYTES = 256_000_000  # for the Gram rows that one run holds by itself


class Svm:
    """Each fit starts from the last one's solution."""

    def __init__(self, split: Split, x: Rows, y: Signs) -> None:
        self._split, self._x, self._y = split, x, y
        self._w = np.zeros(x.width + 1, np.float32)
        self.documents, self.alpha = np.empty(0, np.int64), np.empty(0)

    def learn(self, documents: Indices) -> None:
        self.documents = np.concatenate([self.documents, documents])
        self.alpha = np.concatenate([self.alpha, np.zeros(len(documents))])
        c, tolerance = self._split.dataset.protocol.svm_c, tolerance_for(len(self.documents))
        converged = fit_svm(
            self._x, self._y, self.documents, self.alpha, self._w, float(c), tolerance, MAX_PASSES
        )
        self._split.note_solver(SOLVER, converged)

    def score(self, documents: Indices) -> Floats:
        return dot_rows(self._x, documents, self._w) + self._w[-1]

    def score_all(self, x: Rows) -> Floats:
        return dot_rows(x, np.arange(len(x.starts) - 1), self._w) + self._w[-1]


def ceiling(trial: Trial) -> float:
    return full_svm.max_f1(trial.split)


def feature_curve(trial: Trial, order: Indices, sizes: Indices) -> Curve:
    y = trial.y[trial.order]

    def fit_and_score(pool: Rows, held_out: Rows) -> Floats:
        svm = Svm(trial.split, pool, y)
        svm.learn(np.arange(len(y)))
        return svm.score_all(held_out)

    return narrowing_curve(trial, order, sizes, fit_and_score)


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    """It asks for the pool document nearest its hyperplane, or under `bednar` for a batch."""
    sizes = trial.label_counts(LABEL_CAP)
    if active and not trial.dataset.protocol.own_split:
        return judge_sampled(trial, [sample_one_by_one(trial, sizes)])[0]
    svm = Svm(trial.split, trial.dataset.x, trial.y)
    steps = learn_along(svm, trial.order, sizes, active=active)
    return trial.judge.curve(sizes, np.column_stack([svm.score_all(trial.judge.x) for _ in steps]))


class Sampled(NamedTuple):
    sizes: Indices
    documents: Indices  # in the order asked
    coefficients: Floats  # of shape (documents, sizes)
    accepted: Indices  # features, in the order accepted
    accepted_at: Indices  # for each, the first of the sizes at which it is scaled


def sample_one_by_one(
    trial: Trial,
    sizes: Indices,
    relevant: NDArray[np.bool_] | None = None,
    questions: int = 0,
    *,
    compact: bool = False,
) -> Sampled:
    """Uncertainty sampling, asking with each query whether some features are `relevant`."""
    dataset, gram = trial.dataset, trial.dataset.gram(compact=compact)
    sizes = up_to(sizes, min(sizes[-1], len(trial.order)))
    tolerances = np.where(np.arange(sizes[-1] + 1) <= _TIGHT_QUERIES, TIGHT, LOOSE)
    spare_rows = SPARE_BYTES // (gram.kept.itemsize * len(dataset))
    limits = Limits(np.float32(dataset.protocol.svm_c), tolerances, MAX_UPDATES, spare_rows)
    oracle = Oracle.of(np.zeros(0, np.bool_) if relevant is None else relevant, questions)
    documents, coefficients, accepted, accepted_at, converged = sample_with_svm(
        dataset.x, gram, trial.y, trial.pair, sizes, limits, oracle
    )
    trial.split.note_solver(SOLVER, converged)
    return Sampled(sizes, documents, coefficients, accepted, accepted_at)


def judge_sampled(trial: Trial, runs: Sequence[Sampled]) -> list[Curve]:
    """The curves of runs to the same sizes, in one pass. Only the last may have had feedback."""
    last = runs[-1]
    labels, points = last.coefficients.shape
    coefficients = np.zeros((len(runs) * labels, len(runs) * points), np.float32)
    for k, run in enumerate(runs):
        top, left = k * labels, k * points
        coefficients[top : top + labels, left : left + points] = run.coefficients
    # The scale applies to the training documents and to the one being scored.
    first = last.accepted_at + (len(runs) - 1) * points
    scaling = Scaling(last.accepted, first, FEEDBACK_SCALE**2)
    documents = np.concatenate([run.documents for run in runs])
    scores = trial.judge.scores(Models(documents, coefficients, 1.0, scaling))
    return [trial.judge.curve(last.sizes, part) for part in np.hsplit(scores, len(runs))]
