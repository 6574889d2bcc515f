"""The linear SVM by dual coordinate descent (Hsieh, Chang, Lin, Keerthi & Sundararajan 2008).

Hinge loss, with the bias a constant feature of 1:
    minimise  |sum_i alpha_i y_i (x_i, 1)|^2 / 2 - sum_i alpha_i,  0 <= alpha_i <= C.
A solution is accepted when the projected gradients span no more than the tolerance, and the bias
is within half of it from sum_i alpha_i y_i.
"""

from typing import Any

import numpy as np

from textgauge.bench.kernels.bias import BIAS_SHARE
from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.rows import (
    Doubles,
    Floats,
    Indices,
    Number,
    Rows,
    Signs,
    add,
    dot,
    fetch_row,
    squared_norm,
)
from textgauge.bench.kernels.shuffling import shuffle

MARGIN = 0.1  # as a share of the last pass's span
OVERSHOOT = 1.2  # exact steps are a little too timid


@inlined
def projected(gradient: Number, alpha: Number, c: Number) -> Any:
    """The part of the gradient that the bounds leave open."""
    blocked = ((gradient > 0) & (alpha <= 0)) | ((gradient < 0) & (alpha >= c))
    return np.float32(0) if blocked else gradient


@kernel
def fit_svm(
    x: Rows,
    y: Signs,
    documents: Indices,
    alpha: Doubles,
    w: Floats,
    c: float,
    tolerance: float,
    max_passes: int,
) -> bool:
    """Improve `alpha`, one for each of `documents`, and the matching `w`, which ends in the bias.

    Passes over all documents go in the order given, which should be random. Between them come
    shuffled passes over those that are not held at a bound by a clear margin.
    Returns whether it converged.
    """
    active = np.empty(len(documents), np.int64)
    curvature = np.zeros(len(documents), np.float32)
    size, state, bias, margin = len(active), np.uint64(0), np.float64(w[-1]), np.inf
    total = 0.0
    for i in range(size):
        total += alpha[i] * y[documents[i]]
    for sweep in range(max_passes):
        bias += BIAS_SHARE * (total - bias)
        whole = size == len(active)
        if whole and (sweep < 2 or margin == MARGIN * tolerance):
            for i in range(size):
                active[i] = i
        else:
            state = shuffle(active, size, state)
        highest = lowest = 0.0
        kept = 0
        for position in range(size):
            fetch_row(x, documents[active[min(position + 2, size - 1)]])
            i = active[position]
            document = documents[i]
            gradient = y[document] * (dot(x, document, w) + bias) - 1
            if (alpha[i] == 0 and gradient > margin) or (alpha[i] == c and gradient < -margin):
                continue
            active[kept] = i
            kept += 1
            violation = projected(gradient, alpha[i], c)
            highest, lowest = max(highest, violation), min(lowest, violation)
            if abs(violation) > tolerance / 8:
                if curvature[i] == 0:
                    curvature[i] = squared_norm(x, document) + BIAS_SHARE
                moved = min(max(alpha[i] - OVERSHOOT * gradient / curvature[i], 0.0), c)
                step = (moved - alpha[i]) * y[document]
                alpha[i] = moved
                add(x, document, step, w)
                bias, total = bias + BIAS_SHARE * step, total + step
        span = max(highest - lowest, 2 * abs(total - bias))
        settled = span <= tolerance
        if settled and whole:
            w[-1] = bias
            return True
        size, margin = len(active) if settled else kept, MARGIN * max(span, tolerance)
    w[-1] = bias
    return False
