"""A table on screen, in HTML: names are real links, and its order is part of the address."""

from collections.abc import Callable
from dataclasses import replace
from html import escape as quote

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textgauge.dashboard import address
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.downloads import table_menu
from textgauge.dashboard.components.text import TEXT_WIDTH, escape
from textgauge.dashboard.navigation import link_to
from textgauge.reports.cells import (
    Cell,
    ShownColumn,
    definitions,
    legend,
    marked_columns,
    notes,
    rows_left_out,
)
from textgauge.reports.columns import describe
from textgauge.reports.marks import own_rows
from textgauge.reports.table import Table

FIRST_ROWS = 120
MAX_ROWS = 5000  # more would stall the browser; the download has them all
SLIM_COLUMNS = 9  # up to so many fit a laptop's screen, so their headings can stay in sight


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
    shown = replace(table, frame=table.frame.head(most).reset_index(drop=True))
    columns = marked_columns(shown)
    headings, cells = [], []
    for column in columns:
        headings.append(_heading(column, sort))
        cells.append(_cells(column, _links(shown, column.name, link)))
        if column.name == bar:
            headings.append('<th class="bar" aria-hidden="true"></th>')
            cells.append(_bars(table.frame[bar])[:most])
    rows = "".join(
        f"""<tr{' class="own"' * own}>{"".join(row)}</tr>"""
        for own, *row in zip(own_rows(table.frame).head(most), *cells, strict=True)
    )
    if captioned:
        st.caption(escape(table.caption), width=TEXT_WIDTH)
    st.html(
        f'<div class="grid{" slim" * (len(columns) <= SLIM_COLUMNS)}">'
        f'<table aria-label="{quote(table.caption)}">'
        f"<thead><tr>{''.join(headings)}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
    if sentences := rows_left_out(table, most) + legend(columns):
        st.caption(escape(" ".join(sentences)))
    with key_in or st.container():
        _show_key(shown, columns)


def _sorted(table: Table, parameter: str) -> Table:
    """The parameter holds a column's name, after a minus sign for the reverse order."""
    if not (asked := address.read(parameter)):
        return table
    column = asked[-1].removeprefix("-")
    if column not in table.columns:
        address.refuse(parameter, f"The table has no column “{column}” to sort by.")
        return table
    return table.arrange(sort=column, descending=asked[-1].startswith("-"))


def _heading(column: ShownColumn, parameter: str | None) -> str:
    words, state = quote(column.entry.label), ""
    if parameter:
        # Clicks give the rising order, then the falling one, then the table's own.
        arrow, direction, following = {
            column.name: (" ↑", "ascending", f"-{column.name}"),
            f"-{column.name}": (" ↓", "descending", ""),
        }.get((address.asked(parameter) or [""])[-1], ("", "", column.name))
        state = f' aria-sort="{direction}"' * bool(direction)
        words = (
            f'<button data-parameter="{quote(parameter)}" value="{following}">'
            f"{words}{arrow}</button>"
        )
    meaning = quote(column.entry.definition)
    return f'<th scope="col" title="{meaning}" class="{_kind(column)}"{state}>{words}</th>'


def _kind(column: ShownColumn) -> str:
    """The column's class in style.css."""
    if column.numeric or column.name == "possible_ranks":
        return "number"
    if column.name in ("top_words", "ask_about"):
        return "list"
    return "name" if column.name in ("corpus", "problem", "label") else "words"


def _cells(column: ShownColumn, links: list[str | None]) -> list[str]:
    # Intervals all take the room of the longest, so that the numbers before them line up.
    room = max((len(cell.spread) for cell in column.cells), default=0)

    def html(cell: Cell, target: str | None) -> str:
        content = (
            f'<a href="{quote(target)}">{quote(cell.value)}</a>' if target else quote(cell.value)
        )
        if room:
            content += f' <small class="spread" style="--room: {room}">{quote(cell.spread)}</small>'
        if cell.marks:
            content += f" <small>{quote(cell.marks)}</small>"
        return f'<td class="{_kind(column)}">{content}</td>'

    return list(map(html, column.cells, links))


def _links(table: Table, name: str, link: Callable[..., str] | None) -> list[str | None]:
    frame = table.frame
    if link is None or name not in ("corpus", "problem") or "corpus" not in frame:
        return [None] * len(frame)
    units = frame[["corpus", "problem"] if name == "problem" else ["corpus"]].to_numpy()
    return [link(*unit) if all(isinstance(part, str) for part in unit) else None for unit in units]


def _bars(values: pd.Series) -> list[str]:
    """Scores fill the bar at 1, and counts at the largest of them."""
    numbers = values.astype(float)
    is_count = describe(str(values.name)).digits == 0
    shares = numbers / (numbers.max() if is_count else max(numbers.max(), 1))
    return [
        f'<td class="bar" aria-hidden="true"><span style="--share: {share:.1%}"></span></td>'
        if share >= 0
        else '<td class="bar"></td>'
        for share in shares
    ]


def _show_key(table: Table, columns: list[ShownColumn]) -> None:
    """A heading's definition also shows on hovering, which a phone cannot do."""
    remarks = [
        f"**{escape('; '.join(names))}**: {escape(note)}" if names else escape(note)
        for note, names in notes(table).items()
    ]
    if lines := [*map(escape, definitions(columns)), *remarks]:
        label = "What the columns mean" + ", and notes on single rows" * bool(remarks)
        st.expander(label, type="compact").caption("  \n".join(lines))
