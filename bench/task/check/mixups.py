"""Pairs of distinct classes whose labels are often swapped.

Models that learn from such labels score the two classes alike, so the pair looks as if it
overlapped. The texts tell the difference: those of distinct classes fall into two clusters, and
inside a cluster nothing in a text foretells its label.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from textgauge.bench.task.features import Floats, Indices

Reals = NDArray[np.float64]

FEWEST_SWAPS, LOWEST_SHARE = 10, 0.06  # of the pair's documents; fewer are ordinary slips
_LEAST_DISTANCE, _FAR_APART = 1.8, 3.0  # between the clusters, in their standard deviations
# Of one class's documents, and the two shares together. Beyond these, clusters are topics that
# merely lean towards a label.
_MOST_SWAPPED, _MOST_SWAPPED_IN_BOTH = 0.45, 0.62
# These are in log likelihood, for swaps against overlap. By the labels alone, overlap may win by
# luck: by so much, or by a share of what the clusters win if they lie far apart.
_LEAST_EVIDENCE, _LUCK, _LUCK_SHARE = 8.0, 4.0, 0.25
_AXES, _POWER_STEPS, _EM_STEPS = 32, 3, 50
_POOLED_VARIANCE = 10  # documents' worth of the two clusters' mean variance, in each


class Mixup(NamedTuple):
    """By document, the log odds that its true class is the second of the pair."""

    by_text: Reals
    with_label: Reals


class _Clusters(NamedTuple):
    """Two normal distributions of scores. The arrays have a row for each."""

    shares: Reals
    means: Reals
    variances: Reals
    swapped: Reals  # the share of a cluster that has the other's label

    def log_densities(self, scores: Reals) -> Reals:
        spread = np.log(self.variances) + (scores - self.means) ** 2 / self.variances
        return np.log(self.shares) - spread / 2

    def log_label_chances(self, is_second: NDArray[np.bool_]) -> Reals:
        return np.log(np.where([is_second, ~is_second], self.swapped, 1 - self.swapped))

    @property
    def distance(self) -> float:
        return float(np.diff(self.means, axis=0).item() / np.sqrt(self.variances.mean()))

    def log_odds(self, scores: Reals) -> Reals:
        """Beyond the means they go on in a line, where the wider cluster would win again."""
        between = np.clip(scores, *self.means)
        first, second = self.log_densities(between)
        return second - first + (scores - between) * self.distance / np.sqrt(self.variances.mean())


def find_mixup(
    is_second: NDArray[np.bool_],
    held_out: Floats,
    words: sparse.csr_array,
    vectors: Floats | None,
    copy_groups: NDArray[np.uint64],
) -> Mixup | None:
    """From the documents of two classes. `held_out` scores speak for the second class."""
    _, first, group = np.unique(copy_groups, return_index=True, return_inverse=True)
    labels = is_second[first]
    if min(labels.sum(), (~labels).sum()) < FEWEST_SWAPS:
        return None
    axes = _principal_axes(words[first], None if vectors is None else vectors[first])
    both = np.column_stack([held_out, _along_the_main_axes(*axes, labels)[group]])
    both = np.column_stack([_standardised(both), np.ones(len(both))])
    log_odds = both @ _logistic_weights(both[first], labels)
    scores = _standardised(log_odds)
    clusters = _fit_clusters(scores[first], labels)
    if not _are_swapped(clusters, scores[first], labels, log_odds[first]):
        return None
    by_text, of_labels = clusters.log_odds(scores), clusters.log_label_chances(is_second)
    return Mixup(by_text, by_text + of_labels[1] - of_labels[0])


def _are_swapped(
    clusters: _Clusters, scores: Reals, labels: NDArray[np.bool_], if_overlapping: Reals
) -> bool:
    """Overlap means that each label's scores are normal, and its log odds `if_overlapping`."""
    densities = clusters.log_densities(scores)
    of_both = np.logaddexp(*(densities + clusters.log_label_chances(labels))).sum()
    of_labels = of_both - np.logaddexp(*densities).sum()
    of_labels += np.logaddexp(0, np.where(labels, -if_overlapping, if_overlapping)).sum()
    for own in (scores[labels], scores[~labels]):
        of_both -= len(own) * (np.log(len(own) / len(scores)) - (np.log(own.var() + 1e-9) + 1) / 2)
    share = (clusters.shares * clusters.swapped).sum()
    return bool(
        clusters.distance >= _LEAST_DISTANCE
        and clusters.swapped.max() < _MOST_SWAPPED
        and clusters.swapped.sum() < _MOST_SWAPPED_IN_BOTH
        and share >= max(LOWEST_SHARE, FEWEST_SWAPS / len(scores))
        and of_labels >= -max(_LUCK, _LUCK_SHARE * of_both * (clusters.distance >= _FAR_APART))
        and of_both + min(of_labels, _LUCK) >= _LEAST_EVIDENCE
    )


def _fit_clusters(scores: Reals, labels: NDArray[np.bool_]) -> _Clusters:
    """By expectation maximisation, from halfway between the labels and what the scores say."""
    second = 0.5 * labels + 0.5 * (scores > np.quantile(scores, 1 - labels.mean()))
    for _ in range(_EM_STEPS):
        members = np.array([1 - second, second])
        sizes = members.sum(axis=1, keepdims=True) + 1e-9
        means = members @ scores[:, None] / sizes
        squares = (members * (scores - means) ** 2).sum(axis=1, keepdims=True) + 1e-9
        pooled = _POOLED_VARIANCE * squares.sum() / len(scores)
        swapped = (members * [labels, ~labels]).sum(axis=1, keepdims=True)
        clusters = _Clusters(
            sizes / len(scores),
            means,
            (squares + pooled) / (sizes + _POOLED_VARIANCE),
            (swapped + 0.01) / (sizes + 0.02),
        )
        joint = clusters.log_densities(scores) + clusters.log_label_chances(labels)
        second = expit(joint[1] - joint[0])
    return clusters


def _principal_axes(words: sparse.csr_array, vectors: Floats | None) -> tuple[Floats, Floats]:
    """The variances, falling, and each text's coordinates. Words and vectors count alike."""
    used: Indices = np.unique(words.indices)
    words, texts = words[:, used], words.shape[0]
    variance = max((words.data**2).sum() - (words.sum(axis=0) ** 2).sum() / texts, 1e-9)
    centred = (
        np.empty((texts, 0), np.float32) if vectors is None else vectors - vectors.mean(axis=0)
    )
    centred /= max(np.linalg.norm(centred), 1e-9)

    def times_gram(basis: Floats) -> Floats:
        of_words = words @ (words.T @ (basis - basis.mean(axis=0))) / variance
        return of_words - of_words.mean(axis=0) + centred @ (centred.T @ basis)

    basis = np.random.default_rng(0).standard_normal((texts, min(_AXES, texts - 1)), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(times_gram(basis))[0]
    variances, rotation = np.linalg.eigh(basis.T @ times_gram(basis))
    return np.maximum(variances[::-1], 1e-9), (basis @ rotation)[:, ::-1]


def _along_the_main_axes(variances: Floats, axes: Floats, labels: NDArray[np.bool_]) -> Reals:
    """Leave-one-out regression on about as many axes as predict best.

    The axes owe nothing to the labels, so wrong labels can mislead only a few coefficients.
    """
    centred, fits = labels - labels.mean(), []
    for knee in variances[np.minimum(2 ** np.arange(6), len(variances) - 1)]:
        kept = variances**2 / (variances**2 + knee**2)
        own_say = np.minimum(axes**2 @ kept, 0.99)
        fits.append((axes @ (kept * (centred @ axes)) - own_say * centred) / (1 - own_say))
    return max(fits, key=lambda scores: _standardised(scores) @ centred)


def _logistic_weights(x: Reals, labels: NDArray[np.bool_], ridge: float = 0.1) -> Reals:
    """By Newton's method. scikit-learn would take longer to import than the check to run."""
    weights = np.zeros(x.shape[1])
    for _ in range(10):
        chances = expit(x @ weights)
        curvature = (x.T * (chances * (1 - chances))) @ x + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, (labels - chances) @ x - ridge * weights)
    return weights


def _standardised(values: NDArray) -> Reals:
    return (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-9)
