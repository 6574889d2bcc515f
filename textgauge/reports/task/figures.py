"""The whole task's learning curves."""

from __future__ import annotations

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.bench.task.models import MODELS
from textgauge.bench.task.results import RANDOM
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure
from textgauge.reports.charts import curves
from textgauge.reports.charts.style import PAIRED, PALETTE, Chart, noted
from textgauge.reports.columns import format_column
from textgauge.reports.kinds import FigureKind, of_corpus
from textgauge.reports.models import of_the_model
from textgauge.reports.selecting import featured


def curves_figure(points: pd.DataFrame, results: Results) -> Figure:
    """From rows of `Results.task_curves`."""
    caption = f"{_caption(points)} Macro F1 is the mean of the classes' F1."
    return Figure("task-curves", lambda: _with_chance(points, results), caption)


def curves_chart(frame: pd.DataFrame, chance: float | None = None) -> Chart | None:
    """A line for each model and selection, or for each corpus."""
    frame = _worth_drawing(frame)
    if len(frame[["corpus", "model", "selection"]].drop_duplicates()) > len(PALETTE):
        frame = frame[frame["selection"] == RANDOM]
    first = "corpus" if frame["corpus"].nunique() > 1 else "model"
    naming = [c for c in ("corpus", "model", "selection") if c == first or frame[c].nunique() > 1]
    names = zip(*(format_column(frame, column) for column in naming), strict=True)
    points = frame.assign(series=list(map(", ".join, names)), size=frame["labels"])
    is_paired = first == "model" and points["series"].nunique() == len(PAIRED)
    return curves.curves(
        points,
        "macro_f1",
        colours=PAIRED if is_paired and frame["model"].nunique() == 2 else PALETTE,
        target=None if chance is None else (chance, "guessing"),
        level_on_right=True,
    )


def _worth_drawing(points: pd.DataFrame) -> pd.DataFrame:
    """With a forecast only where the difficulty rests on one. The planner draws them all."""
    measured = points["labels"].mask(points["forecast"])
    is_short = measured.groupby(points["corpus"]).transform("max") < DIFFICULTY_LABELS
    return points[~points["forecast"] | is_short]


def describe_curves(points: pd.DataFrame) -> str:
    actively = " or actively by the classifier" * bool((points["selection"] != RANDOM).any())
    return (
        "Macro F1 of one classifier for all classes, by the number of labelled documents, chosen "
        f"at random{actively}."
    )


def _caption(points: pd.DataFrame) -> str:
    limited = points["macro_f1_low"].isna() & ~points["model"].isin(MODELS)
    few_folds = " A learner without a band was judged on only a few folds." * bool(limited.any())
    return f"{describe_curves(points)} Bands are 95% intervals.{few_folds}"


def _with_chance(points: pd.DataFrame, results: Results) -> Chart | None:
    """Guessing has one level only if there is one corpus."""
    corpus, *others = points["corpus"].unique()
    return curves_chart(points, None if others else results.task(corpus)["chance"].iloc[0])


def _exported_points(results: Results) -> pd.DataFrame:
    """A few corpora side by side, under the view's model; else all curves of the featured one."""
    if 1 < len(results.corpora()) <= len(PALETTE):
        points = of_the_model(_worth_drawing(results.task_curves()), results)
        return results.titled(points[points["selection"] == RANDOM])
    if (corpus := featured(results, TASK)) is None:
        return pd.DataFrame()
    return results.titled(_worth_drawing(results.task_curves(corpus)))


def _exported_chart(points: pd.DataFrame, results: Results) -> Chart | None:
    chart = _with_chance(points, results)
    if points["corpus"].nunique() > 1:
        return noted(chart, f"{format_column(points, 'model')[0]}, random labels")
    return of_corpus(chart, points, results)


TASK_CURVES = FigureKind(
    "task-curves",
    "Learning curves of the whole task",
    _caption,
    _exported_points,
    _exported_chart,
    of_one_corpus=True,
    whole_task=True,
    main=True,
)
