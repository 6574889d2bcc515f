"""One point a problem, with the fitted line and its correlation."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from textgauge.bench.statistics.grid import log_size
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.charts import style
from textgauge.reports.charts.style import INK, MUTED, Chart, as_is, field, layer
from textgauge.reports.columns import (
    COMPANIONS,
    describe,
    format_cell,
    format_column,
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
    fit_each: bool = False,
) -> Chart | None:
    """The learnable problems, grey but for the `highlights`. Lower bounds are hollow.

    `fits` is the frame of `correlation(x, y)`. A score such as `log_support_vectors` gets a
    logarithmic axis.
    """
    frame = plotted(problems, x, y)
    logs = {"x": x.startswith(LOG), "y": y.startswith(LOG)}
    x, y = x.removeprefix(LOG), y.removeprefix(LOG)
    if frame.empty:
        return None
    present = set(frame["corpus"].unique())
    chosen = style.default_highlights(frame) if highlights is None else highlights
    names = [name for name in chosen if name in present][: len(style.PALETTE)]
    colour_of = dict(zip(names, style.PALETTE, strict=False))
    titles = dict(zip(frame["corpus"], format_column(frame, "corpus"), strict=True))
    frame = frame.sort_values("corpus", key=lambda corpora: corpora.isin(names), kind="stable")
    shown = frame["corpus"].isin(names)
    bounds = frame.filter([f"{x}_at_least", f"{y}_at_least"]).any(axis=1)
    data = frame[["corpus", "problem"]].assign(
        x=frame[x].astype(float),
        y=frame[y].astype(float),
        series=frame["corpus"].map(titles).where(shown, OTHERS),
        solid=np.where(bounds, 0.0, 1.0),
        strength=np.where(shown, 0.85, 0.45),
        area=np.where(shown, 48, 24),
        outline=np.where(shown | bounds, 0.9, 0),  # thousands of outlines are slow to paint
    )
    if len(data) > CROWD:
        data = _merge_overlapping(data, ~shown & ~bounds, logs)
    data, tooltip = style.with_tooltips(data, frame.loc[data.index], [*style.UNITS, x, y])
    legend = {} if shown.all() else {OTHERS: MUTED}
    legend |= {titles[name]: colour for name, colour in colour_of.items()}
    axes = {axis: _axis(axis, name, data[axis], logs[axis]) for axis, name in (("x", x), ("y", y))}
    channels = style.series_channels(list(legend), list(legend.values()))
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
    if len(lines := _fitted_lines(pd.concat([pooled, each]), data, logs, colour_of)):
        each_line = {"detail": field("corpus"), "stroke": as_is("colour"), **axes}
        layers.append(layer(lines, "line", {"strokeWidth": 1.6, "aria": False}, **each_line))
    chart = style.finish(layers, 380, f"{describe(y).label} against {describe(x).label}")
    chart.resolve = {"scale": {"stroke": "independent"}}
    return style.noted(chart, _summary(fits), *pooled["note"][pooled["carried_by"].notna()])


def plotted(problems: pd.DataFrame, x: str, y: str) -> pd.DataFrame:
    """The problems that a correlation of `x` and `y` rests on."""
    scores = [x.removeprefix(LOG), y.removeprefix(LOG)]
    measures = [name + ending for name in scores for ending in ("", *COMPANIONS)]
    flags = ["learnable", "provisional", "holds_embeddings"]
    frame = problems.filter(["corpus", "title", "origin", "problem", *flags, *measures])
    return frame[frame["learnable"] & ~frame["holds_embeddings"]].dropna(subset=scores)


def _merge_overlapping(data: pd.DataFrame, grey: pd.Series, logs: dict[str, bool]) -> pd.DataFrame:
    """Grey points that cover each other become the topmost, as dark as they are together."""
    positions = _positions(data, logs)
    cells = ((positions - positions.min()) / (positions.max() - positions.min()) * _CELLS)[
        grey
    ].round()
    stacked = cells.groupby(["x", "y"], dropna=False).transform("size")
    depth = stacked.reindex(data.index, fill_value=1)
    data = data.assign(strength=1 - (1 - data["strength"]) ** depth)
    return data.drop(cells.index[cells.duplicated(keep="last")])


def _axis(name: str, column: str, values: pd.Series, log: bool) -> dict[str, object]:
    title = describe(column).label
    if log:
        return style.log_quantity(name, f"{title}, log scale", values)
    return style.quantity(name, title, zero=False, nice=False, padding=10)


def _positions(data: pd.DataFrame, logs: dict[str, bool]) -> pd.DataFrame:
    """The points on the scale of the axes, which is also that of the fit."""
    return pd.DataFrame({a: log_size(data[a]) if log else data[a] for a, log in logs.items()})


def _fitted_lines(
    fits: pd.DataFrame, data: pd.DataFrame, logs: dict[str, bool], colour_of: dict[str, str]
) -> pd.DataFrame:
    """Each line over the range of its own points, as far as it stays within the chart."""
    positions, lines = _positions(data, logs), []
    for fit in fits.dropna(subset="slope").to_dict("records"):
        corpus = "" if fit["scope"] == "pooled" else fit["corpus"]
        own = positions.loc[data["corpus"] == corpus, "x"] if corpus else positions["x"]
        xs = np.linspace(own.min(), own.max(), 60)
        line = pd.DataFrame({"x": xs, "y": fit["intercept"] + fit["slope"] * xs})
        line = line[line["y"].between(positions["y"].min(), positions["y"].max())]
        counts = {axis: 2 ** line[axis] for axis, log in logs.items() if log}
        lines.append(line.assign(**counts, corpus=corpus, colour=colour_of.get(corpus, INK)))
    return pd.concat(lines) if lines else pd.DataFrame()


def _summary(fits: pd.DataFrame) -> str:
    by_scope = {fit["scope"]: fit for fit in fits.to_dict("records")}
    pooled, within = by_scope["pooled"], by_scope.get("within")
    interval = format_interval(pooled, "pearson")
    words = "r is not defined"
    if not is_missing(pooled["pearson"]):
        words = f"r = {format_cell(pooled, 'pearson')}" + (f" ({interval})" if interval else "")
    if pooled["x"].startswith(LOG) or pooled["y"].startswith(LOG):
        words += " on the log scale"
    words += f", n = {format_cell(pooled, 'n')}"
    several_corpora = (fits["scope"] == "corpus").sum() > 1
    if within and several_corpora and not is_missing(within["pearson"]):
        words += f"; within corpora {format_cell(within, 'pearson')}"
    return words
