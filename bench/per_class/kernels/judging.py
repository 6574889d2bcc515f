"""Score held-out documents, and turn scores into MaxF1 and the counts behind plain F1."""

import numpy as np
from numpy.typing import NDArray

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
def scale_features(weights: Floats, features: Indices, kinds: Indices, factors: Floats) -> None:
    """weights[features] *= factors[kinds]"""
    for i, feature in enumerate(features):
        scaled = load(weights, feature * LANES) * load(factors, kinds[i] * LANES)
        store(weights, feature * LANES, scaled)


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
def assess(
    scores: Floats, positive: NDArray[np.bool_], sorted_positives: Floats
) -> tuple[Doubles, NDArray[np.int32], NDArray[np.int32]]:
    """MaxF1, true positives and false positives for each column of `scores`.

    The best threshold is always some positive's score, so only those need be sorted: they are the
    rows of `sorted_positives`, rising. A threshold takes in every document that ties with it.
    """
    models, positives = sorted_positives.shape
    best = np.zeros(models)
    hits, false_alarms = np.zeros(models, np.int32), np.zeros(models, np.int32)
    for model in range(models):
        reached = np.zeros(positives, np.int64)  # documents whose highest threshold this is
        for document in range(len(scores)):
            score = scores[document, model]
            hits[model] += (score > 0) & positive[document]
            false_alarms[model] += (score > 0) & ~positive[document]
            if score >= sorted_positives[model, 0]:
                low, size = 0, positives
                while size > 1:
                    half = size >> 1
                    low += half * (sorted_positives[model, low + half] <= score)
                    size -= half
                reached[low] += 1
        called = 0
        for k in range(positives - 1, -1, -1):
            called += reached[k]
            if k == 0 or sorted_positives[model, k - 1] < sorted_positives[model, k]:
                best[model] = max(best[model], _f1(positives - k, called, positives))
    return best, hits, false_alarms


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
