"""The download menu of every table and chart. A file is made only when its button is pressed."""

from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from textgauge.dashboard.report.formats import FORMATS, render
from textgauge.dashboard.report.table import Table

if TYPE_CHECKING:
    from textgauge.dashboard.report.charts.style import Chart

DOWNLOAD_ICON = ":material/download:"


def table_menu(table: Table, *, key: str) -> None:
    with st.popover("Download table", icon=DOWNLOAD_ICON, type="tertiary", key=f"{key}-menu"):
        for name in FORMATS:
            table_button(table, name, FORMATS[name].title, key=f"{key}-{name}", width="stretch")


def table_button(table: Table, format: str, label: str, **options: Any) -> None:
    file_name = f"{table.name}.{FORMATS[format].extension}"
    make = partial(render, table, format)
    st.download_button(label, make, file_name, FORMATS[format].mime, on_click="ignore", **options)


def chart_menu(chart: "Chart", name: str) -> None:
    from textgauge.dashboard.report.charts import drawing

    with st.popover(
        "Download figure", icon=DOWNLOAD_ICON, type="tertiary", key=f"{name}-figure-menu"
    ):
        for columns, words in ((1, "One column wide"), (2, "Two columns wide")):
            st.caption(words)
            with st.container(horizontal=True):
                for format in drawing.FORMATS:
                    st.download_button(
                        format.upper(),
                        partial(drawing.render_figure, chart, format, columns),
                        f"{name}.{format}",
                        key=f"{name}-figure-{format}-{columns}",
                        on_click="ignore",
                    )
