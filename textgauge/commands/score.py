"""`textgauge score`."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.study.protocols import STANDARD, Protocol
from textgauge.commands.flags import with_flags
from textgauge.registry.scoring.request import ScoreRequest

if TYPE_CHECKING:
    from textgauge.sources import Source

INTERRUPTED = 130  # the shell's status for Ctrl-C

Sources = Annotated[
    list[str],
    Argument(
        metavar="PATH",
        help="A file, folder or archive; several, such as train.csv test.csv; or a catalog name.",
    ),
]
Jobs = Annotated[int | None, Option(min=1, metavar="N", help="Cores to use. Default: all.")]
_CORPORA = "A folder with local copies of the catalog's corpora. Default: $TEXTGAUGE_CORPORA."


@with_flags
def score(
    sources: Sources,
    request: ScoreRequest,
    options: ReadOptions,
    corpora: Annotated[Path | None, Option(metavar="FOLDER", help=_CORPORA)] = None,
) -> None:
    """Measure how hard a corpus is, store the results and rank it.

    Running it again does only what is missing.
    """
    with resumable():
        from textgauge.sources import read_source

        name = score_and_report(read_source(sources, options, corpora), request)
    _print_next_steps(name, request.chosen_protocol)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped. Finished runs are kept: run the same command to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None


def score_and_report(source: Source, request: ScoreRequest) -> str:
    from rich.console import Console

    from textgauge.reading_report import print_reading
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results, View
    from textgauge.scoring import score_source
    from textgauge.summary import print_summary
    from textgauge.terminal import print_line

    console, registry = Console(), Registry()
    name = score_source(
        registry,
        source,
        request,
        on_audit=lambda findings: print_reading(source.reading, findings, console),
    )
    if request.name is None and name != source.reading.name:
        print_line(f"\nThese documents are already stored as {name!r}, and keep that name.")
    print_summary(Results(registry, View(protocol=request.chosen_protocol.name)), name, console)
    return name


def _print_next_steps(name: str, protocol: Protocol) -> None:
    from textgauge.terminal import print_line

    chosen = [] if protocol == STANDARD else ["--protocol", protocol.name]
    steps = {
        "Browse it:": ["dashboard"],
        "Every number:": ["export", "problems", "--corpus", name, *chosen],
        "Plan a budget:": ["plan", name, "--target", "0.85", *chosen],
    }
    for purpose, words in steps.items():
        print_line(f"{purpose:<16}textgauge {shlex.join(words)}")
