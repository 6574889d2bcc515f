"""Linear SVMs for many classes at once, by conjugate gradients. Nothing here needs compiling.

Each column w of the weights minimises  ½‖w‖² + Σᵢ costᵢ · max(0, 1 − yᵢ w·xᵢ)²,  as scikit-learn's
LinearSVC does. The columns share every pass over the documents, which is where the time goes.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.execution.stopping import raise_if_stopped
from textgauge.bench.task.features import Features, Floats

CLASSES_AT_ONCE = 32  # bounds the memory, and keeps the arrays in the processor's cache
TOLERANCE = 0.1  # the gradient's length against the weights'
_SHORTEST = 0.01  # weights count as at least this long, since the best ones may be zero
MAX_STEPS = 300
_ON_THE_MARGIN = 0.3  # the share of documents that the preconditioner assumes to have a loss
_TINY = np.float32(1e-20)


def solve(
    x: Features, members: sparse.csc_array, costs: Floats, tolerance: float = TOLERANCE
) -> Floats:
    """The weights, features by classes. `members` is documents by classes.

    `costs` has two rows: each class's cost for its own documents, and for the others.
    """
    weights = np.empty((x.width, members.shape[1]), np.float32)
    for first in range(0, members.shape[1], CLASSES_AT_ONCE):
        raise_if_stopped()
        classes = slice(first, first + CLASSES_AT_ONCE)
        inside = members[:, classes].toarray(order="C")
        y = np.where(inside, np.float32(1), np.float32(-1))
        own, others = costs[:, classes]
        weights[:, classes] = _descend(x, y, np.where(inside, own, others), tolerance)
    return weights


def _descend(x: Features, y: Floats, costs: Floats, tolerance: float) -> Floats:
    """`y` is +1 or −1 for each document and column, and `costs` has the same shape."""
    scaling = 1 / (1 + np.float32(2 * _ON_THE_MARGIN) * x.column_squares()[:, None])
    weights = np.zeros((x.width, y.shape[1]), np.float32)
    weights[x.bias] = y.mean(axis=0)
    slack = 1 - y * weights[x.bias]
    pulls = 2 * costs * y
    direction, last_descent = np.zeros_like(weights), np.zeros_like(weights)
    last_size = np.ones(y.shape[1], np.float32)
    for _ in range(MAX_STEPS):
        descent = x.transposed_times(pulls * np.maximum(slack, 0))
        descent -= weights
        scaled = scaling * descent
        size = _dots(descent, scaled)
        if np.all(size <= tolerance**2 * np.maximum(_dots(weights, weights), _SHORTEST**2)):
            return weights
        # Polak and Ribière's rule, which starts afresh when the documents with a loss change much.
        direction *= np.maximum(size - _dots(last_descent, scaled), 0) / (last_size + _TINY)
        direction += scaled
        last_descent, last_size = descent, size
        step, slack = _line_search(weights, direction, x.times(direction), y, pulls, slack)
        weights += step * direction
    raise ArithmeticError(f"The whole task's SVM did not converge in {MAX_STEPS} steps.")


def _line_search(
    weights: Floats, direction: Floats, moves: Floats, y: Floats, pulls: Floats, slack: Floats
) -> tuple[Floats, Floats]:
    """Two Newton steps along `direction`. Returns how far each column goes, and the new slack."""
    length, slope = _dots(direction, direction), _dots(weights, direction)
    weighted = pulls * moves
    moves *= y
    step, moved = np.zeros_like(length), slack
    for _ in range(2):
        losing = weighted * (moved > 0)
        curvature = length + _dots(losing, moves) + _TINY
        step += (_dots(losing, moved) - slope - step * length) / curvature
        moved = slack - step * moves
    return step, moved


def _dots(a: NDArray, b: NDArray) -> NDArray:
    return np.einsum("ij,ij->j", a, b)
