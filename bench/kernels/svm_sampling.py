"""SVM uncertainty sampling, one document at a time, with or without feature feedback.

The SVM is solved on the labelled set's Gram matrix, from the last solution and always along the
worst coordinate. Few coefficients move, and only those cost a pass over the pool's scores.
Scaling feature f by s adds (s^2 - 1) x_f x_f^T to the Gram matrix.
"""

import numpy as np

from textgauge.bench.kernels.compiling import inlined, kernel, part
from textgauge.bench.kernels.gram import Gram, add_dense_rows, gram_row
from textgauge.bench.kernels.nearest import open_pool, tabulate, take_nearest
from textgauge.bench.kernels.oracle import Oracle, ask, note_document
from textgauge.bench.kernels.rows import Doubles, Floats, Indices, Rows, Signs, add, dot
from textgauge.bench.kernels.svm import C, projected

FEEDBACK_SCALE = 10.0
_BOOST = FEEDBACK_SCALE**2 - 1
_POSITION = 1023  # a mask, and so at most 1,024 labels
_MAX_UPDATES = 1_000_000


@part
def _solve(q: Floats, alpha: Floats, gradient: Floats, size: int, tolerance: float) -> None:
    """Coordinate descent on q = y y^T * (X X^T + 1), keeping gradient = q alpha - 1."""
    i, step = np.int32(0), np.float32(0)
    for _ in range(_MAX_UPDATES):
        worst = np.int32(0)
        for j in range(size):
            gradient[j] += step * q[i, j]
            # A violation's bits compare as it does. With its position in the lowest of them, one
            # maximum over integers, which is vectorised, finds both.
            violation = np.float32(abs(projected(gradient[j], alpha[j])))
            worst = max(worst, np.int32((violation.view(np.int32) | _POSITION) - j))
        if np.int32(worst).view(np.float32) <= tolerance / 2:
            return
        i = _POSITION - (worst & _POSITION)
        moved = np.float32(min(max(alpha[i] - gradient[i] / q[i, i], 0.0), C))
        step, alpha[i] = np.float32(moved - alpha[i]), moved


@inlined
def _value(x: Rows, document: int, feature: int) -> float:
    low, high = np.int64(x.starts[document]), np.int64(x.starts[document + 1])
    end = high
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if x.columns[middle] < feature else (low, middle)
    return x.values[low] if low < end and x.columns[low] == feature else 0.0


@part
def _move_scores(
    scores: Floats, gram: Gram, spares: Floats, documents: Indices, steps: Floats, size: int
) -> None:
    """scores += steps @ (the documents' Gram rows). A row that is not kept is in `spares`."""
    rows, factors = np.empty(size, np.int64), np.empty(size, np.float32)
    for kept in (True, False):
        count = 0
        for j in range(size):
            if steps[j] != 0 and kept == (documents[j] < len(gram.ready)):
                rows[count], factors[count] = documents[j] if kept else j, steps[j]
                count += 1
        add_dense_rows(gram.kept if kept else spares, rows, factors, count, scores)


@kernel
def sample_with_svm(
    x: Rows,
    gram: Gram,
    y: Signs,
    pair: Indices,
    sizes: Indices,
    tolerances: Doubles,
    oracle: Oracle,
) -> tuple[Indices, Floats, Indices, Indices]:
    """Label `sizes[-1]` documents, solving to `tolerances[n]` once n are labelled.

    Returns the documents; alpha y at each of `sizes`, of shape (documents, sizes); the accepted
    features in order; and for each, the first of `sizes` at which it is scaled.
    """
    total, length = sizes[-1], gram.kept.shape[1]
    documents, signs = np.empty(total, np.int64), np.zeros(total, np.float32)
    alpha, applied = np.zeros(total, np.float32), np.zeros(total, np.float32)
    steps = np.zeros(total, np.float32)
    q, gradient = np.empty((total, total), np.float32), np.empty(total, np.float32)
    coefficients = np.zeros((total, len(sizes)), np.float32)
    spares, scratch = np.empty((total, length), np.float32), np.empty(length, np.float32)
    unpacked = np.zeros(x.width, np.float32)
    scores, table = open_pool(y, pair, gram.size, length)
    room = np.count_nonzero(oracle.relevant)
    accepted, accepted_at = np.empty(room, np.int64), np.empty(room, np.int64)
    signed = np.zeros((room, total), np.float32)  # y x_f for each accepted f
    applied_weights = np.zeros(room)
    found, point, bias = 0, 0, 0.0

    for n in range(total):
        document = pair[n] if n < 2 else take_nearest(scores, bias, table)
        documents[n], signs[n] = document, y[document]
        row = gram_row(gram, x, document, scratch if document < len(gram.ready) else spares[n])
        for f in range(found):
            signed[f, n] = signs[n] * _value(x, document, accepted[f])
        gradient[n] = -1
        for j in range(n + 1):
            if documents[j] < gram.size:
                product = row[documents[j]]
            else:  # a starting document from beyond the Gram rows
                add(x, document, 1, unpacked)
                product = dot(x, documents[j], unpacked)
                add(x, document, -1, unpacked)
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

        _solve(q, alpha, gradient, n + 1, tolerances[n + 1])
        bias = 0.0
        for j in range(n + 1):
            steps[j], applied[j] = (alpha[j] - applied[j]) * signs[j], alpha[j]
            bias += alpha[j] * signs[j]
        if n + 1 == sizes[point]:
            for j in range(n + 1):
                coefficients[j, point] = alpha[j] * signs[j]
            point += 1
        _move_scores(scores, gram, spares, documents, steps, n + 1)
        for f in range(found):
            weight = 0.0
            for j in range(n + 1):
                weight += _BOOST * alpha[j] * signed[f, j]
            add(gram.postings, accepted[f], weight - applied_weights[f], scores)
            applied_weights[f] = weight
        tabulate(scores, bias, table)
    return documents, coefficients, accepted[:found], accepted_at[:found]
