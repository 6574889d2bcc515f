"""Scoring with its progress shown: the one path of the commands and the Python API."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textgauge.bench.audit import Finding
from textgauge.bench.errors import Option
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.progress import Progress
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import score_corpus
from textgauge.workflows.progress import showing_progress
from textgauge.workflows.sources import Source


def score_source(
    registry: Registry,
    source: Source,
    request: ScoreRequest,
    *,
    on_audit: Callable[[Sequence[Finding]], None] = lambda findings: None,
    on_ranked: Callable[[str], None] = lambda name: None,
    naming: Callable[[Option], str] = Option.as_flag,
    quiet: bool = False,
) -> Progress:
    """Returns the last progress, which has the name that the corpus is stored under.

    `on_ranked` is called once the whole task can be ranked. `naming` words the options in notices.
    """
    last: Progress | None = None
    with showing_progress(naming, quiet) as display:

        def on_progress(progress: Progress) -> None:
            nonlocal last
            before, last = last, progress
            if before is None:
                on_audit(progress.findings)
            display.show(progress)
            if progress.stored_models and not (before and before.stored_models):
                with display.paused():
                    on_ranked(progress.name)

        name = score_corpus(
            registry,
            source.reading,
            request,
            details=source.details,
            command=request.command(source.arguments, source.options) if source.arguments else None,
            on_progress=on_progress,
        )
    assert last is not None
    return replace(last, name=name)
