"""Which documents and classes of two versions of a corpus are the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from textgauge.bench.representations.hashing import Hashes
from textgauge.bench.task.check.predictions import ClassName, Predictions
from textgauge.bench.task.features import Indices
from textgauge.bench.task.folds import copy_numbers

SAME_CLASS_FROM = 0.8  # the share of a class's documents that another must have taken over


class CommonClass(NamedTuple):
    """One class, or those that were merged or split. A side is empty if it lacks the class."""

    group: str
    old: list[str]
    new: list[str]


class Common(NamedTuple):
    classes: list[CommonClass]
    joinings: list[sparse.csr_array]  # for each version, its own classes by the common ones
    swapped: set[ClassName]  # names that have changed places with each other


def pair_documents(old: Hashes, new: Hashes) -> tuple[Indices, Indices]:
    """The positions of the shared documents in each. Copies of a text are paired in turn."""
    return np.intersect1d(_numbered(old), _numbered(new), return_indices=True)[1:]


def corrected_strays(old: Predictions, new: Predictions) -> Hashes:
    """The texts whose mistyped or very rare label has given way to one of the classes."""
    kept, classes = set(new.strays), set(new.classes)
    texts = [each.text for each in old.strays if each not in kept and each.name not in classes]
    return np.array(texts, np.uint64)[np.isin(np.array(texts, np.uint64), new.texts)]


def match_classes(old: Predictions, new: Predictions, rows: tuple[Indices, Indices]) -> Common:
    """Classes go by their names, unless a name is gone or now stands for other documents.

    Such a class goes with the one that its documents have in the other version.
    """
    together = (old.labels[rows[0]].T.astype(np.int32) @ new.labels[rows[1]]).tocsr()
    forward = _successors(old.classes, new.classes, together, old.labels[rows[0]])
    back = _successors(new.classes, old.classes, together.T.tocsr(), new.labels[rows[1]])
    namesakes = set(old.classes) & set(new.classes) - (forward.keys() & back.keys())
    links = [
        *((name, name) for name in namesakes),
        *((name, other) for name, other in forward.items() if name not in namesakes),
        *((other, name) for name, other in back.items() if name not in namesakes),
    ]
    nodes = sorted([*((name, 0) for name in old.classes), *((name, 1) for name in new.classes)])
    number = {node: k for k, node in enumerate(nodes)}
    ends = np.array([[number[a, 0], number[b, 1]] for a, b in links], np.intp).reshape(-1, 2).T
    graph = sparse.csr_array((np.ones(len(links)), tuple(ends)), (len(nodes), len(nodes)))
    count, component = connected_components(graph, directed=False)
    groups = {component[k]: name.group for k, (name, _) in enumerate(nodes)}
    classes, joinings = [CommonClass(groups[k], [], []) for k in range(count)], []
    for side, version in enumerate((old, new)):
        common = component[[number[name, side] for name in version.classes]]
        for name, k in zip(version.classes, common, strict=True):
            (classes[k].new if side else classes[k].old).append(name.label)
        joinings.append(sparse.eye_array(count, dtype=np.bool_, format="csr")[common])
    moved = forward.keys() & back.keys()
    return Common(classes, joinings, {name for name in moved if forward[name] in moved})


def _numbered(texts: Hashes) -> Hashes:
    order, numbered = np.argsort(texts, kind="stable"), texts.copy()
    numbered[order] += copy_numbers(texts[order]).astype(np.uint64)
    return numbered


def _successors(
    own: Sequence[ClassName],
    other: Sequence[ClassName],
    together: sparse.csr_array,
    own_labels: sparse.csr_array,
) -> dict[ClassName, ClassName]:
    """The classes whose documents have left their name for one other.

    `together` counts the shared documents of each own class in each class of the other.
    """
    found, sizes, column = {}, own_labels.sum(axis=0), {name: k for k, name in enumerate(other)}
    for k in np.flatnonzero(sizes).tolist():
        shares = together[[k]].toarray()[0] / sizes[k]
        stayed = shares[column[own[k]]] if own[k] in column else 0
        if min(shares.max(), 1 - stayed) >= SAME_CLASS_FROM:
            found[own[k]] = other[shares.argmax()]
    return found
