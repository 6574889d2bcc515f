"""Telling wrong labels from hard documents, by a model of how the labels came about.

A document's true class follows a softmax of the models' weighted scores. Its label is the true
class, but for a share of slips that have nothing to do with the text. Both parts are fitted to the
labels together. Where classes merely overlap, a flatter softmax explains the labels. Only labels
that go against scores which are otherwise right call for slips.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.task.features import Floats

USUAL_RATE = 0.05  # the mean of the exponential prior on the share of slips
LOWEST_RATE = 0.02  # that a label's own chance assumes, so that a clean corpus has suspects too
EVEN_SLIPS = 25.0  # slips to all classes alike, which a class's own pattern has to outweigh
_RATES = (1e-5, 0.45)
_WEIGHT_PENALTY, _BIAS_PENALTY = 0.1, 2.0
_MAX_ROUNDS, _SETTLED = 40, 2e-5  # the gain in log likelihood for each row, at which to stop


@dataclass(frozen=True, eq=False)
class Choices:
    """Each row is one choice between outcomes, and its first column is the outcome labelled."""

    outcomes: NDArray[np.int32]
    scores: Floats  # by model, row and column; a higher score speaks for the outcome
    stands_for: Floats  # how many outcomes each column represents
    priors: Floats  # of each outcome
    proneness: Floats  # of each outcome to slip, as a multiple of the rate
    rivals: int  # outcomes that one can slip to


class Fit(NamedTuple):
    rate: float  # of slips
    slips: Floats  # by row, the chance of a slip at that rate
    chances: Floats  # by row and column, of being the truth, given the text
    beliefs: Floats  # the same, given the label too
    bits: Floats  # by row, log₂ p(label | text) − log₂ p(label)


def fit_noise(choices: Choices) -> Fit:
    softmax, slips = _Softmax(choices), _Slips(choices)
    rate = LOWEST_RATE
    for _ in range(_MAX_ROUNDS):
        gain = softmax.improve(slips.label_chances(rate))
        last_rate, rate = rate, slips.best_rate(softmax.chances)
        slips.learn_pattern(_beliefs(softmax.chances, slips.label_chances(rate)))
        if gain < _SETTLED * len(choices.outcomes) and abs(rate - last_rate) < 2e-4:
            break
    joint = softmax.chances * slips.label_chances(rate)
    of_label = joint.sum(axis=1)
    return Fit(
        rate,
        1 - joint[:, 0] / of_label,
        softmax.chances,
        _beliefs(softmax.chances, slips.label_chances(max(rate, LOWEST_RATE))),
        np.log2(of_label / choices.priors[choices.outcomes[:, 0]]),
    )


def _beliefs(chances: Floats, label_chances: Floats) -> Floats:
    joint = chances * label_chances
    return joint / joint.sum(axis=1, keepdims=True)


class _Softmax:
    """The chance of each outcome, from a weight for each model and a bias for each outcome."""

    def __init__(self, choices: Choices) -> None:
        self._outcomes, self._offsets = choices.outcomes, np.log(choices.stands_for)
        x = np.concatenate([choices.scores, np.log(choices.priors)[None, choices.outcomes]])
        x -= x.mean(axis=2, keepdims=True)
        spreads = np.sqrt(np.einsum("mij,mij->m", x, x) / self._outcomes.size)
        x /= np.maximum(spreads, np.float32(0.05))[:, None, None]
        self._x = x
        self._weights, self._biases = np.zeros(len(x)), np.zeros(len(choices.priors))
        self._weights[-1] = max(spreads[-1], 0.05)  # start from the priors alone
        self.chances = self._chances(self._weights, self._biases)

    def improve(self, label_chances: Floats) -> float:
        """One damped Newton step. Returns the gain in penalised log likelihood."""
        weight_step, bias_step = self._newton_steps(label_chances)
        before = self._merit(self.chances, label_chances, self._weights, self._biases)
        for length in 0.5 ** np.arange(8):
            weights = self._weights + length * weight_step
            biases = self._biases + length * bias_step
            weights[:-1] = np.maximum(weights[:-1], 0)  # no model counts against its own word
            chances = self._chances(weights, biases)
            if (gain := self._merit(chances, label_chances, weights, biases) - before) > 0:
                self._weights, self._biases, self.chances = weights, biases, chances
                return gain
        return 0.0

    def _newton_steps(self, label_chances: Floats) -> tuple[NDArray, NDArray]:
        p, models = self.chances, len(self._x)
        pull = _beliefs(p, label_chances) - p
        flat, means = self._x.reshape(models, -1), np.einsum("mij,ij->mi", self._x, p)
        slope = flat @ pull.ravel() - _WEIGHT_PENALTY * self._weights
        curvature = (flat * p.ravel()) @ flat.T - means @ means.T
        free = (self._weights > 0) | (slope > 0) | (np.arange(models) == models - 1)
        damping = (_WEIGHT_PENALTY + 1e-4 * curvature.trace()) * np.eye(free.sum())
        step = np.zeros(models)
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)] + damping, slope[free])

        def by_outcome(values: Floats) -> NDArray:
            return np.bincount(self._outcomes.ravel(), values.ravel(), len(self._biases))

        # The biases take up what the weights' step will leave. All move at once, so by halves.
        moves = np.tensordot(step.astype(np.float32), self._x, 1)
        moves -= (step @ means).astype(np.float32)[:, None]
        left = by_outcome(pull - p * moves) - _BIAS_PENALTY * self._biases
        return step, left / (2 * by_outcome(p * (1 - p)) + _BIAS_PENALTY)

    def _chances(self, weights: NDArray, biases: NDArray) -> Floats:
        logits = np.tensordot(weights.astype(np.float32), self._x, 1)
        logits += biases.astype(np.float32)[self._outcomes] + self._offsets
        logits -= logits.max(axis=1, keepdims=True)
        chances = np.exp(np.maximum(logits, -40))
        return chances / chances.sum(axis=1, keepdims=True)

    @staticmethod
    def _merit(chances: Floats, label_chances: Floats, weights: NDArray, biases: NDArray) -> float:
        likelihood = np.log(np.einsum("ij,ij->i", chances, label_chances)).sum(dtype=np.float64)
        penalty = _WEIGHT_PENALTY * weights @ weights + _BIAS_PENALTY * biases @ biases
        return float(likelihood - penalty / 2)


class _Slips:
    """How a true outcome turns into the label. People mix up some pairs more often than others."""

    def __init__(self, choices: Choices) -> None:
        outcomes = choices.outcomes
        self._rivals, self._others = choices.rivals, outcomes[:, 1:]
        self._proneness = choices.proneness[outcomes]
        # The chance of the label under each outcome is (1 in the first column) + rate × slope.
        self._slopes = self._proneness / np.float32(choices.rivals)
        self._slopes[:, 0] = -self._proneness[:, 0]
        if choices.rivals > 1:
            pairs = self._others * np.int64(len(choices.priors)) + outcomes[:, :1]
            self._pairs = np.unique(pairs, return_inverse=True)[1]

    def label_chances(self, rate: float) -> Floats:
        chances = np.float32(rate) * self._slopes
        chances[:, 0] += 1
        return chances

    def best_rate(self, chances: Floats) -> float:
        """By bisection, since the log posterior is concave in the rate."""
        without, slope = chances[:, 0].copy(), np.einsum("ij,ij->i", chances, self._slopes)
        low, high = _RATES
        for _ in range(14):
            rate = (low * high) ** 0.5
            rising = (slope / (without + rate * slope)).sum() > 1 / USUAL_RATE
            low, high = (rate, high) if rising else (low, rate)
        return low

    def learn_pattern(self, beliefs: Floats) -> None:
        """From the other rows' slips, so that no label is the evidence against itself."""
        if self._rivals == 1:
            return
        own = beliefs[:, 1:]
        alike, from_outcome = (
            np.bincount(kinds.ravel(), own.ravel()).astype(np.float32)[kinds] - own
            for kinds in (self._pairs, self._others)
        )
        shares = (np.maximum(alike, 0) + EVEN_SLIPS / self._rivals) / (from_outcome + EVEN_SLIPS)
        self._slopes[:, 1:] = self._proneness[:, 1:] * shares
