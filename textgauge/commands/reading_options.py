"""The reading options that `inspect` and `score` share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from textgauge.bench.corpora.options import ReadOptions

# For each field of ReadOptions: its type on the command line, flag, placeholder and help.
_OPTIONS: dict[str, tuple[Any, str, str | None, str]] = {
    "text_columns": (
        list[str] | None,
        "--text-column",
        "COLUMN",
        "The text, by name or by number from 1. Repeat to join several.",
    ),
    "label_column": (
        str | None,
        "--label-column",
        "COLUMN",
        "The labels; or several 0/1 columns, with commas between.",
    ),
    "split_column": (
        str | None,
        "--split-column",
        "COLUMN",
        "Train, dev or test for each row; or none.",
    ),
    "id_column": (str | None, "--id-column", "COLUMN", "Names documents in the audit; or none."),
    "by": (str | None, "--by", "COLUMN", "Score each value of this column by itself."),
    "label_separator": (
        str | None,
        "--label-separator",
        "MARK",
        "The mark between labels in one cell.",
    ),
    "exact_labels": (
        bool,
        "--exact-labels",
        None,
        "Split no cell, and keep Spam apart from spam and 1.0 from 1.",
    ),
    "label_names": (
        str | None,
        "--label-names",
        "FILE",
        "The names of numbered labels, one on each line.",
    ),
    "encoding": (str | None, "--encoding", "NAME", "Such as utf-8 or cp1252."),
    "delimiter": (str | None, "--delimiter", "MARK", "One character, or tab."),
    "header": (bool | None, "--header/--no-header", None, "Whether a row names the columns."),
    "sheet": (str | None, "--sheet", "NAME", "Read only this sheet of a workbook."),
}


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command one flag for each reading option, in place of its parameter `options`."""

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _OPTIONS}
        given["text_columns"] = tuple(given["text_columns"] or ())
        command(**arguments, options=ReadOptions(**given))

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command, eval_str=True).parameters
    parameters = [own[name].replace(kind=keyword) for name in own if name != "options"]
    for name, (kind, flag, placeholder, text) in _OPTIONS.items():
        option = typer.Option(flag, metavar=placeholder, help=text, show_default=False)
        default = False if kind is bool else None
        parameters.append(
            inspect.Parameter(name, keyword, default=default, annotation=Annotated[kind, option])
        )
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
