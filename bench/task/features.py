"""What a model sees of documents: words and a bias, an embedding, the texts. Never labels."""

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
    texts: NDArray[np.object_] | None = None  # only for a model that reads them itself
    # Given predictions: a 1 for each class that an answer names, by class within each column.
    answers: sparse.csr_array | None = None

    @classmethod
    def of(
        cls,
        words: sparse.csr_array | None = None,
        embeddings: Floats | None = None,
        texts: NDArray[np.object_] | None = None,
    ) -> "Features":
        """From a row for each document in at least one of the three."""
        documents = next(part.shape[0] for part in (words, embeddings, texts) if part is not None)
        bias = sparse.csr_array(np.ones((documents, 1), np.float32))
        return cls(
            bias if words is None else sparse.hstack([words, bias], "csr", np.float32),
            np.empty((documents, 0), np.float32) if embeddings is None else embeddings,
            texts,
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
        texts = None if self.texts is None else self.texts[rows]
        answers = None if self.answers is None else self.answers[rows]
        return Features(self.words[rows], self.embeddings[rows], texts, answers)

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

    def column_means(self) -> Floats:
        words = np.bincount(self.words.indices, self.words.data, self.words.shape[1])
        sums = np.concatenate([words, self.embeddings.sum(axis=0)], dtype=np.float32)
        return sums / np.float32(len(self))

    def column_squares(self) -> Floats:
        words = np.bincount(self.words.indices, self.words.data**2, self.words.shape[1])
        embeddings = np.einsum("ij,ij->j", self.embeddings, self.embeddings)
        return np.concatenate([words, embeddings], dtype=np.float32)
