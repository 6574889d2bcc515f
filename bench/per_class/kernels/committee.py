"""A committee of perceptrons, one in each lane.

Member m scores f = w_m . x + 0.1 b_m. It sees a document `repeats[document, m]` times, and each
time that y f <= 0 it adds y x to w_m and y to b_m. Teaching reports, for each document, y times
the number of updates that it caused: the dual coefficient of the members' summed score.
"""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.lanes import LANES, any_not_positive, load, spread, store
from textgauge.bench.kernels.rows import (
    Floats,
    Indices,
    Rows,
    Signs,
    add_lanes,
    dot_lanes,
    fetch_ahead,
    fetch_row,
    squared_norm,
)
from textgauge.bench.per_class.kernels.gram import Gram, gram_row
from textgauge.bench.per_class.kernels.nearest import (
    move_and_tabulate,
    nearest,
    open_pool,
    tabulate,
    take,
)

MEMBERS = LANES
BIAS_SQUARED = np.float32(0.1)
Repeats = NDArray[np.uint8]


@inlined
def _show(
    x: Rows, document: int, sign: int, repeats: Repeats, weights: Floats, scratch: Floats
) -> np.float32:
    """Show one document to every member. The last row of `weights` holds the b_m."""
    y, biases = np.float32(sign), (len(weights) - 1) * LANES
    scores = dot_lanes(x, document, weights) + spread(BIAS_SQUARED) * load(weights, biases)
    margins = spread(y) * scores
    if not any_not_positive(margins):
        return np.float32(0)
    store(scratch, 0, margins)
    gain = squared_norm(x, document) + BIAS_SQUARED
    total = np.int32(0)
    for member in range(len(scratch)):
        needed = np.int32(np.float32(1) - scratch[member] / gain) * (scratch[member] <= 0)
        updates = min(np.int32(needed), np.int32(repeats[document, member]))
        scratch[member] = updates
        total = np.int32(total + updates)
    if total > 0:
        steps = spread(y) * load(scratch, 0)
        add_lanes(x, document, steps, weights)
        store(weights, biases, load(weights, biases) + steps)
    return y * np.float32(total)


@kernel
def teach(x: Rows, y: Signs, repeats: Repeats, documents: Indices, weights: Floats) -> Floats:
    """Show the documents in order. `weights` has shape (x.width + 1, MEMBERS)."""
    coefficients = np.empty(len(documents), np.float32)
    scratch = np.empty(MEMBERS, np.float32)
    for i, document in enumerate(documents):
        fetch_ahead(x, documents, i)
        coefficients[i] = _show(x, document, y[document], repeats, weights, scratch)
    return coefficients


@kernel
def summed_scores(x: Rows, weights: Floats) -> Floats:
    """Of all members together, for each document."""
    scores, scratch = np.zeros(len(x.starts) - 1, np.float32), np.empty(MEMBERS, np.float32)
    bias = BIAS_SQUARED * weights[-1].sum()
    for document in range(len(scores)):
        store(scratch, 0, dot_lanes(x, document, weights))
        scores[document] = scratch.sum() + bias
    return scores


@kernel
def ask_and_teach(
    x: Rows,
    gram: Gram,
    y: Signs,
    repeats: Repeats,
    pair: Indices,
    weights: Floats,
    labels: int,
    updates: int,
) -> tuple[Indices, Floats]:
    """Uncertainty sampling from the whole pool, one document at a time after the pair.

    Ends at `labels` documents, or once `updates` of them have caused an update.
    """
    length = gram.kept.shape[1]
    documents, coefficients = np.empty(labels, np.int64), np.empty(labels, np.float32)
    scratch = np.empty(MEMBERS, np.float32)
    products, spare = np.empty(length, np.float32), np.empty(length, gram.kept.dtype)
    scores, table = open_pool(y, pair, length)
    total = bias = np.float32(0)
    tabulate(scores, bias, table)
    step = following = 0
    while step < labels and (updates > 0 or step < 2):
        document = take(scores, bias, table, pair[step] if step < 2 else following)
        following = nearest(scores, bias, table)  # it is next, unless this label causes an update
        fetch_row(x, following)
        coefficient = _show(x, document, y[document], repeats, weights, scratch)
        documents[step], coefficients[step] = document, coefficient
        step += 1
        if coefficient != 0:
            updates -= 1
            total += coefficient
            bias = BIAS_SQUARED * total
            row = gram_row(gram, x, document, products, spare)
            move_and_tabulate(scores, coefficient * gram.unit, row, bias, table)
            following = nearest(scores, bias, table)
    return documents[:step], coefficients[:step]
