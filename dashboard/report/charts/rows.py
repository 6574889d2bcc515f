"""Charts with one named row for each corpus or problem, which need no legend of names."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from textgauge.dashboard.report.charts import style
from textgauge.dashboard.report.charts.style import (
    INK,
    MUTED,
    UNITS,
    Chart,
    Tooltip,
    as_is,
    field,
    layer,
)
from textgauge.dashboard.report.columns import describe, format_column, format_interval
from textgauge.dashboard.report.marks import MARKS, row_marks
from textgauge.registry.queries.view import COUNTS

ROW_HEIGHT = 21
_VALUE_LABEL = {"align": "right", "x": "width", "dx": -3, "color": INK, "fontSize": 12}


def intervals(frame: pd.DataFrame, column: str, *, title: str | None = None) -> Chart | None:
    """Each row's value with its 95% interval, in the frame's order. Hollow if set apart."""
    frame = frame[frame[column].notna()].reset_index(drop=True)
    if frame.empty:
        return None
    value = frame[column].astype(float)
    bound = frame.get(f"{column}_at_least", False)
    data = _rows(frame).assign(
        value=value,
        low=frame[f"{column}_low"].astype(float).fillna(value),
        high=frame[f"{column}_high"].astype(float).fillna(value),
        colour=[style.corpus_colour(c) if isinstance(c, str) else INK for c in frame["corpus"]],
        shape=np.where(bound, "triangle-right", "circle"),
        solid=np.where(frame.get("ranked", frame.get("learnable", True)), 1.0, 0.0),
        label=[words.replace("at least", "≥") for words in format_column(frame, column)],
        interval=[format_interval(row, column) or "none" for row in frame.to_dict("records")],
    )
    data, tooltip = style.with_tooltips(data, frame, [*UNITS, column, "n"])
    tooltip["95% interval"] = "interval"
    title = title or describe(column).label
    if column in COUNTS:
        ends = pd.concat([data["low"], data["high"]])
        x = style.log_quantity("value", f"{title}, log scale", ends, orient="top")
    else:
        x = style.quantity("value", title, axis={"orient": "top"})
    labels_width = 7 * int(data["label"].str.len().max()) + 14
    x["scale"]["range"] = [8, {"expr": f"width - {labels_width}"}]
    y, colour = _names_axis(data), as_is("colour")
    start, end = {**x, "field": "low"}, {"field": "high"}
    layers = [
        _bands(data, tooltip),
        layer(data, "rule", {"strokeWidth": 2}, x=start, x2=end, y=y, color=colour),
        layer(
            data,
            "point",
            {"size": 75, "opacity": 1, "strokeWidth": 1.5, "cursor": "pointer"},
            x=x,
            y=y,
            fill=colour,
            stroke=colour,
            fillOpacity=as_is("solid", "quantitative"),
            shape=as_is("shape"),
            tooltip=tooltip,
        ),
        layer(data, "text", _VALUE_LABEL, y=y, text=field("label"), tooltip=tooltip),
    ]
    if data["low"].min() < 0:
        layers.append(style.zero_line("x"))
    return _finish(layers, frame, f"{title}, with 95% intervals")


def side_by_side(frame: pd.DataFrame, series: Mapping[str, str], title: str) -> Chart | None:
    """A few columns of each row on one axis. `series` gives each column's name in the legend."""
    frame = frame.dropna(subset=list(series), how="all").reset_index(drop=True)
    if frame.empty:
        return None
    values = frame[list(series)].astype(float)
    data = _rows(frame).assign(low=values.min(axis=1), high=values.max(axis=1))
    data, tooltip = style.with_tooltips(data, frame, UNITS)
    for column, name in series.items():
        data[column] = values[column].round(3)
        tooltip[name] = column
    points = pd.concat(data.assign(series=n, value=values[column]) for column, n in series.items())
    x, y = style.quantity("value", title, axis={"orient": "top"}), _names_axis(data)
    x["scale"]["range"] = [8, {"expr": "width - 12"}]
    start, end = {**x, "field": "low"}, {"field": "high"}
    channels = style.series_channels(list(series.values()), indent=170)
    dot = {"filled": True, "size": 75, "opacity": 1}
    layers = [
        _bands(data, tooltip),
        layer(data, "rule", {"color": MUTED, "opacity": 0.6}, x=start, x2=end, y=y),
        layer(points.dropna(subset="value"), "point", dot, x=x, y=y, tooltip=tooltip, **channels),
    ]
    return _finish(layers, frame, f"{title}: {', '.join(series.values())}")


def with_ranks_in_names(board: pd.DataFrame) -> pd.DataFrame:
    """Each corpus named with its rank, and "=" if it shares it."""
    ranks = np.where(board["tied"], "=", "") + board["rank"].astype("Int64").astype("str") + ". "
    return board.assign(name=ranks.where(board["ranked"], "") + board["corpus"])


def _finish(layers: list[alt.Chart], frame: pd.DataFrame, description: str) -> Chart | None:
    """With a key to the signs beside the names, three to a line."""
    chart = style.finish(layers, ROW_HEIGHT * len(frame), description)
    used = {mark for marks in row_marks(frame) for mark in marks}
    key = [f"{mark.sign} {mark.words}" for mark in MARKS if mark in used]
    lines = [", ".join(key[start : start + 3]) for start in range(0, len(key), 3)]
    return style.noted(chart, *lines) if lines else chart


def _rows(frame: pd.DataFrame) -> pd.DataFrame:
    """What names each row: the frame's own `name`, else its problem or corpus."""
    names = frame[next(column for column in ("name", "problem", "corpus") if column in frame)]
    signs = ["".join(mark.sign for mark in marks) for marks in row_marks(frame)]
    origins = frame.get("origin", pd.Series(None, frame.index))
    shipped = origins == "reference"
    return frame[[unit for unit in UNITS if unit in frame]].assign(
        # Names may repeat, and the axis needs each row once, so it drops this prefix itself.
        row=[f"{k:06}{n} {s}".rstrip() for k, (n, s) in enumerate(zip(names, signs, strict=True))],
        own=origins.notna() & ~shipped & shipped.any(),
    )


def _names_axis(data: pd.DataFrame) -> dict[str, Any]:
    own = style.is_among(data.loc[data["own"], "row"])
    axis = {
        "labelExpr": "slice(datum.value, 6)",
        "labelFontWeight": {"expr": f"{own} ? 700 : 400"},
        "labelColor": INK,
        "labelLimit": {"expr": f"clamp({style.FULL_WIDTH} * 0.4, 190, 300)"},
        "labelFontSize": 13,
        "labelOverlap": False,
        "labelFlush": False,
        "ticks": False,
        "domain": False,
        "grid": False,
    }
    return {"field": "row", "type": "nominal", "title": None, "axis": axis}


def _bands(data: pd.DataFrame, tooltip: Tooltip) -> alt.Chart:
    """A stripe behind each row, to guide the eye and take clicks. The user's own are darker."""
    opacity = {"expr": "datum.own ? 0.3 : slice(datum.row, 0, 6) % 2 * 0.08"}
    look = {"color": MUTED, "cursor": "pointer", "opacity": opacity}
    return style.clickable(layer(data, "rect", look, y=_names_axis(data), tooltip=tooltip))
