"""Documents as weighted words: the protocol's tf-idf, at unit length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.terms import TermCounts, holds_counts

_DOCUMENTS_AT_ONCE = 4096  # bounds the double-precision copies


@dataclass(frozen=True, eq=False)
class WordWeights:
    """(1 + ln tf) (1 + ln((1 + N) / (1 + df))) for counts, then unit length for all."""

    vocabulary: Sequence[str]  # of the counts that it was fitted on
    terms: NDArray[np.int64]  # the positions in it of the terms that are kept
    idf: NDArray[np.float64] | None  # None if the protocol has none
    of_counts: bool  # false for weights that someone has already computed

    @classmethod
    def fit(cls, counts: TermCounts, rows: NDArray[np.int64], protocol: Protocol) -> "WordWeights":
        """Keep the terms that occur in enough of these rows."""
        frequencies = np.bincount(counts.matrix[rows].indices, minlength=counts.matrix.shape[1])
        terms = np.flatnonzero(frequencies >= protocol.min_documents)
        idf = 1 + np.log((1 + len(rows)) / (1 + frequencies[terms])) if protocol.idf else None
        return cls(counts.vocabulary, terms, idf, holds_counts(counts.matrix))

    def transform(self, counts: TermCounts, rows: NDArray[np.int64]) -> sparse.csr_array:
        """These rows, with a column for each kept term. The counts may be of other texts."""
        matrix = self._kept_columns(counts.matrix[rows], counts.vocabulary)
        weights = np.empty(matrix.nnz, np.float32)
        for first in range(0, len(rows), _DOCUMENTS_AT_ONCE):
            starts = matrix.indptr[first : first + _DOCUMENTS_AT_ONCE + 1]
            block = slice(starts[0], starts[-1])
            values = matrix.data[block].astype(np.float64)
            if self.of_counts:
                values = 1 + np.log(values)
                if self.idf is not None:
                    values *= self.idf[matrix.indices[block]]
            row = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
            weights[block] = values / np.sqrt(np.bincount(row, values * values))[row]
        return sparse.csr_array((weights, matrix.indices, matrix.indptr), shape=matrix.shape)

    def _kept_columns(
        self, matrix: sparse.csr_array, vocabulary: Sequence[str]
    ) -> sparse.csr_array:
        if vocabulary is self.vocabulary:
            return matrix[:, self.terms]
        column_of = {term: column for column, term in enumerate(vocabulary)}
        empty_column = len(vocabulary)  # stands for the terms that these texts lack
        matrix.resize((matrix.shape[0], empty_column + 1))
        kept = (self.vocabulary[term] for term in self.terms.tolist())
        return matrix[:, np.array([column_of.get(term, empty_column) for term in kept], np.intp)]


class Words(NamedTuple):
    matrix: sparse.csr_array
    terms: NDArray[np.int64]  # each column's position in the vocabulary of the counts


def weigh_words(counts: TermCounts, rows: NDArray[np.int64], protocol: Protocol) -> Words:
    """These rows of the counts, under weights that are fitted to them."""
    weights = WordWeights.fit(counts, rows, protocol)
    return Words(weights.transform(counts, rows), weights.terms)
