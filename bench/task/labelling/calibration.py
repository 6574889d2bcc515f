"""From a classifier's scores to the probability of each class.

    P(class | scores) = (1 − slips) · softmax(slope · scores + biases) + slips · the class's share

With several labels a document, each class has a sigmoid in place of the softmax. The slips are
labels that have nothing to do with the text, so that a few of them do not flatten the slope.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, softmax

from textgauge.bench.task.features import Floats
from textgauge.bench.task.held_out import HeldOutScores, candidate_ranks
from textgauge.bench.task.models.protocol import Classifier

_LOWEST_SCORE = -2.5  # a class that one fold never saw has a score far below any real one
_SLOPE_PENALTY, _BIAS_PENALTY = 0.01, 1.0
_USUAL_SLIPS, _MOST_SLIPS = 0.05, 0.3  # the mean of their exponential prior, and their bound
_FITTED_CELLS = 300_000  # documents times classes: so few numbers need no more
# Fitted to simulated projects on the shipped corpora. See `Calibration.for_pool`.
_SHARPENING, _SHARPENING_BY_CLASSES = 0.1, 1.3


@dataclass(frozen=True, eq=False)
class Calibration:
    classifier: Classifier  # trained on all the labels
    slope: float
    biases: NDArray[np.float64]  # of each class
    slips: float
    shares: NDArray[np.float64]  # of the labelled documents that have each class
    mean_margin: float  # of the held-out scores

    @classmethod
    def fit(
        cls, classifier: Classifier, held_out: HeldOutScores, labels: sparse.csr_array
    ) -> "Calibration":
        """`labels` are those that the held-out scores were made for, by document and class.

        The documents must be in an order that has nothing to do with their labels, as a task's are.
        """
        from scipy.optimize import minimize  # slow to import

        shares = labels.sum(axis=0) / labels.shape[0]
        likelihood = _Likelihood(held_out, labels, classifier.multi_label, shares)
        start = np.concatenate([[3, 0.01, 0], np.zeros(len(shares))])
        bounds = [(0, None), (1e-4, _MOST_SLIPS), *[(None, None)] * (1 + len(shares))]
        best = minimize(likelihood.loss, start, jac=True, bounds=bounds, options={"ftol": 1e-7}).x
        margin = float(classifier.margins(held_out.scores).mean())
        return cls(classifier, best[0], best[2] + best[3:], best[1], shares, margin)

    def for_pool(self, pool_scores: Floats) -> "Calibration":
        """Corrected for labels that were chosen from this pool. Random labels change little.

        Chosen documents lie near the classifier's boundaries, and holding one out leaves a gap that
        later rounds did not fill. So their scores deserve less trust than the pool's do. The slope
        grows by a power of the ratio of the margins, which is greater the fewer classes there are.
        """
        power = _SHARPENING + _SHARPENING_BY_CLASSES / len(self.biases)
        factor = self.margin_ratio(pool_scores) ** power
        return replace(self, slope=self.slope * factor, biases=self.biases * factor)

    def margin_ratio(self, pool_scores: Floats) -> float:
        """The pool's mean margin over that of the labelled documents, and at least 1."""
        if not len(pool_scores) or not self.mean_margin:
            return 1.0
        return max(float(self.classifier.margins(pool_scores).mean()) / self.mean_margin, 1)

    def probabilities(self, scores: Floats) -> NDArray[np.float64]:
        """By document and class. With one label a document, each row adds up to 1."""
        logits = self.slope * np.maximum(scores, _LOWEST_SCORE, dtype=np.float64) + self.biases
        from_text = expit(logits) if self.classifier.multi_label else softmax(logits, axis=1)
        return (1 - self.slips) * from_text + self.slips * self.shares


class _Likelihood:
    """Of the labels, given each document's candidates."""

    def __init__(
        self, held_out: HeldOutScores, labels: sparse.csr_array, multi_label: bool, shares: NDArray
    ) -> None:
        fitted = slice(max(_FITTED_CELLS // held_out.scores.shape[1], 1000))
        self._multi_label, self._classes = multi_label, held_out.candidates[fitted]
        self._scores = np.maximum(held_out.scores[fitted], _LOWEST_SCORE, dtype=np.float64)
        self._shares, self._stands_for = shares[self._classes], candidate_ranks(labels)[1]
        own_classes = np.diff(labels.indptr)[held_out.documents[fitted]]
        self._truth = np.arange(self._classes.shape[1]) < own_classes[:, None]

    def loss(self, numbers: NDArray) -> tuple[float, NDArray]:
        """The negative log posterior, and its gradient.

        The numbers are the slope, the slips, a bias for all classes, and each class's own.
        """
        (slope, slips, common_bias), biases = numbers[:3], numbers[3:]
        logits = slope * self._scores + common_bias + biases[self._classes]
        outcome = self._each_class if self._multi_label else self._one_class
        log_likelihood, by_logit, by_slips = outcome(logits, slips)
        penalty = (_SLOPE_PENALTY * slope**2 + _BIAS_PENALTY * biases @ biases) / 2
        gradient = [
            np.vdot(by_logit, self._scores) - _SLOPE_PENALTY * slope,
            by_slips - 1 / _USUAL_SLIPS,
            by_logit.sum(),
            *np.bincount(self._classes.ravel(), by_logit.ravel(), len(biases))
            - _BIAS_PENALTY * biases,
        ]
        return penalty + slips / _USUAL_SLIPS - log_likelihood, -np.array(gradient)

    def _one_class(self, logits: NDArray, slips: float) -> tuple[float, NDArray, float]:
        """The log likelihood, and its derivatives by the logits and by the slips."""
        from_text = softmax(logits + np.log(self._stands_for), axis=1)
        own, share = from_text[:, 0], self._shares[:, 0]
        of_label = (1 - slips) * own + slips * share
        by_logit = ((1 - slips) * own / of_label)[:, None] * (self._truth - from_text)
        return np.log(of_label).sum(), by_logit, ((share - own) / of_label).sum()

    def _each_class(self, logits: NDArray, slips: float) -> tuple[float, NDArray, float]:
        from_text = expit(logits)
        inside = (1 - slips) * from_text + slips * self._shares
        of_label = np.maximum(np.where(self._truth, inside, 1 - inside), 1e-12)
        by_inside = np.where(self._truth, 1, -1) * self._stands_for / of_label
        return (
            (np.log(of_label) @ self._stands_for).sum(),
            by_inside * (1 - slips) * from_text * (1 - from_text),
            np.vdot(by_inside, self._shares - from_text),
        )
