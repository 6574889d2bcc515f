"""A table on screen."""

from dataclasses import replace
from itertools import cycle
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.dashboard.components.downloads import table_menu
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.cells import (
    AT_LEAST,
    MISSING,
    legend,
    marked_columns,
    notes,
    shown_columns,
)
from textgauge.dashboard.report.columns import describe
from textgauge.dashboard.report.table import Table

STYLED_ROWS = 300  # with more, a Styler takes longer than a redraw may
FULL_HEIGHT_ROWS = 30
OPEN_NOTES = 600  # characters; more are folded away
_OWN_TINT = "background-color: rgba(31, 99, 181, 0.14)"
_BOUND = "At least: the number beside it is a lower bound, from a curve that was still rising."


def show_table(table: Table, *, key: str | None = None, selectable: bool = False) -> int | None:
    """Draw a table with its download menu. Returns the position of the row that was clicked."""
    key = key or table.name
    row = draw_table(table, key=key, selectable=selectable)
    table_menu(table, key=key)
    return row


def draw_table(table: Table, *, key: str, selectable: bool = False) -> int | None:
    """The grid holds the numbers themselves under their wording, so that it sorts by value."""
    frame = table.frame.reset_index(drop=True)
    styled = len(frame) <= STYLED_ROWS
    numeric = [name for name in table.columns if describe(name).digits is not None]
    worded = tuple(name for name in table.columns if styled or name not in numeric)
    shown = marked_columns(replace(table, frame=frame, columns=worded)) if worded else []
    texts = {column.name: list(map(str, column.cells)) for column in shown}
    grid, config = pd.DataFrame(index=frame.index), {}
    for name in table.columns:
        bound = f"{name}_at_least"
        if not styled and bound in frame and frame[bound].any():  # a bare number has no sign
            grid[bound] = frame[bound].map({True: AT_LEAST, False: ""})
            config[bound] = st.column_config.TextColumn(AT_LEAST, help=_BOUND, width=36)
        grid[name] = frame[name].astype("float64") if name in numeric else texts[name]
        config[name] = _configure(table, name, styled, texts.get(name, []))
        if not styled and table.spreads.get(name) == "interval":
            (column,) = shown_columns(replace(table, columns=(name,)))
            grid[f"{name}_interval"] = [cell.spread for cell in column.cells]
            config[f"{name}_interval"] = st.column_config.TextColumn("95% interval")
    chosen: Any = st.dataframe(
        _style(grid, {name: texts[name] for name in numeric}, frame) if styled else grid,
        column_config=config,
        hide_index=True,
        width="content",  # stretched columns would part the numbers from their headings
        height="content" if len(frame) <= FULL_HEIGHT_ROWS else 560,
        placeholder=MISSING,
        key=key,
        on_select="rerun" if selectable else "ignore",
        selection_mode="single-cell",
        alt=table.caption,
    )
    if sentences := legend(shown):
        st.caption(escape(" ".join(sentences)))
    _show_notes(table, key)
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


def _show_notes(table: Table, key: str) -> None:
    """Under the grid, whose cells cannot wrap."""
    lines = [
        f"**{escape('; '.join(names))}**: {escape(note)}" if names else escape(note)
        for note, names in notes(table).items()
    ]
    if sum(map(len, lines)) > OPEN_NOTES:
        panel = st.expander("Notes on single rows", on_change="rerun", key=f"{key}-notes")
        if panel.open:
            panel.caption("  \n".join(lines))
    elif lines:
        st.caption("  \n".join(lines))


def _configure(table: Table, name: str, styled: bool, texts: list[str]) -> Any:
    entry = describe(name)
    help = escape(entry.definition)
    if name in ("corpus", "problem"):
        # The grid would go by a sample of the rows, and clip the longer names.
        width = min(260, 7 * max(map(len, [entry.label, *texts])) + 24)
        return st.column_config.TextColumn(entry.label, help=help, width=width)
    if entry.digits is None:
        return st.column_config.TextColumn(entry.label, help=help)
    digits = table.digits if entry.digits and table.digits is not None else entry.digits
    pattern = "percent" if entry.style == "percent" else f"%,.{digits}f"
    return st.column_config.NumberColumn(entry.label, help=help, format=None if styled else pattern)
