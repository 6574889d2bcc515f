"""What the whole task's classifier says of each document, when trained without it or its copies."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from textgauge.bench.execution.units import run_units
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.judging import scores_in_blocks
from textgauge.bench.task.learner import Classifier
from textgauge.bench.task.task import Task, useful_jobs

_CELLS = 6_000_000  # documents times candidates, which bounds the check's memory
_FEWEST_CANDIDATES = 16


class HeldOut(NamedTuple):
    """A document's candidates are its own classes, then the others from the best score down."""

    documents: Indices
    candidates: NDArray[np.int32]  # classes, by document
    scores: Floats  # of the candidates, in the first repeat
    # The classifier's decisions, documents by classes: the share of the repeats in which it chose
    # the class. F1 from these is that of the learning curve.
    decisions: sparse.csr_array


_of_the_curve: WeakKeyDictionary[Task, dict[int, dict[int, HeldOut]]] = WeakKeyDictionary()


def remember_fold(task: Task, fold: int, repeat: int, classifier: Classifier) -> None:
    """For the last classifier of a learning curve, which the check then need not train again."""
    found = _hold_out(classifier, task, np.flatnonzero(task.repeats[repeat] == fold))
    _of_the_curve.setdefault(task, {}).setdefault(repeat, {})[fold] = found


def cross_validate(task: Task, jobs: int | None = None, labels: int | None = None) -> HeldOut:
    """On the whole task's folds, with their first `labels` documents or all."""
    first, *later = (_one_repeat(task, repeat, jobs, labels) for repeat in range(len(task.repeats)))
    return first._replace(
        decisions=sum((repeat.decisions for repeat in later), first.decisions) / len(task.repeats)
    )


def outcomes(labels: sparse.csr_array, decisions: sparse.csr_array) -> tuple[sparse.csr_array, ...]:
    """Hits and errors, by document and class, from the decisions in `HeldOut.decisions`."""
    truth = labels.astype(np.float64)
    return truth * decisions, abs(truth - decisions)


def joined_classes(decisions: sparse.csr_array, joining: sparse.csr_array) -> sparse.csr_array:
    """The decisions for merged classes. Choosing two of their parts is choosing them once."""
    return (decisions @ joining).minimum(1)


def _one_repeat(task: Task, repeat: int, jobs: int | None, labels: int | None) -> HeldOut:
    known = {} if labels else _of_the_curve.get(task, {}).pop(repeat, {})
    work = [(task, (fold, repeat, labels)) for fold in task.fold_numbers if fold not in known]
    with closing(run_units(_run_fold, work, useful_jobs([task], jobs))) as trained:
        return _joined([*known.values(), *trained])


def _run_fold(task: Task, unit: tuple[int, int, int | None]) -> HeldOut:
    fold, repeat, labels = unit
    pool, documents = task.split(fold, repeat)
    return _hold_out(task.learner().fit(pool[:labels]), task, documents)


def _hold_out(classifier: Classifier, task: Task, documents: Indices) -> HeldOut:
    ranks, blocks = candidate_ranks(task)[0], []
    for rows, scores in scores_in_blocks(classifier, task.features, documents):
        ranking = np.argsort(np.where(task.labels[rows].toarray(), -np.inf, -scores), kind="stable")
        candidates = ranking[:, ranks].astype(np.int32)
        chosen = sparse.csr_array(classifier.decide(scores), dtype=np.float64)
        blocks.append(HeldOut(rows, candidates, np.take_along_axis(scores, candidates, 1), chosen))
    return _joined(blocks)


def _joined(parts: Sequence[HeldOut]) -> HeldOut:
    """As one, in the task's order."""
    documents, candidates, scores, chosen = zip(*parts, strict=True)
    order = np.argsort(np.concatenate(documents))
    arrays = [np.concatenate(pieces)[order] for pieces in (documents, candidates, scores)]
    return HeldOut(arrays[0], arrays[1], arrays[2], sparse.vstack(chosen, "csr")[order])


def candidate_ranks(task: Task) -> tuple[Indices, Floats]:
    """The ranks in a document's ranking that are weighed, and how many classes each stands for.

    That is every class, unless there are millions of scores. Then it is the best classes and an
    even sample of the rest.
    """
    classes = len(task.classes)
    most_labels = int(np.diff(task.labels.indptr).max())
    width = max(_CELLS // len(task), _FEWEST_CANDIDATES + 2 * most_labels)
    if classes <= width:
        return np.arange(classes), np.ones(classes, np.float32)
    sampled = width // 4
    best = width - sampled
    edges = np.concatenate([np.arange(best), np.linspace(best, classes, sampled + 1).round()])
    return ((edges[:-1] + edges[1:]) // 2).astype(np.intp), np.diff(edges).astype(np.float32)
