"""The linear SVM by dual coordinate descent (Hsieh, Chang, Lin, Keerthi & Sundararajan 2008).

Hinge loss, C = 1, and the bias a constant feature of 1:
    minimise  |sum_i alpha_i y_i (x_i, 1)|^2 / 2 - sum_i alpha_i,  0 <= alpha_i <= C.
A solution is accepted when the projected gradients span no more than the tolerance.
"""

import numpy as np

from bench.kernels.compiling import inlined, kernel
from bench.kernels.rows import (
    Doubles,
    Floats,
    Indices,
    Rows,
    Signs,
    add,
    dot,
    fetch_row,
    squared_norm,
)
from bench.kernels.shuffling import shuffle

C = 1.0
_MAX_PASSES = 5000


@inlined
def projected(gradient: float, alpha: float) -> float:
    """The part of the gradient that the bounds leave open."""
    return max(gradient, 0.0) * (alpha > 0) + min(gradient, 0.0) * (alpha < C)


@kernel
def fit_svm(
    x: Rows, y: Signs, documents: Indices, alpha: Doubles, w: Floats, tolerance: float
) -> None:
    """Improve `alpha` (one for each of `documents`) and the matching `w`, whose last is the bias."""
    active = np.arange(len(documents))
    curvature = np.zeros(len(documents), np.float32)
    size, state, bias = len(active), np.uint64(0), np.float64(w[-1])
    shrink_above, shrink_below = np.inf, -np.inf
    for _ in range(_MAX_PASSES):
        state = shuffle(active[:size], state)
        highest = lowest = 0.0
        kept = 0
        for position in range(size):
            fetch_row(x, documents[active[min(position + 2, size - 1)]])
            i = active[position]
            document = documents[i]
            gradient = y[document] * (dot(x, document, w) + bias) - 1
            if (alpha[i] == 0 and gradient > shrink_above) or (
                alpha[i] == C and gradient < shrink_below
            ):
                continue
            active[position], active[kept] = active[kept], i
            kept += 1
            violation = projected(gradient, alpha[i])
            highest, lowest = max(highest, violation), min(lowest, violation)
            if abs(violation) > tolerance / 16:
                if curvature[i] == 0:
                    curvature[i] = squared_norm(x, document) + 1
                moved = min(max(alpha[i] - gradient / curvature[i], 0.0), C)
                step = (moved - alpha[i]) * y[document]
                alpha[i] = moved
                add(x, document, step, w)
                bias += step
        if highest - lowest > tolerance:
            size = kept
            shrink_above = highest if highest > 0 else np.inf
            shrink_below = lowest if lowest < 0 else -np.inf
        elif size < len(active):
            size, shrink_above, shrink_below = len(active), np.inf, -np.inf
        else:
            break
    w[-1] = bias
