"""Bednár's decision tree as a learner, its ceiling, and its instance curves."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.kernels.rows import Floats, Indices, Rows, Signs
from textgauge.bench.per_class.dataset import Dataset
from textgauge.bench.per_class.kernels.narrowing import ranks_of
from textgauge.bench.per_class.kernels.tree import Entries, as_entries, grow_tree
from textgauge.bench.per_class.learners.batches import learn_along
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.splits import Split
from textgauge.bench.per_class.trial import LABEL_CAP, Trial, batch_ends


class SortedValues(NamedTuple):
    """A matrix's values by feature, and then falling. Negative ones are features of their own."""

    postings: Rows  # a row for each feature
    entries: list[Entries]  # of each document

    @classmethod
    def of(cls, x: sparse.csr_array) -> "SortedValues":
        if np.any(x.data < 0):
            x = sparse.hstack([x.maximum(0), (-x).maximum(0)], "csr")
        order = np.argsort((x.indices.astype(np.int64) << 32) - x.data.view(np.int32))
        documents = np.repeat(np.arange(x.shape[0], dtype=np.uint32), np.diff(x.indptr))
        starts = np.searchsorted(x.indices[order], np.arange(x.shape[1] + 1)).astype(np.uint64)
        postings = Rows(starts, documents[order], x.data[order], x.shape[0])
        return cls(postings, np.split(as_entries(x.indices, ranks_of(order)), x.indptr[1:-1]))


class Tree:
    """A document's score is its leaf's estimate (p + 0.5) / (p + n + 1), less 0.5."""

    def __init__(self, values: SortedValues, y: Signs, ties: np.random.Generator) -> None:
        self._values, self._y, self._ties = values, y, ties
        self._known, self._entries = np.zeros_like(y), np.empty(0, np.int64)

    def learn(self, documents: Indices) -> None:
        postings, entries = self._values
        self._known[documents] = self._y[documents]
        new = np.sort(np.concatenate([entries[d] | (self._y[d] > 0) for d in documents.tolist()]))
        self._entries = np.sort(np.concatenate([self._entries, new]), kind="stable")  # a merge
        # With few labels most features tie, and the order of terms would favour "a" and "about".
        seed = np.uint64(self._ties.bit_generator.random_raw())
        self._leaf, counts = grow_tree(postings, self._entries.copy(), self._known, seed)
        p, n = counts.T
        self._leaf_scores = ((p - n) / (2 * (p + n + 1))).astype(np.float32)

    def score(self, documents: Indices) -> Floats:
        return self._leaf_scores[self._leaf[documents]]


def _sorted_values(dataset: Dataset) -> SortedValues:
    return dataset.once(SortedValues, lambda: SortedValues.of(dataset.x.to_scipy()))


def _full_max_f1(split: Split) -> float:
    tree = Tree(_sorted_values(split.dataset), split.y, np.random.default_rng(split.seed))
    tree.learn(split.pool)
    return split.judge.max_f1(tree.score(split.judge.documents))


def ceiling(trial: Trial) -> float:
    return trial.split.once(_full_max_f1)


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    """Under every protocol the tree asks in Bednár's batches: it has no warm start."""
    sizes = trial.label_counts(LABEL_CAP)
    stops = np.union1d(sizes, batch_ends(sizes[-1])) if active else sizes
    tree = Tree(_sorted_values(trial.dataset), trial.y, trial.rng("splits"))
    steps = learn_along(tree, trial.order, stops, active=active, ties=trial.rng("queries"))
    scores = [tree.score(trial.judge.documents) for size in steps if size in sizes]
    return trial.judge.curve(sizes, np.column_stack(scores))
