"""Bednár's decision tree: scikit-learn's, by entropy, grown until its leaves are pure."""

import numpy as np
import sklearn
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from bench.kernels.rows import Floats, Indices, Rows, Signs
from bench.learners.batches import learn_along
from bench.results import Curve
from bench.splits import Split
from bench.trial import LABEL_CAP, Trial, batch_ends


class Tree:
    def __init__(self, x: Rows, y: Signs) -> None:
        self._x, self._y = x.to_scipy(), y
        self._documents = np.empty(0, np.int64)

    def learn(self, documents: Indices) -> None:
        self._documents = np.concatenate([self._documents, documents])
        x, positive = self._x[self._documents], self._y[self._documents] > 0
        # scikit-learn visits every column at every node, even those that hold nothing.
        self._columns = np.union1d(x.indices, [0])
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            self._tree = tree.fit(x[:, self._columns].tocsc(), positive).tree_
        totals = self._tree.n_node_samples
        self._leaf_scores = leaf_estimate(np.rint(self._tree.value[:, 0, 1] * totals), totals) - 0.5

    def score(self, documents: Indices) -> Floats:
        return self.score_all(self._x)[documents]

    def score_all(self, x: sparse.csr_array) -> Floats:
        """The leaf's estimate, less 0.5."""
        leaves = self._tree.apply(x[:, self._columns])
        return self._leaf_scores[leaves].astype(np.float32)


def leaf_estimate(positives: Floats, total: Indices) -> Floats:
    """(p + 0.5) / (p + n + 1)"""
    return (positives + 0.5) / (total + 1)


def _full_max_f1(split: Split) -> float:
    tree = Tree(split.dataset.x, split.y)
    tree.learn(split.pool)
    return split.judge.max_f1(tree.score_all(split.judge.x.to_scipy()))


def ceiling(trial: Trial) -> float:
    return trial.split.once(_full_max_f1)


def instance_curve(trial: Trial, *, active: bool) -> Curve:
    """Under every protocol the tree asks in Bednár's batches: it has no warm start."""
    sizes, held_out = trial.label_counts(LABEL_CAP), trial.judge.x.to_scipy()
    stops = np.union1d(sizes, batch_ends(sizes[-1])) if active else sizes
    tree = Tree(trial.dataset.x, trial.y)
    steps = learn_along(tree, trial.order, stops, active=active, ties=trial.rng("ties"))
    scores = [tree.score_all(held_out) for size in steps if size in sizes]
    return trial.judge.curve(sizes, np.column_stack(scores))
