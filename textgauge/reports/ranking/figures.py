"""The ranking as a chart."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from textgauge.registry.queries import TASK_MEASURES, Results
from textgauge.reports.charts import rows
from textgauge.reports.charts.style import Chart
from textgauge.reports.columns import describe
from textgauge.reports.kinds import FigureKind


def _board(results: Results) -> pd.DataFrame:
    is_of_task = results.view.measure in TASK_MEASURES
    return results.task_ranking() if is_of_task else results.leaderboard()


def _chart(board: pd.DataFrame, results: Results) -> Chart | None:
    measure = results.view.measure
    title = describe(measure).label + ", per class" * (measure not in TASK_MEASURES)
    if measure == "difficulty":
        title += ", from 0 (easy) to 1"
    return rows.intervals(rows.with_ranks_in_names(board), measure, title=title)


_PER_CLASS = FigureKind(
    "ranking",
    "Ranking of corpora",
    "Corpora from easiest to hardest by {measure} per class, with 95% intervals. Hollow points "
    "have no rank.",
    _board,
    _chart,
)
RANKING = replace(
    _PER_CLASS,
    caption="Corpora from easiest to hardest by {measure}, with 95% intervals.",
    whole_task=True,
    main=True,
    per_class=_PER_CLASS,
)
