"""A model as a contributor would add it: this file, and `LINE` in the table of models."""

from dataclasses import dataclass

import numpy as np

from textgauge.bench.task.models import Model


class NearestCentroid:
    def fit(self, documents, labels):
        """From the first 30 documents alone, so that its F1 is clearly not the SVM's."""
        sums = (labels[:30].T.astype(np.float32) @ documents.words[:30, : documents.bias]).toarray()
        return Centroids(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9))


@dataclass
class Centroids:
    directions: np.ndarray

    def scores(self, documents):
        return 2 * (documents.words[:, : documents.bias] @ self.directions.T) - 1


LINE = Model("toy", "Nearest centroid", "words", ("words",), lambda *_: NearestCentroid())
