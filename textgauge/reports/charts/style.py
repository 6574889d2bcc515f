"""What all charts share: colours, shapes, axes and legends.

Altair is slow to import, so only the functions that make a chart do that.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from textgauge.reports.columns import describe, format_column
from textgauge.reports.selecting import FEATURED_CORPORA

if TYPE_CHECKING:
    import altair as alt

Chart: TypeAlias = "alt.LayerChart"
Layer: TypeAlias = "alt.Chart"
Tooltip = dict[str, str]  # title: the field of the data that holds its words

INK = "currentColor"  # the page's own text colour
MUTED = "#8a94a3"
# Okabe and Ito's palette for colour-blind readers. Its yellow and black would vanish on one
# background or the other, so a violet stands in for them.
PALETTE = ("#1479c0", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#9468e0")
PAIRED = (PALETTE[0], PALETTE[5], PALETTE[3], PALETTE[1])  # two pairs of like colours
SHAPES = (
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "M0,-1.2L.3,-.4L1.15,-.37L.48,.16L.7,.97L0,.5L-.7,.97L-.48,.16L-1.15,-.37L-.3,-.4Z",  # a star
    "triangle-left",
)
DASHES = ([1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 4], [12, 3], [2, 5], [6, 2, 2, 2, 2, 2])
FULL_WIDTH = "containerSize()[0]"  # with the axes; unlike `width`, known before the layout
IS_NARROW = f"{FULL_WIDTH} < 560"  # as on a phone, or in one column of a paper
UNITS = ("corpus", "problem")  # what a mark stands for
_DESCRIBED_MARKS = 1000  # to screen readers, one by one
PICK = "pick"  # the selection that a click on a mark makes
SHIPPED, OWN = PALETTE[0], PALETTE[3]  # where colour tells the user's corpora from shipped ones


def default_highlights(frame: pd.DataFrame) -> list[str]:
    """All the corpora if they are few, else the user's own and the papers', one to a colour."""
    names = list(frame["corpus"].unique())
    if len(names) <= len(PALETTE):
        return names
    own = frame.loc[frame["origin"] != "reference", "corpus"].unique()
    papers = [name for name in FEATURED_CORPORA if name in names]
    wanted = [*papers, *own] if len(own) > len(PALETTE) else [*own, *papers]
    return list(dict.fromkeys(wanted))[: len(PALETTE)]


def series_channels(
    names: Sequence[str], colours: Sequence[str] = PALETTE, *, lines: bool = False, indent: int = 64
) -> dict[str, Any]:
    """Colour, shape and, for lines, dash by the column `series`, under one legend.

    The legend starts after the y axis's labels, which take about `indent` pixels.
    """
    longest = min(max(map(len, names), default=0), 34)
    legend = {
        "title": None,
        "orient": "top",
        "direction": "horizontal",
        "columns": {"expr": f"max(floor(({FULL_WIDTH} - {indent}) / {5.6 * longest + 36}), 1)"},
        "labelLimit": 230,
        "columnPadding": 14,
        "symbolOpacity": 1,
        "symbolStrokeWidth": 0,
        "offset": 8,
    }

    def channel(values: Sequence[Any]) -> dict[str, Any]:
        cycled = [values[position % len(values)] for position in range(len(names))]
        scale = {"domain": list(names), "range": cycled}
        return {"field": "series", "type": "nominal", "scale": scale, "legend": legend}

    other = {"strokeDash": channel(DASHES)} if lines else {"shape": channel(SHAPES)}
    return {"color": channel(colours), **other}


def quantity(name: str, title: str, *, axis: Any = None, **scale: Any) -> dict[str, Any]:
    axis = {
        "tickCount": 6,
        "labelOverlap": True,
        "labelFlush": False,
        "labelSeparation": 6,
        **(axis or {}),
    }
    return {**field(name, "quantitative"), "title": title, "scale": scale, "axis": axis}


def log_quantity(name: str, title: str, values: pd.Series, **axis: Any) -> dict[str, Any]:
    """A logarithmic axis that hugs `values`, with ticks at round numbers."""
    low, high = max(float(values.min()), 1) / 1.15, max(float(values.max()), 2) * 1.15
    steps = (1,) if high / low > 200 else (1, 3) if high / low > 40 else (1, 2, 5)
    ticks = [step * 10**power for power in range(9) for step in steps]
    axis = {"values": [tick for tick in ticks if low <= tick <= high], "format": ",d", **axis}
    return quantity(name, title, axis=axis, type="log", domain=[low, high], nice=False, clamp=True)


def with_tooltips(
    data: pd.DataFrame, frame: pd.DataFrame, columns: Iterable[str]
) -> tuple[pd.DataFrame, Tooltip]:
    """`data` with the wording of these columns of `frame`, and each one's field by its title."""
    shown = [column for column in columns if column in frame]
    fields = {column: f"{column}_words" for column in shown}
    words = {fields[column]: format_column(frame, column) for column in shown}
    return data.assign(**words), {describe(column).label: fields[column] for column in shown}


def layer(
    data: pd.DataFrame,
    mark: str,
    look: dict[str, Any],
    tooltip: Tooltip | None = None,
    **encoding: Any,
) -> Layer:
    """One layer from plain dictionaries: `Chart.encode` would take most of a page's redraw."""
    import altair as alt

    if tooltip and len(data) <= _DESCRIBED_MARKS:
        encoding["tooltip"] = [{**field(name), "title": title} for title, name in tooltip.items()]
    elif tooltip:  # Vega-Lite's own tooltips and descriptions double the time to draw
        entries = ", ".join(f"{json.dumps(title)}: datum.{name}" for title, name in tooltip.items())
        look = {**look, "aria": False, "tooltip": {"expr": f"{{{entries}}}"}}
    channels = alt.FacetedEncoding()
    for name, channel in encoding.items():
        channels[name] = channel
    definition: Any = {"type": mark, **look}
    return alt.Chart(data, mark=definition, encoding=channels)


def field(name: str, kind: str = "nominal") -> dict[str, Any]:
    return {"field": name, "type": kind}


def as_is(name: str, kind: str = "nominal") -> dict[str, Any]:
    """A column that holds the colours, shapes or sizes themselves."""
    return {**field(name, kind), "scale": None}


# Points in the column `colour`, which are hollow where `solid` is 0.
PAINTED = {
    "fill": as_is("colour"),
    "stroke": as_is("colour"),
    "fillOpacity": as_is("solid", "quantitative"),
}


def zero_line(axis: str) -> Layer:
    return layer(
        pd.DataFrame({"zero": [0]}), "rule", {"color": MUTED}, None, **{axis: {"datum": 0}}
    )


def clickable(chart: Layer) -> Layer:
    import altair as alt

    keys = [key for key in UNITS if key in chart.data]
    return chart.add_params(alt.selection_point(PICK, fields=keys)) if keys else chart


def noted(chart: Chart | None, *lines: str) -> Chart | None:
    """With more small print in its corner, which stays with it in a file."""
    if chart is not None:
        lines += tuple(chart.title["text"]) if isinstance(chart.title, dict) else ()
        look = {"orient": "bottom", "anchor": "end", "fontSize": 12, "fontWeight": 400, "offset": 6}
        chart.title = {"text": list(lines), "color": INK, **look}
    return chart


def finish(layers: Sequence[Any], height: int, description: str) -> Chart:
    """`height` is that of the plot: axes and legends add to it."""
    import altair as alt

    return alt.LayerChart(
        layer=list(layers),
        height=height,
        description=description,
        autosize={"type": "fit-x", "contains": "padding"},
    )
