"""Copies of a matrix that keep only the columns of highest rank, and then ever fewer."""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import kernel
from textgauge.bench.kernels.lanes import HALF, bits_below, move_permuted
from textgauge.bench.kernels.rows import ONE, Indices, Rows, fetch_ahead

# For each set of HALF bits: which are set, how many, and their positions before the others'.
_SET = np.arange(2**HALF)[:, None] >> np.arange(HALF) & 1
_COUNTS = _SET.sum(axis=1).astype(np.uint8)
_SET_FIRST = (np.argsort(-_SET, kind="stable") @ 8 ** np.arange(HALF)).astype(np.uint32)


def ranks_of(order: Indices) -> NDArray[np.uint32]:
    rank = np.empty(len(order), np.uint32)
    rank[order] = np.arange(len(order))
    return rank


def ranked_copy(x: Rows, rows: Indices, rank: NDArray[np.uint32]) -> Rows:
    """x[rows], with each column renamed to its rank."""
    copy = Rows.blank(len(rows), int((x.starts[rows + 1] - x.starts[rows]).sum()), x.width)
    _copy_ranked(x, rows, rank, copy)
    return copy


@kernel
def _copy_ranked(x: Rows, rows: Indices, rank: NDArray[np.uint32], copy: Rows) -> None:
    end = np.uint64(0)
    for i, row in enumerate(rows):
        fetch_ahead(x, rows, i)
        for k in range(x.starts[row], x.starts[row + 1]):
            copy.columns[end], copy.values[end] = rank[x.columns[k]], x.values[k]
            end += ONE
        copy.starts[i + 1] = end


@kernel
def narrow(x: Rows, width: int) -> Rows:
    """The first `width` columns, packed into the arrays of a `ranked_copy`, which is used up.

    Entries move HALF at a time, whatever rows they belong to.
    """
    k = end = 0
    kept, following = bits_below(x.columns, 0, width), bits_below(x.columns, HALF, width)
    for row in range(1, len(x.starts)):
        stop = np.int64(x.starts[row])
        while k + HALF <= stop:
            ahead = bits_below(x.columns, k + 2 * HALF, width)  # so that no write waits for it
            move_permuted(x.columns, k, end, _SET_FIRST[kept])
            move_permuted(x.values, k, end, _SET_FIRST[kept])
            k, end, kept, following = k + HALF, end + _COUNTS[kept], following, ahead
        x.starts[row] = end + _COUNTS[kept & ((1 << stop - k) - 1)]
    move_permuted(x.columns, k, end, _SET_FIRST[kept])
    move_permuted(x.values, k, end, _SET_FIRST[kept])
    return Rows(x.starts, x.columns, x.values, width)
