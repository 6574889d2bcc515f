"""What the whole task's learner sees of documents: words, an embedding, or both, and a bias."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Features:
    """One matrix in two blocks, since a dense embedding is many times quicker kept dense."""

    words: sparse.csr_array  # its last column is the bias, 1 for every document
    embeddings: Floats  # no columns for words alone

    @classmethod
    def of(cls, words: sparse.csr_array | None, vectors: NDArray | None = None) -> "Features":
        documents = next(block.shape[0] for block in (words, vectors) if block is not None)
        bias = sparse.csr_array(np.ones((documents, 1), np.float32))
        return cls(
            bias if words is None else sparse.hstack([words, bias], "csr", np.float32),
            np.empty((documents, 0), np.float32) if vectors is None else _standardised(vectors),
        )

    def __len__(self) -> int:
        return self.words.shape[0]

    @property
    def bias(self) -> int:
        return self.words.shape[1] - 1

    @property
    def width(self) -> int:
        return self.words.shape[1] + self.embeddings.shape[1]

    @cached_property
    def _transposed_words(self) -> sparse.csc_array:
        return self.words.T

    def take(self, rows: Indices) -> "Features":
        return Features(self.words[rows], self.embeddings[rows])

    def used_words(self) -> Indices:
        return np.flatnonzero(np.bincount(self.words.indices))

    def narrowed(self, used_words: Indices) -> "Features":
        return Features(self.words[:, used_words], self.embeddings)

    def scaled(self, scales: Floats) -> "Features":
        """With each column multiplied by its scale."""
        words = self.words.copy()
        words.data *= scales[words.indices]
        return Features(words, self.embeddings * scales[self.bias + 1 :])

    def times(self, weights: Floats) -> Floats:
        scores = self.words @ weights[: self.bias + 1]
        if self.embeddings.size:
            scores += self.embeddings @ weights[self.bias + 1 :]
        return scores

    def transposed_times(self, values: Floats) -> Floats:
        sums = self._transposed_words @ values
        return np.vstack([sums, self.embeddings.T @ values]) if self.embeddings.size else sums

    def column_squares(self) -> Floats:
        words = np.bincount(self.words.indices, self.words.data**2, self.words.shape[1])
        embeddings = np.einsum("ij,ij->j", self.embeddings, self.embeddings)
        return np.concatenate([words, embeddings], dtype=np.float32)


def _standardised(vectors: NDArray) -> Floats:
    """Centred, and of mean square length 1, so that every model's vectors weigh the same.

    Turning them to their principal axes changes no score, and lets the solver finish sooner.
    """
    centred = vectors.astype(np.float32)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-20)
    centred -= centred.mean(axis=0)
    wide = centred.shape[1] > len(centred)
    variances, axes = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    turned = axes * np.sqrt(np.maximum(variances, 0)) if wide else centred @ axes
    return np.ascontiguousarray(turned / np.sqrt(max(variances.sum() / len(centred), 1e-6)))
