"""Errors and durations in the terms of the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from textgauge.bench.corpora.tables.roles import ColumnError
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import counted
from textgauge.dashboard.components.text import escape

# The control on the page for each of ReadOptions' fields.
TITLES = {
    "text_columns": "Text",
    "label_column": "Label",
    "split_column": "Train and test parts",
    "by": "Score apart for each",
    "label_separator": "Between labels",
    "exact_labels": "Take labels exactly as written",
    "encoding": "Encoding",
    "delimiter": "Between columns",
    "header": "First row",
    "sheet": "Sheet",
}
_FLAGS = {f"--{name.replace('_', '-').removesuffix('s')}": title for name, title in TITLES.items()}


@contextmanager
def showing_errors() -> Iterator[None]:
    """Dialogs and polled parts run by themselves, outside the app's own handler."""
    try:
        yield
    except TextgaugeError as error:
        st.error(escape(for_the_page(error)), icon=":material/error:")


def for_the_page(error: TextgaugeError | str) -> str:
    """A message that speaks of the page's controls instead of the command's options."""
    message = str(error)
    if isinstance(error, ColumnError) and "--" in message:
        return f"{message.rpartition('. ')[0]}. Choose the columns below."
    message = re.sub(r" \(--[a-z-]+\)", "", message)
    return re.sub(r"(?<= )--[a-z-]+", lambda flag: _control(flag[0]), message)


def _control(flag: str) -> str:
    title = _FLAGS.get(flag.removesuffix("s"))
    return f"“{title}”" if title else flag


def about(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, 5 * round(seconds / 5))} seconds"
    if seconds < 90 * 60:
        return f"about {counted(round(seconds / 60), 'minute')}"
    return f"about {round(seconds / 3600)} hours"
