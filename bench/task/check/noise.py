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

from textgauge.bench.task.features import Floats, Indices

USUAL_RATE = 0.05  # the mean of the exponential prior on the share of slips
LOWEST_RATE = 0.02  # that a label's own chance assumes, so that a clean corpus has suspects too
EVEN_SLIPS = 25.0  # slips to all classes alike, which a class's own pattern has to outweigh
_RATES = (1e-5, 0.45)
_WEIGHT_PENALTY, _BIAS_PENALTY = 0.01, 2.0
# Where no text is near a boundary, a flat softmax fits a few wrong labels as well as slips do. So
# much log likelihood for each e-fold of sharpness decides for the slips.
_SHARPNESS_BONUS = 4.0
_PATTERN_ROUNDS = 3
_FITTED_CELLS = 1_000_000  # rows times columns: the softmax's few numbers need no more


@dataclass(frozen=True, eq=False)
class Choices:
    """Each row is one choice between outcomes, and its first column is the outcome labelled.

    The rows must come in random order.
    """

    outcomes: NDArray[np.int32]
    scores: Floats  # by model, row and column; a higher score speaks for the outcome
    stands_for: Floats  # how many outcomes each column represents
    priors: Floats  # of each outcome
    proneness: Floats  # of each outcome to slip, as a multiple of the rate
    rivals: int  # outcomes that one can slip to
    log_odds: Floats | float = 0.0  # by row and column: evidence whose weight is known


class Fit(NamedTuple):
    rate: float  # of slips
    slips: Floats  # by row, the chance of a slip at that rate
    chances: Floats  # by row and column, of being the truth, given the text
    beliefs: Floats  # the same, given the label too
    bits: Floats  # by row, log₂ p(label | text) − log₂ p(label)


def fit_noise(choices: Choices, explained: Indices | None = None) -> Fit:
    """Rows that are `explained` otherwise get their chances too, but have no say in the fit."""
    # From here on arrays are by column and then row, which makes sums over few columns quick.
    outcomes = np.ascontiguousarray(choices.outcomes.T)
    counted = np.ones(len(choices.outcomes), np.bool_)
    counted[[] if explained is None else explained] = False
    softmax, slips = _Softmax(choices, outcomes, counted), _Slips(choices, outcomes)
    rate = softmax.fit(slips.slopes, LOWEST_RATE)
    chances = softmax.chances()
    for _ in range(_PATTERN_ROUNDS if choices.rivals > 1 else 0):
        slips.learn_pattern(_beliefs(chances, slips.slopes, rate) * counted)
        rate = softmax.fit(slips.slopes, max(rate, LOWEST_RATE))
        chances = softmax.chances()
    rate = slips.best_rate(chances, counted)
    joint = _joint(chances, slips.slopes, rate)
    of_label = joint.sum(axis=0)
    return Fit(
        rate,
        1 - joint[0] / of_label,
        chances.T,
        _beliefs(chances, slips.slopes, max(rate, LOWEST_RATE)).T,
        np.log2(of_label / choices.priors[outcomes[0]]),
    )


def _joint(chances: Floats, slopes: Floats, rate: float) -> Floats:
    """The chance that each outcome is the truth, and that the label is then what it is."""
    joint = chances * slopes
    joint *= np.float32(rate)
    joint[0] += chances[0]
    return joint


def _beliefs(chances: Floats, slopes: Floats, rate: float) -> Floats:
    joint = _joint(chances, slopes, rate)
    return joint / joint.sum(axis=0)


class _Softmax:
    """The chance of each outcome, from a weight for each model and a bias for each outcome."""

    def __init__(
        self, choices: Choices, outcomes: NDArray[np.int32], counted: NDArray[np.bool_]
    ) -> None:
        self._fitted = np.flatnonzero(counted)[: _FITTED_CELLS // len(outcomes)]
        offsets = np.add(np.log(choices.stands_for), choices.log_odds, dtype=np.float32)
        self._outcomes, self._offsets = outcomes, np.broadcast_to(offsets, outcomes.T.shape).T
        x = np.array([*(scores.T for scores in choices.scores), np.log(choices.priors)[outcomes]])
        x -= x.mean(axis=1, keepdims=True)
        spreads = np.sqrt([np.mean(each * each) for each in x])
        x /= np.maximum(spreads, np.float32(0.05))[:, None, None]
        self._x = x
        self._weights, self._biases = np.zeros(len(x)), np.zeros(len(choices.priors))
        self._weights[-1] = max(spreads[-1], 0.05)  # start from the priors alone

    def chances(self) -> Floats:
        return self._chances(self._x, self._outcomes, self._offsets)

    def fit(self, slopes: Floats, rate: float) -> float:
        """Find the likeliest weights, biases and rate of slips, and return that rate.

        They move together, since a sharper softmax with more slips explains labels almost as well
        as a flatter one with fewer.
        """
        from scipy.optimize import Bounds, minimize  # slow to import

        models = len(self._x)
        x, slopes = self._x.take(self._fitted, axis=-1), slopes.take(self._fitted, axis=-1)
        outcomes = self._outcomes.take(self._fitted, axis=-1)
        offsets = self._offsets.take(self._fitted, axis=-1)
        # In these units the loss curves about equally in every direction.
        sizes = np.bincount(outcomes[0], minlength=len(self._biases))
        of_weights = np.full(models, _WEIGHT_PENALTY + sizes.sum() / 20)
        units = np.concatenate([of_weights, _BIAS_PENALTY + sizes / 5, [sizes.sum()]]) ** -0.5

        def loss(point: NDArray) -> tuple[float, NDArray]:
            self._weights, self._biases, [root] = np.split(point * units, [models, -1])
            value, gradient = self._log_posterior(x, outcomes, offsets, slopes, root**2)
            gradient[-1] *= 2 * root
            return -value, -gradient * units

        low, high = np.full(len(units), -np.inf), np.full(len(units), np.inf)
        low[: models - 1] = 0  # no model counts against its own word
        low[-1], high[-1] = np.sqrt(_RATES)
        start = np.concatenate([self._weights, self._biases, [rate**0.5]])
        bounds, limits = Bounds(low / units, high / units), {"gtol": 0.02, "ftol": 1e-7}
        best = minimize(loss, start / units, jac=True, bounds=bounds, options=limits).x * units
        self._weights, self._biases, [root] = np.split(best, [models, -1])
        return float(root**2)

    def _log_posterior(
        self, x: Floats, outcomes: NDArray[np.int32], offsets: Floats, slopes: Floats, rate: float
    ) -> tuple[float, NDArray]:
        """With its gradient by the weights, the biases and the rate."""
        weights, biases = self._weights, self._biases
        chances = self._chances(x, outcomes, offsets)
        pull = _joint(chances, slopes, rate)
        of_label = pull.sum(axis=0)
        pull /= of_label
        pull -= chances
        sharpness = 1 + weights[:-1].sum()
        gradient: list[NDArray] = [
            x.reshape(len(x), -1) @ pull.ravel() - _WEIGHT_PENALTY * weights,
            np.bincount(outcomes.ravel(), pull.ravel(), len(biases)) - _BIAS_PENALTY * biases,
            (np.einsum("ji,ji->i", chances, slopes) / of_label).sum(keepdims=True) - 1 / USUAL_RATE,
        ]
        gradient[0][:-1] += _SHARPNESS_BONUS / sharpness
        penalty = (_WEIGHT_PENALTY * weights @ weights + _BIAS_PENALTY * biases @ biases) / 2
        prior = _SHARPNESS_BONUS * np.log(sharpness) - penalty - rate / USUAL_RATE
        likelihood = np.log(of_label).sum(dtype=np.float64)
        return float(likelihood + prior), np.concatenate(gradient)

    def _chances(self, x: Floats, outcomes: NDArray[np.int32], offsets: Floats) -> Floats:
        logits = np.tensordot(self._weights.astype(np.float32), x, 1)
        logits += self._biases.astype(np.float32)[outcomes]
        logits += offsets
        logits -= logits.max(axis=0)
        chances = np.exp(np.maximum(logits, -40, out=logits), out=logits)
        chances /= chances.sum(axis=0)
        return chances


class _Slips:
    """How a true outcome turns into the label. People mix up some pairs more often than others."""

    def __init__(self, choices: Choices, outcomes: NDArray[np.int32]) -> None:
        self._rivals, self._others = choices.rivals, outcomes[1:]
        self._proneness = choices.proneness[outcomes]
        # The chance of the label under each outcome is (1 for the first) + rate × slope.
        self.slopes = self._proneness / np.float32(choices.rivals)
        self.slopes[0] = -self._proneness[0]
        if choices.rivals > 1:
            pairs = self._others * np.int64(len(choices.priors)) + outcomes[0]
            self._pairs = np.unique(pairs, return_inverse=True)[1]

    def best_rate(self, chances: Floats, counted: NDArray[np.bool_]) -> float:
        """By bisection, since the log posterior is concave in the rate."""
        without, slope = chances[0], np.einsum("ji,ji->i", chances, self.slopes) * counted
        low, high = _RATES
        for _ in range(14):
            rate = (low * high) ** 0.5
            rising = (slope / (without + rate * slope)).sum() > 1 / USUAL_RATE
            low, high = (rate, high) if rising else (low, rate)
        return low

    def learn_pattern(self, beliefs: Floats) -> None:
        """From the other rows' slips, so that no label is the evidence against itself."""
        own = beliefs[1:]
        alike, from_outcome = (
            np.bincount(kinds.ravel(), own.ravel()).astype(np.float32)[kinds] - own
            for kinds in (self._pairs, self._others)
        )
        shares = (np.maximum(alike, 0) + EVEN_SLIPS / self._rivals) / (from_outcome + EVEN_SLIPS)
        self.slopes[1:] = self._proneness[1:] * shares
