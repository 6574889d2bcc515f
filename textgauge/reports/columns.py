"""Column names and values in words, the same on screen, in the terminal and on paper."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from math import inf
from typing import Any

import pandas as pd

from textgauge.bench.methods import METHODS
from textgauge.bench.task.models import MODELS
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.glossary import GLOSSARY, ColumnMeaning
from textgauge.reports.models import embedding_in_short, title_of

Row = Mapping[str, Any]  # of a frame

NOT_DEFINED = "not defined"
COMPANIONS = ("_low", "_high", "_sd", "_at_least")  # endings of columns that qualify another
SYMBOLS = {column.symbol: column.latex for column in GLOSSARY.values() if "_" in column.symbol}

_GEOMETRIC_MEANS = ("labels_needed", "features_needed")
_METHOD_WORDS = {name: method.title for name, method in METHODS.items()}
_MEASURE_WORDS = {
    name: column.symbol or column.in_a_sentence
    for name, column in GLOSSARY.items()
    if column.digits is not None
} | {LOG + name: f"log {column.title.lower()}" for name, column in GLOSSARY.items()}
_TITLES: dict[str, Callable[[str], str]] = {"model": title_of, "embedding": embedding_in_short}
_WORDS = {
    "method": _METHOD_WORDS,
    "x_method": _METHOD_WORDS,
    "y_method": _METHOD_WORDS,
    "curve": {**_METHOD_WORDS, "feedback-off": "Without feedback", "feedback-on": "With feedback"},
    "learner": {"svm": "SVM", "committee": "Committee", "tree": "Tree"},
    "scope": {"pooled": "pooled", "within": "within corpora", "corpus": "one corpus"},
    "x": _MEASURE_WORDS,
    "y": _MEASURE_WORDS,
    "measure": _MEASURE_WORDS,
    "compared_with": {name: model.title for name, model in MODELS.items()},
    "predictor": {name: f"Difficulty with {model.reads}" for name, model in MODELS.items()},
}


@cache
def describe(name: str) -> ColumnMeaning:
    """The glossary's entry for a column, or for one derived from it, such as `I_pc_low`."""
    if name in GLOSSARY:
        return GLOSSARY[name]
    ending = next((end for end in (*COMPANIONS, "_corrected") if name.endswith(end)), None)
    if ending is None:
        raise KeyError(f"The glossary has no column {name!r}.")
    stem = name.removesuffix(ending)
    base = describe(stem)
    if ending == "_corrected":
        return replace(
            base,
            title=f"{base.title}, corrected",
            definition=f"{base.definition} Chance is subtracted from F1 first.",
            symbol=base.symbol and f"{base.symbol}*",
            latex=base.latex and f"{base.latex[:-1]}^*$",
        )
    if ending == "_at_least":
        return ColumnMeaning(
            f"{base.title} is a lower bound", "The curve was still rising at its end."
        )
    if ending == "_sd" and stem in _GEOMETRIC_MEANS:
        return ColumnMeaning(
            f"{base.title}, deviation", "The geometric deviation.", 1, style="factor"
        )
    words, definition = {
        "_low": ("low", "The lower end of the 95% interval."),
        "_high": ("high", "The upper end of the 95% interval."),
        "_sd": ("deviation", "The standard deviation."),
    }[ending]
    return ColumnMeaning(f"{base.title}, {words}", definition, base.digits, style=base.style)


def is_missing(value: Any) -> bool:
    return value is None or value is pd.NA or (isinstance(value, float) and value != value)


def format_value(name: str, value: Any, *, digits: int | None = None) -> str:
    """One value of a column in words: "0.35", "1,400", "yes", "not defined"."""
    return _formatter(name, digits)(value, False)


def format_column(frame: pd.DataFrame, name: str) -> list[str]:
    """Every row's value, as `format_cell` gives it. A corpus goes by its title."""
    if name == "corpus" and "title" in frame:
        return format_column(frame.assign(title=frame["title"].fillna(frame[name])), "title")
    bounds = frame.filter([f"{name}_at_least"]).any(axis=1).tolist()
    return list(map(_formatter(name, None), frame[name].tolist(), bounds))


def format_cell(row: Row, name: str) -> str:
    """A row's value, such as "at least 1,400" if the row says that it is a lower bound."""
    return _formatter(name, None)(row[name], bool(row.get(f"{name}_at_least", False)))


def format_interval(row: Row, name: str) -> str:
    """The value's 95% interval, such as "310 to 520", or "" if it has none."""
    ends = [row.get(f"{name}_low"), row.get(f"{name}_high")]
    return "" if any(map(is_missing, ends)) else " to ".join(format_value(name, e) for e in ends)


def _format_words(name: str, value: Any) -> str:
    if isinstance(value, str):
        return _TITLES[name](value) if name in _TITLES else _WORDS.get(name, {}).get(value, value)
    if is_missing(value):
        return ""
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    return ", ".join(value) if pd.api.types.is_list_like(value) else str(value)


@cache
def _formatter(name: str, digits: int | None) -> Callable[[Any, bool], str]:
    column = describe(name)
    if column.digits is None:
        return lambda value, _: _format_words(name, value)
    digits = column.digits if digits is None else digits
    sign = "×" * (column.style == "factor")
    kind = "%" if column.style in ("percent", "chance") else "f"
    plain = f"{sign}{{:z,.{digits}{kind}}}".format
    least = 10**-digits if column.style == "p-value" else -inf
    most = 1 - 10 ** -(digits + 2) if column.style == "chance" else inf  # nothing is certain

    def words(value: Any, at_least: bool) -> str:
        if is_missing(value):
            return NOT_DEFINED
        if value > most:
            return f">{plain(most)}"
        number = f"<{plain(least)}" if value < least else plain(float(value))
        return f"at least {number}" if at_least else number

    return words
