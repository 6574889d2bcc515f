"""The whole task's classifier: a linear SVM for each class against the rest (C = 1).

Two steps keep rare classes from going unpredicted. A class's own documents cost more the rarer it
is. And scores of new documents sink towards the class's mean, the more so the fewer labels there
are, so a part of that mean is taken off before deciding.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.models import mixing
from textgauge.bench.task.models.protocol import UNSEEN, Flags
from textgauge.bench.task.models.solver import solve

CLASSES_AT_ONCE = 32  # bounds the solver's memory, and keeps its arrays in the processor's cache


@dataclass(frozen=True, eq=False)
class LinearScorer:
    used_words: Indices
    weights: Floats  # of the used words, the bias and the embedding, by class

    def scores(self, documents: Features) -> Floats:
        return documents.narrowed(self.used_words).times(self.weights)


@dataclass(eq=False)
class Svm:
    multi_label: bool
    # Along a curve the first documents stay the same, and so does the share that they give.
    _shares: dict[bytes, float] = field(default_factory=dict, init=False)

    def fit(self, documents: Features, labels: sparse.csr_array) -> LinearScorer:
        used = documents.used_words()
        x, share = documents.narrowed(used), self._embedding_share(documents, labels)
        scales = np.sqrt([1 - share, 1, share], dtype=np.float32)
        scales = np.repeat(scales, [x.bias, 1, x.embeddings.shape[1]])
        weights, mean_scores = self._train(x.scaled(scales) if share else x, labels)
        weights *= scales[:, None]
        shift = (0.7 * (128 / max(len(x), 64)) ** 0.3 + 0.1 * self.multi_label) * (1 - share)
        weights[x.bias] -= shift * mean_scores
        return LinearScorer(used, weights)

    def _train(self, x: Features, labels: sparse.csr_array) -> tuple[Floats, Floats]:
        """Each class's weights, and its mean score on the training documents."""
        sizes = np.bincount(labels.indices, minlength=labels.shape[1])
        seen = np.flatnonzero(sizes)
        rarity = np.sqrt(sizes.sum() / max(len(seen), 1) / np.maximum(sizes, 1), dtype=np.float32)
        weights = np.zeros((x.width, len(sizes)), np.float32)
        weights[x.bias], means = UNSEEN, np.zeros(len(sizes), np.float32)
        if len(seen) == 2 and not self.multi_label:  # one SVM serves both sides
            second = labels.indices[:, None] == seen[1]
            found = solve(x, _signs(second), rarity[labels.indices][:, None])
            weights[:, seen] = found.weights * [-1, 1]
            means[seen] = found.scores.mean() * np.array([-1, 1])
            return weights, means
        for classes in np.array_split(seen, -(-len(seen) // CLASSES_AT_ONCE)) if len(seen) else ():
            inside = labels[:, classes].toarray()
            found = solve(x, _signs(inside), np.where(inside, rarity[classes], np.float32(1)))
            weights[:, classes], means[classes] = found.weights, found.scores.mean(axis=0)
        return weights, means

    def _embedding_share(self, documents: Features, labels: sparse.csr_array) -> float:
        if not documents.embeddings.size:
            return 0.0
        if documents.bias == 0:  # there are no words
            return 1.0
        first = np.arange(min(len(documents), mixing.JUDGED_ON))
        truth = labels[first]
        key = documents.embeddings[first, -1].tobytes() + truth.indices.tobytes()
        if key not in self._shares:
            self._shares[key] = mixing.best_share(documents.take(first), truth.toarray())
        return mixing.share_with_more_labels(self._shares[key], len(documents))


def _signs(inside: Flags) -> Floats:
    return np.where(inside, np.float32(1), np.float32(-1))
