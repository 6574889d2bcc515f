"""`textgauge inspect`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from textgauge.bench.corpora.options import ReadOptions
from textgauge.commands.flags import AsJson, with_flags

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH",
        help="A file, folder or archive; or several, such as train.csv test.csv.",
        show_default=False,
    ),
]


@with_flags
def inspect(paths: Paths, options: ReadOptions, as_json: AsJson = False) -> None:
    """Show how a corpus is read, and audit it. Scores and stores nothing."""
    from textgauge.bench.corpora.reading import read_corpus

    reading = read_corpus(paths, options)

    from textgauge.bench.audit import audit  # only now, so that mistakes show at once

    findings = audit(reading)
    if as_json:
        print(json.dumps({**reading.summary(), "findings": [*map(asdict, findings)]}, indent=2))
    else:
        from rich.console import Console

        from textgauge.reports.corpus.reading import what_was_read
        from textgauge.reports.terminal.sections import print_section

        print_section(what_was_read(reading, findings), Console())
