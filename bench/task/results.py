"""What scoring the whole task yields. These are the stored facts; `scores.py` derives the rest."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # `--help` needs the names below, and must not wait for NumPy
    import numpy as np
    from numpy.typing import NDArray

RANDOM, ACTIVE = "random", "active"
RANK = "rank"  # the random curve's point at 1,000 labels, which is stored ahead of that curve
OFFICIAL = "official"  # one point: trained on the corpus's own training part, judged on its test
ALL_LABELS = 0  # as a number of labels to train on: the fold's whole pool


def in_rising_order(labels: int) -> tuple[bool, int]:
    """A sort key for numbers of labels."""
    return labels == ALL_LABELS, labels


class TaskKey(NamedTuple):
    """A run's coordinates within one corpus and protocol."""

    group: str  # "" in a corpus without groups
    model: str
    embedding: str  # the embedding model's name and revision; "" for words alone
    selection: str
    version: int
    fingerprint: str = ""  # of what else the model rests on, such as given predictions


@dataclass(frozen=True, eq=False)
class TaskRun:
    """One learning curve of one classifier over all classes, on every fold."""

    key: TaskKey
    documents: int  # that took part: with embeddings, only those that were embedded
    multi_label: bool
    classes: tuple[str, ...]
    class_sizes: NDArray[np.int32]  # documents
    left_out: tuple[str, ...]  # classes with too few distinct documents
    sizes: NDArray[np.int32]  # labels at each point; the random curve ends with the whole pool
    # Counts on held-out documents, by point, fold and class. Some points of a small corpus add up
    # several repeats, in each of which every document is judged once.
    true_positives: NDArray[np.int32]
    false_positives: NDArray[np.int32]
    false_negatives: NDArray[np.int32]
    squared_error: NDArray[np.float64]  # of the held-out scores at each point; guessing gives 1
    # At the last point, each class's most frequent mistakes: rows of (class, taken for, times).
    confusions: NDArray[np.int32]
