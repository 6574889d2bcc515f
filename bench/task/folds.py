"""Each document's fold and its place in the order of labelling, both from its own hash.

Adding or deleting rows, or changing labels, leaves the other documents where they were. So two
versions of a corpus are paired, and a text always shares a fold with its copies and near copies.
"""

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.representations.hashing import Hashes, scramble

FOLDS = 10


def fold_of(copy_groups: Hashes, seed: int, repeat: int = 0) -> NDArray[np.intp]:
    """Each `repeat` gives other folds. Its salt counts down, as the orders' salts count up."""
    return (scramble(scramble(copy_groups, seed), 1 - repeat) % np.uint64(FOLDS)).astype(np.intp)


def copy_numbers(fingerprints: Hashes) -> NDArray[np.intp]:
    """0 for the first document with a text, 1 for the next, and so on. They must be sorted."""
    return np.arange(len(fingerprints)) - np.searchsorted(fingerprints, fingerprints)


def labelling_order(fingerprints: Hashes, seed: int, number: int) -> NDArray[np.intp]:
    """All documents, in one of many random orders. Copies are scattered, as in a real queue."""
    own = scramble(fingerprints, seed) + copy_numbers(fingerprints).astype(np.uint64)
    return np.argsort(scramble(own, 2 + number), kind="stable")


def hashed_sample(fingerprints: Hashes, size: int) -> NDArray[np.intp]:
    """The positions of a random sample, which stays the same as far as a corpus's edits allow."""
    order = np.argsort(fingerprints, kind="stable")
    own = fingerprints[order] + copy_numbers(fingerprints[order]).astype(np.uint64)
    return np.sort(order[np.argsort(scramble(own), kind="stable")[:size]])
