"""The whole task's learning curves, one fold at a time."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.corpora.documents import own_parts
from textgauge.bench.task import folds
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.judging import Judgement, commonest_mistakes, judge, mistakes
from textgauge.bench.task.models.protocol import Classifier, Flags
from textgauge.bench.task.results import ACTIVE, OFFICIAL, RANDOM, RANK, TaskKey, TaskRun
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.bench.task.task import Task

FIRST_LABELS = 16
ROUND_NUMBERS = (100, 1000)
ACTIVE_UP_TO = 4096
REPEATED_FROM = 100  # labels: from here on, a small corpus's random curve pools all its repeats
_LONGEST_BATCH = 0.6  # as a share of the labels so far


class Fold(NamedTuple):
    """A unit of work."""

    selection: str
    number: int
    repeat: int = 0  # of the cross-validation
    keeps_scores: bool = False


class JudgedFold(NamedTuple):
    points: list[Judgement]
    mistakes: sparse.csr_array  # at the last point
    held_out: list[HeldOutScores]  # at the last point, if the fold keeps its scores


class Curve(NamedTuple):
    run: TaskRun
    held_out: HeldOutScores | None  # of a random curve's last point, if they were asked for


def selections(groups: Sequence[Task], whole: bool = True) -> list[str]:
    """The curves to run. An F1 on the corpus's own test part needs the `whole` corpus."""
    has_own_split = whole and all(len(official_split(task)[1]) for task in groups)
    return [RANDOM, OFFICIAL, ACTIVE] if has_own_split else [RANDOM, ACTIVE]


def folds_of(task: Task, selection: str, keep_scores: bool = False) -> list[Fold]:
    """All that a curve needs.

    The active curve repeats only its last point, where it has every label and must meet the random
    curve. So it shares the random curve's later repeats.
    """
    if selection == OFFICIAL:
        return [Fold(OFFICIAL, 0)]
    if selection == RANK:
        repeats = range(len(task.repeats))
        return [Fold(RANK, number, repeat) for repeat in repeats for number in task.fold_numbers]
    return [
        Fold(ACTIVE, number)
        if selection == ACTIVE and not repeat
        else Fold(RANDOM, number, repeat, keep_scores)
        for repeat in range(len(task.repeats))
        for number in task.fold_numbers
    ]


def label_counts(task: Task, selection: str) -> list[int]:
    """16, 32, 64 and so on, with 100 and 1,000, and last the whole pool (its mean over folds)."""
    if selection == OFFICIAL:
        return [len(official_split(task)[0])]
    if selection == RANK:
        return [DIFFICULTY_LABELS]
    last = min(task.mean_pool, ACTIVE_UP_TO) if selection == ACTIVE else task.mean_pool
    doublings = [FIRST_LABELS << step for step in range(last.bit_length())]
    return [*sorted(size for size in (*doublings, *ROUND_NUMBERS) if size < last), last]


def effort(task: Task, fold: Fold) -> int:
    """Roughly, in documents trained on. The active curve also scores its pool for every batch."""
    trained = sum(label_counts(task, fold.selection))
    return trained + (trained + task.mean_pool // 2) * (fold.selection == ACTIVE)


def run_fold(task: Task, fold: Fold, at_the_rank: Judgement | None = None) -> JudgedFold:
    """A fold of the random curve may be given its point of the rank, and then does not train it."""
    is_official = fold.selection == OFFICIAL
    pool, held_out = official_split(task) if is_official else task.split(fold.number, fold.repeat)
    *sizes, last = label_counts(task, fold.selection)
    sizes = [size for size in sizes if size >= REPEATED_FROM or not fold.repeat]
    stops_early = fold.selection == RANK or (fold.selection == ACTIVE and last == ACTIVE_UP_TO)
    sizes.append(last if stops_early else len(pool))
    trained, points = list(sizes), []
    if at_the_rank:
        trained.remove(DIFFICULTY_LABELS)
    learn = _actively if fold.selection == ACTIVE else _in_order
    confused, kept = [], []
    for number, classifier in enumerate(learn(task, pool, trained), 1):
        judged = []
        for rows, scores in classifier.scores_in_blocks(task.features, held_out):
            chosen = classifier.decide(scores)
            judged.append(judge(task, rows, scores, chosen))
            if number == len(trained):
                confused.append(mistakes(task, rows, chosen))
                if fold.keeps_scores:
                    kept.append(HeldOutScores.of(task.labels, rows, scores, chosen))
        points.append(reduce(Judgement.plus, judged))
    if at_the_rank:
        points.insert(sizes.index(DIFFICULTY_LABELS), at_the_rank)
    return JudgedFold(points, sum(confused), kept)


def join_folds(task: Task, key: TaskKey, judged: Mapping[Fold, JudgedFold]) -> Curve:
    """`judged` holds what `run_fold` gave for each of `folds_of`, in that order."""
    run = run_of(task, key, label_counts(task, key.selection), judged, task.fold_numbers)
    return Curve(run, _held_out_scores(judged) if key.selection == RANDOM else None)


def run_of(
    task: Task,
    key: TaskKey,
    sizes: Sequence[int],
    judged: Mapping[Fold, JudgedFold],
    fold_numbers: Sequence[int],
) -> TaskRun:
    by_point: list[list[Judgement]] = [[] for _ in sizes]
    for fold, found in judged.items():
        own = found.points if fold.selection == key.selection else found.points[-1:]
        for judgements, judgement in zip(by_point[-len(own) :], own, strict=True):
            judgements.append(judgement)
    points = [reduce(Judgement.plus, judgements) for judgements in by_point]
    counts = np.stack([point.counts for point in points], axis=1)
    if key.selection == OFFICIAL:
        counts = counts.sum(axis=2, keepdims=True, dtype=np.int32)
    else:
        counts = counts[:, :, fold_numbers]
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
        np.array(sizes, np.int32),
        *counts,
        squared_error=errors / (shares * (1 - shares)).sum(),  # type: ignore[misc]
        confusions=commonest_mistakes([fold.mistakes for fold in judged.values()]),
    )


def run_curve(task: Task, key: TaskKey) -> TaskRun:
    """A whole curve on this thread, for experiments and tests."""
    judged = {fold: run_fold(task, fold) for fold in folds_of(task, key.selection)}
    return join_folds(task, key, judged).run


def _held_out_scores(judged: Mapping[Fold, JudgedFold]) -> HeldOutScores | None:
    by_repeat: dict[int, list[HeldOutScores]] = {}
    for fold, found in judged.items():
        if fold.keeps_scores:
            by_repeat.setdefault(fold.repeat, []).extend(found.held_out)
    repeats = [HeldOutScores.joined(parts) for parts in by_repeat.values()]
    return HeldOutScores.pooled(repeats) if repeats else None


def _in_order(task: Task, pool: Indices, sizes: list[int]) -> Iterator[Classifier]:
    learner = task.learner()
    return (task.train(pool[:size], learner) for size in sizes)


def _actively(task: Task, pool: Indices, sizes: list[int]) -> Iterator[Classifier]:
    """After a random start, each batch takes the documents nearest to getting other labels."""
    learner, is_copy = task.learner(), folds.copy_numbers(task.documents.fingerprints) > 0
    labelled, waiting = pool[: sizes[0]], pool[sizes[0] :]
    classifier = task.train(labelled, learner)
    for size in sizes:
        while len(labelled) < min(size, len(pool)):
            far = size > (1 + _LONGEST_BATCH) * len(labelled)
            batch = (round((size * len(labelled)) ** 0.5) if far else size) - len(labelled)
            margins = classifier.margins_of(task.features, waiting)
            asked = _least_sure(margins, is_copy[waiting], max(batch, 1))
            # A batch keeps its random order, since the learner judges embeddings on early labels.
            labelled = np.concatenate([labelled, waiting[np.sort(asked)]])
            waiting = np.delete(waiting, asked)
            classifier = task.train(labelled, learner)
        yield classifier


def _least_sure(margins: Floats, is_copy: Flags, count: int) -> Indices:
    """The positions of the smallest margins. Copies come last, and ties go to the earlier one."""
    near, originals = np.arange(len(margins)), margins[~is_copy]
    if len(originals) >= count:  # then most of the pool need not be sorted
        near = np.flatnonzero(margins <= np.partition(originals, count - 1)[count - 1])
    return near[np.lexsort((margins[near], is_copy[near]))[:count]]


def official_split(task: Task) -> tuple[Indices, Indices]:
    """The corpus's own training and test documents; none of either unless it has both."""
    if task.documents.parts is not None:
        training, test = own_parts(task.documents.parts)
        if training.any():
            order = task.order()
            return order[training[order]], np.flatnonzero(test)
    return np.empty(0, np.intp), np.empty(0, np.intp)
