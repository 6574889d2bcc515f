"""Scoring with its progress shown: the one path of the commands and the Python API."""

from collections.abc import Callable, Sequence

from textgauge.bench.corpora.audit import Finding
from textgauge.progress import showing_progress
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.progress import Progress
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import score_corpus
from textgauge.sources import Source


def score_source(
    registry: Registry,
    source: Source,
    request: ScoreRequest,
    *,
    on_audit: Callable[[Sequence[Finding]], None] = lambda findings: None,
    quiet: bool = False,
) -> str:
    """Returns the name that the corpus is stored under."""
    is_first = True
    with showing_progress(quiet) as show:

        def on_progress(progress: Progress) -> None:
            nonlocal is_first
            if is_first:
                on_audit(progress.findings)
            is_first = False
            show(progress)

        return score_corpus(
            registry,
            source.reading,
            request,
            details=source.details,
            command=request.command(source.arguments, source.options) if source.arguments else None,
            on_progress=on_progress,
        )
