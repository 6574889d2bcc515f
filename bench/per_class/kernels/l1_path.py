"""The order in which features enter the L1 path of the squared-hinge SVM.

    minimise  sum_i max(0, slack_i)^2 / 2 + penalty |w|_1,   slack_i = 1 - y_i (w . x_i + b)

The penalty falls along a grid, and each solution starts from the last. Coordinate descent works
on the features and documents near the margin; the full gradient then shows any that it missed.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, kernel, part
from textgauge.bench.kernels.rows import (
    ONE,
    THREE,
    Doubles,
    Floats,
    Index,
    Indices,
    Number,
    Rows,
    add,
    four_columns,
)
from textgauge.bench.kernels.shuffling import shuffle

_LOWEST_PENALTY = 1e-3  # as a share of the penalty at which the first feature enters
_NEAR_SLACK = -0.15
_MAX_SWEEPS = 500  # in a round; the next round goes on where it stopped


@inlined
def _violation(weight: float, pull: Any, penalty: float) -> float:
    """How far a weight is from optimal, given minus the loss's gradient."""
    return max(abs(pull) - penalty, 0.0) if weight == 0 else abs(pull - np.sign(weight) * penalty)


@inlined
def _tighten(slack: Floats, document: Index, amount: np.float32) -> np.float32:
    """Take `amount` from a document's slack, and return twice the change in its loss."""
    before = slack[document]
    after = slack[document] = before - amount
    before, after = before * np.float32(before > 0), after * np.float32(after > 0)
    return (after - before) * (after + before)


@inlined
def _descend(
    postings: Rows, row: Index, weight: float, penalty: float, tolerance: float, slack: Floats
) -> tuple[float, float, Number]:
    """A Newton step, halved until the loss falls: the new weight, old violation and curvature."""
    pull, bend = np.float32(0), np.float32(1e-9)
    for k in range(postings.starts[row], postings.starts[row + 1]):
        gap = slack[postings.columns[k]]
        value = postings.values[k] * np.float32(gap > 0)
        pull += value * gap
        bend += value * value
    violation, target = _violation(weight, pull, penalty), weight + pull / bend
    if violation <= tolerance / 4:
        return weight, violation, bend
    step = np.sign(target) * max(abs(target) - penalty / bend, 0.0) - weight
    taken, change = 0.0, np.float32(0)
    for _ in range(30):
        move = np.float32(step - taken)
        k, end = postings.starts[row], postings.starts[row + 1]
        while k + THREE < end:
            for document in four_columns(postings, k):
                change += _tighten(slack, document, move * postings.values[k])
                k += ONE
        for rest in range(k, end):
            change += _tighten(slack, postings.columns[rest], move * postings.values[rest])
        taken, step = step, step / 2
        if change / 2 + penalty * (abs(weight + taken) - abs(weight)) <= 1e-6:
            break
    return weight + taken, violation, bend


@part
def _solve(
    near: Rows,
    features: Indices,
    penalty: float,
    tolerance: float,
    state: tuple[Doubles, Doubles, Floats],
) -> None:
    """`near` has a row for each of `features`, of which the last is the unpenalised bias."""
    w, curvature, slack = state
    order, seed = np.arange(len(features)), np.uint64(0)
    for _ in range(_MAX_SWEEPS):
        # Word frequencies all correlate, and then a fixed order converges far more slowly.
        seed, worst = shuffle(order, len(order), seed), 0.0
        for row in order:
            feature, price = features[row], penalty * (row < len(features) - 1)
            w[feature], violation, curvature[feature] = _descend(
                near, row, w[feature], price, tolerance, slack
            )
            worst = max(worst, violation)
        if worst <= tolerance:
            return


@part
def _restrict(postings: Rows, features: Indices, kept: NDArray[np.bool_], room: Rows) -> None:
    end = np.uint64(0)
    for row, feature in enumerate(features):
        k, stop = postings.starts[feature], postings.starts[feature + 1]
        while k + THREE < stop:
            a, b, c, d = four_columns(postings, k)
            for keep in (kept[a], kept[b], kept[c], kept[d]):
                room.columns[end], room.values[end] = postings.columns[k], postings.values[k]
                k, end = k + ONE, end + np.uint64(keep)
        for rest in range(k, stop):
            room.columns[end], room.values[end] = postings.columns[rest], postings.values[rest]
            end += np.uint64(kept[postings.columns[rest]])
        room.starts[row + 1] = end


@part
def _evaluate(signed: Rows, postings: Rows, w: Doubles) -> tuple[Floats, Floats]:
    """Every document's slack, and minus the loss's gradient in every weight."""
    slack, pulls = np.ones(postings.width, np.float32), np.zeros(signed.width, np.float32)
    for feature in range(signed.width):
        if w[feature] != 0:
            add(postings, feature, -w[feature], slack)
    for document in range(len(slack)):
        if slack[document] > 0:
            add(signed, document, slack[document], pulls)
    return slack, pulls


@kernel
def entry_points(
    signed: Rows,
    postings: Rows,
    room: Rows,
    eligible: Indices,
    wanted: int,
    ratio: float,
    max_rounds: int,
) -> tuple[Doubles, Floats, bool]:
    """Where on the grid each feature enters (infinite if it has not), the last gradient, and
    whether the solver converged at every grid point.

    `signed` holds y_i (x_i, 1), `postings` its transpose, and `room` space for a copy of that.
    Between two grid points, an entry is placed by how far outside it was and how far inside it is.
    """
    bias = signed.width - 1
    w, curvature, entries = np.zeros(bias + 1), np.zeros(bias + 1), np.full(bias, np.inf)
    w[bias] = _evaluate(signed, postings, w)[1][bias] / postings.width  # the mean label
    slack, pulls = _evaluate(signed, postings, w)
    highest = 0.0
    for feature in eligible:
        highest = max(highest, abs(pulls[feature]))
    penalty, entered, grid_point, converged = highest, 0, 0, True
    working, near = np.empty(bias + 1, np.int64), np.empty(len(slack), np.bool_)

    while entered < wanted and penalty > max(_LOWEST_PENALTY * highest, 1e-6):
        last_penalty, last_pulls, penalty = penalty, pulls, penalty * ratio
        tolerance, size = (1 - ratio) / 10 * penalty, 0
        for attempt in range(max_rounds):
            size, worst = 0, 0.0
            for feature in eligible:
                if w[feature] != 0 or abs(pulls[feature]) > penalty * ratio**0.5:
                    working[size] = feature
                    size += 1
                    worst = max(worst, _violation(w[feature], pulls[feature], penalty))
            if worst <= 2 * tolerance:
                break
            for document in range(len(slack)):
                near[document] = slack[document] > _NEAR_SLACK or (attempt > 0 and near[document])
            working[size] = bias
            _restrict(postings, working[: size + 1], near, room)
            _solve(room, working[: size + 1], penalty, tolerance, (w, curvature, slack))
            slack, pulls = _evaluate(signed, postings, w)
        else:
            converged = False
        for feature in working[:size]:
            if w[feature] != 0 and entries[feature] == np.inf:
                outside = max(last_penalty - abs(last_pulls[feature]), 0.0)
                inside = abs(w[feature]) * curvature[feature]
                entries[feature] = grid_point + outside / (outside + inside)
                entered += 1
        grid_point += 1
    return entries, pulls[:bias], converged
