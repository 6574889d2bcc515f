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
from textgauge.workflows.exporting import KIT, SITE, Export, make_export

_NAMES = (
    "A table (leaderboard, classes, ...), a figure, site or kit. Without a name, the usual ones "
    "are listed."
)
_OUTPUT = "The file to write, or the site's folder. Default: standard output."
_ALL = "Without a name: list every table and figure, the papers' own too."
_WHOLES = {
    SITE: "The leaderboard and findings as web pages",
    KIT: "Tables, figures and methods for a paper, as a zip",
}


@with_flags
def export(
    name: Annotated[str | None, Argument(metavar="TABLE", help=_NAMES)] = None,
    *,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT)] = None,
    list_all: Annotated[bool, Option("--all", help=_ALL)] = False,
    file: FileChoices,
    table: TableChoices,
    question: Question,
    view: View,
) -> None:
    """Write a table, a figure, the paper kit, or the leaderboard as a static site."""
    if name is None:
        print(_offer(list_all))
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


def _offer(everything: bool) -> str:
    from textgauge.reports.figures import FIGURES
    from textgauge.reports.kinds import GROUPS, MAIN, grouped
    from textgauge.reports.tables import TABLES

    lists = {
        f"{group}: {what}" if everything else what.capitalize(): {
            name: kind.title for name, kind in kinds[group].items()
        }
        for group in (GROUPS if everything else [MAIN])
        for what, kinds in (("tables", grouped(TABLES)), ("figures", grouped(FIGURES)))
    } | {"Everything at once": _WHOLES}
    width = 2 + max(len(name) for titles in lists.values() for name in titles)
    paragraphs = [
        "\n".join([heading, *(f"  {name:<{width}}{title}" for name, title in titles.items())])
        for heading, titles in lists.items()
    ]
    others = len(TABLES) + len(FIGURES) - sum(map(len, lists.values())) + len(_WHOLES)
    hints = [
        "For example:  textgauge export classes --corpus NAME --output classes.xlsx",
        "For one corpus's results in one file:  textgauge report NAME",
        *[f"For {others} more, with the papers' own:  textgauge export --all"] * bool(others),
    ]
    return "\n\n".join([*paragraphs, "\n".join(hints)])
