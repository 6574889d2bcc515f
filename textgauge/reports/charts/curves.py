"""Learning curves over labels or features, on a logarithmic axis."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.reports.charts import style
from textgauge.reports.charts.style import INK, MUTED, PALETTE, Chart, Layer, field, layer
from textgauge.reports.columns import describe, format_value, is_missing

AXIS_TITLES = {"labels": "Labelled documents", "features": "Features kept"}
SHARE_TITLE = "Share of the final F1"
SD_BANDS = "Bands are one standard deviation."  # of `micro_macro`
HEIGHT = 290
SIZE, VALUE = field("size", "quantitative"), field("value", "quantitative")  # on the curves' axes
# Where a level's words stand. Curves over labels start low, and those over features end high.
_LEFT, _RIGHT = {"align": "left", "x": 4}, {"align": "right", "x": "width"}
_ABOVE, _BELOW = {"baseline": "bottom", "dy": -3}, {"baseline": "top", "dy": 4}


def curves(
    frame: pd.DataFrame,
    value: str = "max_f1",
    *,
    axis: str = "labels",
    colours: Sequence[str] = PALETTE,
    target: tuple[float, str] | None = None,
    level_on_right: bool = False,
    span: tuple[float, float] | None = None,
) -> Chart | None:
    """One line with its band for each `series`. `target` is a level to mark, and its words.

    Points whose `forecast` is true are hollow, on a fainter line. `span` narrows the y axis.
    """
    frame = frame[frame[value].notna()]
    if frame.empty:
        return None
    names = list(frame["series"].unique())
    data = frame[["series"]].assign(
        size=frame["size"].astype(float),
        value=frame[value].astype(float),
        low=frame[f"{value}_low"].astype(float).clip(lower=0),
        high=frame[f"{value}_high"].astype(float),
        forecast=frame.get("forecast", False),
    )
    data, tooltip = style.with_tooltips(data, frame, ["size", value, "forecast"])
    tooltip = {"Curve": "series", AXIS_TITLES[axis]: tooltip.pop(describe("size").label), **tooltip}
    x, y = _axes(data, value, axis)
    if span:
        y["scale"]["domain"], y["axis"]["format"] = list(span), ".2f"
    points, lines = (style.series_channels(names, colours, lines=kind) for kind in (False, True))
    # Where points are dense, one mark for each doubling is enough to tell the lines apart.
    doubling = np.floor(np.log2(data["size"]))
    marked = data.groupby(["series", "forecast", doubling]).tail(1)
    band = {"y": {**y, "field": "low"}, "y2": {"field": "high"}, "color": lines["color"]}
    dot = {"filled": True, "size": 42, "opacity": 1}
    measured = data[~data["forecast"]]
    layers = [
        layer(data, "area", {"opacity": 0.16}, x=x, **band),
        layer(measured, "line", {"strokeWidth": 1.8}, x=x, y=y, **lines),
        layer(marked[~marked["forecast"]], "point", dot, x=x, y=y, tooltip=tooltip, **points),
    ]
    if has_forecast := data["forecast"].any():
        ahead = pd.concat([measured.groupby("series").tail(1), data[data["forecast"]]])
        hollow = {**dot, "filled": False, "strokeWidth": 1.3}
        layers += [
            layer(ahead, "line", {"strokeWidth": 1.2, "opacity": 0.55}, x=x, y=y, **lines),
            layer(data[data["forecast"]], "point", hollow, x=x, y=y, tooltip=tooltip, **points),
        ]
    layers += _level(*target, level_on_right or axis == "features") if target else []
    chart = style.finish(layers, HEIGHT, f"{y['title']} by {x['title']}: {', '.join(names)}")
    return style.noted(chart, "Hollow: forecast, with an 80% band") if has_forecast else chart


def method_curves(
    frame: pd.DataFrame, axis: str, view_method: str, threshold: float
) -> Chart | None:
    """Mean curves of one problem or corpus, with the level that `view_method` must reach.

    A curve that stays at chance has no such level, and gets that of guessing.
    """
    frame = frame.sort_values("method", key=lambda methods: methods != view_method, kind="stable")
    target = None
    for first in frame[frame["method"] == view_method].head(1).to_dict("records"):
        words = (
            "goal: clearly above guessing" if first["goal_raised"] else threshold_words(threshold)
        )
        at_chance = is_missing(first["target"])
        target = (first["chance"], "guessing") if at_chance else (first["target"], words)
    return curves(by_curve(frame), axis=axis, target=target)


def by_curve(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(series=[format_value("curve", curve) for curve in frame["curve"]])


def micro_macro(frame: pd.DataFrame) -> Chart | None:
    """Bednár's figure for one learner: both averages, active against random, with deviations."""
    parts = []
    for average in ("micro", "macro"):
        f1, sd = frame[f"{average}_f1"], frame[f"{average}_f1_sd"]
        series = f"{average.capitalize()}, " + frame["selection"]
        parts.append(frame.assign(series=series, f1=f1, f1_low=f1 - sd, f1_high=f1 + sd))
    return curves(pd.concat(parts, ignore_index=True), "f1", colours=style.PAIRED)


def mean_among_problems(
    frame: pd.DataFrame, mean: pd.DataFrame, axis: str, threshold: float
) -> Chart | None:
    """Every problem's curve as a share of its ceiling, thin and grey behind the corpus's mean."""
    chart = curves(
        mean.assign(series="Mean of the problems"),
        "share",
        axis=axis,
        colours=[INK],
        target=(threshold, threshold_words(threshold)),
    )
    if chart is None:
        return None
    data = frame[["problem"]].assign(
        size=frame["size"].astype(float), value=frame["share"].astype(float)
    )
    look = {"color": MUTED, "strokeWidth": 0.8, "opacity": 0.7}
    thin = layer(data, "line", look, x=SIZE, y=VALUE, detail=field("problem"))
    return style.finish([thin, *chart.layer], HEIGHT, chart.description)


def threshold_words(threshold: float) -> str:
    return f"{threshold * 100:g}% of the final F1"


def _axes(data: pd.DataFrame, value: str, axis: str) -> tuple[dict, dict]:
    x = style.log_quantity("size", f"{AXIS_TITLES[axis]}, log scale", data["size"])
    share = value == "share"
    y = style.quantity(
        "value",
        SHARE_TITLE if share else describe(value).label,
        axis={"format": ".0%" if share else ".1f"},
        domain=[0, 1.08 if share else 1],
        nice=False,
        clamp=True,
    )
    return x, y


def _level(level: float, words: str, on_right: bool) -> list[Layer]:
    data = pd.DataFrame({"value": [level], "words": [words]})
    place = (_RIGHT if on_right else _LEFT) | (_BELOW if on_right and level > 0.1 else _ABOVE)
    return [
        layer(data, "rule", {"color": INK, "opacity": 0.6, "strokeDash": [3, 3]}, y=VALUE),
        layer(data, "text", {**place, "color": INK, "fontSize": 11}, y=VALUE, text=field("words")),
    ]
