"""Rows of the Gram matrix X X^T, computed on demand and kept within a memory budget.

An active learner's update adds a multiple of one document to its weights, which moves the scores
of the whole pool by that multiple of one Gram row. All problems and threads share the kept rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.kernels.compiling import part
from bench.kernels.lanes import LANES, fence, load, spread, store
from bench.kernels.nearest import padded
from bench.kernels.rows import Floats, Rows, add

# Adding a dense column is quicker than scattering a sparse one that is at least this full.
_DENSE_SHARE = 1 / 6


class Gram(NamedTuple):
    """Products of any document with the first `size` documents."""

    size: int
    postings: Rows  # a row for each feature
    dense: Floats  # the postings of frequent features again, with their zeros
    dense_row: NDArray[np.int32]  # each feature's row in `dense`, or -1
    kept: Floats  # room for the rows of the first documents
    ready: NDArray[np.bool_]

    @classmethod
    def of(cls, x: Rows, size: int, budget_bytes: int) -> "Gram":
        postings = x.to_scipy()[:size].T.tocsr()
        frequent = np.flatnonzero(np.diff(postings.indptr) >= _DENSE_SHARE * size)
        postings.resize((x.width, padded(size)))
        dense_row = np.full(x.width, -1, np.int32)
        dense_row[frequent] = np.arange(len(frequent))
        capacity = min(size, budget_bytes // (4 * padded(size)))
        kept = np.empty((capacity, padded(size)), np.float32)  # takes memory only as it fills
        ready = np.zeros(capacity, np.bool_)
        return cls(size, Rows.of(postings), postings[frequent].toarray(), dense_row, kept, ready)


@part
def _compute(gram: Gram, x: Rows, document: int, out: Floats) -> None:
    offsets = np.empty(len(gram.dense), np.int64)
    factors = np.empty(len(gram.dense), np.float32)
    found = 0
    for k in range(x.starts[document], x.starts[document + 1]):
        row = gram.dense_row[x.columns[k]]
        if row >= 0:
            offsets[found], factors[found] = row * len(out), x.values[k]
            found += 1
    out[:] = 0
    for first in range(0, found, 4):
        for position in range(0, len(out), LANES):
            total = load(out, position)
            for j in range(first, min(first + 4, found)):
                total = total + spread(factors[j]) * load(gram.dense, offsets[j] + position)
            store(out, position, total)
    for k in range(x.starts[document], x.starts[document + 1]):
        if gram.dense_row[x.columns[k]] < 0:
            add(gram.postings, np.int64(x.columns[k]), x.values[k], out)


@part
def fetched_row(gram: Gram, document: int, spare: Floats) -> Floats:
    """The row that `gram_row` gave for this document and this spare."""
    return gram.kept[document] if document < len(gram.ready) else spare


@part
def gram_row(gram: Gram, x: Rows, document: int, spare: Floats) -> Floats:
    """The document's row: the kept one, or else `spare`, filled."""
    if document >= len(gram.ready):
        _compute(gram, x, document, spare)
    elif not gram.ready[document]:
        # Threads may race here, but then they copy equal values.
        _compute(gram, x, document, spare)
        for position in range(0, len(spare), LANES):
            store(gram.kept, document * len(spare) + position, load(spare, position))
        fence()
        gram.ready[document] = True
    fence()
    return fetched_row(gram, document, spare)
