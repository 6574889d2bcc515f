"""A plan's curves, with its answer marked on them."""

from __future__ import annotations

import math

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.registry.queries import Results
from textgauge.reports.charts.curves import SIZE, VALUE, curves
from textgauge.reports.charts.style import INK, MUTED, Chart, Layer, field, layer
from textgauge.reports.columns import Row, format_column, is_missing
from textgauge.reports.kinds import FigureKind, of_corpus
from textgauge.reports.plan.sentences import about, range_in_words, target_in_words
from textgauge.reports.selecting import featured


def plan_curves(points: pd.DataFrame, plan: pd.DataFrame) -> Chart | None:
    """One corpus's rows of `Results.forecast_curves` and of `Results.forecast`."""
    if points.empty:
        return None
    best = plan.to_dict("records")[0]
    target = best["target_f1"]
    chart = curves(
        points.assign(series=format_column(points, "model"), size=points["labels"]),
        "macro_f1",
        target=None if is_missing(target) else (target, f"target {target_in_words(target)}"),
        span=_span(points, target),
    )
    if chart is None:
        return None
    own = points[points["model"] == best["model"]]
    if own["forecast"].any():
        chart.layer += _divide(best["labels_all"])
    if not is_missing(best["total_labels"]) and best["total_labels"] > 0:
        chart.layer += _answer(best, points["labels"], own["labels"].max())
    return chart


def _span(points: pd.DataFrame, target: float | None) -> tuple[float, float]:
    """The tenths that hold the curves and the target. A plan turns on hundredths of F1."""
    shown = [*points["macro_f1"], *points["macro_f1_low"], *points["macro_f1_high"], target]
    low, high = pd.Series(shown, dtype=float).agg(["min", "max"])
    return max(math.floor(10 * low - 0.1) / 10, 0), min(math.ceil(10 * high + 0.3) / 10, 1)


def _divide(pool: int) -> list[Layer]:
    data = pd.DataFrame({"size": [float(pool)]})
    words = {"y": "height", "dy": -4, "baseline": "bottom", "color": MUTED, "fontSize": 11}
    return [
        layer(data, "rule", {"color": MUTED, "opacity": 0.7}, x=SIZE),
        layer(data, "text", {**words, "text": "measured", "align": "right", "dx": -5}, x=SIZE),
        layer(data, "text", {**words, "text": "forecast", "align": "left", "dx": 5}, x=SIZE),
    ]


def _answer(best: Row, labels: pd.Series, furthest: int) -> list[Layer]:
    """A mark with a bar for its range: along the labels for a target, along F1 for a budget."""
    size = float(best["expected_at"])
    if not is_missing(best["budget"]):
        value, words = best["expected_f1"], f"{best['expected_f1']:.2f} at {size:,.0f}"
        bar = {"value": [best["expected_f1_low"], best["expected_f1_high"]], "size": size}
        ends = range_in_words(best, "expected_f1", ".2f")
    else:
        value, words = best["target_f1"], f"{about(best['total_labels'])} labels"
        sizes = [best["total_labels_low"], best["total_labels_high"]]
        bar = {"size": [float(furthest if is_missing(n) else n) for n in sizes], "value": value}
        ends = range_in_words(best, "total_labels")
    mark = pd.DataFrame({"size": [size], "value": [value], "words": [words], "range": [ends]})
    on_the_right = size**2 > labels.min() * labels.max()
    look = {"color": INK, "fontSize": 12, "fontWeight": 600, "dy": -12 if value < 0.95 else 16}
    look |= {"align": "right", "dx": -6} if on_the_right else {"align": "left", "dx": 6}
    dot = {"color": INK, "filled": True, "shape": "diamond", "size": 130, "opacity": 1}
    return [
        layer(pd.DataFrame(bar), "line", {"color": INK, "strokeWidth": 2.5}, x=SIZE, y=VALUE),
        layer(mark, "point", dot, {"Answer": "words", "Range": "range"}, x=SIZE, y=VALUE),
        layer(mark, "text", look, x=SIZE, y=VALUE, text=field("words")),
    ]


def _points(results: Results) -> pd.DataFrame:
    corpus = featured(results, TASK)
    return results.forecast_curves(corpus) if corpus else pd.DataFrame()


def _draw(points: pd.DataFrame, results: Results) -> Chart | None:
    plan = results.forecast(points["corpus"].iloc[0])
    return of_corpus(plan_curves(points, plan), points, results)


PLAN_CURVES = FigureKind(
    "forecast-curves",
    "Measured and forecast curves, with the plan",
    "Macro F1 of one classifier for all classes, by the number of labels: measured, "
    "with 95% intervals, and then forecast, with an 80% band. The diamond is the plan's "
    "answer, and its bar the range.",
    _points,
    _draw,
    of_one_corpus=True,
    whole_task=True,
    main=True,
    in_kit=False,
)
