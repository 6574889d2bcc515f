"""A plan's curves with its answer, and the forecast's backtest."""

import math

import altair as alt
import pandas as pd

from textgauge.reports.charts import style
from textgauge.reports.charts.curves import SIZE, VALUE, curves
from textgauge.reports.charts.style import INK, MUTED, Chart, field, layer
from textgauge.reports.columns import Row, format_column, is_missing
from textgauge.reports.sentences.plan import range_in_words, target_in_words


def plan_curves(points: pd.DataFrame, plan: pd.DataFrame) -> Chart | None:
    """One corpus's rows of `Results.forecast_curves` and of `Results.forecast`."""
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


def backtest_points(points: pd.DataFrame, column: str, title: str) -> Chart | None:
    """Each pilot's `column` against the truth. A perfect forecast would lie on the diagonal."""
    if points.empty:
        return None
    data = pd.DataFrame(
        {"truth": points["true_f1"], "value": points[column], "series": points["kind"]}
    )
    data, tooltip = style.with_tooltips(data, points, ["corpus", "pilot", "true_f1", column])
    whole = {"domain": [0, 1], "nice": False, "axis": {"format": ".1f"}}
    x = style.quantity("truth", "True macro F1 at 8 times the pilot", **whole)
    y = style.quantity("value", title, **whole)
    diagonal = pd.DataFrame({"truth": [0, 1], "value": [0, 1]})
    channels = style.series_channels(sorted(data["series"].unique()))
    layers = [
        layer(diagonal, "line", {"color": MUTED, "strokeWidth": 1}, x=x, y=y),
        layer(data, "point", {"filled": True, "opacity": 0.7}, tooltip, x=x, y=y, **channels),
    ]
    return style.finish(layers, 340, f"{title} against the true macro F1")


def _span(points: pd.DataFrame, target: float | None) -> tuple[float, float]:
    """The tenths that hold the curves and the target. A plan turns on hundredths of F1."""
    shown = [*points["macro_f1"], *points["macro_f1_low"], *points["macro_f1_high"], target]
    low, high = pd.Series(shown, dtype=float).agg(["min", "max"])
    return max(math.floor(10 * low - 0.1) / 10, 0), min(math.ceil(10 * high + 0.3) / 10, 1)


def _divide(pool: int) -> list[alt.Chart]:
    data = pd.DataFrame({"size": [float(pool)]})
    words = {"y": "height", "dy": -4, "baseline": "bottom", "color": MUTED, "fontSize": 11}
    return [
        layer(data, "rule", {"color": MUTED, "opacity": 0.7}, x=SIZE),
        layer(data, "text", {**words, "text": "measured", "align": "right", "dx": -5}, x=SIZE),
        layer(data, "text", {**words, "text": "forecast", "align": "left", "dx": 5}, x=SIZE),
    ]


def _answer(best: Row, labels: pd.Series, furthest: int) -> list[alt.Chart]:
    """A mark with a bar for its range: along the labels for a target, along F1 for a budget."""
    size = float(best["expected_at"])
    if is_missing(best["target_f1"]):
        value, words = best["expected_f1"], f"{best['expected_f1']:.2f} at {size:,.0f}"
        bar = {"value": [best["expected_f1_low"], best["expected_f1_high"]], "size": size}
        ends = range_in_words(best, "expected_f1", ".2f")
    else:
        value, words = best["target_f1"], f"{best['total_labels']:,} labels"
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
