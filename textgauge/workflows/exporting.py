"""Export a table, a figure, the paper kit or the site: for the command and the Python API alike."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.reports.choices import FIGURE_FORMATS, FileChoices, TableChoices

if TYPE_CHECKING:
    from textgauge.registry.queries import Results

KIT, SITE = "kit", "site"
_NEUTRAL_ENDINGS = ("", "txt", "out")


class Export(NamedTuple):
    content: bytes
    text: bool
    warning: str = ""


def make_export(
    results: "Results", name: str, output: Path | None, file: FileChoices, table: TableChoices
) -> Export:
    """Make the file whole, and only then write it, so that an error leaves `output` as it was."""
    from textgauge.registry.db.outputs import check_output, write_output
    from textgauge.reports.tables import TABLES

    if name == SITE:
        return _site(results, output, file, table)
    if output:
        check_output(results.registry, output)
    ending = ending_of(output)
    # A table and a figure may share a name, and then the format tells which is meant.
    if name in TABLES and not _is_figure(name, (file.format or ending).lower()):
        made = _table(results, name, file.format, ending, table)
    elif name == KIT:
        from textgauge.reports.kit import build_kit

        _refuse_table_choices(name, table)
        choose_format(name, file.format, ending, ["zip"])
        made = Export(build_kit(results), text=False)
    else:
        made = _figure(results, name, file, ending, table)
    if output:
        write_output(results.registry, output, made.content)
    return made


def ending_of(output: Path | None) -> str:
    return output.suffix.lower().removeprefix(".") if output else ""


def _site(
    results: "Results", folder: Path | None, file: FileChoices, table: TableChoices
) -> Export:
    """Its content is the first page."""
    from textgauge.reports.site.pages import INDEX
    from textgauge.workflows.publishing import write_site

    _refuse_table_choices(SITE, table)
    choose_format(SITE, file.format, "", ["html"])
    if folder is None:
        raise TextgaugeError("The site is a folder of files. Name it with ", Option("output"), ".")
    return Export(write_site(results, folder)[INDEX].encode(), text=True)


def _is_figure(name: str, format: str) -> bool:
    if format not in FIGURE_FORMATS:
        return False
    from textgauge.reports.figures import FIGURES

    return name in FIGURES


def _table(
    results: "Results", name: str, format: str | None, ending: str, choices: TableChoices
) -> Export:
    from textgauge.reports.formats import FORMATS, render
    from textgauge.reports.tables import TABLES, why_empty

    by_ending = {entry.extension: key for key, entry in FORMATS.items()}
    format = choose_format(name, format, by_ending.get(ending, ending), ["csv", *FORMATS])
    table = TABLES[name](results).arrange(**vars(choices))
    warning = why_empty(results, name) if table.frame.empty else ""
    return Export(render(table, format), FORMATS[format].text, warning)


def _figure(
    results: "Results", name: str, file: FileChoices, ending: str, choices: TableChoices
) -> Export:
    from textgauge.reports.figures import FIGURES, render_figure
    from textgauge.reports.tables import TABLES, why_empty

    if name not in FIGURES:
        raise TextgaugeError(
            f"There is no table or figure {name!r}. "
            f"Tables: {', '.join(TABLES)}. Figures: {', '.join(FIGURES)}. "
            f"Everything: {KIT}, {SITE}."
        )
    _refuse_table_choices(name, choices)
    format = choose_format(name, file.format, ending, FIGURE_FORMATS)
    chart = FIGURES[name].build(results)
    if chart is None:
        raise TextgaugeError(why_empty(results, name))
    return Export(render_figure(chart, format, file.width), text=format == "svg")


def choose_format(name: str, format: str | None, implied: str, offered: Collection[str]) -> str:
    """The format asked for, else the one that the file's name implies, else the first."""
    format = (format or (next(iter(offered)) if implied in _NEUTRAL_ENDINGS else implied)).lower()
    if format not in offered:
        known = ", ".join(dict.fromkeys(offered))
        raise TextgaugeError(f"{name} does not come in the format {format!r}. Use one of: {known}.")
    return format


def _refuse_table_choices(name: str, choices: TableChoices) -> None:
    for option, value in vars(choices).items():
        if value:
            raise TextgaugeError(f"{name} is not a table, so leave out ", Option(option), ".")
