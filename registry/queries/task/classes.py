"""Each class under the whole task's classifier, trained on all labels: its F1 and its mistakes."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from textgauge.bench.task import scores
from textgauge.bench.task.results import TaskRun
from textgauge.bench.task.task import MIN_DISTINCT
from textgauge.registry.queries.frames import Row, typed_frame, with_ends
from textgauge.registry.queries.task.learners import LearnerPoint
from textgauge.registry.queries.task.runs import ScoredTask

Scored = ScoredTask | LearnerPoint

_PLACE = dict.fromkeys(["corpus", "model", "group", "label"], "str")
CLASS_COLUMNS = {
    **_PLACE,
    "documents": "Int64",
    **dict.fromkeys([*with_ends("f1"), "precision", "recall"], "float64"),
    "taken_for": "str",
    "share": "float64",
    "note": "str",
}
CONFUSION_COLUMNS = {**_PLACE, "taken_for": "str", "documents": "int64", "share": "float64"}
_LEFT_OUT = f"Left out: fewer than {MIN_DISTINCT} different documents."


def task_classes(tasks: Sequence[Scored]) -> pd.DataFrame:
    """The lowest F1 first, within a corpus and model."""
    rows = [row for task in tasks for row in _of_all_groups(task, _classes, _by_f1)]
    return typed_frame(rows, CLASS_COLUMNS)


def task_confusions(tasks: Sequence[Scored]) -> pd.DataFrame:
    """The most frequent mistake first, within a corpus and model."""
    rows = [row for task in tasks for row in _of_all_groups(task, _confusions, _by_frequency)]
    return typed_frame([row for row in rows if row["documents"]], CONFUSION_COLUMNS)


def _of_all_groups(
    task: Scored, rows_of: Callable[[TaskRun], Iterator[Row]], order: Callable[[Row], float]
) -> list[Row]:
    rows = (_place(task, run) | row for run in task.random for row in rows_of(run))
    return sorted(rows, key=order)


def _by_f1(row: Row) -> float:
    return row.get("f1", np.inf)  # a class that is left out has none


def _by_frequency(row: Row) -> float:
    return -row["documents"]


def _place(task: Scored, run: TaskRun) -> Row:
    return {"corpus": task.corpus, "model": task.model, "group": run.key.group or None}


def _classes(run: TaskRun) -> Iterator[Row]:
    f1 = np.array(scores.class_f1(run))[:, -1].T
    hits, alarms, _ = scores.counts_per_repeat(run)[:, -1]
    commonest = {row["label"]: row for row in reversed(list(_confusions(run)))}
    for k in range(len(run.classes)):
        chosen = hits[k] + alarms[k]
        yield commonest.get(run.classes[k], {}) | {
            "label": run.classes[k],
            "documents": run.class_sizes[k],
            **dict(zip(with_ends("f1"), f1[k], strict=True)),
            "precision": hits[k] / chosen if chosen else np.nan,
            "recall": hits[k] / run.class_sizes[k],
            "note": "",
        }
    yield from ({"label": label, "note": _LEFT_OUT} for label in run.left_out)


def _confusions(run: TaskRun) -> Iterator[Row]:
    most_first, repeats = np.argsort(-run.confusions[:, 2], kind="stable"), scores.repeats(run)[-1]
    for label, taken_for, times in run.confusions[most_first].tolist():
        yield {
            "label": run.classes[label],
            "taken_for": run.classes[taken_for],
            "documents": round(times / repeats),
            "share": times / repeats / run.class_sizes[label],
        }
