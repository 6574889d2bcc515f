"""The pairs of classes that are most often taken for each other, and what merging them gives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.statistics.f1 import plain_f1
from textgauge.bench.task.features import Indices
from textgauge.bench.task.held_out import joined_classes, outcomes

MOST_PAIRS = 10
FEWEST_CONFUSIONS = 3
_PAIRS_FOR_THE_MEAN = 300


class Overlap(NamedTuple):
    pair: tuple[int, int]
    mistaken: tuple[Indices, Indices]  # the documents of each class that were taken for the other
    share: float  # of the two classes' documents
    f1_merged: float  # NaN if no other class would be left
    f1_any_merge: float  # the mean over pairs: fewer classes are easier, whichever are merged


def macro_f1(labels: sparse.csr_array, decisions: sparse.csr_array) -> float:
    return float(_class_f1(labels, decisions).mean())


def confused_pairs(
    labels: sparse.csr_array, decisions: sparse.csr_array
) -> tuple[Indices, NDArray]:
    """Rows of two classes, the most confused first, and the share of their documents that are."""
    missed, added = _mistakes(labels, decisions)
    mistakes = missed.T.astype(np.int32) @ added
    confused = sparse.triu(mistakes + mistakes.T, 1, "coo")
    sizes = labels.sum(axis=0)
    shares = confused.data / (sizes[confused.row] + sizes[confused.col])
    order = np.lexsort((confused.col, confused.row, -shares))
    order = order[confused.data[order] >= FEWEST_CONFUSIONS]
    return np.column_stack([confused.row[order], confused.col[order]]), shares[order]


def find_overlaps(labels: sparse.csr_array, decisions: sparse.csr_array) -> list[Overlap]:
    """`decisions` holds held-out decisions. A merge joins those too, and trains nothing again."""
    pairs, shares = (each[:MOST_PAIRS] for each in confused_pairs(labels, decisions))
    if not len(pairs):
        return []
    any_merge = float(f1_after_merging(labels, decisions, _some_pairs(labels.shape[1])).mean())
    merged = f1_after_merging(labels, decisions, pairs)
    missed, added = _mistakes(labels, decisions)

    def taken_for(label: int, other: int) -> Indices:
        return np.intersect1d(missed[:, [label]].indices, added[:, [other]].indices)

    return [
        Overlap((a, b), (taken_for(a, b), taken_for(b, a)), float(share), float(f1), any_merge)
        for (a, b), share, f1 in zip(pairs.tolist(), shares, merged, strict=True)
    ]


def f1_after_merging(
    labels: sparse.csr_array, decisions: sparse.csr_array, pairs: Indices
) -> NDArray:
    """The macro F1 with each of these pairs of classes as one."""
    classes = labels.shape[1]
    if classes < 3:
        return np.full(len(pairs), np.nan)
    indices = pairs.ravel(), np.repeat(np.arange(len(pairs)), 2)
    joining = sparse.csr_array((np.ones(pairs.size, np.bool_), indices), (classes, len(pairs)))
    apart = _class_f1(labels, decisions)
    together = _class_f1(labels @ joining, joined_classes(decisions, joining))
    return (apart.sum() - apart[pairs].sum(axis=1) + together) / (classes - 1)


def _mistakes(labels: sparse.csr_array, decisions: sparse.csr_array) -> list[sparse.csc_array]:
    """The labels that were missed, and those that were added, in most of the repeats."""
    chosen = decisions > 0.5
    return [(labels > chosen).tocsc(), (chosen > labels).tocsc()]


def _class_f1(labels: sparse.csr_array, decisions: sparse.csr_array) -> NDArray:
    return plain_f1(*(each.sum(axis=0) for each in outcomes(labels, decisions)))


def _some_pairs(classes: int) -> Indices:
    """All pairs, or a fixed random sample of them."""
    if classes * (classes - 1) // 2 <= _PAIRS_FOR_THE_MEAN:
        return np.column_stack(np.triu_indices(classes, 1))
    first, step = np.random.default_rng(0).integers([0, 1], classes, (_PAIRS_FOR_THE_MEAN, 2)).T
    return np.column_stack([first, (first + step) % classes])
