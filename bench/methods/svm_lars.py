"""An SVM on the features that first enter the L1 path of the squared-hinge SVM.

Unlike information gain, this order passes over a feature that repeats what earlier ones say.
"""

import numpy as np
from scipy import sparse

from textgauge.bench.kernels.l1_path import entry_points
from textgauge.bench.kernels.rows import Floats, Indices, Rows, Signs
from textgauge.bench.learners import svm
from textgauge.bench.learners.features import feature_curve
from textgauge.bench.study.results import Outcome
from textgauge.bench.study.splits import Split
from textgauge.bench.study.trial import Trial, doublings

FEATURE_CAP = 1024
GRID_RATIO = 0.9


def run(trial: Trial) -> Outcome:
    order, y = trial.split.once(_training_order), trial.y[trial.order]

    def fit(x: Rows) -> Floats:
        learner = svm.Svm(x, y)
        learner.learn(np.arange(len(y)))
        return (learner.alpha * y).astype(np.float32)

    curve = feature_curve(trial, order, doublings(min(len(order), FEATURE_CAP)), fit, 1.0)
    return Outcome({"svm-lars": curve}, svm.ceiling(trial))


def _training_order(split: Split) -> Indices:
    return lars_order(split.dataset.x.to_scipy()[split.pool], split.y[split.pool])


def lars_order(x: sparse.csr_array, y: Signs) -> Indices:
    """Features by entry. Those still outside at the end follow by gradient, and copies last."""
    signed = sparse.hstack([x, sparse.csr_array(np.ones((len(y), 1), np.float32))], "csr")
    signed.data *= np.repeat(y, np.diff(signed.indptr))
    postings = signed.T.tocsr()
    # Any mix of equal columns is a solution, so only the first of them may enter.
    sketch = (postings @ np.random.default_rng(0).random(len(y)))[:-1]
    copy = np.ones(len(sketch), np.bool_)
    copy[np.unique(sketch, return_index=True)[1]] = False
    room = Rows.blank(signed.shape[1], signed.nnz, len(y))
    entries, pulls = entry_points(
        Rows.of(signed), Rows.of(postings), room, np.flatnonzero(~copy), FEATURE_CAP, GRID_RATIO
    )
    return np.lexsort((-np.abs(pulls), entries, copy))
