"""Scores of labelled and of other documents that can be compared, since both are held out alike."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.task.features import Features, Floats, Indices
from textgauge.bench.task.folds import Hashes, fold_of
from textgauge.bench.task.models.protocol import Classifier
from textgauge.bench.task.task import Task


class Sample(NamedTuple):
    """Documents without their labels."""

    features: Features
    copy_groups: Hashes

    @classmethod
    def of(cls, task: Task) -> "Sample":
        return cls(task.features, task.documents.copy_groups)

    def take(self, positions: Indices) -> "Sample":
        return Sample(self.features.take(positions), self.copy_groups[positions])

    def followed_by(self, other: "Sample") -> "Sample":
        first, second = self.features, other.features
        features = Features(
            sparse.vstack([first.words, second.words], "csr"),
            np.vstack([first.embeddings, second.embeddings]),
            None if first.texts is None else np.concatenate([first.texts, second.texts]),
        )
        return Sample(features, np.concatenate([self.copy_groups, other.copy_groups]))


class Apart(NamedTuple):
    scores: Floats  # by document and class
    classifiers: list[Classifier]  # of each fold

    @property
    def margins(self) -> Floats:
        return self.classifiers[0].margins(self.scores)


def score_apart(
    train: Callable[[Indices], Classifier], labelled: int, documents: Sample, fold_count: int
) -> Apart:
    """Cross-validation in which only the first documents, those `labelled`, are trained on.

    Every document is scored by a classifier that saw no copy of it.
    """
    folds = fold_of(documents.copy_groups, 0) % fold_count
    classifiers = [train(np.flatnonzero(folds[:labelled] != fold)) for fold in range(fold_count)]
    scores = np.zeros((len(folds), classifiers[0].class_count), np.float32)
    for fold, classifier in enumerate(classifiers):
        held_out = np.flatnonzero(folds == fold)
        for rows, found in classifier.scores_in_blocks(documents.features, held_out):
            scores[rows] = found
    return Apart(scores, classifiers)


def evenly(count: int, most: int) -> NDArray[np.intp]:
    """At most so many of the positions up to `count`, spread evenly."""
    return np.arange(min(count, most)) * count // min(count, most)
