"""Download buttons and menus. A file is made only when it is asked for.

Streamlit's own button hands out the file of the last redraw, which lacks whatever was typed just
before the click. Here the click starts a redraw, and that makes the file.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal
from uuid import uuid4

import streamlit as st

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.address import browser
from textgauge.dashboard.components.text import escape, explain
from textgauge.reports.formats import FORMATS, render
from textgauge.reports.table import Table

if TYPE_CHECKING:
    from textgauge.reports.charts.style import Chart

FIGURE_WIDTHS = {1: "One column", 2: "Two columns"}
_ICON = ":material/download:"
_MENU: dict[str, Any] = {"icon": _ICON, "type": "tertiary"}


def download_button(
    label: str,
    make: Callable[[], bytes],
    file_name: str,
    type: Literal["primary", "secondary"] = "primary",
) -> None:
    if st.button(label, type=type, icon=_ICON):
        _send(make, file_name)


def table_menu(table: Table) -> None:
    titles = {format.title: name for name, format in FORMATS.items()}
    if title := st.menu_button("Download table", list(titles), key=f"{table.name}-menu", **_MENU):
        format = titles[title]
        _send(partial(render, table, format), f"{table.name}.{FORMATS[format].extension}")


def chart_menu(chart: "Chart", name: str) -> None:
    from textgauge.reports.charts import drawing

    choices = {
        f"{format.upper()}, {words.lower()} wide": (format, columns)
        for format in drawing.FORMATS
        for columns, words in FIGURE_WIDTHS.items()
    }
    if choice := st.menu_button("Download figure", list(choices), key=f"{name}-figure", **_MENU):
        format, columns = choices[choice]
        _send(partial(drawing.render_figure, chart, format, columns), f"{name}.{format}")


def _send(make: Callable[[], bytes], file_name: str) -> None:
    try:
        with st.spinner(f"Making {escape(file_name)}…"):
            content = make()
    except TextgaugeError as error:
        st.error(explain(error), icon=":material/error:")
        return
    key = f"hidden-{uuid4().hex}"
    st.download_button("Save", content, file_name, key=key, on_click="ignore")
    browser.call("press", f".st-key-{key} button")
