"""A chart as a Vega-Lite specification or SVG for the screen, and as a file for print."""

from __future__ import annotations

import json
import re
import threading
from typing import Any

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.reports.charts.style import FULL_WIDTH, INK, Chart
from textgauge.reports.choices import FIGURE_FORMATS
from textgauge.reports.columns import SYMBOLS

FORMATS = FIGURE_FORMATS
WIDTHS = {1: 240, 2: 490}  # points, by the columns of a paper
PNG_PPI = 300
_POINTS_PER_PIXEL = 2 / 3  # so the charts' 12-pixel type prints at 8 points
_FONT = "Liberation Sans, Arial, Helvetica, sans-serif"  # vl-convert carries the first
_AXIS = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 400, "titlePadding": 6}
_PRINT = {
    "font": _FONT,
    "background": "white",
    "view": {"stroke": None},
    "axis": {**_AXIS, "gridColor": "#e6e6e6"},
    "axisY": {"labelPadding": 4},
    "legend": {"labelFontSize": 12},
}
# For a page of either theme: every colour that is not the data's is the page's own text colour.
_PAGE = {
    **_PRINT,
    "background": None,
    "axis": {
        **_AXIS,
        **{f"{part}Color": INK for part in ("label", "title", "grid", "tick", "domain")},
        **{"gridOpacity": 0.12, "tickOpacity": 0.3, "domainOpacity": 0.3},
    },
    "legend": {"labelFontSize": 12, "labelColor": INK},
}
_SYMBOL = re.compile(rf"(?<=\()({'|'.join(SYMBOLS)})(?=\)[^<>]*</text>)")
_TRANSFORMERS = threading.Lock()  # Altair keeps one data transformer for all threads


def specify(chart: Chart) -> dict[str, Any]:
    """The specification, with the chart's frames themselves as its `datasets`."""
    import altair as alt

    frames: dict[str, pd.DataFrame] = {}

    def keep(frame: pd.DataFrame) -> dict[str, str]:
        name = next((n for n, kept in frames.items() if kept is frame), f"data{len(frames)}")
        frames[name] = frame
        return {"name": name}

    with _TRANSFORMERS:
        alt.data_transformers.register("textgauge", keep)
        with alt.data_transformers.enable("textgauge"):
            spec = chart.to_dict(validate=False)
    spec.pop("config", None)  # the sizes of Altair's default theme
    return {**spec, "datasets": {n: frame.reset_index(drop=True) for n, frame in frames.items()}}


def render_figure(chart: Chart, format: str, columns: int = 1) -> bytes:
    """The chart as a file that fills one or two columns of a paper."""
    import vl_convert

    if format not in FORMATS:
        raise TextgaugeError(f"Figures do not come as {format}. Use one of: {', '.join(FORMATS)}.")
    if columns not in WIDTHS:
        raise TextgaugeError(f"A figure cannot span {columns} columns. Use 1 or 2.")
    spec = _for_print(specify(chart), columns)
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    svg = _SYMBOL.sub(_with_subscript, svg.replace(f'"{INK}"', '"#000"'))
    if format == "svg":
        return _resized(svg, WIDTHS[columns], "pt").encode()
    svg = _resized(svg, WIDTHS[columns], "")  # both converters take a pixel for a point
    if format == "pdf":
        return vl_convert.svg_to_pdf(svg)
    return vl_convert.svg_to_png(svg, ppi=PNG_PPI)


def page_specification(chart: Chart) -> dict[str, Any]:
    """Plain JSON, for a page that draws the chart as wide as its place."""
    return _with_records(specify(chart)) | {"width": "container", "config": _PAGE}


def page_svg(chart: Chart, width: int) -> str:
    """An element for a page that runs no script. `width` is in pixels."""
    import vl_convert

    spec = _with_width(page_specification(chart), width)
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _for_print(spec: dict[str, Any], columns: int) -> dict[str, Any]:
    width, height = round(WIDTHS[columns] / _POINTS_PER_PIXEL), spec["height"]
    has_rows = spec["layer"][0]["mark"]["type"] == "rect"
    height = round(height * 0.8 if has_rows else min(height, width * 0.62))
    return _with_width(_with_records(spec), width) | {"height": height, "config": _PRINT}


def _with_width(spec: dict[str, Any], width: int) -> dict[str, Any]:
    layers = json.loads(json.dumps(spec["layer"]).replace(FULL_WIDTH, str(width)))
    return spec | {"layer": layers, "width": width, "padding": 4}


def _with_records(spec: dict[str, Any]) -> dict[str, Any]:
    frames = spec["datasets"].items()
    return spec | {"datasets": {n: json.loads(f.to_json(orient="records")) for n, f in frames}}


def _with_subscript(symbol: re.Match[str]) -> str:
    letter, subscript = symbol[0].split("_")
    return (
        f'<tspan font-style="italic">{letter}</tspan>'
        f'<tspan font-style="italic" font-size="75%" baseline-shift="-2">{subscript}</tspan>'
    )


def _resized(svg: str, width: int, unit: str) -> str:
    def size(old: re.Match[str]) -> str:
        height = width * float(old[2]) / float(old[1])
        return f'width="{width}{unit}" height="{height:.1f}{unit}"'

    return re.sub(r'width="([\d.]+)" height="([\d.]+)"', size, svg, count=1)
