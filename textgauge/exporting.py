"""Export a table, a figure or the paper kit: the one path of the command and the Python API."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from textgauge import api
from textgauge.api import StrPath, ViewChoices, refuse_unknown
from textgauge.bench.errors import TextgaugeError

if TYPE_CHECKING:
    from textgauge.registry.queries import Results

KIT = "kit"
_NEUTRAL_ENDINGS = ("", "txt", "out")


class Export(NamedTuple):
    content: bytes
    text: bool
    warning: str = ""


class ExportChoices(ViewChoices, total=False):
    format: str | None
    width: int
    columns: str | Iterable[str]
    problems: str | Iterable[str]
    learnable: bool
    sort: str | None
    descending: bool
    top: int | None
    digits: int | None
    spread: str | None
    caption: str | None
    label: str | None


def export(
    name: str, output: StrPath | None = None, **choices: Unpack[ExportChoices]
) -> str | bytes:
    """Return a table, a figure or the "kit", and write it to `output` if that is given.

    format: csv, json, latex, markdown, xlsx or parquet; for a figure pdf, svg or png. By default
        the one that `output` ends in, else csv or pdf. Text formats come back as `str`.
    columns: the table's, in order.
    problems, learnable, sort, descending, top: its rows.
    digits, spread ("none", "sd", "interval"), caption, label: for LaTeX and Markdown.
    width: a figure's, 1 or 2 columns.
    The rest choose the view, as for `results`.
    """
    made = make_export(name, Path(output) if output else None, **choices)
    return made.content.decode() if made.text else made.content


def make_export(
    name: str, output: Path | None, format: str | None = None, width: int = 1, **choices: Any
) -> Export:
    """Make the file whole, and only then write it, so that an error leaves `output` as it was."""
    from textgauge.dashboard.report.tables import TABLES

    refuse_unknown(choices, ExportChoices)
    view = {key: choices.pop(key) for key in ViewChoices.__annotations__ if key in choices}
    results = api.results(**view)
    columns, problems = choices.get("columns", ()), choices.get("problems", ())
    names = columns.split(",") if isinstance(columns, str) else columns
    choices["columns"] = [column.strip() for column in names if column.strip()]
    choices["problems"] = [problems] if isinstance(problems, str) else list(problems)
    format = format.lower() if format else None
    ending = output.suffix.lower().removeprefix(".") if output else ""
    if name in TABLES:
        made = _table(results, name, format, ending, choices)
    elif name == KIT:
        from textgauge.dashboard.report.kit import build_kit

        _refuse_table_choices(name, choices)
        _choose(name, format, ending, ["zip"])
        made = Export(build_kit(results), text=False)
    else:
        made = _figure(results, name, format, ending, width, choices)
    if output:
        try:
            output.expanduser().write_bytes(made.content)
        except OSError as error:
            raise TextgaugeError(
                f"Cannot write {output}: {error.strerror}. Name a file in a folder that exists "
                "and that you may write to."
            ) from error
    return made


def _table(
    results: "Results", name: str, format: str | None, ending: str, choices: dict[str, Any]
) -> Export:
    from textgauge.dashboard.report.formats import FORMATS, render
    from textgauge.dashboard.report.tables import TABLES, why_empty

    by_ending = {entry.extension: key for key, entry in FORMATS.items()}
    format = _choose(name, format, by_ending.get(ending, ending), ["csv", *FORMATS])
    table = TABLES[name](results).arrange(**choices)
    warning = why_empty(results, name) if table.frame.empty else ""
    return Export(render(table, format), FORMATS[format].text, warning)


def _figure(
    results: "Results",
    name: str,
    format: str | None,
    ending: str,
    width: int,
    choices: dict[str, Any],
) -> Export:
    from textgauge.dashboard.report.figures import FIGURES, FORMATS, render_figure
    from textgauge.dashboard.report.tables import TABLES, why_empty

    if name not in FIGURES:
        raise TextgaugeError(
            f"There is no table or figure {name!r}. "
            f"Tables: {', '.join(TABLES)}. Figures: {', '.join(FIGURES)}. Everything: {KIT}."
        )
    _refuse_table_choices(name, choices)
    format = _choose(name, format, ending, FORMATS)
    chart = FIGURES[name].build(results)
    if chart is None:
        raise TextgaugeError(why_empty(results, name))
    return Export(render_figure(chart, format, width), text=format == "svg")


def _choose(name: str, format: str | None, implied: str, offered: Collection[str]) -> str:
    """The format asked for, else the one that the file's name implies, else the first."""
    format = format or (implied if implied not in _NEUTRAL_ENDINGS else next(iter(offered)))
    if format not in offered:
        known = ", ".join(dict.fromkeys(offered))
        raise TextgaugeError(f"{name} does not come in the format {format!r}. Use one of: {known}.")
    return format


def _refuse_table_choices(name: str, choices: dict[str, Any]) -> None:
    for option, value in choices.items():
        if value:
            raise TextgaugeError(f"The option {option} is for tables, not {name}. Leave it out.")
