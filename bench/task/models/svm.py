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
from textgauge.bench.task.models.protocol import SeenClasses


@dataclass(frozen=True, eq=False)
class LinearScorer:
    used_words: Indices
    weights: Floats  # of the used words, the bias and the embedding, by class

    def scores(self, documents: Features) -> Floats:
        used, classes = len(self.used_words), self.weights.shape[1]
        if documents.width * classes > 4 * documents.words.nnz:
            return documents.narrowed(self.used_words).times(self.weights)
        # With many documents, it is quicker to widen the weights than to narrow the documents.
        wide = np.zeros((documents.width, classes), np.float32)
        wide[self.used_words], wide[documents.bias + 1 :] = np.split(self.weights, [used])
        return documents.times(wide)


@dataclass(eq=False)
class Svm:
    multi_label: bool
    compiled: bool = True  # some twenty times as quick, once numba has compiled or loaded it
    # Along a curve the first documents stay the same, and so does the share that they give.
    _shares: dict[bytes, float] = field(default_factory=dict, init=False)

    def fit(self, documents: Features, labels: sparse.csr_array) -> SeenClasses:
        return self.fit_with_share(documents, labels, self.embedding_share(documents, labels))

    def fit_with_share(
        self, documents: Features, labels: sparse.csr_array, share: float
    ) -> SeenClasses:
        used, seen = documents.used_words(), np.unique(labels.indices)
        x, members = documents.narrowed(used), labels.tocsc()[:, seen]
        if share:
            scales = np.sqrt([1 - share, 1, share], dtype=np.float32)
            scales = np.repeat(scales, [x.bias, 1, x.embeddings.shape[1]])
            weights = self._train(x.scaled(scales), members)
            weights *= scales[:, None]
        else:
            weights = self._train(x, members)
        shift = (0.7 * (128 / max(len(x), 64)) ** 0.3 + 0.1 * self.multi_label) * (1 - share)
        weights[x.bias] -= shift * np.einsum("i,ij->j", x.column_means(), weights)
        return SeenClasses(LinearScorer(used, weights), seen, labels.shape[1])

    def _train(self, x: Features, members: sparse.csc_array) -> Floats:
        if self.compiled:
            from textgauge.bench.task.models.compiled_solver import solve
        else:
            from textgauge.bench.task.models.solver import solve

        sizes = np.diff(members.indptr)
        rarity = np.sqrt(members.nnz / max(len(sizes), 1) / sizes, dtype=np.float32)
        if len(sizes) == 2 and not self.multi_label:  # one SVM serves both sides
            return solve(x, members[:, 1:], rarity[::-1, None]) * np.array([-1, 1], np.float32)
        return solve(x, members, np.stack([rarity, np.ones_like(rarity)]))

    def embedding_share(self, documents: Features, labels: sparse.csr_array) -> float:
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
