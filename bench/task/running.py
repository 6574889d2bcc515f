"""Folds of the whole task, spread over threads or a cluster."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from textgauge.bench.execution.units import run_units
from textgauge.bench.task.curves import (
    Curve,
    Fold,
    JudgedFold,
    effort,
    folds_of,
    join_folds,
    run_fold,
)
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.judging import Judgement
from textgauge.bench.task.results import RANDOM, RANK, TaskKey
from textgauge.bench.task.task import Task, useful_jobs

Curves = Sequence[tuple[Task, TaskKey]]  # of one model


class _GroupFold(NamedTuple):
    group: str
    fold: Fold


RankPoints = dict[_GroupFold, Judgement]


def fold_efforts(curves: Curves) -> list[int]:
    """For each time that `run_curves` will yield, in about that order: the `effort` of its fold."""
    folds = {unit: task for task, key in curves for unit in _needed(task, key, False)}
    return [effort(task, unit.fold) for unit, task in folds.items()]


def run_curves(
    curves: Curves,
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    keep_scores: bool = False,
    rank_points: RankPoints | None = None,
) -> Generator[list[Curve], None, None]:
    """As each fold finishes, yield the curves that are now whole. Close it to stop.

    The folds of a `RANK` curve put their points into `rank_points`. A later call for the random
    curve, given the same dictionary, takes them from there.
    """
    known = {} if rank_points is None else rank_points
    tasks = {key.group: task for task, key in curves}
    waiting = {key: _needed(task, key, keep_scores) for task, key in curves}
    units = dict.fromkeys(unit for needed in waiting.values() for unit in needed)
    work = [(tasks[unit.group], (unit, _point_of_the_rank(unit, known))) for unit in units]
    judged: dict[_GroupFold, JudgedFold] = {}
    jobs = useful_jobs(tasks.values(), jobs)
    with closing(run_units(_run_group_fold, work, jobs, scheduler)) as finished:
        for unit, found in finished:
            judged[unit] = found
            if unit.fold.selection == RANK:
                [known[unit]] = found.points
            whole = [
                key
                for key, needed in waiting.items()
                if key.group == unit.group and all(each in judged for each in needed)
            ]
            yield [
                join_folds(tasks[key.group], key, {u.fold: judged[u] for u in waiting.pop(key)})
                for key in whole
            ]
            if whole:  # the counts of many classes are large
                still_needed = {each for needed in waiting.values() for each in needed}
                judged = {each: judged[each] for each in judged.keys() & still_needed}


def cross_validate(
    task: Task, jobs: int | None = None, labels: int | None = None, *, repeated: bool = True
) -> HeldOutScores:
    """Without a curve: train once for each fold, on its first `labels` documents or on all.

    Repeats only steady the decisions, so a caller that needs just the scores can do without them.
    """
    repeats = []
    for repeat in range(len(task.repeats) if repeated else 1):
        work = [(task, (fold, repeat, labels)) for fold in task.fold_numbers]
        with closing(run_units(_hold_out, work, useful_jobs([task], jobs))) as folds:
            repeats.append(HeldOutScores.joined([part for fold in folds for part in fold]))
    return HeldOutScores.pooled(repeats)


def _needed(task: Task, key: TaskKey, keep_scores: bool) -> list[_GroupFold]:
    return [_GroupFold(key.group, fold) for fold in folds_of(task, key.selection, keep_scores)]


def _point_of_the_rank(unit: _GroupFold, known: RankPoints) -> Judgement | None:
    group, fold = unit
    same_fold = _GroupFold(group, Fold(RANK, fold.number, fold.repeat))
    return known.pop(same_fold, None) if fold.selection == RANDOM else None


def _run_group_fold(
    task: Task, work: tuple[_GroupFold, Judgement | None]
) -> tuple[_GroupFold, JudgedFold]:
    unit, at_the_rank = work
    return unit, run_fold(task, unit.fold, at_the_rank)


def _hold_out(task: Task, unit: tuple[int, int, int | None]) -> list[HeldOutScores]:
    fold, repeat, labels = unit
    pool, held_out = task.split(fold, repeat)
    classifier = task.train(pool[:labels])
    return [
        HeldOutScores.of(task.labels, rows, scores, classifier.decide(scores))
        for rows, scores in classifier.scores_in_blocks(task.features, held_out)
    ]
