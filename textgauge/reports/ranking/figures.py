"""The ranking as a chart."""

from __future__ import annotations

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


RANKING = FigureKind(
    "ranking",
    "Ranking of corpora",
    "Corpora from easiest to hardest, with 95% intervals.",
    _board,
    _chart,
    whole_task=True,
    main=True,
)
