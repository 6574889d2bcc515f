"""The ranking, and the learning curves of the whole task."""

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.bench.task.results import RANDOM
from textgauge.registry.queries import TASK_MEASURES, Results
from textgauge.reports.charts import rows, task
from textgauge.reports.charts.style import PALETTE, Chart, noted
from textgauge.reports.columns import describe, format_column
from textgauge.reports.figures.kind import FigureKind, featured, of_corpus
from textgauge.reports.tables.whole_task import of_the_model


def _ranked(results: Results) -> pd.DataFrame:
    is_of_task = results.view.measure in TASK_MEASURES
    return results.task_ranking() if is_of_task else results.leaderboard()


def _ranking(board: pd.DataFrame, results: Results) -> Chart | None:
    measure = results.view.measure
    title = describe(measure).label + ", per class" * (measure not in TASK_MEASURES)
    if measure == "difficulty":
        title += ", from 0 (easy) to 1"
    return rows.intervals(rows.with_ranks_in_names(board), measure, title=title)


def _task_points(results: Results) -> pd.DataFrame:
    """A few corpora side by side, under the view's model; else all curves of the featured one."""
    if 1 < len(results.corpora()) <= len(PALETTE):
        points = of_the_model(task.worth_drawing(results.task_curves()), results)
        return results.titled(points[points["selection"] == RANDOM])
    if (corpus := featured(results, TASK)) is None:
        return pd.DataFrame()
    return results.titled(task.worth_drawing(results.task_curves(corpus)))


def _draw_task(points: pd.DataFrame, results: Results) -> Chart | None:
    if points["corpus"].nunique() > 1:
        return noted(
            task.task_curves(points), f"{format_column(points, 'model')[0]}, random labels"
        )
    chance = results.task(points["corpus"].iloc[0])["chance"].iloc[0]
    return of_corpus(task.task_curves(points, chance), points, results)


WHOLE_TASK_FIGURES = {
    "ranking": FigureKind(
        "Ranking of corpora",
        "Corpora from easiest to hardest, with 95% intervals.",
        _ranked,
        _ranking,
        whole_task=True,
    ),
    "task-curves": FigureKind(
        "Learning curves of the whole task",
        "Macro F1 of one classifier for all classes, by the number of labelled documents, chosen "
        "at random or actively by the classifier. Bands are 95% intervals.",
        _task_points,
        _draw_task,
        of_one_corpus=True,
        whole_task=True,
    ),
}
