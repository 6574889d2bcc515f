"""One point a problem, with the fitted line and its correlation."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.dashboard.report.charts import style
from textgauge.dashboard.report.charts.style import INK, MUTED, Chart, as_is, field, layer
from textgauge.dashboard.report.columns import (
    COMPANIONS,
    describe,
    format_cell,
    format_interval,
    is_missing,
)

OTHERS = "Other corpora"
CROWD = 2000  # points; more would slow every redraw
_CELLS = {"x": 220, "y": 95}  # each is smaller than a grey point


def scatter(
    problems: pd.DataFrame,
    fits: pd.DataFrame,
    x: str,
    y: str,
    highlights: Sequence[str] | None = None,
    *,
    log_x: bool = False,
    fit_each: bool = False,
) -> Chart | None:
    """The learnable problems, grey but for the `highlights`. Lower bounds are hollow.

    `fits` is the frame of `correlation(x, y)`.
    """
    frame = plotted(problems, x, y)
    if frame.empty:
        return None
    present = set(frame["corpus"].unique())
    chosen = style.default_highlights(frame) if highlights is None else highlights
    names = [name for name in chosen if name in present]
    frame = frame.sort_values("corpus", key=lambda corpora: corpora.isin(names), kind="stable")
    shown = frame["corpus"].isin(names)
    bounds = frame.filter([f"{x}_at_least", f"{y}_at_least"]).any(axis=1)
    data = frame[["corpus", "problem"]].assign(
        x=frame[x].astype(float),
        y=frame[y].astype(float),
        series=frame["corpus"].where(shown, OTHERS),
        solid=np.where(bounds, 0.0, 1.0),
        strength=np.where(shown, 0.85, 0.45),
        area=np.where(shown, 48, 24),
        outline=np.where(shown | bounds, 0.9, 0),  # thousands of outlines are slow to paint
    )
    if len(data) > CROWD:
        data = _merge_overlapping(data, ~shown & ~bounds, log_x)
    data, tooltip = style.with_tooltips(data, frame.loc[data.index], [*style.UNITS, x, y])
    legend = names if shown.all() else [OTHERS, *names]
    colours = [style.corpus_colour(name) if name in names else MUTED for name in legend]
    axes = {"x": _axis("x", x, data["x"], log_x), "y": _axis("y", y, data["y"], False)}
    channels = style.series_channels(legend, colours)
    points = layer(
        data,
        "point",
        {"filled": True, "cursor": "pointer", "invalid": "show"},
        stroke={**channels["color"], "legend": None},
        fillOpacity=as_is("solid", "quantitative"),
        strokeWidth=as_is("outline", "quantitative"),
        opacity=as_is("strength", "quantitative"),
        size=as_is("area", "quantitative"),
        tooltip=tooltip,
        **axes,
        **channels,
    )
    layers = [style.clickable(points)]
    if data["y"].min() < 0:
        layers.insert(0, style.zero_line("y"))
    pooled = fits[fits["scope"] == "pooled"]
    each = fits[(fits["scope"] == "corpus") & fits["corpus"].isin(names if fit_each else [])]
    if len(lines := _fitted_lines(pd.concat([pooled, each]), data)):
        each_line = {"detail": field("corpus"), "stroke": as_is("colour"), **axes}
        layers.append(layer(lines, "line", {"strokeWidth": 1.6, "aria": False}, **each_line))
    chart = style.finish(layers, 380, f"{describe(y).label} against {describe(x).label}")
    chart.resolve = {"scale": {"stroke": "independent"}}
    return style.noted(chart, _summary(fits))


def plotted(problems: pd.DataFrame, x: str, y: str) -> pd.DataFrame:
    """The problems that a correlation of `x` and `y` rests on."""
    measures = [name + ending for name in (x, y) for ending in ("", *COMPANIONS)]
    frame = problems.filter(["corpus", "origin", "problem", "learnable", "provisional", *measures])
    return frame[frame["learnable"]].dropna(subset=[x, y])


def _merge_overlapping(data: pd.DataFrame, grey: pd.Series, log_x: bool) -> pd.DataFrame:
    """Grey points that cover each other become the topmost, as dark as they are together."""
    places = data[["x", "y"]].assign(x=np.log(data["x"].clip(1)) if log_x else data["x"])
    cells = ((places - places.min()) / (places.max() - places.min()) * _CELLS)[grey].round()
    stacked = cells.groupby(["x", "y"], dropna=False).transform("size")
    depth = stacked.reindex(data.index, fill_value=1)
    data = data.assign(strength=1 - (1 - data["strength"]) ** depth)
    return data.drop(cells.index[cells.duplicated(keep="last")])


def _axis(name: str, column: str, values: pd.Series, log: bool) -> dict[str, object]:
    title = describe(column).label
    if log:
        return style.log_quantity(name, f"{title}, log scale", values)
    return style.quantity(name, title, zero=False, nice=False, padding=10)


def _fitted_lines(fits: pd.DataFrame, data: pd.DataFrame) -> pd.DataFrame:
    """Each line over the range of its own points, in short steps so that a log axis bends it."""
    lines = []
    for fit in fits.dropna(subset="slope").to_dict("records"):
        pooled = fit["scope"] == "pooled"
        own = data["x"] if pooled else data.loc[data["corpus"] == fit["corpus"], "x"]
        xs = own.min() + (own.max() - own.min()) * np.linspace(0, 1, 60) ** 2
        line = pd.DataFrame({"x": xs, "y": fit["intercept"] + fit["slope"] * xs})
        line["corpus"] = "" if pooled else fit["corpus"]
        line["colour"] = INK if pooled else style.corpus_colour(fit["corpus"])
        lines.append(line[line["y"].between(data["y"].min(), data["y"].max())])
    return pd.concat(lines) if lines else pd.DataFrame()


def _summary(fits: pd.DataFrame) -> str:
    by_scope = {fit["scope"]: fit for fit in fits.to_dict("records")}
    pooled, within = by_scope["pooled"], by_scope.get("within")
    interval = format_interval(pooled, "pearson")
    words = "r is not defined"
    if not is_missing(pooled["pearson"]):
        words = f"r = {format_cell(pooled, 'pearson')}" + (f" ({interval})" if interval else "")
    words += f", n = {format_cell(pooled, 'n')}"
    several_corpora = (fits["scope"] == "corpus").sum() > 1
    if within and several_corpora and not is_missing(within["pearson"]):
        words += f"; within corpora {format_cell(within, 'pearson')}"
    return words
