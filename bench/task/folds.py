"""Each document's fold and its place in the order of labelling, both from its own hash.

Adding or deleting rows, or changing labels, leaves the other documents where they were. So two
versions of a corpus are paired, and copies of a text always share a fold.
"""

import numpy as np
from numpy.typing import NDArray

FOLDS = 10
Hashes = NDArray[np.uint64]


def scramble(values: Hashes, salt: int = 0) -> Hashes:
    """SplitMix64's output function: unrelated numbers for each salt."""
    x = values + np.uint64(0x9E3779B97F4A7C15 * (salt + 1) % 2**64)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


def fold_of(fingerprints: Hashes, seed: int, repeat: int = 0) -> NDArray[np.intp]:
    """Each `repeat` gives other folds. Its salt counts down, as the orders' salts count up."""
    return (scramble(scramble(fingerprints, seed), 1 - repeat) % np.uint64(FOLDS)).astype(np.intp)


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
