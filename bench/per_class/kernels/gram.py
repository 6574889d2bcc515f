"""Rows of the Gram matrix X X^T, computed on demand and kept within a memory budget.

An active learner's update adds a multiple of one document to its weights, which moves the scores
of the whole pool by that multiple of one Gram row. All problems and threads share the kept rows.

To halve the memory that they fill and read, *compact* rows hold 16-bit multiples of `unit`.
Documents have unit length, and their products then come to within 0.00005.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, part
from textgauge.bench.kernels.lanes import LANES, aligned_zeros, fence, load, spread, store
from textgauge.bench.kernels.rows import TWO, Floats, Rows, add, fetch_row
from textgauge.bench.per_class.kernels.nearest import padded

# Adding a dense column is quicker than scattering a sparse one that is at least this full.
_DENSE_SHARE = 1 / 10
_COMPACT_UNIT = 1 / 32_000
GramRows = NDArray[Any]  # float32, or int16 if compact


class Gram(NamedTuple):
    """Products of every document with every other."""

    unit: np.float32  # what a 1 in a row stands for
    postings: Rows  # a row for each feature
    dense: GramRows  # the postings of frequent features again, with their zeros
    dense_row: NDArray[np.int32]  # each feature's row in `dense`, or -1
    kept: GramRows  # room for the rows of the first documents
    ready: NDArray[np.bool_]

    @classmethod
    def of(cls, x: Rows, budget_bytes: int, *, compact: bool) -> "Gram":
        size, postings = len(x.starts) - 1, x.to_scipy().T.tocsr()
        dtype, unit = (np.dtype(np.int16), _COMPACT_UNIT) if compact else (np.dtype(np.float32), 1)
        frequent = np.flatnonzero(np.diff(postings.indptr) >= _DENSE_SHARE * size)
        postings.resize((x.width, padded(size)))
        dense_row = np.full(x.width, -1, np.int32)
        dense_row[frequent] = np.arange(len(frequent))
        capacity = min(size, budget_bytes // (dtype.itemsize * padded(size)))
        if capacity < size // 4:  # so few rows would seldom be the ones asked for
            capacity = 0
        kept = aligned_zeros(capacity, padded(size), dtype)  # takes memory only as it fills
        ready = np.zeros(capacity, np.bool_)
        dense = aligned_zeros(len(frequent), padded(size), dtype)
        for row, feature in zip(dense, frequent, strict=True):
            own = slice(*postings.indptr[feature : feature + 2])
            values = postings.data[own] / unit
            row[postings.indices[own]] = values.round() if compact else values
        return cls(np.float32(unit), Rows.of(postings), dense, dense_row, kept, ready)


@inlined
def add_four_rows(rows: tuple[GramRows, ...], factors: Floats, first: int, out: Floats) -> None:
    """out += factors[first : first + 4] @ rows, in one pass."""
    a, b, c, d = rows
    fa, fb, fc, fd = factors[first], factors[first + 1], factors[first + 2], factors[first + 3]
    for k in range(0, len(out), LANES):
        left = spread(fa) * load(a, k) + spread(fb) * load(b, k)
        right = spread(fc) * load(c, k) + spread(fd) * load(d, k)
        store(out, k, load(out, k) + (left + right))


@inlined
def add_one_row(row: GramRows, factor: np.float32, out: Floats) -> None:
    for k in range(0, len(out), LANES):
        store(out, k, load(out, k) + spread(factor) * load(row, k))


@part
def _compute(gram: Gram, x: Rows, document: int, out: Floats) -> None:
    rows, factors = np.empty(len(gram.dense), np.int64), np.empty(len(gram.dense), np.float32)
    found = 0
    for k in range(x.starts[document], x.starts[document + 1]):
        row = gram.dense_row[x.columns[k]]
        if row >= 0:
            rows[found], factors[found] = row, x.values[k] * gram.unit
            found += 1
    for k in range(len(out)):
        out[k] = 0
    dense, whole = gram.dense, found - found % 4
    for i in range(0, whole, 4):
        four = dense[rows[i]], dense[rows[i + 1]], dense[rows[i + 2]], dense[rows[i + 3]]
        add_four_rows(four, factors, i, out)
    for i in range(whole, found):
        add_one_row(dense[rows[i]], factors[i], out)
    for k in range(x.starts[document], x.starts[document + 1]):
        if k + TWO < x.starts[document + 1]:
            fetch_row(gram.postings, np.int64(x.columns[k + TWO]))
        if gram.dense_row[x.columns[k]] < 0:
            add(gram.postings, np.int64(x.columns[k]), x.values[k], out)


@part
def gram_row(gram: Gram, x: Rows, document: int, scratch: Floats, spare: GramRows) -> GramRows:
    """The document's row: the kept one, or else `spare`, filled."""
    keeps = document < len(gram.ready)
    row = gram.kept[document] if keeps else spare
    if not (keeps and gram.ready[document]):
        # Threads may race here, but then they copy equal values.
        _compute(gram, x, document, scratch)
        for k in range(0, len(row), LANES):
            store(row, k, load(scratch, k) * spread(1 / gram.unit))
        fence()
        if keeps:
            gram.ready[document] = True
    fence()
    return row
