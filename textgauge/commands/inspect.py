"""`textgauge inspect`, and the reading options and report that it shares with `score`."""

from __future__ import annotations

import inspect as introspection
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bench.corpora.options import ReadOptions
from bench.wording import first_few

if TYPE_CHECKING:
    from rich.console import Console

    from bench.corpora.audit import Finding
    from bench.corpora.reading import Reading

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH",
        help="A file, folder or archive; or several, such as train.csv test.csv.",
        show_default=False,
    ),
]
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
_SHOWN = 10  # classes or columns


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command one flag for each reading option, in place of its parameter `options`."""

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _OPTIONS}
        given["text_columns"] = tuple(given["text_columns"] or ())
        command(**arguments, options=ReadOptions(**given))

    keyword = introspection.Parameter.KEYWORD_ONLY
    own = introspection.signature(command, eval_str=True).parameters
    parameters = [own[name].replace(kind=keyword) for name in own if name != "options"]
    for name, (kind, flag, placeholder, text) in _OPTIONS.items():
        option = typer.Option(flag, metavar=placeholder, help=text, show_default=False)
        default = False if kind is bool else None
        parameters.append(
            introspection.Parameter(
                name, keyword, default=default, annotation=Annotated[kind, option]
            )
        )
    with_flags.__signature__ = introspection.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


@with_reading_options
def inspect(
    paths: Paths,
    options: ReadOptions,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
) -> None:
    """Show how a corpus is read, and audit it. Scores and stores nothing."""
    from bench.corpora.reading import read_corpus

    reading = read_corpus(paths, options)

    from bench.corpora.audit import audit  # only now, so that a mistake is reported at once

    findings = audit(reading)
    if as_json:
        print(json.dumps({**reading.summary(), "findings": [*map(asdict, findings)]}, indent=2))
    else:
        from rich.console import Console

        print_reading(reading, findings, Console())


def print_reading(reading: Reading, findings: Sequence[Finding], console: Console) -> None:
    from rich.table import Table
    from rich.text import Text

    from bench.corpora.audit import LABEL_LEAK
    from textgauge.terminal import literal

    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    for title, value in _facts(reading):
        grid.add_row(title, literal(value, console))
    grid.add_row()
    if not findings:
        grid.add_row("Audit", "No leaks, duplicates, empty documents or small classes were found.")
    for finding in findings:
        style = "bold red" if finding.kind == LABEL_LEAK else "yellow"
        title = finding.kind.replace("-", " ").capitalize()
        grid.add_row(Text(title, style), literal(finding.message, console))
        for example in finding.examples:
            grid.add_row("", literal(f"- {example}", console, "dim"))
    console.print(grid)


def _facts(reading: Reading) -> Iterator[tuple[str, str]]:
    summary = reading.summary()
    yield "Corpus", f"{reading.name} ({reading.format})"
    yield "Documents", f"{summary['documents']:,}"
    for skipped in reading.skipped:
        more = "; ..." if skipped.count > len(skipped.places) else ""
        yield (
            "Skipped",
            f"{skipped.count:,} with {skipped.reason}: {'; '.join(skipped.places)}{more}",
        )
    classes = sorted(summary["classes"].items(), key=lambda item: -item[1])
    kind = ", several to a document" if summary["multi_label"] else ""
    sizes = first_few([f"{label} ({count:,})" for label, count in classes], _SHOWN)
    yield "Classes", f"{len(classes):,}{kind}: {sizes}"
    if (matrix := reading.corpus.matrix) is not None:
        yield "Features", f"{matrix.shape[1]:,}"
    else:
        yield "Text from", " + ".join(reading.text_columns)
    yield "Labels from", first_few(reading.label_columns, _SHOWN)
    if reading.split_column:
        parts = ", ".join(f"{part} {count:,}" for part, count in summary["parts"].items())
        yield "Split from", f"{reading.split_column} ({parts})"
    if reading.by:
        yield "Groups from", f"{reading.by} ({summary['groups']:,})"
    if reading.id_column:
        yield "Ids from", reading.id_column
    roles = (reading.split_column, reading.by, reading.id_column)
    used = {*reading.text_columns, *reading.label_columns, *roles}
    if unused := [name for name in reading.columns if name not in used]:
        yield "Not used", first_few(unused, _SHOWN)
    for note in reading.notes:
        yield "Note", note
