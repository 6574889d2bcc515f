"""The whole task's scores and curves. A grouped corpus is the mean of its groups."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import expected_f1, is_too_small
from textgauge.bench.task.results import RANDOM, TaskRun
from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends
from textgauge.registry.queries.task.runs import ScoredTask, early_ranks, scored_tasks

_TEXT, _REAL, _WHOLE = "str", "float64", "int64"
TASK_COLUMNS = {
    **dict.fromkeys(["corpus", "model"], _TEXT),
    **dict.fromkeys(["chance", *with_ends("difficulty")], _REAL),
    **dict.fromkeys([*with_ends("f1_100"), *with_ends("f1_1000"), *with_ends("f1_all")], _REAL),
    **dict.fromkeys(["micro_f1_all", "f1_official"], _REAL),
    "forecast": "bool",
    **dict.fromkeys(["labels_all", "documents", "classes", "classes_left_out", "folds"], _WHOLE),
    "embedding": _TEXT,
}
CURVE_COLUMNS = {
    **dict.fromkeys(["corpus", "model", "selection"], _TEXT),
    "labels": _WHOLE,
    **dict.fromkeys([*with_ends("macro_f1"), "micro_f1"], _REAL),
    "forecast": "bool",
}
UNKNOWN = Estimate(*np.full(3, np.nan))


@remembered
def task_scores(stored: Stored) -> pd.DataFrame:
    """No setting changes them, so every view of these studies shares one frame."""
    return typed_frame([_scores(task) for task in scored_tasks(stored)], TASK_COLUMNS)


@remembered
def early_scores(stored: Stored) -> pd.DataFrame:
    """Some columns of `task_scores`, for the corpora that have a rank and no curve yet."""
    rows = []
    for corpus, runs in early_ranks(stored):
        f1 = _at_the_end(runs, scores.macro_f1)
        chance = float(np.mean([scores.chance(run) for run in runs]))
        cells = cells_of("f1_1000", f1) | cells_of("difficulty", scores.difficulty(f1, chance))
        rows.append({"corpus": corpus, "model": runs[0].key.model, "chance": chance, **cells})
    names = ["corpus", "model", "chance", *with_ends("difficulty", "f1_1000")]
    return typed_frame(rows, {name: TASK_COLUMNS[name] for name in names})


def task_curves(tasks: Sequence[ScoredTask]) -> pd.DataFrame:
    return typed_frame([point for task in tasks for point in _points(task)], CURVE_COLUMNS)


def facts_of(task: ScoredTask) -> Row:
    """The columns of `task_scores` that tell of the documents, and not of the model."""
    return {
        "chance": task.chance,
        "labels_all": _mean_pool(task.random),
        "documents": sum(run.documents for run in task.random),
        "classes": len({name for run in task.random for name in run.classes}),
        "classes_left_out": task.classes_left_out,
    }


def _scores(task: ScoredTask) -> Row:
    runs = task.random
    curves = [scores.macro_f1(run) for run in runs]
    at_100, at_1000 = (
        scores.mean_of_groups([_at(*group, labels) for group in zip(runs, curves, strict=True)])
        for labels in (100, scores.DIFFICULTY_LABELS)
    )
    forecast = bool(np.isnan(at_1000.value)) and not is_too_small(runs)
    if forecast:
        at_1000 = _point(expected_f1(runs, np.array([scores.DIFFICULTY_LABELS])), 0)
    official = _at_the_end(task.official, scores.macro_f1) if task.official else UNKNOWN
    return {
        "corpus": task.corpus,
        "model": task.model,
        **cells_of("difficulty", scores.difficulty(at_1000, task.chance)),
        **cells_of("f1_100", at_100),
        **cells_of("f1_1000", at_1000),
        **cells_of("f1_all", scores.mean_of_groups([_point(curve, -1) for curve in curves])),
        "micro_f1_all": _at_the_end(runs, scores.micro_f1).value,
        "f1_official": official.value,
        "forecast": forecast,
        **facts_of(task),
        "folds": min(run.true_positives.shape[1] for run in runs),
        "embedding": runs[0].key.embedding or None,
    }


def _points(task: ScoredTask) -> Iterator[Row]:
    """The numbers of labels that all groups have, and last the mean of their whole pools."""
    for runs in filter(None, (task.random, task.active)):
        common = min(len(run.sizes) for run in runs) - 1
        points = [*range(common), -1]
        macro, micro = (
            scores.mean_of_groups([_point(measure(run), points) for run in runs])
            for measure in (scores.macro_f1, scores.micro_f1)
        )
        for point, labels in enumerate([*runs[0].sizes[:common], _mean_pool(runs)]):
            yield {
                "corpus": task.corpus,
                "model": task.model,
                "selection": runs[0].key.selection,
                "labels": labels,
                **cells_of("macro_f1", _point(macro, point)),
                "micro_f1": micro.value[point],
                "forecast": False,
            }
        if runs is task.random:
            yield from _forecast_points(task)


def _forecast_points(task: ScoredTask) -> Iterator[Row]:
    """At the powers of two past the pool."""
    outlook = task.outlook
    for point, labels in enumerate(map(int, outlook.labels)):
        if labels > outlook.pool and labels.bit_count() == 1:
            yield {
                "corpus": task.corpus,
                "model": task.model,
                "selection": RANDOM,
                "labels": labels,
                **cells_of("macro_f1", _point(outlook.f1, point)),
                "forecast": True,
            }


def _at(run: TaskRun, curve: Estimate, labels: int) -> Estimate:
    sizes = run.sizes.tolist()
    return _point(curve, sizes.index(labels)) if labels in sizes else UNKNOWN


def _at_the_end(runs: Sequence[TaskRun], measure: Callable[[TaskRun], Estimate]) -> Estimate:
    return scores.mean_of_groups([_point(measure(run), -1) for run in runs])


def _mean_pool(runs: Sequence[TaskRun]) -> int:
    return round(float(np.mean([run.sizes[-1] for run in runs])))


def _point(curve: Estimate, point: int | list[int]) -> Estimate:
    return curve.map(lambda values: values[point])
