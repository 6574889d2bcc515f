"""Which documents of the pool to label next.

Those that are nearest to getting other labels, as in the active learning curve. On the shipped
corpora, favouring small classes or spreading a batch over the embedding gained nothing more.
"""

from collections.abc import Iterator

import numpy as np

from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import labelling_order
from textgauge.bench.task.labelling.project import Project

_SCORES_AT_ONCE = 4_000_000
_SPARE_CANDIDATES = 3  # times the batch, since some will turn out to be near copies


def next_batch(project: Project, count: int) -> Indices:
    """Positions in the pool, the most useful first. With nothing to learn from, random ones.

    No two are copies or near copies, of each other or of a labelled document.
    """
    order = _new_texts(project)
    if project.task:
        order = order[np.argsort(_margins(project, order), kind="stable")]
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
        rest = rest[np.argsort(_margins(on_words, rest), kind="stable")[: size - len(random)]]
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


def _margins(project: Project, positions: Indices) -> np.ndarray:
    margins = project.classifier.margins
    found = [margins(project.pool_scores(block)) for block in blocks_of(project, positions)]
    return np.concatenate([np.empty(0), *found])


def _without_near_copies(project: Project, candidates: Indices) -> Indices:
    if not len(candidates):
        return candidates
    labelled = len(project.labelled)
    rows = np.concatenate([np.arange(labelled), project.pool_rows[candidates]])
    groups = copy_groups(project.everything.take(rows.tolist()), project.protocol.terms)
    firsts = np.sort(np.unique(groups, return_index=True)[1])
    return candidates[firsts[firsts >= labelled] - labelled]
