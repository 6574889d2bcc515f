"""Which documents of the pool to label next.

Each class asks for the documents that are nearest to gaining or losing it. The classes take turns,
and one with few labels gets more turns. With two classes this is plain margin sampling, as in the
active learning curve. With many, it keeps the frequent classes from filling every batch.
"""

from collections.abc import Iterator

import numpy as np

from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.folds import labelling_order
from textgauge.bench.task.labelling.project import Project

_SCORES_AT_ONCE = 4_000_000
_SPARE_CANDIDATES = 3  # times the batch, since some will turn out to be near copies


def next_batch(project: Project, count: int) -> Indices:
    """Positions in the pool, the most useful first. With nothing to learn from, random ones.

    No two are copies or near copies, of each other or of a labelled document.
    """
    order = _most_useful_first(project, _new_texts(project))
    considered = _SPARE_CANDIDATES * count
    while True:
        batch = _without_near_copies(project, order[:considered])
        if len(batch) >= count or considered >= len(order):
            return batch[:count]
        considered *= 4


def shortlist(on_words: Project, size: int) -> Indices:
    """The part of a large pool that is worth embedding for one batch, as rising positions.

    Half are those that the words leave most in doubt, which brings in the rare classes. The others
    are random, since the embedding has doubts of its own.
    """
    order = _new_texts(on_words)
    random, rest = order[: size // 2], order[size // 2 :]
    if len(order) > size:
        rest = _most_useful_first(on_words, rest)[: size - len(random)]
    return np.sort(np.concatenate([random, rest]))


def blocks_of(project: Project, positions: Indices) -> Iterator[Indices]:
    """A few at a time, so that many classes or wide vectors do not fill the memory."""
    size = max(1, _SCORES_AT_ONCE // max(project.classifier.class_count, 400))
    return (positions[first : first + size] for first in range(0, len(positions), size))


def _new_texts(project: Project) -> Indices:
    """One document for each text that has no label yet, in random order.

    A text that is often repeated comes as early as a random draw of rows would bring it.
    """
    fingerprints = count_terms(project.everything, project.protocol.terms).fingerprints
    labelled, own = np.split(fingerprints, [len(project.labelled)])
    by_text = np.argsort(own, kind="stable")
    # A fold's order would not do: the labels drawn by it would come first in that fold's curve.
    order = by_text[labelling_order(own[by_text], project.protocol.seed, 2**16)]
    order = order[~np.isin(own[order], labelled)]
    return order[np.sort(np.unique(own[order], return_index=True)[1])]


def _most_useful_first(project: Project, positions: Indices) -> Indices:
    if project.task is None or not len(positions):
        return positions
    # In a large pool, a document is offered only to the classes whose boundaries are nearest.
    nearest = min(len(project.task.classes), max(_SCORES_AT_ONCE // len(positions), 3))
    found = [_nearest_classes(project, block, nearest) for block in blocks_of(project, positions)]
    classes, distances = (np.concatenate(parts).ravel() for parts in zip(*found, strict=True))
    by_class = np.lexsort((distances, classes))
    turns = np.empty(len(classes))
    first_of_class = np.searchsorted(classes[by_class], classes[by_class])
    turns[by_class] = 1 + np.arange(len(classes)) - first_of_class
    turns *= np.sqrt(project.task.labels.sum(axis=0))[classes]
    margins, first_turns = (each.reshape(-1, nearest).min(axis=1) for each in (distances, turns))
    return positions[np.lexsort((margins, first_turns))]


def _nearest_classes(project: Project, positions: Indices, count: int) -> tuple[Indices, Floats]:
    """For each document, some classes, and how far it is from gaining or losing each."""
    scores, classifier = project.pool_scores(positions), project.classifier
    if classifier.multi_label:
        distances = np.abs(scores)
    else:
        behind_the_best = scores.max(axis=1, keepdims=True) - scores
        distances = np.maximum(behind_the_best, classifier.margins(scores)[:, None])
    classes = np.argpartition(distances, count - 1, axis=1)[:, :count]
    return classes, np.take_along_axis(distances, classes, axis=1)


def _without_near_copies(project: Project, candidates: Indices) -> Indices:
    if not len(candidates):
        return candidates
    labelled = len(project.labelled)
    rows = np.concatenate([np.arange(labelled), project.pool_rows[candidates]])
    groups = copy_groups(project.everything.take(rows.tolist()), project.protocol.terms)
    firsts = np.sort(np.unique(groups, return_index=True)[1])
    return candidates[firsts[firsts >= labelled] - labelled]
