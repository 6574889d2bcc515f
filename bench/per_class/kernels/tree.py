"""A decision tree by entropy, grown until its leaves are pure, on values that are not negative.

It makes the splits that scikit-learn's tree makes, but sorts each feature once and not at every
node, and visits only the stored values. Bednár's study grows some 140,000 trees.
"""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.rows import ONE, Doubles, Floats, Indices, Rows, Signs
from textgauge.bench.kernels.shuffling import STATE_STEP, random_bits
from textgauge.bench.per_class.kernels.gain import entropy, k_log_k

# A labelled document's value is an entry. From the top, its bits hold the feature, the value's
# place in the postings, and last a 1 for a positive. So entries sort as the postings do.
Entries = NDArray[np.int64]
_TIE = 1e-9


def as_entries(features: NDArray[np.int32], places: NDArray[np.uint32]) -> Entries:
    """Of negatives."""
    return features.astype(np.int64) << 32 | places << 1


@inlined
def _place(entry: np.int64) -> np.uint64:
    return np.uint64((entry & 0xFFFFFFFF) >> 1)


@inlined
def _priority(feature: np.int64, seed: np.uint64) -> np.uint64:
    return random_bits(seed + np.uint64(feature) * STATE_STEP)


@inlined
def _best_split(
    entries: Entries, values: Floats, counts: tuple[int, int], table: Doubles, seed: np.uint64
) -> tuple[np.int64, float]:
    """The feature and threshold that leave the least entropy, or -1 if none parts the node.

    A split's gain, summed over the documents, is never above its chi-square. That takes no
    logarithm, and rules out nearly every threshold.
    """
    positives, negatives = counts
    size, before = positives + negatives, entropy(table, positives, negatives)
    best, best_feature, threshold = np.inf, np.int64(-1), 0.0
    feature, a, seen, bar = np.int64(-1), 0, 0, -1.0
    for k in range(len(entries)):
        goes_on, feature = entries[k] >> 32 == feature, entries[k] >> 32
        a, seen = a * goes_on + (entries[k] & 1), seen * goes_on + 1
        excess = np.float64(a * size - seen * positives)
        if excess * excess < bar * (seen * (size - seen)) or seen == size:
            continue
        has_more = k + 1 < len(entries) and entries[k + 1] >> 32 == feature
        below = values[_place(entries[k + 1])] if has_more else np.float32(0)
        value, b = values[_place(entries[k])], seen - a
        left = entropy(table, a, b) + entropy(table, positives - a, negatives - b)
        if below != value and (
            left < best - _TIE
            or (left <= best + _TIE and _priority(feature, seed) > _priority(best_feature, seed))
        ):
            best, best_feature = left, feature
            threshold = np.float64(value) / 2 + np.float64(below) / 2
            bar = (before - best - 2 * _TIE) * positives * negatives / size
    return best_feature, threshold


@inlined
def _partition(entries: Entries, spare: Entries, stays: NDArray[np.bool_]) -> np.int64:
    """Put the entries that stay first, in order, and return their number."""
    kept = moved = np.uint64(0)
    for k in range(len(entries)):
        entries[kept] = spare[moved] = entries[k]  # writing to both is quicker than choosing
        kept, moved = kept + np.uint64(stays[k]), moved + ONE - np.uint64(stays[k])
    for k in range(moved):
        entries[kept + k] = spare[k]
    return np.int64(kept)


@kernel
def grow_tree(
    postings: Rows, entries: Entries, y: Signs, seed: np.uint64
) -> tuple[NDArray[np.int32], Indices]:
    """Grow on the documents whose `y` is not 0. The `seed` breaks ties between features.

    `postings` has a row for each feature, by falling value. Each node owns a stretch of the
    `entries`, which come sorted and are used up.
    Returns the leaf of every document, and each leaf's labelled positives and negatives.
    """
    size, labelled, positives = len(entries), 0, 0
    for sign in y:
        labelled, positives = labelled + (sign != 0), positives + (sign > 0)
    table, spare, stays = k_log_k(labelled), np.empty_like(entries), np.empty(size, np.bool_)
    leaf = np.zeros(len(y), np.int32)
    counts, stretch = np.zeros((labelled, 2), np.int64), np.zeros((labelled, 2), np.int64)
    counts[0, 0], counts[0, 1], stretch[0, 1] = positives, labelled - positives, size

    node, leaves = 0, 1
    while node < leaves:
        start, end = stretch[node, 0], stretch[node, 1]
        own, chosen, threshold = entries[start:end], np.int64(-1), 0.0
        if counts[node, 0] and counts[node, 1]:
            pair = counts[node, 0], counts[node, 1]
            chosen, threshold = _best_split(own, postings.values, pair, table, seed)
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
        for k in range(len(own)):
            stays[k] = leaf[postings.columns[_place(own[k])]] == node
        middle = start + _partition(own, spare, stays)
        stretch[node, 1], stretch[leaves, 0], stretch[leaves, 1] = middle, middle, end
        leaves += 1
    return leaf, counts[:leaves]
