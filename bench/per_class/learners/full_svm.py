"""The SVM on all training documents and features, trained for several splits at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textgauge.bench.kernels.lanes import LANES
from textgauge.bench.kernels.rows import Floats, Signs
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.kernels.judging import score_models
from textgauge.bench.per_class.kernels.svm_lanes import Svms, fit_svms
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.splits import Split

# liblinear's default tolerance serves large sets. With few labels most scores lie within 0.1 of
# each other, and a tight solution is cheap.
LOOSE, TIGHT = 0.1, 0.002
_LOOSE_FROM = 5000
MAX_ROUNDS, MAX_PASSES = 100, 1000  # passes in each round
SOLVER = "the SVM"


def tolerance_for(labels: int) -> float:
    return min(LOOSE, max(TIGHT, LOOSE * labels / _LOOSE_FROM))


class FullSvmWeights(NamedTuple):
    support_vectors: int
    scores: Floats  # of the documents that it was not trained on
    converged: bool


class FullFit(NamedTuple):
    support_vectors: int
    scores: Floats  # of the held-out documents
    curve: Curve  # of one point


def solve_together(dataset: Dataset, labels: Sequence[Signs]) -> list[FullSvmWeights]:
    """One SVM for each of up to LANES labellings, in which 0 leaves a document out."""
    y = np.zeros((len(dataset), LANES), np.int8)
    tolerances = np.ones(LANES, np.float32)
    for lane, signs in enumerate(labels):
        y[:, lane], tolerances[lane] = signs, tolerance_for(int(np.count_nonzero(signs)))
    svms = Svms.untrained(y, dataset.x.width, tolerances, dataset.protocol.svm_c)
    unfinished = fit_svms(dataset.x, svms, MAX_ROUNDS, MAX_PASSES)
    scores = score_models(dataset.x, svms.weights, svms.weights[-1])
    support_vectors = np.count_nonzero(svms.alpha, axis=0)
    return [
        FullSvmWeights(int(support_vectors[lane]), scores[signs == 0, lane], not unfinished[lane])
        for lane, signs in enumerate(labels)
    ]


def fit_full(split: Split) -> FullFit:
    solution = split.with_siblings(solve_together)
    split.note_solver(SOLVER, solution.converged)
    scores = solution.scores[np.searchsorted(np.flatnonzero(split.y == 0), split.judge.documents)]
    curve = split.judge.curve(np.array([len(split.pool)]), scores[:, None])
    return FullFit(solution.support_vectors, scores, curve)


def max_f1(split: Split) -> float:
    return float(split.once(fit_full).curve.max_f1[0])
