"""Embeddings made ready for a linear classifier."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_NEGLIGIBLE = 1e-6  # a variance, as a share of the largest, that is only rounding


@dataclass(frozen=True, eq=False)
class PrincipalAxes:
    """Centres vectors and gives them a mean square length of 1, so every model's weigh the same.

    Turning them to their principal axes changes no score, and lets the solver finish sooner.
    """

    centre: NDArray[np.float32]
    axes: NDArray[np.float32]  # dimensions by axes
    spread: np.float32

    @classmethod
    def fit(cls, vectors: NDArray) -> "PrincipalAxes":
        centred = _unit_length(vectors)
        centred -= (centre := centred.mean(axis=0))
        if centred.shape[1] <= len(centred):
            variances, axes = np.linalg.eigh(centred.T @ centred)
        else:  # few documents span few axes, which their own products give sooner
            variances, mixtures = np.linalg.eigh(centred @ centred.T)
            real = variances > _NEGLIGIBLE * variances.max()
            axes = centred.T @ (mixtures / np.sqrt(np.where(real, variances, np.inf)))
        return cls(centre, axes, np.float32(np.sqrt(max(variances.sum() / len(centred), 1e-6))))

    def transform(self, vectors: NDArray) -> NDArray[np.float32]:
        centred = _unit_length(vectors)
        centred -= self.centre
        return centred @ self.axes / self.spread


def _unit_length(vectors: NDArray) -> NDArray[np.float32]:
    copy = vectors.astype(np.float32)
    copy /= np.maximum(np.linalg.norm(copy, axis=1, keepdims=True), 1e-20)
    return copy
