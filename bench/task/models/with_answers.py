"""The SVM with given predictions, such as a language model's answers, as one more feature.

A class's score rises where the answer names it. All classes share that feature's weight, since a
few labels cannot teach what each answer means. The weight is the one that gives the best macro F1
in a cross-validation within the training documents, so useless answers get none.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.task.features import Features, Floats
from textgauge.bench.task.models.protocol import Scorer, decide
from textgauge.bench.task.models.svm import Svm

# Of an answer, against 1 for the text's score. At the last, the answer decides alone.
WEIGHTS = np.array([0, 0.025, 0.05, 0.1, 0.15, 0.225, 0.325, 0.5, 0.75, 1.25, 2.5])
_FOLDS, _ENOUGH_JUDGED = 5, 1000  # documents, after which the other folds are spared
_TIE = 0.1  # over the root of the judged documents: F1 within which weights are about equally good
_LOWEST_SCORE = -1.5  # so that an answer can name a class that no training document has


@dataclass(frozen=True, eq=False)
class AnswerScorer:
    of_text: Scorer
    weights: NDArray  # of each column of answers

    def scores(self, documents: Features) -> Floats:
        assert documents.answers is not None
        return _mixed(self.of_text.scores(documents), documents.answers, self.weights)


@dataclass(frozen=True, eq=False)
class SvmWithAnswers:
    svm: Svm

    def fit(self, documents: Features, labels: sparse.csr_array) -> AnswerScorer:
        assert documents.answers is not None
        share = self.svm.embedding_share(documents, labels)
        weights = np.ones(documents.answers.shape[1] // labels.shape[1])
        if len(documents) >= _FOLDS:
            weights = self._best_weights(documents, labels, share, len(weights))
        return AnswerScorer(self.svm.fit_with_share(documents, labels, share), weights)

    def _best_weights(
        self, documents: Features, labels: sparse.csr_array, share: float, columns: int
    ) -> NDArray:
        """Each column's in turn. Weights that nearly tie are averaged, so that none can jump."""
        assert documents.answers is not None
        rows, scores = self._held_out_scores(documents, labels, share)
        truth, answers = labels[rows].toarray(), documents.answers[rows]
        always_labels = bool(np.diff(labels.indptr).all())
        weights = np.zeros(columns)

        def merit(column: int, weight: float) -> float:
            weights[column] = weight
            chosen = decide(_mixed(scores, answers, weights), self.svm.multi_label, always_labels)
            f1 = plain_f1((chosen & truth).sum(axis=0), (chosen ^ truth).sum(axis=0))
            return f1[truth.any(axis=0)].sum() / max(truth.any(axis=0).sum(), 1)

        for column in [*range(columns), *range(columns - 1)]:
            merits = np.array([merit(column, weight) for weight in WEIGHTS])
            belief = softmax(merits * np.sqrt(len(rows)) / _TIE)
            weights[column] = np.exp(belief @ np.log(WEIGHTS + WEIGHTS[1])) - WEIGHTS[1]
        return weights

    def _held_out_scores(
        self, documents: Features, labels: sparse.csr_array, share: float
    ) -> tuple[NDArray, Floats]:
        fold_of = np.arange(len(documents)) % _FOLDS
        rows, scores = [], []
        for fold in range(min(-(-_ENOUGH_JUDGED * _FOLDS // len(documents)), _FOLDS)):
            rest = np.flatnonzero(fold_of != fold)
            rows.append(np.flatnonzero(fold_of == fold)[: 2 * _ENOUGH_JUDGED])
            scorer = self.svm.fit_with_share(documents.take(rest), labels[rest], share)
            scores.append(scorer.scores(documents.take(rows[-1])))
        return np.concatenate(rows), np.concatenate(scores)


def _mixed(of_text: Floats, answers: sparse.csr_array, weights: NDArray) -> Floats:
    """A weighted mean, in which an answer is +1 for its class and −1 for the others.

    A document without an answer keeps the score of its text.
    """
    total, weighed = np.maximum(of_text, _LOWEST_SCORE), np.ones((len(of_text), 1), np.float32)
    for weight, named in zip(weights, np.hsplit(answers.toarray(), len(weights)), strict=True):
        own_weight = np.float32(weight) * named.any(axis=1, keepdims=True)
        total += own_weight * (2 * named - 1)
        weighed += own_weight
    total /= weighed
    return total
