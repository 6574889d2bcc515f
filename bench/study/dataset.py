"""A corpus, or one group of it, as the weighted matrix that learners see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import numpy as np
import psutil
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.kernels.gram import Gram
from textgauge.bench.kernels.rows import Doubles, Indices, Rows, column_moments
from textgauge.bench.representations.terms import TermCounts, holds_counts
from textgauge.bench.study.protocols import Protocol

GRAM_BUDGET_BYTES = 1_750_000_000
_gram_lock = Lock()


@dataclass(eq=False)
class Dataset:
    """Documents stand in order of their fingerprints, and features in order of their terms."""

    protocol: Protocol
    x: Rows
    vocabulary: Sequence[str]
    labels: Sequence[tuple[str, ...]]
    parts: NDArray[np.str_] | None
    cluster: Indices  # rises with the documents; shared by those with the same terms
    moments: Doubles  # count, sum and sum of squares of each feature
    _gram: Gram | None = field(default=None, init=False)

    def __len__(self) -> int:
        return len(self.labels)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_gram": None}

    @property
    def approximate(self) -> bool:
        return len(self) > self.protocol.exact_up_to

    def gram(self) -> Gram:
        """Products with all documents, or with the first `exact_up_to`: a random sample."""
        with _gram_lock:
            if self._gram is None:
                # A sample serves only short curves, which seldom ask for the same row twice.
                budget = min(GRAM_BUDGET_BYTES, psutil.virtual_memory().total // 4)
                size = min(len(self), self.protocol.exact_up_to)
                self._gram = Gram.of(self.x, size, 0 if self.approximate else budget)
            return self._gram

    def release(self) -> None:
        self._gram = None


def build_dataset(corpus: Corpus, counts: TermCounts, rows: Indices, protocol: Protocol) -> Dataset:
    """The dataset of these rows of the corpus. It is the same in whatever order they come."""
    fingerprints = counts.fingerprints.tolist() if len(rows) == len(corpus) else counts.fingerprints
    parts = corpus.parts if protocol.own_split else None

    def place(row: int) -> tuple[int, list[str], str]:
        return fingerprints[row], sorted(corpus.labels[row]), parts[row] if parts else ""

    order = sorted(rows.tolist(), key=place)
    matrix = counts.matrix[order]
    frequencies = np.bincount(matrix.indices, minlength=matrix.shape[1])
    kept = np.flatnonzero(frequencies >= protocol.min_documents)
    matrix = matrix[:, kept]
    x = Rows.of(_weigh(matrix, frequencies[kept], protocol, holds_counts(counts.matrix)))
    moments = np.zeros((x.width, 3))
    column_moments(x, np.arange(len(order)), 1.0, moments)
    return Dataset(
        protocol,
        x,
        vocabulary=[counts.vocabulary[column] for column in kept.tolist()],
        labels=[corpus.labels[row] for row in order],
        parts=np.array([parts[row] for row in order]) if parts else None,
        cluster=np.unique(counts.fingerprints[order], return_inverse=True)[1],
        moments=moments,
    )


def _weigh(
    matrix: sparse.csr_array, frequencies: Indices, protocol: Protocol, counted: bool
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
