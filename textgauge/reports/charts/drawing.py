"""A chart as a Vega-Lite specification for the screen, and as a file for print."""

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
_PRINT = {
    "font": _FONT,
    "background": "white",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "titleFontWeight": 400,
        "gridColor": "#e6e6e6",
        "titlePadding": 6,
    },
    "axisY": {"labelPadding": 4},
    "legend": {"labelFontSize": 12},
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


def _for_print(spec: dict[str, Any], columns: int) -> dict[str, Any]:
    width, height = round(WIDTHS[columns] / _POINTS_PER_PIXEL), spec["height"]
    has_rows = spec["layer"][0]["mark"]["type"] == "rect"
    return {
        **spec,
        "layer": json.loads(json.dumps(spec["layer"]).replace(FULL_WIDTH, str(width))),
        "width": width,
        "height": round(height * 0.8 if has_rows else min(height, width * 0.62)),
        "padding": 4,
        "config": _PRINT,
        "datasets": {
            name: json.loads(frame.to_json(orient="records"))
            for name, frame in spec["datasets"].items()
        },
    }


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
