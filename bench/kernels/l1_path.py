"""The order in which features enter the L1 path of the squared-hinge SVM.

    minimise  sum_i max(0, slack_i)^2 / 2 + penalty |w|_1,   slack_i = 1 - y_i (w . x_i + b)

The penalty falls along a grid, and each solution starts from the last. Coordinate descent visits
only the features that the strong rule keeps; the full gradient then shows any that it missed.
"""

import numpy as np
from numpy.typing import NDArray

from bench.kernels.compiling import inlined, kernel
from bench.kernels.rows import Doubles, Floats, Indices, Rows, add

_LOWEST_PENALTY = 1e-3  # as a share of the penalty at which the first feature enters
_MAX_SWEEPS = 200


@inlined
def _descend(
    postings: Rows, feature: int, penalty: float, w: Doubles, slack: Floats, curvature: Doubles
) -> float:
    """A Newton step on one weight, halved until the loss falls. Returns how far off it was."""
    pull, bend = 0.0, 1e-12
    for k in range(postings.starts[feature], postings.starts[feature + 1]):
        value, gap = postings.values[k], slack[postings.columns[k]]
        value *= np.float32(gap > 0)
        pull += value * gap
        bend += value * value
    weight, curvature[feature] = w[feature], bend
    target = weight + pull / bend
    step = np.sign(target) * max(abs(target) - penalty / bend, 0.0) - weight
    violation, taken = abs(step) * bend, 0.0
    change = 0.0
    while abs(step) * bend > 1e-5 * penalty + 1e-7:
        move = np.float32(step - taken)
        for k in range(postings.starts[feature], postings.starts[feature + 1]):
            before = slack[postings.columns[k]]
            after = before - move * postings.values[k]
            slack[postings.columns[k]] = after
            before, after = max(before, np.float32(0)), max(after, np.float32(0))
            change += (after - before) * (after + before)
        taken = step
        if change / 2 + penalty * (abs(weight + step) - abs(weight)) <= 1e-6:
            break
        step /= 2
    w[feature] = weight + taken
    return violation


@inlined
def _pulls(signed: Rows, slack: Floats) -> Floats:
    """The magnitude of the loss's gradient in each weight."""
    pulls = np.zeros(signed.width, np.float32)
    for document in range(len(slack)):
        if slack[document] > 0:
            add(signed, document, slack[document], pulls)
    for feature in range(signed.width):
        pulls[feature] = abs(pulls[feature])
    return pulls


@kernel
def entry_points(
    signed: Rows, postings: Rows, eligible: NDArray[np.bool_], wanted: int, ratio: float
) -> tuple[Doubles, Floats]:
    """Where on the grid each feature enters (infinite if it has not), and the last gradient.

    `signed` holds y_i (x_i, 1), and `postings` its transpose. Between two grid points, an entry
    is placed by interpolating from how far outside it was to how far inside it is.
    """
    bias = signed.width - 1
    w, curvature = np.zeros(signed.width), np.zeros(signed.width)
    slack = np.ones(postings.width, np.float32)
    entries = np.full(bias, np.inf)
    _descend(postings, bias, 0.0, w, slack, curvature)
    pulls = _pulls(signed, slack)
    highest = 0.0
    for feature in range(bias):
        highest = max(highest, pulls[feature] * eligible[feature])
    penalty, entered, grid_point = highest, 0, 0
    working: Indices = np.empty(bias, np.int64)

    while entered < wanted and penalty > max(_LOWEST_PENALTY * highest, 1e-6):
        last_penalty, last_pulls, penalty = penalty, pulls, penalty * ratio
        waiting, size, bar = eligible.copy(), 0, 2 * penalty - last_penalty
        while True:
            known = size
            for feature in range(bias):
                if waiting[feature] and (w[feature] != 0 or pulls[feature] > bar):
                    working[size], waiting[feature] = feature, False
                    size += 1
            if size == known:
                break
            whole = True
            for _ in range(_MAX_SWEEPS):
                worst = _descend(postings, bias, 0.0, w, slack, curvature)
                for feature in working[:size]:
                    if whole or w[feature] != 0:
                        worst = max(
                            worst, _descend(postings, feature, penalty, w, slack, curvature)
                        )
                settled = worst <= (1 - ratio) / 10 * penalty
                if settled and whole:
                    break
                whole = settled
            pulls, bar = _pulls(signed, slack), penalty
        for feature in working[:size]:
            if w[feature] != 0 and entries[feature] == np.inf:
                outside = max(last_penalty - last_pulls[feature], 0.0)
                inside = abs(w[feature]) * curvature[feature]
                entries[feature] = grid_point + outside / (outside + inside)
                entered += 1
        grid_point += 1
    return entries, pulls[:bias]
