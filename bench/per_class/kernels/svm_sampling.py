"""SVM uncertainty sampling, one document at a time, with or without feature feedback.

The SVM is solved on the labelled set's Gram matrix, from the last solution and always along the
worst coordinate. Few coefficients move, and only those cost a pass over the pool's scores.
Scaling feature f by s adds (s^2 - 1) x_f x_f^T to the Gram matrix.
"""

from typing import NamedTuple

import numpy as np

from textgauge.bench.kernels.compiling import inlined, kernel, part
from textgauge.bench.kernels.rows import Doubles, Floats, Indices, Rows, Signs, add
from textgauge.bench.per_class.kernels.gram import (
    Gram,
    GramRows,
    add_four_rows,
    add_one_row,
    gram_row,
)
from textgauge.bench.per_class.kernels.nearest import nearest, open_pool, tabulate, take
from textgauge.bench.per_class.kernels.oracle import Oracle, ask, note_document
from textgauge.bench.per_class.kernels.svm import projected

FEEDBACK_SCALE = 10.0
_BOOST = FEEDBACK_SCALE**2 - 1
_TURNS = 4  # spare rows that are used again and again


class Limits(NamedTuple):
    c: np.float32
    tolerances: Doubles  # the n-th holds once n documents are labelled
    max_updates: int  # of the solver, for each label
    spare_rows: int  # the most labelled documents whose Gram rows it may hold by itself


@part
def _solve(q: Floats, alpha: Floats, gradient: Floats, size: int, limits: Limits) -> bool:
    """Coordinate descent on q = y y^T * (X X^T + 1), keeping gradient = q alpha - 1.

    Returns whether it converged.
    """
    c, tolerance, position = limits.c, limits.tolerances[size], 1023
    while position < size - 1:  # a mask with room for every position
        position = 2 * position + 1
    i, step = np.int32(0), np.float32(0)
    for _ in range(limits.max_updates):
        worst = np.int32(0)
        for j in range(size):
            gradient[j] += step * q[i, j]
            # A violation's bits compare as it does. With its position in the lowest of them, one
            # maximum over integers, which is vectorised, finds both.
            violation = np.float32(abs(projected(gradient[j], alpha[j], c)))
            worst = max(worst, np.int32((violation.view(np.int32) | position) - j))
        if np.int32(worst).view(np.float32) <= tolerance / 2:
            return True
        i = position - (worst & position)
        moved = np.float32(min(max(alpha[i] - gradient[i] / q[i, i], 0.0), c))
        step, alpha[i] = np.float32(moved - alpha[i]), moved
    return False


@inlined
def _value(x: Rows, document: int, feature: int) -> float:
    low, high = np.int64(x.starts[document]), np.int64(x.starts[document + 1])
    end = high
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if x.columns[middle] < feature else (low, middle)
    return x.values[low] if low < end and x.columns[low] == feature else 0.0


class _Labelled(NamedTuple):
    """The labelled documents, and room for their rows where the Gram matrix keeps none."""

    documents: Indices
    spares: GramRows  # one each for the first documents, then _TURNS for the rest to share
    scratch: Floats


@part
def _row(gram: Gram, x: Rows, labelled: _Labelled, j: int, turn: int) -> GramRows:
    """The row of the j-th document. It lasts until the next call with the same `turn`."""
    document, spares, own = labelled.documents[j], labelled.spares, len(labelled.spares) - _TURNS
    if j < own and document >= len(gram.ready):
        return spares[j]
    return gram_row(gram, x, document, labelled.scratch, spares[own + turn])


@part
def _move_scores(
    scores: Floats, gram: Gram, x: Rows, labelled: _Labelled, steps: Floats, size: int
) -> None:
    """scores += steps @ (the documents' Gram rows), summed alike wherever the rows are held."""
    moved, factors, count = np.empty(size, np.int64), np.empty(size, np.float32), 0
    for j in range(size):
        if steps[j] != 0:
            moved[count], factors[count] = j, steps[j] * gram.unit
            count += 1
    whole, turn = count - count % 4, np.arange(_TURNS)
    for i in range(0, whole, 4):
        four = (
            _row(gram, x, labelled, moved[i], turn[0]),
            _row(gram, x, labelled, moved[i + 1], turn[1]),
            _row(gram, x, labelled, moved[i + 2], turn[2]),
            _row(gram, x, labelled, moved[i + 3], turn[3]),
        )
        add_four_rows(four, factors, i, scores)
    for i in range(whole, count):
        add_one_row(_row(gram, x, labelled, moved[i], turn[0]), factors[i], scores)


@kernel
def sample_with_svm(
    x: Rows,
    gram: Gram,
    y: Signs,
    pair: Indices,
    sizes: Indices,
    limits: Limits,
    oracle: Oracle,
) -> tuple[Indices, Floats, Indices, Indices, bool]:
    """Label `sizes[-1]` documents from the whole pool.

    Returns the documents; alpha y at each of `sizes`, of shape (documents, sizes); the accepted
    features in order; for each, the first of `sizes` at which it is scaled; and whether the
    solver always converged.
    """
    total, length = sizes[-1], gram.kept.shape[1]
    documents, signs = np.empty(total, np.int64), np.zeros(total, np.float32)
    alpha, applied = np.zeros(total, np.float32), np.zeros(total, np.float32)
    steps = np.zeros(total, np.float32)
    q, gradient = np.empty((total, total), np.float32), np.empty(total, np.float32)
    coefficients = np.zeros((total, len(sizes)), np.float32)
    own = min(total, limits.spare_rows) if len(gram.ready) < len(y) else 0
    spares = np.empty((own + _TURNS, length), gram.kept.dtype)
    labelled = _Labelled(documents, spares, np.empty(length, np.float32))
    scores, table = open_pool(y, pair, length)
    room = np.count_nonzero(oracle.relevant)
    accepted, accepted_at = np.empty(room, np.int64), np.empty(room, np.int64)
    signed = np.zeros((room, total), np.float32)  # y x_f for each accepted f
    applied_weights = np.zeros(room)
    found, point, bias, converged = 0, 0, 0.0, True

    for n in range(total):
        document = pair[n] if n < 2 else take(scores, bias, table, nearest(scores, bias, table))
        documents[n], signs[n] = document, y[document]
        row = gram_row(gram, x, document, labelled.scratch, spares[min(n, own)])
        for f in range(found):
            signed[f, n] = signs[n] * _value(x, document, accepted[f])
        gradient[n] = -1
        for j in range(n + 1):
            product = np.float32(row[documents[j]]) * gram.unit
            entry = signs[n] * signs[j] * (product + 1.0)
            for f in range(found):
                entry += _BOOST * signed[f, n] * signed[f, j]
            q[n, j] = q[j, n] = entry
            gradient[n] += entry * alpha[j]

        if oracle.questions:
            note_document(oracle, x, document, y[document] > 0)
        if oracle.questions and n >= 2:
            for feature in ask(oracle):
                if oracle.relevant[feature]:
                    accepted[found], accepted_at[found] = feature, point
                    for j in range(n + 1):
                        signed[found, j] = signs[j] * _value(x, documents[j], feature)
                    for i in range(n + 1):
                        for j in range(n + 1):
                            entry = _BOOST * signed[found, i] * signed[found, j]
                            q[i, j] += entry
                            gradient[i] += entry * alpha[j]
                    found += 1
        if n == 0:
            continue

        converged &= _solve(q, alpha, gradient, n + 1, limits)
        bias = 0.0
        for j in range(n + 1):
            steps[j], applied[j] = (alpha[j] - applied[j]) * signs[j], alpha[j]
            bias += alpha[j] * signs[j]
        if n + 1 == sizes[point]:
            for j in range(n + 1):
                coefficients[j, point] = alpha[j] * signs[j]
            point += 1
        if n + 1 == total:
            break
        _move_scores(scores, gram, x, labelled, steps, n + 1)
        for f in range(found):
            weight = 0.0
            for j in range(n + 1):
                weight += _BOOST * alpha[j] * signed[f, j]
            add(gram.postings, accepted[f], weight - applied_weights[f], scores)
            applied_weights[f] = weight
        tabulate(scores, bias, table)
    return documents, coefficients, accepted[:found], accepted_at[:found], converged
