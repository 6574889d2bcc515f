"""Score held-out documents, and turn scores into MaxF1."""

import numpy as np

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.lanes import LANES, load, spread, store
from textgauge.bench.kernels.rows import (
    Doubles,
    Floats,
    Indices,
    Rows,
    add_lanes,
    dot_lanes,
    fetch_ahead,
)
from textgauge.bench.kernels.shuffling import shuffle


@kernel
def add_models(x: Rows, documents: Indices, coefficients: Floats, weights: Floats) -> None:
    """weights += x[documents].T @ coefficients, for LANES models at once."""
    for i, document in enumerate(documents):
        fetch_ahead(x, documents, i)
        add_lanes(x, document, load(coefficients, i * LANES), weights)


@kernel
def clear_models(x: Rows, documents: Indices, weights: Floats) -> None:
    """Undo `add_models`: for a few documents this is far quicker than zeroing every weight."""
    for document in documents:
        for k in range(x.starts[document], x.starts[document + 1]):
            store(weights, x.columns[k] * LANES, spread(0))


@kernel
def score_models(x: Rows, weights: Floats, biases: Floats) -> Floats:
    """x @ weights + biases, of shape (documents, LANES)."""
    scores = np.empty((len(x.starts) - 1, LANES), np.float32)
    for document in range(len(scores)):
        store(scores, document * LANES, dot_lanes(x, document, weights) + load(biases, 0))
    return scores


@inlined
def _f1(true_positives: int, called: int, positives: int) -> float:
    return 2 * true_positives / (called + positives)


@kernel
def best_f1s(everyone: Floats, positives: Floats) -> Doubles:
    """Each model's MaxF1, from a rising row of all its scores and one of the positives' scores.

    The best threshold is always some positive's score, and takes in all that tie with it.
    """
    best, size, count = np.zeros(len(everyone)), everyone.shape[1], positives.shape[1]
    for model in range(len(everyone)):
        below = 0
        for k in range(count):
            while everyone[model, below] < positives[model, k]:
                below += 1
            best[model] = max(best[model], _f1(count - k, size - below, count))
    return best


@kernel
def random_max_f1(positives: Indices, sizes: Indices, draws: int) -> Doubles:
    """MaxF1 of random scores, `draws` times, for sets of documents that always score alike."""
    order, total, state = np.arange(len(sizes)), positives.sum(), np.uint64(0)
    best = np.zeros(draws)
    for draw in range(draws):
        state = shuffle(order, len(order), state)
        hits = called = 0
        for member in order:
            hits, called = hits + positives[member], called + sizes[member]
            if positives[member]:
                best[draw] = max(best[draw], _f1(hits, called, total))
    return best
