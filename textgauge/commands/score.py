"""`textgauge score`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.commands.flags import AsJson, with_flags
from textgauge.registry.scoring.request import ScoreRequest

INTERRUPTED = 130  # the shell's status for Ctrl-C

Sources = Annotated[
    list[str],
    Argument(
        metavar="PATH",
        help="A file, folder or archive; several, such as train.csv test.csv; or a catalog name.",
    ),
]
_CORPORA = "A folder with local copies of the catalog's corpora. Default: $TEXTGAUGE_CORPORA."
_DETAILS = "In place of one screen, print the whole audit, every model and the classes' tables."
Corpora = Annotated[Path | None, Option(metavar="FOLDER", help=_CORPORA)]


@with_flags
def score(
    sources: Sources,
    request: ScoreRequest,
    options: ReadOptions,
    corpora: Corpora = None,
    details: Annotated[bool, Option("--details", help=_DETAILS)] = False,
    as_json: AsJson = False,
) -> None:
    """Rank a corpus by difficulty, and estimate its label budget.

    The whole task is ranked first, on words. Embeddings, the label check and each class by itself
    follow. Running it again does only what is missing.
    """
    with resumable():
        from textgauge.workflows.sources import read_source

        source = read_source(sources, options, corpora)

        from textgauge.commands.next_steps import NextSteps
        from textgauge.commands.score_output import score_and_report, score_to_json

        if as_json:
            print(score_to_json(source, request))
        else:
            steps = NextSteps(source, request, sources, corpora)
            score_and_report(source, request, steps, details=details)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped. Finished runs are kept: run the same command to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
