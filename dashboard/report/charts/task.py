"""The whole task: its learning curves, and each class's F1."""

import pandas as pd

from textgauge.bench.task.results import ACTIVE, RANDOM
from textgauge.dashboard.report.charts import curves, rows
from textgauge.dashboard.report.charts.style import Chart
from textgauge.dashboard.report.columns import format_column

_SELECTIONS = {RANDOM: "random", ACTIVE: "active"}


def task_curves(
    frame: pd.DataFrame, chance: float | None = None, target: tuple[float, str] | None = None
) -> Chart | None:
    """Rows of `Results.task_curves`: a line for each model and selection, or for each corpus.

    `target` is a level to mark and its words; without one, `chance` is marked if it is given.
    """
    parts = {
        "corpus": format_column(frame, "corpus"),
        "model": format_column(frame, "model"),
        "selection": [_SELECTIONS[selection] for selection in frame["selection"]],
    }
    first = "corpus" if frame["corpus"].nunique() > 1 else "model"
    named = [parts[column] for column in parts if column == first or frame[column].nunique() > 1]
    series = [", ".join(words) for words in zip(*named, strict=True)]
    points = frame.assign(series=series, size=frame["labels"])
    level = target or (None if chance is None else (chance, "guessing"))
    return curves.curves(points, "macro_f1", target=level, level_on_right=target is None)


def class_f1(frame: pd.DataFrame) -> Chart | None:
    """Rows of `Results.task_classes` for one corpus and model."""
    names = (frame["group"] + " / " + frame["label"]).fillna(frame["label"])
    return rows.intervals(
        frame.assign(name=names).drop(columns="corpus"), "f1", title="F1 with all labels"
    )
