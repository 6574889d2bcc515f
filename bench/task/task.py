"""A task: the documents of one corpus or group, with all their classes, under one model."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from textgauge.bench.corpora.documents import Documents
from textgauge.bench.task import folds
from textgauge.bench.task.features import Features, Indices
from textgauge.bench.task.models import Model
from textgauge.bench.task.models.protocol import Classifier, Learner
from textgauge.bench.task.models.solver import CLASSES_AT_ONCE
from textgauge.bench.task.scores import DIFFICULTY_LABELS

MIN_DISTINCT = 3  # documents that a class needs, where near copies count as one
_STRAY_SHARE = 0.01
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
    model: Model
    # What each mistyped label means. `labels` has the meaning, and `documents` what was typed.
    mistyped: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.documents)

    def take(self, positions: Indices) -> "Task":
        """Of these documents alone, whose positions must rise. It keeps all the classes."""
        documents, features = self.documents.take(positions), self.features.take(positions)
        return replace(self, documents=documents, features=features, labels=self.labels[positions])

    def learner(self) -> Learner:
        return self.model.learner(self.classes, self.multi_label)

    def train(self, rows: Indices, learner: Learner | None = None) -> Classifier:
        """The model is handed these documents and their labels, and no others.

        One `learner` for all the points of a curve may carry work over from each to the next.
        """
        documents, labels = self.features.take(rows), self.labels[rows]
        may_give_the_rank = len(rows) in self._rank_sizes or not self.ranks_early
        if self.model.uncompiled and may_give_the_rank:
            learner = self.model.uncompiled(self.classes, self.multi_label)
        return Classifier.train(learner or self.learner(), documents, labels, self.multi_label)

    @cached_property
    def repeats(self) -> list[Indices]:
        """Each document's fold, in each repeat. Every repeat fills the same folds as the first."""
        count = max((n for n in REPEATS if n * len(self) <= MOST_DECISIONS), default=1)
        repeats = [folds.fold_of(self.documents.copy_groups, self.seed, n) for n in range(count)]
        return [
            repeat for repeat in repeats if np.array_equal(np.unique(repeat), np.unique(repeats[0]))
        ]

    @cached_property
    def fold_numbers(self) -> list[int]:
        return np.unique(self.repeats[0]).tolist()

    @property
    def mean_pool(self) -> int:
        return round(len(self) * (1 - 1 / len(self.fold_numbers)))

    @property
    def ranks_early(self) -> bool:
        """Whether one point of the curve gives the difficulty. Else it takes the whole curve."""
        return self.mean_pool > DIFFICULTY_LABELS

    @cached_property
    def _rank_sizes(self) -> set[int]:
        """The labels at that point. A fold's pool may be smaller than the mean, and fall short."""
        pools = (len(self) - held_out for each in self.repeats for held_out in np.bincount(each))
        return {min(int(pool), DIFFICULTY_LABELS) for pool in pools}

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
    are_small = all(_products_per_pass(task) < _WORTH_THREADS for task in tasks)
    return 1 if are_small else jobs


def _products_per_pass(task: Task) -> int:
    cells = task.features.words.nnz + task.features.embeddings.size
    return cells * min(len(task.classes), CLASSES_AT_ONCE)


def make_task(
    documents: Documents,
    model: Model,
    features_of: Callable[[Indices], Features],
    seed: int = 0,
    mistyped: Mapping[str, str] | None = None,
    min_distinct: int = MIN_DISTINCT,
) -> Task | None:
    """`features_of` is given the positions that are kept. None if there is nothing to tell apart.

    In a single-label corpus, the documents of a class that is left out go with it.
    """
    mistyped = mistyped or {}
    meant = [{mistyped.get(label, label) for label in labels} for labels in documents.labels]
    names = sorted(set().union(*meant))
    labels = label_matrix(meant, names)
    has_none = np.diff(labels.indptr) == 0
    enough = distinct_documents(labels, documents) >= min_distinct
    labels = labels[:, np.flatnonzero(enough)]
    label_counts = np.diff(labels.indptr)
    multi_label = not are_strays(int((has_none | (label_counts > 1)).sum()), len(documents))
    kept = np.flatnonzero(multi_label | (label_counts == 1))
    documents, labels = documents.take(kept), labels[kept]
    everyone_has_all = labels.nnz == labels.shape[0] * labels.shape[1]
    if everyone_has_all or len(set(folds.fold_of(documents.copy_groups, seed))) < 2:
        return None
    classes, left_out = (
        tuple(name for name, counts in zip(names, enough, strict=True) if counts == wanted)
        for wanted in (True, False)
    )
    features = features_of(kept)
    return Task(documents, features, labels, classes, left_out, multi_label, seed, model, mistyped)


def are_strays(without_one_label: int, documents: int) -> bool:
    """Whether the documents with several labels, or none, are too few to make a task multi-label.

    That would change how every document is decided, and what guessing achieves.
    """
    return without_one_label < MIN_DISTINCT and without_one_label <= _STRAY_SHARE * documents


def label_matrix(labels: Sequence[Collection[str]], names: Sequence[str]) -> sparse.csr_array:
    column = {name: number for number, name in enumerate(names)}
    rows = [sorted(column[label] for label in own) for own in labels]
    columns = np.array([number for row in rows for number in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    flags = np.ones(len(columns), np.bool_)
    return sparse.csr_array((flags, columns, starts), shape=(len(rows), len(names)))


def distinct_documents(labels: sparse.csr_array, documents: Documents) -> Indices:
    text = np.unique(documents.copy_groups, return_inverse=True)[1]
    pairs = np.unique(np.repeat(text, np.diff(labels.indptr)) * labels.shape[1] + labels.indices)
    return np.bincount(pairs % max(labels.shape[1], 1), minlength=labels.shape[1])
