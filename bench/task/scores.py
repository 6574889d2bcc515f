"""Every number of the whole task, from the stored counts.

Counts are summed over folds before F1 is taken, so every document counts alike. Intervals are
95%, by the jackknife over folds, widened because the folds share their training documents.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.statistics.intervals import MIN_SPLITS, UPPER_TAIL, Estimate
from textgauge.bench.task.results import TaskRun

DIFFICULTY_LABELS = 1000


def chance(run: TaskRun) -> float:
    return guessing_f1(run.class_sizes / run.documents, multi_label=run.multi_label)


def guessing_f1(shares: NDArray, *, multi_label: bool) -> float:
    """The best macro F1 without reading: 1/k for k exclusive classes, else the mean 2p/(1 + p)."""
    return float(np.mean(2 * shares / (1 + shares))) if multi_label else 1 / len(shares)


def difficulty(f1: Estimate, chance: float) -> Estimate:
    """(1 − macro F1) / (1 − chance), cut to 0…1. `f1` is at 1,000 random labels."""
    return Estimate(f1.value, f1.high, f1.low).map(lambda end: (1 - end) / (1 - chance)).clip()


def macro_f1(run: TaskRun) -> Estimate:
    """At each point. A class that the held-out documents lack has no F1, and is not averaged."""
    return _interval(run, *macro_f1_by_fold(run))


def macro_f1_by_fold(run: TaskRun) -> tuple[NDArray, NDArray]:
    """Macro F1 at each point, and at each point without each fold in turn."""
    judged = (run.true_positives[0] + run.false_negatives[0]).any(axis=0)
    return _by_fold(run, lambda hits, errors: plain_f1(hits, errors)[..., judged].mean(axis=-1))


def fixed_macro_f1(run: TaskRun) -> Estimate:
    """Of decisions that no fold trained, such as given predictions. The folds are independent."""
    return jackknife_over_folds(*macro_f1_by_fold(run)).clip()


def gain(run: TaskRun, other: TaskRun) -> Estimate:
    """In macro F1 over another model's run, which has the same points and the same folds."""
    value, without_each = map(np.subtract, macro_f1_by_fold(run), macro_f1_by_fold(other))
    return _widened(run, value, without_each)


def micro_f1(run: TaskRun) -> Estimate:
    """At each point. In a single-label corpus this is the accuracy."""
    return _over_folds(run, lambda hits, errors: plain_f1(hits.sum(axis=-1), errors.sum(axis=-1)))


def class_f1(run: TaskRun) -> Estimate:
    """By point and class."""
    return _over_folds(run, plain_f1)


def repeats(run: TaskRun) -> NDArray:
    """At each point of a cross-validated curve, how often every document was judged."""
    return (run.true_positives + run.false_negatives).sum(axis=(1, 2)) / run.class_sizes.sum()


def counts_per_repeat(run: TaskRun) -> NDArray:
    """True positives, false positives and false negatives as documents, by point and class."""
    counts = np.sum([run.true_positives, run.false_positives, run.false_negatives], axis=2)
    return counts / repeats(run)[:, None]


def mean_of_groups(groups: Sequence[Estimate]) -> Estimate:
    """The groups' margins add in quadrature, on each side."""
    value, low, high = (np.array(ends) for ends in zip(*groups, strict=True))
    below, above = (np.sqrt(((end - value) ** 2).sum(axis=0)) / len(value) for end in (low, high))
    mean = value.mean(axis=0)
    return Estimate(mean, mean - below, mean + above)


def jackknife_over_folds(value: NDArray, without_each: NDArray) -> Estimate:
    """`without_each` has one more axis than `value`, for the folds: its second, or its only one."""
    axis = min(value.ndim, 1)
    folds = without_each.shape[axis]
    error = without_each.std(axis=axis) * np.sqrt(folds - 1)
    margin = error * (stdtrit(folds - 1, UPPER_TAIL) if folds >= MIN_SPLITS else np.nan)
    return Estimate(value, value - margin, value + margin)


def _over_folds(run: TaskRun, measure: Callable[[NDArray, NDArray], NDArray]) -> Estimate:
    return _interval(run, *_by_fold(run, measure))


def _interval(run: TaskRun, value: NDArray, without_each: NDArray) -> Estimate:
    return _widened(run, value, without_each).clip()


def _widened(run: TaskRun, value: NDArray, without_each: NDArray) -> Estimate:
    """The jackknife's interval, with its variance times 1 + rs / (rs + 1 − s).

    The jackknife takes the folds to be independent. But if one document helps or misleads the
    classifier on another, the other does the same for it, so their errors go together. Over r
    repeats that each train on a share s of the documents, the fraction above is the correlation
    of how often each of the two is trained on when the other is judged.
    """
    share = run.sizes / run.documents
    times_trained_on = repeats(run) * share
    widening = np.sqrt(1 + times_trained_on / (times_trained_on + 1 - share))
    widening = widening.reshape(-1, *[1] * (value.ndim - 1))
    narrow = jackknife_over_folds(value, without_each)
    return narrow.map(lambda end: value + widening * (end - value))


def _by_fold(
    run: TaskRun, measure: Callable[[NDArray, NDArray], NDArray]
) -> tuple[NDArray, NDArray]:
    hits, errors = run.true_positives, run.false_positives + run.false_negatives
    without_each = measure(*(part.sum(axis=1, keepdims=True) - part for part in (hits, errors)))
    return measure(hits.sum(axis=1), errors.sum(axis=1)), without_each
