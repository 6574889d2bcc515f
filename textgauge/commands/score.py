"""`textgauge score`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.methods import TASK
from textgauge.bench.protocols import STANDARD
from textgauge.bench.settings import arguments_for
from textgauge.bench.shell import command_line
from textgauge.commands.flags import AsJson, with_flags
from textgauge.registry.scoring.request import ScoreRequest

INTERRUPTED = 130  # the shell's status for Ctrl-C
# The options that `check` takes too. The command that is suggested repeats all of them.
CHECK_OPTIONS = (
    *("protocol", "ngrams", "stem", "stop_words", "clean", "seed"),
    *("embeddings", "embed_limit", "jobs"),
)

Sources = Annotated[
    list[str],
    Argument(
        metavar="PATH",
        help="A file, folder or archive; several, such as train.csv test.csv; or a catalog name.",
    ),
]
_CORPORA = "A folder with local copies of the catalog's corpora. Default: $TEXTGAUGE_CORPORA."
Corpora = Annotated[Path | None, Option(metavar="FOLDER", help=_CORPORA)]


@with_flags
def score(
    sources: Sources,
    request: ScoreRequest,
    options: ReadOptions,
    corpora: Corpora = None,
    as_json: AsJson = False,
) -> None:
    """Measure how hard a corpus is, store the results and rank it.

    The whole task is ranked first, on words. Embeddings, the label check and each class by itself
    follow. Running it again does only what is missing.
    """
    with resumable():
        from textgauge.workflows.sources import read_source

        source = read_source(sources, options, corpora)

        from textgauge.commands.score_output import score_and_report, score_to_json

        if as_json:
            print(score_to_json(source, request))
        else:
            name = score_and_report(source, request)
            folder = ["--corpora", str(corpora)] if corpora else []
            _print_next_steps(name, request, [*sources, *arguments_for(options), *folder])


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped. Finished runs are kept: run the same command to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None


def _print_next_steps(name: str, request: ScoreRequest, reading: list[str]) -> None:
    """`reading` holds the arguments that read the corpus again."""
    from textgauge.reports.terminal.printing import print_line

    protocol = request.chosen_protocol
    table = "classes" if TASK in request.chosen_methods else "problems"
    chosen = [] if protocol == STANDARD else ["--protocol", protocol.name]
    not_for_check = {f.name: None for f in fields(request) if f.name not in CHECK_OPTIONS}
    steps = {
        "Browse it:": ["dashboard"],
        "Every class:": ["export", table, "--corpus", name, *chosen],
        "Plan a budget:": ["plan", name, "--target", "0.85", *chosen],
        "Wrong labels:": ["check", *reading, *arguments_for(request, **not_for_check)],
    }
    for purpose, words in steps.items():
        print_line(f"{purpose:<16}textgauge {command_line(words)}")
