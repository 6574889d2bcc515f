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
from textgauge.bench.methods import METHODS
from textgauge.bench.study.protocols import (
    MAX_NGRAMS,
    MAX_SPLITS,
    PROTOCOLS,
    STANDARD,
    Protocol,
    derive_protocol,
)
from textgauge.commands.reading_options import with_reading_options
from textgauge.scoring import Request, score_source, stop_words_in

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
_METHODS = f"Any of {', '.join(METHODS)}, default or all, with commas between."
_SPLITS = "Random splits. Default: 10; under bednar, 5 starts on the corpus's own split."
_CORPORA = "A folder with local copies of the catalog's corpora. Default: $TEXTGAUGE_CORPORA."


@with_reading_options
def score(
    sources: Sources,
    options: ReadOptions,
    name: Annotated[
        str | None,
        Option(
            "--name",
            metavar="NAME",
            help="Its name. Default: the one that it has, else the file's.",
        ),
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Delete another corpus of that name, with its results.")
    ] = False,
    language: Annotated[
        str | None, Option(metavar="NAME", help="Such as English; only for filters.")
    ] = None,
    domain: Annotated[
        str | None, Option(metavar="NAME", help="Such as news; only for filters.")
    ] = None,
    protocol: Annotated[str, Option(metavar="NAME", help=f"{', '.join(PROTOCOLS)}.")] = "standard",
    methods: Annotated[str, Option(metavar="A,B", help=_METHODS)] = "default",
    splits: Annotated[int | None, Option(min=1, max=MAX_SPLITS, metavar="N", help=_SPLITS)] = None,
    ngrams: Annotated[
        int | None,
        Option(metavar="N", help=f"Also use runs of up to N words, at most {MAX_NGRAMS}."),
    ] = None,
    stem: Annotated[
        str | None, Option(metavar="LANGUAGE", help="Stem words, as in german; or none.")
    ] = None,
    stop_words: Annotated[
        str | None, Option(metavar="LIST", help="Words to leave out: english, none or a file.")
    ] = None,
    clean: Annotated[bool, Option(help="Remove markup, and mail, news and HTTP headers.")] = True,
    seed: Annotated[int, Option(metavar="N", help="Another seed gives other splits.")] = 0,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    corpora: Annotated[Path | None, Option(metavar="FOLDER", help=_CORPORA)] = None,
) -> None:
    """Measure how hard a corpus is, store the results and rank it.

    Running it again does only what is missing.
    """
    derived = derive_protocol(
        protocol,
        ngrams=ngrams,
        stem=stem,
        stop_words=stop_words_in(stop_words),
        clean=clean,
        seed=seed,
    )
    request = Request(
        derived, methods, splits, name, language, domain, replace, jobs, scheduler, stop_words
    )
    with resumable():
        from textgauge.sources import read_source

        name = score_and_report(read_source(sources, options, corpora), request)
    _print_next_steps(name, derived)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("\nStopped. Finished runs are kept: run the same command to go on.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None


def score_and_report(source: Source, request: Request) -> str:
    from rich.console import Console

    from textgauge.reading_report import print_reading
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results, View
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
    print_summary(Results(registry, View(protocol=request.protocol.name)), name, console)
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
