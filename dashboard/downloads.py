"""Tables on screen, and the download menu of every table and chart.

A file is made only when its button is pressed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from dashboard.report.cells import AT_LEAST, MISSING, legend, shown_columns
from dashboard.report.columns import describe
from dashboard.report.formats import FORMATS, render
from dashboard.report.marks import MARKS, row_marks
from dashboard.report.table import Table
from dashboard.text import escape

if TYPE_CHECKING:
    from dashboard.report.charts.style import Chart

STYLED_ROWS = 300  # with more, a Styler takes longer than a redraw may
FULL_HEIGHT_ROWS = 30
_OWN_TINT = "background-color: rgba(31, 99, 181, 0.14)"
DOWNLOAD_ICON = ":material/download:"


def show_table(table: Table, *, key: str | None = None, selectable: bool = False) -> int | None:
    """Draw a table with its download menu. Returns the position of the row that was clicked."""
    key = key or table.name
    row = draw_table(table, key=key, selectable=selectable)
    table_menu(table, key=key)
    return row


def table_menu(table: Table, *, key: str) -> None:
    with st.popover("Download table", icon=DOWNLOAD_ICON, type="tertiary", key=f"{key}-menu"):
        for name in FORMATS:
            table_button(table, name, FORMATS[name].title, key=f"{key}-{name}", width="stretch")


def table_button(table: Table, format: str, label: str, **options: Any) -> None:
    file_name = f"{table.name}.{FORMATS[format].extension}"
    make = partial(render, table, format)
    st.download_button(label, make, file_name, FORMATS[format].mime, on_click="ignore", **options)


def chart_menu(chart: "Chart | Callable[[], Chart]", name: str) -> None:
    """The download menu of a chart, or of a function that builds it."""
    from dashboard.report import figures

    def make(format: str, columns: int) -> bytes:
        return figures.render_figure(chart() if callable(chart) else chart, format, columns)

    with st.popover(
        "Download figure", icon=DOWNLOAD_ICON, type="tertiary", key=f"{name}-figure-menu"
    ):
        for columns, words in ((1, "One column wide"), (2, "Two columns wide")):
            st.caption(words)
            with st.container(horizontal=True):
                for format in figures.FORMATS:
                    st.download_button(
                        format.upper(),
                        partial(make, format, columns),
                        f"{name}.{format}",
                        key=f"{name}-figure-{format}-{columns}",
                        on_click="ignore",
                    )


def draw_table(table: Table, *, key: str, selectable: bool = False) -> int | None:
    """The grid holds the numbers themselves under their wording, so that it sorts by value."""
    frame = table.frame.reset_index(drop=True)
    styled = len(frame) <= STYLED_ROWS
    numeric = [name for name in table.columns if describe(name).digits is not None]
    worded = tuple(name for name in table.columns if styled or name not in numeric)
    shown = shown_columns(replace(table, columns=worded))
    texts = {column.name: list(map(str, column.cells)) for column in shown}
    grid = pd.DataFrame(
        {c: frame[c].astype("float64") if c in numeric else texts[c] for c in table.columns}
    )
    notes = _notes(frame, [] if styled else numeric)
    if any(notes):
        grid["note"] = notes
    config = {name: _configure(table, name, styled) for name in grid.columns}
    chosen: Any = st.dataframe(
        _style(grid, {name: texts[name] for name in numeric}, frame) if styled else grid,
        column_config=config,
        hide_index=True,
        height="content" if len(frame) <= FULL_HEIGHT_ROWS else 560,
        placeholder=MISSING,
        key=key,
        on_select="rerun" if selectable else "ignore",
        selection_mode="single-cell",
        alt=table.caption,
    )
    if sentences := legend(shown):
        st.caption(escape(" ".join(sentences)))
    cells = chosen.selection.cells if selectable else []
    return cells[0][0] if cells else None


def _style(grid: pd.DataFrame, texts: dict[str, list[str]], frame: pd.DataFrame) -> Any:
    # A formatter sees only the value, but is called down its column in order.
    styler = grid.style
    for name, wordings in texts.items():
        words = cycle(wordings)
        styler = styler.format(lambda _, words=words: next(words), subset=[name])
    origins = frame.get("origin")
    if origins is not None and 0 < (own := (origins != "reference").to_numpy()).sum() < len(own):
        styler = styler.map(lambda _: _OWN_TINT, subset=(grid.index[own], grid.columns))
    return styler


def _notes(frame: pd.DataFrame, unmarked: list[str]) -> list[str]:
    """Each row's marks in words, the lower bounds among the `unmarked` columns, and its note."""
    notes = [[mark.words for mark in marks] for marks in row_marks(frame)]
    for name in unmarked:
        if f"{name}_at_least" in frame:
            words = f"{AT_LEAST} {describe(name).title.lower()}"
            for row in frame.index[frame[f"{name}_at_least"]]:
                notes[row].append(words)
    reasons = frame["note"].fillna("").tolist() if "note" in frame else [""] * len(frame)
    return [
        " ".join(
            [*(f"{w[0].upper()}{w[1:]}." for w in words if w not in reason.lower()), reason]
        ).strip()
        for words, reason in zip(notes, reasons, strict=True)
    ]


def _configure(table: Table, name: str, styled: bool) -> Any:
    entry = describe(name)
    help = escape(entry.definition)
    if name == "note":
        help = "  \n".join(f"**{mark.words}**: {mark.reason}" for mark in MARKS)
    if name in ("corpus", "problem"):
        # The grid would go by a sample of the rows, and clip the longer names.
        longest = max(map(len, [entry.label, *table.frame[name].dropna().unique()]))
        width = min(260, 7 * longest + 24)
        return st.column_config.TextColumn(entry.label, help=help, width=width)
    if entry.digits is None:
        return st.column_config.TextColumn(entry.label, help=help)
    digits = table.digits if entry.digits and table.digits is not None else entry.digits
    pattern = "percent" if entry.style == "percent" else f"%,.{digits}f"
    return st.column_config.NumberColumn(entry.label, help=help, format=None if styled else pattern)
