"""The whole task's learning curves."""

import pandas as pd

from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import PAIRED, PALETTE, Chart
from textgauge.reports.columns import format_column


def worth_drawing(points: pd.DataFrame) -> pd.DataFrame:
    """With a forecast only where the difficulty rests on one. The planner draws them all."""
    measured = points["labels"].mask(points["forecast"])
    is_short = measured.groupby(points["corpus"]).transform("max") < DIFFICULTY_LABELS
    return points[~points["forecast"] | is_short]


def task_curves(frame: pd.DataFrame, chance: float | None = None) -> Chart | None:
    """Rows of `Results.task_curves`: a line for each model and selection, or for each corpus."""
    frame = worth_drawing(frame)
    first = "corpus" if frame["corpus"].nunique() > 1 else "model"
    naming = [c for c in ("corpus", "model", "selection") if c == first or frame[c].nunique() > 1]
    names = zip(*(format_column(frame, column) for column in naming), strict=True)
    points = frame.assign(series=list(map(", ".join, names)), size=frame["labels"])
    is_paired = first == "model" and points["series"].nunique() == len(PAIRED)
    return curves.curves(
        points,
        "macro_f1",
        colours=PAIRED if is_paired else PALETTE,
        target=None if chance is None else (chance, "guessing"),
        level_on_right=True,
    )
