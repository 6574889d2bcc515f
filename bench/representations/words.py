"""Documents as weighted words: the protocol's tf-idf, at unit length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.protocols import Protocol
from textgauge.bench.representations.terms import TermCounts, holds_counts


class Words(NamedTuple):
    matrix: sparse.csr_array
    terms: NDArray[np.int64]  # each column's place in the vocabulary of the counts


def weigh_words(counts: TermCounts, rows: NDArray[np.int64], protocol: Protocol) -> Words:
    """These rows of the counts, with the terms that occur in enough of them."""
    matrix = counts.matrix[rows]
    frequencies = np.bincount(matrix.indices, minlength=matrix.shape[1])
    kept = np.flatnonzero(frequencies >= protocol.min_documents)
    weighted = _weigh(matrix[:, kept], frequencies[kept], protocol, holds_counts(counts.matrix))
    return Words(weighted, kept)


def _weigh(
    matrix: sparse.csr_array, frequencies: NDArray[np.int64], protocol: Protocol, counted: bool
) -> sparse.csr_array:
    """(1 + ln tf) (1 + ln((1 + N) / (1 + df))) for counts, then unit length for all."""
    documents = matrix.shape[0]
    idf = 1 + np.log((1 + documents) / (1 + frequencies))
    weights = np.empty(matrix.nnz, np.float32)
    for first in range(0, documents, 4096):  # in blocks, to bound the double-precision copies
        starts = matrix.indptr[first : first + 4097]
        block = slice(starts[0], starts[-1])
        values = matrix.data[block].astype(np.float64)
        if counted:
            values = 1 + np.log(values)
            if protocol.idf:
                values *= idf[matrix.indices[block]]
        row = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        weights[block] = values / np.sqrt(np.bincount(row, values * values))[row]
    return sparse.csr_array((weights, matrix.indices, matrix.indptr), shape=matrix.shape)
