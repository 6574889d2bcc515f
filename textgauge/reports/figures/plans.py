"""The label planner's figure."""

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.registry.queries import Results
from textgauge.reports.charts.forecast import plan_curves
from textgauge.reports.charts.style import Chart
from textgauge.reports.figures.kind import FigureKind, featured, of_corpus


def _points(results: Results) -> pd.DataFrame:
    corpus = featured(results, TASK)
    return results.forecast_curves(corpus) if corpus else pd.DataFrame()


def _draw(points: pd.DataFrame, results: Results) -> Chart | None:
    plan = results.forecast(points["corpus"].iloc[0])
    return of_corpus(plan_curves(points, plan), points, results)


PLAN_FIGURES = {
    "forecast-curves": FigureKind(
        "Measured and forecast curves, with the plan",
        "Macro F1 of one classifier for all classes, by the number of random labels: measured, "
        "with 95% intervals, and then forecast, with an 80% band. The diamond is the plan's "
        "answer, and its bar the range.",
        _points,
        _draw,
        of_one_corpus=True,
        whole_task=True,
        in_kit=False,
    ),
}
