"""The SVMs of `solver.py`, by a compiled loop that trains sixteen classes in one pass.

It is coordinate descent on the dual problem, as in LIBLINEAR. A document has a coefficient for each
class, and a class's weights are the sum of the documents under its coefficients. One step gives one
document its best coefficients. About six sweeps over the documents are enough.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.execution.stopping import raise_if_stopped
from textgauge.bench.kernels.bias import BIAS_SHARE
from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.lanes import (
    LANES,
    aligned_zeros,
    any_not_zero,
    if_less,
    load,
    spread,
    store,
)
from textgauge.bench.kernels.rows import Rows, Signs, add_lanes, dot_lanes, squared_norm
from textgauge.bench.kernels.shuffling import shuffle
from textgauge.bench.task.features import Features, Floats

TOLERANCE = 0.003  # the last sweep's gain, as a share of the objective
MAX_SWEEPS = 1000
_NEIGHBOURS = 16  # documents that stay together when shuffled, so that memory is read in runs


class _Documents(NamedTuple):
    words: Rows  # without the bias
    embeddings: Floats


def solve(
    x: Features, members: sparse.csc_array, costs: Floats, tolerance: float = TOLERANCE
) -> Floats:
    """As `solver.solve`."""
    documents = _Documents(Rows.of(x.words[:, :-1]), np.ascontiguousarray(x.embeddings))
    weights = np.empty((x.width, members.shape[1]), np.float32)
    columns = np.repeat(np.arange(members.shape[1]), np.diff(members.indptr))
    for first in range(0, members.shape[1], LANES):
        raise_if_stopped()
        count = min(LANES, members.shape[1] - first)
        own = slice(members.indptr[first], members.indptr[first + count])
        signs, lane_costs = np.zeros((len(x), LANES), np.int8), np.ones((2, LANES), np.float32)
        signs[:, :count], lane_costs[:, :count] = -1, costs[:, first : first + count]
        signs[members.indices[own], columns[own] - first] = 1
        found = aligned_zeros(x.width)
        if not _descend(documents, signs, lane_costs, found, tolerance, MAX_SWEEPS):
            raise ArithmeticError(f"The whole task's SVM did not converge in {MAX_SWEEPS} sweeps.")
        weights[:, first : first + count] = found[:, :count]
    return weights


@kernel
def _descend(
    x: _Documents, signs: Signs, costs: Floats, weights: Floats, tolerance: float, max_sweeps: int
) -> bool:
    """Fill `weights`, and say whether they converged. A lane whose signs are 0 stays at 0."""
    size, zero, bias_share = len(signs), spread(0), spread(BIAS_SHARE)
    coefficients, squares = np.zeros(size * LANES, np.float32), np.empty(size, np.float32)
    inside, outside = spread(0.5) / load(costs, 0), spread(0.5) / load(costs, LANES)
    bias = total = objective = zero
    for row in range(size):
        bias = bias + load(signs, row * LANES)
        squares[row] = squared_norm(x.words, row) + _dense_square(x.embeddings, row)
    bias = bias / spread(size)
    starts, state = np.arange(0, size, _NEIGHBOURS), np.uint64(0)
    for _ in range(max_sweeps):
        state, gain = shuffle(starts, len(starts), state), zero
        for start in starts:
            for row in range(start, min(int(start) + _NEIGHBOURS, size)):
                sign, old = load(signs, row * LANES), load(coefficients, row * LANES)
                ridge = if_less(zero, sign, inside, outside)  # the squared loss, in the dual
                curvature = spread(squares[row]) + bias_share + ridge
                score = dot_lanes(x.words, row, weights) + _dense_dot(x, row, weights) + bias
                new = old + (sign - score - ridge * old) * (spread(1) / curvature)
                new = if_less(zero, new * sign, new, zero)
                step = new - old
                if any_not_zero(step):
                    store(coefficients, row * LANES, new)
                    add_lanes(x.words, row, step, weights)
                    _dense_add(x, row, step, weights)
                    bias, total = bias + bias_share * step, total + step
                    gain, objective = gain + curvature * step * step, objective + sign * step
        if not any_not_zero(if_less(spread(tolerance) * objective, gain, gain, zero)):
            store(weights, x.words.width * LANES, bias)
            return True
        bias = bias + bias_share * (total - bias)
    return False


@inlined
def _dense_square(vectors: Floats, row: int) -> np.float32:
    square = np.float32(0)
    for k in range(vectors.shape[1]):
        square += vectors[row, k] * vectors[row, k]
    return square


@inlined
def _dense_dot(x: _Documents, row: int, weights: Floats) -> Any:
    """The embedding's part of the scores, in four sums so that the additions overlap."""
    vectors, first, width = x.embeddings, x.words.width + 1, x.embeddings.shape[1]
    a = b = c = d = spread(0)
    for k in range(0, width - 3, 4):
        at = (first + k) * LANES
        a = a + spread(vectors[row, k]) * load(weights, at)
        b = b + spread(vectors[row, k + 1]) * load(weights, at + LANES)
        c = c + spread(vectors[row, k + 2]) * load(weights, at + 2 * LANES)
        d = d + spread(vectors[row, k + 3]) * load(weights, at + 3 * LANES)
    for k in range(width - width % 4, width):
        a = a + spread(vectors[row, k]) * load(weights, (first + k) * LANES)
    return (a + b) + (c + d)


@inlined
def _dense_add(x: _Documents, row: int, factors: Any, weights: Floats) -> None:
    for k in range(x.embeddings.shape[1]):
        at = (x.words.width + 1 + k) * LANES
        store(weights, at, load(weights, at) + spread(x.embeddings[row, k]) * factors)
