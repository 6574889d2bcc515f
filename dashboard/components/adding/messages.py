"""Errors and durations in the terms of the page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from textgauge.bench.errors import Message, Option, TextgaugeError
from textgauge.bench.wording import counted
from textgauge.dashboard.components.text import escape

# The control on the page for each option.
TITLES = {
    "name": "Name",
    "replace": "Replace that corpus and delete its results",
    "embeddings": "Sentence embeddings",
    "text_column": "Text",
    "label_column": "Label",
    "split_column": "Train and test parts",
    "id_column": "Id of a document",
    "by": "Score apart for each",
    "votes": "Several labels for a document",
    "label_separator": "Between labels",
    "exact_labels": "Take labels exactly as written",
    "encoding": "Encoding",
    "delimiter": "Between columns",
    "header": "First row",
    "sheet": "Sheet",
    "predictions": "A model's answers",
}
NONE = "None"
CHOICES: dict[str, dict[str, str | bool | None]] = {
    "header": {"Work it out": None, "Names of the columns": True, "A document": False},
    "votes": {"Work it out": None, "Annotators' votes": True, "Labels that add up": False},
    "delimiter": {
        "Work it out": None,
        "Comma": ",",
        "Semicolon": ";",
        "Tab": "tab",
        "Space": "space",
        "Bar": "|",
    },
}


@contextmanager
def showing_errors() -> Iterator[None]:
    """Dialogs and polled parts run by themselves, outside the app's own handler."""
    try:
        yield
    except TextgaugeError as error:
        st.error(escape(for_the_page(error)), icon=":material/error:")


def for_the_page(error: TextgaugeError | str) -> str:
    """A message that speaks of the page's controls instead of the command's options."""
    return Message(*error.args if isinstance(error, TextgaugeError) else [error]).worded(as_control)


def as_control(option: Option) -> str:
    if option.name == "label_names":
        return "a file labels.txt beside the others"
    if option.name not in TITLES:
        return f"the command line's {option.as_flag()}"
    title = f"“{TITLES[option.name]}”"
    choices = CHOICES.get(option.name, {NONE: "none"})
    if option.value is None or (option.value is True and option.name not in CHOICES):
        return title
    shown = next((words for words in choices if choices[words] == option.value), option.value)
    return f"{title} set to “{shown}”"


def about(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, 5 * round(seconds / 5))} seconds"
    if seconds < 90 * 60:
        return f"about {counted(round(seconds / 60), 'minute')}"
    return f"about {round(seconds / 3600)} hours"
