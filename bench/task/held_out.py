"""What a model says of each document when it was trained without that one and its copies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.models.protocol import Flags

_CELLS = 6_000_000  # documents times candidates, which bounds the check's memory
_FEWEST_CANDIDATES = 16


class HeldOutScores(NamedTuple):
    """A document's candidates are its own classes, then the others from the best score down."""

    documents: Indices
    candidates: NDArray[np.int32]  # classes, by document
    scores: Floats  # of the candidates, in the first repeat of the cross-validation
    # Documents by classes: the share of the repeats in which the model chose the class. F1 from
    # these is that of the learning curve.
    decisions: sparse.csr_array

    @classmethod
    def of(
        cls, labels: sparse.csr_array, rows: Indices, scores: Floats, chosen: Flags
    ) -> "HeldOutScores":
        """From any model's scores and decisions, by class, for these rows of the labels."""
        ranking = np.argsort(np.where(labels[rows].toarray(), -np.inf, -scores), kind="stable")
        candidates = ranking[:, candidate_ranks(labels)[0]].astype(np.int32)
        decisions = sparse.csr_array(chosen, dtype=np.float64)
        return cls(rows, candidates, np.take_along_axis(scores, candidates, 1), decisions)

    @classmethod
    def joined(cls, parts: Sequence["HeldOutScores"]) -> "HeldOutScores":
        """Of different documents, as one and in their order."""
        documents, candidates, scores, chosen = zip(*parts, strict=True)
        order = np.argsort(np.concatenate(documents))
        arrays = [np.concatenate(pieces)[order] for pieces in (documents, candidates, scores)]
        return cls(arrays[0], arrays[1], arrays[2], sparse.vstack(chosen, "csr")[order])

    @classmethod
    def pooled(cls, repeats: Sequence["HeldOutScores"]) -> "HeldOutScores":
        """Of the same documents, in several repeats of the cross-validation."""
        total = sum((repeat.decisions for repeat in repeats[1:]), repeats[0].decisions)
        return repeats[0]._replace(decisions=total / len(repeats))


def outcomes(labels: sparse.csr_array, decisions: sparse.csr_array) -> tuple[sparse.csr_array, ...]:
    """Hits and errors, by document and class, from the decisions in `HeldOutScores.decisions`."""
    truth = labels.astype(np.float64)
    return truth * decisions, abs(truth - decisions)


def joined_classes(decisions: sparse.csr_array, joining: sparse.csr_array) -> sparse.csr_array:
    """The decisions for merged classes. Choosing two of their parts is choosing them once."""
    return (decisions @ joining).minimum(1)


def candidate_ranks(labels: sparse.csr_array) -> tuple[Indices, Floats]:
    """The ranks in a document's ranking that are weighed, and how many classes each stands for.

    That is every class, unless there are millions of scores. Then it is the best classes and an
    even sample of the rest.
    """
    documents, classes = labels.shape
    most_labels = int(np.diff(labels.indptr).max())
    width = max(_CELLS // documents, _FEWEST_CANDIDATES + 2 * most_labels)
    if classes <= width:
        return np.arange(classes), np.ones(classes, np.float32)
    sampled = width // 4
    best = width - sampled
    edges = np.concatenate([np.arange(best), np.linspace(best, classes, sampled + 1).round()])
    return ((edges[:-1] + edges[1:]) // 2).astype(np.intp), np.diff(edges).astype(np.float32)
