"""Statistics of the features for one class, and their order by information gain."""

from typing import NamedTuple

import numpy as np

from textgauge.bench.kernels.rows import Doubles, Floats, Indices, Signs, column_moments
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.kernels.gain import information_gains


class ClassMoments(NamedTuple):
    positive: Doubles  # count, sum and sum of squares of each feature, in the positives
    both: Doubles  # and in positives and negatives together
    positives: int
    negatives: int


class GainOrder(NamedTuple):
    moments: ClassMoments
    gains: Floats
    order: Indices  # by falling gain; ties in order of term


def order_by_gain(dataset: Dataset, y: Signs) -> GainOrder:
    """From the documents whose `y` is +1 or -1."""
    positive, both = np.zeros_like(dataset.moments), dataset.moments.copy()
    positives, unseen = np.flatnonzero(y > 0), np.flatnonzero(y == 0)
    column_moments(dataset.x, positives, 1.0, positive)
    column_moments(dataset.x, unseen, -1.0, both)
    moments = ClassMoments(positive, both, len(positives), len(y) - len(positives) - len(unseen))
    inside, anywhere = positive[:, 0].astype(np.int64), both[:, 0].astype(np.int64)
    gains = information_gains(dataset.entropies, inside, anywhere, *moments[2:])
    return GainOrder(moments, gains, _falling(gains))


def top_words(dataset: Dataset, positives: Indices, count: int) -> tuple[str, ...]:
    """Of the words that are more common inside the class, those of most gain over all documents.

    They describe the class; no learner sees them. Only the class's own documents are read.
    """
    x, size = dataset.x, len(positives)
    rows = [x.columns[x.starts[row] : x.starts[row + 1]] for row in positives.tolist()]
    features, inside = np.unique(np.concatenate(rows), return_counts=True)
    anywhere = dataset.moments[features, 0].astype(np.int64)
    gains = information_gains(dataset.entropies, inside, anywhere, size, len(dataset) - size)
    favours, order = (inside * len(dataset) > anywhere * size) & (gains > 0), _falling(gains)
    return tuple(dataset.vocabulary[feature] for feature in features[order[favours[order]][:count]])


def _falling(gains: Floats) -> Indices:
    # Sorting one integer that holds gain and position is several times quicker than argsort.
    keys = (-gains.view(np.int32).astype(np.int64) << 32) | np.arange(len(gains))
    return np.sort(keys) & 0xFFFFFFFF
