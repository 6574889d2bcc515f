"""Further scores for each document, from two models that can leave it out without refitting."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.documents import Documents
from textgauge.bench.task.features import Floats, Indices

# A model gives the leave-one-out scores of all its texts for some columns of their labels.
Model = Callable[[Floats], Floats]

SMOOTHING = 0.1  # of naive Bayes's counts
RIDGE, SHARPNESS = 0.5, 1.5  # the kernel is exp(SHARPNESS · (cosine − 1))
_FEWEST_LANDMARKS, _MOST_LANDMARKS, _KERNEL_CELLS = 512, 2048, 100_000_000
_CELLS_AT_ONCE = 8_000_000


class Texts(NamedTuple):
    """Copies count as one text. Of near copies, only their leader is learnt from.

    So leaving one leader out leaves out all that could vouch for a document.
    """

    first: Indices  # one document for each text
    of_document: Indices
    leaders: Indices  # of each text: the first of its near copies, which is mostly itself

    @classmethod
    def of(cls, documents: Documents) -> "Texts":
        _, first, text = np.unique(documents.fingerprints, return_index=True, return_inverse=True)
        groups = documents.copy_groups[first]
        _, leaders, group = np.unique(groups, return_index=True, return_inverse=True)
        return cls(first, text, leaders[group])


def leave_one_out_scores(
    model: Model, texts: Texts, labels: sparse.csr_array, candidates: NDArray[np.int32]
) -> Floats:
    """The model's scores of each document's candidates. A text's label is its near copies' mean."""
    copy_of, leader = texts.of_document, texts.leaders[texts.of_document]
    weights = (1 / np.bincount(leader)[leader]).astype(np.float32)
    means = sparse.csr_array((weights, (leader, np.arange(len(leader))))) @ labels
    targets = means[texts.leaders].tocsc()
    found = np.empty(candidates.shape, np.float32)
    step = min(max(_CELLS_AT_ONCE // len(texts.first), 1), 64)
    for first in range(0, labels.shape[1], step):
        scores = model(targets[:, first : first + step].toarray(order="C"))
        rows, columns = np.nonzero((candidates >= first) & (candidates < first + step))
        found[rows, columns] = scores[copy_of[rows], candidates[rows, columns] - first]
    return found


def naive_bayes(x: sparse.csr_array, leaders: Indices, *, against_the_rest: bool) -> Model:
    """Multinomial naive Bayes: a text's log likelihood in a class, less that in the whole corpus.

    Where labels are not exclusive, it is set `against_the_rest` of the corpus instead.
    """
    lengths, pseudo_total = x.sum(axis=1), np.float32(SMOOTHING * max(x.shape[1], 1))
    is_leader = leaders == np.arange(len(leaders))
    # For each of a text's terms, its weight in the leader.
    in_leader, of_follower = x.copy(), np.repeat(~is_leader, np.diff(x.indptr))
    if of_follower.any():
        in_leader.data[of_follower] = x[
            np.repeat(leaders, np.diff(x.indptr))[of_follower], x.indices[of_follower]
        ]

    def likelihoods(y: Floats) -> Floats:
        learnt = y * is_leader[:, None]
        counts, totals = x.T @ learnt, lengths @ learnt
        sums = x @ np.log(counts + np.float32(SMOOTHING))
        for column in range(y.shape[1]):  # a class's own texts must not count themselves
            members = np.flatnonzero(y[:, column])
            own = x[members]
            shares = np.repeat(y[members, column], np.diff(own.indptr))
            others = np.maximum(counts[own.indices, column] - shares * in_leader[members].data, 0)
            own.data *= np.log(others + np.float32(SMOOTHING))
            sums[members, column] = own.sum(axis=1)
        other_totals = np.maximum(totals - y * lengths[leaders, None], 0)
        return sums - lengths[:, None] * np.log(other_totals + pseudo_total)

    if against_the_rest:
        return lambda y: likelihoods(y) - likelihoods(np.maximum(1 - y, 0))
    anywhere = likelihoods(np.ones((x.shape[0], 1), np.float32))
    return lambda y: likelihoods(y) - anywhere


def kernel_ridge(vectors: Floats, leaders: Indices) -> Model:
    """Ridge regression under a Gaussian kernel, which can follow classes of any shape.

    The kernel is taken through the first vectors, as landmarks (Nyström's method), so time and
    memory grow only in step with the texts. They must come in random order.
    """
    landmarks = min(max(_KERNEL_CELLS // len(vectors), _FEWEST_LANDMARKS), _MOST_LANDMARKS)
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-9))
    x = unit @ unit[:landmarks].T
    x -= 1
    x *= SHARPNESS
    np.exp(x, out=x)
    _whiten(x, x[:landmarks], 1e-3)
    is_leader = leaders == np.arange(len(leaders))
    followers = np.flatnonzero(~is_leader)
    _whiten(x, x.T @ x - x[followers].T @ x[followers], RIDGE)
    # Now x xᵀ is the hat matrix, so these are a leader's say in its own score and in the text's.
    own_say = np.minimum(np.einsum("ij,ij->i", x, x), np.float32(0.99))[leaders, None]
    say = own_say.copy()
    say[followers, 0] = np.einsum("ij,ij->i", x[followers], x[leaders[followers]])

    def scores(y: Floats) -> Floats:
        centred = y - y[is_leader].mean(axis=0)
        fitted = x @ (x.T @ (centred * is_leader[:, None]))
        return fitted - say * (centred - fitted[leaders]) / (1 - own_say)

    return scores


def _whiten(x: Floats, square: Floats, ridge: float) -> None:
    """In place, x becomes x L⁻ᵀ, where L Lᵀ = square + ridge · I."""
    from scipy.linalg import cholesky, solve_triangular  # slow to import, and words do without

    ridged = square.T.astype(np.float64)  # by columns, which LAPACK takes without a copy
    ridged[np.diag_indices_from(ridged)] += ridge
    factor = cholesky(ridged, lower=True, overwrite_a=True, check_finite=False).astype(np.float32)
    x[:] = solve_triangular(factor, x.T, lower=True, overwrite_b=True, check_finite=False).T
