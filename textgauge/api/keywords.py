"""The keyword arguments that several public functions share."""

import inspect
import os
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypedDict, TypeVar

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.settings import keyword_of
from textgauge.registry.queries.view import View

StrPath = str | os.PathLike[str]
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class Keyword(NamedTuple):
    default: Any
    meaning: str


class ReadingChoices(TypedDict, total=False):
    """The types of READING, for type checkers and editors."""

    text_column: str | int | Sequence[str | int]
    label_column: str | int
    split_column: str | int
    id_column: str | int
    by: str | int
    votes: bool
    label_separator: str
    exact_labels: bool
    label_names: StrPath
    encoding: str
    delimiter: str
    header: bool
    sheet: str
    pool: Any
    predictions: str | int | Sequence[str | int]


class ViewChoices(TypedDict, total=False):
    """The types of VIEW, for type checkers and editors."""

    protocol: str
    instance_method: str
    feature_method: str
    threshold: float
    corrected: bool
    measure: str
    model: str
    corpora: str | Sequence[str]
    language: str
    domain: str
    home: StrPath | None


def keywords_of(settings: type) -> dict[str, Keyword]:
    """From a dataclass whose fields are declared with `setting`."""
    return {keyword_of(f): Keyword(f.default, f.metadata["help"]) for f in fields(settings)}


READING = keywords_of(ReadOptions)
VIEW = {
    **keywords_of(View),
    "home": Keyword(None, "The data folder. Default: TEXTGAUGE_HOME, else the user's."),
}


def takes(
    keywords: Mapping[str, Keyword],
) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """Spell out a function's `**choices` in its signature, and at the end of its "Args:".

    So `help` and a notebook's completion show each keyword, and a misspelt one is a TypeError.
    """

    def spell_out(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        old = inspect.signature(function)
        *own, _ = old.parameters.values()
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=keyword.default)
            for name, keyword in keywords.items()
        ]
        signature = old.replace(parameters=[*own, *added])

        @wraps(function)
        def checked(*arguments: _Parameters.args, **choices: _Parameters.kwargs) -> _Result:
            signature.bind(*arguments, **choices)
            return function(*arguments, **choices)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        checked.__doc__ = _with_arguments(inspect.getdoc(function) or "", keywords)
        return checked

    return spell_out


def _with_arguments(docstring: str, keywords: Mapping[str, Keyword]) -> str:
    before, returns, after = docstring.partition("\n\nReturns:")
    heading = [] if "\nArgs:" in before else ["\nArgs:"]
    lines = [
        textwrap.fill(f"    {name}: {keyword.meaning}", 96, subsequent_indent=" " * 8)
        for name, keyword in keywords.items()
    ]
    return "\n".join([before, *heading, *lines]) + returns + after
