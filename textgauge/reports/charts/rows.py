"""Charts with one named row for each corpus or problem, which need no legend of names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from textgauge.registry.queries.frames import TEXT
from textgauge.registry.queries.view import COUNTS
from textgauge.reports.charts import style
from textgauge.reports.charts.style import INK, MUTED, UNITS, Chart, Layer, as_is, field, layer
from textgauge.reports.columns import describe, format_column, format_interval
from textgauge.reports.marks import in_words, own_rows, row_marks

ROW_HEIGHT = 21
_ROW = {"field": "row", "type": "ordinal", "axis": None}
# A title that is wider than a narrow plot reaches over the names, and not off the chart.
_ON_TOP = {"orient": "top", "titleAnchor": {"expr": f"{style.IS_NARROW} ? 'end' : 'middle'"}}
_MARK_LABEL = {"color": INK, "opacity": 0.75, "fontSize": 11, "fontStyle": "italic"}
_VALUE_LABEL = {"align": "right", "x": "width", "dx": -3, "color": INK, "fontSize": 12}


def intervals(frame: pd.DataFrame, column: str, *, title: str | None = None) -> Chart | None:
    """Each row's value with its 95% interval, in the frame's order. Hollow if set apart."""
    frame = frame[frame[column].notna()].reset_index(drop=True)
    if frame.empty:
        return None
    value = frame[column].astype(float)
    bound = frame.get(f"{column}_at_least", False)
    data = _rows(frame, column).assign(
        value=value,
        low=frame[f"{column}_low"].astype(float).fillna(value),
        high=frame[f"{column}_high"].astype(float).fillna(value),
        colour=np.where(own_rows(frame), style.OWN, style.SHIPPED),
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
        x = style.log_quantity("value", f"{title}, log scale", ends, **_ON_TOP)
    else:
        x = style.quantity("value", title, axis=_ON_TOP)
    labels_width = 7 * int(data["label"].str.len().max()) + 14
    x["scale"]["range"] = [8, {"expr": f"width - {labels_width}"}]
    dot = {"size": 75, "opacity": 1, "strokeWidth": 1.5, "cursor": "pointer"}
    layers = [
        layer(data, "rule", {"strokeWidth": 2}, color=as_is("colour"), **_low_to_high(x)),
        layer(data, "point", dot, tooltip, x=x, y=_ROW, shape=as_is("shape"), **style.PAINTED),
        layer(data, "text", _VALUE_LABEL, tooltip, y=_ROW, text=field("label")),
    ]
    return _finish(layers, data, x, tooltip, f"{title}, with 95% intervals")


def side_by_side(
    frame: pd.DataFrame, series: Mapping[str, str], title: str, about: str
) -> Chart | None:
    """A few columns of each row on one axis. `series` gives each column's name in the legend,
    and `about` is the measure that they show.
    """
    frame = frame.dropna(subset=list(series), how="all").reset_index(drop=True)
    if frame.empty:
        return None
    values = frame[list(series)].astype(float)
    data = _rows(frame, about).assign(low=values.min(axis=1), high=values.max(axis=1))
    data, tooltip = style.with_tooltips(data, frame, UNITS)
    for column, name in series.items():
        data[column] = values[column].round(3)
        tooltip[name] = column
    points = pd.concat(data.assign(series=n, value=values[column]) for column, n in series.items())
    x = style.quantity("value", title, axis=_ON_TOP)
    x["scale"]["range"] = [8, {"expr": "width - 12"}]
    channels = style.series_channels(list(series.values()), indent=170)
    dot = {"filled": True, "size": 75, "opacity": 1}
    layers = [
        layer(data, "rule", {"color": MUTED, "opacity": 0.6}, **_low_to_high(x)),
        layer(points.dropna(subset="value"), "point", dot, tooltip, x=x, y=_ROW, **channels),
    ]
    return _finish(layers, data, x, tooltip, f"{title}: {', '.join(series.values())}")


def with_ranks_in_names(board: pd.DataFrame) -> pd.DataFrame:
    ranks = board["rank"].astype("Int64").astype(TEXT) + ". "
    return board.assign(name=ranks.where(board["ranked"], "") + board["title"])


def _low_to_high(x: dict[str, Any]) -> dict[str, Any]:
    return {"x": {**x, "field": "low"}, "x2": {"field": "high"}, "y": _ROW}


def _finish(
    values: list[Layer], data: pd.DataFrame, x: dict, tooltip: style.Tooltip, description: str
) -> Chart | None:
    """The layers of `values`, with each row's stripe, name and marks."""
    layers = [_bands(data, tooltip), _names(data, tooltip), *values, *_marks(data, x)]
    if data["low"].min() < 0:
        layers.append(style.zero_line("x"))
    chart = style.finish(layers, ROW_HEIGHT * len(data), description)
    return style.noted(chart, "Bold: not shipped with textgauge") if data["own"].any() else chart


def _rows(frame: pd.DataFrame, about: str) -> pd.DataFrame:
    """Each row's own `name`, else its problem or corpus, and the marks that bear on `about`."""
    naming = next(column for column in ("name", "problem", "corpus") if column in frame)
    names = frame["name"] if naming == "name" else format_column(frame, naming)
    return frame[[unit for unit in UNITS if unit in frame]].assign(
        row=np.arange(len(frame)),  # names may repeat
        name=names,
        own=own_rows(frame),
        marks=[in_words(marks) for marks in row_marks(frame, [about])],
    )


def _marks(data: pd.DataFrame, x: dict[str, Any]) -> list[Layer]:
    """Each row's marks in words, on the side of its points that has more room."""
    low, high = data["low"], data["high"]
    if x["scale"].get("type") == "log":
        low, high = np.log(low.clip(1)), np.log(high.clip(1))
        first = low.min()
    else:
        first = min(low.min(), 0)
    room_after = high.max() - high >= low - first
    sides = (("high", room_after, "left", 10), ("low", ~room_after, "right", -10))
    layers = []
    for end, rows, align, shift in sides:
        if len(marked := data[rows & (data["marks"] != "")]):
            look, at_end = {**_MARK_LABEL, "align": align, "dx": shift}, {**x, "field": end}
            layers.append(layer(marked, "text", look, x=at_end, y=_ROW, text=field("marks")))
    return layers


def _names(data: pd.DataFrame, tooltip: style.Tooltip) -> Layer:
    """As marks, since the labels of an axis take no clicks.

    A long name loses its middle, because the end often tells it from others of its family.
    """
    room = f"clamp({style.FULL_WIDTH} * 0.48, 150, 300)"
    size = f"({style.IS_NARROW} ? 11 : 13)"
    look = {
        "x": 0,
        "dx": -6,
        "align": "right",
        "color": INK,
        "cursor": "pointer",
        "fontSize": {"expr": size},
        "fontWeight": {"expr": "datum.own ? 700 : 400"},
        "text": {"expr": f"truncate(datum.name, floor({room} / {size} / 0.5), 'center')"},
        "limit": {"expr": f"{room} * 1.1"},  # for letters that are wider than most
    }
    return layer(data, "text", look, y=_ROW, tooltip=tooltip)


def _bands(data: pd.DataFrame, tooltip: style.Tooltip) -> Layer:
    """A stripe behind each row, to guide the eye and take clicks. The user's own are darker."""
    opacity = {"expr": "datum.own ? 0.3 : datum.row % 2 * 0.08"}
    look = {"color": MUTED, "cursor": "pointer", "opacity": opacity}
    return style.clickable(layer(data, "rect", look, y=_ROW, tooltip=tooltip))
