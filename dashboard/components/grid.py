"""A table on screen, in HTML: names are real links, and its order is part of the address."""

from collections.abc import Callable
from functools import partial
from html import escape as quote

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textgauge.dashboard import address
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.downloads import table_menu
from textgauge.dashboard.components.text import TEXT_WIDTH, escape
from textgauge.dashboard.navigation import link_to
from textgauge.reports.cells import (
    ShownColumn,
    definitions,
    legend,
    marked_columns,
    notes,
    rows_left_out,
)
from textgauge.reports.html.tables import heading_html, table_html
from textgauge.reports.table import Table

FIRST_ROWS = 120
MAX_ROWS = 5000  # more would stall the browser; the download has them all


def show_table(
    table: Table,
    *,
    first: int = FIRST_ROWS,
    bar: str | None = None,
    link: Callable[..., str] | None = link_to,
    captioned: bool = False,
) -> None:
    """Draw a table that a click on a heading sorts, and a menu that downloads it in that order.

    Rows after the `first` are shown on request. `bar` is a column to draw as bars too. `link` gives
    the address of a corpus or of its problem.
    """
    key = table.name
    table = _sorted(table, f"sort-{key}")
    place, count = st.container(), len(table.frame)
    with st.container(horizontal=True, horizontal_alignment="right", key=f"tools-{key}"):
        most, beside_tools = first, st.container()
        if count > first:
            label = f"Show all {count:,} rows" if count <= MAX_ROWS else f"Show {MAX_ROWS:,} rows"
            most = MAX_ROWS if controls.toggle(label, f"all-{key}") else first
        table_menu(table)
    with place:
        draw_table(
            table,
            most=most,
            sort=f"sort-{key}",
            bar=bar,
            link=link,
            captioned=captioned,
            key_in=beside_tools,
        )


def draw_table(
    table: Table,
    *,
    most: int = FIRST_ROWS,
    sort: str | None = None,
    bar: str | None = None,
    link: Callable[..., str] | None = None,
    captioned: bool = False,
    key_in: DeltaGenerator | None = None,
) -> None:
    """The first rows, and what their signs mean. `sort` is the parameter that headings set.

    The columns' definitions go in the container `key_in`, or else below the table.
    """
    shown = table.head(most)
    columns = marked_columns(shown)
    if captioned:
        st.caption(escape(table.caption), width=TEXT_WIDTH)
    heading = partial(_sorting_heading, sort) if sort else heading_html
    st.html(table_html(table, columns, heading=heading, bar=bar, link=link))
    if sentences := rows_left_out(table, most) + legend(columns):
        st.caption(escape(" ".join(sentences)))
    with key_in or st.container():
        _show_key(shown, columns)


def _sorted(table: Table, parameter: str) -> Table:
    """The parameter holds a column's name, after a minus sign for the reverse order."""
    asked = address.asked(parameter)
    column = asked[-1].removeprefix("-") if asked else None
    if column not in table.columns:  # as when the table of that name on another tab was sorted
        return table
    address.read(parameter)
    return table.arrange(sort=column, descending=asked[-1].startswith("-"))


def _sorting_heading(parameter: str, column: ShownColumn) -> str:
    """Clicks give the rising order, then the falling one, then the table's own."""
    direction, following = {
        column.name: ("ascending", f"-{column.name}"),
        f"-{column.name}": ("descending", ""),
    }.get((address.asked(parameter) or [""])[-1], ("", column.name))
    button = f'data-parameter="{quote(parameter)}" value="{following}"'
    return heading_html(column, button, direction)


def _show_key(table: Table, columns: list[ShownColumn]) -> None:
    """A heading's definition also shows on hovering, which a phone cannot do."""
    remarks = [
        f"**{escape('; '.join(names))}**: {escape(note)}" if names else escape(note)
        for note, names in notes(table).items()
    ]
    if lines := [*map(escape, definitions(columns)), *remarks]:
        label = "What the columns mean" + ", and notes on single rows" * bool(remarks)
        st.expander(label, type="compact").caption("  \n".join(lines))
