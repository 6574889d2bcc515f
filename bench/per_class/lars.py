"""Features in the order in which they enter the L1 path of the squared-hinge SVM.

Unlike information gain, this order passes over a feature that repeats what earlier ones say.
"""

import numpy as np
from scipy import sparse

from textgauge.bench.kernels.rows import Indices, Rows, Signs
from textgauge.bench.per_class.kernels.l1_path import entry_points
from textgauge.bench.per_class.splits import Split

FEATURE_CAP = 1024
GRID_RATIO = 0.9
MAX_ROUNDS = 20  # at each grid point


def training_entries(split: Split) -> Indices:
    order, converged = lars_order(split.dataset.x.to_scipy()[split.pool], split.y[split.pool])
    split.note_solver("the L1 path", converged)
    return order


def lars_order(x: sparse.csr_array, y: Signs) -> tuple[Indices, bool]:
    """Features by entry, and whether the solver converged.

    Those still outside at the end follow by gradient, and copies come last.
    """
    signed = sparse.hstack([x, sparse.csr_array(np.ones((len(y), 1), np.float32))], "csr")
    signed.data *= np.repeat(y, np.diff(signed.indptr))
    postings = signed.T.tocsr()
    # Any mix of equal columns is a solution, so only the first of them may enter.
    sketch = (postings @ np.random.default_rng(0).random(len(y)))[:-1]
    copy = np.ones(len(sketch), np.bool_)
    copy[np.unique(sketch, return_index=True)[1]] = False
    room = Rows.blank(signed.shape[1], signed.nnz, len(y))
    entries, pulls, converged = entry_points(
        Rows.of(signed),
        Rows.of(postings),
        room,
        np.flatnonzero(~copy),
        FEATURE_CAP,
        GRID_RATIO,
        MAX_ROUNDS,
    )
    return np.lexsort((-np.abs(pulls), entries, copy)), converged
