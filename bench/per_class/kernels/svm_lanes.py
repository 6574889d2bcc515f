"""Several SVMs on the same documents at once, one in each lane. `svm.py` states the problem.

The splits of one class share most of their support vectors, so one pass serves them all. Each lane
has its own labels, and 0 for a document that it holds out. The order of visits never depends on
the lanes, so a lane's solution is the same whatever the others hold.
No document may be longer than 1.
"""

from typing import NamedTuple

import numpy as np

from textgauge.bench.kernels.bias import BIAS_SHARE
from textgauge.bench.kernels.compiling import kernel, part
from textgauge.bench.kernels.lanes import (
    LANES,
    aligned_zeros,
    any_not_zero,
    if_less,
    load,
    spread,
    store,
)
from textgauge.bench.kernels.rows import (
    Floats,
    Indices,
    Rows,
    Signs,
    add_lanes,
    dot_lanes,
    fetch_ahead,
)
from textgauge.bench.kernels.shuffling import shuffle
from textgauge.bench.per_class.kernels.svm import MARGIN, OVERSHOOT


class Svms(NamedTuple):
    """The last axis of each array is the lane."""

    y: Signs
    alpha: Floats
    weights: Floats  # the last row holds the biases
    totals: Floats  # of alpha y, which the biases catch up with
    tolerance: Floats
    c: np.float32

    @classmethod
    def untrained(cls, y: Signs, width: int, tolerance: Floats, c: float) -> "Svms":
        alpha, weights, totals = (aligned_zeros(rows) for rows in (len(y), width + 1, 1))
        return cls(y, alpha, weights, totals, tolerance, np.float32(c))


@part
def _sweep(
    x: Rows, svms: Svms, documents: Indices, active: Signs, running: Floats, margin: Floats
) -> Floats:
    """One step on each document, in the running lanes where it is `active`, which holds its label.

    It stops being active where it is held at a bound by over `margin`. Returns the span of each
    lane's projected gradients.
    """
    zero, c, limit = spread(0), spread(svms.c), load(margin, 0)
    least = load(svms.tolerance, 0) * spread(1 / 8)
    bias, total = load(svms.weights, x.width * LANES), load(svms.totals, 0)
    bias = bias + spread(BIAS_SHARE) * (total - bias) * load(running, 0)
    highest = lowest = zero
    for i, document in enumerate(documents):
        fetch_ahead(x, documents, i)
        y = load(active, document * LANES) * load(running, 0)
        alpha = load(svms.alpha, document * LANES)
        gradient = y * (dot_lanes(x, document, svms.weights) + bias) - y * y
        room = if_less(zero, gradient, alpha, c - alpha)
        violation = if_less(zero, room, gradient, zero)
        blocked = gradient - violation
        store(active, document * LANES, if_less(limit * limit, blocked * blocked, zero, y))
        highest = if_less(highest, violation, violation, highest)
        lowest = if_less(violation, lowest, violation, lowest)
        violation = if_less(least * least, violation * violation, violation, zero)
        if any_not_zero(violation):
            moved = alpha - violation * spread(OVERSHOOT / (1 + BIAS_SHARE))
            moved = if_less(moved, zero, zero, if_less(c, moved, c, moved))
            store(svms.alpha, document * LANES, moved)
            steps = (moved - alpha) * y
            add_lanes(x, document, steps, svms.weights)
            bias, total = bias + spread(BIAS_SHARE) * steps, total + steps
    store(svms.weights, x.width * LANES, bias)
    store(svms.totals, 0, total)
    span, behind = np.empty(LANES, np.float32), spread(2) * (total - bias)
    behind = if_less(behind, zero, zero - behind, behind)
    store(span, 0, if_less(highest - lowest, behind, behind, highest - lowest))
    return span


@part
def _review(span: Floats, tolerance: Floats, running: Floats, margin: Floats) -> bool:
    """Stop the lanes that have settled, set the others' margins, and say whether any still runs."""
    for lane in range(LANES):
        running[lane] *= span[lane] > tolerance[lane]
        margin[lane] = MARGIN * max(span[lane], tolerance[lane])
    return any_not_zero(load(running, 0))


@kernel
def fit_svms(x: Rows, svms: Svms, max_rounds: int, max_passes: int) -> Floats:
    """Train every lane, and return 1 for each that has not converged.

    A round is a pass over all documents, whose order should be random, and then shuffled passes
    over the active ones until each lane has settled. A lane ends with a whole pass that is settled.
    """
    size = len(svms.y)
    everyone, order = np.arange(size), np.empty(size, np.int64)
    active = np.empty((size, LANES), np.int8)
    unfinished, running = np.ones(LANES, np.float32), np.ones(LANES, np.float32)
    margin = np.full(LANES, np.inf, np.float32)
    for round_ in range(max_rounds):
        for document in range(size):
            store(active, document * LANES, load(svms.y, document * LANES))
        span = _sweep(x, svms, everyone, active, unfinished, margin)
        if not _review(span, svms.tolerance, unfinished, margin):
            break
        if round_ == 0:  # no document can be set aside before a second look
            continue
        store(running, 0, load(unfinished, 0))
        state = np.uint64(round_)
        for _ in range(max_passes):
            for document in range(size):
                order[document] = document
            state, count = shuffle(order, size, state), 0
            for candidate in order:
                order[count] = candidate
                count += any_not_zero(load(active, candidate * LANES))
            span = _sweep(x, svms, order[:count], active, running, margin)
            if not _review(span, svms.tolerance, running, margin):
                break
    return unfinished
