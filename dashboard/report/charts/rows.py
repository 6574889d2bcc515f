"""Charts with one named row for each corpus or problem, which need no legend of names."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dashboard.report.charts import style
from dashboard.report.charts.style import INK, MUTED, Chart
from dashboard.report.columns import describe, format_interval
from dashboard.report.marks import row_marks
from registry.queries.view import COUNTS

ROW_HEIGHT = 21
_UNITS = ("corpus", "problem")


def intervals(frame: pd.DataFrame, column: str, *, title: str | None = None) -> Chart | None:
    """Each row's value with its 95% interval, in the frame's order. Hollow if not ranked."""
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
        solid=np.where(frame.get("ranked", True), 1.0, 0.0),
        label=[words.replace("at least", "≥") for words in style.worded(frame, column)],
        interval=[format_interval(row, column) or "none" for row in frame.to_dict("records")],
    )
    data, tooltip = style.with_tooltips(data, frame, [*_UNITS, column, "n"])
    tooltip.append({"field": "interval", "type": "nominal", "title": "95% interval"})
    title = title or describe(column).label
    if column in COUNTS:
        ends = pd.concat([data["low"], data["high"]])
        x = style.log_quantity("value", f"{title}, log scale", ends, orient="top")
    else:
        x = style.quantity("value", title, axis={"orient": "top"})
    colour = {"field": "colour", "type": "nominal", "scale": None}
    base = alt.Chart(data).encode(y=_names_axis(data))
    layers = [
        _bands(base, data, tooltip),
        base.mark_rule(strokeWidth=2).encode(x={**x, "field": "low"}, x2="high", color=colour),
        base.mark_point(size=75, opacity=1, strokeWidth=1.5).encode(
            x=x,
            fill=colour,
            stroke=colour,
            fillOpacity={"field": "solid", "type": "quantitative", "scale": None},
            shape={"field": "shape", "type": "nominal", "scale": None},
            tooltip=tooltip,
        ),
        base.mark_text(align="left", dx=9, color=INK, fontSize=12).encode(
            x={**x, "field": "high"}, text="label:N", tooltip=tooltip
        ),
    ]
    if data["low"].min() < 0:
        layers.append(alt.Chart(data[:1]).mark_rule(color=MUTED).encode(x=alt.datum(0)))
    return style.finish(layers, ROW_HEIGHT * len(data), f"{title}, with 95% intervals")


def side_by_side(frame: pd.DataFrame, series: Mapping[str, str], title: str) -> Chart | None:
    """A few columns of each row on one axis. `series` gives each column's name in the legend."""
    frame = frame.dropna(subset=list(series), how="all").reset_index(drop=True)
    if frame.empty:
        return None
    values = frame[list(series)].astype(float)
    data = _rows(frame).assign(low=values.min(axis=1), high=values.max(axis=1))
    data, tooltip = style.with_tooltips(data, frame, _UNITS)
    for column, name in series.items():
        data[column] = values[column].round(3)
        tooltip.append({"field": column, "type": "nominal", "title": name})
    points = pd.concat(data.assign(series=n, value=values[column]) for column, n in series.items())
    x, y = style.quantity("value", title, axis={"orient": "top"}), _names_axis(data)
    base = alt.Chart(data).encode(y=y)
    layers = [
        _bands(base, data, tooltip),
        base.mark_rule(color=MUTED, opacity=0.6).encode(x={**x, "field": "low"}, x2="high"),
        alt.Chart(points.dropna(subset="value"))
        .mark_point(filled=True, size=75, opacity=1)
        .encode(x=x, y=y, tooltip=tooltip, **style.series_channels(list(series.values()))),
    ]
    return style.finish(layers, ROW_HEIGHT * len(data), f"{title}: {', '.join(series.values())}")


def with_ranks_in_names(board: pd.DataFrame) -> pd.DataFrame:
    """Each corpus named with its rank, and "=" if it shares it."""
    ranks = board["rank"].astype("Int64").astype("str") + np.where(board["tied"], "=  ", "  ")
    return board.assign(name=ranks.where(board["ranked"], "") + board["corpus"])


def _rows(frame: pd.DataFrame) -> pd.DataFrame:
    """What names each row: the frame's own `name`, else its problem or corpus."""
    names = frame[next(column for column in ("name", "problem", "corpus") if column in frame)]
    signs = ["".join(mark.sign for mark in marks) for marks in row_marks(frame)]
    own = frame.get("origin", pd.Series("reference", frame.index)) != "reference"
    return frame[[unit for unit in _UNITS if unit in frame]].assign(
        # Names may repeat, and the axis needs each row once, so it drops this prefix itself.
        row=[f"{k:06}{n} {s}".rstrip() for k, (n, s) in enumerate(zip(names, signs, strict=True))],
        own=own & (not own.all()),
    )


def _names_axis(data: pd.DataFrame) -> dict[str, Any]:
    own = style.is_among(data.loc[data["own"], "row"])
    axis = {
        "labelExpr": "slice(datum.value, 6)",
        "labelFontWeight": {"expr": f"{own} ? 700 : 400"},
        "labelColor": INK,
        "labelLimit": 170,
        "labelOverlap": False,
        "ticks": False,
        "domain": False,
        "grid": False,
    }
    return {"field": "row", "type": "nominal", "title": None, "axis": axis}


def _bands(base: alt.Chart, data: pd.DataFrame, tooltip: list[dict[str, str]]) -> alt.Chart:
    """A stripe behind each row, to guide the eye and take clicks. The user's own are darker."""
    return (
        base.mark_rect(color=MUTED, cursor="pointer")
        .encode(
            opacity=alt.value(alt.expr("datum.own ? 0.3 : slice(datum.row, 0, 6) % 2 * 0.08")),
            tooltip=tooltip,
        )
        .add_params(style.pick(data))
    )
