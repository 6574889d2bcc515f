"""The whole task's classifier: a linear SVM for each class against the rest (C = 1).

Two steps keep rare classes from going unpredicted. A class's own documents cost more the rarer it
is. And scores of new documents sink towards the class's mean, the more so the fewer labels there
are, so a part of that mean is taken off before deciding.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task import mixing
from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.solver import solve

Flags = NDArray[np.bool_]

_CLASSES_AT_ONCE = 32  # bounds the solver's memory, and keeps its arrays in the processor's cache
UNSEEN = np.float32(-10)  # the score of a class that no training document has


@dataclass(frozen=True, eq=False)
class Classifier:
    used_words: Indices
    weights: Floats  # of the used words, the bias and the embedding, by class
    multi_label: bool
    always_labels: bool  # every training document had a label

    def scores(self, x: Features) -> Floats:
        """By document and class: about +1 inside a class and −1 outside."""
        return x.narrowed(self.used_words).times(self.weights)

    def decide(self, scores: Floats) -> Flags:
        chosen = (scores > 0) if self.multi_label else np.zeros(scores.shape, np.bool_)
        if self.always_labels:
            chosen[np.arange(len(scores)), scores.argmax(axis=1)] = True
        return chosen

    def margins(self, scores: Floats) -> Floats:
        """How far each document is from getting other labels."""
        if self.multi_label:
            return np.abs(scores).min(axis=1)
        second, best = np.partition(scores, -2, axis=1)[:, -2:].T
        return best - second


@dataclass(eq=False)
class Learner:
    features: Features
    labels: sparse.csr_array  # documents by classes, True where a document has the class
    multi_label: bool
    _shares: dict[bytes, float] = field(default_factory=dict, init=False)

    def fit(self, rows: Indices) -> Classifier:
        """Train on these documents, which should come in the order in which they were labelled."""
        x, labels = self.features.take(rows), self.labels[rows]
        used = x.used_words()
        x = x.narrowed(used)
        share = self._embedding_share(rows)
        scales = np.sqrt([1 - share, 1, share], dtype=np.float32)
        scales = np.repeat(scales, [x.bias, 1, x.embeddings.shape[1]])
        weights, mean_scores = self._train(x.scaled(scales) if share else x, labels)
        weights *= scales[:, None]
        shift = (0.7 * (128 / max(len(rows), 64)) ** 0.3 + 0.1 * self.multi_label) * (1 - share)
        weights[x.bias] -= shift * mean_scores
        return Classifier(used, weights, self.multi_label, bool(np.diff(labels.indptr).all()))

    def products_per_pass(self) -> int:
        """The size of the solver's steps on all documents."""
        cells = self.features.words.nnz + self.features.embeddings.size
        return cells * min(self.labels.shape[1], _CLASSES_AT_ONCE)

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
        for classes in np.array_split(seen, -(-len(seen) // _CLASSES_AT_ONCE)) if len(seen) else ():
            inside = labels[:, classes].toarray()
            found = solve(x, _signs(inside), np.where(inside, rarity[classes], np.float32(1)))
            weights[:, classes], means[classes] = found.weights, found.scores.mean(axis=0)
        return weights, means

    def _embedding_share(self, rows: Indices) -> float:
        if not self.features.embeddings.size:
            return 0.0
        if self.features.bias == 0:  # there are no words
            return 1.0
        first = rows[: mixing.JUDGED_ON]
        if (key := first.tobytes()) not in self._shares:
            x, labels = self.features.take(first), self.labels[first].toarray()
            self._shares[key] = mixing.best_share(x, labels)
        return mixing.share_with_more_labels(self._shares[key], len(rows))


def _signs(inside: Flags) -> Floats:
    return np.where(inside, np.float32(1), np.float32(-1))
