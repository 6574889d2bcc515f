"""The whole task's learning curves, one fold at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from textgauge.bench.corpora.documents import own_parts
from textgauge.bench.task import folds
from textgauge.bench.task.check.held_out import remember_fold
from textgauge.bench.task.features import Indices
from textgauge.bench.task.judging import (
    Judgement,
    commonest_mistakes,
    judge,
    mistakes,
    scores_in_blocks,
)
from textgauge.bench.task.learner import Classifier
from textgauge.bench.task.results import ACTIVE, BOTH, OFFICIAL, RANDOM, TaskKey, TaskRun
from textgauge.bench.task.task import Task

FIRST_LABELS = 16
ROUND_NUMBERS = (100, 1000)
ACTIVE_UP_TO = 4096
REPEATED_FROM = 100  # labels: from here on, a small corpus's random curve pools all its repeats
_LONGEST_BATCH = 0.6  # as a share of the labels so far


class Fold(NamedTuple):
    """A unit of work."""

    key: TaskKey
    number: int


class JudgedFold(NamedTuple):
    points: list[Judgement]
    mistakes: sparse.csr_array  # at the last point


# By fold and repeat. The random curve leaves them here, and the active one need not train again.
_last_points: WeakKeyDictionary[Task, dict[tuple[int, int], JudgedFold]] = WeakKeyDictionary()


def selections(groups: Sequence[Task], whole: bool = True) -> list[str]:
    """The curves to run. An F1 on the corpus's own test part needs the `whole` corpus."""
    has_own_split = whole and all(len(_official_split(task)[1]) for task in groups)
    return [RANDOM, OFFICIAL, ACTIVE] if has_own_split else [RANDOM, ACTIVE]


def fold_numbers(task: Task, selection: str) -> list[int]:
    return [0] if selection == OFFICIAL else task.fold_numbers


def label_counts(task: Task, selection: str) -> list[int]:
    """16, 32, 64 and so on, with 100 and 1,000, and last the whole pool (its mean over folds)."""
    if selection == OFFICIAL:
        return [len(_official_split(task)[0])]
    pool = round(len(task) * (1 - 1 / len(task.fold_numbers)))
    last = min(pool, ACTIVE_UP_TO) if selection == ACTIVE else pool
    doublings = [FIRST_LABELS << step for step in range(last.bit_length())]
    return [*sorted(size for size in (*doublings, *ROUND_NUMBERS) if size < last), last]


def run_fold(task: Task, fold: Fold) -> JudgedFold:
    selection = fold.key.selection
    pool, held_out = _official_split(task) if selection == OFFICIAL else task.split(fold.number)
    sizes = label_counts(task, selection)
    if selection == RANDOM or sizes[-1] < ACTIVE_UP_TO:
        sizes[-1] = len(pool)
    learn = _actively if selection == ACTIVE else _in_order
    (points, confused), classifier = _judge_all(learn(task, pool, sizes), task, held_out)
    if selection == RANDOM and fold.key.model != BOTH:
        remember_fold(task, fold.number, 0, classifier)
    # The active curve repeats only its last point, where it must meet the random curve.
    repeated = [size for size in sizes[:-1] if size >= REPEATED_FROM and selection == RANDOM]
    for repeat in range(1, 1 if selection == OFFICIAL else len(task.repeats)):
        again = _repeat(task, fold, repeat, repeated)
        for point, judgement in enumerate(again.points, -len(again.points)):
            points[point] = points[point].plus(judgement)
        confused += again.mistakes
    return JudgedFold(points, confused)


def join_folds(task: Task, key: TaskKey, judged: Sequence[JudgedFold]) -> TaskRun:
    """`judged` holds what `run_fold` gave for each of the `fold_numbers`, in that order."""
    by_point = zip(*(fold.points for fold in judged), strict=True)
    points = [reduce(Judgement.plus, of_folds) for of_folds in by_point]
    counts = np.stack([point.counts for point in points], axis=1)
    if key.selection == OFFICIAL:
        counts = counts.sum(axis=2, keepdims=True, dtype=np.int32)
    else:
        counts = counts[:, :, task.fold_numbers]
    class_sizes = np.bincount(task.labels.indices, minlength=len(task.classes)).astype(np.int32)
    shares = class_sizes / len(task)
    errors = np.array([point.squared_error / point.documents for point in points])
    return TaskRun(
        key,
        len(task),
        task.multi_label,
        task.classes,
        class_sizes,
        task.left_out,
        np.array(label_counts(task, key.selection), np.int32),
        *counts,
        squared_error=errors / (shares * (1 - shares)).sum(),  # type: ignore[misc]
        confusions=commonest_mistakes([fold.mistakes for fold in judged]),
    )


def run_curve(task: Task, key: TaskKey) -> TaskRun:
    """A whole curve on this thread, for experiments and tests."""
    numbers = fold_numbers(task, key.selection)
    return join_folds(task, key, [run_fold(task, Fold(key, number)) for number in numbers])


def _repeat(task: Task, fold: Fold, repeat: int, sizes: list[int]) -> JudgedFold:
    """The fold of a later repeat, at these numbers of random labels and with its whole pool."""
    known = _last_points.setdefault(task, {})
    if not sizes and (fold.number, repeat) in known:
        return known[fold.number, repeat]
    pool, held_out = task.split(fold.number, repeat)
    judged, classifier = _judge_all(_in_order(task, pool, [*sizes, len(pool)]), task, held_out)
    known[fold.number, repeat] = JudgedFold(judged.points[-1:], judged.mistakes)
    if fold.key.model != BOTH:
        remember_fold(task, fold.number, repeat, classifier)
    return judged


def _judge_all(
    classifiers: Iterable[Classifier], task: Task, held_out: Indices
) -> tuple[JudgedFold, Classifier]:
    """With the last classifier. The others are not kept, since their weights can be large."""
    points = []
    for classifier in classifiers:
        points.append(judge(classifier, task, held_out))
    return JudgedFold(points, mistakes(classifier, task, held_out)), classifier


def _in_order(task: Task, pool: Indices, sizes: list[int]) -> Iterator[Classifier]:
    learner = task.learner()
    return (learner.fit(pool[:size]) for size in sizes)


def _actively(task: Task, pool: Indices, sizes: list[int]) -> Iterator[Classifier]:
    """After a random start, each batch takes the documents nearest to getting other labels."""
    learner, is_copy = task.learner(), folds.copy_numbers(task.documents.fingerprints) > 0
    labelled, waiting = pool[: sizes[0]], pool[sizes[0] :]
    classifier = learner.fit(labelled)
    for size in sizes:
        while len(labelled) < min(size, len(pool)):
            far = size > (1 + _LONGEST_BATCH) * len(labelled)
            batch = (round((size * len(labelled)) ** 0.5) if far else size) - len(labelled)
            blocks = scores_in_blocks(classifier, task.features, waiting)
            margins = np.concatenate([classifier.margins(scores) for _, scores in blocks])
            asked = np.lexsort((margins, is_copy[waiting]))[: max(batch, 1)]
            # A batch keeps its random order, since the learner judges embeddings on early labels.
            labelled = np.concatenate([labelled, waiting[np.sort(asked)]])
            waiting = np.delete(waiting, asked)
            classifier = learner.fit(labelled)
        yield classifier


def _official_split(task: Task) -> tuple[Indices, Indices]:
    """The corpus's own training and test documents; none of either unless it has both."""
    if task.documents.parts is not None:
        training, test = own_parts(task.documents.parts)
        if training.any():
            order = task.order()
            return order[training[order]], np.flatnonzero(test)
    return np.empty(0, np.intp), np.empty(0, np.intp)
