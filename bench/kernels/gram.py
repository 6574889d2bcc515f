"""Rows of the Gram matrix X X^T, computed on demand and kept within a memory budget.

An active learner's update adds a multiple of one document to its weights, which moves the scores
of the whole pool by that multiple of one Gram row. All problems and threads share the kept rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import part
from textgauge.bench.kernels.lanes import LANES, aligned_zeros, fence, load, spread, store
from textgauge.bench.kernels.nearest import padded
from textgauge.bench.kernels.rows import Floats, Indices, Rows, add

# Adding a dense column is quicker than scattering a sparse one that is at least this full.
_DENSE_SHARE = 1 / 8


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
        kept = aligned_zeros(capacity, padded(size))  # takes memory only as it fills
        ready = np.zeros(capacity, np.bool_)
        dense = postings[frequent].toarray(out=aligned_zeros(len(frequent), padded(size)))
        return cls(size, Rows.of(postings), dense, dense_row, kept, ready)


@part
def _compute(gram: Gram, x: Rows, document: int, out: Floats) -> None:
    rows, factors = np.empty(len(gram.dense), np.int64), np.empty(len(gram.dense), np.float32)
    found = 0
    for k in range(x.starts[document], x.starts[document + 1]):
        row = gram.dense_row[x.columns[k]]
        if row >= 0:
            rows[found], factors[found] = row, x.values[k]
            found += 1
    for k in range(len(out)):
        out[k] = 0
    add_dense_rows(gram.dense, rows, factors, found, out)
    for k in range(x.starts[document], x.starts[document + 1]):
        if gram.dense_row[x.columns[k]] < 0:
            add(gram.postings, np.int64(x.columns[k]), x.values[k], out)


@part
def add_dense_rows(dense: Floats, rows: Indices, factors: Floats, count: int, out: Floats) -> None:
    """out += factors[:count] @ dense[rows[:count]], reading four rows at a time."""
    length, whole = len(out), count - count % 4
    for i in range(0, whole, 4):
        a, b = rows[i] * length, rows[i + 1] * length
        c, d = rows[i + 2] * length, rows[i + 3] * length
        fa, fb, fc, fd = factors[i], factors[i + 1], factors[i + 2], factors[i + 3]
        for k in range(0, length, LANES):
            left = spread(fa) * load(dense, a + k) + spread(fb) * load(dense, b + k)
            right = spread(fc) * load(dense, c + k) + spread(fd) * load(dense, d + k)
            store(out, k, load(out, k) + (left + right))
    for i in range(whole, count):
        a, fa = rows[i] * length, factors[i]
        for k in range(0, length, LANES):
            store(out, k, load(out, k) + spread(fa) * load(dense, a + k))


@part
def gram_row(gram: Gram, x: Rows, document: int, spare: Floats) -> Floats:
    """The document's row: the kept one, or else `spare`, filled."""
    if document >= len(gram.ready):
        _compute(gram, x, document, spare)
        return spare
    if not gram.ready[document]:
        # Threads may race here, but then they copy equal values.
        _compute(gram, x, document, spare)
        for position in range(0, len(spare), LANES):
            store(gram.kept, document * len(spare) + position, load(spare, position))
        fence()
        gram.ready[document] = True
    fence()
    return gram.kept[document]
