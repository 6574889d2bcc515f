"""The held-out part of a split, and the only code that sees its labels."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from textgauge.bench.corpora.documents import Mask
from textgauge.bench.kernels.lanes import LANES, aligned_zeros
from textgauge.bench.kernels.rows import Floats, Indices
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.kernels.judging import (
    add_models,
    best_f1s,
    clear_models,
    random_max_f1,
    score_models,
)
from textgauge.bench.per_class.kernels.narrowing import ranked_copy
from textgauge.bench.per_class.results import Curve

_CHANCE_WORK = 100_000  # documents placed at random; a large part needs few draws


class Scaling(NamedTuple):
    """Weights of `features[i]` are multiplied by `factor`, from model `first[i]` on."""

    features: Indices
    first: Indices
    factor: float


class Models(NamedTuple):
    """Linear models, one for each point of a curve: w = coefficients.T @ x[documents]."""

    documents: Indices
    coefficients: Floats  # of shape (documents, models)
    bias_squared: float  # the bias is this times the sum of a model's coefficients
    scaling: Scaling | None = None


class Judge:
    def __init__(self, dataset: Dataset, documents: Indices, positive: Mask) -> None:
        self._dataset, self.documents, self._positive = dataset, documents, positive
        width = dataset.x.width
        self.x = ranked_copy(dataset.x, documents, np.arange(width, dtype=np.uint32))
        self._weights = aligned_zeros(width)

    def __len__(self) -> int:
        return len(self.documents)

    def scores(self, models: Models) -> Floats:
        """Of shape (held-out documents, models)."""
        used = np.flatnonzero(models.coefficients.any(axis=1))
        documents, coefficients = models.documents[used], models.coefficients[used]
        count = coefficients.shape[1]
        blocks = []
        for first in range(0, count, LANES):
            lanes = np.zeros((len(documents), LANES), np.float32)
            lanes[:, : count - first] = coefficients[:, first : first + LANES]
            add_models(self._dataset.x, documents, lanes, self._weights)
            if scaling := models.scaling:
                reached = scaling.first[:, None] <= np.arange(first, first + LANES)
                self._weights[scaling.features] *= np.where(reached, scaling.factor, 1)
            biases = models.bias_squared * lanes.sum(axis=0, dtype=np.float64)
            blocks.append(score_models(self.x, self._weights, biases.astype(np.float32)))
            if len(documents) < len(self._dataset) // 32:
                clear_models(self._dataset.x, documents, self._weights)
            else:
                self._weights.fill(0)
        return np.hstack(blocks)[:, :count]

    def curve(self, sizes: Indices, scores: Floats) -> Curve:
        """From scores of shape (held-out documents, sizes). A score above 0 calls a positive."""
        everyone, positives = (np.sort(part.T.copy()) for part in (scores, scores[self._positive]))
        called, hits = ((part > 0).sum(axis=1, dtype=np.int32) for part in (everyone, positives))
        counts = hits, called - hits, positives.shape[1] - hits
        return Curve(sizes.astype(np.int32), best_f1s(everyone, positives), *counts)

    def max_f1(self, scores: Floats) -> float:
        """Of one model's scores."""
        return float(self.curve(np.ones(1, np.int64), scores.reshape(-1, 1)).max_f1[0])

    def confusions(self, scores: Floats) -> dict[str, int]:
        """Labels of the negatives among the top P scores, where P are positive."""
        bar = np.sort(scores)[-np.count_nonzero(self._positive) - 1]
        intruders = self.documents[(scores > bar) & ~self._positive]
        labels = Counter(
            label for document in intruders for label in self._dataset.documents.labels[document]
        )
        return dict(sorted(labels.items()))

    def chance(self) -> tuple[float, float]:
        """Mean and deviation of MaxF1 under random scores, with copies of a text scoring alike."""
        texts = self._dataset.documents.fingerprints[self.documents]
        firsts = np.unique(texts, return_index=True)[1]
        positives = np.add.reduceat(self._positive, firsts, dtype=np.int64)
        sizes = np.diff(firsts, append=len(self))
        return _chance(np.sort(positives << 32 | sizes).tobytes())


@lru_cache(maxsize=64)
def _chance(clusters: bytes) -> tuple[float, float]:
    packed = np.frombuffer(clusters, np.int64)
    draws = random_max_f1(packed >> 32, packed & 0xFFFFFFFF, max(20, _CHANCE_WORK // len(packed)))
    return float(draws.mean()), float(draws.std())
