"""Find the pool document whose score is nearest zero. Ties go to the first document.

Scores of documents outside the pool are infinite. A table holds the least magnitude in each block
of scores, so that a query after which the learner did not move costs one block, not the pool.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, part
from textgauge.bench.kernels.lanes import (
    LANES,
    first_with_magnitude,
    least,
    load,
    nearer_zero,
    prefetch,
    spread,
    store,
)
from textgauge.bench.kernels.rows import Floats, Indices, Number, Signs

BLOCK = 8 * LANES
_AHEAD = 1024  # scores; the processor alone fetches a row too late, and stops at each page


def padded(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


@part
def open_pool(y: Signs, pair: Indices, length: int) -> tuple[Floats, Floats]:
    """Scores of zero for the pool, and room for their table."""
    scores = np.full(length, np.inf, np.float32)
    for document in range(len(y)):
        if y[document] != 0 and document != pair[0] and document != pair[1]:
            scores[document] = 0
    return scores, np.full(-(-length // (BLOCK * LANES)) * LANES, np.inf, np.float32)


@inlined
def _least_in(values: Floats, start: int, length: int, bias: Number) -> np.float32:
    magnitudes = spread(np.inf)
    for position in range(start, start + length, LANES):
        magnitudes = nearer_zero(magnitudes, load(values, position) + spread(bias))
    return least(magnitudes)


@inlined
def _locate(values: Floats, start: int, bias: Number, magnitude: np.float32) -> int:
    while True:
        lane = first_with_magnitude(load(values, start) + spread(bias), spread(magnitude))
        if lane < LANES:
            return start + lane
        start += LANES


@inlined
def tabulate(scores: Floats, bias: Number, table: Floats) -> None:
    for block in range(len(scores) // BLOCK):
        table[block] = _least_in(scores, block * BLOCK, BLOCK, bias)


@inlined
def move_and_tabulate(
    scores: Floats, factor: Number, row: NDArray[Any], bias: Number, table: Floats
) -> None:
    """scores += factor * row, and the table, in one pass."""
    for block in range(len(scores) // BLOCK):
        magnitudes = spread(np.inf)
        for offset in range(0, BLOCK, LANES):
            position = block * BLOCK + offset
            prefetch(row, position + _AHEAD)
            moved = load(scores, position) + spread(factor) * load(row, position)
            store(scores, position, moved)
            magnitudes = nearer_zero(magnitudes, moved + spread(bias))
        table[block] = least(magnitudes)


@inlined
def nearest(scores: Floats, bias: Number, table: Floats) -> int:
    """The document of least |score + bias|. The first of all if the pool is empty."""
    magnitude = _least_in(table, 0, len(table), 0.0)
    return _locate(scores, _locate(table, 0, 0.0, magnitude) * BLOCK, bias, magnitude)


@inlined
def take(scores: Floats, bias: Number, table: Floats, document: int) -> int:
    """The document leaves the pool."""
    block = document // BLOCK
    scores[document] = np.inf
    table[block] = _least_in(scores, block * BLOCK, BLOCK, bias)
    return document
