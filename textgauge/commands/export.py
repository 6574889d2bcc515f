"""textgauge export"""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from textgauge.bench.errors import TextgaugeError

_NAMES = (
    "A table (leaderboard, problems, curves, correlations, feedback, difficulty, ...), a figure, "
    "or kit for the whole paper kit. Without a name, all are listed."
)
_FORMATS = (
    "csv, json, latex, markdown, xlsx or parquet; for figures pdf, svg or png. "
    "By default what the output's name ends in, else csv or pdf."
)


def export(
    name: Annotated[str | None, Argument(metavar="TABLE", help=_NAMES)] = None,
    corpus: Annotated[list[str] | None, Option(help="Only this corpus; may be repeated.")] = None,
    protocol: Annotated[str, Option(help="The protocol whose results to use.")] = "standard",
    format: Annotated[str | None, Option(help=_FORMATS)] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write; else standard output.")
    ] = None,
    columns: Annotated[str, Option(help="The columns in order, such as corpus,I_pc,F_pc.")] = "",
    problem: Annotated[list[str] | None, Option(help="Only this problem; may be repeated.")] = None,
    learnable: Annotated[bool, Option("--learnable", help="Only learnable problems.")] = False,
    sort: Annotated[str | None, Option(help="The column to order the rows by.")] = None,
    descending: Annotated[bool, Option("--descending", help="Largest first.")] = False,
    top: Annotated[int | None, Option(help="Only so many rows.")] = None,
    digits: Annotated[int | None, Option(help="Decimal places in LaTeX and Markdown.")] = None,
    spread: Annotated[str | None, Option(help="Beside each mean: none, sd or interval.")] = None,
    caption: Annotated[str | None, Option(help="Your own caption, as plain text.")] = None,
    label: Annotated[str | None, Option(help="The LaTeX label; else tab:TABLE.")] = None,
    width: Annotated[int, Option(help="A figure's width: 1 or 2 columns.")] = 1,
    instance_method: Annotated[str | None, Option(help="The curve behind I_pc.")] = None,
    feature_method: Annotated[str | None, Option(help="The curve behind F_pc.")] = None,
    threshold: Annotated[float, Option(help="The share of the ceiling to reach.")] = 0.95,
    corrected: Annotated[bool, Option("--corrected", help="Subtract chance first.")] = False,
    measure: Annotated[str, Option(help="What ranks go by.")] = "labels_needed",
    language: Annotated[str | None, Option(help="Only corpora in this language.")] = None,
    domain: Annotated[str | None, Option(help="Only corpora of this domain.")] = None,
) -> None:
    """Write a table, a figure or the paper kit."""
    if name is None:
        print(_offer())
        return
    from textgauge.exporting import make_export

    made = make_export(
        name,
        output,
        protocol=protocol,
        instance_method=instance_method,
        feature_method=feature_method,
        threshold=threshold,
        corrected=corrected,
        measure=measure,
        corpora=tuple(corpus or ()),
        language=language,
        domain=domain,
        format=format,
        width=width,
        columns=columns,
        problems=problem or (),
        learnable=learnable,
        sort=sort,
        descending=descending,
        top=top,
        digits=digits,
        spread=spread,
        caption=caption,
        label=label,
    )
    if made.warning:
        print(made.warning, file=sys.stderr)
    if output:
        print(f"Wrote {output}", file=sys.stderr)
    elif not sys.stdout.isatty():
        sys.stdout.buffer.write(made.content)
    elif made.text:
        # A terminal would obey the control characters in a name.
        print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", made.content.decode()), end="")
    else:
        raise TextgaugeError("This format is not text. Name a file for it with --output.")


def _offer() -> str:
    from textgauge.dashboard.report.figures import FIGURES
    from textgauge.dashboard.report.tables import TABLES
    from textgauge.exporting import KIT

    sections = {
        "Tables": {name: recipe.title for name, recipe in TABLES.items()},
        "Figures": {name: figure.title for name, figure in FIGURES.items()},
        "Everything": {KIT: "Tables, figures, data, BibTeX and a methods paragraph in one zip"},
    }
    return "\n".join(
        "\n".join([heading, *(f"  {name:<26}{title}" for name, title in titles.items())])
        for heading, titles in sections.items()
    )
