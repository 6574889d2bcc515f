"""Which documents and classes of two versions of a corpus are the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from textgauge.bench.task.check.predictions import ClassName, Predictions
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import Hashes, copy_numbers

SAME_CLASS_FROM = 0.8  # the share of a vanished class's documents that another must have taken over


class CommonClass(NamedTuple):
    """One class, or those that were merged or split. A side is empty if it lacks the class."""

    group: str
    old: list[str]
    new: list[str]


class Common(NamedTuple):
    classes: list[CommonClass]
    joinings: list[sparse.csr_array]  # for each version, its own classes by the common ones


def pair_documents(old: Hashes, new: Hashes) -> tuple[Indices, Indices]:
    """The positions of the shared documents in each. Copies of a text are paired in turn."""
    return np.intersect1d(_numbered(old), _numbered(new), return_indices=True)[1:]


def match_classes(old: Predictions, new: Predictions, rows: tuple[Indices, Indices]) -> Common:
    """A name that only one version has goes with the class that its documents have in the other."""
    names = sorted({*old.classes, *new.classes})
    number = {name: k for k, name in enumerate(names)}
    together = old.labels[rows[0]].T.astype(np.int32) @ new.labels[rows[1]]
    links = [
        *_successors(old.classes, new.classes, together, old.labels[rows[0]]),
        *_successors(new.classes, old.classes, together.T, new.labels[rows[1]]),
    ]
    ends = np.array([[number[a], number[b]] for a, b in links], np.intp).reshape(-1, 2).T
    graph = sparse.csr_array((np.ones(len(links)), tuple(ends)), (len(names), len(names)))
    count, component = connected_components(graph, directed=False)
    groups = {component[k]: name.group for k, name in enumerate(names)}
    classes, joinings = [CommonClass(groups[k], [], []) for k in range(count)], []
    for side, version in (("old", old), ("new", new)):
        common = component[[number[name] for name in version.classes]]
        for name, k in zip(version.classes, common, strict=True):
            getattr(classes[k], side).append(name.label)
        joinings.append(sparse.eye_array(count, dtype=np.bool_, format="csr")[common])
    return Common(classes, joinings)


def _numbered(texts: Hashes) -> Hashes:
    order, numbered = np.argsort(texts, kind="stable"), texts.copy()
    numbered[order] += copy_numbers(texts[order]).astype(np.uint64)
    return numbered


def _successors(
    own: Sequence[ClassName],
    other: Sequence[ClassName],
    together: sparse.csr_array,
    own_labels: sparse.csr_array,
) -> Iterator[tuple[ClassName, ClassName]]:
    """`together` counts the shared documents of each own class in each class of the other."""
    counts, sizes, kept = together.tocsr(), own_labels.sum(axis=0), set(other)
    for k, name in enumerate(own):
        if name not in kept and sizes[k]:
            taken = counts[[k]].toarray()[0]
            if taken.max() >= SAME_CLASS_FROM * sizes[k]:
                yield name, other[taken.argmax()]
