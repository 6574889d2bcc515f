"""Bednár's decision tree as a learner, its ceiling, and its instance curves."""

import numpy as np
from scipy import sparse

from textgauge.bench.kernels.rows import Floats, Indices, Rows, Signs
from textgauge.bench.per_class.kernels.tree import ENTRY, grow_tree
from textgauge.bench.per_class.learners.batches import learn_along
from textgauge.bench.per_class.results import Curve
from textgauge.bench.per_class.splits import Split
from textgauge.bench.per_class.trial import LABEL_CAP, Trial, batch_ends


class Tree:
    """A document's score is its leaf's estimate (p + 0.5) / (p + n + 1), less 0.5."""

    def __init__(self, postings: Rows, y: Signs, ties: np.random.Generator) -> None:
        self._postings, self._y, self._ties = postings, y, ties
        self._known = np.zeros_like(y)
        self._room = np.empty(2 * len(postings.values) + 1, ENTRY)

    def learn(self, documents: Indices) -> None:
        self._known[documents] = self._y[documents]
        # With few labels most features tie, and the order of terms would favour "a" and "about".
        priority = self._ties.random(len(self._postings.starts) - 1, np.float32)
        self._leaf, counts = grow_tree(self._postings, self._known, priority, self._room)
        p, n = counts.T
        self._leaf_scores = ((p - n) / (2 * (p + n + 1))).astype(np.float32)

    def score(self, documents: Indices) -> Floats:
        return self._leaf_scores[self._leaf[documents]]


def sorted_postings(x: sparse.csr_array) -> Rows:
    """A row for each feature, by falling value. Negative values become features of their own."""
    postings = x.T.tocsr()
    if np.any(postings.data < 0):
        postings = sparse.vstack([postings.maximum(0), (-postings).maximum(0)], "csr")
    feature = np.repeat(np.arange(postings.shape[0]), np.diff(postings.indptr))
    order = np.argsort((feature << 32) - postings.data.view(np.int32))
    postings.indices, postings.data = postings.indices[order], postings.data[order]
    return Rows.of(postings)


def _postings(split: Split) -> Rows:
    return sorted_postings(split.dataset.x.to_scipy())


def _full_max_f1(split: Split) -> float:
    tree = Tree(split.once(_postings), split.y, np.random.default_rng(split.seed))
    tree.learn(split.pool)
    return split.judge.max_f1(tree.score(split.judge.documents))


def ceiling(trial: Trial) -> float:
    return trial.split.once(_full_max_f1)


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    """Under every protocol the tree asks in Bednár's batches: it has no warm start."""
    sizes = trial.label_counts(LABEL_CAP)
    stops = np.union1d(sizes, batch_ends(sizes[-1])) if active else sizes
    tree = Tree(trial.split.once(_postings), trial.y, trial.rng("splits"))
    steps = learn_along(tree, trial.order, stops, active=active, ties=trial.rng("queries"))
    scores = [tree.score(trial.judge.documents) for size in steps if size in sizes]
    return trial.judge.curve(sizes, np.column_stack(scores))
