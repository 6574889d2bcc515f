"""The simulated person of feature feedback, and the choice of what to ask them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.kernels.compiling import part
from textgauge.bench.kernels.rows import Floats, Indices, Rows
from textgauge.bench.per_class.kernels.gain import gain, k_log_k


class Oracle(NamedTuple):
    """What the oracle would accept, and the labelled set's features so far, each in a slot."""

    relevant: NDArray[np.bool_]
    questions: int  # for each document
    slot: NDArray[np.int32]  # of each feature, from 1; 0 while unseen
    feature: Indices  # in each slot
    counts: NDArray[np.int32]  # positives and negatives; those of the documents are in slot 0
    weight: Floats  # summed over the positives
    unasked: Indices  # slots; the first entry is their number
    used: Indices  # the number of slots in use

    @classmethod
    def of(cls, relevant: NDArray[np.bool_], questions: int) -> "Oracle":
        room = len(relevant) + 1
        return cls(
            relevant,
            questions,
            np.zeros(room, np.int32),
            np.empty(room, np.int64),
            np.zeros((room, 2), np.int32),
            np.zeros(room, np.float32),
            np.zeros(room, np.int64),
            np.zeros(1, np.int64),
        )


@part
def note_document(oracle: Oracle, x: Rows, document: int, positive: bool) -> None:
    side = 0 if positive else 1
    oracle.counts[0, side] += 1
    for k in range(x.starts[document], x.starts[document + 1]):
        feature = x.columns[k]
        if oracle.slot[feature] == 0:
            oracle.used[0] += 1
            oracle.unasked[0] += 1
            oracle.slot[feature] = oracle.unasked[oracle.unasked[0]] = oracle.used[0]
            oracle.feature[oracle.used[0]] = feature
        oracle.counts[oracle.slot[feature], side] += 1
        if positive:
            oracle.weight[oracle.slot[feature]] += x.values[k]


@part
def ask(oracle: Oracle) -> Indices:
    """Ask about the unasked features of highest gain, then weight in positives, then position."""
    positives, negatives = int(oracle.counts[0, 0]), int(oracle.counts[0, 1])
    table = k_log_k(positives + negatives)
    gains = np.empty((positives + 1, negatives + 1), np.float32)
    for a in range(positives + 1):
        for b in range(negatives + 1):
            gains[a, b] = gain(table, a, b, positives, negatives)

    best = [(np.float32(-1), np.float32(0), 0) for _ in range(oracle.questions)]
    for i in range(1, oracle.unasked[0] + 1):
        slot = oracle.unasked[i]
        merit = gains[oracle.counts[slot, 0], oracle.counts[slot, 1]]
        if merit >= best[-1][0]:
            candidate, place = (merit, oracle.weight[slot], -oracle.feature[slot]), len(best)
            while place > 0 and candidate > best[place - 1]:
                if place < len(best):
                    best[place] = best[place - 1]
                place -= 1
                best[place] = candidate

    asked = np.empty(min(oracle.questions, oracle.unasked[0]), np.int64)
    for i in range(len(asked)):
        asked[i] = -best[i][2]
        oracle.feature[oracle.slot[asked[i]]] = -1
    left = 0
    for i in range(1, oracle.unasked[0] + 1):
        oracle.unasked[left + 1] = oracle.unasked[i]
        left += oracle.feature[oracle.unasked[i]] >= 0
    oracle.unasked[0] = left
    return asked
