"""Linear SVMs for many classes at once, by conjugate gradients. Nothing here needs compiling.

Each column w of the weights minimises  ½‖w‖² + Σᵢ costᵢ · max(0, 1 − yᵢ w·xᵢ)²,  as scikit-learn's
LinearSVC does. The columns share every pass over the documents, which is where the time goes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.task.features import Features, Floats

TOLERANCE = 0.1  # the gradient's length against the weights'
_SHORTEST = 0.01  # weights count as at least this long, since the best ones may be zero
MAX_STEPS = 300
_ON_THE_MARGIN = 0.3  # the share of documents that the preconditioner assumes to have a loss
_TINY = np.float32(1e-20)


class Solution(NamedTuple):
    weights: Floats  # features by columns
    scores: Floats  # of the training documents


def solve(x: Features, y: Floats, costs: Floats, tolerance: float = TOLERANCE) -> Solution:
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
            return Solution(weights, y * (1 - slack))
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
