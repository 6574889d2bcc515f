"""A task: the documents of one corpus or group, with all their classes, under one model."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.corpora.documents import Documents
from textgauge.bench.task import folds
from textgauge.bench.task.features import Features, Indices
from textgauge.bench.task.learner import Learner

MIN_DISTINCT = 3  # documents that a class needs
# Among few documents, one changed decision would show in F1. So a small corpus is cross-validated
# several times: as often as it can be without judging more than so many documents in all.
REPEATS, MOST_DECISIONS = (2, 4, 8), 5000
# Below this many products in one pass of the solver, threads mostly wait for Python's lock, and
# two of them take up to half as long again as one.
_WORTH_THREADS = 300_000


@dataclass(frozen=True, eq=False)
class Task:
    documents: Documents
    features: Features
    labels: sparse.csr_array  # documents by classes, True where a document has the class
    classes: tuple[str, ...]
    left_out: tuple[str, ...]  # classes with too few distinct documents
    multi_label: bool  # some document has several labels, or none
    seed: int

    def __len__(self) -> int:
        return len(self.documents)

    def learner(self) -> Learner:
        return Learner(self.features, self.labels, self.multi_label)

    @cached_property
    def repeats(self) -> list[Indices]:
        """Each document's fold, in each repeat. Every repeat fills the same folds as the first."""
        count = max((n for n in REPEATS if n * len(self) <= MOST_DECISIONS), default=1)
        repeats = [folds.fold_of(self.documents.fingerprints, self.seed, n) for n in range(count)]
        return [
            repeat for repeat in repeats if np.array_equal(np.unique(repeat), np.unique(repeats[0]))
        ]

    @property
    def fold_numbers(self) -> list[int]:
        return np.unique(self.repeats[0]).tolist()

    def split(self, fold: int, repeat: int = 0) -> tuple[Indices, Indices]:
        """The fold's pool, in the order of labelling, and its held-out documents."""
        held_out = self.repeats[repeat] == fold
        order = self.order(fold + repeat * folds.FOLDS)
        return order[~held_out[order]], np.flatnonzero(held_out)

    def order(self, number: int = 0) -> Indices:
        """All documents in a random order, another for each `number`."""
        return folds.labelling_order(self.documents.fingerprints, self.seed, number)


def useful_jobs(tasks: Iterable[Task], jobs: int | None) -> int | None:
    """The threads on which to train these tasks' folds: one, if all the tasks are small."""
    are_small = all(task.learner().products_per_pass() < _WORTH_THREADS for task in tasks)
    return 1 if are_small else jobs


def make_task(
    documents: Documents, words: sparse.csr_array | None, vectors: NDArray | None, seed: int = 0
) -> Task | None:
    """`words` and `vectors` have a row for each document. None if there is nothing to tell apart.

    In a single-label corpus, the documents of a class that is left out go with it.
    """
    names = sorted({label for labels in documents.labels for label in labels})
    labels = _label_matrix(documents, names)
    multi_label = bool((np.diff(labels.indptr) != 1).any())
    enough = _distinct_documents(labels, documents) >= MIN_DISTINCT
    labels = labels[:, np.flatnonzero(enough)]
    kept = np.flatnonzero(multi_label | (np.diff(labels.indptr) > 0))
    documents, labels = documents.take(kept), labels[kept]
    everyone_has_all = labels.nnz == labels.shape[0] * labels.shape[1]
    if everyone_has_all or len(set(folds.fold_of(documents.fingerprints, seed))) < 2:
        return None
    features = Features.of(*(None if block is None else block[kept] for block in (words, vectors)))
    classes, left_out = (
        tuple(name for name, counts in zip(names, enough, strict=True) if counts == wanted)
        for wanted in (True, False)
    )
    return Task(documents, features, labels, classes, left_out, multi_label, seed)


def _label_matrix(documents: Documents, names: list[str]) -> sparse.csr_array:
    column = {name: number for number, name in enumerate(names)}
    rows = [sorted({column[label] for label in labels}) for labels in documents.labels]
    columns = np.array([number for row in rows for number in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    flags = np.ones(len(columns), np.bool_)
    return sparse.csr_array((flags, columns, starts), shape=(len(rows), len(names)))


def _distinct_documents(labels: sparse.csr_array, documents: Documents) -> Indices:
    text = np.unique(documents.fingerprints, return_inverse=True)[1]
    pairs = np.unique(np.repeat(text, np.diff(labels.indptr)) * labels.shape[1] + labels.indices)
    return np.bincount(pairs % max(labels.shape[1], 1), minlength=labels.shape[1])
