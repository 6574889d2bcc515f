"""Information gain of a feature's presence, and the other per-feature statistics."""

import numpy as np

from textgauge.bench.kernels.compiling import inlined, kernel
from textgauge.bench.kernels.rows import Doubles, Floats, Indices


@kernel
def k_log_k(largest: int) -> Doubles:
    table = np.zeros(largest + 1)
    for k in range(2, largest + 1):
        table[k] = k * np.log(k)
    return table


@inlined
def entropy(table: Doubles, positives: int, negatives: int) -> float:
    """In nats, summed over the documents."""
    return table[positives + negatives] - (table[positives] + table[negatives])


@inlined
def gain(table: Doubles, a: int, b: int, positives: int, negatives: int) -> np.float32:
    """In nats, for a feature in `a` positives and `b` negatives.

    Single precision lets gains that are equal on paper tie in fact.
    """
    left = entropy(table, a, b) + entropy(table, positives - a, negatives - b)
    nats = (entropy(table, positives, negatives) - left) / (positives + negatives)
    return np.float32(nats if nats > 1e-12 else 0.0)


@kernel
def information_gains(
    table: Doubles, inside: Indices, anywhere: Indices, positives: int, negatives: int
) -> Floats:
    """From each feature's number of positives, and of documents. `table` is from `k_log_k`."""
    gains = np.empty(len(anywhere), np.float32)
    for feature in range(len(anywhere)):
        a = inside[feature]
        gains[feature] = gain(table, a, anywhere[feature] - a, positives, negatives)
    return gains


@kernel
def max_fisher_ratio(positive: Doubles, both: Doubles, positives: int, negatives: int) -> float:
    """The largest (mu_1 - mu_2)^2 / (sigma_1^2 + sigma_2^2), or -1 if no feature varies."""
    best = -1.0
    for feature in range(len(both)):
        mean_1 = positive[feature, 1] / positives
        mean_2 = (both[feature, 1] - positive[feature, 1]) / negatives
        square_1 = positive[feature, 2] / positives
        square_2 = (both[feature, 2] - positive[feature, 2]) / negatives
        variance = (square_1 - mean_1 * mean_1) + (square_2 - mean_2 * mean_2)
        if variance > 1e-12:
            best = max(best, (mean_1 - mean_2) ** 2 / variance)
    return best
