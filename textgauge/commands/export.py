"""textgauge export"""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from textgauge.bench.errors import TextgaugeError
from textgauge.commands.flags import with_flags
from textgauge.registry.queries import View
from textgauge.registry.queries.task.question import Question
from textgauge.reports.choices import FileChoices, TableChoices
from textgauge.workflows.exporting import KIT, Export, make_export

_NAMES = (
    "A table (leaderboard, task, classes, problems, ...), a figure, or kit for the whole paper "
    "kit. Without a name, all are listed."
)
_OUTPUT = "The file to write. Default: standard output."


@with_flags
def export(
    name: Annotated[str | None, Argument(metavar="TABLE", help=_NAMES)] = None,
    *,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    file: FileChoices,
    table: TableChoices,
    question: Question,
    view: View,
) -> None:
    """Write a table, a figure or the paper kit."""
    if name is None:
        print(_offer())
        return
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results

    made = make_export(Results(Registry(), view).asking(question), name, output, file, table)
    if made.warning:
        print(made.warning, file=sys.stderr)
    if output:
        print(f"Wrote {output}", file=sys.stderr)
    else:
        print_export(made)


def print_export(made: Export) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(made.content)
    elif made.text:
        # A terminal would obey the control characters in a name.
        print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", made.content.decode()), end="")
    else:
        raise TextgaugeError("This format is not text. Name a file for it with --output.")


def _offer() -> str:
    from textgauge.reports.figures import FIGURES
    from textgauge.reports.tables import TABLES

    sections = {
        "Tables": {name: recipe.title for name, recipe in TABLES.items()},
        "Figures": {name: figure.title for name, figure in FIGURES.items()},
        "Everything": {KIT: "Tables, figures, data, BibTeX and a methods paragraph in one zip"},
    }
    return "\n".join(
        "\n".join([heading, *(f"  {name:<28}{title}" for name, title in titles.items())])
        for heading, titles in sections.items()
    )
