"""How far to trust the embedding against the words, judged on the training labels alone.

An English model reads Chinese badly, and some tasks turn on single words. No fixed share suits
these as well as intents, where the embedding does most of the work.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from textgauge.bench.task.features import Features

SHARES = (0.01, 0.04, 0.12, 0.25, 0.45, 0.7)
JUDGED_ON = 512  # documents at most, since the cost is cubic
_RIDGE = 0.5
_CAUTION = 0.5  # standard errors by which a share of 1 would have to beat the words
_TIE = 0.1  # standard errors within which shares are about equally good


def best_share(x: Features, labels: NDArray[np.bool_]) -> float:
    """The embedding's share of the kernel under which ridge regression predicts the labels best.

    Ridge stands in for the SVM because its leave-one-out predictions have a closed form. Shares
    that nearly tie are averaged, so that one document more or less cannot make the share jump.
    """
    from scipy.linalg.lapack import spotrf, strtri  # slow to import, and words do not need them

    words = x.words[:, :-1]
    word_kernel, embedding_kernel = (words @ words.T).toarray(), x.embeddings @ x.embeddings.T
    y = (labels - labels.mean(axis=0)).astype(np.float32)[:, labels.any(axis=0)]
    ridge = _RIDGE * np.eye(len(y), dtype=np.float32)

    def merit(share: float) -> float:
        kernel = (1 - share) * word_kernel + share * embedding_kernel + ridge
        factor = spotrf(kernel.T, lower=True, overwrite_a=True)[0]
        root = strtri(factor, lower=True, overwrite_c=True)[0]  # rootᵀ root = kernel⁻¹
        predicted = y - root.T @ (root @ y) / np.einsum("ij,ij->j", root, root)[:, None]
        correlation = np.vdot(predicted, y) / (np.linalg.norm(predicted) * np.linalg.norm(y) + 1e-9)
        return correlation * np.sqrt(y.size) - _CAUTION * share  # in standard errors

    return float(softmax([merit(share) / _TIE for share in SHARES]) @ SHARES)


def share_with_more_labels(share: float, labels: int) -> float:
    """Words go on improving after an embedding has levelled off, so its odds fall as 1/√labels."""
    odds = share / (1 - share) * min(1.0, JUDGED_ON / labels) ** 0.5
    return odds / (1 + odds)
