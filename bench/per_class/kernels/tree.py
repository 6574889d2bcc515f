"""A decision tree by entropy, grown until its leaves are pure, on values that are not negative.

It makes the splits that scikit-learn's tree makes, but sorts each feature once and not at every
node, and visits only the stored values. Bednár's study grows some 140,000 trees.
"""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.rows import ONE, Doubles, Floats, Indices, Rows, Signs
from textgauge.bench.per_class.kernels.gain import entropy, k_log_k

# The labelled documents' values, by feature and then falling. A node owns a stretch of them.
ENTRY = np.dtype([("feature", "u4"), ("document", "u4"), ("value", "f4"), ("positive", "u4")])
Entries = NDArray[np.void]


@inlined
def _best_split(
    entries: Entries, counts: tuple[int, int], table: Doubles, priority: Floats
) -> tuple[np.int64, float]:
    """The feature and threshold that leave the least entropy, or -1 if none parts the node."""
    positives, negatives = counts
    best, best_feature, threshold = np.inf, np.int64(-1), 0.0
    a = seen = 0
    alone = True  # whether the present entry's value ties with none before it
    for k in range(len(entries)):
        entry = entries[k]
        a, seen = a + int(entry.positive > 0), seen + 1
        last = k + 1 == len(entries) or entries[k + 1].feature != entry.feature
        below = np.float32(0) if last else entries[k + 1].value
        # The best threshold never lies between two lone values of one class.
        inside_run = (
            not last
            and alone
            and entries[k + 1].positive == entry.positive
            and (k + 2 == len(entries) or entries[k + 2].value != below)
        )
        alone = below != entry.value
        if alone and not inside_run and seen < positives + negatives:
            b = seen - a
            left = entropy(table, a, b) + entropy(table, positives - a, negatives - b)
            if left < best - 1e-9 or (
                left <= best + 1e-9 and priority[entry.feature] > priority[best_feature]
            ):
                best, best_feature = left, np.int64(entry.feature)
                threshold = np.float64(entry.value) / 2 + np.float64(below) / 2
        if last:
            a = seen = 0
    return best_feature, threshold


@inlined
def _partition(entries: Entries, spare: Entries, leaf: NDArray[np.int32], stays: int) -> np.int64:
    """Put the entries of documents in leaf `stays` first, in order, and return their number."""
    kept = moved = np.uint64(0)
    for k in range(len(entries)):
        if leaf[entries[k].document] == stays:
            entries[kept] = entries[k]
            kept += ONE
        else:
            spare[moved] = entries[k]
            moved += ONE
    for k in range(moved):
        entries[kept + k] = spare[k]
    return np.int64(kept)


@kernel
def grow_tree(
    postings: Rows, y: Signs, priority: Floats, room: Entries
) -> tuple[NDArray[np.int32], Indices]:
    """Grow on the documents whose `y` is not 0. Ties go to the feature of higher `priority`.

    `postings` has a row for each feature, by falling value; `room` holds two copies of it.
    Returns the leaf of every document, and each leaf's labelled positives and negatives.
    """
    size, labelled, positives = 0, 0, 0
    for feature in range(len(postings.starts) - 1):
        for k in range(postings.starts[feature], postings.starts[feature + 1]):
            entry, document = room[size], postings.columns[k]
            entry.feature, entry.document = feature, document
            entry.value, entry.positive = postings.values[k], y[document] > 0
            size += y[document] != 0
    for sign in y:
        labelled, positives = labelled + (sign != 0), positives + (sign > 0)
    table, spare = k_log_k(labelled), room[size:]
    leaf = np.zeros(len(y), np.int32)
    counts, stretch = np.zeros((labelled, 2), np.int64), np.zeros((labelled, 2), np.int64)
    counts[0, 0], counts[0, 1], stretch[0, 1] = positives, labelled - positives, size

    node, leaves = 0, 1
    while node < leaves:
        start, end = stretch[node, 0], stretch[node, 1]
        chosen, threshold = np.int64(-1), 0.0
        if counts[node, 0] and counts[node, 1]:
            pair = counts[node, 0], counts[node, 1]
            chosen, threshold = _best_split(room[start:end], pair, table, priority)
        if chosen < 0:
            node += 1
            continue
        # Documents above the threshold move to a new leaf, and the rest are split further.
        for k in range(postings.starts[chosen], postings.starts[chosen + 1]):
            document = postings.columns[k]
            if postings.values[k] > threshold and leaf[document] == node:
                leaf[document] = leaves
                if y[document] != 0:
                    side = 0 if y[document] > 0 else 1
                    counts[node, side] -= 1
                    counts[leaves, side] += 1
        middle = start + _partition(room[start:end], spare, leaf, node)
        stretch[node, 1], stretch[leaves, 0], stretch[leaves, 1] = middle, middle, end
        leaves += 1
    return leaf, counts[:leaves]
